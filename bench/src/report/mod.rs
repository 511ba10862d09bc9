//! The results of a run, and the forms that they are written in.

mod json;
mod table;
mod targets;
mod text;

use crate::measure::Figure;
use crate::scenes::{Scene, Unit};

#[derive(Default)]
pub struct Report {
    pub rows: Vec<Row>,
}

/// The figures of one scene.
pub struct Row {
    pub scene: &'static Scene,
    pub figures: Vec<Figure>,
}

impl Report {
    fn figure(&self, scene: &str, contender: &str) -> Option<&Figure> {
        self.rows.iter().find(|row| row.scene.name == scene)?.figure(contender)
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
        }
    }

    /// A value as a number of what [`Self::label`] names.
    fn show(self, value: f64) -> String {
        number(if self == Self::Bytes { value / f64::from(1 << 20) } else { value })
    }
}

/// About three digits, and commas between thousands.
fn number(value: f64) -> String {
    match value {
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
