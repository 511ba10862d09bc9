//! The eight weapons: their numbers, and how each aims. They all fire by themselves.

use jostle::{Angle, Fx, Rect, Result, Vec2};

use super::blows::Blow;
use super::{
    CueKind, Hero, Island, Night, Perk, SEATS, Species, State, TILE, Upgrade, distance_squared,
    within,
};

// For each rank of a perk, in percent.
const MIGHT: i32 = 15;
const HASTE: i32 = 10;

/// A weapon with nothing in range looks again after this many ticks.
const LOOK_AGAIN: u32 = 6;
/// The angle between two shots of a volley, in degrees.
const FEATHER_FAN: i32 = 9;
const WIDE_FAN: i32 = 40;
/// How far from its hero a crate can land, in pixels.
const CRATE_THROW: i32 = 64;
/// A gap is worth a crate if the target is this near to it, in pixels.
const GAP_IN_USE: Fx = Fx::px(56);

/// A weapon that a hero can find.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weapon {
    /// Pierces all that is in line, up to a wall.
    Feather,
    /// Pierces too, and bounces off walls.
    Shard,
    /// Swings round its hero.
    Blade,
    /// Rolls through the crowd and shoves it aside.
    Boulder,
    /// Lands in a gap, pricks those who press on it, and bursts when it is worn through.
    Crate,
    /// A moving floor that carries creatures away.
    Wave,
    /// Is lobbed over walls, and bursts.
    Bomb,
    /// Flings all who are near.
    Bell,
}

/// A weapon in the hands of one hero.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stats {
    /// The ticks between two volleys.
    reload: u32,
    /// The shots in a volley.
    count: i32,
    /// It fires once a creature is this near, in pixels.
    range: Fx,
    /// That of a shot or of its burst, in pixels.
    pub(super) radius: Fx,
    /// In pixels a tick.
    pub(super) speed: Fx,
    /// The ticks that a shot lasts.
    pub(super) life: u32,
    pub(super) blow: Blow,
}

impl Weapon {
    /// All eight.
    pub const ALL: [Self; 8] = [
        Self::Feather,
        Self::Shard,
        Self::Blade,
        Self::Boulder,
        Self::Crate,
        Self::Wave,
        Self::Bomb,
        Self::Bell,
    ];

    /// A pair is the number at the first rank and at the last. Speed and force are in tenths.
    #[rustfmt::skip]
    fn stats(self, hero: &Hero) -> Stats {
        let (reload, count, damage, radius, range, speed, life, force) = match self {
            Self::Feather => ([ 50,  45], [1, 5], [12, 20], [ 3,  3], 150, 120,  16,  0),
            Self::Shard =>   ([100,  90], [1, 3], [12, 20], [ 3,  3], 150,  40, 120,  0),
            Self::Blade =>   ([ 55,  50], [1, 2], [13, 24], [10, 13],  44,   0,  24, 10),
            Self::Boulder => ([200, 160], [1, 2], [ 9, 18], [11, 15], 120,  15, 170,  5),
            Self::Crate =>   ([220, 180], [2, 3], [ 7, 14], [26, 36], 100,   0, 480, 25),
            Self::Wave =>    ([105, 105], [1, 2], [ 4,  7], [16, 22],  80,  16,  46,  3),
            Self::Bomb =>    ([130, 110], [1, 3], [22, 44], [24, 32], 130,   0,  36, 25),
            Self::Bell =>    ([140, 110], [1, 1], [10, 26], [42, 66],  36,   0,   0, 32),
        };
        let upgrade = Upgrade::Weapon(self);
        let (rank, top) = (hero.gear.rank(upgrade) as i32, upgrade.top_rank() as i32);
        let at_rank = |[first, last]: [i32; 2]| first + (last - first) * (rank - 1) / (top - 1);
        Stats {
            reload: (at_rank(reload) * 100 / (100 + HASTE * hero.perk(Perk::Haste))) as u32,
            count: at_rank(count),
            range: Fx::px(range),
            radius: Fx::px(at_rank(radius)),
            speed: Fx::ratio(speed, 10),
            life,
            blow: Blow {
                damage: at_rank(damage) * (100 + MIGHT * hero.perk(Perk::Might)) / 100,
                force: Fx::ratio(force, 10),
            },
        }
    }
}

