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
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.ticks += 1;
        if self.ticks >= 10 {
            self.sum += (self.extra)(tick);
        }
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn check<F: Fn(&Tick) -> u128 + Clone + 'static>(new: impl Fn() -> F) -> Option<String> {
    let mut rng = Rng::new(1);
    let player = |_: &_| Buttons::toward(rng.direction()).into();
    let found = check_determinism(|| Counter { ticks: 0, sum: 0, extra: new() }, 100, player);
    found.err().map(|error| error.to_string())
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
    assert!(check(|| clock).unwrap().contains("at tick 10,"));
}

#[test]
fn state_that_clones_share_is_caught() {
    let shared = || {
        let calls = Rc::new(Cell::new(0));
        move |_: &Tick| calls.replace(calls.get() + 1)
    };
    assert!(check(shared).unwrap().contains("at tick 10, between the game and its clone"));
}

#[test]
fn a_value_that_differs_from_run_to_run_is_caught() {
    let runs = Cell::new(0);
    let numbered = || {
        let run = runs.replace(runs.get() + 1);
        move |_: &Tick| run
    };
    assert!(check(numbered).unwrap().contains("at tick 10, between two runs"));
}
