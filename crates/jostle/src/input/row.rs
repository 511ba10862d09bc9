//! A run of equal inputs as a row of numbers, which is how a replay stores it.
//!
//! Numbers that are most often 0 come last, and the zeros at the end of a row are left out. So a
//! later format can add numbers, and a row of an earlier format reads as it always did.

use super::typed::{Stroke, Strokes};
use super::{Buttons, GamepadButton, Input, Key, PLAYERS, Pad, Pointer, Press};

/// The most numbers that a row has in format 1.
pub(crate) const LONGEST_IN_FORMAT_1: usize = 15;
/// The numbers of keys start at 1, and those of gamepad buttons here.
const FIRST_GAMEPAD_PRESS: i32 = 256;
/// The seats that are taken are the bits below this one, which tells no seats from no match.
const ONLINE: i32 = 1 << PLAYERS;

/// The row of a run, which is not empty.
pub(crate) fn write(run: &[Input]) -> Vec<i32> {
    let Input {
        pads: [one, two],
        pointer,
        interrupted,
        more_pads: [three, four],
        more_pointers,
        seats,
        wheel,
        press,
        strokes,
        // The file lists these apart.
        devices: _,
        toggles_mute: _,
        toggles_full_screen: _,
    } = run[0];
    let buttons = |set: Buttons| i32::from(set.0);
    let sticks = |one: Pad, other: Pad| {
        [one.left_stick, one.right_stick, other.left_stick, other.right_stick]
            .map(|stick| stick.map(i32::from))
    };
    let seats = seats.map_or(0, |taken| taken.iter().rfold(1, |bits, &it| bits << 1 | it as i32));
    let more_pointers =
        more_pointers.map(|it| [buttons(it.buttons), it.at[0].into(), it.at[1].into()]);
    let (sticks, more_sticks) = (sticks(one, two), sticks(three, four));
    let parts: [&[i32]; 10] = [
        &[run.len() as i32, buttons(one.buttons), buttons(two.buttons), buttons(pointer.buttons)],
        &pointer.at.map(i32::from),
        sticks.as_flattened(),
        &[interrupted.into(), buttons(three.buttons), buttons(four.buttons)],
        more_sticks.as_flattened(),
        &wheel.map(i32::from),
        &[press.map_or(0, write_press)],
        &strokes.0.map(u32::cast_signed),
        &[seats],
        more_pointers.as_flattened(),
    ];
    let mut row = parts.concat();
    while row.pop_if(|last| *last == 0).is_some() {}
    row
}

/// How many ticks a row stands for, and their input. `None` if a number is out of range.
pub(crate) fn read(row: &[i32], format: u32) -> Option<(usize, Input)> {
    let mut all = [0; 42];
    let longest = if format < 2 { LONGEST_IN_FORMAT_1 } else { all.len() };
    all[..longest].get_mut(..row.len())?.copy_from_slice(row);
    let [ticks, one, two, clicks, x, y, ref rest @ ..] = all;
    let (sticks, rest) = rest.split_first_chunk::<8>()?;
    let (&[interrupted, three, four], rest) = rest.split_first_chunk()?;
    let (more_sticks, rest) = rest.split_first_chunk::<8>()?;
    let (&[wheel_x, wheel_y, press], rest) = rest.split_first_chunk()?;
    let (&strokes, rest) = rest.split_first_chunk()?;
    let (&seats, rest) = rest.split_first()?;
    let pointer = |numbers: &[i32]| {
        Some(Pointer { buttons: buttons(numbers[0])?, at: pair(numbers[1], numbers[2])? })
    };
    let input = Input {
        pads: pads([one, two], sticks)?,
        pointer: pointer(&[clicks, x, y])?,
        interrupted: interrupted != 0,
        more_pads: pads([three, four], more_sticks)?,
        more_pointers: [pointer(rest)?, pointer(&rest[3..])?, pointer(&rest[6..])?],
        seats: if seats == 0 { None } else { Some(read_seats(seats)?) },
        wheel: pair(wheel_x, wheel_y)?,
        press: if press == 0 { None } else { Some(read_press(press)?) },
        strokes: read_strokes(strokes)?,
        ..Input::default()
    };
    Some((ticks.try_into().ok()?, input))
}

fn buttons(bits: i32) -> Option<Buttons> {
    bits.try_into().ok().map(Buttons)
}

fn pair<T: TryFrom<i32>>(x: i32, y: i32) -> Option<[T; 2]> {
    Some([x.try_into().ok()?, y.try_into().ok()?])
}

fn pads([one, other]: [i32; 2], sticks: &[i32; 8]) -> Option<[Pad; 2]> {
    let stick = |at: usize| pair(sticks[at], sticks[at + 1]);
    let pad = |bits, at| {
        Some(Pad { buttons: buttons(bits)?, left_stick: stick(at)?, right_stick: stick(at + 2)? })
    };
    Some([pad(one, 0)?, pad(other, 4)?])
}

