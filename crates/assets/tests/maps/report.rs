//! What `check` finds, and the picture of what blocks.

use jostle_assets::*;
use jostle_draw::Color;

use crate::support::*;

fn warnings(rows: &str, rules: &str) -> Vec<String> {
    read(&pyxel(&[("walls", rows)], rules)).report().warnings
}

#[test]
fn a_cell_counts_once_however_many_layers_block_there() {
    let report =
        read(&pyxel(&[("walls", "110."), ("wall 2", ".1.."), ("water", ".1.1")], "")).report();
    assert_eq!(
        (report.blocked_tiles, report.rule, report.warnings.len()),
        (3, BlockRule::WallLayers, 0)
    );
    let counts: Vec<_> =
        report.layers.iter().map(|layer| (layer.filled, layer.blocking, layer.water)).collect();
    assert_eq!(counts, [(3, 2, 0), (1, 1, 0), (2, 2, 2)]);
}

#[test]
fn a_map_with_no_walls_gets_a_warning_that_says_what_to_do() {
    assert_says(&warnings("..", "")[0], &["nothing blocks", "collision", "m.jostle.toml"]);
}

#[test]
fn a_start_inside_a_wall_or_off_the_map_gets_a_warning() {
    assert_eq!(warnings(".1", "start = [0, 0]"), [""; 0]);
    assert_says(&warnings(".1", "start = [8, 0]")[0], &["start at 8, 0", "inside a wall"]);
    assert_says(
        &warnings(".1", "[[objects]]\nname = 'player'\nat = [99, 4]")[0],
        &["99, 4", "outside the map"],
    );
}

#[test]
fn an_object_is_unreachable_only_if_no_hero_gets_there() {
    let rules = "start = [0, 0]\n[[objects]]\nclass = 'chest'\nat = [36, 4]";
    assert_says(&warnings("..1..", rules)[0], &["no hero can reach", "\"chest\"", "36, 4"]);
    assert_eq!(warnings("..1../.....", rules), [""; 0]);
    assert_eq!(warnings("..1..", &format!("tiles.1.blocks = ['walk', 'fly']\n{rules}")), [""; 0]);
}

#[test]
fn hitboxes_are_coloured_by_whom_they_block() {
    let map =
        read(&pyxel(&[("a", "123")], "[tiles]\n1.hitbox = [2, 2, 4, 4]\n2.blocks = ['walk']"));
    let picture = map.render(RenderOptions::new().hitboxes(true)).unwrap();
    let seen = [(1, 1), (2, 2), (8, 0), (16, 0)].map(|(x, y)| picture.get(x, y).unwrap());
    assert_eq!(seen, [ink(1, 1, 1), Color::hex(0xFF2828), Color::hex(0x2878FF), ink(3, 0, 0)]);
}
