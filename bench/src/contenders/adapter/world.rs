//! From the benchmark's map to a world.

#[cfg(feature = "maps")]
use super::assets::{self, Level, Movement};
use super::collide::{
    Body, BodyId, Circle, Grid, Groups, Rect, Response, Shape, Tile, Wall, World,
};
use super::{IN_RANGE, SENSORS, TILES, WALKERS, rect, vec2};
use crate::data::{
    HERO_SENSOR, Map, NUDGE, PILLAR_RADIUS, Props, RAM_SPEED, SLOPE, SMALL_TILE, TILE,
};

/// The world of a map with its props, and the hero if there is one.
pub fn build(map: &Map) -> (World, Option<BodyId>) {
    let mut world = ground(map);
    let hero = add_props(&mut world, &map.props);
    (world, hero)
}

/// Lets a walker pass what blocks only swimmers or flyers on a map from a file.
pub fn on_foot(map: &Map, body: Body) -> Body {
    match map.file {
        #[cfg(feature = "maps")]
        Some(_) => body.against(Movement::WALL & !Movement::Walk.group(), Response::Ignore),
        _ => body,
    }
}

fn ground(map: &Map) -> World {
    #[cfg(feature = "maps")]
    if let Some(file) = &map.file {
        return Level::new(&assets::Map::load(file).expect("the map was read before")).world;
    }
    let mut world = World::new();
    if map.side > 0 {
        world.add_grid(grid(map)).expect(IN_RANGE);
    }
    world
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
    if let Some(ram) = props.ram.map(rect) {
        let ram = Body::new(Circle::at(ram.center(), ram.w / 2)).unstoppable();
        world.add_body(ram.velocity([RAM_SPEED, 0])).expect(IN_RANGE);
    }
    let hero = world.add_body(Body::new(rect(props.hero?)).mass(1).nudge(NUDGE)).expect(IN_RANGE);
    world.attach(hero, carried_sensor(rect(HERO_SENSOR))).expect(IN_RANGE);
    Some(hero)
}

/// A sensor to attach to a body. It notices walkers alone.
pub fn carried_sensor(area: Rect) -> Body {
    let sensor = Body::new(area).groups(SENSORS);
    sensor.against(Groups::ALL, Response::Ignore).against(WALKERS, Response::Cross)
}
