//! Gamepads. The first to be used is the first player's, and so on for all four.

#[cfg(any(windows, target_os = "macos"))]
mod gilrs;
#[cfg(target_os = "linux")]
mod linux;

#[cfg(any(windows, target_os = "macos"))]
use self::gilrs::Source;
#[cfg(target_os = "linux")]
use self::linux::Source;
use crate::Pad;
use crate::input::PLAYERS;

/// A gamepad's number, and what it holds now. `None` if it has been unplugged.
type Change = (usize, Option<Pad>);

pub(super) struct Gamepads {
    source: Source,
    seats: Seats,
}

impl Gamepads {
    pub(super) fn new() -> Self {
        Self { source: Source::new(), seats: Seats::default() }
    }

    /// The next change since the last call: a player, and what they hold.
    pub(super) fn poll(&mut self) -> Option<(usize, Pad)> {
        std::iter::from_fn(|| self.source.poll()).find_map(|change| self.seats.assign(change))
    }
}

/// Which gamepad each player has.
#[derive(Default)]
struct Seats([Option<usize>; PLAYERS]);

impl Seats {
    /// A gamepad takes a free seat with its first press, so one that lies unused takes none.
    fn assign(&mut self, (id, pad): Change) -> Option<(usize, Pad)> {
        let find = |wanted| self.0.iter().position(|&seat| seat == wanted);
        let in_use = pad.is_some_and(|pad| {
            pad.buttons != crate::Buttons::NONE
                || pad.left_stick.iter().any(|axis| axis.unsigned_abs() > 64)
        });
        let player = find(Some(id)).or_else(|| find(None).filter(|_| in_use))?;
        self.0[player] = pad.map(|_| id);
        Some((player, pad.unwrap_or_default()))
    }
}

#[cfg(not(any(windows, target_os = "macos", target_os = "linux")))]
struct Source;

#[cfg(not(any(windows, target_os = "macos", target_os = "linux")))]
impl Source {
    fn new() -> Self {
        Self
    }

    fn poll(&mut self) -> Option<Change> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Button;

    #[test]
    fn a_gamepad_keeps_its_player_until_it_is_unplugged() {
        let (idle, pressed) = (Pad::default(), Pad { buttons: Button::A.into(), ..Pad::default() });
        let mut seats = Seats::default();
        assert_eq!(seats.assign((5, Some(idle))), None);
        assert_eq!(seats.assign((7, Some(pressed))), Some((0, pressed)));
        assert_eq!(seats.assign((5, Some(pressed))), Some((1, pressed)));
        assert_eq!(seats.assign((2, Some(pressed))), Some((2, pressed)));
        assert_eq!(seats.assign((1, Some(pressed))), Some((3, pressed)));
        assert_eq!(seats.assign((9, Some(pressed))), None);
        assert_eq!(seats.assign((7, None)), Some((0, idle)));
        assert_eq!(seats.assign((5, Some(idle))), Some((1, idle)));
        assert_eq!(seats.assign((9, Some(pressed))), Some((0, pressed)));
    }
}
