//! Sensor events for the peers, whose character movers report none.

use std::hint::black_box;

/// The indices of the sensors that one body is inside.
#[derive(Default)]
pub struct Visits(Vec<u32>);

impl Visits {
    /// Lets `query` append the sensors that the body overlaps now, and reads each enter and exit.
    pub fn update(&mut self, query: impl FnOnce(&mut Vec<u32>)) {
        let old = self.0.len();
        query(&mut self.0);
        let (before, now) = self.0.split_at(old);
        let entered = now.iter().filter(|sensor| !before.contains(sensor));
        let left = before.iter().filter(|sensor| !now.contains(sensor));
        for sensor in entered.chain(left) {
            black_box(sensor);
        }
        self.0.drain(..old);
    }
}
