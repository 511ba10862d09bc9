//! Who gets which seat, and when a match begins and ends.

use super::*;
use crate::message::SeatState::{Away, Free, Here};

#[test]
fn seats_are_given_in_order_and_then_people_watch() {
    let mut rig = Rig::new(2, 2);
    let seats = [watcher(), hello(), hello(), hello()].map(|hello| rig.seat_for(hello));
    assert_eq!(seats, [None, Some(0), Some(1), None]);
    assert_eq!(rig.room.roster().seats, [Here, Here, Free, Free]);
    assert_eq!(rig.room.roster().watchers, 2);
}

#[test]
fn all_play_from_the_first_setup_to_arrive() {
    let mut rig = Rig::new(2, 2);
    let [slow, quick] = [rig.connect(), rig.connect()];
    for client in [slow, quick] {
        rig.send(client, ToRoom::Hello(hello()));
        assert!(matches!(rig.next(client), Some(ToClient::Vacant)));
    }
    rig.send(quick, ToRoom::Make(setup(3, 3)));
    rig.send(slow, ToRoom::Make(setup(4, 4)));
    for client in [slow, quick] {
        let Some(ToClient::Welcome(welcome)) = rig.next(client) else { panic!() };
        assert_eq!(welcome.setup, Some(setup(3, 3)));
    }
}

#[test]
fn a_match_begins_once_enough_players_are_ready() {
    let mut rig = Rig::new(4, 2);
    let [first, second, watching] = [hello(), hello(), watcher()].map(|it| rig.join(it).unwrap().0);
    rig.ping(first);
    rig.ping(watching);
    rig.wait(5 * SECOND);
    assert_eq!((rig.room.ticks(), rig.room.roster().begins), (0, None));
    rig.ping(second);
    rig.wait(COUNTDOWN + SECOND);
    assert_eq!((rig.room.ticks(), rig.room.roster().begins), (60, Some(5_500_000)));
}

#[test]
fn a_seat_is_freed_if_its_player_drops_before_the_match() {
    let mut rig = Rig::new(2, 2);
    let (first, _) = rig.join(hello()).unwrap();
    rig.room.disconnect(first);
    assert!(rig.room.is_over());
    assert_eq!(rig.seat_for(hello()), Some(0));
}

#[test]
fn nobody_takes_a_kept_seat_without_its_token() {
    let (mut rig, [first, _]) = Rig::playing(2);
    rig.room.disconnect(first);
    let mut nearly = token_of(first);
    nearly[15] ^= 1;
    assert_eq!(rig.seat_for(hello()), None);
    assert_eq!(rig.seat_for(Hello { token: Some(nearly), ..hello() }), None);
    assert_eq!(rig.seat_for(Hello { stored_tokens: vec![nearly, [0; 16]], ..hello() }), None);
    assert_eq!(rig.room.roster().seats, [Away, Here, Free, Free]);
    let (_, welcome) = rig.join(Hello { token: Some(token_of(first)), ..hello() }).unwrap();
    assert_eq!(welcome.seat, Some((0, token_of(first))));
}

#[test]
fn a_token_is_sent_to_its_owner_alone() {
    let (mut rig, [first, second]) = Rig::playing(2);
    let others = [second, rig.connect()];
    rig.send(others[1], ToRoom::Hello(hello()));
    rig.seal_until(5);
    for other in others {
        let bytes: Vec<u8> = std::iter::from_fn(|| rig.room.poll(other)).flatten().collect();
        assert!(bytes.len() > 16 && !bytes.windows(16).any(|it| it == token_of(first)));
    }
}

#[test]
fn a_token_takes_its_seat_over_from_a_connection_that_seems_alive() {
    let (mut rig, [_, second]) = Rig::playing(4);
    assert_eq!(rig.seat_for(Hello { token: Some(token_of(second)), ..hello() }), Some(1));
    rig.input(second, 1, buttons(1));
    assert_eq!(rig.refusal(second), Some(Refusal::Replaced));
    rig.seal_until(1);
    assert_eq!(rig.buttons_of(1), [0]);
    assert_eq!(rig.room.roster().seats, [Here, Here, Free, Free]);
}

