use super::{Map, Random, Sprites, TILE};

/// Lights that cast shadows, on a screen that shows the top left of a map.
pub struct Lights {
    pub map: Map,
    pub radius: i32,
    /// The centre of each, which is on the screen and in a free tile, and its colour as `0xRRGGBB`.
    pub lights: Vec<([i32; 2], u32)>,
}

impl Lights {
    /// 32 lights, where this share of the inner tiles is solid.
    pub fn new(solid: f64, radius: i32) -> Self {
        let mut random = Random(9);
        let map = Map::walled(64, |_| random.unit() < solid);
        let light = || {
            (
                Sprites::SCREEN.map(|length| random.below(length) as i32),
                random.below(1 << 24) as u32,
            )
        };
        let is_free = |&([x, y], _): &([i32; 2], _)| {
            !map.solid[(y / TILE) as usize * map.side + (x / TILE) as usize]
        };
        let lights = std::iter::repeat_with(light).filter(is_free).take(32).collect();
        Self { map, radius, lights }
    }
}
