//! Two players, each on a screen of their own.

use jostle::{Binding, Canvas, Game, Phase, Run, Start, check_online};
use jostle_tanks::{Tanks, reboot, zero_day};

/// Whether the second seat has a tank: what it holds then changes the game.
fn second_plays(run: &Run<Tanks>) -> bool {
    let [still, driven] = [":40", "p2_up+p2_a:40"].map(|keys| {
        let mut run = run.clone();
        run.keys(keys).unwrap();
        jostle::state_hash(&run.game)
    });
    still != driven
}

#[test]
fn two_bots_go_from_the_title_into_battle_over_a_bad_network() {
    for app in [reboot(), zero_day()] {
        let status = check_online(&app, &Start::new(3), 900).unwrap().status;
        assert!(status.phase == Phase::Playing && status.score > 0, "{status:?}");
    }
}

#[test]
fn either_seat_starts_a_game_for_both_and_each_has_all_the_keys() {
    for start in ["a", "p2_a"] {
        let mut run = Run::new(Tanks::reboot(&Start::new(0)).unwrap());
        run.keys(&format!("seats=1,2:1 {start}:1 :1 {start}:1 :20")).unwrap();
        assert!(second_plays(&run));
        assert_eq!(run.game.bindings(), Binding::ONE_PLAYER);
    }
}

#[test]
fn a_friend_who_comes_late_gets_a_tank() {
    let mut run = Run::new(Tanks::zero_day(&Start::new(0).level(2)).unwrap());
    run.keys("seats=1:60").unwrap();
    assert!(!second_plays(&run));
    run.keys("seats=1,2:60").unwrap();
    assert!(second_plays(&run));
}

#[test]
fn the_title_shows_each_seat_its_own_controls() {
    let mut run = Run::new(Tanks::reboot(&Start::new(0)).unwrap());
    run.keys("seats=1,2+p2_gamepad:1").unwrap();
    let [first, second] = [0, 1].map(|seat| {
        let mut screen = Canvas::new(320, 216);
        screen.set_seat(Some(seat));
        run.game.draw(&mut screen);
        screen.into_image()
    });
    assert!(first != second);
}
