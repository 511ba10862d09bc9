//! Consoles in a match, over the made-up network.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use jostle_net::{Socket, SocketEvent};

use super::*;
use crate::online::{Arrival, Network};

const ROOM: &str = "ws://relay.test/room";

/// One link of a network that the test holds too.
struct Shared(Rc<RefCell<Network>>, usize);

impl Socket for Shared {
    fn open(&mut self) {
        self.0.borrow_mut().links[self.1].open();
    }

    fn send(&mut self, message: Vec<u8>) {
        self.0.borrow_mut().links[self.1].send(message);
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        self.0.borrow_mut().links[self.1].poll()
    }

    fn close(&mut self) {
        self.0.borrow_mut().links[self.1].close();
    }
}

struct Party {
    network: Rc<RefCell<Network>>,
    rigs: Vec<Rig>,
    time: f64,
}

impl Party {
    /// A match that is under way, with a player for each store.
    fn of(stores: &[&Files]) -> Self {
        let network = Rc::new(RefCell::new(Network::new()));
        let mut party = Self { network, rigs: Vec::new(), time: 0.0 };
        stores.iter().for_each(|files| party.join(files, ROOM));
        party.wait(60);
        party
    }

    fn join(&mut self, files: &Files, room: &str) {
        self.network.borrow_mut().add_link(20, 0, self.time.to_bits());
        let socket = Shared(self.network.clone(), self.network.borrow().links.len() - 1);
        let (app, store) = (app().size(64, 64).players(2), Store::open(files.clone()));
        let (start, autopilot, arrival) =
            (Start::default(), Autopilot::default(), Arrival::default());
        let console =
            Console::online(&app, start, autopilot, store, (room, Box::new(socket)), arrival);
        self.rigs.push(Rig { console: console.unwrap(), time: 0.0 });
        self.wait(20);
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.time += TICK;
            self.network.borrow_mut().run_until(Duration::from_secs_f64(self.time));
            for rig in &mut self.rigs {
                assert!(rig.console.frame(self.time, &|| self.time).unwrap());
            }
        }
    }

    fn seat(&self, index: usize) -> Option<usize> {
        self.rigs[index].console.session.now.tick.seat
    }
}

fn best(files: &Files) -> Option<i32> {
    Store::open(files.clone()).values.get(BEST)
}

#[test]
fn the_match_saves_for_its_maker_and_never_over_a_guests_values() {
    let maker = Files::holding(br#"{"jostle_save": 1, "values": {"best@1": 5}}"#);
    let guest = Files::holding(br#"{"jostle_save": 1, "values": {"best@1": 900}}"#);
    let mut party = Party::of(&[&maker, &guest]);
    party.rigs[0].console.key(Key::ArrowRight, true);
    party.wait(20);
    party.rigs[0].console.key(Key::ArrowRight, false);
    party.wait(20);
    assert!(party.rigs.iter().all(|rig| rig.console.report().status.lives == 20));
    party.rigs.iter_mut().for_each(|rig| rig.console.close());
    assert_eq!((best(&maker), best(&guest)), (Some(20), Some(900)));
}

#[test]
fn nothing_that_one_player_does_pauses_or_rewinds_the_match_and_mute_is_their_own() {
    let mut party = Party::of(&[&Files::default(), &Files::default()]);
    let (before, _) = party.rigs[0].place();
    let console = &mut party.rigs[0].console;
    [Key::F2, Key::F4, Key::KeyM].into_iter().for_each(|key| _ = console.key(key, true));
    console.focus(false);
    party.wait(30);
    assert_eq!(party.rigs[0].place().0, before + 30);
    assert!(!party.rigs[0].console.is_idle());
    assert_eq!([0, 1].map(|index| party.rigs[index].is_heard()), [false, true]);
}

#[test]
fn two_windows_with_one_store_each_get_their_seat_back_and_no_replay_has_a_token() {
    let files = Files::default();
    let mut party = Party::of(&[&files, &files]);
    for (link, seat) in [(0, 0), (1, 1)] {
        party.rigs.remove(0);
        party.network.borrow_mut().links[link].close();
        party.wait(10);
        party.join(&files, ROOM);
        assert_eq!(party.seat(1), Some(seat));
    }
    party.rigs.remove(0);
    party.network.borrow_mut().links[2].close();
    party.join(&files, "ws://elsewhere.test/room");
    assert_eq!(party.seat(1), None, "a token goes only to the room that gave it");

    let alone = Rig::new(&app(), &files);
    for console in [&party.rigs[0].console, &alone.console] {
        assert!(console.session.record().unwrap().start.saved.is_empty());
    }
}

#[test]
fn keys_that_are_pressed_while_waiting_for_players_do_not_reach_the_game() {
    let mut party = Party::of(&[&Files::default()]);
    [true, false].into_iter().for_each(|down| _ = party.rigs[0].console.key(Key::KeyD, down));
    party.join(&Files::default(), ROOM);
    party.wait(90);
    assert!(matches!(party.rigs[0].place(), (60.., 0)));
}
