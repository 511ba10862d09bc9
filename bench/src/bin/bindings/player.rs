//! Each contender, in whatever language, behind one face.

use jostle_bench::data::{Area, Map, Point};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The name of jostle in native Rust. The name of each of its other settings starts with this.
pub const RUST: &str = "Rust";
/// The same for jostle's package.
pub const PACKAGE: &str = "jostle";

pub trait Player {
    /// Starts anew, with these boxes on this map.
    fn build(&mut self, map: &Map, boxes: &[Area]) -> Result<()>;

    /// Plays some ticks. Each sets every velocity, moves the boxes and reads every position.
    fn play(&mut self, velocities: &[Point], ticks: u32) -> Result<Vec<Tick>>;
}

pub struct Entry {
    pub name: String,
    pub player: Box<dyn Player>,
}

/// A tick that was played. Its times are wall time, in nanoseconds.
pub struct Tick {
    /// The time of the step or the moves alone.
    pub step: f64,
    /// That, with the setting of velocities and the reading of positions.
    pub whole: f64,
    /// The top left of each box. An `f32` would hide small differences far from the origin.
    pub positions: Vec<[f64; 2]>,
}

impl Tick {
    pub fn points(&self) -> Vec<Point> {
        self.positions.iter().map(|position| position.map(|part| part as f32)).collect()
    }
}

/// Lets each entry play in turn. It fails unless jostle's package is where Rust is in every tick.
pub fn play_all(entries: &mut [Entry], velocities: &[Point], ticks: u32) -> Result<Vec<Vec<Tick>>> {
    let mut turns: Vec<Vec<Tick>> = Vec::new();
    for Entry { name, player } in entries {
        let turn = player.play(velocities, ticks)?;
        // Rust always comes first.
        let differs = |rust: &Vec<_>| !positions(rust).eq(positions(&turn));
        if name.starts_with(PACKAGE) && turns.first().is_none_or(differs) {
            return Err(format!("the positions of `{name}` differ from those in Rust").into());
        }
        turns.push(turn);
    }
    Ok(turns)
}

fn positions(turn: &[Tick]) -> impl Iterator<Item = &Vec<[f64; 2]>> {
    turn.iter().map(|tick| &tick.positions)
}

#[cfg(test)]
mod tests {
    use super::*;

    struct StandsAt(f64);

    impl Player for StandsAt {
        fn build(&mut self, _: &Map, _: &[Area]) -> Result<()> {
            Ok(())
        }

        fn play(&mut self, _: &[Point], _: u32) -> Result<Vec<Tick>> {
            Ok(vec![Tick { step: 0.0, whole: 0.0, positions: vec![[self.0, 0.0]] }])
        }
    }

    #[test]
    fn only_the_package_must_be_exactly_where_rust_is() {
        let passes = |name: &str, x| {
            let entry = |name: &str, x| Entry { name: name.into(), player: Box::new(StandsAt(x)) };
            play_all(&mut [entry(RUST, 1e6), entry(name, x)], &[], 1).is_ok()
        };
        assert!(passes(PACKAGE, 1e6));
        assert!(!passes(PACKAGE, 1e6 + 1.0 / 256.0));
        assert!(passes("a peer", 0.0));
    }
}
