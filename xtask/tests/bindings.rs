//! The packages for JavaScript and Python have the same bits as Rust. Their tests pin the same hash.

use jostle_collide::{Body, Circle, Error, Fx, Grid, Groups, Rect, Response, Tile, Vec2};
use jostle_collide::{Wall, World, state_hash};

#[test]
fn a_world_that_a_package_saved_is_the_one_that_rust_makes() -> Result<(), Error> {
    let (water, heroes) = (Groups::bit(1), Groups::bit(2));
    let mut grid = Grid::new(3, 1, [16, 16])?;
    for (kind, tile) in [(1, Tile::full()), (2, Tile::full().groups(water))] {
        grid.set_tile(kind, tile)?;
        grid.set_cell(kind.into(), 0, kind)?;
    }
    let mut made = World::new();
    made.add_grid(grid)?;
    made.add_wall(Wall::new(Circle::new(8, 40, 4)).sensor())?;
    let hero = Body::new(Rect::new(0, 0, 8, 8)).groups(heroes).against(water, Response::Ignore);
    made.add_body(hero.velocity(Vec2::new(Fx::HALF, 0)))?;

    let saved = include_bytes!("../../bindings/saved-1.bin");
    let after_first_line = saved.splitn(2, |&byte| byte == b'\n').nth(1).unwrap();
    let loaded: World = postcard::from_bytes(after_first_line).unwrap();
    assert_eq!([state_hash(&made), state_hash(&loaded)], [0xb02f_da49_22c3_f6af; 2]);
    Ok(())
}
