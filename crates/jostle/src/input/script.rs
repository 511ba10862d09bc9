//! Buttons written as text, for `--keys` and for tests.

use std::str::FromStr;

use super::{Button, Buttons};

/// Buttons to hold, in turn, each for so many ticks: `right:30 up+a:10 :5`.
///
/// The buttons are `up down left right a b x y l r select start`. A step with none waits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// Each step's buttons, and the tick at which it ends.
    steps: Vec<(Buttons, u64)>,
}

/// A step of a [`Script`] that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in `{step}`: {cause}")]
pub struct ScriptError {
    step: String,
    cause: String,
}

impl Script {
    /// The buttons of each tick.
    pub fn ticks(&self) -> impl Iterator<Item = Buttons> {
        (0..=u32::MAX).map_while(|tick| self.at(tick))
    }

    /// The buttons once `tick` ticks have run, unless the script has ended by then.
    pub(crate) fn at(&self, tick: u32) -> Option<Buttons> {
        let index = self.steps.partition_point(|&(_, end)| end <= tick.into());
        self.steps.get(index).map(|&(buttons, _)| buttons)
    }
}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        let (mut steps, mut end) = (Vec::new(), 0);
        for step in text.split_whitespace() {
            let (buttons, ticks) =
                parse_step(step).map_err(|cause| ScriptError { step: step.to_owned(), cause })?;
            end += u64::from(ticks);
            steps.push((buttons, end));
        }
        Ok(Self { steps })
    }
}

fn parse_step(step: &str) -> Result<(Buttons, u32), String> {
    let (names, ticks) =
        step.split_once(':').ok_or("write buttons, a colon and ticks, such as `up+a:10`")?;
    let ticks = ticks
        .parse()
        .map_err(|_| format!("`{ticks}` is not a number of ticks from 0 to {}", u32::MAX))?;
    let mut held = Buttons::NONE;
    for name in names.split('+').filter(|_| !names.is_empty()) {
        held |= parse_button(name)?;
    }
    Ok((held, ticks))
}

fn parse_button(name: &str) -> Result<Button, String> {
    let found = Button::NAMED.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
    found.map(|&(button, _)| button).ok_or_else(|| {
        let known = Button::NAMED.map(|(_, name)| name).join(" ");
        format!("`{name}` is not a button; the buttons are: {known}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_hold_their_buttons_in_turn() {
        let script: Script = " right:2\tUP+a:1 b:0 :1 ".parse().unwrap();
        let right = Button::Right.into();
        let expected = [right, right, Button::Up | Button::A, Buttons::NONE];
        assert_eq!(script.ticks().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_bad_step_is_named_with_its_cause() {
        for (step, cause) in [
            ("jump:3", "`jump` is not a button"),
            ("up+:3", "`` is not a button"),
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
