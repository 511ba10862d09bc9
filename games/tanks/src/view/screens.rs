//! The title, and the words that come between battles.

use std::fmt::{self, Display};

use jostle::{Button, Canvas, Color, Device, Fx, Menu, Pen, Rect, Vec2};

use super::art::{Model, around};
use super::hud::plate;
use super::palette::*;
use super::{HEIGHT, WIDTH, WINDOW, board, help};
use crate::Tanks;
use crate::battle::{Malware, Outcome, Side};
use crate::game::{AFTERMATH, BRIEFING, COUNT_EVERY};
use crate::heading::Heading;
use crate::menus::{Choice, Choices};
use crate::upgrade::Upgrade;

const MIDDLE: i32 = WIDTH / 2;
const TEXT: Pen = Pen::new(SILVER).centered();
/// The height of an upgrade on the pause screen, at which all eleven fit.
const UPGRADE_ROW: i32 = 18;
const OPENING: i32 = crate::game::OPENING as i32;

fn line(text: impl Display, y: i32, pen: Pen, screen: &mut Canvas) {
    screen.text(text, Vec2::px(MIDDLE, y), pen);
}

/// Large text, made bold by drawing it twice, over a dim copy that gives it depth.
fn heading_at(text: impl Display, top: Vec2, color: Color, screen: &mut Canvas) {
    for (drop, color) in [(2, color.multiply(STEEL).multiply(SILVER)), (0, color)] {
        for x in [-1, 0] {
            screen.text(&text, top + Vec2::px(x, drop), TEXT.scale(2).color(color));
        }
    }
}

fn heading(text: impl Display, y: i32, color: Color, screen: &mut Canvas) {
    heading_at(text, Vec2::px(MIDDLE, y), color, screen);
}

fn menu(game: &Tanks, choices: &Choices, screen: &mut Canvas) {
    let label = |&choice| {
        fmt::from_fn(move |f| match choice {
            Choice::Players(_) if choices.list.len() == 1 => f.write_str("Play"),
            Choice::Players(1) => f.write_str("1 player"),
            Choice::Players(players) => write!(f, "{players} players"),
            Choice::Continue(_) => {
                let (word, cleared) =
                    (game.battle.rules.stage_word, game.progress.unwrap_or_default().0);
                write!(f, "Continue: {word} {}", cleared + 1)
            }
            Choice::NewGame(_) => f.write_str("New game"),
            Choice::Retry(_) => f.write_str("Try again"),
            Choice::Resume => f.write_str("Resume"),
            Choice::Sound => f.write_str(if game.muted { "Sound: off" } else { "Sound: on" }),
            Choice::Leave if game.custom.is_some() => f.write_str("Quit"),
            Choice::Leave => f.write_str("Title screen"),
        })
    };
    choices.menu.draw_labels(screen, choices.list.iter().map(label), TEXT, GOLD);
}

/// A plate in the middle of the screen, from side to side.
fn card(y: i32, width: i32, height: i32, rim: Color, screen: &mut Canvas) {
    plate(Rect::px(MIDDLE - width / 2, y, width, height), rim, screen);
}

fn parade(game: &Tanks, kind: Malware, facing: Heading, center: Vec2, screen: &mut Canvas) {
    let look = game.art.tank(Model::Enemy { kind, dents: 0 }, facing, game.age as usize / 2);
    screen.sprite(look, around(center, 20));
}

