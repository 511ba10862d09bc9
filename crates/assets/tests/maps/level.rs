//! A map in play: its baked picture, and changes to it.

use jostle_assets::*;
use jostle_collide::{Groups, Rect, Vec2};
use jostle_draw::{Canvas, Color, Image};

use crate::support::*;

/// A level of 40×20 cells, which is several chunks. Its walls are tile 2, in every fifth column.
fn level(rules: &str) -> Level {
    let rows = |row: &str| vec![row.repeat(8); 20].join("/");
    Level::new(&read(&pyxel(&[("ground", &rows("11111")), ("walls", &rows("....2"))], rules)))
}

fn view(level: &Level, [x, y]: [i32; 2], ticks: u32) -> Image {
    let mut screen = Canvas::new(100, 60);
    screen.set_origin(Vec2::px(x, y));
    level.draw(&mut screen, ticks);
    screen.into_image()
}

#[test]
fn the_baked_picture_is_the_rendered_one_wherever_the_camera_goes() {
    let level = level("");
    let whole = picture(level.map());
    for [x, y] in [[0, 0], [63, 1], [200, 90], [7, 100], [-30, -70], [290, 130], [0, 0], [9000, 0]]
    {
        let at = |dx: u32, dy: u32| whole.get(dx.checked_add_signed(x)?, dy.checked_add_signed(y)?);
        let expected = Image::from_fn(100, 60, |dx, dy| at(dx, dy).unwrap_or_default());
        assert!(view(&level, [x, y], 0) == expected, "at {x}, {y}");
    }
}

#[test]
fn the_overlay_is_drawn_above_the_sprites() {
    let level: Level = Level::new(&read(&pyxel(&[("above", "2."), ("ground", "11")], "")));
    let mut screen = Canvas::new(16, 8);
    level.draw(&mut screen, 0);
    screen.fill_rect(Rect::px(0, 0, 16, 4), Color::WHITE);
    level.draw_overlay(&mut screen, 0);
    let seen = [(0, 0), (8, 0), (8, 4)].map(|(x, y)| screen.image().get(x, y).unwrap());
    assert_eq!(seen, [ink(2, 0, 0), Color::WHITE, ink(1, 0, 4)]);
}

#[test]
fn an_animated_tile_follows_the_clock_forward_and_back() {
    let level = level("tiles.1 = { frames = [1, 5, 6], frame_ms = 200, blocks = [] }");
    for (ticks, tile) in [(0, 1), (11, 1), (12, 5), (24, 6), (36, 1), (23, 5), (u32::MAX, 1)] {
        assert_eq!(view(&level, [0, 0], ticks).get(0, 0), Some(ink(tile, 0, 0)), "at tick {ticks}");
    }
}

#[test]
fn changing_a_cell_changes_its_picture_and_its_collision() {
    let mut level = level("");
    let look = |level: &Level| {
        (view(level, [0, 0], 0).get(32, 0).unwrap(), walk(level, Rect::px(0, 0, 8, 8), [99, 0]))
    };
    assert_eq!(look(&level), (ink(2, 0, 0), Vec2::px(24, 0)));
    level.set_cell("walls", [4, 0], MapCell::EMPTY).unwrap();
    assert_eq!(look(&level), (ink(1, 0, 0), Vec2::px(64, 0)));
    level.set_cell("walls", [4, 0], 7).unwrap();
    assert_eq!(
        (look(&level), level.cell("walls", [4, 0])),
        ((ink(7, 0, 0), Vec2::px(24, 0)), MapCell::new(7))
    );
}

#[test]
fn changing_a_tiles_picture_changes_it_everywhere() {
    let mut level = level("");
    let seen = |level: &Level| {
        [[32, 0], [312, 152], [32, 0]].map(|at| view(level, at, 0).get(1, 2).unwrap())
    };
    assert_eq!(seen(&level), [ink(2, 1, 2); 3]);
    level.set_tile_picture(2, 6).unwrap();
    assert_eq!(seen(&level), [ink(6, 1, 2); 3]);
}

