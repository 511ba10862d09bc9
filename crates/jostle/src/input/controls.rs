//! One player's gamepad, as a game reads it.

use jostle_collide::{Fx, Vec2};
use jostle_draw::Camera;
use serde::{Deserialize, Serialize};

use super::{Button, Buttons, Device, Pad, Pointer};

/// One player's buttons, sticks and pointer in this tick. [`Tick::player`](crate::Tick::player) gives it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Controls {
    pub(crate) now: Pad,
    pub(crate) before: Buttons,
    pub(crate) device: Option<Device>,
    pub(crate) pointer: Pointer,
    pub(crate) pointer_before: Pointer,
    /// The size of the screen, which a place in the world depends on.
    pub(crate) screen: [u32; 2],
}

impl Controls {
    /// What the player plays with. `None` if there is nothing, as for a second player on a phone.
    ///
    /// A keyboard counts for the first two players, whether or not the game binds keys for the
    /// second. The other two have nothing until they press something. Online, it is `None` for
    /// an empty seat.
    pub fn device(self) -> Option<Device> {
        self.device
    }

    /// Whether `button` is down.
    pub fn held(self, button: Button) -> bool {
        self.now.buttons.contains(button)
    }

    /// Whether `button` went down in this tick. A tap shorter than a tick counts, once.
    pub fn pressed(self, button: Button) -> bool {
        self.held(button) && !self.before.contains(button)
    }

    /// Whether `button` came up in this tick.
    pub fn released(self, button: Button) -> bool {
        !self.held(button) && self.before.contains(button)
    }

    /// The direction buttons as -1, 0 or 1 on each axis. The left stick presses them too.
    pub fn axes(self) -> [i32; 2] {
        self.now.buttons.axes().map(i32::from)
    }

    /// Where the player wants to go: the left stick, or else the direction buttons.
    ///
    /// Its length is at most 1, so a diagonal is as fast as a straight line.
    pub fn direction(self) -> Vec2 {
        match self.now.left_stick {
            [0, 0] => Vec2::from(self.axes()).normalize(),
            stick => tilt(stick),
        }
    }

    /// Where the player aims: the right stick, or [keys that stand in for it](crate::Binding::aim).
    ///
    /// Its length is at most 1, and zero at rest.
    pub fn aim(self) -> Vec2 {
        tilt(self.now.right_stick)
    }

    /// Where the mouse or finger is, in pixels of the screen. Online, each player has their own.
    /// On one screen, only the first player has one.
    pub fn pointer(self) -> Vec2 {
        self.pointer.at.map(i32::from).into()
    }

    /// Where the mouse or finger is, in the world that `camera` looks at.
    pub fn pointer_in(self, camera: &Camera) -> Vec2 {
        let [width, height] = self.screen.map(|side| side as i32);
        self.pointer() + camera.visible(Vec2::px(width, height)).position()
    }

    /// The pointer's buttons: [`Button::A`] is the left one or a finger, [`Button::B`] the right,
    /// and [`Button::X`] the middle.
    #[must_use]
    pub fn pointer_buttons(self) -> Self {
        Self { now: self.pointer.buttons.into(), before: self.pointer_before.buttons, ..self }
    }

    /// The buttons of two players as those of one. A press counts although the other holds that
    /// button.
    pub(crate) fn or(self, other: Self) -> Self {
        let pressed = |it: Self| it.now.buttons.0 & !it.before.0;
        let before = Buttons((self.before | other.before).0 & !(pressed(self) | pressed(other)));
        let buttons = self.now.buttons | other.now.buttons;
        Self { now: Pad { buttons, ..self.now }, before, ..self }
    }
}

fn tilt(stick: [i8; 2]) -> Vec2 {
    let [x, y] = stick.map(|axis| Fx::ratio(axis.into(), i8::MAX.into()));
    let tilt = Vec2::new(x, y);
    if tilt.length() > Fx::ONE { tilt.normalize() } else { tilt }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Input;

    fn holding(buttons: Buttons, left_stick: [i8; 2]) -> Controls {
        Controls { now: Pad { buttons, left_stick, ..Pad::default() }, ..Controls::default() }
    }

    #[test]
    fn a_diagonal_is_as_fast_as_a_straight_line() {
        let keys = holding(Button::Up | Button::Right, [0, 0]).direction();
        assert_eq!(keys.length(), Fx::ONE);
        assert_eq!(holding(Buttons::NONE, [127, -127]).direction(), keys);
    }

    #[test]
    fn an_aimed_input_tilts_the_stick_all_the_way() {
        let aim =
            |way| Controls { now: Input::default().aim(way).pads[0], ..Controls::default() }.aim();
        assert_eq!(aim(Vec2::ZERO), Vec2::ZERO);
        assert_eq!(aim(Vec2::new(0, -Fx::STEP)), Vec2::UP);
        let far = Vec2::px(-300_000, 400_000);
        assert!(aim(far).distance(far.normalize()) <= Fx::ratio(2, 127));
    }

    #[test]
    fn opposite_buttons_cancel() {
        assert_eq!(holding(Button::Left | Button::Right, [0, 0]).direction(), Vec2::ZERO);
    }

    #[test]
    fn a_stick_at_half_tilt_gives_half_speed() {
        let direction = holding(Button::Right.into(), [64, 0]).direction();
        assert_eq!(direction, Vec2::new(Fx::ratio(64, 127), 0));
    }
}