pub(super) fn title(game: &Tanks, choices: &Choices, screen: &mut Canvas) {
    let (art, rules) = (&*game.art, game.battle.rules);
    let small = TEXT.font(&art.font);
    board::floor(art, rules.boards[0], Vec2::ZERO, game.age, screen);
    let logo = art.logos.frames()[rules.logo].look();
    screen.sprite(logo.flash(INK).alpha(board::SHADOW.a), Vec2::px(27, 16));
    screen.sprite(logo, Vec2::px(24, 12));
    line(rules.motto, 69, TEXT.outline(INK), screen);

    card(82, 146, 56, STEEL, screen);
    menu(game, choices, screen);
    line(format_args!("BEST {:06}", game.best), 128, small.color(STEEL), screen);
    let players = match choices.list[choices.menu.selected()] {
        Choice::Players(players) | Choice::Continue(players) | Choice::NewGame(players) => players,
        _ => 1,
    };
    for seat in 0..2 {
        let model = Model::Player { seat, overclock: 0 };
        let (facing, x) = [(Heading::RIGHT, 36), (Heading::LEFT, WIDTH - 76)][seat];
        let look = match seat < players {
            true => art.tank(model, facing, game.age as usize / 2).scale(2),
            false => art.tank(model, facing, 0).scale(2).flash(NIGHT.alpha(190)),
        };
        screen.sprite(look.flash(INK).alpha(board::SHADOW.a), Vec2::px(x + 2, 96));
        screen.sprite(look, Vec2::px(x, 92));
    }

    for (place, kind) in (0..4).zip(Malware::ALL) {
        let x = 58 + place * 62;
        parade(game, kind, Heading::DOWN, Vec2::px(x - 10, 155), screen);
        let label = Pen::new(WHITE).font(&art.font).outline(INK);
        screen.text(kind.spec().name, Vec2::px(x + 2, 149), label);
        screen.text(kind.spec().points, Vec2::px(x + 2, 157), label.color(GOLD));
    }
    card(170, 256, 41, SLATE, screen);
    help::title(game, 175, screen);
}

/// Two shutters that bear the level's name, and part as it begins.
pub(super) fn briefing(game: &Tanks, screen: &mut Canvas) {
    let parted = (game.age as i32 + OPENING - BRIEFING as i32).max(0);
    let shift = parted * parted * HEIGHT / (2 * OPENING * OPENING);
    let [upper, lower] = [-shift, HEIGHT / 2 + shift];
    for top in [upper, lower] {
        screen.fill_rect(Rect::px(0, top, WIDTH, HEIGHT / 2), INK);
        for y in (4..HEIGHT / 2).step_by(8) {
            screen.fill_rect(Rect::px(0, top + y, WIDTH, 1), NIGHT);
        }
    }
    let (stage, word) = (game.battle.stage, game.battle.rules.stage_word);
    let color = if stage.boss > 0 { RED } else { CYAN };
    let loaded = (game.age as i32 * 3).min(WINDOW.w.floor());
    for y in [upper + HEIGHT / 2 - 1, lower] {
        screen.fill_rect(Rect::px(MIDDLE - loaded / 2, y, loaded, 1), color);
    }
    line(format_args!("{word} {}", game.level + 1), upper + 66, TEXT.color(color), screen);
    heading(stage.name, upper + 81, WHITE, screen);

    let coming = Malware::ALL.into_iter().zip(stage.enemies).filter(|&(_, count)| count > 0);
    let left = MIDDLE + 16 - 16 * coming.clone().count() as i32;
    for (x, (kind, count)) in (left..).step_by(32).zip(coming) {
        parade(game, kind, Heading::DOWN, Vec2::px(x, lower + 22), screen);
        screen.text(format_args!("×{count}"), Vec2::px(x, lower + 34), TEXT);
    }
    if stage.boss > 0 {
        screen.sprite(
            game.art.boss(stage.boss, game.age as usize / 2),
            Vec2::px(MIDDLE - 18, upper + 22),
        );
        let advice = "Keep moving. It shields itself\nfrom a tank that stays put.";
        line(advice, lower + 56, TEXT.color(PINK), screen);
    }
    for (y, &mutation) in (lower + 50..).step_by(11).zip(stage.mutations) {
        line(format_args!("Malware has {}", mutation.card().name), y, TEXT.color(PINK), screen);
    }
    if game.level == 0 {
        help::briefing(game, lower + 60, screen);
    }
}

pub(super) fn cleared(game: &Tanks, screen: &mut Canvas) {
    let half = (game.age as i32 - 30).clamp(0, OPENING);
    if half > 0 {
        plate(Rect::px(0, HEIGHT / 2 - half, WIDTH, 2 * half), LIME, screen);
    }
    if half == OPENING {
        heading("ALL CLEAN", HEIGHT / 2 - 7, LIME, screen);
    }
}

