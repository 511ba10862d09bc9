//! Makes an island from a seed: a coast, two streams, the lantern's court, ruins and ridges.
//!
//! Every gap in a wall or a ridge is two cells wide, so a crowd chokes there and two crates close it.

use jostle::{Facing, Fx, Rng, Vec2};

use super::{Cell, Ground, Island, block};

// In cells.
/// From the middle to the furthest that the coast can lie, across and down.
const RADII: Cell = [30, 22];
/// From the middle of a building to its walls.
const COURT: Cell = [6, 5];
const RUIN: Cell = [3, 3];
/// From the lantern to the stream that runs down the map, and to the one that runs across it.
const STREAMS: Cell = [13, 10];
/// A bridge is wider than a gap, so that most of the crowd gets as far as the court.
const BRIDGE_WIDTH: i32 = 3;
const BRIDGE_TO_BRIDGE: i32 = 11;
const RIDGE_LENGTH: i32 = 16;
const RIDGE_GAP_TO_GAP: i32 = 7;
const RUIN_TO_RUIN: i32 = 20;

const HEADLANDS: i32 = 14;
const RUINS: usize = 3;
const RIDGES: u32 = 9;
/// How many places are tried for a lone rock or tree.
const SCATTER: u32 = 130;
/// An island is thrown away if more of its land than this is cut off from the lantern, in cells.
const MOST_CUT_OFF: usize = 40;

const SIDES: [Cell; 4] = [[1, 0], [-1, 0], [0, 1], [0, -1]];

impl Island {
    /// An island on which one can walk from the lantern to every open cell.
    pub(crate) fn generate(mut rng: Rng) -> Self {
        loop {
            if let Some(island) = Self::attempt(&mut rng) {
                return island;
            }
        }
    }

    fn attempt(rng: &mut Rng) -> Option<Self> {
        let mut island = Self::bare(rng);
        island.add_streams(rng);
        island.build(Self::MIDDLE, COURT, &SIDES, rng);
        for _ in 0..RUINS {
            island.add_ruin(rng)?;
        }
        (0..RIDGES).for_each(|_| island.add_ridge(rng));
        (0..SCATTER).for_each(|_| island.add_lone_obstacle(rng));
        while island.close_a_slit() {}
        island.fill_what_is_cut_off()?;

        let is_shore = |&cell: &Cell| {
            let by_the_sea =
                SIDES.iter().any(|&side| island.ground(step(cell, side, 1)) == Ground::Sea);
            by_the_sea && island.ground(cell).is_open()
        };
        island.shores = Self::all_cells().filter(is_shore).map(Self::center).collect();
        Some(island)
    }

    /// Grass within a beach, in an oval whose radius changes from headland to headland.
    fn bare(rng: &mut Rng) -> Self {
        let radii: Vec<Fx> = (0..HEADLANDS).map(|_| Fx::ratio(rng.range(84..104), 100)).collect();
        let ground = |[column, row]: Cell| {
            let [x, y] = [column - Self::MIDDLE[0], row - Self::MIDDLE[1]];
            let offset = Vec2::new(Fx::ratio(x, RADII[0]), Fx::ratio(y, RADII[1]));
            let turn = offset.angle().to_degrees() * HEADLANDS / 360;
            let radius = |headland: i32| radii[headland.rem_euclid(HEADLANDS) as usize];
            let coast = radius(turn.floor()).lerp(radius(turn.floor() + 1), turn - turn.floor());
            match coast - offset.length() {
                inland if inland <= Fx::ZERO => Ground::Sea,
                inland if inland <= Fx::ratio(1, 10) => Ground::Sand,
                _ => Ground::Grass,
            }
        };
        let cells = Self::all_cells().map(ground).collect();
        Self { cells, shrines: Vec::new(), shores: Vec::new() }
    }

