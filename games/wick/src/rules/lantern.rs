//! The lantern: it burns down, creatures bite it, and heroes feed it the embers that they carry.

use jostle::{Fx, Rect, Result, Timer, Vec2};

use super::blows::Blow;
use super::{CueKind, Hero, Island, Night, Perk, SECOND, Species, within};

// In ticks. The flame is measured in the ticks that it would burn for.
const FLAME_IN_AN_EMBER: i32 = 100;
/// From one feeding until it takes the next.
const FED_FOR: u32 = 14 * SECOND;
const HURT_FOR: u32 = 20;

/// How much more flame an ember gives with each rank of oil, in percent.
const OIL: i32 = 25;
/// It takes no load smaller than this, in embers, unless it is nearly out.
const SMALLEST_LOAD: u32 = 5;
/// A load of this many embers gives its hero a heart.
const HEALING_LOAD: u32 = 20;
/// The radius of a flare, in pixels, and what each ember adds to it.
const FLARE_RADIUS: [i32; 2] = [36, 2];
/// Its damage grows with the creatures' health.
const FLARE: Blow = Blow { damage: 8, force: Fx::px(4) };

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Lantern {
    pub(crate) at: Vec2,
    pub(crate) flame: i32,
    /// It runs after a bite.
    pub(crate) hurt: Timer,
    /// While it runs, the lantern takes no embers.
    pub(crate) fed: Timer,
}

impl Lantern {
    pub(crate) const FULL: i32 = 100 * SECOND as i32;
    /// A hero feeds it from this far, in pixels.
    pub(crate) const REACH: Fx = Fx::px(28);
    /// Embers that are picked up this near to it are no fuel, so a hero has to go out for them.
    pub(crate) const GLARE: Fx = Fx::px(64);

    pub(super) fn new() -> Self {
        let at = Island::center(Island::MIDDLE);
        Self { at, flame: Self::FULL, hurt: Timer::default(), fed: Timer::default() }
    }

    pub(crate) fn hitbox(&self) -> Rect {
        Rect::centered(self.at, Vec2::px(12, 12))
    }

    /// From 0 when it is out to 1 when it is full.
    pub(crate) fn brightness(&self) -> Fx {
        Fx::ratio(self.flame, Self::FULL)
    }

    /// Whether it would take this hero's embers, once the hero is within reach.
    pub(crate) fn would_take(&self, hero: &Hero) -> bool {
        let least = if self.flame < Self::FULL / 5 { 1 } else { SMALLEST_LOAD };
        !self.fed.is_running() && !hero.is_down() && hero.embers >= least
    }

    pub(super) fn kindle(&mut self, flame: i32) {
        self.flame = (self.flame + flame).clamp(0, Self::FULL);
    }
}

impl Night {
    pub(super) fn tend_lantern(&mut self) -> Result {
        self.lantern.kindle(-1);
        self.lantern.hurt.tick();
        self.lantern.fed.tick();
        for index in self.creatures_in(self.lantern.hitbox())? {
            let creature = &mut self.creatures[index];
            if creature.health > 0 && creature.kind != Species::Giant {
                creature.health = 0;
                let kind = creature.kind;
                self.bite_lantern(kind);
            }
        }
        self.feed_lantern()
    }

    pub(super) fn bite_lantern(&mut self, biter: Species) {
        self.lantern.kindle(-biter.traits().bite);
        self.lantern.hurt = Timer::new(HURT_FOR);
        self.cues.push(CueKind::LanternBitten.at(self.lantern.at));
    }

    fn feed_lantern(&mut self) -> Result {
        let mut load = 0;
        for hero in self.heroes.iter_mut().flatten() {
            if self.lantern.would_take(hero) && within(hero.at, self.lantern.at, Lantern::REACH) {
                let embers = std::mem::take(&mut hero.embers);
                let percent = 100 + OIL * hero.perk(Perk::Oil);
                self.lantern.kindle(embers as i32 * FLAME_IN_AN_EMBER * percent / 100);
                if embers >= HEALING_LOAD {
                    hero.heal(&mut self.cues);
                }
                load = load.max(embers as i32);
            }
        }
        if load == 0 {
            return Ok(());
        }
        let (at, radius) = (self.lantern.at, Fx::px(FLARE_RADIUS[0] + FLARE_RADIUS[1] * load));
        self.lantern.fed = Timer::new(FED_FOR);
        self.cues.push(CueKind::Flare(radius).at(at));
        self.blast(at, radius, Blow { damage: FLARE.damage * self.toughness() / 100, ..FLARE })
    }
}
