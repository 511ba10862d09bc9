//! Draws the island: its water, its ground, and what stands on that.
//!
//! A terrain has 16 tiles, one for each set of corners that it covers. Those tiles are drawn half a
//! cell off, so that each corner lies in the middle of a cell and a shore follows the cells' edges:
//!
//! ```text
//!   ┌─────┬─────┐
//!   │  1╭─┼─╮2  │     four cells, and the tile between them
//!   ├───┼─┼─┼───┤
//!   │  4╰─┼─╯8  │
//!   └─────┴─────┘
//! ```

use std::sync::Arc;

use jostle::{Canvas, Facing, Rect, Rng, Sprite, Vec2};

use super::art::Art;
use super::palette::{FOAM, INK, SURF};
use crate::rules::{Ground, Island, TILE};

// The first tile of each kind in `tiles.png`, which has 16 to a row.
const SHALLOWS: usize = 0;
const SAND: usize = 64;
const GRASS: usize = 128;
const MEADOW: usize = 144;
const PAVING: usize = 160;
const PLANTS: usize = 176;
const DEEP_RIPPLE: usize = 192;
const PLANKS: usize = 208;
const RAILS: usize = 210;
const RUBBLE: usize = 214;
/// Shells, starfish, marks and driftwood.
const FLOTSAM: [usize; 4] = [186, 187, 190, 191];
/// Add this to a terrain's first tile for the one that it covers whole.
const WHOLE: usize = 15;
/// How long each of the water's four frames shows, in ticks.
const WAVE_TICKS: u32 = 18;

type Cell = [i32; 2];

/// The pictures of an island, as far as they never change.
#[derive(Clone, Debug, Hash)]
pub(super) struct Land {
    /// All that is dry. It is clear where water shows.
    dry: Sprite,
    /// The water's tile at the top left corner of each cell, with one more column and row.
    water: Arc<[u8]>,
}

impl Land {
    pub(super) fn new(island: &Island, art: &Art) -> Self {
        let is_dry = |cell| !is_wet(island.ground(cell));
        let is_shallow = |cell| around(cell).any(|near| island.ground(near) != Ground::Sea);
        let water = |cell| match corners(cell, &is_dry) {
            0 => (SHALLOWS + corners(cell, &is_shallow)) as u8,
            dry => (SAND + dry) as u8,
        };
        Self { dry: paint(island, art), water: cells(Island::BOUNDS).map(water).collect() }
    }

    /// Draws all that lies flat.
    pub(super) fn draw(&self, screen: &mut Canvas, island: &Island, art: &Art, ticks: u32) {
        let frame = (ticks / WAVE_TICKS % 4) as usize;
        for cell @ [column, row] in cells(screen.visible()) {
            let at = corner(cell) - Vec2::px(TILE / 2, TILE / 2);
            let index = (row * (Island::COLUMNS + 1) + column) as usize;
            match usize::from(self.water[index]) {
                tile if tile == SAND + WHOLE => {}
                SHALLOWS if noise(cell).is_multiple_of(5) => {
                    screen.sprite(&art.tiles[SHALLOWS], at);
                    screen.sprite(&art.tiles[DEEP_RIPPLE + (frame + index) % 4], at);
                }
                tile => screen.sprite(&art.tiles[tile + 16 * frame], at),
            }
        }
        for cell in cells(screen.visible()) {
            if let Ground::Stream(flow) = island.ground(cell) {
                draw_current(screen, cell, flow, ticks);
            }
        }
        screen.sprite(&self.dry, Vec2::ZERO);
    }
}

/// Lays down rubble, and stands walls, rocks and trees among the actors.
pub(super) fn draw_obstacles(screen: &mut Canvas, island: &Island, art: &Art) {
    for cell @ [column, row] in cells(screen.visible().grow(2 * TILE)) {
        let hitbox = Rect::at(corner(cell), Vec2::px(TILE, TILE));
        match island.ground(cell) {
            Ground::Rubble => screen.sprite(&art.tiles[RUBBLE], hitbox.position()),
            Ground::Rock => screen.actor(&art.rocks[noise(cell) % art.rocks.len()], hitbox),
            Ground::Tree => {
                // Trees of one kind stand together.
                let tree = &art.trees[noise([column / 8, row / 8]) % art.trees.len()];
                screen.actor(tree.look().shift(Vec2::px(0, 2)), hitbox);
            }
            Ground::Wall => {
                let joins =
                    |x, y| usize::from(island.ground([column + x, row + y]) == Ground::Wall);
                let sides = joins(-1, 0) + 2 * joins(1, 0) + 4 * joins(0, -1) + 8 * joins(0, 1);
                screen.actor(&art.walls[sides], hitbox);
                if joins(0, 1) == 0 {
                    screen.fill_rect(Rect::new(hitbox.x, hitbox.bottom(), TILE, 3), INK.alpha(70));
                }
            }
            _ => {}
        }
    }
}

