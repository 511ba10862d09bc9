//! The saved night of a player who is alone.
//!
//! It holds facts, and the rest is built again from the seed. That keeps the file small, and keeps
//! the code that saves a whole collision world out of the download. Shots in flight are lost.

use jostle::{Fx, Movement, Rect, Result, Rng, Vec2, saveable};

use super::{
    DAWN, Ember, Gear, Ground, Hero, Island, Lantern, Night, Shrine, Species, State, Tide, Upgrade,
    WALLS,
};

// No real night comes near these, and no sum of such numbers overflows.
const MOST_POINTS: u32 = 1_000_000;
const MOST_LEVELS: u32 = 200;
const MOST_NUMBERS_IN_A_LIST: usize = 20_000;

/// Each list is flat: the numbers of one thing, then those of the next. A place is an x and a y in
/// 1/256 px.
#[saveable]
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Checkpoint {
    seed: u64,
    /// The first tick, the ticks, the tides that have come, and 1 if the giant has.
    pub(super) clock: Vec<i32>,
    /// The level, the experience, the upgrades, the kills, the most creatures and the flame.
    pub(super) progress: Vec<i32>,
    /// The place, the kind, the hearts, the embers and the upgrades.
    pub(super) hero: Vec<i32>,
    /// The hero's rank in each weapon and perk.
    pub(super) gear: Vec<i32>,
    /// A column and a row.
    pub(super) rubble: Vec<i32>,
    /// A place, a species and its health.
    pub(super) creatures: Vec<i32>,
    /// A place and its worth.
    pub(super) embers: Vec<i32>,
    /// A place and its charge.
    pub(super) shrine: Vec<i32>,
    /// A place, and the ticks since it began.
    pub(super) tide: Vec<i32>,
}

impl Night {
    /// The night as it stands for the hero of the first seat.
    pub(crate) fn checkpoint(&self) -> Checkpoint {
        let mut saved = Checkpoint {
            seed: self.seed,
            clock: numbers(&[self.first_tick, self.ticks, self.tides, self.giant_came.into()]),
            progress: numbers(&[
                self.level,
                self.experience,
                self.upgrades,
                self.kills,
                self.most_creatures,
                self.lantern.flame as u32,
            ]),
            hero: Vec::new(),
            gear: Vec::new(),
            rubble: Island::all_cells()
                .filter(|&it| self.island.ground(it) == Ground::Rubble)
                .flatten()
                .collect(),
            creatures: Vec::new(),
            embers: Vec::new(),
            shrine: Vec::new(),
            tide: Vec::new(),
        };
        if let Some(hero) = &self.heroes[0] {
            write(
                &mut saved.hero,
                hero.at,
                &[hero.kind as u32, hero.hearts, hero.embers, hero.upgrades],
            );
            saved.gear.extend(Upgrade::all().map(|it| hero.gear.rank(it) as i32));
        }
        for it in self
            .creatures
            .iter()
            .filter(|it| it.health > 0 && !matches!(it.state, State::Adrift(_)))
        {
            write(&mut saved.creatures, it.at, &[it.kind as u32, it.health as u32]);
        }
        self.embers.iter().for_each(|it| write(&mut saved.embers, it.at, &[it.worth]));
        self.shrine.iter().for_each(|it| write(&mut saved.shrine, it.at, &[it.charge]));
        self.tide.iter().for_each(|it| write(&mut saved.tide, it.from, &[it.life.elapsed()]));
        saved
    }

    /// Builds a saved night again. The error for a damaged one names the part.
    pub(crate) fn resume(saved: &Checkpoint) -> Result<Self> {
        type Reader = fn(&mut Night, &[i32]) -> Option<()>;
        let parts: [(&str, &[i32], Reader); 9] = [
            ("clock", &saved.clock, Self::read_clock),
            ("progress", &saved.progress, Self::read_progress),
            ("rubble", &saved.rubble, Self::read_rubble),
            ("hero", &saved.hero, Self::read_hero),
            ("gear", &saved.gear, Self::read_gear),
            ("creatures", &saved.creatures, Self::read_creatures),
            ("embers", &saved.embers, Self::read_embers),
            ("shrine", &saved.shrine, Self::read_shrine),
            ("tide", &saved.tide, Self::read_tide),
        ];
        let mut night = Self::new(saved.seed)?;
        for (part, numbers, read) in parts {
            if numbers.len() > MOST_NUMBERS_IN_A_LIST || read(&mut night, numbers).is_none() {
                return Err(format!("the saved night is damaged, in its `{part}`").into());
            }
        }
        night.cues.clear();
        Ok(night)
    }

    fn read_clock(&mut self, numbers: &[i32]) -> Option<()> {
        let &[first_tick, ticks, tides, giant_came] = numbers else { return None };
        self.ticks = up_to(DAWN, ticks)?;
        self.first_tick = up_to(self.ticks, first_tick)?;
        (self.tides, self.giant_came) = (up_to(MOST_LEVELS, tides)?, up_to(1, giant_came)? == 1);
        self.rng = Rng::new(self.seed ^ u64::from(self.ticks));
        Some(())
    }

