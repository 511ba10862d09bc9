//! Water under a higher layer.

use jostle_assets::*;
use jostle_draw::{Color, Image};

use crate::support::*;

#[test]
fn water_is_dry_where_a_higher_layer_covers_it() {
    let map = case("water-under-land");
    assert_eq!([stops_at(&map, [8, 19]), stops_at(&map, [8, 3])], [118, 38]);
    assert_eq!(map.report().blocked_tiles, 4);
    let hitboxes = map.render(RenderOptions::new().hitboxes(true)).unwrap();
    assert_eq!([8, 24].map(|y| hitboxes.get(56, y) == picture(&map).get(56, y)), [false, true]);
}

#[test]
fn overlays_more_water_and_hidden_layers_cover_nothing() {
    let under = |name, rules| plan(&pyxel(&[("water", "111"), (name, "20.")], rules));
    assert_eq!(under("island", ""), ".~~");
    assert_eq!([under("overlay", ""), under("water ripples nonblocking", "")], ["~~~"; 2]);
    assert_eq!(under("island", "layers.island.role = 'hidden'"), "~~~");
}

#[test]
fn a_small_or_faint_picture_leaves_the_water_wet_unless_it_is_a_listed_bridge() {
    let tiles = Image::from_fn(32, 8, |x, y| match x / 8 {
        1 if y > 2 => Color::CLEAR,
        2 => Color::BLACK.alpha(128),
        3 if y > 4 => Color::CLEAR,
        _ => Color::WHITE,
    });
    let with = |rules| {
        let mut files = pyxel(&[("water", "000"), ("a", "123")], rules);
        files[1].1 = write_png(&tiles);
        plan(&files)
    };
    assert_eq!([with(""), with("layers.a.bridge = true")], ["~~.", "..."]);
}

#[test]
fn water_that_is_only_marked_is_dry_only_under_a_bridge() {
    let layers = [("water", "111"), ("ground", "222"), ("bridge", ".3.")];
    assert_eq!(plan(&pyxel(&layers, "layers.water.role = 'hidden'")), "~.~");
}

#[test]
fn the_side_file_has_the_last_word_on_bridges() {
    let files = |rules: &str| pyxel(&[("water", "11"), ("reeds", "2.")], rules);
    assert_eq!(plan(&files(&read(&files("")).report().guesses[0].overrule)), "~~");
    assert_eq!(plan(&files("layers.water.blocks = ['walk']")), "~~");
    assert_eq!(plan(&files("layers.water.blocks = ['walk']\nlayers.reeds.bridge = true")), ".~");
}

#[test]
fn a_bridge_can_be_built_and_taken_away_in_play() {
    let mut level: Level = Level::new(&read(&pyxel(&[("water", "11."), ("bridge", "2.2")], "")));
    level.set_cell("bridge", [1, 0], 2).unwrap();
    level.set_cell("water", [2, 0], 1).unwrap();
    assert_eq!(plan_of(&level), "...");
    level.set_cell("bridge", [0, 0], MapCell::EMPTY).unwrap();
    level.set_cell("bridge", [2, 0], MapCell::EMPTY).unwrap();
    assert_eq!(plan_of(&level), "~.~");
}