/// Tells one of two players that the other fights on alone. It lies at the top, and hides little.
pub(super) fn player_out(game: &Tanks, screen: &mut Canvas) {
    let (seat, notice) = game.effects.out;
    if notice.is_running() && game.battle.team.players[seat].lives == 0 {
        card(10, 104, 16, SEATS[seat], screen);
        line(format_args!("Player {} is out", seat + 1), 14, TEXT.color(SEATS[seat]), screen);
    }
}

/// The menu with the controls below it, and beside them what each of the run's upgrades does.
pub(super) fn paused(game: &Tanks, choices: &Choices, screen: &mut Canvas) {
    screen.fade(INK.alpha(150));
    let area = choices.area();
    let frame = Rect::new(
        area.x - 3,
        area.y - 30,
        area.w + 6,
        area.h + 33 + help::pause_height(game, screen.seat()),
    );
    plate(frame, STEEL, screen);
    heading_at("PAUSED", Vec2::new(area.center().x, area.y - 21), WHITE, screen);
    menu(game, choices, screen);
    help::pause(game, Vec2::new(area.x + 3, area.bottom() + 3), screen);

    let count = game.upgrades().count() as i32;
    if count == 0 {
        return;
    }
    let height = UPGRADE_ROW * count + 6;
    let top = frame.y.floor().min((HEIGHT - height) / 2);
    let list = Rect::new(frame.right() + 3, top, Fx::px(WIDTH - 6) - frame.right(), height);
    plate(list, SLATE, screen);
    for (row, (upgrade, rank)) in (0..).zip(game.upgrades()) {
        let at = list.position() + Vec2::px(4, 4 + UPGRADE_ROW * row);
        screen.sprite(game.art.upgrade(upgrade), at);
        let (card, name) = (upgrade.card(), Pen::new(GOLD).font(&game.art.font));
        match card.ranks.len() {
            1 => screen.text(card.name, at + Vec2::px(20, 1), name),
            ranks => screen.text(
                format_args!("{} {rank}/{ranks}", card.name),
                at + Vec2::px(20, 1),
                name,
            ),
        }
        screen.text(upgrade.summary(rank), at + Vec2::px(20, 8), SILVER);
    }
}

/// The kills of the level, counted up one kind after the other.
pub(super) fn tally(game: &Tanks, menu: &Menu, screen: &mut Canvas) {
    screen.fade(INK.alpha(150));
    card(26, 176, 164, LIME, screen);
    heading("SCAN REPORT", 36, LIME, screen);
    let (mut to_count, mut total) = (game.age / COUNT_EVERY, 0);
    for (y, kind) in (66..).step_by(22).zip(Malware::ALL).take(4) {
        let count = game.battle.kills[kind as usize].min(to_count);
        (to_count, total) = (to_count - count, total + count * kind.spec().points);
        parade(game, kind, Heading::RIGHT, Vec2::px(MIDDLE - 66, y + 3), screen);
        screen.text(kind.spec().name, Vec2::px(MIDDLE - 50, y), SILVER);
        screen.text(format_args!("×{count}"), Vec2::px(MIDDLE + 30, y), TEXT.right());
        screen.text(
            count * kind.spec().points,
            Vec2::px(MIDDLE + 74, y),
            TEXT.right().color(WHITE),
        );
    }
    screen.fill_rect(Rect::px(MIDDLE - 76, 150, 152, 1), SLATE);
    screen.text("Deleted", Vec2::px(MIDDLE - 74, 156), SILVER);
    screen.text(total, Vec2::px(MIDDLE + 74, 156), TEXT.right().color(GOLD));
    if menu.is_ready() {
        let pen = TEXT.font(&game.art.font).color(if game.age % 60 >= 30 { WHITE } else { STEEL });
        match help::device(game, screen.seat()) {
            Device::Touch => line("TAP TO GO ON", 176, pen, screen),
            _ => line(
                format_args!("PRESS {} TO GO ON", help::button(game, screen.seat(), Button::A)),
                176,
                pen,
                screen,
            ),
        }
    }
}

