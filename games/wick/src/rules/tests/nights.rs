//! Real nights on generated islands. Whole ones take too long here: `examples/balance.rs` plays those.

use jostle::Movement::{Fly, Swim, Walk};
use jostle::check_determinism;

use super::*;

/// The level that starts at the peak.
const PEAK: u32 = 9;

#[test]
fn three_thousand_creatures_are_alive_at_the_peak_and_none_is_ever_in_a_wall() {
    let mut play = Play::new(&Start::new(1).level(PEAK), &[Walk, Swim, Fly, Walk], None);
    let first = play.night().ticks;
    while play.night().ticks < first + 5 * SECOND {
        play.let_the_bot_play(1);
        assert_eq!(play.run.game.creatures_in_walls(), 0);
    }
    assert!(play.night().creatures.len() >= 3000 && play.night().kills > 50);
}

#[test]
fn the_test_for_walls_finds_a_creature_in_one() {
    let mut play = Play::meadow(&[Walk]);
    play.lay(Ground::Rock, [[3, 0]]);
    play.spawn(Species::Mite, spot(3, 0) + Vec2::px(11, 0));
    assert_eq!(play.run.game.creatures_in_walls(), 0);
    play.spawn(Species::Mite, spot(3, 0) + Vec2::px(10, 0));
    assert_eq!(play.run.game.creatures_in_walls(), 1);
}

#[test]
fn the_bot_feeds_the_lantern_and_grows_from_any_seat() {
    for (seat, kind) in [Walk, Swim, Fly, Walk].into_iter().enumerate() {
        let mut play = Play::new(&Start::new(seat as u64), &[], None);
        play.night().join(seat, kind).unwrap();
        play.let_the_bot_play(Lantern::FULL as u32 + 20 * SECOND);
        assert_eq!(play.night().outcome, None, "seat {seat}");
        assert!(play.night().ticks > Lantern::FULL as u32 && play.night().level > 3, "seat {seat}");
    }
}

#[test]
fn standing_still_loses() {
    for kind in Movement::ALL {
        let mut play = Play::new(&Start::new(2), &[kind], None);
        while play.night().outcome.is_none() {
            let buttons = play.run.game.bot().unwrap().pad(0).buttons;
            play.step(buttons.into());
        }
        assert!(play.night().ticks < DAWN / 2, "{kind:?}");
    }
}

#[test]
fn a_night_repeats_exactly() {
    let game = Wick::trial(&Start::new(3).level(4), &[Walk, Swim], None).unwrap();
    check_determinism(|| game.clone(), 120, |game| game.bot().unwrap()).unwrap();
}
