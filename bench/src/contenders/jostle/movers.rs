use std::hint::black_box;

use jostle_collide::{Body, BodyId, Circle, Event, Events, Rect, Response, Vec2, World};

use super::barrage::Barrage;
use super::{IN_RANGE, WALKERS, rect, vec2, world};
use crate::contenders::Movers;
use crate::data::{Area, BODY, Crowd, Form, Point};

pub struct Bodies {
    world: World,
    form: Form,
    walkers: Vec<(BodyId, Vec2)>,
    events: Events,
    barrage: Option<Barrage>,
}

impl Bodies {
    pub fn of(crowd: &Crowd) -> Self {
        let mut bodies = Self::new(world(&crowd.map), crowd.areas(), crowd.form);
        if crowd.form == Form::BoxesUnderFire {
            bodies.barrage = Some(Barrage::new(&mut bodies.world, crowd));
        }
        bodies
    }

    pub fn new(mut world: World, areas: impl Iterator<Item = Area>, form: Form) -> Self {
        let add = |square: Rect| {
            let body = match form {
                Form::Ghosts => Body::new(square).against(WALKERS, Response::Ignore),
                Form::Boxes | Form::BoxesUnderFire => Body::new(square),
                Form::Circles => {
                    Body::new(Circle::new(square.center().x, square.center().y, BODY / 2))
                }
            };
            (world.add_body(body.groups(WALKERS)).expect(IN_RANGE), Vec2::ZERO)
        };
        let walkers = areas.map(rect).map(add).collect();
        Self { world, form, walkers, events: Events::new(), barrage: None }
    }
}

impl Movers for Bodies {
    fn steer(&mut self, velocities: &[Point]) {
        for ((body, velocity), &wish) in self.walkers.iter_mut().zip(velocities) {
            *velocity = vec2(wish);
            self.world.set_velocity(*body, *velocity).expect(IN_RANGE);
        }
    }

    fn tick(&mut self) {
        if self.form == Form::Ghosts {
            for &(body, velocity) in &self.walkers {
                read(self.world.move_body(body, velocity).expect(IN_RANGE).events());
            }
            return;
        }
        self.world.step(&mut self.events).expect(IN_RANGE);
        read(self.events.iter());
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

#[inline]
fn read<'a>(events: impl Iterator<Item = Event<'a>>) {
    for event in events {
        black_box((event.body, event.other, event.normal));
    }
}
