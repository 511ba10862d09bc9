//! From terrain to tiles and objects.
//!
//! Every gem can be reached by construction. A flier is blocked only by the feet of props, and no
//! two of those, nor a prop and an object, lie in cells that touch.

use super::area::{Area, Place, around, places, square_distance};
use super::noise::Noise;
use super::terrain::Terrain;
use super::{Island, Stratum};

// The first of each terrain's 16 tiles.
const SEA: u32 = 0;
const SHORE: u32 = 64;
const GRASS: u32 = 128;
const MEADOW: u32 = 144;
const PATH: u32 = 160;
const CLIFF: u32 = 176;
const ALL_CORNERS: u32 = 15;

const TILESET_COLUMNS: u32 = 16;
const ON_GRASS: &[u32] = &[192, 193, 194, 195, 192, 193, 194, 195, 196, 197, 198, 199, 200, 201];
const ON_SAND: &[u32] = &[202, 203];
const ON_DEEPS: &[u32] = &[208, 209, 210, 211];
const ON_SHALLOWS: &[u32] = &[216, 217, 218, 219];
/// The feet of props that are one tile wide. The top of each is the tile above it.
const ROCKS: &[u32] = &[240, 241];
const SHRUBS: &[u32] = &[240, 241, 242, 243, 242, 243, 244];
/// The top left of each tree's 3×3 tiles.
const OAK: u32 = 288;
const PINE: u32 = 291;
const CHERRY: u32 = 294;
const PALM: u32 = 297;

/// How many of each object there are on 48×36 cells. Other sizes get more or fewer.
const LAND_GEMS: i32 = 4;
const SUNKEN_GEMS: i32 = 2;
const SLIMES: i32 = 8;
const BATS: i32 = 4;
const CRATES: i32 = 3;
/// No enemy starts within so many cells of the hero.
const PEACE: i32 = 7;

struct Furnisher<'a> {
    island: &'a mut Island,
    terrain: &'a Terrain,
    noise: Noise,
    /// The cells that have an object or the foot of a prop.
    taken: Area,
    /// The cells that have an object, which no treetop may hide.
    shown: Area,
}

pub(super) fn furnish(island: &mut Island, terrain: &Terrain, noise: Noise) {
    let taken = Area::new(island.size, |_| false);
    let mut furnisher = Furnisher { island, terrain, noise, shown: taken.clone(), taken };
    let gems = furnisher.place_objects();
    let paths = furnisher.paths(&gems);
    for at in places(furnisher.island.size) {
        furnisher.lay_ground(at, &paths);
    }
    // From the top down, so that a nearer treetop covers a farther one.
    for at in places(furnisher.island.size).filter(|&at| paths.corners(at) == 0) {
        furnisher.place_prop(at);
    }
}

