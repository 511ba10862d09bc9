//! Caches and short cuts change no result. Each test sets a world beside a twin that cannot use them.

use jostle_collide::{
    Body, BodyId, Circle, Event, Events, Filter, Fx, Grid, GridId, Groups, Rect, Response, Tile,
    Time, Vec2, Wall, World, state_hash,
};

use crate::rooms::{Dice, SENSED, cases};

const SIDE: i32 = 96;
/// No cell is of this kind.
const SPARE: u16 = 9;

/// Mostly full tiles, of an even or an odd size, and now and then a second grid or a wall.
fn tiled(dice: &mut Dice) -> (World, GridId) {
    let mut world = World::new();
    let grids = [(); 2].map(|()| {
        let size = dice.pick(&[[16, 16], [8, 8], [12, 6]]);
        let (columns, rows) = (SIDE / size[0], SIDE / size[1]);
        let mut grid = Grid::new(columns as u32, rows as u32, size).unwrap();
        grid.set_tile(1, Tile::full()).unwrap();
        grid.set_tile(2, Tile::full().groups(SENSED)).unwrap();
        grid.set_tile(3, Tile::shapes([Rect::px(1, 1, 4, 3)])).unwrap();
        let rarity = dice.pick(&[4, 9, 30]);
        for cell in 0..columns * rows {
            let kind = if dice.one_in(rarity) { dice.pick(&[1, 1, 1, 1, 1, 2, 3]) } else { 0 };
            grid.set_cell(cell % columns, cell / columns, kind).unwrap();
        }
        grid
    });
    let [main, second] = grids;
    let main = world.add_grid(main).unwrap();
    if dice.one_in(4) {
        world.add_grid(second.at(dice.point(-20, 60))).unwrap();
    }
    if dice.one_in(4) {
        world.add_wall(Wall::new(dice.shape(SIDE, 20))).unwrap();
    }
    (world, main)
}

fn listed<'a>(events: impl IntoIterator<Item = Event<'a>>) -> Vec<String> {
    events.into_iter().map(|event| format!("{event:?}")).collect()
}

#[test]
fn what_bodies_remember_of_the_tiles_changes_no_move() {
    cases(300, |dice| {
        let (mut world, grid) = tiled(dice);
        let are_ghosts = dice.one_in(2);
        let add = |_| {
            let most = dice.pick(&[7, 7, 20]);
            let body = match dice.int(0, 11) {
                0 => Body::new(Circle { center: dice.point(0, SIDE), radius: dice.size(6) }),
                1 => Body::new(dice.rect(SIDE, most)).soft(1),
                2 => Body::new(dice.rect(SIDE, most)).response(Response::Bounce),
                _ => Body::new(dice.rect(SIDE, most)),
            };
            let body = body.groups(Groups::bit(2)).velocity(dice.delta(3));
            let response = if are_ghosts { Response::Ignore } else { Response::Slide };
            world.add_body(body.against(Groups::bit(2), response)).unwrap()
        };
        let ids: Vec<BodyId> = (0..14).map(add).collect();
        let mut worlds = [world.clone(), world];
        for _ in 0..50 {
            let (id, choice, speed) = (dice.pick(&ids), dice.int(0, 11), dice.pick(&[1, 3, 18]));
            let (delta, place) = (dice.delta(speed), dice.point(0, SIDE));
            let (column, row, kind) = (dice.int(0, 5), dice.int(0, 5), dice.pick(&[0, 1]));
            let act = |world: &mut World, forget: fn(&mut World, GridId)| {
                let mut told = Vec::new();
                match choice {
                    0 => world.teleport(id, place).unwrap(),
                    1 => world.set_cell(grid, column, row, kind).unwrap(),
                    2 => told = listed(world.test_move(id, delta).unwrap().events()),
                    3..7 => world.set_velocity(id, delta).unwrap(),
                    _ => {}
                }
                for _ in 0..if choice > 8 { 6 } else { 0 } {
                    forget(world, grid);
                    told.extend(listed(world.move_body(id, delta).unwrap().events()));
                }
                let mut events = Events::new();
                forget(world, grid);
                world.step(&mut events).unwrap();
                told.extend(listed(&events));
                (told, ids.iter().map(|&id| world.position(id)).collect::<Vec<_>>())
            };
            let forget =
                |world: &mut World, grid| world.set_tile(grid, SPARE, Tile::full()).unwrap();
            assert_eq!(act(&mut worlds[0], |_, _| {}), act(&mut worlds[1], forget));
        }
    });
}

