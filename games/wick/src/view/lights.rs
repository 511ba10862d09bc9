//! The dark, and the lights in it.

use jostle::{Canvas, Color, Fx, Light, Vec2};

use super::Scene;
use crate::rules::{DAWN, Outcome, WALLS, Weapon};

/// The light of the sky, by the tick of the night.
const SKY: [(u32, Color); 5] = [
    (0, Color::hex(0x8c74a8)),
    (2400, MIDNIGHT),
    (DAWN - 4200, MIDNIGHT),
    (DAWN - 1200, Color::hex(0x80649c)),
    (DAWN, Color::hex(0xc890a0)),
];
const MIDNIGHT: Color = Color::hex(0x545aa0);
const MORNING: Color = Color::hex(0xfff0dc);
const GLOOM: Color = Color::hex(0x282850);
/// How long the sky takes to turn to morning or to gloom once the night has ended, in ticks.
const LAST_CHANGE: u32 = 90;

const FLAME: Color = Color::hex(0xffd890);
const HALO: Color = Color::hex(0xe8d8b0);
const RUNES: Color = Color::hex(0x80e8f0);
// In pixels.
const LEAST_FLAME: Fx = Fx::px(90);
const MOST_FLAME: Fx = Fx::px(230);
const HALO_RADIUS: i32 = 76;
/// How far light climbs a wall.
const WALL_DEPTH: u8 = 12;

impl Scene<'_> {
    pub(super) fn draw_dark(self, screen: &mut Canvas) {
        let night = self.night;
        let mut shine = |light: Light| {
            screen.light_with_shadows(light.wall_depth(WALL_DEPTH), &night.world, WALLS)
        };
        if night.lantern.flame > 0 {
            let radius = LEAST_FLAME.lerp(MOST_FLAME, night.lantern.brightness());
            shine(Light::new(night.lantern.at, radius, FLAME));
        }
        for (_, hero) in night.party() {
            shine(Light::new(hero.at, HALO_RADIUS / if hero.is_down() { 2 } else { 1 }, HALO));
        }
        if let Some(shrine) = &night.shrine {
            screen.light(Light::new(shrine.at, 48, RUNES));
        }
        if let Some(giant) = night.giant() {
            screen.light(Light::new(giant.at - Vec2::px(0, 14), 56, Color::hex(0xffb0b0)));
        }
        for boulder in night.shots.iter().filter(|shot| shot.weapon == Weapon::Boulder) {
            screen.light(Light::new(boulder.at, boulder.radius * 2, HALO));
        }
        self.view.effects.shine(screen);
        screen.draw_lights(self.sky());
    }

    fn sky(self) -> Color {
        let ticks = self.night.ticks.min(DAWN);
        let next = SKY.iter().position(|&(from, _)| from > ticks).unwrap_or(SKY.len() - 1);
        let [(from, before), (to, after)] = [SKY[next - 1], SKY[next]];
        let sky = mix(before, after, ticks - from, to - from);
        let last = if self.night.outcome == Some(Outcome::Dawn) { MORNING } else { GLOOM };
        mix(sky, last, self.view.afterglow.min(LAST_CHANGE), LAST_CHANGE)
    }
}

fn mix(from: Color, to: Color, part: u32, whole: u32) -> Color {
    to.alpha((255 * part / whole) as u8).over(from)
}