impl Furnisher<'_> {
    fn is_open_land(&self, at: Place) -> bool {
        self.terrain.land.corners(at) == ALL_CORNERS && !self.terrain.cliffs.nears(at, 1)
    }

    /// Gives the cells of the gems that lie on open land.
    fn place_objects(&mut self) -> Vec<Place> {
        let terrain = self.terrain;
        self.add_object("start", terrain.home);
        terrain.plateaus.iter().for_each(|&at| self.add_object("gem", at));

        let water = terrain.land.like(|at| !terrain.land.has(at));
        let sea = water.ways_to([0, 0]);
        let size = self.island.size;
        let in_view = |at: Place| (0..2).all(|axis| (1..size[axis] - 1).contains(&at[axis]));
        let on_land: Vec<_> = places(size).filter(|&at| self.is_open_land(at)).collect();
        let offshore = places(size).filter(|&at| {
            let is_sea = terrain.land.corners(at) == 0 && sea.steps(at).is_some();
            is_sea && in_view(at) && terrain.shallows.corners(at) == ALL_CORNERS
        });
        let offshore: Vec<_> = offshore.collect();

        let gems = self.scatter("gem", LAND_GEMS, &on_land, 2);
        self.scatter("gem", SUNKEN_GEMS, &offshore, 0);
        self.scatter("slime", SLIMES, &on_land, PEACE);
        self.scatter("bat", BATS, &offshore, PEACE);
        let inland: Vec<_> =
            on_land.into_iter().filter(|&at| terrain.grass.surrounds(at, 1)).collect();
        self.scatter("crate", CRATES, &inland, 3);
        gems
    }

    /// Spreads objects over `sites`, at least `away` cells from the start.
    fn scatter(
        &mut self,
        class: &'static str,
        usual: i32,
        sites: &[Place],
        away: i32,
    ) -> Vec<Place> {
        let [columns, rows] = self.island.size;
        let count = (usual * (columns * rows).isqrt() + 20) / 41;
        let (noise, mut placed) = (self.noise.fork(class), vec![self.terrain.home]);
        let mut sites = sites.to_vec();
        sites.retain(|&at| square_distance(at, self.terrain.home) >= away * away);
        sites.sort_by_cached_key(|&at| noise.at(at));
        let mut sites = sites.into_iter();
        for _ in 0..count.max(1) {
            // Of a few at random, the one farthest from the others.
            let few = sites.by_ref().filter(|&at| !self.taken.nears(at, 1)).take(6);
            let room = |&at: &Place| placed.iter().map(|&other| square_distance(at, other)).min();
            let Some(at) = few.max_by_key(room) else { break };
            self.add_object(class, at);
            placed.push(at);
        }
        placed.split_off(1)
    }

    fn add_object(&mut self, class: &'static str, at: Place) {
        self.island.objects.push((class, at));
        self.taken.add([at]);
        self.shown.add(around(at, if class == "start" { 1 } else { 0 }));
    }

    /// Paths over the grass, from the start toward each gem.
    fn paths(&self, gems: &[Place]) -> Area {
        let Terrain { grass, cliffs, home, .. } = self.terrain;
        let open = grass.like(|at| grass.surrounds(at, 1) && !cliffs.nears(at, 1));
        let (ways, bends) = (open.ways_to(*home), self.noise.fork("paths"));
        let mut paths = grass.like(|_| false);
        for &gem in gems {
            let ends = around(gem, 4).filter(|&at| ways.steps(at).is_some());
            let Some(end) = ends.min_by_key(|&at| square_distance(at, gem)) else { continue };
            // A path joins an earlier one where it can, and otherwise keeps to long stretches.
            let way = ways.from(end, |at| i32::from(paths.has(at)) * 1000 + bends.hills(at, 4));
            paths.add(way);
        }
        paths
    }

    fn lay_ground(&mut self, at: Place, paths: &Area) {
        let Terrain { shallows, land, grass, meadow, cliffs, .. } = self.terrain;
        let (sea, shore) = (shallows.corners(at), land.corners(at));
        self.island.set(Stratum::Ground, at, if shore == 0 { SEA + sea } else { SHORE + shore });
        let covers = [
            (Stratum::Grass, grass, GRASS),
            (Stratum::Meadow, meadow, MEADOW),
            (Stratum::Paths, paths, PATH),
            (Stratum::Cliffs, cliffs, CLIFF),
        ];
        for (layer, area, first) in covers.into_iter().filter(|(_, area, _)| area.corners(at) != 0)
        {
            self.island.set(layer, at, first + area.corners(at));
        }
        let (per_thousand, tiles) = match (shore, grass.corners(at), cliffs.corners(at)) {
            _ if paths.corners(at) != 0 || self.taken.has(at) => return,
            (0, ..) if sea == 0 => (280, ON_DEEPS),
            (0, ..) if sea == ALL_CORNERS => (280, ON_SHALLOWS),
            (ALL_CORNERS, 0, _) => (120, ON_SAND),
            (_, ALL_CORNERS, 0 | ALL_CORNERS) => (300, ON_GRASS),
            _ => return,
        };
        if self.noise.fork("litter").at(at) < per_thousand {
            self.island.set(
                Stratum::Decoration,
                at,
                self.noise.fork("which litter").pick(at, tiles),
            );
        }
    }

    fn place_prop(&mut self, at @ [x, y]: Place) {
        if !self.is_open_land(at) || self.taken.nears(at, 1) || self.terrain.cliffs.nears(at, 2) {
            return;
        }
        let (roll, which) = (self.noise.fork("props").at(at), self.noise.fork("which prop"));
        let wooded = self.noise.fork("woods").hills(at, 7);
        let kind = if self.noise.fork("pines").hills(at, 12) > 550 { PINE } else { OAK };
        let small = match self.terrain.grass.corners(at) {
            ALL_CORNERS if wooded > 560 && roll < 500 => return self.place_tree(at, kind),
            ALL_CORNERS if roll < 25 => return self.place_tree(at, which.pick(at, &[OAK, CHERRY])),
            ALL_CORNERS if roll < 80 => SHRUBS,
            0 if roll < 160 => return self.place_tree(at, PALM),
            0 if roll < 200 => ROCKS,
            _ => return,
        };
        let foot = which.pick(at, small);
        self.raise(at, foot, &[([x, y - 1], foot - TILESET_COLUMNS)]);
    }

    fn place_tree(&mut self, at @ [x, y]: Place, tree: u32) {
        let part = |[dx, dy]: Place| {
            ([x + dx - 1, y + dy - 2], tree + dy as u32 * TILESET_COLUMNS + dx as u32)
        };
        let crown: Vec<_> = places([3, 2]).map(part).collect();
        if self.raise(at, part([1, 2]).1, &crown) {
            for (side, shadow) in [part([0, 2]), part([2, 2])] {
                self.island.set(Stratum::Decoration, side, shadow);
            }
        }
    }

    /// Stands a prop on its foot, if there is room for its top in the overlays.
    fn raise(&mut self, at: Place, foot: u32, top: &[(Place, u32)]) -> bool {
        let fits = |&(at, _): &(Place, u32)| {
            !self.shown.has(at) && self.island.is_empty(Stratum::Overlay2, at)
        };
        if !top.iter().all(fits) {
            return false;
        }
        self.island.set(Stratum::Obstacles, at, foot);
        self.taken.add([at]);
        for &(at, tile) in top {
            let is_first = self.island.is_empty(Stratum::Overlay, at);
            self.island.set(if is_first { Stratum::Overlay } else { Stratum::Overlay2 }, at, tile);
        }
        true
    }
}
