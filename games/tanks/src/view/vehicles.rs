//! Tanks, their shots, and the power-ups that they drop.

use jostle::{Canvas, Fx, Look, Pen, Rect, Timer, Vec2};

use super::art::{Art, Model, around};
use super::board::SHADOW;
use super::palette::{CYAN, GOLD, INK, LIME, MAGENTA, ORANGE, PINK, RED, SEATS, WHITE};
use crate::battle::{Battle, Driver, Malware, Side, Tank, Trace};
use crate::layout::FIELD;
use crate::upgrade::Upgrade;

/// What is about to run out blinks for its last so many ticks.
const LAST_TICKS: u32 = 120;
/// How far the line of a boss's charge is shown, in pixels.
const CHARGE_REACH: i32 = 120;

fn is_blinking(timer: Timer, last_ticks: u32) -> bool {
    timer.left() < last_ticks && timer.blinks(5)
}

pub(super) fn tanks(art: &Art, battle: &Battle, screen: &mut Canvas) {
    let present = || battle.tanks.iter().filter(|tank| !tank.arriving.is_running());
    for tank in present() {
        let (look, at) = picture(art, battle, tank);
        screen.sprite(look.flash(INK).alpha(SHADOW.a), at + Vec2::px(1, 2));
    }
    present().for_each(|tank| hull(art, battle, tank, screen));
    battle.tanks.iter().for_each(|tank| aura(art, battle, tank, screen));
}

/// A tank's picture, and its top left.
fn picture<'a>(art: &'a Art, battle: &Battle, tank: &Tank) -> (Look<'a>, Vec2) {
    let mileage = tank.mileage.floor() as usize;
    let model = match tank.driver {
        Driver::Player(seat) => Model::Player {
            seat,
            overclock: battle.loadout(tank).rank(Upgrade::Overclock) as usize,
        },
        Driver::Enemy(mind) => Model::Enemy {
            kind: mind.kind,
            dents: mind.kind.spec().armour.saturating_sub(tank.armour) as usize,
        },
        Driver::Boss(boss) => return (art.boss(boss.rank, mileage), around(tank.center(), 36)),
    };
    (art.tank(model, tank.facing, mileage), around(tank.center(), 20))
}

fn hull(art: &Art, battle: &Battle, tank: &Tank, screen: &mut Canvas) {
    let (look, at) = picture(art, battle, tank);
    let is_frozen = tank.side() == Side::Malware && battle.freeze.is_running();
    if tank.dash.is_running() && !is_frozen {
        let color = if let Driver::Player(seat) = tank.driver { SEATS[seat] } else { RED };
        for (step, alpha) in [(3, 40), (2, 80), (1, 130)] {
            let behind = tank.motion * (2 * step).min(tank.dash.elapsed() as i32);
            screen.sprite(look.flash(color).alpha(alpha), at - behind);
        }
    }
    // A boss is hit all the time, and would be nothing but flash.
    let glow = if matches!(tank.driver, Driver::Boss(_)) { 16 } else { 40 };
    let look = if tank.flash.is_running() {
        look.flash(WHITE.alpha(tank.flash.left() as u8 * glow))
    } else if is_frozen && !is_blinking(battle.freeze, LAST_TICKS) {
        look.flash(CYAN.alpha(150))
    } else if tank.carrier && battle.clock % 24 < 10 {
        look.flash(GOLD.alpha(200))
    } else {
        look
    };
    let kick = tank.reload.is_running() && tank.reload.elapsed() < 3;
    screen.sprite(look, at - tank.facing.times(i32::from(kick)));

    if let Driver::Boss(boss) = tank.driver {
        let glare = boss.warning().is_some_and(|(timer, _)| timer.blinks(4));
        if glare {
            screen.sprite(look.flash(RED.alpha(130)), at);
        }
        for socket in [Vec2::px(-4, -1), Vec2::px(4, -1)] {
            let eye = Rect::centered(tank.center() + socket + tank.facing.times(1), Vec2::px(2, 2));
            screen.fill_rect(eye, if glare { WHITE } else { ORANGE });
        }
    }
}

