//! The ways round the island. One flow field for each goal serves any number of creatures.

use jostle::{FlowField, Fx, Rect, Result, Vec2};

use super::{Ground, Island, TILE};

/// A field has a node in each cell, so it finds the ways of a box that fills one.
const CELL: Vec2 = Vec2::px(TILE, TILE);
/// How far along its way a walker looks, in pixels. Aiming ahead rounds off the corners.
const LOOK_AHEAD: i32 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The nearest hero who stands.
    Hero,
    Lantern,
    /// The nearest hero who is down, or else the shrine that is awake.
    Errand,
}

/// The ways to each [`Goal`], for those who are kept to land and for those who cross water.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Paths([[FlowField; 2]; 3]);

impl Paths {
    pub(super) fn new(island: &Island) -> Result<Self> {
        let field = |wet| FlowField::new(Island::BOUNDS, CELL, TILE, fits(island, wet));
        let fields = [field(false)?, field(true)?];
        Ok(Self([fields.clone(), fields.clone(), fields]))
    }

    pub(super) fn lead_to(&mut self, goal: Goal, places: &[Vec2]) {
        for field in &mut self.0[goal as usize] {
            field.set_goals(places.iter().map(|&at| Rect::at(at, Vec2::ZERO)));
        }
    }

    /// Follows a change to the ground within `area`.
    pub(super) fn refresh(&mut self, island: &Island, area: Rect) {
        for [dry, wet] in &mut self.0 {
            dry.refresh(area, fits(island, false));
            wet.refresh(area, fits(island, true));
        }
    }

    /// The direction in which to set out for a goal, at any length. `None` if there is no way.
    pub(crate) fn way(&self, from: Vec2, goal: Goal, crosses_water: bool) -> Option<Vec2> {
        let field = &self.0[goal as usize][usize::from(crosses_water)];
        Some(field.velocity(Rect::centered(from, CELL), LOOK_AHEAD))
            .filter(|&way| way != Vec2::ZERO)
    }

    /// How far it is to a goal, in pixels along the axes. `None` if there is no way.
    pub(crate) fn distance(&self, from: Vec2, goal: Goal, crosses_water: bool) -> Option<Fx> {
        self.0[goal as usize][usize::from(crosses_water)].distance(Rect::centered(from, CELL))
    }
}

fn fits(island: &Island, crosses_water: bool) -> impl Fn(Rect) -> bool {
    let passes = move |ground: Ground| ground.is_open() || (crosses_water && ground.is_water());
    move |place| Island::cells_under(place).all(|cell| passes(island.ground(cell)))
}
