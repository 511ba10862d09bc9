//! A level whose map is one of a world's, so that its edges lead on.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use jostle_collide::{Groups, Rect, Vec2};

use super::placed::PlacedMap;
use super::{Level, solids};
use crate::map::placement::{corners, enclose};
use crate::map::{Edits, Map, MapWorld};

#[derive(Clone)]
pub(super) struct Joined {
    pub(super) world: MapWorld,
    /// By map, the changes as they were when the level's own map was entered.
    pub(super) edits: Arc<[Arc<Edits>]>,
    pub(super) neighbours: Vec<PlacedMap>,
}

impl Hash for Joined {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.world, &self.edits).hash(state);
        self.neighbours.iter().for_each(|neighbour| neighbour.edits.hash(state));
    }
}

impl<T: Copy + Default> Level<T> {
    /// Puts one map of a world in play, joined to its [neighbours](MapWorld::neighbours).
    ///
    /// The level has that map's coordinates. The neighbours are drawn with it and block as they do
    /// at home, and the edge blocks only where there is none. So a body walks off the map as it
    /// walks on it, and [`beyond`](Self::beyond) says when it is time to [`enter`](Self::enter) the
    /// next.
    pub fn in_world(world: &MapWorld, map: &Map) -> Self {
        let edits = vec![Arc::default(); world.maps().len()];
        Self::join(world, map, edits.into(), Groups::ALL)
    }

    /// Goes on to another map: a neighbour, or one that a door leads to.
    ///
    /// [`world`](Self::world) starts afresh, in that map's coordinates, so add the hero to it again.
    /// In a level that is [in a world](Self::in_world), the changes to each map are kept for the next
    /// visit.
    pub fn enter(&mut self, map: &Map) {
        let Some(Joined { world, edits, .. }) = &self.joined else {
            return *self = Self::alone(map, self.own.riders);
        };
        let mut edits = edits.to_vec();
        for placed in self.maps().filter(|placed| world.holds(&placed.map)) {
            edits[placed.map.index()] = placed.edits.clone();
        }
        *self = Self::join(world, map, edits.into(), self.own.riders);
    }

    fn join(maps: &MapWorld, map: &Map, edits: Arc<[Arc<Edits>]>, riders: Groups) -> Self {
        let place = |other: &Map| {
            let edits =
                if maps.holds(other) { edits[other.index()].clone() } else { Arc::default() };
            PlacedMap::new(other, other.world_position() - map.world_position(), edits, riders)
        };
        let mut neighbours: Vec<_> = maps.neighbours(map).map(place).collect();
        let areas = neighbours.iter().map(|placed| placed.map.bounds().translate(placed.shift));
        let rim = rim(&areas.chain([map.bounds()]).collect::<Vec<_>>());
        let mut level = Self::fill(place(map), &rim);
        for neighbour in &mut neighbours {
            // This fails only for what lies past the collision world's reach, where no body can go.
            _ = neighbour.add_cells(&mut level.world).and(neighbour.add_objects(&mut level.world));
        }
        level.joined = Some(Joined { world: maps.clone(), edits, neighbours });
        level
    }
}

impl<T> Level<T> {
    /// The box round its map, or in a world, round all the maps that lie beside it, near or far. A
    /// camera that keeps inside this does not jump when the next map is entered.
    pub fn bounds(&self) -> Rect {
        let own = &self.map().0;
        let all = self.joined.iter().flat_map(|joined| joined.world.maps());
        let beside = all.filter(|map| map.0.place.plane == own.place.plane);
        let areas = beside.map(|map| map.0.world_bounds().translate(-own.place.origin));
        areas.fold(own.bounds, |all, area| enclose([corners(all), corners(area)].as_flattened()))
    }

    /// The neighbour that holds a point of this level, and that point in the neighbour's own
    /// coordinates. It is `None` on the level's own map. Ask it of the hero's centre.
    pub fn beyond(&self, point: Vec2) -> Option<(Map, Vec2)> {
        let (map, point) = self.joined.as_ref()?.world.beyond(self.map(), point)?;
        Some((map.clone(), point))
    }
}

/// Walls round the outside of all these areas together.
fn rim(areas: &[Rect]) -> Vec<Rect> {
    let walls = areas.iter().flat_map(|&area| solids::edge(area)).collect();
    areas.iter().fold(walls, |walls: Vec<_>, &area| {
        walls.into_iter().flat_map(|wall| outside(wall, area)).collect()
    })
}

/// The parts of `wall` that lie outside `area`.
fn outside(wall: Rect, area: Rect) -> impl Iterator<Item = Rect> {
    let (top, bottom) =
        (area.y.clamp(wall.y, wall.bottom()), area.bottom().clamp(wall.y, wall.bottom()));
    let parts = match wall.overlaps(area) {
        false => [wall, Rect::default(), Rect::default(), Rect::default()],
        true => [
            Rect { h: top - wall.y, ..wall },
            Rect { y: bottom, h: wall.bottom() - bottom, ..wall },
            Rect::new(wall.x, top, area.x - wall.x, bottom - top),
            Rect::new(area.right(), top, wall.right() - area.right(), bottom - top),
        ],
    };
    parts.into_iter().filter(|part| part.w.raw() > 0 && part.h.raw() > 0)
}
