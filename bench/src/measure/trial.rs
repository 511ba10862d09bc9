//! What a sample is, for each kind of work.

use std::time::Instant;

use cpu_time::ThreadTime;

use super::Outcome;
use crate::contenders::{Caster, Contender, Movers, Painter, Tick};
use crate::data::{Casts, Crowd, Form, Point, Steering, distance};
use crate::scenes::Work;

/// This thread's CPU time in `work`, in nanoseconds.
fn time(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_nanos() as f64
}

/// The wall time in `work`, in nanoseconds.
fn wall_time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_nanos() as f64
}

/// One contender at one setting, ready to be timed.
pub trait Trial {
    /// Does a tick, or all casts, or a frame, and gives the time for each body, cast or sprite.
    /// A growth case gives the time of its whole tick.
    fn sample(&mut self) -> f64;

    fn outcome(&self) -> Outcome;
}

pub fn trials<'a>(work: &'a Work, contender: &dyn Contender) -> Vec<Box<dyn Trial + 'a>> {
    match work {
        Work::Move(crowd) | Work::Worst(crowd) => Vec::from_iter(
            contender.movers(crowd).map(|all| Box::new(Moving::new(crowd, all)) as _),
        ),
        &Work::Grow(task, n) => {
            Vec::from_iter(contender.growth(task, n).map(|tick| Box::new(Growing::new(tick)) as _))
        }
        Work::Cast(casts) => Vec::from_iter(contender.caster(casts).map(|caster| {
            Box::new(Casting { casts, caster, shares: vec![0.0; casts.paths.len()] }) as _
        })),
        Work::Paint(sprites) => {
            let painters = match sprites.angles.is_empty() {
                true => contender.painters(sprites),
                false => contender.turning_painters(sprites),
            };
            let count = sprites.places.len();
            painters.into_iter().map(|painter| Box::new(Painting { painter, count }) as _).collect()
        }
        Work::Light(lights) => Vec::from_iter(
            contender
                .lighting_painter(lights)
                .map(|painter| Box::new(Painting { painter, count: 1 }) as _),
        ),
        Work::Load(_) => Vec::new(),
    }
}

struct Moving<'a> {
    crowd: &'a Crowd,
    movers: Box<dyn Movers>,
    steering: Steering,
    tick: u32,
    positions: Vec<Point>,
    /// Of all bodies, over the timed ticks.
    travel: f64,
}

impl<'a> Moving<'a> {
    /// Plays up to the first timed tick.
    fn new(crowd: &'a Crowd, movers: Box<dyn Movers>) -> Self {
        let (steering, positions) = (crowd.steering.clone(), crowd.starts.clone());
        let mut moving = Self { crowd, movers, steering, tick: 0, positions, travel: 0.0 };
        while moving.tick < crowd.timed.start {
            moving.sample();
        }
        Self { travel: 0.0, ..moving }
    }
}

impl Trial for Moving<'_> {
    fn sample(&mut self) -> f64 {
        if let Some(velocities) = self.steering.velocities(self.tick, &self.positions) {
            self.movers.steer(&velocities);
        }
        let clock = if self.movers.is_threaded() { wall_time } else { time };
        let time = clock(|| self.movers.tick());
        let before = std::mem::replace(&mut self.positions, self.movers.positions());
        self.travel +=
            before.iter().zip(&self.positions).map(|(&a, &b)| distance(a, b)).sum::<f64>();
        self.tick += 1;
        time / (self.positions.len() + self.movers.extras()) as f64
    }

    fn outcome(&self) -> Outcome {
        let moves = self.positions.len() * self.crowd.timed.len();
        let is_round = self.movers.is_round() && self.crowd.form != Form::Ghosts;
        let overlap =
            if is_round { Form::Circles } else { self.crowd.form }.overlap(&self.positions);
        // Soft bodies are meant to overlap.
        let overlap = overlap.filter(|_| self.crowd.options.soft == 0);
        Outcome { travel: Some(self.travel / moves as f64), overlap, picture: None }
    }
}

struct Growing(Tick);

impl Growing {
    /// Plays the first ticks, in which bodies enter their sensors and buffers grow.
    fn new(mut tick: Tick) -> Self {
        (0..2).for_each(|_| tick());
        Self(tick)
    }
}

impl Trial for Growing {
    fn sample(&mut self) -> f64 {
        time(&mut self.0)
    }

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }
}

struct Casting<'a> {
    casts: &'a Casts,
    caster: Caster,
    shares: Vec<f32>,
}

impl Trial for Casting<'_> {
    fn sample(&mut self) -> f64 {
        time(|| (self.caster)(&mut self.shares)) / self.shares.len() as f64
    }

    fn outcome(&self) -> Outcome {
        let lengths = self.casts.paths.iter().map(|&[_, way]| distance([0.0; 2], way));
        let total: f64 =
            lengths.zip(&self.shares).map(|(way, &share)| way * f64::from(share)).sum();
        Outcome { travel: Some(total / self.shares.len() as f64), ..Outcome::default() }
    }
}

struct Painting {
    painter: Box<dyn Painter>,
    count: usize,
}

impl Trial for Painting {
    fn sample(&mut self) -> f64 {
        time(|| self.painter.paint()) / self.count as f64
    }

    fn outcome(&self) -> Outcome {
        let mix = |sum: u32, &pixel: &u32| sum.wrapping_mul(31).wrapping_add(pixel);
        Outcome { picture: Some(self.painter.screen().iter().fold(0, mix)), ..Outcome::default() }
    }
}