pub(super) fn upgrade(game: &Tanks, menu: &Menu, offers: &[Upgrade], screen: &mut Canvas) {
    let (art, loadout) = (&*game.art, game.battle.team.players[0].loadout);
    board::floor(art, 1, Vec2::ZERO, game.age, screen);
    heading("INSTALL ONE", 14, WHITE, screen);
    for (place, &offer) in (0..).zip(offers) {
        let is_chosen = menu.selected() == place as usize;
        let rise = (OPENING + 4 * place - game.age as i32).max(0).pow(2) / 2;
        let lift = Vec2::px(0, 2 + rise - 4 * i32::from(is_chosen));
        let area = menu.area(place as usize).grow(-2).translate(lift);
        let at = |y: i32| Vec2::new(area.center().x, area.y + y);
        if is_chosen {
            plate(area.grow(1), GOLD, screen);
        }
        plate(area, if is_chosen { GOLD } else { SLATE }, screen);
        screen.fill_rect(Rect { h: 48.into(), ..area.grow(-3) }, NIGHT);
        screen.sprite(art.upgrade(offer).scale(2), around(at(27), 32));

        let (card, rank) = (offer.card(), loadout.rank(offer));
        screen.text(card.name, at(57), TEXT.color(if is_chosen { GOLD } else { WHITE }));
        let about = card.ranks.get(rank as usize).unwrap_or(&"");
        screen.text(about, at(72), TEXT.wrap(86).color(if is_chosen { WHITE } else { SILVER }));
        for pip in 0..card.ranks.len() as i32 {
            let is_lit = pip < rank || (pip == rank && is_chosen && game.age % 30 < 20);
            let x = 8 * pip + 1 - 4 * card.ranks.len() as i32;
            screen.fill_rect(
                Rect::at(at(112) + Vec2::px(x, 0), Vec2::px(6, 3)),
                if is_lit { LIME } else { SLATE },
            );
        }
    }
    let owned = Upgrade::ALL.into_iter().filter(|&upgrade| loadout.has(upgrade));
    let left = MIDDLE - 9 * owned.clone().count() as i32;
    for (x, upgrade) in (left..).step_by(18).zip(owned) {
        screen.sprite(art.upgrade(upgrade), Vec2::px(x + 1, 176));
    }
    let (pen, fire) = (TEXT.outline(INK), help::button(game, screen.seat(), Button::A));
    match help::device(game, screen.seat()) {
        Device::Touch => line("Tap a card to install it", 200, pen, screen),
        _ if menu.is_ready() => {
            line(format_args!("← → choose  ·  {fire} installs"), 200, pen, screen)
        }
        _ => line("Let go of fire to choose", 200, pen, screen),
    }
}

pub(super) fn won(game: &Tanks, choices: &Choices, screen: &mut Canvas) {
    screen.fade(INK.alpha(150));
    screen.set_origin(-WINDOW.position());
    game.effects.draw_particles(screen);
    screen.reset_camera();
    verdict(game, ["ALL SECURE", "No threats found."], LIME, choices, screen);
}

pub(super) fn lost(game: &Tanks, choices: &Choices, screen: &mut Canvas) {
    screen.fade(INK.alpha((game.age - AFTERMATH).min(15) as u8 * 10));
    let words = match game.battle.outcome {
        Some(Outcome::CoreLost(Side::Antivirus)) => ["CORE DUMPED", "Your own shot hit the core."],
        Some(Outcome::CoreLost(Side::Malware)) => ["CORE DUMPED", "Malware shot the core."],
        _ => ["SYSTEM HALTED", "No tanks are left."],
    };
    verdict(game, words, ORANGE, choices, screen);
}

fn verdict(
    game: &Tanks,
    [words, cause]: [&str; 2],
    color: Color,
    choices: &Choices,
    screen: &mut Canvas,
) {
    card(40, 184, choices.area().bottom().floor() - 34, color, screen);
    heading(words, 51, color, screen);
    line(cause, 73, TEXT, screen);
    heading(format_args!("{:06}", game.battle.team.score), 89, WHITE, screen);
    if game.record {
        let color = if game.age % 30 < 15 { GOLD } else { WHITE };
        line("NEW BEST SCORE", 109, TEXT.font(&game.art.font).color(color), screen);
    }
    menu(game, choices, screen);
}