    /// One stream passes the court from coast to coast. Another branches off it, and passes the
    /// court on a second side.
    fn add_streams(&mut self, rng: &mut Rng) {
        let [east, south] = [rng.chance(1, 2), rng.chance(1, 2)];
        let [x, y] = [east, south].map(|is_beyond| if is_beyond { 1 } else { -1 });
        let [column, row] = step(Self::MIDDLE, [STREAMS[0] * x, STREAMS[1] * y], 1);
        match south {
            true => self.add_stream([column, 0], Facing::Down, rng),
            false => self.add_stream([column, Self::ROWS - 1], Facing::Up, rng),
        }
        let fork = (column - 2..=column + 2).find(|&it| !self.ground([it, row]).is_open());
        let flow = if east { Facing::Left } else { Facing::Right };
        self.add_stream([fork.unwrap_or(column), row], flow, rng);
    }

    fn add_stream(&mut self, source: Cell, flow: Facing, rng: &mut Rng) {
        let along = flow.vector().floor();
        let across = [along[1].abs(), along[0].abs()];
        let (mut bend, mut to_bridge) = (0, rng.range(5..9));
        for length in 0..Self::COLUMNS {
            // It runs straight near a bridge, so that both banks are square there.
            let before = bend;
            if (BRIDGE_WIDTH + 1..BRIDGE_TO_BRIDGE - 2).contains(&to_bridge) && rng.chance(1, 2) {
                bend = (bend + rng.range(-1..2)).clamp(-1, 1);
            }
            let middle = step(source, along, length);
            let is_bridge = to_bridge < BRIDGE_WIDTH;
            for aside in before.min(bend) - 1..=before.max(bend) + 2 {
                let cell = step(middle, across, aside);
                let is_bank = aside < before.min(bend) || aside > before.max(bend) + 1;
                match (self.ground(cell).is_water(), is_bank, is_bridge) {
                    (true, ..) | (_, true, false) => {}
                    (_, true, true) => self.set(cell, Ground::Paving),
                    (_, false, true) => self.set(cell, Ground::Bridge(flow)),
                    (_, false, false) => self.set(cell, Ground::Stream(flow)),
                }
            }
            if self.ground(middle) != Ground::Sea {
                to_bridge = if to_bridge == 0 { BRIDGE_TO_BRIDGE } else { to_bridge - 1 };
            }
        }
    }

    /// Paves a yard and walls it in, with a gap on each of `doors`.
    fn build(&mut self, middle: Cell, half: Cell, doors: &[Cell], rng: &mut Rng) {
        for cell in block(step(middle, half, -1), step(middle, half, 1)) {
            let is_edge = (0..2).any(|axis| (cell[axis] - middle[axis]).abs() == half[axis]);
            self.set(cell, if is_edge { Ground::Wall } else { Ground::Paving });
        }
        for &out in doors {
            let (axis, along) = (usize::from(out[0] == 0), [out[1].abs(), out[0].abs()]);
            let room = half[1 - axis] - 2;
            let door = step(step(middle, out, half[axis]), along, rng.range(-room..room));
            for cell in [door, step(door, along, 1)] {
                self.set(cell, Ground::Paving);
                self.set(step(cell, out, 1), Ground::Paving);
            }
        }
    }

    fn add_ruin(&mut self, rng: &mut Rng) -> Option<()> {
        let apart = Fx::px(RUIN_TO_RUIN * super::TILE);
        let has_room = |&cell: &Cell| {
            self.shrines.iter().all(|shrine| shrine.distance(Self::center(cell)) >= apart)
                && self.is_bare_round(cell, RUIN[0] + 1)
        };
        let middle = *rng.pick(&Self::all_cells().filter(has_room).collect::<Vec<_>>())?;
        let mut doors = SIDES;
        rng.shuffle(&mut doors);
        self.build(middle, RUIN, &doors[..3], rng);
        self.shrines.push(Self::center(middle));
        Some(())
    }