    fn read_progress(&mut self, numbers: &[i32]) -> Option<()> {
        let &[level, experience, upgrades, kills, most_creatures, flame] = numbers else {
            return None;
        };
        (self.level, self.upgrades) = (up_to(MOST_LEVELS, level)?, up_to(MOST_LEVELS, upgrades)?);
        (self.experience, self.kills) =
            (up_to(MOST_POINTS, experience)?, up_to(MOST_POINTS, kills)?);
        self.most_creatures = up_to(MOST_POINTS, most_creatures)?;
        self.lantern.flame = up_to(Lantern::FULL as u32, flame)? as i32;
        Some(())
    }

    fn read_rubble(&mut self, numbers: &[i32]) -> Option<()> {
        for &cell in rows(numbers)? {
            self.island.ground(cell).is_solid().then_some(())?;
            self.island.change(cell, Ground::Rubble, &mut self.world, self.grid).ok()?;
        }
        self.paths.refresh(&self.island, Island::BOUNDS);
        Some(())
    }

    fn read_hero(&mut self, numbers: &[i32]) -> Option<()> {
        let &[x, y, kind, hearts, embers, upgrades] = numbers else { return None };
        let kind = *Movement::ALL.get(kind as usize)?;
        let mut hero = Hero::spawn(&mut self.world, 0, kind, place(x, y)?, None).ok()?;
        (hero.hearts, hero.embers) = (hearts as u32, up_to(Hero::MOST_EMBERS, embers)?);
        hero.upgrades = up_to(self.upgrades, upgrades)?;
        let has_room = self.has_room(hero.hitbox());
        self.heroes[0] = Some(hero);
        has_room.then_some(())
    }

    fn read_gear(&mut self, ranks: &[i32]) -> Option<()> {
        let hero = self.heroes[0].as_mut()?;
        hero.gear = Gear::default();
        for (upgrade, &rank) in Upgrade::all().zip(ranks) {
            (0..up_to(upgrade.top_rank(), rank)?).for_each(|_| hero.gear.add(upgrade));
        }
        (ranks.len() == Upgrade::all().count() && hero.hearts <= hero.most_hearts()).then_some(())
    }

    fn read_creatures(&mut self, numbers: &[i32]) -> Option<()> {
        for (index, &[x, y, kind, health]) in rows(numbers)?.iter().enumerate() {
            let (kind, at) = (*Species::ALL.get(kind as usize)?, place(x, y)?);
            self.has_room(kind.hitbox(at)).then_some(())?;
            self.spawn(kind, at).ok()?;
            self.creatures[index].health = up_to(MOST_POINTS, health)? as i32;
            if kind != Species::Giant && self.island.ground_at(at).is_water() {
                // It may have been in mid-fling, and has yet to fall in.
                self.drive(index, State::Flung(0), Vec2::ZERO).ok()?;
            }
        }
        Some(())
    }

    fn read_embers(&mut self, numbers: &[i32]) -> Option<()> {
        let mut total = 0;
        for &[x, y, worth] in rows(numbers)? {
            let worth = up_to(MOST_POINTS - total, worth)?;
            total += worth;
            self.embers.push(Ember { at: place(x, y)?, worth });
        }
        Some(())
    }

    fn read_shrine(&mut self, numbers: &[i32]) -> Option<()> {
        for &[x, y, charge] in rows(numbers)? {
            self.shrine = Some(Shrine { at: place(x, y)?, charge: up_to(Shrine::CHARGE, charge)? });
        }
        Some(())
    }

    fn read_tide(&mut self, numbers: &[i32]) -> Option<()> {
        for &[x, y, elapsed] in rows(numbers)? {
            let from = place(x, y).filter(|it| self.island.shores.contains(it))?;
            let mut tide = Tide::new(self.tides.checked_sub(1)?, from)?;
            for _ in 0..up_to(tide.life.left() - 1, elapsed)? {
                tide.life.tick();
            }
            self.tide = Some(tide);
        }
        Some(())
    }

    fn has_room(&self, hitbox: Rect) -> bool {
        self.world.is_free(hitbox, WALLS) == Ok(true)
    }
}

fn numbers(counts: &[u32]) -> Vec<i32> {
    counts.iter().map(|&count| count as i32).collect()
}

fn write(list: &mut Vec<i32>, place: Vec2, counts: &[u32]) {
    list.extend([place.x.raw(), place.y.raw()]);
    list.extend(numbers(counts));
}

/// A list's numbers, `N` at a time, unless some are left over.
fn rows<const N: usize>(numbers: &[i32]) -> Option<&[[i32; N]]> {
    let (rows, rest) = numbers.as_chunks();
    rest.is_empty().then_some(rows)
}

fn up_to(most: u32, number: i32) -> Option<u32> {
    u32::try_from(number).ok().filter(|&number| number <= most)
}

fn place(x: i32, y: i32) -> Option<Vec2> {
    Some(Vec2::new(Fx::from_raw(x), Fx::from_raw(y))).filter(|&at| Island::BOUNDS.contains(at))
}
