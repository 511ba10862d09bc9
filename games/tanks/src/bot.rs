//! A built-in player. It sees what a person sees, keeps no memory, and only presses buttons.
//!
//! It asks the world what will hit what. To allow for a moving target, it casts a shot at their
//! relative velocity.

use jostle::{Button, Buttons, Filter, Fx, Groups, Rect, Rng, Vec2, state_hash};

use crate::battle::{Battle, Driver, Shot, Side, Tank, follow, group};
use crate::heading::Heading;
use crate::layout::FIELD;
use crate::upgrade::Upgrade;

/// How many ticks it looks ahead: for shots that come at it, and for its own.
const FORESIGHT: i32 = 30;
const AIM_AHEAD: i32 = 56;
/// Like a person, it notices a shot only after this many ticks.
const REACTION: u32 = 14;
/// It goes for a power-up within this many pixels.
const GREED: i32 = 110;
/// It backs away from a boss whose middle is within this many pixels.
const RESPECT: i32 = 56;
/// It drives out of a boss's trace when that has fewer than this many ticks to go.
const ESCAPE: u32 = 20;
/// After this many ticks without a hit, it spends one second in three on trying something else.
const BOREDOM: u32 = 480;

/// What it picks, best first.
const TASTE: [Upgrade; 8] = [
    Upgrade::Multithread,
    Upgrade::Sandbox,
    Upgrade::Heuristics,
    Upgrade::LoadBalancer,
    Upgrade::Pipeline,
    Upgrade::Backup,
    Upgrade::Overclock,
    Upgrade::ForkBomb,
];

/// Which of the offers it wants.
pub(crate) fn pick(offers: &[Upgrade]) -> usize {
    TASTE.iter().find_map(|liked| offers.iter().position(|offer| offer == liked)).unwrap_or(0)
}

/// The buttons that it holds for the player in `seat`.
pub(crate) fn play(battle: &Battle, seat: usize) -> Buttons {
    battle.player(seat).map_or(Buttons::NONE, |me| Bot { battle, me }.buttons())
}

struct Bot<'a> {
    battle: &'a Battle,
    me: &'a Tank,
}

