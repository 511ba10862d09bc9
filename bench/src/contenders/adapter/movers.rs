use super::barrage::Barrage;
use super::collide::{Body, BodyId, Circle, Events, Rect, Response, Vec2, World};
use super::tick::{move_each, step};
use super::{IN_RANGE, WALKERS, rect, vec2, world};
use crate::contenders::Movers;
use crate::data::{Area, BODY, Crowd, Form, Map, Options, Point};

pub struct Bodies {
    world: World,
    one_by_one: bool,
    walkers: Vec<(BodyId, Vec2)>,
    hero: Option<BodyId>,
    events: Events,
    barrage: Option<Barrage>,
}

impl Bodies {
    pub fn of(crowd: &Crowd) -> Self {
        let mut bodies = Self::new(&crowd.map, crowd.areas(), crowd.form, crowd.options);
        if crowd.form == Form::BoxesUnderFire {
            bodies.barrage = Some(Barrage::new(&mut bodies.world, crowd));
        }
        bodies
    }

    pub fn new(map: &Map, areas: impl Iterator<Item = Area>, form: Form, options: Options) -> Self {
        let (mut world, hero) = world::build(map);
        let add = |area| {
            let body = world::on_foot(map, walker(rect(area), form));
            let body = body.mass(options.mass).nudge(options.nudge);
            (world.add_body(body.soft(options.soft)).expect(IN_RANGE), Vec2::ZERO)
        };
        let walkers = areas.map(add).collect();
        let one_by_one = options.one_by_one || form == Form::Ghosts;
        Self { world, one_by_one, walkers, hero, events: Events::new(), barrage: None }
    }
}

fn walker(square: Rect, form: Form) -> Body {
    let body = match form {
        Form::Ghosts => Body::new(square).against(WALKERS, Response::Ignore),
        Form::Boxes | Form::BoxesUnderFire => Body::new(square),
        Form::Circles => Body::new(Circle::at(square.center(), BODY / 2)),
    };
    body.groups(WALKERS)
}

impl Movers for Bodies {
    fn steer(&mut self, velocities: &[Point]) {
        for ((body, velocity), &wish) in self.walkers.iter_mut().zip(velocities) {
            *velocity = vec2(wish);
            self.world.set_velocity(*body, *velocity).expect(IN_RANGE);
        }
    }

    fn tick(&mut self) {
        if self.one_by_one {
            // A game moves its hero even while it stands, which is how it enters its sensor.
            let hero = self.hero.map(|hero| (hero, Vec2::ZERO));
            move_each(&mut self.world, hero.as_slice());
            move_each(&mut self.world, &self.walkers);
            return;
        }
        step(&mut self.world, &mut self.events);
        if let Some(barrage) = &mut self.barrage {
            barrage.go_on(&mut self.world, &self.events);
        }
    }

    fn positions(&self) -> Vec<Point> {
        let bounds = self.walkers.iter().filter_map(|&(body, _)| self.world.bounds(body));
        bounds.map(|bounds| bounds.position().to_f32()).collect()
    }

    fn extras(&self) -> usize {
        self.barrage.as_ref().map_or(0, |_| Barrage::BODIES)
    }
}
