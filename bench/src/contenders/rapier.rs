//! Rapier's character controller, shape cast and ray cast. One unit is one tile.
//!
//! It runs on a bare set of colliders and their tree: a physics step would only add work.

use std::hint::black_box;

use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use rapier2d::parry::query::{DefaultQueryDispatcher, ShapeCastOptions};
use rapier2d::prelude::*;

use super::solids::{self, Solid};
use super::visits::Visits;
use super::{Caster, Contender, Movers, play};
use crate::data::{Area, Case, Casts, Crowd, Form, Map, PILLAR_RADIUS, Point, TILE};
use crate::memory::held_by;

/// Rapier, with one of its two ways to hold a map.
#[derive(Clone, Copy, PartialEq)]
pub enum Rapier {
    /// A cuboid for each tile. For rays alone, voxels, which are faster there.
    Cuboids,
    /// One voxel shape for all tiles.
    Voxels,
}

impl Contender for Rapier {
    fn name(&self) -> &'static str {
        match self {
            Self::Cuboids => "rapier",
            Self::Voxels => "rapier_voxels",
        }
    }

    fn movers(&self, crowd: &Crowd) -> Option<Box<dyn Movers>> {
        // Voxels are no faster in a crowd, and a run is long enough without showing it.
        let takes_part =
            *self == Self::Cuboids || (crowd.form == Form::Ghosts && crowd.map.is_bare());
        takes_part.then(|| {
            let mut characters = Characters::new(*self, &crowd.map, crowd.areas(), crowd.form);
            // The defaults get the fewest cases wrong. These are faster, and stick less to walls.
            characters.controller.offset = CharacterLength::Relative(0.001);
            characters.controller.normal_nudge_factor = 0.003;
            Box::new(characters) as _
        })
    }

    fn caster(&self, casts: &Casts) -> Option<Caster> {
        let setting = if casts.size.is_some() { *self } else { Self::Voxels };
        let world = World::new(setting.colliders(&casts.map));
        let half = casts.size.map(|side| units([side as f32 / 2.0; 2]));
        let paths: Vec<_> = casts.paths.iter().map(|path| path.map(units)).collect();
        Some(Box::new(move |shares| {
            let queries = world.queries(QueryFilter::new());
            for (&[from, way], share) in paths.iter().zip(shares) {
                let time = match half {
                    Some(half) => {
                        let (pose, shape) =
                            (Pose::from_translation(from + half), Cuboid::new(half));
                        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
                        let hit = queries.cast_shape(&pose, way, &shape, options);
                        hit.map(|(_, hit)| hit.time_of_impact)
                    }
                    None => queries.cast_ray(&Ray::new(from, way), 1.0, true).map(|(_, time)| time),
                };
                *share = time.unwrap_or(1.0);
            }
        }))
    }

    fn load(&self, map: &Map) -> Option<usize> {
        Some(held_by(|| World::new(self.colliders(map))))
    }

    fn play(&self, case: &Case) -> Option<Vec<Point>> {
        Some(play(case, Characters::new(*self, &case.map(), case.areas(), Form::Boxes)))
    }
}

impl Rapier {
    /// All that blocks on a map.
    fn colliders(self, map: &Map) -> Vec<Collider> {
        let cells: Vec<_> = map.solids().map(IVector::from).collect();
        let mut all = if self == Self::Cuboids || cells.is_empty() {
            map.areas().map(cuboid).collect()
        } else {
            vec![ColliderBuilder::voxels(Vector::ONE, &cells).build()]
        };
        all.extend(solids::of(&map.props).map(collider));
        all
    }
}

fn collider(solid: Solid) -> Collider {
    match solid {
        Solid::Box(area) => cuboid(area),
        Solid::Pillar(centre) => {
            let radius = PILLAR_RADIUS as f32 / TILE as f32;
            ColliderBuilder::ball(radius).translation(units(centre)).build()
        }
        Solid::Triangle(corners) => {
            let [a, b, c] = corners.map(units);
            ColliderBuilder::triangle(Vector::ZERO, b - a, c - a).translation(a).build()
        }
    }
}

fn units(pixels: Point) -> Vector {
    Vector::from(pixels) / TILE as f32
}

fn half(area: Area) -> Vector {
    units(area.size.map(|length| length as f32 / 2.0))
}

fn cuboid(area: Area) -> Collider {
    let half = half(area);
    ColliderBuilder::cuboid(half.x, half.y).translation(units(area.at) + half).build()
}

