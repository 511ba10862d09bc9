//! Embers: what creatures leave. They raise the party's level, and they are the lantern's fuel.

use jostle::{Fx, Vec2};

use super::{CueKind, Hero, Lantern, Night, distance_squared, within};

// In pixels.
/// A new ember joins one that lies this near.
const HEAP: Fx = Fx::px(10);
const PICK_UP: Fx = Fx::px(6);
/// How far an ember flies to a hero in a tick.
const FLIGHT: Fx = Fx::px(3);

/// Once this many lie about, a new ember joins the nearest, however far that is.
const MOST_EMBERS: usize = 400;
/// How many more embers a level takes for each hero past the first, in percent.
const DEARER_EACH_FRIEND: u32 = 40;

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Ember {
    pub(crate) at: Vec2,
    pub(crate) worth: u32,
}

impl Night {
    /// The share of the way to the next level.
    pub(crate) fn progress(&self) -> Fx {
        Fx::ratio(self.experience as i32, self.level_cost() as i32).min(Fx::ONE)
    }

    /// The embers that lead from this level to the next.
    fn level_cost(&self) -> u32 {
        let friends = self.party().count().saturating_sub(1) as u32;
        let alone = 4 + 7 * self.level + self.level.pow(3) / 3;
        alone * (100 + DEARER_EACH_FRIEND * friends) / 100
    }

    pub(super) fn drop_ember(&mut self, at: Vec2, worth: u32) {
        let is_full = self.embers.len() >= MOST_EMBERS;
        match self.embers.iter_mut().min_by_key(|ember| distance_squared(ember.at, at)) {
            Some(heap) if is_full || within(heap.at, at, HEAP) => heap.worth += worth,
            _ => self.embers.push(Ember { at, worth }),
        }
    }

    pub(super) fn gather_embers(&mut self) {
        for hero in self.heroes.iter_mut().flatten().filter(|hero| !hero.is_down()) {
            let pull = hero.pull();
            self.embers.retain_mut(|ember| {
                if !within(ember.at, hero.at, pull) {
                    return true;
                }
                ember.at = ember.at.move_toward(hero.at, FLIGHT);
                let is_taken = within(ember.at, hero.at, PICK_UP);
                if is_taken {
                    if !within(hero.at, self.lantern.at, Lantern::GLARE) {
                        hero.embers = (hero.embers + ember.worth).min(Hero::MOST_EMBERS);
                    }
                    self.experience += ember.worth;
                    self.cues.push(CueKind::Ember(hero.seat).at(ember.at));
                }
                !is_taken
            });
        }
        if let Some(rest) = self.experience.checked_sub(self.level_cost()) {
            (self.level, self.experience) = (self.level + 1, rest);
            self.upgrades += 1;
            let at = self.standing().next().map_or(self.lantern.at, |hero| hero.at);
            self.cues.push(CueKind::LevelUp.at(at));
        }
    }
}
