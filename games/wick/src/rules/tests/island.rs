use jostle::{Facing, Rng, state_hash};

use super::*;

#[test]
fn one_can_walk_to_the_lantern_from_all_land_shores_and_shrines() {
    for seed in 0..40 {
        let Night { island, paths, .. } = Night::new(seed).unwrap();
        let land =
            Island::all_cells().filter(|&it| island.ground(it).is_open()).map(Island::center);
        for at in land.chain(island.shrines.clone()).chain(island.shores.clone()) {
            assert!(paths.distance(at, Goal::Lantern, false).is_some(), "seed {seed}, from {at:?}");
        }
        assert_eq!(island.shrines.len(), 3);
        assert!(island.shores.len() > 60, "seed {seed}");
    }
}

#[test]
fn every_island_has_streams_bridges_rocks_and_gaps() {
    for seed in 0..40 {
        let island = Island::generate(Rng::new(seed));
        let count = |is: &dyn Fn(Cell) -> bool| Island::all_cells().filter(|&it| is(it)).count();
        assert!(count(&|it| matches!(island.ground(it), Ground::Stream(_))) > 60, "seed {seed}");
        assert!(count(&|it| matches!(island.ground(it), Ground::Bridge(_))) >= 12, "seed {seed}");
        assert!(count(&|it| island.ground(it) == Ground::Rock) > 15, "seed {seed}");
        assert!(count(&|it| island.is_gap(it)) > 40, "seed {seed}");
    }
}

#[test]
fn the_seed_alone_decides_the_island() {
    let island = |seed| state_hash(&Night::new(seed).unwrap().island);
    assert_eq!(island(7), island(7));
    assert_ne!(island(7), island(8));
}

#[test]
fn a_stream_stops_the_fox_carries_the_axolotl_and_is_nothing_to_the_owl() {
    let [fox, axolotl, owl] = Movement::ALL.map(|kind| {
        let mut play = Play::meadow(&[kind]);
        play.lay_column(Ground::Stream(Facing::Down), 1);
        play.keys("right:14 :40");
        play.hero(0).at - spot(0, 0)
    });
    assert_eq!(fox, Vec2::px(3, 0));
    assert!(axolotl.x > Fx::px(8) && axolotl.y > Fx::px(20), "{axolotl:?}");
    assert!(owl.x > Fx::px(8) && owl.y == Fx::ZERO, "{owl:?}");
}

#[test]
fn a_wall_stops_every_hero() {
    for kind in Movement::ALL {
        let mut play = Play::meadow(&[kind]);
        play.lay_column(Ground::Wall, 1);
        play.keys("right:30");
        assert_eq!(play.hero(0).at, spot(0, 0) + Vec2::px(3, 0));
    }
}
