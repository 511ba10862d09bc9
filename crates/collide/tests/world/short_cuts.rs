//! Caches and short cuts change no result: a world and its twin with all of them off stay alike.

use std::collections::BTreeMap;

use jostle_collide::{Filter, Groups, World, state_hash};

use crate::games::{Flavour, Game, SIDE};
use crate::rooms::{Dice, SENSED, long_cases};

/// Plays games beside their twins, and gives how often each short cut was taken.
fn compare(count: u64, flavour: Flavour) -> BTreeMap<String, usize> {
    let mut taken = BTreeMap::new();
    long_cases(count, 25, |dice| {
        let mut game = Game::new(dice, flavour);
        let mut twin = game.clone();
        twin.world.set_short_cuts(false);
        for turn in 0..40 {
            let [quick, slow] = [game.play(&mut dice.clone()), twin.play(dice)];
            game.world.validate();
            let differs = |(a, b): &(_, _)| a != b;
            let [quick, slow] = [&quick, &slow].map(|events| events.iter().map(Some).chain([None]));
            assert_eq!(quick.zip(slow).find(differs), None, "turn {turn}");
            assert_eq!(game.places(), twin.places(), "turn {turn}");
            assert_eq!(state_hash(&game.world), state_hash(&twin.world), "turn {turn}");
        }
        assert!(twin.world.short_cuts_taken().iter().all(|(_, times)| *times == 0));
        for (name, times) in game.world.short_cuts_taken() {
            *taken.entry(name).or_default() += times;
        }
    });
    taken
}

fn assert_taken(taken: &BTreeMap<String, usize>, names: &[&str]) {
    let is_one_seed = std::env::var("JOSTLE_SEED").is_ok();
    assert!(is_one_seed || names.iter().all(|&name| taken[name] > 20), "{taken:?}");
}

#[test]
fn plain_boxes_go_as_they_do_with_the_short_cuts_off() {
    let taken = compare(150, Flavour::Plain);
    assert_taken(&taken, &["LoneMove", "TileCache", "Window", "Slide", "Propagate", "Island"]);
}

#[test]
fn boxes_of_every_kind_go_as_they_do_with_the_short_cuts_off() {
    let taken = compare(150, Flavour::Boxes);
    assert_taken(
        &taken,
        &["LoneMove", "TileCache", "Window", "Slide", "Propagate", "Island", "Merge"],
    );
}

#[test]
fn all_shapes_go_as_they_do_with_the_short_cuts_off() {
    let taken = compare(150, Flavour::Shapes);
    assert_taken(
        &taken,
        &["LoneMove", "TileCache", "Window", "Slide", "Propagate", "Island", "Merge"],
    );
}

#[test]
fn queries_find_what_they_do_with_the_short_cuts_off() {
    let mut traversals = 0;
    long_cases(300, 25, |dice| {
        let flavour = dice.pick(&[Flavour::Plain, Flavour::Shapes]);
        let mut game = Game::new(dice, flavour);
        (0..4).for_each(|_| drop(game.play(dice)));
        let mut twin = game.world.clone();
        twin.set_short_cuts(false);
        for _ in 0..60 {
            let filter = Filter::new(dice.pick(&[Groups::ALL, Groups::DEFAULT, SENSED]));
            let filter = dice.pick(&[filter, filter.without_bodies(), filter.with_sensors()]);
            let ask = |world: &World<usize>, dice: &mut Dice| {
                let (from, way, most) =
                    (dice.point(-8, SIDE + 8), dice.delta(90), dice.pick(&[4, 4, 30]));
                let hitbox = if dice.one_in(4) {
                    dice.hitbox(SIDE, most)
                } else {
                    dice.rect(SIDE, most).into()
                };
                let casts = [world.ray(from, from + way, filter), world.cast(hitbox, way, filter)];
                (casts, world.overlapping(hitbox, filter), world.at_point(from, filter))
            };
            assert_eq!(ask(&game.world, &mut dice.clone()), ask(&twin, dice));
        }
        assert_eq!(game.world.overlapping_pairs(Filter::ALL), twin.overlapping_pairs(Filter::ALL));
        let taken = BTreeMap::from_iter(game.world.short_cuts_taken());
        traversals += taken["Traverse"];
    });
    assert_taken(&BTreeMap::from([("Traverse".into(), traversals)]), &["Traverse"]);
}
