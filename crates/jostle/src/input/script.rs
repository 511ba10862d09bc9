//! Input written as text, for `--keys` and for tests.

use std::str::FromStr;

use super::typed::STROKES_PER_TICK;
use super::{
    Button, Buttons, Device, GamepadButton, Input, Key, PLAYERS, Pad, Press, SHARED_KEYBOARD,
    Stroke, Strokes, Typed,
};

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
        for text in split(text, char::is_whitespace).filter(|step| !step.is_empty()) {
            let error = |cause| ScriptError { step: text.to_owned(), cause };
            let before = steps.last().copied().unwrap_or_default();
            let (line, ticks) = Line::parse(text, before).map_err(error)?;
            line.spread(before.end, ticks, &mut steps);
        }
        Ok(Self { steps })
    }
}

/// A step as it is written, before it is spread over its ticks.
#[derive(Default)]
struct Line {
    held: Input,
    pointer: Option<[i16; 2]>,
    /// What happens in the first tick alone. It holds nothing.
    once: Input,
    strokes: Vec<Stroke>,
}

impl Line {
    fn parse(text: &str, before: Step) -> Result<(Self, u32), String> {
        let mut parts = split(text, |it| it == ':');
        let (Some(names), Some(ticks), None) = (parts.next(), parts.next(), parts.next()) else {
            let quotes = if text.contains(QUOTES) { ", and close each quote" } else { "" };
            return Err(format!("write buttons, a colon and ticks, such as `up+a:10`{quotes}"));
        };
        let ticks: u32 = ticks
            .parse()
            .map_err(|_| format!("`{ticks}` is not a number of ticks from 0 to {}", u32::MAX))?;
        let mut line = Self { pointer: before.pointer, ..Self::default() };
        (line.held.devices, line.held.seats) = (before.held.devices, before.held.seats);
        for name in split(names, |it| it == '+').filter(|_| !names.is_empty()) {
            line.add(name)?;
        }
        Ok((line, ticks))
    }

    fn add(&mut self, written: &str) -> Result<(), String> {
        let (name, value) = written.split_once('=').unzip();
        let name = name.unwrap_or(written).to_ascii_lowercase();
        let gamepad = Some(Device::Gamepad);
        match (name.as_str(), value) {
            ("click", None) => self.held.pointer.buttons |= Button::A,
            ("right_click", None) => self.held.pointer.buttons |= Button::B,
            ("middle_click", None) => self.held.pointer.buttons |= Button::X,
            ("keyboard", None) => self.held.devices = Some(SHARED_KEYBOARD),
            ("gamepad", None) => self.held.devices = Some([gamepad, gamepad, None, None]),
            ("touch", None) => self.held.devices = Some([Some(Device::Touch), None, None, None]),
            ("seats", Some(numbers)) => self.held.seats = Some(parse_seats(numbers)?),
            ("interrupt", None) => self.once.interrupted = true,
            ("mute", None) => self.once.toggles_mute = true,
            ("full_screen", None) => self.once.toggles_full_screen = true,
            ("wheel", Some(notches)) => self.once.wheel = parse_axes(notches)?,
            ("press", Some(name)) => self.once.press = Some(parse_press(name)?),
            ("type", Some(text)) if text.starts_with(QUOTES) => {
                self.strokes.extend(parse_text(text)?.map(Typed::Char).map(Stroke::Type));
            }
            ("type", Some(name)) => self.strokes.push(Stroke::Type(parse_editing_key(name)?)),
            ("compose", Some(text)) => {
                self.strokes.push(Stroke::Keep(0));
                self.strokes.extend(parse_text(text)?.map(Stroke::Compose));
            }
            (place, None) if place.starts_with('@') => self.pointer = Some(parse_place(place)?),
            (control, value) => return self.add_control(control, value, written),
        }
        Ok(())
    }