/// What is drawn round a tank: its arrival, its shield, or a warning.
fn aura(art: &Art, battle: &Battle, tank: &Tank, screen: &mut Canvas) {
    let center = tank.center();
    if tank.arriving.is_running() {
        let color = if let Driver::Player(seat) = tank.driver { SEATS[seat] } else { PINK };
        let scale = if matches!(tank.driver, Driver::Boss(_)) { 2 } else { 1 };
        let look = art.effects.look("arrive", tank.arriving.elapsed()).tint(color).scale(scale);
        screen.sprite(look, around(center, 32 * i32::from(scale)));
    } else if tank.malware() == Some(Malware::Boss) && battle.is_boss_shielded() {
        let look = art.effects.look("shield", battle.clock).flash(PINK).scale(2);
        screen.sprite(look, around(center, 64));
    } else if tank.shield.is_running() && !is_blinking(tank.shield, LAST_TICKS / 2) {
        screen.sprite(art.effects.look("shield", battle.clock), around(center, 32));
    } else if tank.armour > 1 && !matches!(tank.malware(), Some(Malware::Rootkit | Malware::Boss)) {
        let look = art.effects.look("shield", battle.clock / 3).flash(LIME).alpha(110);
        screen.sprite(look, around(center, 32));
    }
    if let Driver::Boss(boss) = tank.driver
        && let Some((timer, true)) = boss.warning()
    {
        for distance in (24..CHARGE_REACH).step_by(12) {
            let tip = center + tank.facing.times(distance + timer.elapsed() as i32 % 12);
            for wing in [3, -3] {
                screen.line(tip, tip + tank.facing.turn(wing).times(7), ORANGE);
            }
        }
    }
}

/// Four corners close in on the place where a boss is tracing a player.
pub(super) fn traces(art: &Art, battle: &Battle, screen: &mut Canvas) {
    for trace in battle.traces.iter().flatten().filter(|trace| trace.is_closing()) {
        let color = if trace.timer.is_running() { PINK.alpha(170) } else { PINK };
        let half = Trace::REACH + trace.timer.left() as i32 / 5;
        for [x, y] in [[-1, -1], [1, -1], [-1, 1], [1, 1]] {
            let corner = trace.at + Vec2::px(x, y) * half;
            screen.line(corner, corner - Vec2::px(5 * x, 0), color);
            screen.line(corner, corner - Vec2::px(0, 5 * y), color);
        }
        if !trace.timer.is_running() {
            // The word keeps to the side of the tank that is toward the middle of the field.
            let y = if trace.at.y < FIELD.center().y { half + 4 } else { -half - 9 };
            let at = Vec2::new(trace.at.x.clamp(Fx::px(16), FIELD.w - 16), trace.at.y + y);
            let color = if battle.clock % 30 < 15 { WHITE } else { PINK };
            screen.text("MOVE", at, Pen::new(color).font(&art.font).centered().outline(INK));
        }
    }
}

pub(super) fn shots(art: &Art, battle: &Battle, screen: &mut Canvas) {
    for shot in &battle.shots {
        let (clip, color) = match shot.side {
            Side::Malware => ("enemy shot", MAGENTA),
            Side::Antivirus if shot.cannon.breaks_silicon => ("hot shot", ORANGE),
            Side::Antivirus => ("shot", CYAN),
        };
        let center = shot.hitbox.center();
        for step in 1..=shot.life.elapsed().min(4) as u8 {
            let behind = center - shot.velocity * Fx::ratio(3 * i32::from(step), 4);
            let trail = Rect::centered(behind - shot.velocity.normalize(), Vec2::px(2, 2));
            screen.fill_rect(trail, color.alpha(240 - 45 * step));
        }
        let fading = (shot.life.left() * 50).min(255) as u8;
        screen.sprite(art.pips.look(clip, battle.clock).alpha(fading), around(center, 8));
    }
}

pub(super) fn pickups(art: &Art, battle: &Battle, screen: &mut Canvas) {
    for pickup in battle.pickups.iter().filter(|it| !is_blinking(it.life, LAST_TICKS)) {
        let beat = pickup.life.elapsed() % 40;
        let ripple = pickup.area.grow(beat as i32 / 8);
        screen.stroke_rect(ripple, WHITE.alpha(200 - 5 * beat as u8));
        let glint = WHITE.alpha(if beat < 4 { 160 } else { 0 });
        screen.sprite(art.power_up(pickup.power).flash(glint), pickup.area.position());
    }
}
