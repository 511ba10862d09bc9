//! The number of threads changes no result. In tests, a step is split from 16 bodies on.

use rayon::ThreadPoolBuilder;

use crate::games::{Flavour, Game};
use crate::rooms::long_cases;
use crate::state::hash;

#[test]
fn a_game_has_the_same_hashes_and_events_on_any_number_of_threads() {
    let pools =
        [1, 2, 3, 7].map(|count| ThreadPoolBuilder::new().num_threads(count).build().unwrap());
    long_cases(60, 100, |dice| {
        let flavour =
            dice.pick(&[Flavour::Plain, Flavour::Boxes, Flavour::Shapes, Flavour::Floors]);
        let mut game = Game::new(dice, flavour);
        // It takes 56 bodies to give each of seven threads a part.
        (0..dice.pick(&[16, 60])).for_each(|_| game.add_body(dice));
        let runs = pools.each_ref().map(|pool| {
            let (mut game, mut dice) = (game.clone(), dice.clone());
            let turn = |_| {
                let events = game.play(&mut dice);
                game.world.validate();
                (events, hash(&game.world))
            };
            pool.install(|| (0..20).map(turn).collect::<Vec<_>>())
        });
        for (run, pool) in runs.iter().zip(&pools).skip(1) {
            for (turn, (split, whole)) in run.iter().zip(&runs[0]).enumerate() {
                let place = format!("turn {turn} on {} threads", pool.current_num_threads());
                assert_eq!(Vec::from_iter(&split.0), Vec::from_iter(&whole.0), "{place}");
                assert_eq!(split.1, whole.1, "{place}");
            }
        }
    });
}
