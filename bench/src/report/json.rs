use serde_json::{Map, Value};

use super::Report;
use crate::scenes::Unit;

impl Report {
    /// An object from scene to contender to figure, in nanoseconds or bytes.
    pub fn json(&self) -> Value {
        let mut object = Map::new();
        for row in &self.rows {
            let figures = row.figures.iter().map(|figure| match row.scene.unit {
                Unit::Bytes => (figure.contender, Value::from(figure.value as u64)),
                Unit::Nanoseconds(_) => {
                    (figure.contender, Value::from((figure.value * 100.0).round() / 100.0))
                }
            });
            object.insert(row.scene.name.into(), figures.collect());
        }
        object.into()
    }
}
