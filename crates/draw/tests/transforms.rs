//! Sprites at any angle and scale, against a model in floats and against the exact quarter turns.

use jostle_collide::{Angle, Fx, Rect, Vec2};
use jostle_draw::{Canvas, Color, Flip, Image, Look, Sprite};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SIDE: u32 = 80;

/// Each pixel's red and green say where it is. Some are clear.
fn sprite(width: u32, height: u32) -> Sprite {
    let pixel = |x, y| Color::rgba(x as u8, y as u8, 9, if (x + 2 * y) % 7 == 6 { 0 } else { 255 });
    Sprite::new(Image::from_fn(width, height, pixel))
}

fn drawn(look: Look, at: Vec2) -> Image {
    let mut canvas = Canvas::from(Image::filled(SIDE, SIDE, Color::WHITE));
    canvas.sprite(look, at);
    canvas.into_image()
}

fn factors() -> impl Strategy<Value = Fx> {
    prop_oneof![Just(256), 20..900, -900..-20].prop_map(Fx::from_raw)
}

fn flips() -> impl Strategy<Value = Flip> {
    any::<[bool; 3]>().prop_map(|[diagonal, x, y]| Flip { diagonal, x, y })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn each_pixel_shows_what_lies_under_its_middle(
        (width, height) in (1..50u32, 1..20u32),
        (x, y) in (-10..90, -10..90),
        pivot in [-1_000..6_000, -1_000..3_000],
        degrees in prop_oneof![0..360 * 256, (0..4, -2..3).prop_map(|(n, off)| n * 90 * 256 + off)],
        factors in [factors(), factors()],
        tint in prop::sample::select(vec![Color::WHITE, Color::WHITE.alpha(200)]),
    ) {
        let (sprite, pivot) = (sprite(width, height), pivot.map(Fx::from_raw));
        let look = sprite.look().pivot(Vec2::new(pivot[0], pivot[1])).tint(tint);
        let look = look.rotate(Fx::from_raw(degrees).into()).stretch(factors[0], factors[1]);
        let image = drawn(look, Vec2::px(x, y));

        let (sin, cos) = (f64::from(degrees) / 256.0).to_radians().sin_cos();
        let (pivot, factors) = (pivot.map(Fx::to_f64), factors.map(Fx::to_f64));
        for (px, py) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))) {
            let dx = f64::from(px) + 0.5 - f64::from(x) - pivot[0].rem_euclid(1.0);
            let dy = f64::from(py) + 0.5 - f64::from(y) - pivot[1].rem_euclid(1.0);
            let u = pivot[0] + (dx * cos + dy * sin) / factors[0];
            let v = pivot[1] + (dy * cos - dx * sin) / factors[1];
            // A middle that lies on the line between two of the sprite's pixels may show either.
            let near = [[-1e-4, -1e-4], [-1e-4, 1e-4], [1e-4, -1e-4], [1e-4, 1e-4]].map(|[du, dv]| {
                let [u, v] = [u + du, v + dv].map(|at: f64| at.floor() as i32 as u32);
                sprite.image().get(u, v).unwrap_or_default().multiply(tint).over(Color::WHITE)
            });
            prop_assert!(near.contains(&image.get(px, py).unwrap()), "at {px}, {py}");
        }
    }

    #[test]
    fn quarter_turns_and_whole_factors_are_exact(
        (width, height) in (1..12u32, 1..12u32),
        pivot in [0..12, 0..12],
        (flip, quarters, scale, zoom) in (flips(), 0..4, 1..4u8, 1..4u8),
    ) {
        let (sprite, at) = (sprite(width, height), Vec2::px(40, 40));
        let look = sprite.look().pivot(pivot.into()).flip(flip);
        let free = look.scale(scale).zoom(i32::from(zoom)).rotate(Angle::degrees(90 * quarters));
        prop_assert!(drawn(free, at) == drawn(look.turn(quarters).scale(scale * zoom), at));
    }

    #[test]
    fn no_value_is_too_large(
        numbers in prop::array::uniform8(prop_oneof![
            any::<i32>(), -999..999, prop::sample::select(vec![i32::MIN, -1, 0, 1, i32::MAX]),
        ]),
        (flip, scale, degrees) in (flips(), prop_oneof![Just(1), any::<u8>()], 0..360),
    ) {
        let [a, b, c, d, e, f, g, h] = numbers.map(Fx::from_raw);
        let sprite = sprite(5, 3);
        let look = sprite.look().flip(flip).scale(scale).shift(Vec2::new(a, b)).stretch(c, d);
        for look in [look, look.pivot(Vec2::new(e, f))] {
            let image = drawn(look.rotate(Angle::degrees(degrees)), Vec2::new(g, h));
            prop_assert!(image.pixels().iter().all(|pixel| [9, 255].contains(&pixel.b)));
        }
    }
}

#[test]
fn with_no_pivot_a_sprite_turns_in_place_and_an_actor_grows_from_its_feet() {
    let (sprite, at) = (sprite(7, 5), Vec2::px(30, 30));
    let look = sprite.look();
    assert!(drawn(look.rotate(Angle::ZERO), at) == drawn(look, at));
    assert!(drawn(look.rotate(Angle::degrees(180)), at) == drawn(look.turn(2), at));
    assert!(drawn(look.centered(), at) == drawn(look, at - Vec2::px(3, 2)));

    let standing = |look| {
        let mut canvas = Canvas::from(Image::filled(SIDE, SIDE, Color::WHITE));
        canvas.actor(look, Rect::px(28, 26, 4, 4));
        canvas.draw_actors();
        canvas.into_image()
    };
    assert!(standing(look.zoom(3)) == standing(look.scale(3)));
    let swung = look.pivot(Vec2::px(1, 2)).rotate(Angle::degrees(33));
    assert!(standing(swung) == drawn(swung, at));
}

#[test]
fn the_pixel_at_the_pivot_holds_still_at_every_angle() {
    let sprite = sprite(16, 5);
    let hilt = Vec2::px(3, 2) + Vec2::new(Fx::HALF, Fx::HALF);
    for degrees in 0..360 {
        let look = sprite.look().pivot(hilt).rotate(Angle::degrees(degrees));
        for look in [look, look.flip_x()] {
            assert_eq!(drawn(look, Vec2::px(40, 40)).get(40, 40), sprite.image().get(3, 2));
        }
    }
}
