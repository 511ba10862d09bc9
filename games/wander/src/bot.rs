//! A built-in player. It sees the stage, and answers with buttons like anyone else.
//!
//! It takes the gems in the map's order. For each, it asks a flow field which hero has a way
//! there, becomes that hero and follows the field. It dashes at whatever a dash would hit.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use jostle::{Button, Buttons, FlowField, Fx, Level, Movement, Rect, Vec2, state_hash};

use crate::hero;
use crate::stage::{PATH_SPACING, Stage};

/// How near an enemy must be for a dash, in pixels.
const DASH_REACH: Fx = Fx::px(34);

/// The bot's plan is only a cache: it follows from the stage, so the hash leaves it out and a
/// replay needs no bot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bot(Arc<Mutex<Plan>>);

impl Hash for Bot {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A way for one of the heroes.
type Route = (Movement, FlowField);

#[derive(Debug, Default)]
struct Plan {
    /// The hash of the map that `ground` was made for.
    map: Option<u64>,
    /// Where each hero fits, crates aside.
    ground: Vec<Route>,
    /// The gem and the crates that the routes were made for.
    things: Vec<Rect>,
    to_gem: Vec<Route>,
    /// Back to the start, where any hero can take over.
    home: Vec<Route>,
}

impl Bot {
    pub(crate) fn play(&self, stage: &Stage) -> Buttons {
        // A button must come up before it can be pressed again.
        let tap = |button, every| Buttons::NONE.with(button, stage.ticks.is_multiple_of(every));
        if let Some(direction) = attack(stage) {
            return Buttons::toward(direction) | tap(Button::A, 2);
        }
        let mut plan = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        plan.update(stage);

        let hitbox = stage.hero_hitbox();
        let is_open = |(_, field): &&Route| field.distance(hitbox).is_some();
        let is_mine = |route: &&Route| route.0 == stage.hero.kind && is_open(route);
        let another_can = plan.to_gem.iter().any(|route| is_open(&route));
        // Where a switch would skip a hero, that may be the one who is needed.
        let next_fits = stage.level.is_free(hitbox, hero::next_hero(stage.hero.kind));
        let route = match plan.to_gem.iter().find(is_mine) {
            None if another_can && next_fits => None,
            None => plan.home.iter().find(is_mine),
            to_gem => to_gem,
        };
        let Some((_, field)) = route else { return tap(Button::Select, 20) };
        // Looking ahead by a distance that keeps changing gets it off any corner that it clips.
        let look_ahead = [8, 12, 8, 2][(stage.ticks / 8 % 4) as usize];
        Buttons::toward(field.velocity(hitbox, look_ahead))
    }
}

/// The direction of a dash that would hit an enemy, if there is one.
fn attack(stage: &Stage) -> Option<Vec2> {
    let (world, hero) = (&stage.level.world, &stage.hero);
    let near = |at: &Vec2| hero.can_dash() && at.length() < DASH_REACH;
    stage.enemies.iter().find_map(|enemy| {
        let way = Some(enemy.actor.center(world) - hero.actor.center(world)).filter(near)?;
        let mut imagined = world.clone();
        let trial = imagined.test_move(hero.actor.body, way).ok()?;
        trial.events().any(|event| event.other == enemy.actor.body).then_some(way)
    })
}

impl Plan {
    fn update(&mut self, stage: &Stage) {
        let (level, map) = (&stage.level, stage.level.map());
        if self.map != Some(state_hash(map)) {
            let survey = |hero| {
                let fits = |place| level.is_free(place, hero);
                Some((hero, FlowField::new(map.bounds(), hero::SIZE, PATH_SPACING, fits).ok()?))
            };
            let ground = Movement::ALL.into_iter().filter_map(survey).collect();
            *self = Self { map: Some(state_hash(map)), ground, ..Self::default() };
        }
        let Some(gem) = stage.gems.first() else { return };
        let actors = std::iter::once(&gem.actor).chain(&stage.crates);
        let things = actors.map(|actor| actor.hitbox(&level.world));
        if things.clone().eq(self.things.iter().copied()) {
            return;
        }
        self.things = things.collect();
        // Well inside the gem, since a field has arrived as soon as it touches its goal.
        let (goal, crates) = (self.things[0].grow(-2), &self.things[1..]);
        let start = level.start_place(hero::SIZE, Movement::Walk).unwrap_or_default();
        self.to_gem = routes(&self.ground, level, crates, goal);
        self.to_gem.retain(|(hero, _)| gem.is_for(*hero));
        self.home = routes(&self.ground, level, crates, start);
    }
}

/// Each hero's way round the crates, and then, for when there is none, the fox's way through them.
fn routes(ground: &[Route], level: &Level, crates: &[Rect], goal: Rect) -> Vec<Route> {
    let mut routes = ground.to_vec();
    for (hero, field) in &mut routes {
        let fits =
            |place| level.is_free(place, *hero) && !crates.iter().any(|each| each.overlaps(place));
        crates.iter().for_each(|each| field.refresh(*each, fits));
    }
    routes.extend(ground.iter().find(|(hero, _)| *hero == Movement::Walk).cloned());
    routes.iter_mut().for_each(|(_, field)| field.set_goals([goal]));
    routes
}
