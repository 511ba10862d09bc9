//! The ground: what each cell of the island is, and what it blocks.

mod generate;

use jostle::{Facing, Fx, Grid, GridId, Rect, Result, Tile, Vec2, Wall, World};

use super::bodies::{AFLOAT, CROWD, Thing, WALLS, WATER};

/// The side of a cell, in pixels.
pub(crate) const TILE: i32 = 16;
/// How fast a stream carries what is in it, in pixels a tick.
const CURRENT: Fx = Fx::ratio(1, 2);

// The kinds of tile in the collision grid. A stream has one for each way that it can flow.
const OPEN: u16 = 0;
const SOLID: u16 = 1;
const SEA: u16 = 2;
const STREAM: u16 = 3;

/// A column and a row.
pub(crate) type Cell = [i32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ground {
    Sea,
    /// It flows this way.
    Stream(Facing),
    /// The stream beneath it flows this way.
    Bridge(Facing),
    Sand,
    Grass,
    Paving,
    Wall,
    Rock,
    Tree,
    /// What a beetle or the giant leaves of a wall, a rock or a tree.
    Rubble,
}

impl Ground {
    pub(crate) fn is_water(self) -> bool {
        matches!(self, Self::Sea | Self::Stream(_))
    }

    pub(crate) fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Rock | Self::Tree)
    }

    /// Whether one can walk on it.
    pub(crate) fn is_open(self) -> bool {
        !self.is_water() && !self.is_solid()
    }

    fn tile(self) -> u16 {
        match self {
            Self::Sea => SEA,
            Self::Stream(flow) => STREAM + flow as u16,
            _ if self.is_solid() => SOLID,
            _ => OPEN,
        }
    }
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Island {
    /// Row by row.
    cells: Vec<Ground>,
    pub(crate) shrines: Vec<Vec2>,
    /// The places on the beach at which creatures come ashore.
    pub(super) shores: Vec<Vec2>,
}

impl Island {
    pub(crate) const COLUMNS: i32 = 64;
    pub(crate) const ROWS: i32 = 48;
    pub(crate) const BOUNDS: Rect = Rect::px(0, 0, Self::COLUMNS * TILE, Self::ROWS * TILE);
    /// The cell of the lantern.
    pub(crate) const MIDDLE: Cell = [Self::COLUMNS / 2, Self::ROWS / 2];

    /// Outside the map, all is sea.
    pub(crate) fn ground(&self, cell: Cell) -> Ground {
        Self::index(cell).map_or(Ground::Sea, |index| self.cells[index])
    }

    pub(crate) fn ground_at(&self, point: Vec2) -> Ground {
        self.ground(Self::cell_at(point))
    }

    pub(crate) fn cell_at(point: Vec2) -> Cell {
        point.floor().map(|pixel| pixel.div_euclid(TILE))
    }

    pub(crate) fn center(cell: Cell) -> Vec2 {
        Vec2::from(cell) * TILE + Vec2::px(TILE / 2, TILE / 2)
    }

    /// The cells that a box overlaps.
    pub(crate) fn cells_under(area: Rect) -> impl Iterator<Item = Cell> {
        let last = area.position() + area.size() - Vec2::new(Fx::STEP, Fx::STEP);
        block(Self::cell_at(area.position()), Self::cell_at(last))
    }

    /// Whether a cell is part of a passage that is at most two cells wide, or of a bridge.
    pub(super) fn is_gap(&self, [column, row]: Cell) -> bool {
        let is_narrow = |[x, y]: Cell| {
            let blocks = |steps: i32| !self.ground([column + x * steps, row + y * steps]).is_open();
            (blocks(-1) && (blocks(1) || blocks(2))) || (blocks(1) && blocks(-2))
        };
        match self.ground([column, row]) {
            Ground::Bridge(_) => true,
            ground => ground.is_open() && (is_narrow([1, 0]) || is_narrow([0, 1])),
        }
    }

    /// Gives a world this ground, with a wall all round it.
    pub(super) fn add_to(&self, world: &mut World<Thing>) -> Result<GridId> {
        let mut grid = Grid::new(Self::COLUMNS as u32, Self::ROWS as u32, [TILE; 2])?;
        grid.set_tile(SOLID, Tile::full().groups(WALLS))?;
        grid.set_tile(SEA, Tile::full().groups(WATER))?;
        for flow in [Facing::Down, Facing::Up, Facing::Left, Facing::Right] {
            let stream = Ground::Stream(flow).tile();
            grid.set_tile(stream, Tile::full().groups(WATER))?;
            grid.set_tile_drift(stream, flow.vector() * CURRENT, CROWD | AFLOAT)?;
        }
        for cell @ [column, row] in Self::all_cells() {
            grid.set_cell(column, row, self.ground(cell).tile())?;
        }
        for side in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
            let beyond = Vec2::new(side.x * Self::BOUNDS.w, side.y * Self::BOUNDS.h);
            world.add_wall(
                Wall::new(Self::BOUNDS.translate(beyond)).groups(WALLS).tag(Thing::Other),
            )?;
        }
        Ok(world.add_grid(grid.tag(Thing::Other))?)
    }

    /// Changes a cell, here and in the grid that [`Self::add_to`] made.
    pub(super) fn change(
        &mut self,
        cell @ [column, row]: Cell,
        ground: Ground,
        world: &mut World<Thing>,
        grid: GridId,
    ) -> Result {
        self.set(cell, ground);
        world.set_cell(grid, column, row, ground.tile())?;
        Ok(())
    }

    fn set(&mut self, cell: Cell, ground: Ground) {
        if let Some(index) = Self::index(cell) {
            self.cells[index] = ground;
        }
    }

    pub(crate) fn all_cells() -> impl Iterator<Item = Cell> {
        block([0, 0], [Self::COLUMNS - 1, Self::ROWS - 1])
    }

    fn index([column, row]: Cell) -> Option<usize> {
        ((0..Self::COLUMNS).contains(&column) && (0..Self::ROWS).contains(&row))
            .then(|| (row * Self::COLUMNS + column) as usize)
    }
}

/// The cells from one corner to the other, both included.
fn block([left, top]: Cell, [right, bottom]: Cell) -> impl Iterator<Item = Cell> {
    (top..=bottom).flat_map(move |row| (left..=right).map(move |column| [column, row]))
}
