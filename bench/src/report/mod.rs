//! The results of a run, and the forms that they are written in.

mod chart;
mod json;
mod page;
mod table;
mod targets;
mod text;

use crate::data::Trap;
use crate::measure::Figure;
use crate::scenes::Unit;

#[derive(Default)]
pub struct Report {
    pub scenes: Vec<Row>,
    pub traps: Vec<Row>,
}

/// The figures of one scene or trap.
pub struct Row {
    pub name: &'static str,
    pub unit: Unit,
    pub figures: Vec<Figure>,
}

impl Report {
    fn figure(&self, scene: &str, contender: &str) -> Option<&Figure> {
        self.scenes.iter().find(|row| row.name == scene)?.figure(contender)
    }
}

impl Row {
    fn figure(&self, contender: &str) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.contender == contender)
    }
}

impl Unit {
    fn label(self) -> String {
        match self {
            Self::Nanoseconds(each) => format!("ns per {each}"),
            Self::Bytes => "MiB".into(),
            Self::Cases => format!("wrong of {}", thousands(Trap::CASES)),
        }
    }

    /// A value as a number of what [`Self::label`] names.
    fn show(self, value: f64) -> String {
        match self {
            Self::Nanoseconds(_) => number(value),
            Self::Bytes => number(value / f64::from(1 << 20)),
            Self::Cases => thousands(value as usize),
        }
    }
}

/// About three digits, and commas between thousands.
fn number(value: f64) -> String {
    match value {
        0.0 => "0".into(),
        ..0.01 => format!("{value:.4}"),
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => thousands(value.round() as usize),
    }
}

fn thousands(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}