impl Bot<'_> {
    fn buttons(&self) -> Buttons {
        let Self { battle, me } = self;
        let wish = self.retreat().or_else(|| self.shake_off()).or_else(|| match self.aim() {
            Some(heading) => (heading != me.facing).then_some(heading),
            None => self.travel(),
        });
        // Of all that it could do, the first that is safest.
        let others = self.headings().map(Some).chain([None]);
        let choices = [wish].into_iter().chain(others);
        let safest = choices.map(|drive| (drive, self.safe_for(drive))).min_by_key(|it| -it.1);
        let (drive, safe_for) = safest.unwrap_or_default();

        let facing = drive.unwrap_or(me.facing);
        let dash = battle.rules.dash && safe_for < Fx::px(5) && battle.clock.is_multiple_of(2);
        drive
            .map_or(Buttons::NONE, |heading| Buttons::toward(heading.times(1)))
            .with(Button::A, self.wants_to_fire(facing))
            .with(Button::B, dash)
    }

    fn headings(&self) -> impl Iterator<Item = Heading> {
        self.battle.rules.steering.headings().iter().copied()
    }

    fn enemies(&self) -> impl Iterator<Item = &Tank> {
        self.battle.side(Side::Malware)
    }

    fn threats(&self) -> impl Iterator<Item = &Shot> {
        let noticed = |shot: &&Shot| shot.side == Side::Malware && shot.life.elapsed() >= REACTION;
        self.battle.shots.iter().filter(noticed)
    }

    /// The ticks until a box that flies at `velocity` meets one of `groups`, up to `limit`.
    fn time_to(&self, from: Rect, velocity: Vec2, groups: Groups, limit: i32) -> Option<Fx> {
        self.battle.field.cast(from, velocity * limit, groups).map(|hit| hit.time.to_fx() * limit)
    }

    /// The ticks until a shot hits a tank that keeps moving by `motion`, if it does.
    fn time_to_hit(&self, shot: (Rect, Vec2), tank: &Tank, motion: Vec2, limit: i32) -> Option<Fx> {
        let (from, velocity) = shot;
        let hit = self.battle.field.cast(from, (velocity - motion) * limit, tank.side().targets());
        let time = hit.filter(|hit| hit.found.id == tank.body)?.time.to_fx() * limit;
        let wall = self.time_to(from, velocity, group::STOPS_SHOTS, limit);
        wall.is_none_or(|wall| wall > time).then_some(time)
    }

    fn shot(&self, heading: Heading) -> (Rect, Vec2) {
        let velocity = heading.times(self.battle.cannon(self.me).speed);
        (self.me.breech(velocity), velocity)
    }

    /// For how many ticks it would go unhurt if it drove this way, up to its foresight.
    fn safe_for(&self, drive: Option<Heading>) -> Fx {
        let Self { battle, me } = self;
        if me.shield.left() > FORESIGHT as u32 {
            return FORESIGHT.into();
        }
        let way = drive.map_or(Vec2::ZERO, |heading| heading.times(battle.speed(me)));
        let blocked = battle.field.cast(me.hitbox, way * FORESIGHT, self.obstacles());
        let motion = blocked.map_or(way, |hit| way * hit.time.to_fx());
        let facing = drive.unwrap_or(me.facing);
        let times =
            self.threats().filter(|shot| !self.can_parry(shot, facing)).filter_map(|shot| {
                self.time_to_hit((shot.hitbox, shot.velocity), me, motion, FORESIGHT)
            });
        times.min().unwrap_or(FORESIGHT.into())
    }

    fn obstacles(&self) -> Filter {
        Filter::new(group::STOPS_TANKS).except(self.me.body)
    }

    /// Whether a shot fired this way now would cancel one that is coming.
    fn can_parry(&self, threat: &Shot, heading: Heading) -> bool {
        let (from, velocity) = self.shot(heading);
        let way = (velocity - threat.velocity) * FORESIGHT;
        let met = || self.battle.field.cast(from, way, group::ENEMY_SHOT);
        self.battle.is_loaded(self.me) && met().is_some_and(|hit| hit.found.id == threat.body)
    }

    /// The ticks until a shot fired this way would hit an enemy, if it would, and safely.
    fn time_to_kill(&self, heading: Heading) -> Option<Fx> {
        let hit =
            |enemy: &Tank| self.time_to_hit(self.shot(heading), enemy, enemy.motion, AIM_AHEAD);
        let soonest = self.enemies().filter_map(hit).min();
        soonest.filter(|&time| time < Fx::px(6) || !self.endangers_core(heading))
    }

    fn endangers_core(&self, heading: Heading) -> bool {
        let (from, velocity) = self.shot(heading);
        self.battle.field.cast(from.grow(2), velocity.with_length(FIELD.w), group::CORE).is_some()
    }

    fn aim(&self) -> Option<Heading> {
        let kills = self.headings().filter_map(|way| Some((way, self.time_to_kill(way)?)));
        kills.min_by_key(|&(_, time)| time).map(|(way, _)| way).filter(|_| !self.is_bored())
    }

    fn wants_to_fire(&self, heading: Heading) -> bool {
        let (from, velocity) = self.shot(heading);
        let digs = self.time_to(from, velocity.normalize(), group::FIREWALL, 10).is_some();
        let is_useful = digs || self.threats().any(|shot| self.can_parry(shot, heading));
        self.time_to_kill(heading).is_some() || (is_useful && !self.endangers_core(heading))
    }

    fn is_bored(&self) -> bool {
        self.battle.lull > BOREDOM && (self.battle.lull / 60).is_multiple_of(3)
    }

    /// The open way that leads farthest from a boss that is near, or from the line of its charge.
    fn retreat(&self) -> Option<Heading> {
        let boss = self.enemies().find(|enemy| enemy.hitbox.w > self.me.frame().w)?;
        let near = boss.center().distance(self.me.center()) < RESPECT.into();
        let gain = |way: &Heading| {
            let gap = self.me.center() + way.times(16) - boss.center();
            gap.length() + gap.dot(boss.facing.turn(2).times(1)).abs()
        };
        self.open_ways().max_by_key(gain).filter(|_| near)
    }

    /// The open way that leads soonest out of a boss's trace, once that is nearly complete.
    fn shake_off(&self) -> Option<Heading> {
        let Driver::Player(seat) = self.me.driver else { return None };
        let trace = self.battle.traces[seat].filter(|trace| trace.timer.left() < ESCAPE)?;
        self.open_ways().max_by_key(|way| (self.me.center() + way.times(16)).distance(trace.at))
    }

    fn open_ways(&self) -> impl Iterator<Item = Heading> {
        let Self { battle, me } = self;
        let is_open =
            |way: &Heading| battle.field.cast(me.hitbox, way.times(6), self.obstacles()).is_none();
        self.headings().filter(is_open)
    }

    /// The way to a power-up, or else to the enemy that is nearest to it and to the core.
    fn travel(&self) -> Option<Heading> {
        let Self { battle, me } = self;
        let whim = || {
            let mut rng = Rng::new(state_hash(&(battle.clock / 30, me.driver)));
            rng.pick(battle.rules.steering.headings()).copied()
        };
        let distance = |area: Rect| area.center().distance(me.center());
        let to_core = |area: Rect| battle.routes.to_core.distance(area).unwrap_or_default();
        let pickup =
            battle.pickups.iter().map(|it| it.area).find(|&it| distance(it) < GREED.into());
        let enemy =
            self.enemies().map(Tank::frame).min_by_key(|&it| distance(it) + to_core(it) * 2);

        // With nothing to chase, it makes room for the next enemy to come.
        let layout = &battle.field.layout;
        let is_in_the_way = layout.spawns.iter().any(|spawn| spawn.overlaps(me.hitbox));
        let home = is_in_the_way.then_some(layout.starts[0]);

        let mut route = battle.routes.to_players.clone();
        // Shrunk, since a route ends on touching its goal, and a pickup has to be driven onto.
        route.set_goals([pickup.map(|area| area.grow(-6)).or(enemy).or(home)?]);
        follow(&route, me, battle.rules.steering).filter(|_| !self.is_bored()).or_else(whim)
    }
}
