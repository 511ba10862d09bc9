//! A built-in player. It sees the stage, and answers with buttons like anyone else.
//!
//! It takes the gems in the map's order. For each, it asks a flow field which hero has a way
//! there, becomes that hero and follows the field. It dashes at whatever a dash would hit.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use jostle::{Button, Buttons, FlowField, Fx, Movement, Rect, Vec2, state_hash};

use crate::hero;
use crate::stage::{PATH_SPACING, Stage};

/// How near an enemy must be for a dash, in pixels.
const DASH_REACH: Fx = Fx::px(34);

/// The bot's routes are only a cache: they follow from the stage, so the hash leaves them out and
/// a replay needs no bot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bot(Arc<Mutex<Option<Routes>>>);

impl Hash for Bot {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[derive(Debug)]
struct Routes {
    /// A hash of all that the routes depend on.
    key: u64,
    /// Best first.
    to_gem: Vec<(Movement, FlowField)>,
    /// For each hero, the way back to the start, where any can take over.
    home: Vec<(Movement, FlowField)>,
}

impl Bot {
    pub(crate) fn play(&self, stage: &Stage) -> Buttons {
        // A button must come up before it can be pressed again.
        let tap = |button| Buttons::NONE.with(button, stage.ticks.is_multiple_of(2));
        if let Some(direction) = attack(stage) {
            return Buttons::toward(direction) | tap(Button::A);
        }
        let mut cache = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = Routes::key(stage);
        cache.take_if(|routes| routes.key != key);
        let routes = cache.get_or_insert_with(|| Routes::plan(stage));

        let (hero, hitbox) = (stage.hero.kind, stage.hero_hitbox());
        let open = || routes.to_gem.iter().filter(|(_, field)| field.distance(hitbox).is_some());
        let own = |(movement, _): &&(Movement, FlowField)| *movement == hero;
        let route = open().find(own);
        if route.is_none() && open().next().is_some() && stage.hero.can_switch(&stage.level) {
            return Buttons::NONE.with(Button::Select, stage.ticks.is_multiple_of(20));
        }
        // Looking ahead by a distance that keeps changing gets it off any corner that it clips.
        let look_ahead = [8, 12, 8, 2][(stage.ticks / 8 % 4) as usize];
        let route = route.or_else(|| routes.home.iter().find(own));
        route
            .map_or(Buttons::NONE, |(_, field)| Buttons::toward(field.velocity(hitbox, look_ahead)))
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
        trial.events.iter().any(|event| event.other == enemy.actor.body).then_some(way)
    })
}

impl Routes {
    fn key(stage: &Stage) -> u64 {
        let world = &stage.level.world;
        // Crates count by the node that they are on, or every push would mean a new plan.
        let crates = stage.crates.iter().map(|each| state_hash(&crate_place(each.hitbox(world))));
        let gem = stage.gems.first().map(|gem| gem.actor.hitbox(world));
        state_hash(&(stage.level.map(), gem, crates.fold(0, u64::wrapping_add)))
    }

    fn plan(stage: &Stage) -> Self {
        let (level, world) = (&stage.level, &stage.level.world);
        let crates: Vec<_> =
            stage.crates.iter().map(|each| crate_place(each.hitbox(world))).collect();
        let route = |hero: Movement, goal: Rect, crates: &[Rect]| {
            let fits = |place: Rect| {
                level.is_free(place, hero) && !crates.iter().any(|each| each.overlaps(place))
            };
            let mut field =
                FlowField::new(level.map().bounds(), hero::SIZE, PATH_SPACING, fits).ok()?;
            field.aim([goal]);
            Some((hero, field))
        };
        let (mut to_gem, mut home) = (Vec::new(), Vec::new());
        if let Some(gem) = stage.gems.first() {
            let goal = gem.actor.hitbox(world).grow(-2);
            let heroes = Movement::ALL.into_iter().filter(|hero| gem.is_for(*hero));
            to_gem.extend(heroes.filter_map(|hero| route(hero, goal, &crates)));
            // With no way round the crates, the fox pushes through.
            to_gem.extend(route(Movement::Walk, goal, &[]).filter(|_| gem.is_for(Movement::Walk)));
        }
        if let Some(start) = level.start(hero::SIZE, Movement::Walk) {
            let goal = Rect::at(start, hero::SIZE);
            home.extend(Movement::ALL.into_iter().filter_map(|hero| route(hero, goal, &crates)));
        }
        Self { key: Self::key(stage), to_gem, home }
    }
}

/// A crate's hitbox, grown to the lattice of a flow field.
fn crate_place(hitbox: Rect) -> Rect {
    let down = |value: Fx| value.floor().div_euclid(PATH_SPACING) * PATH_SPACING;
    let [left, top] = [hitbox.x, hitbox.y].map(down);
    let [right, bottom] = [hitbox.right(), hitbox.bottom()].map(|value| -down(-value));
    Rect::px(left, top, right - left, bottom - top)
}
