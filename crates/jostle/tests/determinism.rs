//! The determinism check passes an honest game, and catches each way to cheat.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::time::Instant;

use jostle::*;

/// Counts ticks, and from the tenth on also adds whatever `extra` gives.
#[derive(Clone)]
struct Counter<F> {
    ticks: u32,
    sum: u128,
    extra: F,
}

impl<F> Hash for Counter<F> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.ticks, self.sum).hash(hasher);
    }
}

impl<F: Fn(&Tick) -> u128 + Clone + 'static> Game for Counter<F> {
    fn update(&mut self, tick: &mut Tick) {
        self.ticks += 1;
        if self.ticks >= 10 {
            self.sum += (self.extra)(tick);
        }
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn check<F: Fn(&Tick) -> u128 + Clone + 'static>(new: impl Fn() -> F) -> Option<(u32, bool)> {
    let mut rng = Rng::new(1);
    let player = |_: &_| Buttons::toward(rng.direction()).into();
    let found = check_determinism(|| Counter { ticks: 0, sum: 0, extra: new() }, 100, player);
    found.err().map(|divergence| (divergence.tick, divergence.from_clone))
}

#[test]
fn a_game_that_reads_only_its_input_passes() {
    assert_eq!(check(|| |tick: &Tick| tick.pressed(Button::Up).into()), None);
}

#[test]
fn a_game_that_reads_a_clock_is_caught_at_that_tick() {
    let epoch = Instant::now();
    let clock = move |_: &Tick| {
        // A coarse clock must move on between two readings.
        let before = epoch.elapsed();
        while epoch.elapsed() == before {}
        epoch.elapsed().as_nanos()
    };
    assert_eq!(check(|| clock).map(|(tick, _)| tick), Some(10));
}

#[test]
fn state_that_clones_share_is_caught() {
    let shared = || {
        let calls = Rc::new(Cell::new(0));
        move |_: &Tick| calls.replace(calls.get() + 1)
    };
    assert_eq!(check(shared), Some((10, true)));
}

#[test]
fn a_value_that_differs_from_run_to_run_is_caught() {
    let runs = Cell::new(0);
    let numbered = || {
        let run = runs.replace(runs.get() + 1);
        move |_: &Tick| run
    };
    assert_eq!(check(numbered), Some((10, false)));
}
