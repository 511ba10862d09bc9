//! Lights against their formula, and shadows against the world's own rays.

use jostle_collide::{Circle, Filter, Fx, Groups, Mask, Rect, Shape, Vec2, Wall, World};
use jostle_draw::{Canvas, Color, Image, Light};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SIZE: [i32; 2] = [140, 50];

fn lit(ambient: Color, shine: impl FnOnce(&mut Canvas)) -> Image {
    let mut canvas = Canvas::from(Image::filled(SIZE[0] as u32, SIZE[1] as u32, Color::WHITE));
    shine(&mut canvas);
    canvas.draw_lights(ambient);
    canvas.into_image()
}

fn world_of(shapes: impl IntoIterator<Item = impl Into<Shape>>) -> World {
    let mut world = World::new();
    shapes.into_iter().for_each(|shape| _ = world.add_wall(Wall::new(shape.into())).unwrap());
    world
}

/// Whether a light that is bright all over the canvas reaches each pixel.
fn reached(world: &World, at: [i32; 2], wall_depth: u8) -> impl Fn(i32, i32) -> bool + use<> {
    let light = Light::new(at.into(), 400, Color::WHITE).wall_depth(wall_depth);
    let image = lit(Color::BLACK, |canvas| canvas.light_with_shadows(light, world, Filter::ALL));
    move |x, y| image.get(x as u32, y as u32) != Some(Color::BLACK)
}

fn pixels() -> impl Iterator<Item = (i32, i32)> {
    (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| (x, y)))
}

