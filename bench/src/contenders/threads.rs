//! jostle on all cores. Its feature `parallel` uses the rayon pool from which it is called.

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::jostle::Jostle;
use super::{Contender, Movers};
use crate::data::{Crowd, Point};

/// Only crowds of at least this many bodies are played.
const FEWEST_BODIES: usize = 100_000;

/// Makes the calling thread the only one in rayon's global pool. So `jostle` does all of its work
/// on the thread whose CPU time is measured.
pub fn keep_to_this_thread() {
    let pool = ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    pool.build_global().expect("nothing has used rayon yet");
}

pub struct JostleThreads;

impl Contender for JostleThreads {
    fn name(&self) -> &'static str {
        "jostle_threads"
    }

    fn movers(&self, crowd: &Crowd) -> Option<Box<dyn Movers>> {
        (crowd.starts.len() >= FEWEST_BODIES).then(|| {
            let pool = ThreadPoolBuilder::new().build().expect("threads can be started");
            Box::new(InPool { pool, movers: Jostle::bodies(crowd) }) as _
        })
    }
}

struct InPool<M> {
    pool: ThreadPool,
    movers: M,
}

impl<M: Movers + Send> Movers for InPool<M> {
    fn steer(&mut self, velocities: &[Point]) {
        self.movers.steer(velocities);
    }

    fn tick(&mut self) {
        self.pool.install(|| self.movers.tick());
    }

    fn positions(&self) -> Vec<Point> {
        self.movers.positions()
    }

    fn is_threaded(&self) -> bool {
        true
    }
}
