use serde_json::Value;

use super::{Report, Row};
use crate::scenes::Unit;

impl Report {
    /// From scene to contender to nanoseconds or bytes, and under `wrong`, the same for the traps.
    pub fn json(&self) -> Value {
        let mut all = object(&self.scenes);
        if !self.traps.is_empty() {
            all["wrong"] = object(&self.traps);
        }
        all
    }
}

fn object(rows: &[Row]) -> Value {
    let figures = |row: &Row| {
        let number = |value: f64| match row.unit {
            Unit::Nanoseconds(_) => Value::from((value * 100.0).round() / 100.0),
            Unit::Bytes | Unit::Cases => Value::from(value as u64),
        };
        Value::from_iter(row.figures.iter().map(|figure| (figure.contender, number(figure.value))))
    };
    rows.iter().map(|row| (row.name, figures(row))).collect()
}
