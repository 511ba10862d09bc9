//! A world that the release saved.
//!
//! The hashes here came from the release. Replays rest on them, so they must never change.

use jostle::*;

const SAVED: &str = include_str!("data/world.json");
const HASH: u64 = 0xb416_d235_152a_c5bd;
const HASH_A_SECOND_LATER: u64 = 0x0cf2_0c58_4225_27b7;

/// The calls that made the saved world. It holds something of all that the format can hold.
fn build() -> Result<World<u32>> {
    let mut world = World::default();
    add_solids(&mut world)?;
    let mut sensor = |area, tag| world.add_wall(Wall::new(area).sensor().tag(tag));
    sensor(Rect::px(16, 16, 40, 24), 10)?;
    let trap = sensor(Rect::px(100, 16, 24, 24), 11)?;

    let square = |x, y, tag| Body::new(Rect::px(x, y, 10, 10)).tag(tag);
    let hero = world.add_body(square(20, 20, 20).velocity([2, 1]).mass(3).nudge(4))?;
    world.attach(hero, Body::new(Rect::px(10, 0, 8, 10)).tag(21))?;
    let shield = world.attach(hero, Body::new(Circle::new(5, 5, 9)).tag(22))?;
    world.set_active(shield, false)?;
    let shot = square(23, 22, 23).groups(Groups::bit(2)).response(Response::Bounce);
    let shot = world.add_body(shot.against(Groups::bit(3), Response::Cross).velocity([7, 3]))?;
    world.ignore_pair(shot, hero, true)?;
    world.add_body(square(70, 47, 24).mass(1))?;
    world.add_body(square(104, 20, 25).response(Response::Stop).velocity([1, 0]))?;
    world.add_body(square(20, 100, 26).unstoppable().velocity(Vec2::new(Fx::ratio(3, 4), 0)))?;
    world.add_body(square(50, 103, 27).soft(1))?;
    world.add_body(square(55, 106, 28).soft(2))?;
    world.add_body(Body::new(Circle::new(400, 200, 6)).response(Response::Vanish).tag(29))?;
    let wader = world.add_body(square(34, 66, 30).groups(Groups::bit(3)))?;
    let [jumper, first, second] = [(44, 18), (130, 60), (130, 80)].map(|(x, y)| square(x, y, 31));
    let [jumper, first, second] =
        [world.add_body(jumper)?, world.add_body(first)?, world.add_body(second)?];
    let spare = world.add_grid(Grid::new(1, 1, [8, 8])?.at([500, 0]).tag(2))?;
    world.step(&mut Events::new())?;

    // These leave exits that are due, free slots, and a slot in its second generation.
    world.teleport(jumper, [120, 100])?;
    world.remove_wall(trap)?;
    world.remove_grid(spare)?;
    [second, wader, first].into_iter().try_for_each(|body| world.remove_body(body))?;
    world.add_body(square(36, 68, 32))?;
    Ok(world)
}

/// A walled room with a pool. Curves and slopes lie outside it, where no body meets them.
fn add_solids(world: &mut World<u32>) -> Result {
    let (wall, pool, ledge) = (1, 2, 3);
    let mut grid = Grid::new(10, 9, [16, 16])?.tag(1);
    grid.set_tile(wall, Tile::full())?;
    grid.set_tile(pool, Tile::full().sensor().groups(Groups::bit(1)))?;
    grid.set_tile(ledge, Tile::shapes([Rect::px(0, 4, 16, 3)]).one_way([0, -1]))?;
    for (column, row) in (0..10).flat_map(|column| (0..9).map(move |row| (column, row))) {
        let is_edge = column % 9 == 0 || row % 8 == 0;
        grid.set_cell(column, row, if is_edge { wall } else { 0 })?;
    }
    grid.set_cell(2, 4, pool)?;
    grid.set_cell(6, 4, ledge)?;
    world.add_grid(grid)?;

    let corners = vec![Vec2::px(300, 0), Vec2::px(340, 10), Vec2::px(310, 40)];
    let mask = Mask::from_fn(40, 3, |x, y| (x + y) % 3 == 0)?;
    let shapes = [
        Circle::new(300, 100, 12).into(),
        Shape::Polygon(corners.clone()),
        Shape::Chain(corners.iter().map(|&corner| corner + Vec2::px(60, 0)).collect()),
        Shape::Mask { at: Vec2::px(300, 150), mask },
    ];
    for (shape, tag) in shapes.into_iter().zip(3..) {
        world.add_wall(Wall::new(shape).tag(tag))?;
    }
    Ok(())
}

fn load() -> World<u32> {
    serde_json::from_str(SAVED).unwrap()
}

#[test]
fn a_saved_world_loads_with_the_same_hash() {
    assert_eq!(state_hash(&load()), HASH);
    let again: World<u32> = serde_json::from_value(serde_json::to_value(load()).unwrap()).unwrap();
    assert_eq!(state_hash(&again), HASH);
}

#[test]
fn the_same_calls_make_a_world_with_the_same_hash() {
    assert_eq!(state_hash(&build().unwrap()), HASH);
}

#[test]
fn a_saved_world_goes_on_with_the_same_events() {
    let (mut world, mut events, mut hash) = (load(), Events::new(), 0);
    // New bodies take the free slots, in the order in which they were saved.
    for y in [60, 80] {
        world.add_body(Body::new(Rect::px(130, y, 6, 6)).velocity([-1, 0]).tag(40)).unwrap();
    }
    for _ in 0..TICKS_PER_SECOND {
        world.step(&mut events).unwrap();
        hash = state_hash(&(hash, &events, &world));
    }
    assert_eq!(hash, HASH_A_SECOND_LATER);
}
