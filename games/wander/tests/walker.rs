//! The hero of `jostle play MAP`, on maps of any tile size.

use jostle::{Button, Canvas, Fx, Game, Map, Movement, Rect, Run, Vec2};
use jostle_wander::Walker;

/// A room of 5 × 3 tiles, split by a wall with a gap of one tile, with water in its last column.
fn room([width, height]: [i32; 2]) -> Map {
    let json = format!(
        r#"{{"tileswide": 5, "tileshigh": 3, "tilewidth": {width}, "tileheight": {height}, "layers": [
            {{"name": "walls", "tiles": [{{"x": 2, "y": 0, "tile": 1}}, {{"x": 2, "y": 2, "tile": 1}}]}},
            {{"name": "water", "tiles": [{{"x": 4, "y": 1, "tile": 2}}]}}]}}"#
    );
    Map::read("room.json", &[("room.json", json)]).unwrap()
}

fn walk(map: &Map, at: Vec2, hero: Movement, keys: &str) -> Rect {
    let mut run = Run::new(Walker::new(map, Some(at), hero).unwrap());
    run.keys(keys).unwrap();
    run.game.status().player.unwrap()
}

#[test]
fn the_hero_fits_a_gap_of_one_tile_and_makes_a_pixel_a_tick_at_any_tile_size() {
    for tile @ [width, height] in
        [[1, 1], [4, 4], [8, 8], [16, 16], [32, 8], [12, 40], [48, 48], [256, 256]]
    {
        let (map, at) = (room(tile), Vec2::px(0, height));
        let keys = format!("right:{}", 5 * width);
        assert_eq!(walk(&map, at, Movement::Walk, &keys).right(), Fx::px(4 * width), "{tile:?}");
        assert_eq!(walk(&map, at, Movement::Swim, &keys).right(), Fx::px(5 * width), "{tile:?}");
    }
}

#[test]
fn select_switches_heroes_but_not_to_one_that_would_be_stuck() {
    let keys = "select:1 right:60 select:1 :1 select:1 left:20 right:60";
    assert_eq!(walk(&room([16, 16]), Vec2::px(0, 16), Movement::Walk, keys).right(), Fx::px(80));
}

#[test]
fn a_walker_that_skips_turns_the_owl_into_the_axolotl_over_water_also_after_a_reload() {
    let map = room([16, 16]);
    // The next switch, back on land, shows who it was: after the owl comes the fox, whom water stops.
    let keys = "select:1 left:12 select:1 right:60";
    for (skips, stop) in [(false, 64), (true, 80)] {
        let owl = Walker::new(&map, Some(Vec2::px(68, 19)), Movement::Fly).unwrap();
        let mut run = Run::new(owl.skip_stuck_heroes(skips));
        run.game.reload(&map).unwrap();
        run.keys(keys).unwrap();
        assert_eq!(run.game.status().player.unwrap().right(), Fx::px(stop));
    }
}

#[test]
fn a_start_off_the_map_is_refused_with_the_range_that_fits() {
    let error = Walker::new(&room([16, 16]), Some(Vec2::px(71, 0)), Movement::Walk).unwrap_err();
    assert_eq!(error.to_string(), "71,0 is off the map: the hero fits from 0,0 to 70,38");
}

#[test]
fn a_reload_keeps_the_heros_place_unless_a_wall_now_stands_there() {
    let after_reload = |x| {
        let mut walker =
            Walker::new(&room([16, 16]), Some(Vec2::px(x, 3)), Movement::Walk).unwrap();
        walker.reload(&room([24, 16])).unwrap();
        walker.status().player.unwrap().position()
    };
    assert_eq!([after_reload(35), after_reload(50)], [Vec2::px(35, 3), Vec2::px(55, 19)]);
}

#[test]
fn walking_and_drawing_allocate_nothing_after_warm_up() {
    let map = jostle_wander::island().unwrap();
    let mut run = Run::new(Walker::new(&map, None, Movement::Swim).unwrap());
    let mut screen = Canvas::new(320, 180);
    // From one edge of the map to the other, through the sea and its animated tiles.
    let mut there_and_back = || {
        for button in [Button::Down, Button::Left, Button::Right] {
            for _ in 0..600 {
                run.step(jostle::Buttons::from(button)).unwrap();
                run.game.draw(&mut screen);
            }
        }
    };
    there_and_back();
    there_and_back();
    assert_eq!(allocation_counter::measure(there_and_back).count_total, 0);
}
