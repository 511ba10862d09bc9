//! How malware drives: it wanders at first, then hunts the players, and then the core.

use jostle::{Filter, Groups, Timer};

use super::routes::nearest_crossing;
use super::{Battle, Driver, Malware, Orders, Tank, follow, group};
use crate::heading::Heading;
use crate::layout::FIELD;
use crate::rules::Steering;

/// A blocked tank tries another way after this many ticks, or this many if it can dig.
const GIVES_UP: u32 = 16;
const GIVES_UP_DIGGING: u32 = 120;
/// How many ticks a wanderer keeps to one heading.
const STROLL: std::ops::Range<i32> = 24..120;
/// A hunter that steers freely keeps to a heading for this many ticks, so that it does not twitch.
const RESOLVE: u32 = 6;
/// A tank with something to shoot at is this many times as likely to fire.
const KEEN: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mind {
    pub(crate) kind: Malware,
    /// For how many ticks it has been driving.
    age: u32,
    /// While this runs it keeps its heading.
    hold: Timer,
}

impl Mind {
    pub(crate) fn new(kind: Malware) -> Self {
        Self { kind, age: 0, hold: Timer::default() }
    }
}

impl Battle {
    pub(super) fn think(&mut self, index: usize, mut mind: Mind) -> Orders {
        let tank = self.tanks[index];
        mind.age += 1;
        mind.hold.tick();

        let ahead = tank.facing.times(tank.hitbox.w / 2);
        let digs = self.field.cast(tank.breech(ahead), ahead, group::FIREWALL).is_some();
        let is_stuck = tank.stalled > if digs { GIVES_UP_DIGGING } else { GIVES_UP };
        let mut heading = tank.facing;
        if is_stuck || (!mind.hold.is_running() && self.can_turn(&tank)) {
            let hunt = self.hunt(&tank, mind.age).filter(|_| !is_stuck);
            let hold = match (hunt, self.rules.steering) {
                (Some(_), Steering::Lanes) => 0,
                (Some(_), Steering::Free { .. }) => RESOLVE,
                (None, _) => self.rng.range(STROLL).unsigned_abs(),
            };
            (heading, mind.hold) = (hunt.unwrap_or_else(|| self.wander(&tank)), Timer::new(hold));
            if is_stuck {
                self.tanks[index].stalled = 0;
            }
        }
        self.tanks[index].driver = Driver::Enemy(mind);

        let (roll, fury) = (self.rng.range(0..1000).unsigned_abs(), self.stage.fury);
        let is_keen = || digs || self.sees(&tank, heading, group::PLAYER | group::CORE);
        let fire = roll < fury || (roll < fury * KEEN && is_keen());
        Orders { drive: Some(heading), fire, dash: false }
    }

    /// In lanes, malware turns only where lining up will not make it jump.
    fn can_turn(&self, tank: &Tank) -> bool {
        let at = tank.hitbox.position();
        self.rules.steering != Steering::Lanes
            || tank.stalled > 0
            || at.distance(nearest_crossing(at)) < self.speed(tank)
    }

    /// The way to what a tank of this age is after, if it is after anything and can get at it.
    fn hunt(&self, tank: &Tank, age: u32) -> Option<Heading> {
        let (prey, route) = match age / self.stage.patience {
            0 => return None,
            2.. if self.field.layout.core.is_some() => (group::CORE, &self.routes.to_core),
            _ => (group::PLAYER, &self.routes.to_players),
        };
        let mut headings = self.rules.steering.headings().iter().copied();
        headings
            .find(|&heading| self.sees(tank, heading, prey))
            .or_else(|| follow(route, tank, self.rules.steering))
    }

    /// Any heading with room to drive, or firewall to dig. Down, toward the players, comes up most.
    pub(super) fn wander(&mut self, tank: &Tank) -> Heading {
        let obstacles = Filter::new(group::STOPS_TANKS & !group::FIREWALL).except(tank.body);
        let headings = self.rules.steering.headings().iter().chain(&[Heading::DOWN]);
        let open =
            headings.filter(|way| self.field.cast(tank.hitbox, way.times(4), obstacles).is_none());
        let choice = self.rng.range(0..open.clone().count() as i32);
        open.copied().nth(choice as usize).unwrap_or(tank.facing.turn(2))
    }

    /// Whether a shot fired this way would come to `prey` before any wall.
    fn sees(&self, tank: &Tank, heading: Heading, prey: Groups) -> bool {
        let way = heading.times(FIELD.w);
        let first = self.field.cast(tank.breech(way), way, group::STOPS_SHOTS | prey);
        first.is_some_and(|hit| hit.found.groups.intersects(prey))
    }
}
