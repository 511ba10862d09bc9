//! One hero, and the numbers that set the three kinds apart.

use jostle::{Body, BodyId, Fx, Groups, Movement, Rect, Response, Result, Timer, Vec2, World};

use super::bodies::{AFLOAT, CROWD, HEROES, LANTERN};
use super::{Cue, CueKind, Gear, Offer, Perk, SECOND, Thing, Upgrade, Weapon, species};

const SIZE: Vec2 = Vec2::px(10, 10);
/// How many pixels a hero sidesteps, unasked, to get round a corner.
const NUDGE: i32 = 5;
/// The most that the crowd pushes a hero, in pixels a tick. It is less than any hero walks.
const SOFTNESS: Fx = Fx::HALF;

// For each rank of a perk.
/// In hundredths of a pixel a tick.
const BOOTS: i32 = 12;
/// In pixels.
const MAGNET: i32 = 14;

struct Traits {
    /// In hundredths of a pixel a tick.
    speed: i32,
    hearts: u32,
    /// From how far embers fly to the hero, in pixels.
    pull: i32,
    weapon: Weapon,
}

const fn traits(kind: Movement) -> Traits {
    match kind {
        Movement::Walk => Traits { speed: 140, hearts: 5, pull: 36, weapon: Weapon::Blade },
        Movement::Swim => Traits { speed: 120, hearts: 6, pull: 36, weapon: Weapon::Wave },
        Movement::Fly => Traits { speed: 125, hearts: 4, pull: 48, weapon: Weapon::Feather },
    }
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Hero {
    pub(crate) seat: u8,
    /// The fox walks, the axolotl swims and the owl flies.
    pub(crate) kind: Movement,
    /// Its centre.
    pub(crate) at: Vec2,
    /// The way that it last walked, with a length of 1.
    pub(crate) heading: Vec2,
    pub(crate) moving: bool,
    /// With none, the hero is down.
    pub(crate) hearts: u32,
    /// While it runs, nothing hurts.
    pub(crate) shield: Timer,
    /// What it carries for the lantern.
    pub(crate) embers: u32,
    /// The ticks for which a friend has stood by, while it is down.
    pub(crate) revival: u32,
    pub(crate) gear: Gear,
    pub(crate) offer: Option<Offer>,
    /// How many of the party's upgrades it has taken.
    pub(super) upgrades: u32,
    /// The ticks until each weapon is ready, in the order of [`Weapon::ALL`].
    pub(super) reloads: [u32; Weapon::ALL.len()],
    pub(super) body: BodyId,
}

impl Hero {
    pub(crate) const MOST_EMBERS: u32 = 30;
    pub(crate) const REVIVAL: u32 = 2 * SECOND;

    /// `only` takes the place of the kind's own weapon.
    pub(super) fn spawn(
        world: &mut World<Thing>,
        seat: u8,
        kind: Movement,
        at: Vec2,
        only: Option<Weapon>,
    ) -> Result<Self> {
        let body = Body::new(Rect::centered(at, SIZE))
            .groups(if kind == Movement::Swim { HEROES | AFLOAT } else { HEROES })
            .response(Response::Ignore)
            .against(species::obstacles(kind) | LANTERN | CROWD | HEROES, Response::Slide)
            .soft(SOFTNESS)
            .nudge(NUDGE)
            .without_events();
        let mut gear = Gear::default();
        gear.add(Upgrade::Weapon(only.unwrap_or(traits(kind).weapon)));
        Ok(Self {
            seat,
            kind,
            at,
            heading: Vec2::DOWN,
            moving: false,
            hearts: traits(kind).hearts,
            shield: Timer::default(),
            embers: 0,
            revival: 0,
            gear,
            offer: None,
            upgrades: 0,
            reloads: Default::default(),
            body: world.add_body(body.tag(Thing::Other))?,
        })
    }

    pub(crate) fn hitbox(&self) -> Rect {
        Rect::centered(self.at, SIZE)
    }

    pub(crate) fn is_down(&self) -> bool {
        self.hearts == 0
    }

    pub(crate) fn most_hearts(&self) -> u32 {
        traits(self.kind).hearts + self.gear.rank(Upgrade::Perk(Perk::Heart))
    }

    /// The solids that stop it.
    pub(crate) fn obstacles(&self) -> Groups {
        species::obstacles(self.kind) | LANTERN
    }

    /// In pixels a tick.
    pub(super) fn speed(&self) -> Fx {
        Fx::ratio(traits(self.kind).speed + BOOTS * self.perk(Perk::Boots), 100)
    }

    /// From how far embers fly to it, in pixels.
    pub(super) fn pull(&self) -> Fx {
        Fx::px(traits(self.kind).pull + MAGNET * self.perk(Perk::Magnet))
    }

    pub(super) fn perk(&self, perk: Perk) -> i32 {
        self.gear.rank(Upgrade::Perk(perk)) as i32
    }

    /// Gives back one heart. It takes a friend to raise a hero who is down.
    pub(super) fn heal(&mut self, cues: &mut Vec<Cue>) {
        if (1..self.most_hearts()).contains(&self.hearts) {
            self.hearts += 1;
            cues.push(CueKind::Healed(self.seat).at(self.at));
        }
    }
}
