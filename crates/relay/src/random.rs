//! What must not be guessed: the names of rooms, and the tokens of seats.

/// There are 32, so each is as likely as any other. None looks like another.
const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";

/// A name for a room that nobody can guess: 20 letters and digits, which hold 100 random bits.
pub fn room_name() -> String {
    let letter = |byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()]);
    bytes::<20>().into_iter().map(letter).collect()
}

pub(crate) fn bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes
}
