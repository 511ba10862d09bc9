//! Wick with the work of a rollback in every tick, to time the worst frames of an online match.
//!
//! `jostle web --example rollback --serve` builds it, and `?level=9&bot` starts it at the peak.

use std::hint::black_box;
use std::process::ExitCode;

use jostle::{App, Canvas, Game, Input, Result, Status, Tick};
use jostle_wick::Wick;

/// How many ticks are run again.
const DEPTH: u32 = 4;

#[derive(Clone, Hash)]
struct Rollback(Wick);

impl Game for Rollback {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.0.update(tick)?;
        let (mut predicted, mut tick) = (self.0.clone(), tick.clone());
        for _ in 0..DEPTH {
            predicted.update(&mut tick)?;
        }
        black_box(predicted);
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        self.0.draw(screen);
    }

    fn status(&self) -> Status {
        self.0.status()
    }

    fn bot(&self) -> Option<Input> {
        self.0.bot()
    }
}

fn main() -> ExitCode {
    App::new("rollback", |start| Wick::new(start).map(Rollback)).size(480, 270).levels(10).run()
}
