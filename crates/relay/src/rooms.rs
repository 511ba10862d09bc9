//! The rooms that are open, each with a task that keeps its time.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt::Display;
use std::net::IpAddr;
use std::rc::Rc;
use std::time::Duration;

use jostle_net::{ClientId, Event, Refusal, Room, printable};
use tokio::sync::Notify;
use tokio::task::spawn_local;
use tokio::time::{Instant, timeout_at};

use crate::limits::{LONGEST_NAME, Limits};
use crate::log::Log;
use crate::quota::{Permit, Quota};
use crate::random;

/// Whoever knows a room's name can enter it, so the log shows only this many of its bytes.
const LOGGED_NAME: usize = 6;

pub(crate) struct Rooms {
    by_name: RefCell<HashMap<Vec<u8>, Rc<OpenRoom>>>,
    /// How many have been opened, which numbers them in the log.
    opened: Cell<u64>,
    rooms: Rc<Quota>,
    clients: Rc<Quota>,
    limits: jostle_net::Limits,
    log: Rc<Log>,
}

struct OpenRoom {
    room: RefCell<Room>,
    /// The zero of the room's clock.
    opened: Instant,
    /// Wakes the room's connections and its clock.
    changed: Notify,
    addresses: RefCell<HashMap<ClientId, IpAddr>>,
    label: String,
    log: Rc<Log>,
}

/// A client's place in a room, which it leaves when this is dropped.
pub(crate) struct Guest {
    open: Rc<OpenRoom>,
    client: ClientId,
    _permit: Permit,
}

impl Rooms {
    pub(crate) fn new(limits: Limits, log: Rc<Log>) -> Rc<Self> {
        Rc::new(Self {
            by_name: RefCell::default(),
            opened: Cell::new(0),
            rooms: Quota::new(limits.rooms),
            clients: Quota::new(limits.clients),
            limits: limits.room,
            log,
        })
    }

    /// How many rooms and clients there are.
    pub(crate) fn counts(&self) -> (usize, usize) {
        (self.rooms.used(), self.clients.used())
    }

    /// Puts a client into the room of this name, which is opened if there is none.
    pub(crate) fn enter(self: &Rc<Self>, name: &[u8], address: IpAddr) -> Result<Guest, Refusal> {
        if !(1..=LONGEST_NAME).contains(&name.len()) {
            return Err(Refusal::BadName);
        }
        let permit = self.clients.take(Some(address))?;
        let found = self.by_name.borrow().get(name).cloned();
        let open = match found.filter(|open| !open.room.borrow().is_over()) {
            Some(open) => open,
            None => self.open(name, address)?,
        };
        let client = open.update(|room, now| room.connect(random::bytes(), now));
        open.addresses.borrow_mut().insert(client, address);
        Ok(Guest { open, client, _permit: permit })
    }

    pub(crate) fn end_all(&self) {
        for open in self.by_name.borrow().values() {
            open.update(|room, _| room.end(Refusal::ShutDown));
        }
    }

    fn open(self: &Rc<Self>, name: &[u8], address: IpAddr) -> Result<Rc<OpenRoom>, Refusal> {
        let permit = self.rooms.take(Some(address))?;
        self.opened.update(|count| count + 1);
        let start = printable(&String::from_utf8_lossy(&name[..name.len().min(LOGGED_NAME)]));
        let rest = if name.len() > LOGGED_NAME { "..." } else { "" };
        let open = Rc::new(OpenRoom {
            room: RefCell::new(Room::new(u64::from_le_bytes(random::bytes()), self.limits)),
            opened: Instant::now(),
            changed: Notify::new(),
            addresses: RefCell::default(),
            label: format!("room {} `{start}{rest}`", self.opened.get()),
            log: self.log.clone(),
        });
        open.say(format_args!("opened by {address}"));
        self.by_name.borrow_mut().insert(name.to_vec(), open.clone());
        spawn_local(self.clone().keep(name.to_vec(), open.clone(), permit));
        Ok(open)
    }

    /// Keeps a room's time until it is over, and then forgets it.
    async fn keep(self: Rc<Self>, name: Vec<u8>, open: Rc<OpenRoom>, _permit: Permit) {
        while !open.room.borrow().is_over() {
            let due = open.opened + open.room.borrow().due();
            if timeout_at(due, open.changed.notified()).await.is_err() {
                open.update(Room::advance);
                open.changed.notify_waiters();
            }
        }
        open.say(format_args!("closed after {} ticks", open.room.borrow().ticks()));
        // A new room may have taken the name already.
        let mut by_name = self.by_name.borrow_mut();
        if by_name.get(&name).is_some_and(|named| Rc::ptr_eq(named, &open)) {
            by_name.remove(&name);
        }
    }
}

impl OpenRoom {
    /// Changes the room, and tells the log and the connections of any event.
    ///
    /// An input or a ping is no event, so it wakes nobody: the others hear of it with the next tick.
    fn update<T>(&self, change: impl FnOnce(&mut Room, Duration) -> T) -> T {
        let mut room = self.room.borrow_mut();
        let result = change(&mut room, self.opened.elapsed());
        for event in room.take_events() {
            self.say(self.describe(event));
            self.changed.notify_waiters();
        }
        result
    }

    fn describe(&self, event: Event) -> String {
        let address = |client| self.addresses.borrow()[&client];
        match event {
            Event::Made { game, players } => format!("plays `{game}`, once {players} are there"),
            Event::Joined { client, seat: Some(seat) } => {
                format!("{} takes seat {}", address(client), seat + 1)
            }
            Event::Joined { client, seat: None } => format!("{} watches", address(client)),
            Event::Began => "the match begins".into(),
            Event::Refused { client, refusal } => {
                format!("{} is refused: {refusal}", address(client))
            }
            Event::Ended(reason) => format!("the match ends: {reason}"),
        }
    }

    fn say(&self, line: impl Display) {
        self.log.line(format_args!("{}: {line}", self.label));
    }
}

impl Guest {
    pub(crate) fn receive(&self, message: &[u8]) {
        self.open.update(|room, now| room.receive(self.client, message, now));
    }

    /// Leaves the room, for a reason that the room cannot see.
    pub(crate) fn refuse(self, refusal: Refusal) {
        self.open.update(|room, _| room.refuse(self.client, refusal));
    }

    /// Waits for the next message to the client. There is none once the room has let it go.
    pub(crate) async fn next_message(&self) -> Option<Vec<u8>> {
        while self.open.room.borrow().has(self.client) {
            if let Some(message) = self.open.room.borrow_mut().poll(self.client) {
                return Some(message);
            }
            self.open.changed.notified().await;
        }
        None
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.open.update(|room, _| room.disconnect(self.client));
        if let Some(address) = self.open.addresses.borrow_mut().remove(&self.client) {
            self.open.say(format_args!("{address} has left"));
        }
        self.open.changed.notify_waiters();
    }
}