struct World {
    colliders: ColliderSet,
    tree: Bvh,
    no_bodies: RigidBodySet,
}

impl World {
    fn new(all: Vec<Collider>) -> Self {
        let leaves: Vec<_> = all.iter().map(Collider::compute_aabb).collect();
        let mut colliders = ColliderSet::with_capacity(all.len());
        for collider in all {
            colliders.insert(collider);
        }
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves);
        Self { colliders, tree, no_bodies: RigidBodySet::new() }
    }

    fn queries<'a>(&'a self, filter: QueryFilter<'a>) -> QueryPipeline<'a> {
        let Self { colliders, tree: bvh, no_bodies: bodies } = self;
        QueryPipeline { dispatcher: &DefaultQueryDispatcher, bvh, bodies, colliders, filter }
    }
}

struct Character {
    shape: SharedShape,
    half: Vector,
    centre: Vector,
    velocity: Vector,
    /// `None` if nothing can meet it.
    collider: Option<ColliderHandle>,
    visits: Visits,
}

struct Characters {
    world: World,
    /// The sensors, if there are any. In a small tree of their own, they cost the moves nothing.
    sensors: Option<World>,
    all: Vec<Character>,
    controller: KinematicCharacterController,
    workspace: BvhWorkspace,
}

impl Characters {
    fn new(setting: Rapier, map: &Map, areas: impl Iterator<Item = Area>, form: Form) -> Self {
        let mut solids = setting.colliders(map);
        let sensors: Vec<_> = solids::sensors(&map.props).map(cuboid).collect();
        let sensors = (!sensors.is_empty()).then(|| World::new(sensors));
        let character = |area: Area| {
            let half = half(area);
            let shape = match form {
                Form::Circles => SharedShape::ball(half.x),
                _ => SharedShape::cuboid(half.x, half.y),
            };
            let centre = units(area.at) + half;
            let collider = (form != Form::Ghosts).then(|| {
                solids.push(ColliderBuilder::new(shape.clone()).translation(centre).build());
                ColliderHandle::from_raw_parts(solids.len() as u32 - 1, 0)
            });
            Character {
                shape,
                half,
                centre,
                velocity: Vector::ZERO,
                collider,
                visits: Visits::default(),
            }
        };
        let all = areas.map(character).collect();
        // Seen from above there is no ground, and no slope is too steep or too flat to slide along.
        let controller = KinematicCharacterController {
            snap_to_ground: None,
            max_slope_climb_angle: f32::INFINITY,
            min_slope_slide_angle: -1.0,
            ..Default::default()
        };
        Self {
            world: World::new(solids),
            sensors,
            all,
            controller,
            workspace: BvhWorkspace::default(),
        }
    }

    /// Makes each leaf hold all that its body can reach in this tick.
    fn refit(&mut self) {
        for Character { half, centre, velocity, collider, .. } in &self.all {
            let Some(collider) = collider else { return };
            let reach = Aabb::from_half_extents(*centre, *half).loosened(velocity.length());
            self.world.tree.insert_or_update_partially(reach, collider.into_raw_parts().0, 0.0);
        }
        self.world.tree.refit(&mut self.workspace);
        self.world.tree.optimize_incremental(&mut self.workspace);
    }
}

impl Movers for Characters {
    fn steer(&mut self, velocities: &[Point]) {
        self.all.iter_mut().zip(velocities).for_each(|(each, &wish)| each.velocity = units(wish));
    }

    fn tick(&mut self) {
        self.refit();
        for each in &mut self.all {
            let filter = QueryFilter { exclude_collider: each.collider, ..QueryFilter::new() };
            let moved = self.controller.move_shape(
                1.0 / 60.0,
                &self.world.queries(filter),
                &*each.shape,
                &Pose::from_translation(each.centre),
                each.velocity,
                |collision| _ = black_box((collision.handle, collision.hit.normal1)),
            );
            each.centre += moved.translation;
            if let Some(collider) = each.collider {
                self.world.colliders[collider].set_translation(each.centre);
            }
            if let Some(sensors) = &self.sensors {
                let queries = sensors.queries(QueryFilter::new());
                let found =
                    queries.intersect_shape(Pose::from_translation(each.centre), &*each.shape);
                each.visits.update(|inside| {
                    inside.extend(found.map(|(sensor, _)| sensor.into_raw_parts().0));
                });
            }
        }
    }

    fn positions(&self) -> Vec<Point> {
        self.all.iter().map(|each| ((each.centre - each.half) * TILE as f32).into()).collect()
    }
}