fn read_seats(bits: i32) -> Option<[bool; PLAYERS]> {
    (bits / ONLINE == 1).then(|| std::array::from_fn(|seat| bits >> seat & 1 == 1))
}

/// The number of a press, which is never 0.
pub(crate) fn write_press(press: Press) -> i32 {
    match press {
        Press::Key(key) => 1 + key as i32,
        Press::Gamepad(button) => FIRST_GAMEPAD_PRESS + button as i32,
    }
}

pub(crate) fn read_press(number: i32) -> Option<Press> {
    let after = |first| usize::try_from(number.checked_sub(first)?).ok();
    match after(FIRST_GAMEPAD_PRESS) {
        Some(button) => Some(GamepadButton::LABELLED.get(button)?.0.into()),
        None => Key::ALL.get(after(1)?).copied().map(Press::Key),
    }
}

fn read_strokes(numbers: [i32; 4]) -> Option<Strokes> {
    let numbers = numbers.map(i32::cast_unsigned);
    let is_valid = |&number: &u32| number == 0 || Stroke::from_number(number).is_some();
    numbers.iter().all(is_valid).then_some(Strokes(numbers))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Button, Typed};

    #[test]
    fn every_part_of_an_input_has_its_place_in_the_row() {
        let pad = |button: Button, n| Pad {
            buttons: button.into(),
            left_stick: [n, -n],
            right_stick: [n + 1, -128],
        };
        let strokes = [
            Stroke::Type(Typed::Char('é')),
            Stroke::Type(Typed::Key(Key::End)),
            Stroke::Compose('に'),
            Stroke::Keep(3),
        ];
        let full = Input {
            pads: [pad(Button::Start, 5), pad(Button::B, 9)],
            pointer: Pointer { at: [-300, 17], buttons: Button::A.into() },
            interrupted: true,
            more_pads: [pad(Button::Up, 20), pad(Button::Down, 30)],
            more_pointers: [1, 2, 3].map(|n| Pointer { at: [n, -n], buttons: Button::B.into() }),
            seats: Some([true, false, true, false]),
            wheel: [-1, 2],
            press: Some(GamepadButton::LeftTrigger.into()),
            strokes: Strokes(strokes.map(Stroke::number)),
            ..Input::default()
        };
        let expected = [
            &[3, 2048, 32, 16, -300, 17, 5, -5, 6, -128, 9, -9, 10, -128, 1][..],
            &[1, 2, 20, -20, 21, -128, 30, -30, 31, -128, -1, 2, 268],
            &[0xe9, 0x100_0057, 0x200_306b, 0x300_0003],
            &[21, 32, 1, -1, 32, 2, -2, 32, 3, -3],
        ];
        assert_eq!(write(&[full; 3]), expected.concat());
        assert_eq!(read(&expected.concat(), 2), Some((3, full)));
        assert_eq!(read(&expected.concat(), 1), None, "format 1 has 15 numbers");
        assert_eq!(write(&[Button::Right.into(); 30]), [30, 8]);
    }

    #[test]
    fn every_press_survives_and_the_numbers_of_keys_never_change() {
        let buttons = GamepadButton::LABELLED.map(|(button, _)| Press::Gamepad(button));
        for press in Key::ALL.iter().map(|&key| Press::Key(key)).chain(buttons) {
            let input = Input { press: Some(press), ..Input::default() };
            assert_eq!(read(&write(&[input]), 2), Some((1, input)));
        }
        let keys = [Key::ArrowUp, Key::Enter, Key::F12, Key::Delete, Key::IntlYen];
        assert_eq!(keys.map(|key| key as u8), [0, 51, 84, 85, 99]);
    }

    #[test]
    fn a_number_that_no_device_gives_is_refused() {
        let with = |place: usize, number| {
            let mut row = vec![0; place + 1];
            (row[0], row[place]) = (1, number);
            read(&row, 2)
        };
        let [escape, surrogate, letter_key, composed_newline] =
            [0x1b, 0xd800, 0x100_0004, 0x200_000a];
        for stroke in [escape, surrogate, letter_key, composed_newline, 0x300_0100, 0x400_0000, -1]
        {
            assert_eq!(with(28, stroke), None, "{stroke:x}");
        }
        for (place, number) in [(25, 128), (27, 200), (27, 272), (27, i32::MIN), (32, 65), (42, 1)]
        {
            assert_eq!(with(place, number), None, "{number} at {place}");
        }
    }

    #[test]
    fn an_input_stays_small() {
        assert!(size_of::<Input>() <= 88, "{}", size_of::<Input>());
    }
}