/// A streak of foam, which crosses its cell the way that the stream flows.
fn draw_current(screen: &mut Canvas, cell: Cell, flow: Facing, ticks: u32) {
    let (way, noise) = (flow.vector(), noise(cell) as u32);
    let along = ((ticks / 2).wrapping_add(noise) % 16) as i32 - 8;
    let across = Vec2::new(way.y, way.x) * ((noise / 16 % 7) as i32 - 3);
    let head = corner(cell) + Vec2::px(TILE / 2, TILE / 2) + way * along + across;
    screen.line(head - way * (4 - along.abs() / 2), head, SURF);
    screen.point(head, FOAM);
}

fn paint(island: &Island, art: &Art) -> Sprite {
    let [width, height] = Island::BOUNDS.size().floor();
    let mut picture = Canvas::new(width as u32, height as u32);
    let ground = |cell| island.ground(cell);
    let is_dry = |cell| !is_wet(ground(cell));
    let is_green = |cell| ground(cell) != Ground::Sand && around(cell).all(is_dry);
    let is_paved = |cell| match ground(cell) {
        Ground::Wall | Ground::Rubble => is_green(cell),
        other => other == Ground::Paving,
    };
    let is_meadow = |cell @ [column, row]: Cell| {
        let patches = around(cell).filter(|&[x, y]| noise([x / 3, y / 2]) % 5 < 2).count();
        patches > 4
            && [[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1]]
                .iter()
                .all(|[x, y]| is_green([column + x, row + y]))
    };
    for cell in cells(Island::BOUNDS).filter(|&cell| corners(cell, &is_dry) == WHOLE) {
        let at = corner(cell) - Vec2::px(TILE / 2, TILE / 2);
        picture.sprite(&art.tiles[SAND + WHOLE], at);
        picture.sprite(&art.tiles[GRASS + corners(cell, &is_green)], at);
        picture.sprite(&art.tiles[MEADOW + corners(cell, &is_meadow)], at);
        picture.sprite(&art.tiles[PAVING + corners(cell, &is_paved)], at);
    }
    for cell in cells(Island::BOUNDS) {
        let (at, noise) = (corner(cell), noise(cell));
        match ground(cell) {
            Ground::Bridge(flow) => paint_bridge(&mut picture, island, art, cell, flow),
            Ground::Grass if is_green(cell) && noise % 3 == 0 => {
                // Half of the plants are one of the first four, which are tufts of grass.
                let kinds = if noise % 2 == 0 { 4 } else { 10 };
                picture.sprite(&art.tiles[PLANTS + noise / 6 % kinds], at);
            }
            Ground::Sand if around(cell).all(is_dry) && noise % 7 == 0 => {
                picture.sprite(&art.tiles[FLOTSAM[noise / 7 % FLOTSAM.len()]], at);
            }
            _ => {}
        }
    }
    Sprite::new(picture.into_image())
}

fn paint_bridge(picture: &mut Canvas, island: &Island, art: &Art, cell: Cell, flow: Facing) {
    let planks = PLANKS + usize::from(matches!(flow, Facing::Left | Facing::Right));
    picture.sprite(&art.tiles[planks], corner(cell));
    for (rail, [x, y]) in (RAILS..).zip([[0, -1], [0, 1], [-1, 0], [1, 0]]) {
        if matches!(island.ground([cell[0] + x, cell[1] + y]), Ground::Sea | Ground::Stream(_)) {
            picture.sprite(&art.tiles[rail], corner(cell));
        }
    }
}

/// Whether water shows on this ground, or under it.
fn is_wet(ground: Ground) -> bool {
    matches!(ground, Ground::Sea | Ground::Stream(_) | Ground::Bridge(_))
}

/// The cells of the island that `area` touches, and one more column and row.
fn cells(area: Rect) -> impl Iterator<Item = Cell> {
    let [left, top] = area.position().floor().map(|edge| (edge / TILE).max(0));
    let right = (area.right().floor() / TILE + 1).min(Island::COLUMNS);
    let bottom = (area.bottom().floor() / TILE + 1).min(Island::ROWS);
    (top..bottom + 1).flat_map(move |row| (left..right + 1).map(move |column| [column, row]))
}

/// A cell and its eight neighbours.
fn around([column, row]: Cell) -> impl Iterator<Item = Cell> {
    (0..9).map(move |index| [column + index % 3 - 1, row + index / 3 - 1])
}

fn corner([column, row]: Cell) -> Vec2 {
    Vec2::px(column * TILE, row * TILE)
}

/// Which of the four cells round a cell's top left corner a terrain covers, as bits.
fn corners([column, row]: Cell, covers: &dyn Fn(Cell) -> bool) -> usize {
    (0..4).map(|bit| usize::from(covers([column - 1 + bit % 2, row - 1 + bit / 2])) << bit).sum()
}

/// A number that is always the same for one cell.
pub(super) fn noise([column, row]: Cell) -> usize {
    usize::from(Rng::new((column * 1000 + row) as u64).bits() as u16)
}
