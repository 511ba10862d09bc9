//! Every path of the blitter, against a model that moves one pixel at a time.

use jostle_collide::{Rect, Vec2};
use jostle_draw::{Camera, Canvas, Color, Flip, Image, Pen, Sprite};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

/// Images made of streaks, so that they have long clear and opaque runs as well as mixed ones.
fn images() -> impl Strategy<Value = Image> {
    let alphas = prop::sample::select(vec![&[255u8][..], &[0, 255], &[0, 255, 0, 255, 90]]);
    let width = prop_oneof![0..70u32, (1..5u32).prop_map(|n| n * 8)];
    (width, 0..9u32, alphas, 1..40u32, any::<u32>()).prop_map(|(w, h, alphas, streak, seed)| {
        Image::from_fn(w, h, |x, y| {
            let noise = |n: u32| (n ^ seed).wrapping_mul(0x9e37_79b9) >> 8;
            let alpha = alphas[noise((y * w + x) / streak) as usize % alphas.len()];
            Color::hex(noise(y * w + x)).alpha(alpha)
        })
    })
}

fn turned(image: &Image) -> Image {
    let (w, h) = (image.width(), image.height());
    Image::from_fn(h, w, |x, y| image.get(y, h - 1 - x).unwrap())
}

fn mirrored(image: &Image) -> Image {
    let (w, h) = (image.width(), image.height());
    Image::from_fn(w, h, |x, y| image.get(w - 1 - x, y).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_sprite_is_drawn_as_the_model_draws_it(
        image in images(),
        (x, y) in (-30..50, -8..14),
        (left, top, width, height) in (-9..20, -3..6, 0..80, 0..20),
        (mirror, turns, scale, tint) in prop_oneof![
            Just((false, 0, 1, Color::WHITE)),
            (any::<bool>(), 0..4, 0..4u8, prop::sample::select(vec![Color::WHITE, RED.alpha(77)])),
        ],
    ) {
        let mut canvas = Canvas::from(Image::filled(64, 16, BLUE));
        canvas.set_clip(Rect::px(left, top, width, height));
        let sprite = Sprite::new(image.clone());
        let look = sprite.look().flip(Flip { x: mirror, ..Flip::NONE }).turn(turns);
        canvas.sprite(look.scale(scale).tint(tint), Vec2::px(x, y));

        let model = if mirror { mirrored(&image) } else { image };
        let model = (0..turns).fold(model, |model, _| turned(&model));
        let expected = Image::from_fn(64, 16, |px, py| {
            let (px, py) = (px as i32, py as i32);
            let shows = (left..left + width).contains(&px) && (top..top + height).contains(&py);
            let source = |offset: i32| u32::try_from(offset).ok()?.checked_div(scale.into());
            let above = source(px - x).zip(source(py - y)).and_then(|(x, y)| model.get(x, y));
            above.filter(|_| shows).map_or(BLUE, |above| above.multiply(tint).over(BLUE))
        });
        prop_assert_eq!(canvas.image().pixels(), expected.pixels());
    }

    #[test]
    fn an_image_is_drawn_like_its_sprite(image in images(), (x, y) in (-30..50, -8..14)) {
        let [mut plain, mut prepared] = [(); 2].map(|()| Canvas::from(Image::filled(64, 16, BLUE)));
        plain.draw_image(&image, Vec2::px(x, y));
        prepared.sprite(&Sprite::new(image), Vec2::px(x, y));
        prop_assert_eq!(plain.image().pixels(), prepared.image().pixels());
    }
}

#[test]
fn translucent_paint_keeps_its_colour_on_a_clear_canvas() {
    assert_eq!(RED.alpha(128).over(Color::CLEAR), RED.alpha(128));
    assert_eq!(RED.alpha(128).over(BLUE), Color::rgb(128, 0, 127));
    assert_eq!(RED.alpha(128).over(BLUE.alpha(128)), Color::rgba(170, 0, 85, 192));
}

#[test]
fn a_flash_paints_the_silhouette_only() {
    let sprite = Sprite::new(Image::from_fn(2, 1, |x, _| [RED, Color::CLEAR][x as usize]));
    let mut canvas = Canvas::from(Image::filled(2, 1, BLUE));
    canvas.sprite(sprite.look().flash(Color::WHITE), Vec2::px(0, 0));
    assert_eq!(canvas.image().pixels(), [Color::WHITE, BLUE]);
}

#[test]
fn the_actor_with_the_lowest_feet_is_in_front_even_in_mid_jump() {
    let [red, blue] = [RED, BLUE].map(|color| Sprite::new(Image::filled(4, 8, color)));
    let mut canvas = Canvas::new(4, 8);
    canvas.actor(red.look().shift(Vec2::px(0, -3)), Rect::px(0, 6, 4, 2));
    canvas.actor(&blue, Rect::px(0, 5, 4, 2));
    canvas.draw_actors();
    let column: Vec<_> = (0..8).map(|y| canvas.image().get(0, y).unwrap()).collect();
    assert_eq!(column, [RED, RED, RED, RED, RED, BLUE, BLUE, Color::CLEAR]);
}

#[test]
fn a_mirrored_actor_stands_on_the_same_feet() {
    let image = Image::from_fn(8, 1, |x, _| if x < 2 { RED } else { Color::CLEAR });
    let sprite = Sprite::new(image).feet(Vec2::px(1, 1));
    let [plain, mirrored] = [sprite.look(), sprite.look().flip_x()].map(|look| {
        let mut canvas = Canvas::new(8, 1);
        canvas.actor(look, Rect::px(3, 0, 2, 1));
        canvas.draw_actors();
        canvas.into_image()
    });
    assert_eq!(plain.get(3, 0), Some(RED));
    assert_eq!(plain.pixels(), mirrored.pixels());
}

#[test]
fn pixel_data_of_the_wrong_length_is_an_error() {
    assert!(Image::from_rgba(2, 2, &[0; 15]).is_err());
    assert!(Image::from_rgba(u32::MAX, u32::MAX, &[]).is_err());
    assert_eq!(Image::from_rgba(1, 1, &[1, 2, 3, 4]).unwrap().bytes(), [1, 2, 3, 4]);
}

#[test]
fn a_frame_allocates_nothing_after_warm_up() {
    let sprite = Sprite::new(Image::filled(16, 16, RED));
    let mut canvas = Canvas::new(64, 64);
    let mut frame = || {
        canvas.clear(BLUE);
        canvas.set_camera(&Camera::new(Rect::px(5, 5, 8, 8)));
        (0..500).for_each(|n| canvas.actor(sprite.look().turn(n), Rect::px(0, n % 7, 8, 8)));
        canvas.draw_actors();
        canvas.text(format_args!("{} gems", 12), Vec2::px(0, 0), Pen::new(RED).wrap(20));
        canvas.stroke_circle(Vec2::px(9, 9), 7, RED);
        canvas.fade(RED.alpha(9));
    };
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}
