//! Lists what is near a move, each thing as the box of displacements at which the body overlaps it.

use alloc::vec::Vec;

use crate::geometry::{Bounds, Hull, Obstacle, Piece};
use crate::math::{between, dot, xy};
use crate::model::BodyConfig;
use crate::store::{Index, Part, Space};
use crate::{Cell, GridId, Id, Response, Shape};

/// How far a survey looks behind a move and at most ahead of it, in subpixels.
const BEHIND: i32 = 2 * 256;
const AHEAD: i32 = 32 * 256;

/// A move that is longer than this on both axes is left to the solver, which looks only along it.
const LONG: i32 = 32 * 256;

/// What is round one move of one body.
#[derive(Default)]
pub(crate) struct Survey {
    pub(super) hull: Hull,
    pub(super) delta: [i32; 2],
    /// The displacements that the survey is complete for.
    pub(super) range: Bounds,
    /// The boxes that the body slides along, if they are in the box of its move. The cells of one grid
    /// stand together.
    pub(super) blocks: Vec<Block>,
    /// The zones of all else that blocks the body there. Only the solver can tell what happens in those.
    pub(super) others: Vec<Bounds>,
    /// The zone of every solid in the range, and for a full tile the slot of its grid. The tiles of one
    /// grid come row after row.
    pub(super) solids: Vec<(Bounds, Option<u16>)>,
    /// The zone of each piece of a sensor, and whether the piece is a box.
    pub(super) sensors: Vec<(Bounds, bool)>,
}

#[derive(Clone, Copy)]
pub(super) struct Block {
    pub(super) zone: Bounds,
    pub(super) id: Id,
    pub(super) cell: Option<Cell>,
}

impl Survey {
    /// Whether a move runs so far along a slant that most of its box is nowhere near its path.
    #[inline(always)]
    pub(crate) fn is_long([x, y]: [i32; 2]) -> bool {
        !(-LONG..=LONG).contains(&x) && !(-LONG..=LONG).contains(&y)
    }

    /// Starts an empty survey for a move that is not long, and gives the area that it is to cover.
    /// That runs on to the end of the index's cell, where the next tile cache must end anyway.
    #[inline]
    pub(crate) fn begin(&mut self, hull: Hull, delta: [i32; 2]) -> Bounds {
        let (start, end) = (hull.bounds.min, hull.bounds.shift(delta));
        let cell = Index::cell_of(end).shift(xy(|k| -start[k]));
        let look = |is_ahead: bool| if is_ahead { AHEAD } else { BEHIND };
        let min = xy(|k| cell.min[k].max(delta[k].min(0) - look(delta[k] < 0)));
        let max = xy(|k| cell.max[k].min(delta[k].max(0) + look(delta[k] > 0)));
        (self.hull, self.delta) = (hull, delta);
        self.range = Bounds { min, max }.union(Bounds::ORIGIN);
        self.blocks.clear();
        self.others.clear();
        self.solids.clear();
        self.sensors.clear();
        hull.bounds.spread(self.range)
    }

    /// Adds the walls and tiles.
    #[inline]
    pub(crate) fn add_solids(&mut self, space: &Space, body: &BodyConfig) {
        let (area, noticed) = (self.hull.bounds.spread(self.range), body.responses.noticed());
        space.wall_parts(area, noticed, |part| self.add_part(part, body, area));
        let [blocking, turning] =
            [Response::Slide, Response::Bounce].map(|it| body.responses.at_least(it));
        for (key, grid) in space.grids.iter() {
            let wanted = |kind| grid.masks(kind).any.intersects(noticed);
            grid.touching(area.grow(grid.overhang), wanted, |cell| {
                let masks = grid.masks(cell.kind);
                if masks.full.intersects(blocking)
                    && !masks.full.intersects(turning)
                    && !body.unstoppable
                {
                    let zone = self.hull.bounds.zone(grid.square(cell));
                    self.solids.push((zone, key.slot.try_into().ok()));
                    self.add(GridId(key).into(), Some(cell), zone, true);
                } else {
                    grid.parts(GridId(key), cell).for_each(|part| self.add_part(part, body, area));
                }
            });
        }
    }

    /// Adds a body that stands. It `is_box` if it blocks just as a wall of its bounds would.
    #[inline]
    pub(crate) fn add_body(&mut self, id: Id, bounds: Bounds, is_box: bool) {
        self.add(id, None, self.hull.bounds.zone(bounds), is_box);
    }

    /// Whether the move may take the body into or out of a sensor.
    #[inline]
    pub(crate) fn may_cross_sensor(&self) -> bool {
        let swept = Bounds::ORIGIN.sweep(self.delta);
        let stays_in = |zone: Bounds| self.core(zone).holds(swept);
        self.sensors
            .iter()
            .any(|&(zone, is_box)| zone.overlaps(swept) && !(is_box && stays_in(zone)))
    }

    /// The part of a box's zone, edges included, in which the body is squarely beside or inside that
    /// box. A box must overlap it by a subpixel, and a circle must have its centre there.
    #[inline(always)]
    pub(super) fn core(&self, zone: Bounds) -> Bounds {
        zone.grow([-self.hull.radius.max(1); 2])
    }

    #[inline(never)]
    fn add_part(&mut self, part: Part<'_>, body: &BodyConfig, area: Bounds) {
        let response = part.surface.response(body);
        if response == Response::Ignore {
            return;
        }
        // A polygon's pieces are its edges, and a body that stops also hits it from deep inside.
        if response >= Response::Stop
            && matches!(part.placed.shape, Shape::Polygon(_))
            && part.overlaps(self.hull)
        {
            self.others.push(self.range.grow([1; 2]));
            self.solids.push((self.range.grow([1; 2]), None));
        }
        part.placed.pieces(area, false, |piece| {
            let is_sharp = piece.slope.is_none() && piece.hull.radius == 0;
            if !is_sharp && !Obstacle::new(Hull::sharp(area.grow([2; 2])), piece).holds([0; 2]) {
                return;
            }
            let (zone, is_box) =
                (self.hull.bounds.zone(piece.hull.bounds), is_sharp && piece.outward == [0; 2]);
            if response > Response::Cross {
                self.solids.push((zone, None));
                self.add(
                    part.id,
                    part.cell,
                    zone,
                    is_box && response == Response::Slide && !part.is_one_way(),
                );
            } else if !is_disc_round(piece, area) {
                self.sensors.push((zone, is_box));
            }
        });
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add(&mut self, id: Id, cell: Option<Cell>, zone: Bounds, is_box: bool) {
        match zone.overlaps(Bounds::ORIGIN.sweep(self.delta)) {
            true if is_box => self.blocks.push(Block { zone, id, cell }),
            true => self.others.push(zone),
            false => {}
        }
    }
}

/// Whether a piece is a disc that holds all of `area`.
fn is_disc_round(piece: Piece, area: Bounds) -> bool {
    let centre = piece.hull.position().raw();
    let [low, high] = [area.min, area.max].map(|corner| between(centre, corner));
    let farthest = xy(|k| low[k].abs().max(high[k].abs()));
    dot(farthest, farthest) < i128::from(piece.hull.radius).pow(2)
}
