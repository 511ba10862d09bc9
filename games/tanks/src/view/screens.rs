//! The title, and the words that come between battles.

use std::fmt::Display;

use jostle::{Canvas, Color, Menu, Pen, Rect, Vec2};

use super::art::{Model, around};
use super::hud::plate;
use super::palette::*;
use super::{HEIGHT, WIDTH, WINDOW, board};
use crate::Tanks;
use crate::battle::{Malware, Outcome};
use crate::game::{AFTERMATH, BRIEFING, COUNT_EVERY};
use crate::heading::Heading;
use crate::upgrade::Upgrade;

const MIDDLE: i32 = WIDTH / 2;
const TEXT: Pen = Pen::new(SILVER).centered();
const OPENING: i32 = crate::game::OPENING as i32;

/// How to drive, fire and dash: alone, and for each of two players.
const KEYS: [(&str, Color, [&str; 3]); 3] = [
    ("ALONE", WHITE, ["ARROWS / WASD", "Z / J / SPACE", "X / K"]),
    ("PLAYER 1", CYAN, ["WASD", "F", "G"]),
    ("PLAYER 2", GOLD, ["ARROWS", "K", "L"]),
];

fn line(text: impl Display, y: i32, pen: Pen, screen: &mut Canvas) {
    screen.text(text, Vec2::px(MIDDLE, y), pen);
}

/// Large text, made bold by drawing it twice, over a dim copy that gives it depth.
fn heading(text: impl Display, y: i32, color: Color, screen: &mut Canvas) {
    for (drop, color) in [(2, color.multiply(STEEL).multiply(SILVER)), (0, color)] {
        for x in [MIDDLE - 1, MIDDLE] {
            screen.text(&text, Vec2::px(x, y + drop), TEXT.scale(2).color(color));
        }
    }
}

/// A plate in the middle of the screen, from side to side.
fn card(y: i32, width: i32, height: i32, rim: Color, screen: &mut Canvas) {
    plate(Rect::px(MIDDLE - width / 2, y, width, height), rim, screen);
}

fn parade(game: &Tanks, kind: Malware, facing: Heading, center: Vec2, screen: &mut Canvas) {
    let look = game.art.tank(Model::Enemy { kind, dents: 0 }, facing, game.age as usize / 2);
    screen.sprite(look, around(center, 20));
}

