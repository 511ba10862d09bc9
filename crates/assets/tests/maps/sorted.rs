//! Tall things, which are drawn among the actors, and the pictures of tiles and objects.

use jostle_assets::*;
use jostle_collide::{Rect, Vec2};
use jostle_draw::{Canvas, Color, Image, Sprite};
use serde_json::json;

use crate::ldtk::{layer, project, tile};
use crate::support::*;

const HERO: Color = Color::rgb(1, 2, 3);

/// The level's picture, with an actor that covers all of it and stands on `y`.
fn frame(level: &Level, y: Option<i32>, ticks: u32) -> Image {
    let [width, height] = level.map().bounds().size().floor();
    let mut screen = Canvas::new(width as u32, height as u32);
    level.draw(&mut screen, ticks);
    if let Some(y) = y {
        let hero = Sprite::new(Image::filled(width as u32, height as u32, HERO));
        screen.actor(&hero.feet(Vec2::px(0, y)), Rect::px(0, y, 0, 0));
    }
    screen.draw_actors();
    level.draw_overlay(&mut screen, ticks);
    screen.into_image()
}

/// For each row of 8 px cells, the y from which an actor passes before the cell's top left.
fn feet(level: &Level) -> Vec<Vec<i32>> {
    let [width, height] = level.map().bounds().size().floor();
    let frames: Vec<_> = (0..=height).map(|y| frame(level, Some(y), 0)).collect();
    let foot = |x, y| {
        frames.iter().position(|it| it.get(x as u32, y as u32) == Some(HERO)).unwrap() as i32
    };
    (0..height).step_by(8).map(|y| (0..width).step_by(8).map(|x| foot(x, y)).collect()).collect()
}

fn props(rows: &str) -> Level {
    Level::new(&read(&pyxel(&[("props", rows)], "layers.props.role = 'sorted'")))
}

#[test]
fn a_prop_of_several_tiles_stands_on_its_lowest() {
    assert_eq!(feet(&props("1.2/5.2/..3")), [[16, 0, 24], [16, 0, 24], [0, 0, 24]]);
}

#[test]
fn the_sides_of_a_crown_stand_on_the_trunk() {
    assert_eq!(feet(&props("123/.6./.7.")), [[24, 24, 24], [0, 24, 0], [0, 24, 0]]);
}

#[test]
fn props_that_touch_keep_their_own_feet() {
    // Trees in a row, bushes in a row, and a tower whose middle repeats.
    let expected = [[16, 0, 8, 0, 32], [16, 0, 16, 0, 32], [32, 0, 24, 0, 32], [32, 0, 0, 0, 32]];
    assert_eq!(feet(&props("1.3.2/5.3.4/1.3.4/5...7")), expected);
}

#[test]
fn the_far_side_of_a_fence_does_not_take_the_foot_of_the_near_side() {
    assert_eq!(feet(&props("122/5../5../5../5../677"))[0], [48, 8, 8]);
}

#[test]
fn a_foot_is_the_lowest_pixel_and_a_gap_parts_two_props() {
    let mut files = pyxel(&[("sorted", "1/5")], "");
    files[1].1 = write_png(&Image::from_fn(32, 16, |_, y| {
        Color::WHITE.alpha(if y % 8 < 5 { 255 } else { 40 })
    }));
    assert_eq!(feet(&Level::new(&read(&files))), [[5], [13]]);
}

#[test]
fn sorting_changes_neither_what_blocks_nor_the_picture() {
    let layers = [("ground", "4444/4444"), ("walls", "1.2./5..3")];
    let side = "[tiles.3]\nframes = [3, 6]\nblocks = ['walk']\n[layers.walls]\nblocks = ['walk', 'swim', 'fly']\n";
    let [mut flat, mut sorted] = ["", "role = 'sorted'"]
        .map(|role| Level::new(&read(&pyxel(&layers, &format!("{side}{role}")))));
    assert_eq!(picture(sorted.map()), picture(flat.map()));
    for change in [MapCell::EMPTY, MapCell::new(7).with_flip(jostle_draw::Flip::NONE.turn(1))] {
        assert_eq!(plan_of(&sorted), plan_of(&flat));
        assert!(
            [0, 12].iter().all(|&ticks| frame(&sorted, None, ticks) == frame(&flat, None, ticks))
        );
        for level in [&mut flat, &mut sorted] {
            level.set_cell("walls", [0, 1], change).unwrap();
        }
    }
    assert_eq!(frame(&sorted, None, 0), frame(&flat, None, 0));
    assert_eq!(plan(&pyxel(&layers, "layers.walls.role = 'sorted'")), "#.#./#..#");
}

