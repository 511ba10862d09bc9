//! Past a limit, one client is dropped and the others play on.

use super::*;

/// Lets the second of two players do something wrong, and says why it was refused.
fn refusal_for(wrong: impl FnOnce(&mut Rig, ClientId)) -> Refusal {
    let (mut rig, [good, bad]) = Rig::playing(2);
    wrong(&mut rig, bad);
    let refusal = rig.refusal(bad).unwrap();
    let event = Event::Refused { client: bad, refusal: refusal.clone() };
    assert_eq!(rig.room.take_events().pop(), Some(event));
    let tick = rig.room.ticks() + 1;
    rig.input(good, tick, buttons(5));
    rig.seal_until(tick);
    assert_eq!((rig.refusal(good), rig.buttons_of(0).pop()), (None, Some(5)));
    refusal
}

#[test]
fn a_message_may_be_large_only_before_the_welcome() {
    let refusal = refusal_for(|rig, client| rig.room.receive(client, &[3; 257], rig.now));
    assert_eq!(refusal, Refusal::TooLarge(256));
    for (bytes, refusal) in [(2 << 20, Some(Refusal::TooLarge(2 << 20))), (1 << 20, None)] {
        let mut rig = Rig::new(1, 1);
        rig.setup.start = vec![0; bytes];
        assert_eq!(rig.join(hello()).err(), refusal);
    }
}

#[test]
fn the_largest_input_fits_in_a_message() {
    let (sticks, pointer, events) = ([i8::MIN; 4], [i16::MIN; 2], Some([u32::MAX; 5]));
    let input = SeatInput { buttons: u32::MAX, sticks, pointer, device: u8::MAX, events };
    let (mut rig, [player]) = Rig::playing(1);
    rig.input(player, 1, input);
    rig.seal_until(1);
    assert_eq!(rig.log_of(0), [Some(input)]);
}

#[test]
fn a_client_may_keep_to_the_rate_but_not_exceed_its_burst() {
    let refusal = refusal_for(|rig, client| {
        for _ in 0..20 {
            rig.wait(SECOND);
            (0..120).for_each(|_| rig.ping(client));
        }
        rig.wait(SECOND);
        (0..600).for_each(|_| rig.ping(client));
        assert_eq!(rig.refusal(client), None);
        rig.ping(client);
    });
    assert_eq!(refusal, Refusal::TooFast);
}

#[test]
fn only_so_many_inputs_wait() {
    let refusal = refusal_for(|rig, client| {
        (0..512).for_each(|_| rig.input(client, 100, buttons(1)));
        assert_eq!(rig.refusal(client), None);
        rig.input(client, 100, buttons(1));
    });
    assert_eq!(refusal, Refusal::TooFast);
}

#[test]
fn a_message_that_is_damaged_or_out_of_turn_is_refused() {
    let check = |tick| ToRoom::Ping { check: Some(Check { tick, hash: 0 }) };
    let out_of_turn = [ToRoom::Hello(hello()), ToRoom::Make(setup(1, 1)), check(60), check(29)];
    let damaged = [vec![], vec![200], vec![2, 1]];
    for message in out_of_turn.iter().map(encode).chain(damaged) {
        let refusal = refusal_for(|rig, client| {
            rig.seal_until(30);
            rig.room.receive(client, &message, rig.now);
        });
        assert_eq!(refusal, Refusal::BadMessage, "{message:?}");
    }
}

#[test]
fn a_setup_needs_from_one_to_four_seats_and_no_more_players_than_seats() {
    for (seats, players) in [(0, 0), (2, 0), (2, 3), (5, 1)] {
        let mut rig = Rig::new(seats, players);
        assert_eq!(rig.join(hello()).err(), Some(Refusal::BadMessage));
        assert!(rig.room.is_over());
    }
}

#[test]
fn a_silent_client_is_dropped_and_keeps_its_seat() {
    let (mut rig, [talking, silent]) = Rig::playing(2);
    let clients = [talking, silent, rig.connect()];
    rig.wait(rig.room.limits.idle);
    rig.ping(talking);
    assert_eq!(clients.map(|client| rig.refusal(client)), [None, None, None]);
    rig.wait(SECOND);
    assert_eq!(clients.map(|it| rig.refusal(it)), [None, Some(Refusal::Idle), Some(Refusal::Idle)]);
    assert_eq!(rig.seat_for(Hello { token: Some(token_of(silent)), ..hello() }), Some(1));
}

#[test]
fn a_room_that_waits_still_speaks_once_a_second() {
    let mut rig = Rig::new(2, 2);
    let (client, _) = rig.join(hello()).unwrap();
    for _ in 0..3 {
        rig.wait(SECOND);
        assert!(matches!(rig.read(client)[..], [ToClient::Roster(_)]));
    }
}

#[test]
fn a_room_that_is_full_of_watchers_still_takes_its_player_back() {
    let (mut rig, [player]) = Rig::playing(1);
    rig.room.disconnect(player);
    (0..16).for_each(|_| assert_eq!(rig.seat_for(hello()), None));
    assert_eq!(rig.join(hello()).err(), Some(Refusal::Full));
    assert_eq!(rig.seat_for(Hello { token: Some(token_of(player)), ..hello() }), Some(0));
}

#[test]
fn silent_connections_neither_pile_up_nor_keep_a_player_out() {
    let (mut rig, [player]) = Rig::playing(2);
    let silent: Vec<_> = (0..100).map(|_| rig.connect()).collect();
    let refusals: Vec<_> = silent.into_iter().map(|client| rig.refusal(client)).collect();
    assert_eq!(refusals, [vec![Some(Refusal::Idle); 68], vec![None; 32]].concat());
    assert_eq!((rig.seat_for(hello()), rig.refusal(player)), (Some(1), None));
}

#[test]
fn nothing_queues_up_for_a_client_that_does_not_read() {
    let (mut rig, [player]) = Rig::playing(1);
    for tick in 1..=3000 {
        rig.input(player, tick, buttons(tick));
        rig.ping(player);
        rig.seal_until(tick);
    }
    use ToClient::{Log, Pong, Roster};
    let messages = rig.read(player);
    let [Roster(_), Pong { inputs: 3000, .. }, Log { bytes, .. }, Log { .. }, Log { .. }] =
        &messages[..]
    else {
        panic!("{} messages", messages.len())
    };
    assert_eq!(bytes.len(), 16 << 10);
}

#[test]
fn a_match_ends_when_its_log_is_full() {
    let (mut rig, [player]) = Rig::playing(1);
    rig.room.limits.log_bytes = 100;
    rig.wait(10 * SECOND);
    assert_eq!((rig.room.log.bytes.len(), rig.refusal(player)), (100, Some(Refusal::LogFull)));
}

#[test]
fn a_match_ends_after_twelve_hours() {
    let (mut rig, [player]) = Rig::playing(1);
    rig.room.log.ticks = MOST_TICKS - 1;
    rig.now = 13 * 3600 * SECOND;
    rig.ping(player);
    rig.room.advance(rig.now);
    assert_eq!((rig.room.ticks(), rig.refusal(player)), (12 * 3600 * 60, Some(Refusal::LogFull)));
}
