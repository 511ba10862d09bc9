//! The ways to the players and to the core, for tanks that shoot their way through firewall.

use jostle::{FlowField, Rect, Result, Vec2};

use super::shot::SIZE;
use super::{Field, Tank, group};
use crate::heading::Heading;
use crate::layout::{FIELD, TILE};
use crate::rules::Steering;

/// The pixels from one lane to the next.
const LANE: i32 = 8;
const TANK: Vec2 = Vec2::px(TILE, TILE);

#[derive(Clone, Debug, Hash)]
pub(crate) struct Routes {
    /// It leaves the core's shell alone.
    pub(crate) to_players: FlowField,
    pub(crate) to_core: FlowField,
}

impl Routes {
    pub(crate) fn new(field: &Field) -> Result<Self> {
        let to_players = FlowField::new(FIELD, TANK, LANE, |way| spares_core(field, way))?;
        let mut to_core = FlowField::new(FIELD, TANK, LANE, |way| can_dig(field, way))?;
        to_core.set_goals(field.layout.core);
        Ok(Self { to_players, to_core })
    }

    /// Takes in that walls have changed in an area.
    pub(crate) fn refresh(&mut self, field: &Field, area: Rect) {
        self.to_players.refresh(area, |way| spares_core(field, way));
        self.to_core.refresh(area, |way| can_dig(field, way));
    }
}

/// Which way a route leads a tank, if there is one from where it is.
pub(crate) fn follow(route: &FlowField, tank: &Tank, steering: Steering) -> Option<Heading> {
    let crossing = Rect::at(nearest_crossing(tank.frame().position()), TANK);
    Heading::toward(route.velocity(crossing, 1)).map(|way| steering.allow(way, tank.facing))
}

/// The nearest place at which a tank is in a lane on both axes.
pub(super) fn nearest_crossing(at: Vec2) -> Vec2 {
    Vec2::px((at.x / LANE).round(), (at.y / LANE).round()) * LANE
}

/// Whether a tank can stand in `way`, or drive along it, if it fires as it goes. A sliver of
/// firewall at the side bars the way, since shots fly past it.
fn can_dig(field: &Field, way: Rect) -> bool {
    let line_of_fire = match way.size() {
        TANK => way,
        Vec2 { x, y } if x > y => Rect::centered(way.center(), Vec2::new(x, SIZE.y)),
        Vec2 { y, .. } => Rect::centered(way.center(), Vec2::new(SIZE.x, y)),
    };
    field.is_free(way, group::HARD | group::COOLANT | group::CORE)
        && field.is_free(way, group::FIREWALL) == field.is_free(line_of_fire, group::FIREWALL)
}

fn spares_core(field: &Field, way: Rect) -> bool {
    let near_core = field.sanctum().is_some_and(|sanctum| sanctum.overlaps(way));
    can_dig(field, way) && (!near_core || field.is_free(way, group::FIREWALL))
}
