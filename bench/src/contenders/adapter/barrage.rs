//! What makes a broad phase's life hard: very fast bodies, and very large ones.

use super::collide::{Body, BodyId, EventKind, Events, Groups, Rect, Response, Vec2, World};
use super::{IN_RANGE, TILES, vec2};
use crate::data::{Crowd, Point, Random, SHOT, TILE, TOP_SPEED, snap};

const SHOTS: usize = 500;
/// In pixels a tick.
const SHOT_SPEED: f64 = 200.0;
const SENSORS: usize = 10;
const SENSOR_SIDE: i32 = 512;

pub struct Barrage {
    random: Random,
    /// Places that are clear of tiles.
    muzzles: Vec<Point>,
}

impl Barrage {
    pub const BODIES: usize = SHOTS + SENSORS;

    pub fn new(world: &mut World, crowd: &Crowd) -> Self {
        let mut barrage = Self { random: Random(4), muzzles: crowd.starts.clone() };
        let crossing = |side| {
            Body::new(Rect::px(0, 0, side, side)).groups(Groups::bit(2)).response(Response::Cross)
        };
        for _ in 0..SHOTS {
            let shot = world.add_body(crossing(SHOT).against(TILES, Response::Stop));
            barrage.fire(world, shot.expect(IN_RANGE));
        }
        // Far enough from the border to stay on the map to the end.
        let margin = f64::from(crowd.timed.end) * f64::from(TOP_SPEED);
        let far = f64::from(crowd.map.side as i32 * TILE - SENSOR_SIDE) - margin;
        for _ in 0..SENSORS {
            let place = [(); 2].map(|()| snap(barrage.random.between(margin, far)));
            let velocity = vec2(barrage.random.vector(1.0, TOP_SPEED.into()));
            let sensor = crossing(SENSOR_SIDE).against(TILES, Response::Ignore).velocity(velocity);
            let sensor = world.add_body(sensor).expect(IN_RANGE);
            world.teleport(sensor, vec2(place)).expect(IN_RANGE);
        }
        barrage
    }

    /// Fires anew each shot that has stopped.
    pub fn go_on(&mut self, world: &mut World, events: &Events) {
        for event in events {
            if event.kind == EventKind::Hit && event.response == Response::Stop {
                self.fire(world, event.body);
            }
        }
    }

    fn fire(&mut self, world: &mut World, shot: BodyId) {
        let muzzle: Vec2 = vec2(self.muzzles[self.random.below(self.muzzles.len())]);
        world.teleport(shot, muzzle).expect(IN_RANGE);
        world.set_velocity(shot, vec2(self.random.vector(SHOT_SPEED, SHOT_SPEED))).expect(IN_RANGE);
    }
}
