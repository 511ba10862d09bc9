//! The calls into Box2D's C. Lengths are in metres.
//!
//! Every `unsafe` block here rests on the same three facts: the ids come from a world that lives
//! until `drop`, Box2D keeps no pointer past the call that it was given to, and one thread calls it.

use std::ffi::c_void;
use std::ptr;

use boxdd_sys::ffi::*;

use crate::data::Point;

const UNTURNED: b2Rot = b2Rot { c: 1.0, s: 0.0 };
const EVERYTHING: b2QueryFilter = b2QueryFilter { categoryBits: 1, maskBits: u64::MAX };

pub struct World {
    id: b2WorldId,
    contacts: Contacts,
}

/// A shape that stands still.
pub enum Shape {
    /// A centre, and half a size.
    Box([Point; 2]),
    /// A centre and a radius.
    Circle(Point, f32),
    Triangle([Point; 3]),
}

/// A kinematic circle that follows a mover.
#[derive(Clone, Copy)]
pub struct Obstacle(b2BodyId, b2ShapeId);

/// What a mover touches.
#[derive(Default)]
struct Contacts {
    planes: Vec<b2CollisionPlane>,
    /// The index of the mover's own shape.
    own: Option<i32>,
}

/// The bytes that Box2D has allocated.
pub fn heap() -> usize {
    unsafe { b2GetByteCount() as usize }
}

/// A shape to cast, with its top left at the origin.
pub fn square(side: f32) -> b2ShapeProxy {
    let corners = [[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]].map(vec);
    unsafe { b2MakeProxy(corners.as_ptr(), 4, 0.0) }
}

impl World {
    /// One static body with these shapes.
    pub fn new(shapes: impl Iterator<Item = Shape>) -> Self {
        unsafe {
            let id = b2CreateWorld(&b2DefaultWorldDef());
            let ground = b2CreateBody(id, &b2DefaultBodyDef());
            let settings = b2ShapeDef {
                invokeContactCreation: false,
                updateBodyMass: false,
                ..b2DefaultShapeDef()
            };
            for shape in shapes {
                match shape {
                    Shape::Box([centre, half]) => {
                        let polygon = b2MakeOffsetBox(half[0], half[1], vec(centre), UNTURNED);
                        b2CreatePolygonShape(ground, &settings, &polygon)
                    }
                    Shape::Circle(centre, radius) => b2CreateCircleShape(
                        ground,
                        &settings,
                        &b2Circle { center: vec(centre), radius },
                    ),
                    Shape::Triangle(corners) => {
                        let hull = b2ComputeHull(corners.map(vec).as_ptr(), 3);
                        b2CreatePolygonShape(ground, &settings, &b2MakePolygon(&hull, 0.0))
                    }
                };
            }
            b2World_RebuildStaticTree(id);
            Self { id, contacts: Contacts::default() }
        }
    }

    pub fn add_obstacle(&mut self, centre: Point, radius: f32) -> Obstacle {
        unsafe {
            let (type_, position) = (b2BodyType_b2_kinematicBody, vec(centre));
            let body = b2CreateBody(self.id, &b2BodyDef { type_, position, ..b2DefaultBodyDef() });
            let circle = b2Circle { center: vec([0.0; 2]), radius };
            Obstacle(body, b2CreateCircleShape(body, &b2DefaultShapeDef(), &circle))
        }
    }

    pub fn place(&mut self, Obstacle(body, _): Obstacle, centre: Point) {
        unsafe { b2Body_SetTransform(body, vec(centre), UNTURNED) }
    }

    /// The move nearest to `wish` that what a circle touches allows.
    pub fn solve_planes(
        &mut self,
        at: Point,
        radius: f32,
        own: Option<Obstacle>,
        wish: Point,
    ) -> Point {
        unsafe extern "C" fn collect(
            shape: b2ShapeId,
            result: *const b2PlaneResult,
            contacts: *mut c_void,
        ) -> bool {
            let (contacts, plane) = unsafe { (&mut *contacts.cast::<Contacts>(), (*result).plane) };
            if contacts.own != Some(shape.index1) {
                let plane =
                    b2CollisionPlane { plane, pushLimit: f32::MAX, push: 0.0, clipVelocity: true };
                contacts.planes.push(plane);
            }
            true
        }
        self.contacts.planes.clear();
        self.contacts.own = own.map(|Obstacle(_, shape)| shape.index1);
        let (mover, contacts) = (capsule(radius), ptr::from_mut(&mut self.contacts).cast());
        unsafe {
            b2World_CollideMover(self.id, vec(at), &mover, EVERYTHING, Some(collect), contacts);
            let planes = &mut self.contacts.planes;
            let way =
                b2SolvePlanes(vec(wish), planes.as_mut_ptr(), planes.len() as i32).translation;
            [way.x, way.y]
        }
    }

    /// Adds to `found` the index of each shape that a circle overlaps.
    pub fn overlap_circle(&self, at: Point, radius: f32, found: &mut Vec<u32>) {
        unsafe extern "C" fn collect(shape: b2ShapeId, found: *mut c_void) -> bool {
            unsafe { (*found.cast::<Vec<u32>>()).push(shape.index1 as u32) };
            true
        }
        let found = ptr::from_mut(found).cast();
        unsafe {
            let circle = b2MakeProxy(&vec([0.0; 2]), 1, radius);
            b2World_OverlapShape(self.id, vec(at), &circle, EVERYTHING, Some(collect), found);
        }
    }

    /// This cast and the next two give the share of the way that is free.
    pub fn cast_mover(&self, at: Point, radius: f32, way: Point) -> f32 {
        unsafe { b2World_CastMover(self.id, vec(at), &capsule(radius), vec(way), EVERYTHING) }
    }

    pub fn cast_shape(&self, shape: &b2ShapeProxy, at: Point, way: Point) -> f32 {
        unsafe extern "C" fn clip(
            _: b2ShapeId,
            _: b2Pos,
            _: b2Vec2,
            share: f32,
            least: *mut c_void,
        ) -> f32 {
            unsafe { *least.cast() = share };
            share
        }
        let mut share = 1.0_f32;
        let least = ptr::from_mut(&mut share).cast();
        unsafe {
            b2World_CastShape(self.id, vec(at), shape, vec(way), EVERYTHING, Some(clip), least)
        };
        share
    }

    pub fn cast_ray(&self, from: Point, way: Point) -> f32 {
        let result = unsafe { b2World_CastRayClosest(self.id, vec(from), vec(way), EVERYTHING) };
        if result.hit { result.fraction } else { 1.0 }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.id) }
    }
}

fn vec([x, y]: Point) -> b2Vec2 {
    b2Vec2 { x, y }
}

fn capsule(radius: f32) -> b2Capsule {
    b2Capsule { center1: vec([0.0; 2]), center2: vec([0.0; 2]), radius }
}
