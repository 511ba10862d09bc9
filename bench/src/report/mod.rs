//! The results of a run, and the forms that they are written in.

mod chart;
mod json;
mod page;
mod text;

use jostle_bench::table::{number, thousands};

use crate::data::Trap;
use crate::measure::Figure;
use crate::scenes::Unit;

pub struct Report {
    pub scenes: Vec<Row>,
    pub worst: Vec<Row>,
    pub growth: Vec<Comparison>,
    pub far: Vec<Comparison>,
    pub traps: Vec<Row>,
}

/// The figures of one scene or trap.
pub struct Row {
    name: String,
    unit: Unit,
    figures: Vec<Figure>,
}

/// The figures of several variants of one scene.
pub struct Comparison {
    pub name: &'static str,
    pub columns: Vec<Row>,
}

impl Row {
    pub fn new(name: &str, unit: Unit, figures: Vec<Figure>) -> Self {
        Self { name: name.into(), unit, figures }
    }

    /// Each contender's figure, divided by `factor` times its own figure in `base`.
    pub fn over(&self, base: &Self, factor: f64, name: &str) -> Self {
        let ratio = |&Figure { contender, value, .. }: &Figure| {
            Some(Figure::bare(contender, value / (factor * base.figure(contender)?.value)))
        };
        Self::new(name, Unit::Ratio, self.figures.iter().filter_map(ratio).collect())
    }

    fn figure(&self, contender: &str) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.contender == contender)
    }
}

impl Unit {
    fn label(self) -> String {
        match self {
            Self::Nanoseconds(each) => format!("ns per {each}"),
            Self::Milliseconds => "ms".into(),
            Self::Ratio => "×".into(),
            Self::Bytes => "MiB".into(),
            Self::Cases => format!("wrong of {}", thousands(Trap::CASES)),
        }
    }

    /// A value as a number of what [`Self::label`] names.
    fn show(self, value: f64) -> String {
        match self {
            Self::Nanoseconds(_) | Self::Ratio => number(value),
            Self::Milliseconds => number(value / 1e6),
            Self::Bytes => number(value / f64::from(1 << 20)),
            Self::Cases => thousands(value as usize),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_contender_is_compared_with_itself() {
        let row = |figures: [(_, _); 2]| {
            let figures = figures.map(|(contender, value)| Figure::bare(contender, value));
            Row::new("", Unit::Milliseconds, figures.into())
        };
        let small = row([("linear", 2.0), ("quadratic", 3.0)]);
        let ratio = row([("quadratic", 300.0), ("linear", 20.0)]).over(&small, 10.0, "");
        let value = |contender| ratio.figure(contender).map(|figure| figure.value);
        assert_eq!([value("linear"), value("quadratic")], [Some(1.0), Some(10.0)]);
    }
}