#[test]
fn a_march_from_line_to_line_finds_what_the_full_search_does() {
    cases(300, |dice| {
        let (mut world, grid) = tiled(dice);
        if dice.one_in(3) {
            world.add_body(Body::new(dice.hitbox(SIDE, 12))).unwrap();
        }
        // No march goes through a grid whose hitboxes may reach out of their cells.
        let mut twin = world.clone();
        twin.set_tile(grid, SPARE, Tile::shapes([Rect::px(-1, -1, 4, 4)])).unwrap();
        for _ in 0..100 {
            let most = dice.pick(&[4, 4, 30]);
            let (from, way, rect) =
                (dice.point(-8, SIDE + 8), dice.delta(90), dice.rect(SIDE, most));
            let filter = Filter::new(dice.pick(&[Groups::ALL, SENSED]));
            let ask = |world: &World| {
                (
                    world.ray(from, from + way, filter).unwrap(),
                    world.cast(rect, way, filter).unwrap(),
                )
            };
            assert_eq!(ask(&world), ask(&twin), "{from:?} or {rect:?}, by {way:?}");
        }
    });
}

#[test]
fn a_step_that_is_split_into_islands_goes_as_a_whole_one_does() {
    cases(100, |dice| {
        let (mut world, _) = tiled(dice);
        world.add_wall(Wall::new(dice.shape(SIDE, 30)).sensor()).unwrap();
        let add = |_| {
            let response = dice.pick(&[Response::Slide, Response::Slide, Response::Bounce]);
            let body = Body::new(dice.hitbox(SIDE, 10)).response(response);
            world.add_body(body.soft(dice.pick(&[0, 0, 0, 2]))).unwrap()
        };
        let ids: Vec<BodyId> = (0..40).map(add).collect();
        let (mut events, most) = (Events::new(), dice.pick(&[1, 3, 9]));
        for _ in 0..20 {
            for &id in &ids {
                if dice.one_in(4) {
                    world.set_velocity(id, dice.delta(most)).unwrap();
                }
            }
            // A clone knows nothing of the step before, so it splits none.
            let mut clone = world.clone();
            let [split, whole] = [&mut world, &mut clone].map(|world| {
                world.step(&mut events).unwrap();
                let near = world.overlapping_pairs(Filter::ALL);
                (listed(&events), near, state_hash(world))
            });
            assert_eq!(split, whole);
        }
    });
}

#[test]
fn bodies_that_take_short_cuts_are_pushed_and_shoved_as_in_the_solver() {
    cases(400, |dice| {
        let (mut world, _) = tiled(dice);
        let mut ids = Vec::new();
        for _ in 0..dice.pick(&[8, 30]) {
            let most = dice.pick(&[8, 8, 30]);
            let hitbox =
                if dice.one_in(4) { dice.hitbox(SIDE, most) } else { dice.rect(SIDE, most).into() };
            let body = Body::new(hitbox).mass(dice.pick(&[0, 1, 1, 1]));
            let body = match dice.int(0, 11) {
                0 => body.unstoppable(),
                1 => body.response(Response::Bounce),
                2..6 => body.nudge(dice.px(1, 8)),
                _ => body,
            };
            if world.is_free(hitbox, Filter::ALL).unwrap() {
                ids.push(world.add_body(body).unwrap());
            }
        }
        // With a grid of tiny cells anywhere, every move of a step is left to the solver.
        let mut twin = world.clone();
        twin.add_grid(Grid::new(1, 1, Vec2::new(Fx::STEP, Fx::STEP)).unwrap().at([-999, -999]))
            .unwrap();
        let mut events = Events::new();
        for _ in 0..12 {
            let velocities: Vec<_> = ids
                .iter()
                .map(|_| {
                    let most = dice.pick(&[1, 1, 4, 30]);
                    dice.delta(most)
                })
                .collect();
            let [leaning, plain] = [&mut world, &mut twin].map(|world| {
                ids.iter()
                    .zip(&velocities)
                    .for_each(|(&id, &by)| world.set_velocity(id, by).unwrap());
                world.step(&mut events).unwrap();
                // A body that a tile stops at once may or may not hit one that is flush with it too.
                let is_sure =
                    |event: &Event| event.time > Time::START || event.other.body().is_none();
                (
                    listed(events.iter().filter(is_sure)),
                    ids.iter().map(|&id| world.position(id)).collect::<Vec<_>>(),
                )
            });
            assert_eq!(leaning, plain);
        }
    });
}
