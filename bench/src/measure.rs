//! Lets the contenders take turns at a scene, and times them.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use crate::contenders::{Caster, Contender, Movers, Painter};
use crate::data::{Case, Casts, Crowd, Form, Point, Steering, Trap, distance};
use crate::scenes::Work;

/// A round is this many turns for each contender, so that all meet the same load on the machine.
const TURNS: usize = 10;
/// The samples in a turn. Only the first finds the caches cold, and the median passes over it.
const SAMPLES: usize = 6;

/// One contender's result in one scene.
pub struct Figure {
    pub contender: &'static str,
    /// In the scene's unit.
    pub value: f64,
    pub outcome: Outcome,
}

impl Figure {
    fn bare(contender: &'static str, count: usize) -> Self {
        Self { contender, value: count as f64, outcome: Outcome::default() }
    }
}

/// What the work came to, which shows whether the contenders did the same.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    /// The mean length of a move or a cast, in pixels.
    pub travel: Option<f64>,
    /// The deepest overlap between two bodies at the end, in pixels.
    pub overlap: Option<f64>,
    /// A checksum of the screen.
    pub picture: Option<u32>,
}

/// Plays rounds until `at_least` has passed, each from the start, and gives the median of all samples.
pub fn measure(work: &Work, contenders: &[&dyn Contender], at_least: Duration) -> Vec<Figure> {
    if let Work::Load(map) = work {
        let load = |each: &&dyn Contender| Some(Figure::bare(each.name(), each.load(map)?));
        return contenders.iter().filter_map(load).collect();
    }
    let (start, mut samples) = (Instant::now(), Vec::<Vec<f64>>::new());
    loop {
        let mut trials: Vec<_> = contenders
            .iter()
            .flat_map(|&each| trials(work, each).into_iter().map(|trial| (each.name(), trial)))
            .collect();
        samples.resize(trials.len(), Vec::new());
        for _ in 0..TURNS {
            for ((_, trial), samples) in trials.iter_mut().zip(&mut samples) {
                samples.extend((0..SAMPLES).map(|_| trial.sample()));
            }
        }
        if start.elapsed() >= at_least {
            let figures = trials.iter().zip(samples).map(|((contender, trial), samples)| Figure {
                contender,
                value: median(samples),
                outcome: trial.outcome(),
            });
            return best_settings(figures.collect());
        }
    }
}

/// How many cases of a trap each contender gets wrong.
pub fn count_wrong(trap: &Trap, contenders: &[&dyn Contender]) -> Vec<Figure> {
    let count = |contender: &&dyn Contender| {
        let is_wrong = |case| Some(usize::from(!Case::is_right(&case, &contender.play(&case)?)));
        let wrong: usize = trap.cases().map(is_wrong).sum::<Option<_>>()?;
        Some(Figure::bare(contender.name(), wrong))
    };
    contenders.iter().filter_map(count).collect()
}

/// Keeps the fastest figure of each contender.
fn best_settings(mut figures: Vec<Figure>) -> Vec<Figure> {
    figures.dedup_by(|next, kept| {
        let is_same = next.contender == kept.contender;
        if is_same && next.value < kept.value {
            std::mem::swap(next, kept);
        }
        is_same
    });
    figures
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// This thread's CPU time in `work`, in nanoseconds.
fn time(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_nanos() as f64
}

/// One contender at one setting, ready to be timed.
trait Trial {
    /// Does a tick, or all casts, or a frame, and gives the time for each body, cast or sprite.
    fn sample(&mut self) -> f64;

    fn outcome(&self) -> Outcome;
}

fn trials<'a>(work: &'a Work, contender: &dyn Contender) -> Vec<Box<dyn Trial + 'a>> {
    match work {
        Work::Move(crowd) => Vec::from_iter(
            contender.movers(crowd).map(|all| Box::new(Moving::new(crowd, all)) as _),
        ),
        Work::Cast(casts) => Vec::from_iter(contender.caster(casts).map(|caster| {
            Box::new(Casting { casts, caster, shares: vec![0.0; casts.paths.len()] }) as _
        })),
        Work::Paint(sprites) => {
            let (painters, count) = (contender.painters(sprites), sprites.places.len());
            painters.into_iter().map(|painter| Box::new(Painting { painter, count }) as _).collect()
        }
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
        assert_eq!(crowd.timed.len(), TURNS * SAMPLES, "a round must be the timed ticks");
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
        let time = time(|| self.movers.tick());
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
        Outcome { travel: Some(self.travel / moves as f64), overlap, picture: None }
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