#[test]
fn a_stored_token_only_takes_a_seat_whose_player_is_away() {
    let (mut rig, [_, second]) = Rig::playing(4);
    let stored = Hello { stored_tokens: vec![token_of(second)], ..hello() };
    assert_eq!(rig.seat_for(stored.clone()), Some(2));
    rig.room.disconnect(second);
    assert_eq!(rig.seat_for(stored), Some(1));
}

#[test]
fn a_seat_that_is_given_up_gets_a_new_token() {
    let (mut rig, [first, _]) = Rig::playing(2);
    rig.send(first, ToRoom::Leave);
    let (next, welcome) = rig.join(hello()).unwrap();
    assert_eq!(welcome.seat, Some((0, token_of(next))));
    assert_eq!(rig.seat_for(Hello { token: Some(token_of(first)), ..hello() }), None);
}

#[test]
fn one_who_comes_back_gets_the_rest_of_the_log_and_the_count_of_their_inputs() {
    let (mut rig, [player]) = Rig::playing(1);
    rig.input(player, 2, buttons(1));
    rig.seal_until(10);
    let mut log = rig.read_log(player);
    rig.room.disconnect(player);
    rig.seal_until(20);
    let resume = Some(Resume { room_id: ROOM_ID, log_bytes: log.len() as u32 });
    let (back, welcome) =
        rig.join(Hello { token: Some(token_of(player)), resume, ..hello() }).unwrap();
    assert_eq!((welcome.setup, welcome.inputs), (None, 1));
    log.extend(rig.read_log(back));
    assert_eq!(log, rig.room.log.bytes);
}

#[test]
fn nobody_resumes_another_match_or_past_the_end_of_the_log() {
    let (mut rig, [_]) = Rig::playing(1);
    let from =
        |room_id, log_bytes| Hello { resume: Some(Resume { room_id, log_bytes }), ..hello() };
    assert_eq!(rig.join(from(ROOM_ID + 1, 0)).err(), Some(Refusal::Gone));
    assert_eq!(rig.join(from(ROOM_ID, 1)).err(), Some(Refusal::BadMessage));
}

#[test]
fn a_room_is_over_once_all_have_left_but_waits_for_one_who_dropped() {
    let (mut rig, [first, second]) = Rig::playing(2);
    rig.send(first, ToRoom::Leave);
    rig.send(second, ToRoom::Leave);
    assert!(rig.room.is_over());

    let (mut rig, [player]) = Rig::playing(1);
    rig.room.disconnect(player);
    rig.wait(rig.room.limits.abandoned);
    assert!(!rig.room.is_over());
    rig.wait(SECOND);
    assert!(rig.room.is_over());
    assert_eq!(rig.room.take_events().pop(), Some(Event::Ended(Refusal::Abandoned)));
}

#[test]
fn a_match_that_is_ended_sends_all_its_log_before_the_reason() {
    let (mut rig, [player]) = Rig::playing(1);
    rig.seal_until(10);
    rig.room.end(Refusal::ShutDown);
    rig.wait(SECOND);
    let messages = rig.read(player);
    let [.., ToClient::Log { sealed: 10, bytes }, ToClient::Refused(reason)] = &messages[..] else {
        panic!("{messages:?}")
    };
    assert_eq!((bytes, reason), (&rig.room.log.bytes, &Refusal::ShutDown));
    assert!(rig.room.is_over());
}

#[test]
fn players_whose_hashes_differ_stop_the_match_for_all() {
    let (mut rig, players) = Rig::playing::<2>(2);
    rig.seal_until(60);
    players.into_iter().for_each(|player| rig.check(player, 30, 5));
    rig.check(players[0], 60, 6);
    assert_eq!(players.map(|player| rig.refusal(player)), [None, None]);
    rig.check(players[1], 60, 7);
    assert_eq!(players.map(|it| rig.refusal(it)), [60, 60].map(|it| Some(Refusal::Differs(it))));
}

#[test]
fn one_who_did_not_play_a_tick_cannot_stop_the_match_over_it() {
    for newcomer in [watcher(), hello()] {
        let (mut rig, [player]) = Rig::playing(2);
        rig.seal_until(30);
        let (newcomer, _) = rig.join(newcomer).unwrap();
        rig.check(newcomer, 30, 666);
        rig.check(player, 30, 5);
        rig.check(newcomer, 30, 666);
        assert_eq!(rig.refusal(newcomer), Some(Refusal::Differs(30)));
        assert_eq!(rig.refusal(player), None);
    }
}
