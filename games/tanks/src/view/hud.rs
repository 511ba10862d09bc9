//! The panels on both sides of the field: the players on the left, the level on the right.

use std::fmt::Display;

use jostle::{Canvas, Color, Fx, Pen, Rect, Vec2};

use super::palette::*;
use super::{Art, WIDTH, WINDOW};
use crate::Tanks;
use crate::battle::{Battle, Driver, Side};
use crate::upgrade::Upgrade;

/// The panels' width, and the room round each, in pixels.
const PANEL: i32 = 45;
const GAP: i32 = 3;
const FAN: Vec2 = Vec2::px(275, 175);
/// The most lives that are shown one by one.
const LIFE_PIPS: u32 = 5;

/// A column of panels, filled from the top.
struct Column<'a> {
    art: &'a Art,
    next: Vec2,
}

impl Column<'_> {
    /// Draws a panel with a label, and gives the room of this height below the label.
    fn panel(
        &mut self,
        label: impl Display,
        color: Color,
        height: i32,
        screen: &mut Canvas,
    ) -> Rect {
        let whole = Rect::at(self.next, Vec2::px(PANEL, height + 15));
        plate(whole, SLATE, screen);
        let pen = Pen::new(color).font(&self.art.font).centered();
        screen.text(label, Vec2::new(whole.center().x, whole.y + 4), pen);
        self.next.y += whole.h + GAP;
        Rect::new(whole.x + 3, whole.y + 12, whole.w - 6, height)
    }

    fn number(&mut self, label: &str, value: impl Display, color: Color, screen: &mut Canvas) {
        let room = self.panel(label, STEEL, 8, screen);
        screen.text(value, Vec2::new(room.center().x, room.y), Pen::new(color).centered());
    }
}

/// A dark plate with a rim and cut corners.
pub(super) fn plate(area: Rect, rim: Color, screen: &mut Canvas) {
    screen.fill_rect(Rect { x: area.x + 1, w: area.w - 2, ..area }, rim);
    screen.fill_rect(Rect { y: area.y + 1, h: area.h - 2, ..area }, rim);
    screen.fill_rect(area.grow(-1), INK);
}

fn meter(area: Rect, full: Fx, color: Color, screen: &mut Canvas) {
    screen.fill_rect(area, NIGHT);
    screen.fill_rect(Rect { w: Fx::px((area.w * full).ceil()), ..area }, color);
}

pub(super) fn draw(game: &Tanks, screen: &mut Canvas) {
    let Tanks { art, battle, .. } = game;
    screen.sprite(&art.bezel, Vec2::ZERO);
    screen.sprite(art.fan.look("spin", battle.clock), FAN);

    boss_bar(battle, screen);

    let mut left = Column { art, next: Vec2::px(GAP, GAP) };
    left.number("SCORE", format_args!("{:06}", battle.team.score), WHITE, screen);
    (0..battle.team.players.len()).for_each(|seat| player(&mut left, battle, seat, screen));
    upgrades(&mut left, game, screen);

    let mut right = Column { art, next: Vec2::px(WIDTH - PANEL - GAP, GAP) };
    if game.custom.is_none() {
        let color = if game.record { GOLD } else { SILVER };
        right.number("BEST", format_args!("{:06}", game.best), color, screen);
        let level = format_args!("{}/{}", game.level + 1, battle.rules.stages.len());
        right.number(battle.rules.stage_word, level, WHITE, screen);
    }
    if battle.is_practice() {
        right.number("PRACTICE", "...", SILVER, screen);
    } else {
        malware(&mut right, battle, screen);
    }
    for (label, timer, color) in
        [("FREEZE", battle.freeze, CYAN), ("HARDEN", battle.hardened, GOLD)]
    {
        if timer.is_running() {
            meter(right.panel(label, color, 3, screen), Fx::ONE - timer.progress(), color, screen);
        }
    }
}

