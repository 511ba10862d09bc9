//! The scenes that have reference pictures. `cargo xtask ci portable` draws them on other CPUs too.

use jostle_collide::{Angle, Circle, Filter, Fx, Rect, Shape, Vec2, Wall, World};
use jostle_draw::{Blend, Canvas, Color, Image, Light, Sprite};

/// The name of a reference picture, what draws it, and its bytes.
type Scene = (&'static str, fn() -> Image, &'static [u8]);

pub(crate) const ALL: [Scene; 2] = [
    ("turned.png", turned, include_bytes!("turned.png")),
    ("lights.png", lights, include_bytes!("lights.png")),
];

fn sword() -> Sprite {
    const ROWS: [&str; 7] = [
        ".....g..............",
        ".....g..............",
        "g....gwwwwwwwwwwww..",
        "gbbbbgsssssssssssww.",
        "g....gssssssssssss..",
        ".....g..............",
        ".....g..............",
    ];
    Sprite::new(Image::from_fn(20, 7, |x, y| match ROWS[y as usize].as_bytes()[x as usize] {
        b'g' => Color::hex(0xf0c040),
        b'b' => Color::hex(0xa06030),
        b's' => Color::hex(0x90a8c8),
        b'w' => Color::WHITE,
        _ => Color::CLEAR,
    }))
}

fn turned() -> Image {
    let (mut screen, sword) = (Canvas::new(240, 120), sword());
    screen.clear(Color::hex(0x30384c));
    let held = sword.look().pivot(Vec2::new(Fx::ratio(5, 2), Fx::ratio(7, 2)));
    for step in 0..9 {
        let hand = Vec2::px(8 + 26 * step, 8);
        screen.sprite(held.rotate(Angle::degrees(15 * step)), hand);
        screen.point(hand, Color::hex(0xff4060));
    }
    for step in 0..12 {
        let orbit = sword.look().pivot(Vec2::px(-12, 3)).rotate(Angle::turns(step, 12));
        screen.sprite(orbit, Vec2::px(40, 76));
    }
    for (y, factor) in [(40, Fx::HALF), (52, Fx::ratio(3, 4)), (68, Fx::ratio(3, 2))] {
        screen.sprite(held.zoom(factor), Vec2::px(86, y));
    }
    screen.sprite(held.stretch(-1, Fx::ratio(5, 2)), Vec2::px(106, 98));
    let large = sword.look().centered().zoom(Fx::ratio(7, 2));
    screen.sprite(large.rotate(Angle::degrees(-50)), Vec2::px(150, 76));
    screen.sprite(large.rotate(Angle::degrees(40)).alpha(128), Vec2::px(150, 76));
    screen.fill_rect(Rect::px(190, 66, 50, 54), Color::hex(0xc07050));
    screen.sprite(large.rotate(Angle::degrees(70)).blend(Blend::Add), Vec2::px(200, 70));
    screen.sprite(large.rotate(Angle::degrees(250)).blend(Blend::Multiply), Vec2::px(228, 96));
    screen.into_image()
}

fn lights() -> Image {
    const ROOM: [&str; 8] = [
        "###############",
        "#.......#.....#",
        "#.......#.....#",
        "#..#..........#",
        "#.......###.###",
        "#.......#.....#",
        "##......#.....#",
        "###############",
    ];
    let tiles = ROOM.iter().zip(0..).flat_map(|(row, y)| {
        let solid = row.bytes().zip(0..).filter(|&(tile, _)| tile == b'#');
        solid.map(move |(_, x)| Rect::px(16 * x, 16 * y, 16, 16).into())
    });
    let slope = Shape::Polygon([[96, 112], [128, 80], [128, 112]].map(Vec2::from).into());
    let fence = Shape::Chain([[196, 28], [206, 36], [204, 50]].map(Vec2::from).into());
    let mut world = World::new();
    for shape in tiles.chain([slope, fence, Circle::new(96, 36, 7).into()]) {
        world.add_wall(Wall::new(shape)).unwrap();
    }

    let floor = |x: u32, y: u32| Color::hex([0xc0b090, 0xb0a080][((x / 8 + y / 8) % 2) as usize]);
    let mut screen = Canvas::from(Image::from_fn(240, 128, floor));
    world.visit_shapes(screen.visible(), Filter::ALL, |_, shape, at| {
        screen.fill_shape(shape, at, Color::hex(0x8090c0));
    });
    for (at, radius, color) in [([80, 66], 110, 0xffe0b0), ([176, 30], 70, 0x4080ff)] {
        let light = Light::new(at.into(), radius, Color::hex(color));
        screen.light_with_shadows(light, &world, Filter::ALL);
    }
    screen.light(Light::new(Vec2::px(210, 104), 30, Color::hex(0xff4020)));
    screen.draw_lights(Color::hex(0x282840));
    screen.into_image()
}