#[test]
fn changing_a_tiles_hitbox_changes_it_everywhere() {
    let mut level = level("");
    level.set_cell("ground", [0, 19], 2).unwrap();
    let stops = |level: &Level| {
        let from = [
            (Rect::px(0, 0, 1, 1), 99),
            (Rect::px(290, 152, 1, 1), 99),
            (Rect::px(20, 152, 1, 1), -99),
        ];
        from.map(|(hero, by)| walk(level, hero, [by, 0]).x.floor())
    };
    assert_eq!(stops(&level), [31, 311, 0]);
    level.set_tile_hitbox(2, Movement::WALL, &[Rect::px(3, 0, 2, 8).into()]).unwrap();
    assert_eq!(stops(&level), [34, 314, 5]);
    level.set_tile_hitbox(2, Groups::NONE, &[]).unwrap();
    assert_eq!(stops(&level), [99, 319, 0]);
}

#[test]
fn changes_are_state_that_a_clone_does_not_share_and_the_hash_sees() {
    let (before, mut after) = (level(""), level(""));
    view(&after, [0, 0], 0);
    assert_eq!(hash(&before), hash(&after));
    let rewound = after.clone();
    after.set_cell("ground", [0, 0], 3).unwrap();
    assert_ne!(hash(&before), hash(&after));
    for (level, tile) in [(&after, 3), (&rewound, 1), (&after, 3)] {
        assert_eq!(view(level, [0, 0], 0).get(0, 0), Some(ink(tile, 0, 0)));
    }
    after.set_cell("ground", [0, 0], 1).unwrap();
    assert_eq!(hash(&before), hash(&after));
}

#[test]
fn a_refused_change_leaves_the_level_as_it_was() {
    let mut level = level("");
    let before = hash(&level);
    assert_says(level.set_cell("roof", [0, 0], 1).unwrap_err(), &["\"roof\""]);
    assert_eq!(level.set_cell("walls", [-1, 0], 1), Err(LevelError::NoSuchCell([-1, 0])));
    assert_eq!(level.set_cell("walls", [0, 0], 8), Err(LevelError::NoSuchTile(8)));
    assert!(level.set_tile_hitbox(1, Movement::WALL, &[Rect::px(0, 0, 0, 1).into()]).is_err());
    assert_eq!(hash(&level), before);
}

#[test]
fn removing_an_object_takes_its_picture_and_its_walls() {
    let map = read(&tmx(
        "",
        "<objectgroup><object name='door' type='solid' gid='3' x='8' y='8'/></objectgroup>",
    ));
    let mut level: Level = Level::new(&map);
    let look = |level: &Level| (view(level, [8, 0], 0).get(0, 0).unwrap(), plan_of(level));
    assert_eq!(look(&level), (ink(2, 0, 0), ".#../....".into()));
    level.remove_object(map.objects_called("door").next().unwrap().index()).unwrap();
    assert_eq!(look(&level), (Color::CLEAR, "..../....".into()));
}

#[test]
fn a_documents_changed_cell_shows_its_tile_in_place_of_the_canvas() {
    let files =
        crate::pyxel::document(serde_json::json!({"7": {"name": "a"}}), serde_json::json!({}));
    let mut level: Level = Level::new(&read(&files));
    level.set_cell("a", [1, 0], 1).unwrap();
    assert_eq!([7, 8].map(|x| view(&level, [0, 0], 0).get(x, 0).unwrap().r), [7, 255]);
}

#[test]
fn after_the_first_frame_drawing_allocates_nothing() {
    let mut level = level("layers.walls.role = 'overlay'\ntiles.1.frames = [1, 5]");
    level.set_cell("ground", [20, 10], 3).unwrap();
    let mut screen = Canvas::new(100, 60);
    let mut draw = |ticks: u32| {
        screen.set_origin(Vec2::px(ticks as i32 - 20, ticks as i32 / 2));
        level.draw(&mut screen, ticks);
        level.draw_overlay(&mut screen, ticks);
    };
    draw(0);
    assert_eq!(allocation_counter::measure(|| (1..300).for_each(&mut draw)).count_total, 0);
}

#[test]
fn where_the_middle_is_a_void_the_start_is_on_the_nearest_floor() {
    let start = |rows: &str| {
        let level: Level = Level::new(&read(&pyxel(&[("floor", &[rows; 3].join("/"))], "")));
        level.start_place(Vec2::px(8, 8), Movement::Walk).unwrap().position()
    };
    assert_eq!([start("1111....1.1"), start("1.1.......1")], [Vec2::px(16, 8), Vec2::px(40, 8)]);
}
