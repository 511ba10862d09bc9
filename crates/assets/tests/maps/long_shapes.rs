//! Maps whose shapes have thousands of points, or whose tiles lie thousands deep.

use std::f64::consts::TAU;

use jostle_assets::*;
use jostle_collide::{Rect, Vec2};
use jostle_draw::Color;

use crate::support::*;

/// A painted map of so many 8 px cells a side, with one wall of these points and more objects.
fn map(cells: usize, form: &str, points: impl Iterator<Item = [f64; 2]>, objects: &str) -> Map {
    let points: String = points.map(|[x, y]| format!("{x:.2},{y:.2} ")).collect();
    let layers = format!(
        "<layer><data encoding='csv'>{}</data></layer><objectgroup>
         <object type='wall'><{form} points='{points}'/></object>{objects}</objectgroup>",
        "2,".repeat(cells * cells)
    );
    read(&edited(
        tmx("", &layers),
        "width='4' height='2'",
        &format!("width='{cells}' height='{cells}'"),
    ))
}

fn ring(count: u32, middle: f64, radius: impl Fn(u32) -> f64) -> impl Iterator<Item = [f64; 2]> {
    (0..=count).map(move |step| {
        let (sin, cos) = (TAU * f64::from(step % count) / f64::from(count)).sin_cos();
        [cos, sin].map(|share| middle + share * radius(step % count))
    })
}

#[test]
fn a_polyline_of_5000_points_walls_off_what_lies_outside_it() {
    let chest = |x| format!("<object name='chest' x='{x}' y='1600'/>");
    let objects = [20, 1500, 3180].map(chest).concat();
    let warnings = map(400, "polyline", ring(5000, 1600.0, |_| 1500.0), &objects).report().warnings;
    assert_eq!(warnings.len(), 2);
    assert_says(warnings.concat(), &["at 20, 1600", "at 3180, 1600"]);
}

#[test]
fn a_start_inside_a_polygon_of_20000_points_moves_out_of_it() {
    let start = "<object name='start' x='1600' y='1600'/>";
    let report = map(400, "polygon", ring(20_000, 1600.0, |_| 1500.0), start).report();
    assert_says(&report.warnings[0], &["inside a wall"]);
    let distance = report.start.unwrap().distance(Vec2::px(1600, 1600)).floor();
    assert!((1500..1510).contains(&distance), "{distance}");
}

/// The search asks an index of its own, which must agree with the world, even on the very edge.
#[test]
fn the_nearest_free_place_by_a_long_shape_is_the_one_that_the_world_finds() {
    for form in ["polygon", "polyline"] {
        let star = ring(160, 128.0, |step| if step % 8 < 4 { 120.0 } else { 72.0 });
        let level: Level = Level::new(&map(32, form, star.map(|at| at.map(f64::round)), ""));
        let places = (0..=64 * 65).map(|at| Rect::px(at % 65 * 4 - 3, at / 65 * 4 - 3, 6, 6));
        let (free, blocked): (Vec<_>, Vec<_>) =
            places.partition(|&at| level.is_free(at, Movement::Walk));
        for from in blocked.into_iter().step_by(5) {
            let distance = |to: &Rect| to.position().distance(from.position());
            let found = level.free_place_near(from, Movement::Walk).unwrap();
            assert!(free.contains(&found), "{form}, {from:?}");
            assert_eq!(Some(distance(&found)), free.iter().map(distance).min(), "{form}, {from:?}");
        }
    }
}

#[test]
fn a_picture_that_would_be_painted_thousands_deep_is_refused() {
    let map = format!(
        "<map width='256' height='256' tilewidth='16' tileheight='16'>
         <tileset tilewidth='1024' tileheight='1024'><image source='t.png'/></tileset>
         <layer><data encoding='csv'>{}</data></layer></map>",
        "1,".repeat(256 * 256)
    );
    let map = read(&folder!["m.tmx" => map, "t.png" => plain_png(1024, 1024, Color::WHITE)]);
    let error = map.render(RenderOptions::new()).unwrap_err();
    assert_eq!(error.kind(), AssetErrorKind::TooLarge);
    assert_says(error, &["m.tmx", "limit of 1,000 million"]);
}