    /// Adds a name that belongs to one player.
    fn add_control(
        &mut self,
        name: &str,
        value: Option<&str>,
        written: &str,
    ) -> Result<(), String> {
        let mut prefixes = ["p1_", "p2_", "p3_", "p4_"].into_iter().enumerate();
        let named = prefixes.find_map(|(player, it)| Some((player, name.strip_prefix(it)?)));
        let (player, name) = named.unwrap_or((0, name));
        let mut pad: Pad = self.held.pad(player);
        let mut uses = |device| self.held.devices.get_or_insert(SHARED_KEYBOARD)[player] = device;
        match (name, value) {
            ("keyboard", None) => uses(Some(Device::Keyboard)),
            ("gamepad", None) => uses(Some(Device::Gamepad)),
            ("touch", None) => uses(Some(Device::Touch)),
            ("absent", None) => uses(None),
            ("stick", Some(axes)) => pad.left_stick = parse_axes(axes)?,
            ("aim", Some(axes)) => pad.right_stick = parse_axes(axes)?,
            (_, Some(_)) => return Err(unknown(written)),
            (name, None) => {
                let (is_aim, name) = strip("aim_", name);
                let button = parse_button(name, is_aim).ok_or_else(|| unknown(written))?;
                if is_aim {
                    let (old, more) = (pad.right_stick, Buttons::from(button).tilt());
                    pad.right_stick = [0, 1].map(|it| old[it].saturating_add(more[it]).max(-127));
                } else {
                    pad.buttons |= button;
                }
            }
        }
        self.held = self.held.with_pad(player, pad);
        Ok(())
    }

    /// Adds the line's steps after the tick `start`. It lasts longer than `ticks` if it has to, so
    /// that nothing which it types or does once is lost.
    fn spread(self, start: u64, ticks: u32, steps: &mut Vec<Step>) {
        let Self { held, pointer, mut once, strokes } = self;
        let busy = strokes.len().div_ceil(STROKES_PER_TICK).max((once != Input::default()).into());
        let mut strokes = strokes.into_iter();
        for tick in 1..=busy as u64 {
            let Input { pads, more_pads, pointer: clicks, devices, seats, .. } = held;
            let strokes = Strokes::take(|| strokes.next());
            let once = std::mem::take(&mut once);
            let held = Input { pads, more_pads, pointer: clicks, devices, seats, strokes, ..once };
            steps.push(Step { held, pointer, end: start + tick });
        }
        steps.push(Step { held, pointer, end: start + u64::from(ticks).max(busy as u64) });
    }
}

/// Text stands between two of either, and may hold the other.
const QUOTES: [char; 2] = ['\'', '"'];

/// Splits at each separator that is not between quotes.
fn split(text: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut open = None;
    text.split(move |character| {
        if open == Some(character) {
            open = None;
        } else if open.is_none() && QUOTES.contains(&character) {
            open = Some(character);
        }
        open.is_none() && is_separator(character)
    })
}

/// Whether `name` has the prefix, and the rest of it.
fn strip<'a>(prefix: &str, name: &'a str) -> (bool, &'a str) {
    name.strip_prefix(prefix).map_or((false, name), |rest| (true, rest))
}

fn parse_button(name: &str, must_point: bool) -> Option<Button> {
    let &(button, _) = Button::NAMED.iter().find(|&&(_, known)| known == name)?;
    (!must_point || Buttons::from(button).axes() != [0, 0]).then_some(button)
}

fn parse_pair<T: FromStr>(text: &str) -> Option<[T; 2]> {
    let (x, y) = text.split_once(',')?;
    Some([x.parse().ok()?, y.parse().ok()?])
}

fn parse_place(place: &str) -> Result<[i16; 2], String> {
    parse_pair(&place[1..])
        .ok_or_else(|| format!("`{place}` is not a pixel of the screen, such as `@160,90`"))
}

fn parse_axes(axes: &str) -> Result<[i8; 2], String> {
    parse_pair(axes)
        .ok_or_else(|| format!("`{axes}` is not two numbers from -127 to 127, such as `0,-1`"))
}

fn parse_text(quoted: &str) -> Result<impl Iterator<Item = char>, String> {
    let unquote = |it| quoted.strip_prefix(it)?.strip_suffix(it).filter(|text| !text.contains(it));
    match QUOTES.into_iter().find_map(unquote) {
        None => Err("write text between one pair of quotes, such as `'Ada'`".to_owned()),
        Some(text) if text.contains(char::is_control) => {
            Err("text cannot hold a control character: write `type=Enter` and so on".to_owned())
        }
        Some(text) => Ok(text.chars()),
    }
}

/// A key goes by its name in [`Key`], which may lack its `Key`, `Digit` or `Arrow`.
fn parse_key(name: &str) -> Option<Key> {
    let is_named = |key: &Key| {
        let mut names = ["", "Key", "Digit", "Arrow"].into_iter();
        names.any(|it| key.code().strip_prefix(it).is_some_and(|it| it.eq_ignore_ascii_case(name)))
    };
    Key::ALL.iter().copied().find(is_named)
}

fn parse_editing_key(name: &str) -> Result<Typed, String> {
    parse_key(name).filter(|key| Typed::KEYS.contains(key)).map(Typed::Key).ok_or_else(|| {
        let known = Typed::KEYS.map(|key| key.code().trim_start_matches("Arrow")).join(" ");
        format!("`{name}` is neither text in quotes, such as `'Ada'`, nor one of: {known}")
    })
}