fn shapes() -> impl Strategy<Value = Shape> {
    (0..5, [-20..150, -20..60], [1..30, 1..30], [-20..20, -20..20]).prop_map(
        |(kind, at, size, way)| {
            let [at, size, way] = [at, size, way].map(Vec2::from);
            let notched = [[0, 0], [20, 2], [7, 7], [3, 25]].map(|corner| at + corner.into());
            match kind {
                0 => Rect::at(at, size).into(),
                1 => Circle::at(at, size.x).into(),
                2 => Shape::Polygon(notched.into()),
                3 => Shape::Chain(vec![at, at + size, at + size + way + Vec2::px(0, 41)]),
                _ => Shape::Mask { at, mask: Mask::from_fn(9, 6, |x, y| x < 3 || y < 2).unwrap() },
            }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_pixel_is_lit_if_a_ray_from_the_light_gets_to_it(
        shapes in prop::collection::vec(shapes(), 1..5),
        light in [-30..170, -30..80],
    ) {
        let world = world_of(shapes);
        prop_assume!(world.is_free(Circle::at(light.into(), 1), Filter::ALL).unwrap());
        let is_lit = reached(&world, light, 0);
        let is_seen = |to: Vec2| world.ray(light, to, Filter::ALL).unwrap().is_none();
        for (x, y) in pixels() {
            // On the very edge of a shadow, a ray to some other part of the pixel must agree.
            let mut parts = [[2, 2], [0, 0], [0, 4], [4, 0], [4, 4], [0, 2], [2, 0], [4, 2], [2, 4]].into_iter();
            let agrees = |part: [i32; 2]| is_seen(Vec2::px(x, y) + Vec2::from(part) / 4) == is_lit(x, y);
            prop_assert!(parts.any(agrees), "at {x}, {y}");
        }
    }

    #[test]
    fn a_clip_and_a_camera_change_no_pixel_that_shows(
        shapes in prop::collection::vec(shapes(), 1..9),
        (at, radius) in ([-30..170, -30..80], 1..90),
        [x, y] in [0..100, 0..40],
    ) {
        let (world, light) = (world_of(shapes), Light::new(at.into(), radius, Color::WHITE));
        let whole = lit(Color::BLACK, |canvas| canvas.light_with_shadows(light, &world, Filter::ALL));
        let part = lit(Color::BLACK, |canvas| {
            canvas.set_origin(Vec2::px(x, y));
            canvas.set_clip(Rect::px(x, y, 40, 10));
            canvas.light_with_shadows(light, &world, Filter::ALL);
        });
        prop_assert!(part.crop(0, 0, 40, 10) == whole.crop(x as u32, y as u32, 40, 10));
        prop_assert_eq!(part.get(40, 0), Some(Color::WHITE));
    }
}

#[test]
fn a_light_falls_off_by_its_formula_over_the_ambient_colour() {
    let light = Light::new(Vec2::px(60, 20), 45, Color::rgb(200, 255, 0));
    let image = lit(Color::rgb(10, 90, 30), |canvas| canvas.light(light));
    for (x, y) in pixels() {
        let square = (f64::from(x) - 59.5).powi(2) + (f64::from(y) - 19.5).powi(2);
        let share = (1.0 - square / 45.0 / 45.0).max(0.0).powi(2);
        let expected = [10.0 + 245.0 * share * 200.0 / 255.0, 90.0 + 165.0 * share, 30.0];
        let Color { r, g, b, a } = image.get(x as u32, y as u32).unwrap();
        let is_near =
            [r, g, b].iter().zip(expected).all(|(&is, to)| (f64::from(is) - to).abs() < 2.5);
        assert!(is_near && a == 255, "at {x}, {y}");
    }
}

#[test]
fn the_picture_is_multiplied_by_the_light() {
    let picture = Image::from_fn(256, 1, |x, _| Color::rgba(x as u8, 255 - x as u8, 77, x as u8));
    for level in 0..=255 {
        let (mut canvas, ambient) =
            (Canvas::from(picture.clone()), Color::rgb(level, level, !level));
        canvas.draw_lights(ambient);
        let expected = picture.pixels().iter().map(|pixel| pixel.multiply(ambient));
        assert!(expected.eq(canvas.image().pixels().iter().copied()));
    }
}

#[test]
fn any_number_of_lights_add_up_to_their_colour_and_last_one_frame() {
    let red = Light::new(Vec2::px(5, 5), 400, Color::rgb(255, 0, 0));
    let mut canvas = Canvas::from(Image::filled(9, 9, Color::WHITE));
    (0..2_000).for_each(|_| canvas.light(red));
    canvas.draw_lights(Color::rgb(255, 0, 3));
    assert_eq!(canvas.image().pixels(), [Color::rgb(255, 0, 3); 81]);
    canvas.light(red);
    canvas.clear(Color::WHITE);
    canvas.draw_lights(Color::BLACK);
    assert_eq!(canvas.image().pixels(), [Color::BLACK; 81]);
}

#[test]
fn no_light_leaks_between_tiles_that_touch_even_at_a_corner() {
    // A diamond of tiles, which meet only at their corners.
    let ring = (-2..=2_i32).flat_map(|x| [[x, 2 - x.abs()], [x, x.abs() - 2]]);
    let world = world_of(ring.map(|[x, y]| Rect::px(64 + 8 * x, 20 + 8 * y, 8, 8)));
    for light in (64..=72).flat_map(|x| (13..=35).map(move |y| [x, y])) {
        let is_lit = reached(&world, light, 0);
        let is_outside =
            |x: i32, y: i32| (x - 64).div_euclid(8).abs() + (y - 20).div_euclid(8).abs() > 1;
        assert!(pixels().all(|(x, y)| !(is_outside(x, y) && is_lit(x, y))), "from {light:?}");
    }
}

#[test]
fn light_shows_the_face_of_a_wall_and_never_passes_through() {
    let world = world_of([Rect::px(0, -99, 20, 300), Rect::px(60, -99, 2, 300)]);
    for light in [[40, 25], [20, 25], [60, 25]] {
        let is_lit = reached(&world, light, 6);
        assert!((0..SIZE[0]).filter(|&x| is_lit(x, 30)).eq(14..62), "from {light:?}");
    }
}

#[test]
fn a_shape_that_holds_the_light_or_fails_the_filter_casts_no_shadow() {
    let corners = [[60, 10], [90, 20], [60, 40]].map(Vec2::from);
    let mask =
        Shape::Mask { at: Vec2::px(68, 22), mask: Mask::from_fn(5, 5, |_, _| true).unwrap() };
    let (rect, circle) = (Rect::px(65, 20, 9, 9).into(), Circle::new(71, 25, 5).into());
    let is_lit =
        reached(&world_of([rect, circle, Shape::Polygon(corners.into()), mask]), [70, 25], 0);
    assert!(pixels().all(|(x, y)| is_lit(x, y)));

    let (world, light) =
        (world_of([Rect::px(9, 0, 9, 9)]), Light::new(Vec2::ZERO, 50, Color::WHITE));
    let filtered =
        lit(Color::BLACK, |canvas| canvas.light_with_shadows(light, &world, Groups::bit(5)));
    assert!(filtered == lit(Color::BLACK, |canvas| canvas.light(light)));
}

#[test]
fn lights_and_walls_of_any_size_are_safe() {
    let long = [[-16_000, 30], [16_000, 31], [0, 16_000]].map(Vec2::from);
    let world = world_of([Shape::Polygon(long.into()), Circle::new(-16_000, 0, 16_010).into()]);
    let huge = Light::new(Vec2::px(70, 9), Fx::MAX, Color::WHITE).wall_depth(0);
    let image = lit(Color::BLACK, |canvas| {
        for at in [Fx::MIN, Fx::MAX] {
            let far = Light::new(Vec2::new(at, at), at, Color::WHITE);
            canvas.light_with_shadows(far, &world, Filter::ALL);
        }
        canvas.light_with_shadows(huge, &world, Filter::ALL);
    });
    let greens = [[70, 28], [70, 32], [12, 5], [8, 5]].map(|[x, y]| image.get(x, y).unwrap().g);
    assert_eq!(greens, [255, 0, 255, 0]);
}
