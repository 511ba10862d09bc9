//! From the benchmark's map to a world.

use super::collide::{Body, BodyId, Circle, Grid, Groups, Response, Shape, Tile, Wall, World};
use super::{IN_RANGE, SENSORS, TILES, WALKERS, rect, vec2};
use crate::data::{HERO_SENSOR, Map, NUDGE, PILLAR_RADIUS, Props, SLOPE, SMALL_TILE, TILE};

/// The world of a map with its props, and the hero if there is one.
pub fn build(map: &Map) -> (World, Option<BodyId>) {
    let mut world = World::new();
    world.add_grid(grid(map)).expect(IN_RANGE);
    let hero = add_props(&mut world, &map.props);
    (world, hero)
}

fn grid(map: &Map) -> Grid {
    let mut grid = Grid::new(map.side as u32, map.side as u32, [TILE; 2]).expect(IN_RANGE);
    let mut fill = |kind, tile: Tile, cells: &mut dyn Iterator<Item = [i32; 2]>| {
        let mut cells = cells.peekable();
        // A bare map must not pay for kinds of tile that it does not show.
        if cells.peek().is_some() {
            grid.set_tile(kind, tile.groups(TILES)).expect(IN_RANGE);
        }
        cells.for_each(|[column, row]| grid.set_cell(column, row, kind).expect(IN_RANGE));
    };
    let slope = Shape::Polygon(SLOPE.map(vec2).into());
    fill(1, Tile::full(), &mut map.solids());
    fill(2, Tile::shapes([rect(SMALL_TILE)]), &mut map.props.small_tiles.iter().copied());
    fill(3, Tile::shapes([slope]), &mut map.props.slopes.iter().copied());
    grid
}

fn add_props(world: &mut World, props: &Props) -> Option<BodyId> {
    let walls = props.walls.iter().map(|&wall| Wall::new(rect(wall)));
    let pillars = props.pillars.iter().map(|&at| Wall::new(Circle::at(vec2(at), PILLAR_RADIUS)));
    let sensors = props.sensors.iter().map(|&area| Wall::new(rect(area)).sensor());
    for wall in walls.chain(pillars).chain(sensors) {
        world.add_wall(wall).expect(IN_RANGE);
    }
    for &area in &props.crates {
        world.add_body(Body::new(rect(area)).mass(1)).expect(IN_RANGE);
    }
    let hero = world.add_body(Body::new(rect(props.hero?)).mass(1).nudge(NUDGE)).expect(IN_RANGE);
    world.attach(hero, carried_sensor()).expect(IN_RANGE);
    Some(hero)
}

/// A sensor to attach to a body of a walker's size. It notices walkers alone.
pub fn carried_sensor() -> Body {
    let sensor = Body::new(rect(HERO_SENSOR)).groups(SENSORS);
    sensor.against(Groups::ALL, Response::Ignore).against(WALKERS, Response::Cross)
}
