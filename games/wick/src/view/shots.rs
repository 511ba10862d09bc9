//! Draws what the heroes' weapons throw.

use jostle::{Angle, Canvas, Fx, Rect, Vec2};

use super::Scene;
use super::palette::{CREAM, SURF};
use crate::rules::{Shot, Upgrade, Weapon};

/// How high a bomb flies, in pixels.
const LOB: i32 = 36;
/// The radius of what `shots.png` shows, in pixels.
const DRAWN_RADIUS: i32 = 15;
/// For how many ticks a wave or a boulder grows at its start, and shrinks at its end.
const SWELL: u32 = 8;

impl Scene<'_> {
    /// Stands crates and boulders among the actors.
    pub(super) fn draw_heavy_shots(self, screen: &mut Canvas) {
        for shot in &self.night.shots {
            let hitbox = Rect::at(shot.at, Vec2::ZERO).grow(shot.radius);
            match shot.weapon {
                Weapon::Crate => {
                    let wear = (shot.life.progress() * 3).floor().min(2) as usize;
                    let fall = 4 * 6_u32.saturating_sub(shot.life.elapsed()) as i32;
                    screen.actor(self.art.crates[wear].look().shift(Vec2::px(0, -fall)), hitbox);
                }
                Weapon::Boulder => {
                    let roll = shot.life.elapsed() as i32 * 8 * shot.velocity.x.signum();
                    let look = self.art.shots[1].look().centered().rotate(Angle::degrees(roll));
                    screen.actor(look.zoom(size(shot)).shift(Vec2::UP * shot.radius), hitbox);
                }
                _ => {}
            }
        }
    }

    /// Draws the shots that the dark does not dim.
    pub(super) fn draw_bright_shots(self, screen: &mut Canvas) {
        let art = self.art;
        for shot @ &Shot { at, velocity, life, .. } in &self.night.shots {
            let spin = Angle::degrees(life.elapsed() as i32 * 20);
            let tail = at - velocity * life.elapsed().min(3) as i32;
            match shot.weapon {
                Weapon::Feather => {
                    screen.line(tail, at, CREAM.alpha(140));
                    screen.sprite(art.darts[0].look().centered().rotate(velocity.angle()), at);
                }
                Weapon::Shard => {
                    screen.line(tail, at, SURF.alpha(140));
                    screen.sprite(art.darts[1].look().centered().rotate(spin), at);
                }
                Weapon::Blade => {
                    let blade = art.shots[0].look().centered().rotate(velocity.angle());
                    let blade = blade.zoom((shot.radius / 11).max(Fx::ratio(3, 4)));
                    screen.sprite(blade.alpha(90), at - velocity);
                    screen.sprite(blade, at);
                }
                Weapon::Wave => {
                    let wave = art.shots[2 + life.elapsed() as usize / 5 % 3].look().centered();
                    screen.sprite(wave.rotate(velocity.angle()).zoom(size(shot)).alpha(160), at);
                }
                Weapon::Bomb => {
                    let height = Angle::from(life.progress() * 180).sin() * LOB;
                    let bomb = art.upgrade(Upgrade::Weapon(Weapon::Bomb)).look().centered();
                    screen.sprite(art.shadow.look().centered(), at);
                    screen.sprite(bomb.rotate(spin), at + Vec2::UP * height);
                }
                Weapon::Crate | Weapon::Boulder | Weapon::Bell => {}
            }
        }
    }
}

/// How much to zoom a picture of `shots.png`.
fn size(shot: &Shot) -> Fx {
    let swell = shot.life.elapsed().min(shot.life.left()).min(SWELL) as i32;
    shot.radius / DRAWN_RADIUS * Fx::ratio(swell + 4, SWELL as i32 + 4)
}
