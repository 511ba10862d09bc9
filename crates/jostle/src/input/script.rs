//! Input written as text, for `--keys` and for tests.

use std::str::FromStr;

use super::{Button, Buttons, Device, Input, SHARED_KEYBOARD};

/// What to hold, in turn, each for so many ticks: `right:30 up+a:10 :5`.
///
/// [`Run::keys`](crate::Run::keys) lists the names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Step {
    held: Input,
    /// Where this step or an earlier one has put the pointer.
    pointer: Option<[i16; 2]>,
    /// The tick at which it ends.
    end: u64,
}

/// A step of a [`Script`] that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in `{step}`: {cause}")]
pub struct ScriptError {
    step: String,
    cause: String,
}

impl Script {
    /// The input of each tick, with a pointer that starts at `pointer`.
    pub(crate) fn inputs(&self, pointer: [i16; 2]) -> impl Iterator<Item = Input> {
        (0..=u32::MAX).map_while(move |tick| self.at(tick, pointer))
    }

    /// The input once `tick` ticks have run, unless the script has ended by then.
    pub(crate) fn at(&self, tick: u32, pointer: [i16; 2]) -> Option<Input> {
        let step = self.steps.get(self.steps.partition_point(|step| step.end <= tick.into()))?;
        let mut input = step.held;
        input.pointer.at = step.pointer.unwrap_or(pointer);
        Some(input)
    }
}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        let mut steps: Vec<Step> = Vec::new();
        for text in text.split_whitespace() {
            let step = steps.last().copied().unwrap_or_default().followed_by(text);
            steps.push(step.map_err(|cause| ScriptError { step: text.to_owned(), cause })?);
        }
        Ok(Self { steps })
    }
}

impl Step {
    fn followed_by(self, text: &str) -> Result<Self, String> {
        let (names, ticks) =
            text.split_once(':').ok_or("write buttons, a colon and ticks, such as `up+a:10`")?;
        let ticks: u32 = ticks
            .parse()
            .map_err(|_| format!("`{ticks}` is not a number of ticks from 0 to {}", u32::MAX))?;
        let held = Input { devices: self.held.devices, ..Input::default() };
        let mut next = Self { held, end: self.end + u64::from(ticks), ..self };
        let mut aims = [Buttons::NONE; 2];
        for name in names.split('+').filter(|_| !names.is_empty()) {
            match name.to_ascii_lowercase().as_str() {
                "click" => next.held.pointer.buttons |= Button::A,
                "right_click" => next.held.pointer.buttons |= Button::B,
                "keyboard" => next.held.devices = Some(SHARED_KEYBOARD),
                "gamepad" => next.held.devices = Some([Some(Device::Gamepad); 2]),
                "touch" => next.held.devices = Some([Some(Device::Touch), None]),
                place if place.starts_with('@') => next.pointer = Some(parse_place(place)?),
                control => {
                    let (second, control) = strip("p2_", control);
                    let (is_aim, button) = strip("aim_", control);
                    let button = parse_button(button, is_aim).ok_or_else(|| unknown(name))?;
                    let player = usize::from(second);
                    let buttons = &mut next.held.pads[player].buttons;
                    *if is_aim { &mut aims[player] } else { buttons } |= button;
                }
            }
        }
        for (pad, aim) in next.held.pads.iter_mut().zip(aims) {
            pad.right_stick = aim.tilt();
        }
        Ok(next)
    }
}

/// Whether `name` has the prefix, and the rest of it.
fn strip<'a>(prefix: &str, name: &'a str) -> (bool, &'a str) {
    name.strip_prefix(prefix).map_or((false, name), |rest| (true, rest))
}

fn parse_button(name: &str, must_point: bool) -> Option<Button> {
    let &(button, _) = Button::NAMED.iter().find(|&&(_, known)| known == name)?;
    (!must_point || Buttons::from(button).axes() != [0, 0]).then_some(button)
}

fn parse_place(place: &str) -> Result<[i16; 2], String> {
    let numbers =
        place[1..].split_once(',').and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]));
    numbers.ok_or_else(|| format!("`{place}` is not a pixel of the screen, such as `@160,90`"))
}

fn unknown(name: &str) -> String {
    let known = Button::NAMED.map(|(_, name)| name).join(" ");
    format!(
        "`{name}` is not a button; the buttons are: {known}. `aim_up` and so on tilt the right \
         stick, `p2_up` is the second player's, the pointer has `@X,Y`, `click` and `right_click`, \
         and the devices are `keyboard`, `gamepad` and `touch`"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inputs(script: &str) -> Vec<Input> {
        script.parse::<Script>().unwrap().inputs([0, 0]).collect()
    }

    #[test]
    fn steps_hold_their_buttons_in_turn() {
        let right = Button::Right.into();
        let expected = [right, right, Button::Up | Button::A, Buttons::NONE];
        assert_eq!(inputs(" right:2\tUP+a:1 b:0 :1 "), expected.map(Input::from));
    }

    #[test]
    fn both_players_press_and_aim() {
        let mut expected = Input::from([Button::Up.into(), Button::Left | Button::A]);
        (expected.pads[0].right_stick, expected.pads[1].right_stick) = ([127, -127], [0, 127]);
        assert_eq!(inputs("up+aim_up+aim_right+p2_left+p2_a+p2_aim_down:1"), [expected]);
    }

    #[test]
    fn the_pointer_stays_where_it_was_put_and_its_buttons_come_up() {
        let script: Script = "click:1 @8,-9:0 right_click:1 :1".parse().unwrap();
        let seen = script.inputs([1, 2]).map(|input| (input.pointer.at, input.pointer.buttons));
        let expected =
            [([1, 2], Button::A.into()), ([8, -9], Button::B.into()), ([8, -9], Buttons::NONE)];
        assert_eq!(seen.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_device_stays_in_use_until_another_is_named() {
        let (mut tick, mut seen) = (crate::Tick::new(), Vec::new());
        for script in ["a:1 touch:0 a:1", "a:1 gamepad:1 keyboard:1"] {
            for input in inputs(script) {
                seen.push((tick.advance(input).device(), tick.player(1).device()));
            }
        }
        let [keys, pads] = [Device::Keyboard, Device::Gamepad].map(|both| (both, Some(both)));
        assert_eq!(seen, [keys, (Device::Touch, None), (Device::Touch, None), pads, keys]);
    }

    #[test]
    fn a_bad_step_is_named_with_its_cause() {
        for (step, cause) in [
            ("jump:3", "`jump` is not a button"),
            ("up+:3", "`` is not a button"),
            ("aim_a:3", "`aim_a` is not a button"),
            ("p2_click:3", "`p2_click` is not a button"),
            ("@8:3", "`@8` is not a pixel"),
            ("@8,99999:3", "is not a pixel"),
            ("right", "a colon"),
            ("right:-1", "`-1` is not a number"),
            ("right:99999999999", "from 0 to 4294967295"),
        ] {
            let message = format!("a:1 {step}").parse::<Script>().unwrap_err().to_string();
            assert!(message.starts_with(&format!("in `{step}`")), "{message}");
            assert!(message.contains(cause), "{message}");
        }
    }
}