/// Lives, and then the dash in a game that has one, or else the cannon.
fn player(column: &mut Column, battle: &Battle, seat: usize, screen: &mut Canvas) {
    let (art, player) = (column.art, battle.team.players[seat]);
    let room = column.panel(format_args!("PLAYER {}", seat + 1), SEATS[seat], 22, screen);
    if player.lives == 0 {
        let at = |y: i32| Vec2::new(room.center().x, room.y + y);
        screen.text("OUT", at(0), Pen::new(ORANGE).centered());
        if !battle.team.is_out() {
            let small = Pen::new(STEEL).font(&art.font).centered();
            screen.text("BACK AT", at(10), small);
            screen.text(
                format_args!("{:06}", battle.team.next_life()),
                at(17),
                small.color(SILVER),
            );
        }
        return;
    }
    let shown = if player.lives > LIFE_PIPS { 1 } else { player.lives as i32 };
    (0..shown).for_each(|life| {
        screen.sprite(art.life_pip(seat), room.position() + Vec2::px(8 * life, 0))
    });
    if player.lives > LIFE_PIPS {
        screen.text(format_args!("×{}", player.lives), room.position() + Vec2::px(10, 0), WHITE);
    }

    let bar = Rect::new(room.x + 1, room.y + 18, room.w - 2, 3);
    let label = if battle.rules.dash { "DASH" } else { "CLOCK" };
    screen.text(label, bar.position() - Vec2::px(0, 7), Pen::new(STEEL).font(&art.font));
    if battle.rules.dash {
        let ready = battle.player(seat).map_or(Fx::ZERO, |tank| tank.winded.progress());
        meter(bar, ready, if ready == Fx::ONE { SEATS[seat] } else { STEEL }, screen);
    } else {
        for (rank, color) in (0..).zip([BLUE, CYAN, GOLD, ORANGE]) {
            let lit = rank <= player.loadout.rank(Upgrade::Overclock);
            let segment = Rect::new(bar.x + 1 + 9 * rank, bar.y, 8, bar.h);
            screen.fill_rect(segment, if lit { color } else { NIGHT });
        }
    }
}

fn upgrades(column: &mut Column, game: &Tanks, screen: &mut Canvas) {
    let rows = (game.upgrades().count() as i32 + 1) / 2;
    if rows == 0 {
        return;
    }
    // Beside a second player's panel there is less room, and the rows close up.
    let pitch = ((WINDOW.bottom() - column.next.y - 31).floor() / (rows - 1).max(1)).min(17);
    let room = column.panel("UPGRADES", STEEL, 16 + pitch * (rows - 1), screen);
    let pen = Pen::new(WHITE).font(&column.art.font).outline(INK);
    for (place, (upgrade, rank)) in (0..).zip(game.upgrades()) {
        let at = room.position() + Vec2::px(2 + place % 2 * 19, place / 2 * pitch);
        screen.sprite(column.art.upgrade(upgrade), at);
        if rank > 1 {
            screen.text(rank, at + Vec2::px(13, 10), pen);
        }
    }
}

/// One little tank for each enemy that is left: those on the field, and then those to come.
fn malware(column: &mut Column, battle: &Battle, screen: &mut Canvas) {
    let total = battle.stage.enemies.iter().sum::<u32>() as i32 + i32::from(battle.stage.boss > 0);
    let room = column.panel("MALWARE", PINK, (total + 3) / 4 * 9, screen);
    let present = battle.side(Side::Malware).filter_map(|tank| tank.malware());
    let mut kinds = present.chain(battle.waiting.iter().rev().map(|&(kind, _)| kind));
    for place in 0..total {
        let at = room.position() + Vec2::px(2 + place % 4 * 9, place / 4 * 9);
        match kinds.next() {
            Some(kind) => screen.sprite(column.art.enemy_pip(kind), at),
            None => screen.fill_rect(Rect::at(at + Vec2::px(3, 3), Vec2::px(2, 2)), NIGHT),
        }
    }
}

/// It lies on the frame, and hides little of the field.
fn boss_bar(battle: &Battle, screen: &mut Canvas) {
    for tank in &battle.tanks {
        if let Driver::Boss(boss) = tank.driver {
            let bar = Rect::new(WINDOW.x + 34, 2, WINDOW.w - 68, 3);
            let armour = Fx::ratio(tank.armour as i32, boss.full_armour() as i32);
            plate(bar.grow(2), SILVER, screen);
            let color = if tank.flash.is_running() { ORANGE } else { RED };
            meter(bar, armour * tank.arriving.progress(), color, screen);
        }
    }
}