impl Night {
    pub(super) fn fire_weapons(&mut self) -> Result {
        for (seat, weapon) in (0..SEATS).flat_map(|seat| Weapon::ALL.map(|weapon| (seat, weapon))) {
            let Some(hero) = self.heroes[seat].as_mut().filter(|it| !it.is_down()) else {
                continue;
            };
            let reload = &mut hero.reloads[weapon as usize];
            *reload = reload.saturating_sub(1);
            if *reload > 0 || hero.gear.rank(Upgrade::Weapon(weapon)) == 0 {
                continue;
            }
            let (stats, from) = (weapon.stats(hero), hero.at);
            let target = self.target(weapon, from, stats.range);
            if let Some(target) = target {
                self.cues.push(CueKind::Fired(weapon).at(from));
                self.fire(seat as u8, weapon, stats, from, target)?;
            }
            if let Some(hero) = &mut self.heroes[seat] {
                hero.reloads[weapon as usize] = target.map_or(LOOK_AGAIN, |_| stats.reload);
            }
        }
        Ok(())
    }

    /// The giant if it is in range, and else the nearest creature that the weapon can reach.
    fn target(&self, weapon: Weapon, from: Vec2, range: Fx) -> Option<Vec2> {
        let passes_walls = matches!(weapon, Weapon::Shard | Weapon::Crate | Weapon::Bomb);
        let mut best: Option<((bool, Fx), Vec2)> = None;
        for creature in self.creatures.iter().filter(|it| within(from, it.at, range)) {
            let order = (creature.kind != Species::Giant, distance_squared(from, creature.at));
            if best.is_none_or(|(best, _)| order < best)
                && !matches!(creature.state, State::Adrift(_))
                && (passes_walls || self.is_in_sight(from, creature.at))
            {
                best = Some((order, creature.at));
            }
        }
        best.map(|(_, at)| at)
    }

    fn fire(&mut self, seat: u8, weapon: Weapon, stats: Stats, from: Vec2, target: Vec2) -> Result {
        let aim = (target - from).angle();
        for shot in 0..stats.count {
            // The first shot flies true, and the others to its left and right in turn.
            let side = if shot % 2 == 0 { -shot / 2 } else { (shot + 1) / 2 };
            let heading = |angle| Vec2::from_angle(aim + angle, stats.speed);
            let (at, velocity) = match weapon {
                Weapon::Feather => (from, heading(Angle::degrees(side * FEATHER_FAN))),
                Weapon::Shard | Weapon::Boulder => (from, heading(Angle::degrees(side * WIDE_FAN))),
                Weapon::Wave => (from, heading(Angle::turns(shot, stats.count))),
                Weapon::Blade => {
                    let angle = aim + Angle::turns(shot, stats.count) - Angle::degrees(45);
                    (from + Vec2::from_angle(angle, stats.radius * 2), Vec2::ZERO)
                }
                Weapon::Bomb => {
                    let near =
                        self.creatures_in(Rect::at(target, Vec2::ZERO).grow(stats.radius * 2))?;
                    let other = self.rng.pick(&near).filter(|_| shot > 0);
                    let target = other.map_or(target, |&index| self.creatures[index].at);
                    (from, (target - from) / stats.life as i32)
                }
                Weapon::Crate => match self.place_for_a_crate(from, target) {
                    Some(at) => (at, Vec2::ZERO),
                    None => continue,
                },
                Weapon::Bell => {
                    self.cues.push(CueKind::Ring(stats.radius).at(from));
                    return self.blast(from, stats.radius, stats.blow);
                }
            };
            self.launch(seat, weapon, stats, at, velocity)?;
        }
        Ok(())
    }

    /// The free cell within a throw that is nearest to the target. A gap near that comes first.
    fn place_for_a_crate(&self, from: Vec2, target: Vec2) -> Option<Vec2> {
        let is_free = |at: Vec2| {
            let is_taken = self.shots.iter().any(|it| it.weapon == Weapon::Crate && it.at == at);
            self.island.ground_at(at).is_open()
                && !is_taken
                && !within(at, self.lantern.at, Fx::px(TILE))
        };
        let cells = Island::cells_under(Rect::at(from, Vec2::ZERO).grow(CRATE_THROW));
        let order = |&cell: &_| {
            let at = Island::center(cell);
            (
                !(self.island.is_gap(cell) && within(at, target, GAP_IN_USE)),
                distance_squared(at, target),
            )
        };
        cells.filter(|&cell| is_free(Island::center(cell))).min_by_key(order).map(Island::center)
    }
}
