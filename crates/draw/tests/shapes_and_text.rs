//! Shapes and text, compared with pictures written as text.

use jostle_collide::{Fx, Mask, Rect, Shape, Vec2};
use jostle_draw::{Canvas, Color, Font, Image, Pen};

/// Translucent, so that a pixel painted twice shows as `2`.
const INK: Color = Color::WHITE.alpha(100);

fn picture(width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> Vec<String> {
    let mut canvas = Canvas::new(width, height);
    draw(&mut canvas);
    let sign = |pixel: &Color| match pixel.a {
        0 => '.',
        100 => '#',
        _ => '2',
    };
    let rows = canvas.image().pixels().chunks(width as usize);
    rows.map(|row| row.iter().map(sign).collect()).collect()
}

#[test]
fn an_outline_paints_each_pixel_once() {
    let rect = |w, h| picture(4, 3, |canvas| canvas.stroke_rect(Rect::px(0, 0, w, h), INK));
    assert_eq!(rect(4, 3), ["####", "#..#", "####"]);
    assert_eq!(rect(1, 3), ["#...", "#...", "#..."]);
    assert_eq!(rect(3, 1), ["###.", "....", "...."]);
    assert_eq!(rect(0, 3), ["....", "....", "...."]);
}

#[test]
fn a_circle_is_twice_its_radius_wide() {
    let filled = picture(6, 6, |canvas| canvas.fill_circle(Vec2::px(3, 3), 3, INK));
    assert_eq!(filled, [".####.", "######", "######", "######", "######", ".####."]);
    let ring = picture(6, 6, |canvas| canvas.stroke_circle(Vec2::px(3, 3), 3, INK));
    assert_eq!(ring, [".####.", "#....#", "#....#", "#....#", "#....#", ".####."]);
}

#[test]
fn a_concave_polygon_fills_the_pixels_whose_middles_it_holds() {
    let corners = [(0, 0), (1, 0), (1, 2), (3, 2), (3, 0), (4, 0), (4, 3), (0, 3)];
    let cup = Shape::Polygon(corners.map(|(x, y)| Vec2::px(x, y)).into());
    let filled = picture(5, 3, |canvas| canvas.fill_shape(&cup, Vec2::RIGHT, INK));
    assert_eq!(filled, [".#..#", ".#..#", ".####"]);
}

#[test]
fn the_outline_of_a_mask_is_its_outermost_pixels() {
    let mask = Shape::Mask { at: Vec2::RIGHT, mask: Mask::from_fn(3, 3, |_, _| true).unwrap() };
    let outline = picture(4, 3, |canvas| canvas.stroke_shape(&mask, Vec2::ZERO, INK));
    assert_eq!(outline, [".###", ".#.#", ".###"]);
    let filled = picture(4, 3, |canvas| canvas.fill_shape(&mask, Vec2::LEFT, INK));
    assert_eq!(filled, ["###."; 3]);
}

#[test]
fn a_line_is_the_same_from_either_end() {
    let line = |from, to| picture(5, 3, |canvas| canvas.line(from, to, INK));
    let (a, b) = (Vec2::px(0, 0), Vec2::px(4, 2));
    assert_eq!(line(a, b), ["#....", ".##..", "...##"]);
    assert_eq!(line(b, a), line(a, b));
    assert_eq!(line(a, a), ["#....", ".....", "....."]);
}

#[test]
fn shapes_far_larger_than_the_canvas_are_clipped() {
    let [low, high] = [i32::MIN, i32::MAX].map(Fx::from_raw);
    let (start, end) = (Vec2::new(low, low), Vec2::new(high, high));
    assert_eq!(picture(2, 2, |canvas| canvas.line(start, end, INK)), ["#.", ".#"]);
    assert_eq!(picture(2, 1, |canvas| canvas.fill_circle(Vec2::px(0, 0), high, INK)), ["##"]);
    assert_eq!(picture(2, 1, |canvas| canvas.fill_circle(end, low, INK)), [".."]);
    assert_eq!(picture(2, 1, |canvas| canvas.text("far", end, INK)), [".."]);
}

#[test]
fn a_fade_stays_inside_the_clip() {
    let faded = picture(3, 1, |canvas| {
        canvas.set_origin(Vec2::px(10, 0));
        canvas.set_clip(Rect::px(11, 0, 9, 9));
        canvas.fade(INK);
    });
    assert_eq!(faded, [".##"]);
}

#[test]
fn text_takes_the_room_that_was_measured() {
    let pen = Pen::new(INK);
    assert_eq!(pen.measure("Hi"), Vec2::px(7, 9));
    assert_eq!(pen.scale(2).measure("Hi\nH"), Vec2::px(14, 38));
    assert_eq!(pen.measure(""), Vec2::px(0, 0));
    let drawn = picture(9, 4, |canvas| canvas.text("Hi", Vec2::px(8, 0), pen.right()));
    assert_eq!(drawn, [".#...#.#.", ".#...#...", ".#...#.#.", ".#####.#."]);
}

#[test]
fn text_wraps_between_words_and_cuts_only_words_that_cannot_fit() {
    let font = Font::grid(&Image::filled(2, 2, Color::WHITE), 2, 2, "?").unwrap();
    let lines = |text| Pen::new(INK).font(&font).wrap(10).lines(text).collect::<Vec<_>>();
    assert_eq!(lines("ab cd  efg hi"), ["ab cd", "efg", "hi"]);
    assert_eq!(lines("ééééééé\n\nx"), ["ééééé", "éé", "", "x"]);
    assert_eq!(Pen::new(INK).wrap(0).lines("ab").collect::<Vec<_>>(), ["a", "b"]);
}

#[test]
fn the_built_in_font_has_a_distinct_glyph_for_all_of_ascii() {
    let glyph =
        |character: char| picture(8, 9, |canvas| canvas.text(character, Vec2::px(0, 0), INK));
    let glyphs: std::collections::BTreeSet<_> = (' '..='~').map(glyph).collect();
    assert_eq!(glyphs.len(), 95);
    assert_eq!(glyph('猫'), glyph('?'));
}

#[test]
fn a_games_own_font_can_be_made_proportional() {
    let image =
        Image::from_fn(
            8,
            1,
            |x, _| if [1, 4, 5].contains(&x) { INK.alpha(255) } else { Color::CLEAR },
        );
    let font = Font::grid(&image, 4, 1, "IW").unwrap().proportional();
    let drawn =
        picture(7, 1, |canvas| canvas.text("IWi", Vec2::px(0, 0), Pen::new(INK).font(&font)));
    assert_eq!(drawn, ["#.##.#."]);
    assert!(Font::grid(&image, 4, 1, "abc").is_err());
    assert!(Font::grid(&image, 0, 1, "a").is_err());
}