pub(super) fn title(game: &Tanks, menu: &Menu, screen: &mut Canvas) {
    let (art, rules) = (&*game.art, game.battle.rules);
    let small = TEXT.font(&art.font);
    board::floor(art, rules.boards[0], Vec2::ZERO, game.age, screen);
    let logo = art.logos.frames()[rules.logo].look();
    screen.sprite(logo.flash(INK).alpha(board::SHADOW.a), Vec2::px(27, 16));
    screen.sprite(logo, Vec2::px(24, 12));
    line(rules.motto, 69, TEXT.outline(INK), screen);

    card(86, 104, 52, STEEL, screen);
    menu.draw(screen, ["1 player", "2 players"], Vec2::px(MIDDLE, 95), TEXT, GOLD);
    line(format_args!("BEST {:06}", game.best), 125, small.color(STEEL), screen);
    for seat in 0..2 {
        let model = Model::Player { seat, overclock: 0 };
        let (facing, x) = [(Heading::RIGHT, 36), (Heading::LEFT, WIDTH - 76)][seat];
        let look = match seat <= menu.selected() {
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
    keys(game, &KEYS, 175, screen);
}

/// A table of the controls, with a column for each of `seats`.
fn keys(game: &Tanks, seats: &[(&str, Color, [&str; 3])], y: i32, screen: &mut Canvas) {
    let pen = Pen::new(STEEL).font(&game.art.font);
    let actions = &["DRIVE", "FIRE", "DASH"][..2 + usize::from(game.battle.rules.dash)];
    let left = MIDDLE - 20 - 32 * seats.len() as i32;
    let at = |column: i32, row: i32| Vec2::px(left + (column * 64).max(8), y + row * 7);
    (1..).zip(actions).for_each(|(row, action)| screen.text(action, at(0, row), pen));
    screen.text("PAUSE", at(0, actions.len() as i32 + 1), pen);
    for (column, (name, color, keys)) in (1..).zip(seats) {
        screen.text(name, at(column, 0), pen.centered().color(*color));
        for (row, key) in (1..).zip(keys[..actions.len()].iter().chain(&["ENTER"])) {
            screen.text(key, at(column, row), pen.centered().color(SILVER));
        }
    }
}

/// The keys of those who are playing.
fn own_keys(game: &Tanks, y: i32, screen: &mut Canvas) {
    keys(
        game,
        if game.battle.team.players.len() == 2 { &KEYS[1..] } else { &KEYS[..1] },
        y,
        screen,
    );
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
    }
    for (y, &mutation) in (lower + 50..).step_by(11).zip(stage.mutations) {
        line(format_args!("Malware has {}", mutation.card().name), y, TEXT.color(PINK), screen);
    }
    if game.level == 0 {
        own_keys(game, lower + 60, screen);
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

pub(super) fn paused(game: &Tanks, menu: &Menu, screen: &mut Canvas) {
    screen.fade(INK.alpha(150));
    card(42, 184, 132, STEEL, screen);
    heading("PAUSED", 52, WHITE, screen);
    let sound = if game.muted { "Sound: off" } else { "Sound: on" };
    menu.draw(screen, ["Resume", sound, way_out(game)], Vec2::px(MIDDLE, 80), TEXT, GOLD);
    screen.fill_rect(Rect::px(MIDDLE - 80, 124, 160, 1), NIGHT);
    own_keys(game, 132, screen);
}

fn way_out(game: &Tanks) -> &'static str {
    if game.custom.is_some() { "Quit" } else { "Title screen" }
}

/// The kills of the level, counted up one kind after the other.
pub(super) fn tally(game: &Tanks, screen: &mut Canvas) {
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
    if game.age % 60 >= 30 {
        line("FIRE TO GO ON", 176, TEXT.font(&game.art.font), screen);
    }
}

pub(super) fn upgrade(game: &Tanks, menu: &Menu, offers: &[Upgrade], screen: &mut Canvas) {
    let (art, loadout) = (&*game.art, game.battle.team.players[0].loadout);
    board::floor(art, 1, Vec2::ZERO, game.age, screen);
    heading("INSTALL ONE", 14, WHITE, screen);
    for (place, &offer) in (0..).zip(offers) {
        let is_chosen = menu.selected() == place as usize;
        let rise = (OPENING + 4 * place - game.age as i32).max(0).pow(2) / 2;
        let area = Rect::px(12 + place * 100, 44 + rise - 4 * i32::from(is_chosen), 96, 122);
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
    line("← → choose  ·  fire installs", 200, TEXT.outline(INK), screen);
}

pub(super) fn won(game: &Tanks, menu: &Menu, screen: &mut Canvas) {
    screen.fade(INK.alpha(150));
    screen.set_origin(-WINDOW.position());
    game.effects.draw_particles(screen);
    screen.reset_camera();
    verdict(game, ["ALL SECURE", "No threats found."], LIME, screen);
    menu.draw(screen, ["Play again", way_out(game)], Vec2::px(MIDDLE, 134), TEXT, GOLD);
}

pub(super) fn lost(game: &Tanks, menu: &Menu, screen: &mut Canvas) {
    screen.fade(INK.alpha((game.age - AFTERMATH).min(15) as u8 * 10));
    let words = match game.battle.outcome {
        Some(Outcome::CoreLost) => ["CORE DUMPED", "A shot reached the core."],
        _ => ["SYSTEM HALTED", "No tanks are left."],
    };
    verdict(game, words, ORANGE, screen);
    menu.draw(screen, ["Try again", way_out(game)], Vec2::px(MIDDLE, 134), TEXT, GOLD);
}

fn verdict(game: &Tanks, [words, cause]: [&str; 2], color: Color, screen: &mut Canvas) {
    card(50, 184, 116, color, screen);
    heading(words, 61, color, screen);
    line(cause, 83, TEXT, screen);
    heading(format_args!("{:06}", game.battle.team.score), 99, WHITE, screen);
    if game.record {
        let color = if game.age % 30 < 15 { GOLD } else { WHITE };
        line("NEW BEST SCORE", 119, TEXT.font(&game.art.font).color(color), screen);
    }
}
