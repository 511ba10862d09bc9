//! The collision world: walls in bits of 4 px, the core and the field's edge.

use jostle::{
    Cell, Filter, Grid, GridId, Groups, Impact, Normal, Rect, Result, Tile, Vec2, Wall, World,
};

use crate::layout::{Bit, FIELD, Layout};

/// The side of a bit in pixels, and how many lie along a side of the field.
pub(crate) const BIT: i32 = 4;
pub(crate) const BITS: i32 = FIELD.w.floor() / BIT;
/// How many bits a shot clears, side by side.
const BLAST_WIDTH: i32 = 4;
/// The firewall within this many pixels of the core is its shell.
const SHELL: i32 = 8;

/// Who is what, to the collision world.
pub(crate) mod group {
    use jostle::Groups;

    pub(crate) const FIREWALL: Groups = Groups::bit(1);
    pub(crate) const SILICON: Groups = Groups::bit(2);
    pub(crate) const COOLANT: Groups = Groups::bit(3);
    pub(crate) const EDGE: Groups = Groups::bit(4);
    pub(crate) const CORE: Groups = Groups::bit(5);
    pub(crate) const PICKUP: Groups = Groups::bit(6);
    /// Every tank. One that can be hit is in one of the next two as well.
    pub(crate) const TANK: Groups = Groups::bit(7);
    pub(crate) const PLAYER: Groups = Groups::bit(8);
    pub(crate) const ENEMY: Groups = Groups::bit(9);
    pub(crate) const PLAYER_SHOT: Groups = Groups::bit(10);
    pub(crate) const ENEMY_SHOT: Groups = Groups::bit(11);

    pub(crate) const HARD: Groups = SILICON.union(EDGE);
    pub(crate) const STOPS_SHOTS: Groups = HARD.union(FIREWALL).union(CORE);
    pub(crate) const STOPS_TANKS: Groups = STOPS_SHOTS.union(COOLANT).union(TANK);
}

/// The tag of everything in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Thing {
    Bits,
    Edge,
    Core,
    Tank,
    Shot,
    Pickup,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Field {
    pub(crate) world: World<Thing>,
    /// The level as it began.
    pub(crate) layout: Layout,
    grid: GridId,
}

impl Field {
    pub(crate) fn new(layout: Layout) -> Result<Self> {
        let mut grid = Grid::new(BITS as u32, BITS as u32, [BIT, BIT])?.tag(Thing::Bits);
        grid.set_tile(Bit::Firewall as u16, Tile::full().groups(group::FIREWALL))?;
        grid.set_tile(Bit::Silicon as u16, Tile::full().groups(group::SILICON))?;
        grid.set_tile(Bit::Coolant as u16, Tile::full().groups(group::COOLANT))?;
        for &(bit, area) in &layout.walls {
            bits_in(area).try_for_each(|[column, row]| grid.set_cell(column, row, bit as u16))?;
        }

        let mut world = World::default();
        for side in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
            let beyond = FIELD.translate(side * FIELD.w);
            world.add_wall(Wall::new(beyond).groups(group::EDGE).tag(Thing::Edge))?;
        }
        if let Some(core) = layout.core {
            world.add_wall(Wall::new(core).groups(group::CORE).tag(Thing::Core))?;
        }
        Ok(Self { grid: world.add_grid(grid)?, world, layout })
    }

    /// Outside the field, it is floor.
    pub(crate) fn bit(&self, [column, row]: [i32; 2]) -> Bit {
        const KINDS: [Bit; 4] = [Bit::Floor, Bit::Firewall, Bit::Silicon, Bit::Coolant];
        KINDS[usize::from(self.world.cell(self.grid, column, row).unwrap_or(0))]
    }

    pub(crate) fn set_bit(&mut self, [column, row]: [i32; 2], bit: Bit) -> Result {
        Ok(self.world.set_cell(self.grid, column, row, bit as u16)?)
    }

    pub(crate) fn is_free(&self, area: Rect, of: Groups) -> bool {
        self.world.is_free(area, of) == Ok(true)
    }

    /// The first thing that a box would meet on a move.
    pub(crate) fn cast(
        &self,
        from: Rect,
        by: Vec2,
        of: impl Into<Filter>,
    ) -> Option<Impact<Thing>> {
        self.world.cast(from, by, of).ok()?
    }

    /// Clears a strip of `breakable` bits, 4 px deep and 16 px wide, where a shot hit `cells`.
    /// Gives a kind of bit that was hit and broke, if any did.
    ///
    /// ```text
    ///   ████████        ████████
    ///   ████████   →    ██    ██
    ///      ▲▲
    /// ```
    pub(crate) fn blast(
        &mut self,
        center: Vec2,
        normal: Normal,
        cells: &[Cell],
        breakable: &[Bit],
    ) -> Result<Option<Bit>> {
        let across = usize::from(normal == Normal::LEFT || normal == Normal::RIGHT);
        let first = ([center.x, center.y][across] / BIT).round() - BLAST_WIDTH / 2;
        let mut broke = None;
        for cell in cells {
            let Some(&hit) = breakable.iter().find(|&&bit| bit as u16 == cell.kind) else {
                continue;
            };
            broke = Some(hit);
            let mut place = [cell.column, cell.row];
            for line in first..first + BLAST_WIDTH {
                place[across] = line;
                if breakable.contains(&self.bit(place)) {
                    self.set_bit(place, Bit::Floor)?;
                }
            }
        }
        Ok(broke)
    }

    /// The core with the room round it that its shell may take.
    pub(crate) fn sanctum(&self) -> Option<Rect> {
        self.layout.core.map(|core| core.grow(SHELL))
    }

    /// The bits round the core that began as firewall.
    pub(crate) fn shell(&self) -> impl Iterator<Item = [i32; 2]> {
        let firewall = self.layout.walls.iter().filter(|&&(bit, _)| bit == Bit::Firewall);
        let in_sanctum = |&place: &_| self.sanctum().is_some_and(|it| it.overlaps(square(place)));
        firewall.flat_map(|&(_, area)| bits_in(area)).filter(in_sanctum)
    }

    /// Builds the core's shell anew, but for where a tank stands.
    pub(crate) fn rebuild_shell(&mut self, bit: Bit) -> Result {
        let room = self.shell().filter(|&place| self.is_free(square(place), group::TANK));
        room.collect::<Vec<_>>().into_iter().try_for_each(|place| self.set_bit(place, bit))
    }
}

fn square(place: [i32; 2]) -> Rect {
    Rect::at(Vec2::from(place) * BIT, Vec2::px(BIT, BIT))
}

/// The columns and rows of the bits in an area whose edges lie between bits.
fn bits_in(area: Rect) -> impl Iterator<Item = [i32; 2]> {
    let [left, top] = (area.position() / BIT).floor();
    let [right, bottom] = ((area.position() + area.size()) / BIT).floor();
    (top..bottom).flat_map(move |row| (left..right).map(move |column| [column, row]))
}
