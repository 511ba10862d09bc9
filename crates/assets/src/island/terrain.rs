//! The lie of the land. Terrain is kept for the corners of cells.

use super::area::{Area, Place, around, places, square_distance};
use super::noise::Noise;

/// How much of the map is land, in percent.
const LAND_SHARE: usize = 46;
/// There is one plateau for about this many cells.
const CELLS_PER_PLATEAU: i32 = 800;

/// Each terrain lies well inside the one under it, so no tile has to show three at once.
pub(super) struct Terrain {
    pub(super) shallows: Area,
    pub(super) land: Area,
    pub(super) grass: Area,
    pub(super) meadow: Area,
    pub(super) cliffs: Area,
    /// The middle corner of each plateau.
    pub(super) plateaus: Vec<Place>,
    /// A corner that always has open grass all round it.
    pub(super) home: Place,
}

impl Terrain {
    pub(super) fn new(noise: Noise, cells: [i32; 2]) -> Self {
        let (size, home) = (cells.map(|side| side + 1), cells.map(|side| side / 2));
        let patches = |purpose, span| {
            let noise = noise.fork(purpose);
            move |at| noise.hills(at, span)
        };
        let mut land = land(noise, cells).smoothed().smoothed();
        land.add(around(home, 4).filter(|&at| square_distance(at, home) <= 20));

        let (reefs, beaches) = (patches("reefs", 5), patches("beaches", 6));
        let shallows =
            land.like(|at| land.nears(at, if reefs(at) > 450 { 3 } else { 2 })).smoothed();
        let shallows = land.like(|at| shallows.has(at) || land.nears(at, 1));
        let grass =
            land.like(|at| land.surrounds(at, if beaches(at) > 600 { 2 } else { 1 })).smoothed();
        let mut grass = land.like(|at| grass.has(at) && land.surrounds(at, 1));
        grass.add(around(home, 2));

        let (mut cliffs, mut plateaus) = (land.like(|_| false), Vec::new());
        let mut sites: Vec<_> = places(size).filter(|&at| grass.surrounds(at, 2)).collect();
        sites.sort_by_cached_key(|&at| noise.fork("plateaus").at(at));
        let bulges = patches("bulges", 2);
        for site in sites {
            let wanted = (plateaus.len() as i32) < (cells[0] * cells[1] / CELLS_PER_PLATEAU).max(1);
            if wanted && square_distance(site, home) > 50 && !cliffs.nears(site, 6) {
                // Squares of nine corners make thick shapes, with room for a gem on top.
                let lobes = around(site, 1).filter(|&at| at == site || bulges(at) > 550);
                let lobes = lobes.filter(|&at| grass.surrounds(at, 2));
                cliffs.add(lobes.flat_map(|at| around(at, 1)));
                plateaus.push(site);
            }
        }
        let lush = patches("meadows", 5);
        let meadow = land.like(|at| grass.surrounds(at, 1) && lush(at) > 520).smoothed();
        let meadow = land.like(|at| meadow.has(at) && grass.surrounds(at, 1));
        Self { shallows, land, grass, meadow, cliffs, plateaus, home }
    }
}

/// The highest part of a rough dome. The sea goes all round.
fn land(noise: Noise, cells: [i32; 2]) -> Area {
    let size = cells.map(|side| side + 1);
    let span = (cells[0].min(cells[1]) / 4).clamp(3, 24);
    let (broad, fine) = (noise.fork("land"), noise.fork("coast"));
    let height = |at: Place| {
        let [x, y] = [0, 1].map(|axis| (2 * at[axis] - cells[axis]) * 1000 / cells[axis]);
        let dome = -(x * x + y * y) / 1000 - x.abs().max(y.abs()).pow(3) / 2_000_000;
        dome + broad.hills(at, span) * 5 / 4 + fine.hills(at, 4) / 2
    };
    let mut heights: Vec<_> = places(size).map(height).collect();
    heights.sort_unstable();
    let sea_level = heights[heights.len() * (100 - LAND_SHARE) / 100];
    let inland = |at: Place| (0..2).all(|axis| (2..=cells[axis] - 2).contains(&at[axis]));
    Area::new(size, |at| inland(at) && height(at) >= sea_level)
}
