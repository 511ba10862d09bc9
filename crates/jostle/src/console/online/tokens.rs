//! The tokens of the player's last seats, so that a reloaded page or a restarted game gets its seat
//! back. Each is stored with its room's address, and only ever sent there.

use jostle_net::Token;

use crate::console::store::{self, Store};
use crate::save::Saved;
use crate::{App, Save};

type Seats = Vec<(String, Token)>;

const SEATS: Save<Seats> = Save::new(store::SEATS, 1);
const MOST_SEATS: usize = 8;

/// Two windows may share one room and one store, and each must keep its seat.
pub(super) fn with_merge_rule(app: App) -> App {
    app.merge_saved(SEATS, |mut stored, new| {
        stored.retain(|seat| !new.contains(seat));
        stored.extend(new);
        stored.split_off(stored.len().saturating_sub(MOST_SEATS))
    })
}

pub(super) fn stored(store: &Store, room: &str) -> Vec<Token> {
    let seats = store.values.get(SEATS).unwrap_or_default().into_iter();
    seats.filter(|(address, _)| address == room).map(|(_, token)| token).collect()
}

pub(super) fn remember(store: &mut Store, room: &str, token: Token) {
    let mut request = Saved::default();
    request.insert(SEATS, &vec![(room.to_owned(), token)]);
    store.save(&request);
    store.flush();
}
