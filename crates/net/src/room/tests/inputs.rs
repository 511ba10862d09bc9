//! What each tick is sealed with.

use super::*;

#[test]
fn an_input_counts_from_its_tick_and_for_its_senders_seat_alone() {
    let (mut rig, [first, second]) = Rig::playing(4);
    rig.input(first, 2, buttons(1));
    rig.input(second, 3, buttons(2));
    rig.input(first, 4, buttons(0));
    rig.seal_until(4);
    assert_eq!([rig.buttons_of(0), rig.buttons_of(1)], [[0, 1, 1, 0], [0, 0, 2, 2]]);
    assert_eq!(rig.log_of(2), [None; 4]);
}

#[test]
fn nobody_without_a_seat_gives_input() {
    let (mut rig, [_]) = Rig::playing(2);
    for client in [rig.join(watcher()).unwrap().0, rig.connect()] {
        rig.input(client, 1, buttons(1));
        assert_eq!(rig.refusal(client), Some(Refusal::BadMessage));
    }
    rig.seal_until(1);
    assert_eq!((rig.buttons_of(0), rig.log_of(1)), (vec![0], vec![None]));
}

#[test]
fn a_late_tap_counts_in_the_next_tick() {
    let (mut rig, [player]) = Rig::playing(1);
    rig.seal_until(3);
    for (tick, down) in [(1, 1), (2, 0), (3, 1), (4, 0)] {
        rig.input(player, tick, buttons(down));
    }
    rig.seal_until(8);
    assert_eq!(rig.buttons_of(0), [0, 0, 0, 1, 0, 1, 0, 0]);
}

#[test]
fn no_late_press_is_lost_and_none_is_made_up() {
    let presses = |held: &[u32], button: u32| {
        held.windows(2).filter(|pair| !pair[0] & pair[1] & button != 0).count()
    };
    // Each number holds one way to use two buttons over five ticks.
    for way in 0..1 << 10 {
        let held: Vec<u32> = (0..6).map(|tick| (way << 2 >> (2 * tick)) & 3).collect();
        let (mut rig, [player]) = Rig::playing(1);
        rig.seal_until(5);
        (1..6).for_each(|tick| rig.input(player, tick, buttons(held[tick as usize])));
        rig.seal_until(10);
        let sealed = rig.buttons_of(0);
        assert_eq!([1, 2].map(|it| presses(&sealed, it)), [1, 2].map(|it| presses(&held, it)));
        assert_eq!(sealed.last(), held.last());
    }
}

#[test]
fn late_motion_is_skipped_but_each_event_happens_once() {
    let (mut rig, [player]) = Rig::playing(1);
    rig.seal_until(20);
    let at = |x, events| SeatInput { pointer: [x, 0], events, ..SeatInput::default() };
    for x in 1..=20 {
        rig.input(player, x as u32, at(x, (x % 10 == 0).then_some([7; 5])));
    }
    rig.seal_until(23);
    let expected = [at(10, Some([7; 5])), at(20, Some([7; 5])), at(20, None)];
    assert_eq!(rig.log_of(0)[20..], expected.map(Some));
}

#[test]
fn a_silent_seat_repeats_its_input_and_then_lets_go() {
    let (mut rig, [player]) = Rig::playing(1);
    let idle = SeatInput { pointer: [3, 4], device: 1, ..SeatInput::default() };
    let busy = SeatInput { buttons: 1, sticks: [9; 4], ..idle };
    rig.input(player, 1, busy);
    rig.seal_until(32);
    assert_eq!(rig.log_of(0), [&[Some(busy); 31][..], &[Some(idle)]].concat());
}

#[test]
fn a_player_who_drops_leaves_the_game_after_their_last_input() {
    let (mut rig, [player]) = Rig::playing(1);
    rig.input(player, 2, buttons(1));
    rig.room.disconnect(player);
    rig.seal_until(3);
    assert_eq!(rig.log_of(0), [Some(buttons(0)), Some(buttons(1)), None]);
}

#[test]
fn a_late_player_is_in_the_game_from_their_first_input() {
    let (mut rig, [_]) = Rig::playing(2);
    let (late, _) = rig.join(hello()).unwrap();
    rig.input(late, 3, buttons(1));
    rig.seal_until(3);
    assert_eq!(rig.log_of(1), [None, None, Some(buttons(1))]);
}

#[test]
fn an_input_for_a_far_tick_does_not_keep_a_dropped_player_in_the_game() {
    let (mut rig, [player]) = Rig::playing(1);
    rig.input(player, u32::MAX, buttons(1));
    rig.room.disconnect(player);
    rig.seal_until(301);
    assert_eq!(rig.log_of(0)[299..], [Some(buttons(1)), None]);
}

#[test]
fn a_room_that_is_woken_late_seals_all_ticks_that_are_due() {
    let (mut rig, [_]) = Rig::playing(1);
    rig.room.advance(COUNTDOWN + 10 * SECOND);
    assert_eq!(rig.room.ticks(), 600);
    assert_eq!(rig.room.due(), COUNTDOWN + time_of(601));
}