fn parse_seats(text: &str) -> Result<[bool; PLAYERS], String> {
    let mut seats = [false; PLAYERS];
    for number in text.split(',') {
        let seat = number.parse().ok().and_then(|it: usize| seats.get_mut(it.checked_sub(1)?));
        *seat.ok_or("write the seats that are taken from 1 to 4, such as `seats=1,3`")? = true;
    }
    Ok(seats)
}

fn parse_press(name: &str) -> Result<Press, String> {
    let buttons = GamepadButton::LABELLED;
    let is_named = |label: &str| name.eq_ignore_ascii_case(&format!("gamepad_{label}"));
    let button = buttons.into_iter().find(|(_, label)| is_named(label));
    button.map(|(it, _)| it.into()).or_else(|| parse_key(name).map(Press::Key)).ok_or_else(|| {
        let known = buttons.map(|(_, label)| label).join(" ").to_ascii_lowercase();
        format!(
            "`{name}` is neither a key, such as `F`, `Space` or `ShiftLeft`, nor `gamepad_` and \
             one of: {known}"
        )
    })
}

fn unknown(name: &str) -> String {
    let known = Button::NAMED.map(|(_, name)| name).join(" ");
    format!(
        "`{name}` is not a button; the buttons are: {known}. The sticks have `aim_up` and so on, \
         `aim=X,Y` and `stick=X,Y`. `p2_` to `p4_` name another player. The pointer has `@X,Y`, \
         `click`, `right_click`, `middle_click` and `wheel=X,Y`. The devices are `keyboard`, \
         `gamepad`, `touch` and `absent`. The rest are `type='text'`, `type=KEY`, \
         `compose='text'`, `press=KEY`, `interrupt`, `mute` and `full_screen`"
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
    fn each_of_four_players_has_buttons_sticks_and_a_device() {
        let [input] = inputs("p3_a+p3_stick=5,-9+P4_aim=-127,1+p4_gamepad+p2_absent:1")[..] else {
            panic!("one tick");
        };
        assert_eq!(input.pad(2), Pad { left_stick: [5, -9], ..Button::A.into() });
        assert_eq!(input.pad(3), Pad { right_stick: [-127, 1], ..Pad::default() });
        assert_eq!(
            input.devices,
            Some([Some(Device::Keyboard), None, None, Some(Device::Gamepad)])
        );
    }

    #[test]
    fn what_happens_once_is_in_the_first_tick_even_of_a_step_of_none() {
        let once = Input {
            wheel: [0, -2],
            press: Some(Key::Digit7.into()),
            interrupted: true,
            toggles_mute: true,
            toggles_full_screen: true,
            ..Button::A.into()
        };
        let step = "a+wheel=0,-2+press=7+interrupt+mute+full_screen";
        assert_eq!(inputs(&format!("{step}:2 {step}:0")), [once, Button::A.into(), once]);
    }

    #[test]
    fn text_keeps_its_case_and_signs_and_takes_the_ticks_that_it_needs() {
        let mut tick = crate::Tick::new();
        let script = r#"type='A+b: "é"'+TYPE=enter:1 type="it's":2"#;
        let typed = inputs(script).into_iter().map(|input| {
            let typed = tick.advance(input).typed(crate::Rect::px(0, 0, 1, 1));
            typed.map(|it| if let Typed::Char(it) = it { it } else { '\n' }).collect::<String>()
        });
        assert_eq!(typed.collect::<Vec<_>>(), ["A+b:", " \"é\"", "\n", "it's", ""]);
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
            ("p5_a:1", "`p5_a` is not a button"),
            ("a=1:1", "`a=1` is not a button"),
            ("wheel=3:1", "`3` is not two numbers"),
            ("stick=0,300:1", "from -127 to 127"),
            ("type=Ada:1", "`Ada` is neither text in quotes"),
            ("type=a:1", "nor one of: Backspace Delete Up"),
            ("type='Ada:1", "close each quote"),
            ("type='a'b:1", "one pair of quotes"),
            ("compose='a\tb':1", "control character"),
            ("press=gamepad_z:1", "`gamepad_z` is neither a key"),
            ("right:-1", "`-1` is not a number"),
            ("right:99999999999", "from 0 to 4294967295"),
        ] {
            let message = format!("a:1 {step}").parse::<Script>().unwrap_err().to_string();
            assert!(message.starts_with(&format!("in `{step}`")), "{message}");
            assert!(message.contains(cause), "{message}");
        }
    }
}
