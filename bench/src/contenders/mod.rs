//! Each library, behind one face.

#[cfg(feature = "box2d")]
mod box2d;
mod jostle;
mod macroquad;
mod naive;
#[cfg(feature = "rapier")]
mod rapier;
#[cfg(has_release)]
mod release;
#[cfg(feature = "sdl2")]
mod sdl2;
#[cfg(any(feature = "box2d", feature = "rapier"))]
mod solids;
mod threads;
#[cfg(any(feature = "box2d", feature = "rapier"))]
mod visits;

pub use self::threads::keep_to_this_thread;
use crate::data::{Case, Casts, Crowd, Lights, Map, Point, Sprites, Task};

/// All that are built in, in the order of the table's columns.
pub const ALL: &[&dyn Contender] = &[
    &jostle::Jostle,
    &threads::JostleThreads,
    #[cfg(has_release)]
    &release::Release,
    &naive::Naive,
    &macroquad::Macroquad,
    #[cfg(feature = "box2d")]
    &box2d::Box2d,
    #[cfg(feature = "rapier")]
    &rapier::Rapier::Cuboids,
    #[cfg(feature = "rapier")]
    &rapier::Rapier::Voxels,
    #[cfg(feature = "sdl2")]
    &sdl2::Sdl2,
];

/// The versions of jostle, for the scenes that the peers sit out.
pub const OURS: &[&dyn Contender] = &[
    &jostle::Jostle,
    &threads::JostleThreads,
    #[cfg(has_release)]
    &release::Release,
];

/// A library. Each method sets up one kind of work, or gives `None` if the library sits it out.
pub trait Contender {
    fn name(&self) -> &'static str;

    fn movers(&self, _: &Crowd) -> Option<Box<dyn Movers>> {
        None
    }

    fn caster(&self, _: &Casts) -> Option<Caster> {
        None
    }

    /// One painter for each of its settings. The fastest counts.
    fn painters(&self, _: &Sprites) -> Vec<Box<dyn Painter>> {
        Vec::new()
    }

    /// Likewise, for sprites that have angles.
    fn turning_painters(&self, _: &Sprites) -> Vec<Box<dyn Painter>> {
        Vec::new()
    }

    fn lighting_painter(&self, _: &Lights) -> Option<Box<dyn Painter>> {
        None
    }

    /// A growth case at the size `n`.
    fn growth(&self, _: Task, _n: usize) -> Option<Tick> {
        None
    }

    /// The bytes of heap that its world of this map holds.
    fn load(&self, _: &Map) -> Option<usize> {
        None
    }

    /// The top left corners at which the bodies of a case end.
    fn play(&self, _: &Case) -> Option<Vec<Point>> {
        None
    }
}

/// The bodies of a [`Crowd`], in the order of its starts. Only `tick` is timed.
pub trait Movers {
    fn steer(&mut self, velocities: &[Point]);

    /// Moves each body by its velocity, and reads every hit.
    fn tick(&mut self);

    /// The top left of each body's box.
    fn positions(&self) -> Vec<Point>;

    /// How many bodies a tick moves besides the crowd.
    fn extras(&self) -> usize {
        0
    }

    /// Whether the bodies are circles, whatever was asked for.
    fn is_round(&self) -> bool {
        false
    }

    /// Whether a tick uses other threads, so that it must be timed by the wall clock.
    fn is_threaded(&self) -> bool {
        false
    }
}

fn play(case: &Case, mut movers: impl Movers) -> Vec<Point> {
    movers.steer(&case.bodies.iter().map(|body| body.velocity).collect::<Vec<_>>());
    (0..case.ticks).for_each(|_| movers.tick());
    movers.positions()
}

/// Makes every cast, and writes down the share of its way that it got, from 0 to 1.
pub type Caster = Box<dyn FnMut(&mut [f32])>;

/// Plays one tick of a growth case.
pub type Tick = Box<dyn FnMut()>;

/// A screen that starts out black. Only `paint` is timed.
pub trait Painter {
    /// Draws every sprite or light.
    fn paint(&mut self);

    /// Row by row, as `0xRRGGBB`.
    fn screen(&self) -> Vec<u32>;
}
