//! Every path of the blitter, against a model that moves one pixel at a time.

use jostle_collide::{Angle, Filter, Rect, Shape, Vec2, Wall, World};
use jostle_draw::{Blend, Camera, Canvas, Color, Flip, Image, Light, Pen, Sprite};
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
fn adding_and_multiplying_act_as_strongly_as_the_alpha_says_on_all_that_is_drawn() {
    let (below, color) = (Color::rgba(200, 100, 0, 250), Color::rgb(100, 51, 255));
    for (blend, alpha, expected) in [
        (Blend::Add, 255, Color::rgba(255, 151, 255, 250)),
        (Blend::Add, 51, Color::rgba(220, 110, 51, 250)),
        (Blend::Multiply, 255, Color::rgba(78, 20, 0, 250)),
        (Blend::Multiply, 51, Color::rgba(176, 84, 0, 250)),
        (Blend::Multiply, 0, below),
    ] {
        let color = color.alpha(alpha);
        let sprite = Sprite::new(Image::filled(1, 1, color));
        let mut canvas = Canvas::from(Image::filled(8, 1, below));
        canvas.sprite(sprite.look().blend(blend), Vec2::px(0, 0));
        canvas.sprite(sprite.look().blend(blend).rotate(Angle::degrees(20)), Vec2::px(1, 0));
        canvas.set_blend(blend);
        canvas.sprite(&sprite, Vec2::px(2, 0));
        canvas.draw_image(sprite.image(), Vec2::px(3, 0));
        canvas.point(Vec2::px(4, 0), color);
        canvas.text('!', Vec2::px(5, 0), color);
        canvas.nine_slice(&sprite, [0; 4], Rect::px(6, 0, 1, 1));
        canvas.actor(&sprite, Rect::px(7, 0, 1, 1));
        canvas.set_blend(Blend::Normal);
        canvas.draw_actors();
        assert_eq!(canvas.image().pixels(), [expected; 8], "{blend:?} at {alpha}");
    }
}

#[test]
fn a_nine_slice_keeps_its_corners_and_repeats_the_rest() {
    let sprite =
        Sprite::new(Image::from_fn(5, 3, |x, y| Color::rgb(b'a' + (5 * y + x) as u8, 0, 0)));
    let rows = |look, border, rect| {
        let mut canvas = Canvas::from(Image::filled(8, 4, Color::rgb(b'.', 0, 0)));
        canvas.nine_slice(look, border, rect);
        let letters = |row: &[Color]| row.iter().map(|pixel| char::from(pixel.r)).collect();
        canvas.image().pixels().chunks(8).map(letters).collect::<Vec<String>>().join(" ")
    };
    let (look, border, all) = (sprite.look(), [1, 1, 2, 1], Rect::px(0, 0, 8, 4));
    assert_eq!(rows(look, border, all), "abcbcbde fghghgij fghghgij klmlmlno");
    assert_eq!(rows(look.flip_x(), border, all), "edcbcbca jihghghf jihghghf onmlmlmk");
    assert_eq!(rows(look.turn(1), border, all), "kffffffa lggggggb niiiiiid ojjjjjje");
    assert_eq!(rows(look.scale(2), border, all), "aabbddee aabbddee kkllnnoo kkllnnoo");
    assert_eq!(rows(look, border, Rect::px(-2, -1, 8, 3)), "hghgij.. mlmlno.. ........ ........");
    assert_eq!(rows(look, border, Rect::px(1, 0, 2, 1)), ".ae..... ........ ........ ........");
    assert_eq!(rows(look, [u32::MAX; 4], all), "abcdeeee fghijjjj klmnoooo klmnoooo");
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
    let mut world = World::new();
    let slope = Shape::Polygon(vec![Vec2::px(20, 0), Vec2::px(30, 9), Vec2::px(20, 9)]);
    world.add_wall(Wall::new(slope)).unwrap();
    let mut frame = || {
        canvas.clear(BLUE);
        canvas.set_camera(&Camera::new(Rect::px(5, 5, 8, 8)));
        (0..500).for_each(|n| canvas.actor(sprite.look().turn(n), Rect::px(0, n % 7, 8, 8)));
        canvas.actor(sprite.look().rotate(Angle::degrees(9)), Rect::px(0, 0, 8, 8));
        canvas.draw_actors();
        canvas.sprite(sprite.look().zoom(3).blend(Blend::Add), Vec2::ZERO);
        canvas.light(Light::new(Vec2::ZERO, 20, RED));
        canvas.light_with_shadows(Light::new(Vec2::ZERO, 40, RED), &world, Filter::ALL);
        canvas.draw_lights(BLUE);
        canvas.nine_slice(&sprite, [4; 4], Rect::px(0, 0, 40, 20));
        canvas.text("Ça va", Vec2::ZERO, Pen::new(RED).reveal(3));
        canvas.text(format_args!("{} gems", 12), Vec2::px(0, 0), Pen::new(RED).wrap(20));
        canvas.stroke_circle(Vec2::px(9, 9), 7, RED);
        canvas.fade(RED.alpha(9));
    };
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}
