//! One night on one island: its whole state, and the order of things in a tick.

use jostle::{Events, GridId, Phase, Result, Rng, Status, Tick, Wall, World};

use super::bodies::LANTERN;
use super::paths::Paths;
use super::{
    Creature, Cue, Ember, Goal, Hero, Island, Lantern, MINUTE, SEATS, SECOND, Shot, Shrine, Thing,
    Tide, Weapon,
};

/// The length of the night, in ticks.
pub(crate) const DAWN: u32 = 10 * MINUTE;
/// The ways to the heroes are worked out anew after this many ticks.
const PATHS_LAST: u32 = 16;
/// The level and the upgrades of a night that starts late, at each minute. The bot has about these.
const HEAD_START: [[u32; 2]; 10] =
    [[1, 0], [4, 4], [7, 7], [10, 11], [12, 14], [15, 18], [17, 21], [19, 23], [21, 26], [23, 28]];

const POINTS_A_SECOND: u32 = 10;
const POINTS_FOR_THE_DAWN: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Outcome {
    Dawn,
    LanternOut,
    AllDown,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Night {
    pub(crate) island: Island,
    pub(crate) world: World<Thing>,
    pub(crate) paths: Paths,
    pub(crate) lantern: Lantern,
    pub(crate) heroes: [Option<Hero>; SEATS],
    pub(crate) creatures: Vec<Creature>,
    pub(crate) shots: Vec<Shot>,
    pub(crate) embers: Vec<Ember>,
    pub(crate) shrine: Option<Shrine>,
    pub(crate) tide: Option<Tide>,
    /// Since dusk.
    pub(crate) ticks: u32,
    pub(crate) level: u32,
    pub(crate) kills: u32,
    /// The most that were alive at once.
    pub(crate) most_creatures: u32,
    pub(crate) outcome: Option<Outcome>,
    /// What happened in the last update.
    pub(crate) cues: Vec<Cue>,
    /// If there is one, heroes find no other weapon. It is for measuring what one is worth.
    pub(crate) only_weapon: Option<Weapon>,
    pub(super) seed: u64,
    pub(super) grid: GridId,
    pub(super) rng: Rng,
    pub(super) first_tick: u32,
    /// The embers that were gathered since the last level.
    pub(super) experience: u32,
    /// How many upgrades each hero has earned.
    pub(super) upgrades: u32,
    /// How many tides have come.
    pub(super) tides: u32,
    pub(super) giant_came: bool,
    pub(super) is_online: bool,
}

impl Night {
    /// Dusk on the island of this seed, with no heroes yet.
    pub(crate) fn new(seed: u64) -> Result<Self> {
        let rng = Rng::new(seed);
        let (island, lantern) = (Island::generate(rng.stream("island")), Lantern::new());
        let (mut world, mut paths) = (World::default(), Paths::new(&island)?);
        world.add_wall(Wall::new(lantern.hitbox()).groups(LANTERN).tag(Thing::Other))?;
        paths.lead_to(Goal::Lantern, &[lantern.at]);
        Ok(Self {
            grid: island.add_to(&mut world)?,
            island,
            world,
            paths,
            lantern,
            heroes: Default::default(),
            creatures: Vec::new(),
            shots: Vec::new(),
            embers: Vec::new(),
            shrine: None,
            tide: None,
            ticks: 0,
            level: 1,
            kills: 0,
            most_creatures: 0,
            outcome: None,
            cues: Vec::new(),
            only_weapon: None,
            seed,
            rng,
            first_tick: 0,
            experience: 0,
            upgrades: 0,
            tides: 0,
            giant_came: false,
            is_online: false,
        })
    }

    /// The same night from a later minute, with the crowd and the upgrades of that hour.
    pub(crate) fn at_minute(seed: u64, minute: u32) -> Result<Self> {
        let head_start = HEAD_START.get(minute as usize);
        let &[level, upgrades] = head_start.ok_or("the night has only ten minutes")?;
        let ticks = minute * MINUTE;
        let mut night = Self { level, upgrades, ticks, first_tick: ticks, ..Self::new(seed)? };
        if minute > 0 {
            night.skip_tides();
            night.fill_island()?;
        }
        Ok(night)
    }

    /// One tick: all decide how to move, the world moves them at once, and the rules answer what
    /// they met.
    pub(crate) fn update(&mut self, tick: &Tick) -> Result {
        self.cues.clear();
        if self.outcome.is_some() {
            return Ok(());
        }
        self.is_online = tick.seats().is_some();
        if let Some(seats) = tick.seats() {
            self.follow_seats(seats)?;
        }
        self.read_offers(tick)?;
        self.make_offers();
        if self.is_waiting() || self.party().next().is_none() {
            return Ok(());
        }

        self.find_paths();
        self.call_creatures()?;
        self.steer_heroes(tick)?;
        self.steer_creatures()?;
        self.fire_weapons()?;
        self.steer_shots()?;

        let mut events = Events::new();
        self.world.step(&mut events)?;
        self.follow_heroes();
        self.follow_creatures();

        self.land_shots(&events)?;
        self.meet_heroes()?;
        self.tend_lantern()?;
        self.tend_shrine();
        self.bury()?;
        self.gather_embers();
        self.ticks += 1;
        self.outcome = self.judge();
        Ok(())
    }

    pub(crate) fn score(&self) -> u32 {
        let dawn = if self.outcome == Some(Outcome::Dawn) { POINTS_FOR_THE_DAWN } else { 0 };
        self.kills + POINTS_A_SECOND * ((self.ticks - self.first_tick) / SECOND) + dawn
    }

    /// Its level is the minute of the night, counted from 1, as in `--level`.
    pub(crate) fn status(&self, phase: Phase) -> Status {
        Status::new(phase)
            .level(self.ticks.min(DAWN - 1) / MINUTE + 1)
            .score(self.score())
            .lives(self.party().map(|(_, hero)| hero.hearts).sum())
            .player(self.party().next().map(|(_, hero)| hero.hitbox()))
            .with("seconds", self.ticks / SECOND)
            .with("flame", self.lantern.flame * 100 / Lantern::FULL)
            .with("party_level", self.level)
            .with("kills", self.kills)
            .with("creatures", self.creatures.len() as u32)
            .with("most_creatures", self.most_creatures)
    }

    fn find_paths(&mut self) {
        let places = |is_down: bool| -> Vec<_> {
            self.party().filter(|(_, hero)| hero.is_down() == is_down).map(|it| it.1.at).collect()
        };
        // The two goals take turns, which evens out the cost of a tick.
        let (goal, mut places) = match (self.ticks - self.first_tick) % PATHS_LAST {
            0 => (Goal::Hero, places(false)),
            1 => (Goal::Errand, places(true)),
            _ => return,
        };
        if goal == Goal::Errand && places.is_empty() {
            places.extend(self.shrine.map(|shrine| shrine.at));
        }
        self.paths.lead_to(goal, &places);
    }

    fn judge(&self) -> Option<Outcome> {
        if self.lantern.flame == 0 {
            Some(Outcome::LanternOut)
        } else if self.standing().next().is_none() {
            Some(Outcome::AllDown)
        } else {
            (self.ticks >= DAWN).then_some(Outcome::Dawn)
        }
    }
}
