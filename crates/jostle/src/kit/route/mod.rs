//! A path for one body, from here to there.

mod search;

use jostle_assets::{Level, Movement};
use jostle_collide::{Fx, Rect, Vec2};
use serde::{Deserialize, Serialize};

pub use search::RouteError;
use search::Search;

/// A path from here to there, as waypoints, for a body of one size and one kind of movement.
///
/// The whole body fits all along the straight line from each waypoint to the next, so it cuts no
/// corner. A route suits one body with a goal of its own. For a crowd that shares a goal, a
/// [`FlowField`](crate::FlowField) costs less.
///
/// ```
/// # use jostle::*;
/// let wall = Rect::px(32, 0, 16, 48);
/// let fits = |place: Rect| !place.overlaps(wall);
/// let slime = Rect::px(16, 0, 16, 16);
/// let mut route = Route::find(Rect::px(0, 0, 80, 64), slime, Vec2::px(48, 0), 8, fits)?;
///
/// assert_eq!(route.waypoints(), [Vec2::px(16, 48), Vec2::px(48, 48), Vec2::px(48, 0)]);
/// assert_eq!(route.follow(slime, 2), Vec2::px(0, 2), "down, to go round the wall");
/// # Ok::<(), RouteError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Route {
    waypoints: Vec<Vec2>,
}

impl Route {
    /// A route over a level's map that brings the centre of `body` to `point`. If the body does not
    /// fit there, the goal is the [nearest place](Level::free_place_near) where it does.
    ///
    /// It goes round all that blocks `movement`, and takes no notice of other bodies.
    ///
    /// # Errors
    ///
    /// If there is no way, or the map has over 4 million tiles.
    pub fn on<T: Copy>(
        level: &Level<T>,
        body: Rect,
        movement: Movement,
        point: Vec2,
    ) -> Result<Self, RouteError> {
        let goal = level.free_place_near(Rect::centered(point, body.size()), movement);
        let goal = goal.ok_or(RouteError::NoWay)?.position();
        // The lattice lines up with the tiles, and with their halves where those are whole pixels.
        let spacing = level.map().tile_size().floor().map(|side| side / (2 - side % 2));
        let fits = |place| level.is_free(place, movement);
        Ok(Self { waypoints: Search::new(level.map().bounds(), body, goal, spacing, fits)?.run()? })
    }

    /// A route within `area` that brings the top left of `body` to `goal`.
    ///
    /// `fits` says whether a box is free of all that blocks the body. The search is A*, over a node
    /// every `spacing` pixels from the area's top left. The body finds a gap of exactly its width
    /// if the nodes, the start or the goal line up with it.
    ///
    /// # Errors
    ///
    /// If there is no way, or `spacing` is under 1 or gives over 16 million nodes.
    pub fn find(
        area: Rect,
        body: Rect,
        goal: Vec2,
        spacing: i32,
        fits: impl FnMut(Rect) -> bool,
    ) -> Result<Self, RouteError> {
        Ok(Self { waypoints: Search::new(area, body, goal, [spacing; 2], fits)?.run()? })
    }

    /// The places that the body's top left has yet to reach. The last is the goal, and there are none
    /// once it has arrived.
    pub fn waypoints(&self) -> &[Vec2] {
        &self.waypoints
    }

    /// A body's move for this tick, of at most `speed` pixels. It is zero at the route's end.
    ///
    /// A move that reaches a waypoint ends there, which lines the body up with a narrow gap, and
    /// takes that waypoint off the route.
    pub fn follow(&mut self, body: Rect, speed: impl Into<Fx>) -> Vec2 {
        let Some(&next) = self.waypoints.first() else { return Vec2::ZERO };
        let to = body.position().move_toward(next, speed);
        if to == next {
            self.waypoints.remove(0);
        }
        to - body.position()
    }
}
