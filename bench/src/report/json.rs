use serde_json::Value;

use super::{Comparison, Report, Row};
use crate::scenes::Unit;

impl Report {
    /// From scene to contender to nanoseconds or bytes. Each group that was run has a key too.
    pub fn json(&self) -> Value {
        let mut all = object(&self.scenes);
        let groups = [
            ("worst", object(&self.worst)),
            ("growth", objects(&self.growth)),
            ("far", objects(&self.far)),
            ("wrong", object(&self.traps)),
        ];
        for (name, group) in groups.into_iter().filter(|(_, group)| *group != object(&[])) {
            all[name] = group;
        }
        all
    }
}

fn objects(comparisons: &[Comparison]) -> Value {
    comparisons.iter().map(|each| (each.name, object(&each.columns))).collect()
}

fn object(rows: &[Row]) -> Value {
    let figures = |row: &Row| {
        let number = |value: f64| match row.unit {
            Unit::Nanoseconds(_) | Unit::Milliseconds | Unit::Ratio => {
                Value::from((value * 100.0).round() / 100.0)
            }
            Unit::Bytes | Unit::Cases => Value::from(value as u64),
        };
        Value::from_iter(row.figures.iter().map(|figure| (figure.contender, number(figure.value))))
    };
    rows.iter().map(|row| (row.name.as_str(), figures(row))).collect()
}