    /// A crooked line of rocks, with gaps. It keeps a cell away from all that is paved.
    fn add_ridge(&mut self, rng: &mut Rng) {
        let bare: Vec<_> = Self::all_cells().filter(|&cell| self.is_bare_round(cell, 3)).collect();
        let Some(&(mut cell)) = rng.pick(&bare) else { return };
        let along = SIDES[rng.range(0..4) as usize];
        for length in 0..RIDGE_LENGTH {
            let from_gap = (length + RIDGE_GAP_TO_GAP - 3) % RIDGE_GAP_TO_GAP;
            let is_paved = |it| self.ground(it) == Ground::Paving;
            if !self.is_bare_round(cell, 0) || around(cell, 1).any(is_paved) {
                return;
            }
            if from_gap >= 2 {
                self.set(cell, Ground::Rock);
            }
            let aside = step(cell, [along[1], along[0]], rng.range(-1..2));
            if from_gap == 4 && self.is_bare_round(aside, 0) {
                cell = aside;
                self.set(cell, Ground::Rock);
            }
            cell = step(cell, along, 1);
        }
    }

    fn add_lone_obstacle(&mut self, rng: &mut Rng) {
        let cell = [rng.range(0..Self::COLUMNS), rng.range(0..Self::ROWS)];
        if around(cell, 2).all(|it| self.ground(it).is_open()) && self.is_bare_round(cell, 1) {
            let is_wooded = self.ground(cell) == Ground::Grass && rng.chance(2, 3);
            self.set(cell, if is_wooded { Ground::Tree } else { Ground::Rock });
        }
    }

    /// Finds two obstacles that meet only at a corner, and puts a rock beside them. A creature
    /// would see a way through such a slit, and never fit.
    fn close_a_slit(&mut self) -> bool {
        let blocks: [fn(Ground) -> bool; 2] = [|it| !it.is_open(), Ground::is_solid];
        let slit = Self::all_cells().find_map(|[x, y]| {
            let diagonals = [[[x, y], [x + 1, y + 1]], [[x + 1, y], [x, y + 1]]];
            blocks.into_iter().find_map(|blocks| {
                match diagonals.map(|cells| cells.map(|cell| blocks(self.ground(cell)))) {
                    [[true, true], [false, false]] => Some(diagonals[1][0]),
                    [[false, false], [true, true]] => Some(diagonals[0][0]),
                    _ => None,
                }
            })
        });
        slit.map(|cell| self.set(cell, Ground::Rock)).is_some()
    }

    /// Turns land that cannot be walked to into rock, or fails if a shrine or much land is there.
    fn fill_what_is_cut_off(&mut self) -> Option<()> {
        let (mut unvisited, mut frontier) = (self.clone(), vec![Self::MIDDLE]);
        while let Some(cell) = frontier.pop() {
            if unvisited.ground(cell).is_open() {
                unvisited.set(cell, Ground::Sea);
                frontier.extend(SIDES.map(|side| step(cell, side, 1)));
            }
        }
        let cut_off: Vec<_> =
            Self::all_cells().filter(|&it| unvisited.ground(it).is_open()).collect();
        cut_off.iter().for_each(|&cell| self.set(cell, Ground::Rock));
        while self.close_a_slit() {}
        let has_shrines = self.shrines.iter().all(|&at| self.ground_at(at).is_open());
        (has_shrines && cut_off.len() <= MOST_CUT_OFF).then_some(())
    }

    fn is_bare_round(&self, middle: Cell, reach: i32) -> bool {
        around(middle, reach).all(|cell| matches!(self.ground(cell), Ground::Grass | Ground::Sand))
    }
}

fn step([column, row]: Cell, [x, y]: Cell, times: i32) -> Cell {
    [column + x * times, row + y * times]
}

fn around(middle: Cell, reach: i32) -> impl Iterator<Item = Cell> {
    block(step(middle, [reach; 2], -1), step(middle, [reach; 2], 1))
}
