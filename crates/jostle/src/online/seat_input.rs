//! From this machine's devices to one seat's input, and from all seats' inputs to a tick's.

use jostle_net::{Inputs, SeatInput};

use crate::input::{PLAYERS, Stroke, Strokes, row};
use crate::{Button, Buttons, Device, Input, Pad, Pointer};

/// The protocol has each device as its place in this list.
const DEVICES: [Device; 3] = [Device::Keyboard, Device::Gamepad, Device::Touch];
/// The bits of [`Buttons`] that stand for a button. A seat's pointer has its own, 16 bits higher.
const BUTTONS: u32 = (1 << Button::NAMED.len()) - 1;

/// The seat's input, where all of this machine's keys and gamepads play the one seat.
///
/// The focus, the sound switch and the full screen are each player's own, and are not sent.
pub(super) fn from_devices(input: &Input) -> SeatInput {
    let pads = || (0..PLAYERS).map(|player| input.pad(player));
    let tilted = |stick: fn(Pad) -> [i8; 2]| pads().map(stick).find(|&it| it != [0, 0]);
    let [x, y] = tilted(|pad| pad.left_stick).unwrap_or_default();
    let [aim_x, aim_y] = tilted(|pad| pad.right_stick).unwrap_or_default();
    let buttons = pads().fold(Buttons::NONE, |all, pad| all | pad.buttons);
    let device = input.devices.and_then(|players| players[0]).unwrap_or_default();
    SeatInput {
        buttons: u32::from(buttons.0) | u32::from(input.pointer.buttons.0) << 16,
        sticks: [x, y, aim_x, aim_y],
        pointer: input.pointer.at,
        device: DEVICES.iter().position(|&it| it == device).unwrap_or(0) as u8,
        events: Some(write_events(input)).filter(|&events| events != [0; 5]),
    }
}

/// The seat's part of what a bot does for all players.
pub(super) fn from_bot(input: &Input, seat: usize) -> SeatInput {
    let own = Input { pointer: input.pointer_of(seat), ..Input::default() };
    from_devices(&own.with_pad(0, input.pad(seat)))
}

/// The input of a tick. Strangers sent its parts, so whatever no device gives is left out.
pub(super) fn to_input(seats: Inputs) -> Input {
    let given = seats.map(Option::unwrap_or_default);
    let buttons = |bits: u32| Buttons((bits & BUTTONS) as u16);
    let [one, two, three, four] = given.map(|SeatInput { buttons: bits, sticks, .. }| Pad {
        buttons: buttons(bits),
        left_stick: [sticks[0], sticks[1]],
        right_stick: [sticks[2], sticks[3]],
    });
    let [pointer, more_pointers @ ..] =
        given.map(|it| Pointer { at: it.pointer, buttons: buttons(it.buttons >> 16) });
    let device = |it: SeatInput| DEVICES.get(usize::from(it.device)).copied().unwrap_or_default();
    Input {
        pads: [one, two],
        more_pads: [three, four],
        pointer,
        more_pointers,
        devices: Some(seats.map(|seat| seat.map(device))),
        seats: Some(seats.map(|seat| seat.is_some())),
        // A tick has room for one player's typing, bare press and wheel.
        ..given.iter().find_map(|it| it.events).map(read_events).unwrap_or_default()
    }
}

/// Four strokes, and then the press above the two bytes of the wheel.
fn write_events(input: &Input) -> [u32; 5] {
    let [one, two, three, four] = input.strokes.0;
    let [right, down] = input.wheel.map(|notches| u32::from(notches.cast_unsigned()));
    let press = input.press.map_or(0, row::write_press).cast_unsigned();
    [one, two, three, four, press << 16 | down << 8 | right]
}

fn read_events([strokes @ .., rest]: [u32; 5]) -> Input {
    Input {
        strokes: Strokes(strokes.map(|it| Stroke::from_number(it).map_or(0, Stroke::number))),
        wheel: [rest as i8, (rest >> 8) as i8],
        press: row::read_press((rest >> 16).cast_signed()),
        ..Input::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Script;

    fn input(keys: &str) -> Input {
        keys.parse::<Script>().unwrap().at(0, [0, 0]).unwrap()
    }

    #[test]
    fn all_that_a_player_does_reaches_their_own_seat() {
        let own = input("touch+a+p2_up+p2_aim=3,-4+@5,-6+click+wheel=-1,2+press=F+type='é':1");
        let tick = to_input([None, None, Some(from_devices(&own)), None]);
        let pad = Pad { right_stick: [3, -4], ..(Button::A | Button::Up).into() };
        assert_eq!([0, 1, 2, 3].map(|seat| tick.pad(seat) == pad), [false, false, true, false]);
        assert_eq!((tick.pointer_of(2), tick.pointer), (own.pointer, Pointer::default()));
        assert_eq!((tick.wheel, tick.press, tick.strokes), (own.wheel, own.press, own.strokes));
        assert_eq!(tick.devices, Some([None, None, Some(Device::Touch), None]));
        assert_eq!(tick.seats, Some([false, false, true, false]));
    }

    #[test]
    fn the_focus_and_the_switches_stay_on_their_machine() {
        assert_eq!(from_devices(&input("interrupt+mute+full_screen:1")), SeatInput::default());
    }

    #[test]
    fn a_strangers_input_always_fits_a_replay() {
        let odd = SeatInput {
            buttons: u32::MAX,
            sticks: [i8::MIN; 4],
            pointer: [i16::MIN; 2],
            device: u8::MAX,
            events: Some([0x1b, 0xd800, u32::MAX, 'a'.into(), u32::MAX]),
        };
        let tick = Input { devices: None, ..to_input([Some(odd); 4]) };
        assert_eq!(row::read(&row::write(&[tick]), 2), Some((1, tick)));
        assert_eq!((tick.strokes.0, tick.press), ([0, 0, 0, 'a'.into()], None));
    }
}
