//! Generated islands.

use std::collections::BTreeSet;

use jostle_assets::*;
use jostle_collide::{Rect, Vec2};
use jostle_draw::Color;

use crate::support::*;

/// Coarser than Wander's own rules: each tile blocks its whole cell.
const SIDE_FILE: &str = "[layers]\nobstacles.role = 'obstacle'\ncliffs.blocks = ['walk', 'swim']\n[tiles]\n0-78.blocks = ['walk']";

fn island(seed: u64, size: [u32; 2]) -> Map {
    Island::generate(seed, size).to_map(&plain_png(256, 384, Color::WHITE), SIDE_FILE).unwrap()
}

#[test]
fn a_seed_gives_one_island_and_another_seed_another() {
    assert_eq!(Island::generate(7, [40, 30]), Island::generate(7, [40, 30]));
    assert_ne!(Island::generate(7, [40, 30]), Island::generate(8, [40, 30]));
}

#[test]
fn every_gem_can_be_reached_from_a_start_on_free_land() {
    for seed in 0..200 {
        let map = island(seed, [[48, 36], [12, 12], [13, 40], [25, 20]][seed as usize % 4]);
        let level: Level = Level::new(&map);
        let cells =
            |class| map.objects_called(class).map(|o| o.position().floor().map(|px| px / 16));
        let is_free = |[x, y]: [i32; 2], movement| {
            level.is_free(Rect::at(Vec2::px(x, y) * 16, Vec2::px(16, 16)), movement)
        };
        assert!(
            cells("start")
                .chain(cells("slime"))
                .chain(cells("crate"))
                .all(|at| is_free(at, Movement::Walk))
        );

        let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(cells("start")));
        while let Some(at @ [x, y]) = pending.pop() {
            if is_free(at, Movement::Fly) && !cells("crate").any(|c| c == at) && reached.insert(at)
            {
                pending.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
            }
        }
        assert!(
            cells("gem").count() > 0 && cells("gem").all(|gem| reached.contains(&gem)),
            "seed {seed}"
        );
        assert_eq!(map.warnings(), [""; 0]);
    }
}

#[test]
fn neighbouring_tiles_agree_on_the_corners_that_they_share() {
    let level: Level = Level::new(&island(3, [48, 36]));
    for (layer, first) in
        [("ground", 64), ("grass", 128), ("meadow", 144), ("paths", 160), ("cliffs", 176)]
    {
        let corners =
            |x, y| level.cell(layer, [x, y]).tile().map_or(0, |tile| tile.saturating_sub(first));
        assert!((0..36).any(|y| (0..48).any(|x| corners(x, y) != 0)), "there is some {layer}");
        for (x, y) in (0..35).flat_map(|y| (0..47).map(move |x| (x, y))) {
            assert_eq!(
                corners(x, y) >> 1 & 0b0101,
                corners(x + 1, y) & 0b0101,
                "{layer} at {x}, {y}"
            );
            assert_eq!(corners(x, y) >> 2, corners(x, y + 1) & 0b0011, "{layer} at {x}, {y}");
        }
    }
}
