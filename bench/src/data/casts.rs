use super::{Map, Point, Random, SHOT};

const COUNT: usize = 10_000;

/// Boxes or rays to cast at the tiles of a map.
pub struct Casts {
    pub map: Map,
    /// The side of the box. `None` for rays.
    pub size: Option<i32>,
    /// Where each starts (a box's top left), and its move.
    pub paths: Vec<[Point; 2]>,
}

impl Casts {
    pub fn shots() -> Self {
        Self::new(Some(SHOT), Random(4), [20.0, 200.0])
    }

    pub fn rays() -> Self {
        Self::new(None, Random(5), [256.0, 256.0])
    }

    fn new(size: Option<i32>, mut random: Random, [shortest, longest]: [f64; 2]) -> Self {
        let map = Map::scattered(256);
        let starts = map.starts(COUNT).into_iter();
        let paths = starts.map(|start| [start, random.vector(shortest, longest)]).collect();
        Self { map, size, paths }
    }
}
