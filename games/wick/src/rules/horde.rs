//! How the night grows worse: how many creatures there are, of which kinds, and how tough.

use jostle::{Fx, Result, Timer, Vec2};

use super::Species::{self, Bat, Beetle, Crab, Mite, Puffer, Slime};
use super::{CueKind, DAWN, Island, MINUTE, Night, SECOND, TILE, within};

/// How many creatures the dark keeps on the island, at each half minute from dusk.
const CROWD: [u32; 21] = [
    24, 40, 60, 90, 130, 180, 240, 320, 420, 540, 700, 900, 1200, 1700, 2400, 3200, 3200, 3200,
    2400, 2400, 2400,
];
/// The crowd could be replaced whole in this many ticks. Heroes who kill faster thin it out.
const REFILL: u32 = 6 * SECOND;
/// Who comes ashore besides mites: the kind, the minute of its first, and how many in a thousand.
const STRAYS: [(Species, u32, i32); 4] =
    [(Slime, 1, 40), (Crab, 2, 15), (Puffer, 3, 10), (Beetle, 4, 4)];

/// The kind and the number of each tide, in order.
#[rustfmt::skip]
const TIDES: [(Species, u32); 14] = [
    (Mite, 30), (Bat, 8), (Slime, 16), (Beetle, 2), (Crab, 24), (Bat, 24), (Puffer, 20),
    (Beetle, 5), (Crab, 60), (Bat, 45), (Puffer, 40), (Beetle, 8), (Crab, 80), (Bat, 70),
];
// In ticks.
const TIDE_TO_TIDE: u32 = 40 * SECOND;
const TIDE_LASTS: u32 = 8 * SECOND;

/// The health of a new creature at each minute, in percent of what it has at dusk.
const TOUGHNESS: [u32; 11] = [100, 120, 160, 220, 300, 400, 530, 680, 830, 900, 950];
/// The speed of those who hunt heroes, in percent, at dusk, at midnight and at dawn.
const PACE: [u32; 3] = [100, 110, 135];
/// How much more health a creature has for each hero past the first, in percent, at those hours.
const TOUGHER_EACH_FRIEND: [u32; 3] = [20, 65, 75];

/// Nothing comes ashore this near to a hero, in pixels.
const DARK: Fx = Fx::px(130);

/// Many creatures of one kind, which come ashore at one place.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Tide {
    pub(crate) from: Vec2,
    pub(crate) kind: Species,
    pub(crate) life: Timer,
    pub(super) count: u32,
}

impl Tide {
    /// The tide of this number, counted from 0, if the night has so many.
    pub(super) fn new(number: u32, from: Vec2) -> Option<Self> {
        let &(kind, count) = TIDES.get(number as usize)?;
        Some(Self { from, kind, count, life: Timer::new(TIDE_LASTS) })
    }
}

impl Night {
    /// The health of a new creature, in percent of what it has at dusk against one hero.
    pub(super) fn toughness(&self) -> i32 {
        let friends = self.party().count().saturating_sub(1) as u32;
        let for_friends = 100 + self.by_the_hour(&TOUGHER_EACH_FRIEND) * friends;
        (self.by_the_hour(&TOUGHNESS) * for_friends / 100) as i32
    }

    /// How many times their speed at dusk the hunters have.
    pub(super) fn pace(&self) -> Fx {
        Fx::ratio(self.by_the_hour(&PACE) as i32, 100)
    }

    pub(super) fn call_creatures(&mut self) -> Result {
        let crowd = self.by_the_hour(&CROWD);
        let missing = crowd.saturating_sub(self.creatures.len() as u32);
        for _ in 0..share(crowd, self.ticks, REFILL).min(missing) {
            if let Some(shore) = self.dark_shore() {
                let kind = self.pick_species();
                self.spawn_in_cell(kind, shore)?;
            }
        }
        self.run_tide()?;
        self.call_giant()
    }

    /// Spreads the whole crowd of this hour over the land, for a night that starts late.
    pub(super) fn fill_island(&mut self) -> Result {
        let is_dark =
            |&at: &Vec2| self.island.ground_at(at).is_open() && !within(at, self.lantern.at, DARK);
        let places: Vec<_> = Island::all_cells().map(Island::center).filter(is_dark).collect();
        for _ in 0..self.by_the_hour(&CROWD) {
            let (kind, &at) = (self.pick_species(), self.rng.pick(&places).ok_or("no land")?);
            self.spawn_in_cell(kind, at)?;
        }
        Ok(())
    }

    /// A random place on the shore, unless a hero is near it.
    pub(super) fn dark_shore(&mut self) -> Option<Vec2> {
        let shore = *self.rng.pick(&self.island.shores)?;
        self.party().all(|(_, hero)| !within(hero.at, shore, DARK)).then_some(shore)
    }

    /// The value for this tick, from a table whose entries are spread evenly from dusk to dawn.
    fn by_the_hour(&self, table: &[u32]) -> u32 {
        let last = table.len() - 1;
        let span = DAWN / last as u32;
        let (entry, past) = ((self.ticks / span) as usize, self.ticks % span);
        (table[entry.min(last)] * (span - past) + table[last.min(entry + 1)] * past) / span
    }

    fn pick_species(&mut self) -> Species {
        let mut roll = self.rng.range(0..1000);
        let mut strays = STRAYS.into_iter().filter(|&(_, minute, _)| self.ticks >= minute * MINUTE);
        let stray = strays.find(|&(.., share)| {
            roll -= share;
            roll < 0
        });
        stray.map_or(Mite, |(kind, ..)| kind)
    }

    fn run_tide(&mut self) -> Result {
        if self.ticks / TIDE_TO_TIDE > self.tides
            && let Some(tide) = self.dark_shore().and_then(|from| Tide::new(self.tides, from))
        {
            (self.tide, self.tides) = (Some(tide), self.tides + 1);
            self.cues.push(CueKind::Tide(tide.kind).at(tide.from));
        }
        let Some(mut tide) = self.tide.take() else { return Ok(()) };
        for _ in 0..share(tide.count, tide.life.elapsed(), TIDE_LASTS) {
            self.spawn_in_cell(tide.kind, tide.from)?;
        }
        self.tide = (!tide.life.tick()).then_some(tide);
        Ok(())
    }

    /// Skips the tides of the hours before a late start.
    pub(super) fn skip_tides(&mut self) {
        self.tides = self.ticks / TIDE_TO_TIDE;
    }

    /// Adds a creature somewhere within the open cell that has this centre.
    fn spawn_in_cell(&mut self, kind: Species, center: Vec2) -> Result {
        let room = Fx::px(TILE - kind.traits().side) / 2;
        let aside = Vec2::new(self.rng.between(-room..room), self.rng.between(-room..room));
        self.spawn(kind, center + aside)
    }
}

/// How many of `count` things fall on one tick, if they are spread evenly over each `period`.
fn share(count: u32, tick: u32, period: u32) -> u32 {
    let tick = tick % period;
    count * (tick + 1) / period - count * tick / period
}