#[test]
fn a_changed_cell_changes_the_foot() {
    let mut level = props("1/5");
    assert_eq!(feet(&level), [[16], [16]]);
    level.set_cell("props", [0, 1], MapCell::EMPTY).unwrap();
    assert_eq!(feet(&level), [[8], [0]]);
}

#[test]
fn tile_objects_are_sorted_by_their_layer_or_their_own_property() {
    let objects = |layer: &str, own: &str| {
        let objects = format!(
            "<objectgroup>{layer}<object gid='2' x='0' y='14' width='8' height='14'>{own}</object>
            <object gid='3' x='16' y='8' width='8' height='8'/></objectgroup>"
        );
        Level::new(&read(&tmx("", &objects)))
    };
    let sorted = property("sorted", "true");
    assert_eq!(feet(&objects("", ""))[0], [0, 0, 0, 0]);
    assert_eq!(feet(&objects("", &sorted))[0], [14, 0, 0, 0]);
    let mut level = objects(&sorted, "");
    assert_eq!(feet(&level)[0], [14, 0, 8, 0]);
    assert_eq!(frame(&level, None, 0), picture(level.map()));
    level.remove_object(0).unwrap();
    assert_eq!(feet(&level)[0], [0, 0, 8, 0]);
}

fn entity() -> Folder {
    let tree = json!({"__identifier": "Tree", "px": [8, 0], "width": 16, "height": 8, "__tags": ["sorted"],
        "__tile": {"tilesetUid": 1, "x": 16, "y": 0, "w": 16, "h": 8}});
    let tiles = layer("Sorted", "Tiles", json!({"gridTiles": [tile(1, 0, 0), tile(5, 0, 1)]}));
    project(json!([layer("e", "Entities", json!({"entityInstances": [tree]})), tiles]))
}

#[test]
fn ldtk_entities_and_stacked_tiles_are_sorted() {
    let level = Level::new(&read(&entity()));
    assert_eq!(feet(&level), [[8, 8, 8, 0]]);
    assert_eq!(frame(&level, None, 0), picture(level.map()));
}

#[test]
fn an_objects_picture_drawn_as_an_actor_is_what_the_map_shows() {
    let turned = "<objectgroup><object gid='2147483650' x='9.5' y='9.25' width='11' height='7' rotation='30'/></objectgroup>";
    for files in [tmx("", turned), edited(entity(), "\"gridTiles\"", "\"unused\"")] {
        let map = read(&files);
        let (object, expected) = (&map.objects()[0], picture(&map));
        let mut screen = Canvas::new(expected.width(), expected.height());
        screen.actor(&map.object_picture(object).unwrap(), object.bounds());
        screen.draw_actors();
        assert_eq!(screen.into_image(), expected);
    }
    let map = read(&entity());
    assert_eq!(map.objects()[0].tile(), Some(2));
    assert_eq!(map.tile_picture(2).unwrap().image(), &Image::from_fn(8, 8, |x, y| ink(2, x, y)));
    assert!(map.tile_picture(99).is_none());
    let plain = read(&tmx("", "<objectgroup><object width='8' height='8'/></objectgroup>"));
    assert!(plain.object_picture(&plain.objects()[0]).is_none());
}

#[test]
fn one_layer_is_drawn_alone_even_if_it_is_hidden() {
    let level: Level = Level::new(&read(&pyxel(
        &[("ground", "11"), ("deck", ".2")],
        "layers.deck.role = 'hidden'",
    )));
    let mut screen = Canvas::new(16, 8);
    assert!(level.draw_layer(&mut screen, "deck", 0) && !level.draw_layer(&mut screen, "dock", 0));
    assert_eq!([0, 9].map(|x| screen.image().get(x, 0).unwrap()), [Color::CLEAR, ink(2, 1, 0)]);
}

#[test]
fn once_each_tile_has_shown_drawing_props_allocates_nothing() {
    let level = props(&["1.2.1.2.1.2./5.6.5.6.5.6."; 6].join("/"));
    let mut screen = Canvas::new(40, 40);
    let mut draw = |ticks: u32| {
        screen.set_origin(Vec2::px(ticks as i32, ticks as i32));
        level.draw(&mut screen, ticks);
        screen.draw_actors();
    };
    (0..8).for_each(&mut draw);
    assert_eq!(allocation_counter::measure(|| (8..60).for_each(&mut draw)).count_total, 0);
}
