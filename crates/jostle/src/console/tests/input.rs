//! Typing, bare presses, rebound gamepads and the wheel, from a shell's events to the game.

use std::any::Any;

use super::super::typing::{MOST_WAITING, Typing};
use super::*;
use crate::{Binding, Bindings, Buttons, Device, GamepadButton, Pad, Press, Rect, Typed};

/// Asks for what its level says: 1 is nothing, 2 is text until Enter, and 3 is one press for `a`.
#[derive(Clone, Default, Hash)]
struct Listener {
    level: u32,
    text: String,
    composing: String,
    bindings: Bindings,
    presses: Vec<Press>,
    /// Every button that went down, with its player.
    pressed: Vec<(u8, Button)>,
    wheel: Vec<[i32; 2]>,
}

impl Game for Listener {
    fn update(&mut self, tick: &mut Tick) -> crate::Result {
        for (player, (button, _)) in (0..4).flat_map(|it| Button::NAMED.map(|named| (it, named))) {
            self.pressed
                .extend(tick.player(player.into()).pressed(button).then_some((player, button)));
        }
        self.wheel.extend(Some(tick.wheel()).filter(|&turn| turn != [0, 0]));
        tick.composing().clone_into(&mut self.composing);
        if self.level == 2 {
            for typed in tick.typed(Rect::px(0, 0, 8, 8)) {
                match typed {
                    Typed::Char(character) => self.text.push(character),
                    Typed::Key(_) => self.level = 1,
                }
            }
        } else if self.level == 3
            && let Some(press) = tick.any_press()
        {
            self.presses.push(press);
            self.bindings.rebind(0, Button::A, press);
            self.level = 1;
        }
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}

    fn bindings(&self) -> &[Binding] {
        &self.bindings
    }
}

fn listener() -> App {
    let new = |start: &Start| Ok(Listener { level: start.level.unwrap(), ..Listener::default() });
    App::new("listener", new).size(8, 8).levels(3)
}

/// A console in which no tick has run.
fn started(level: u32) -> Rig {
    let (start, store) = (Start::new(0).level(level), Store::open(Files::default()));
    Rig {
        console: Console::live(&listener(), start, Autopilot::default(), store).unwrap(),
        time: 0.0,
    }
}

fn listening(level: u32) -> Rig {
    let mut rig = started(level);
    rig.wait(2);
    rig
}

impl Rig {
    fn game(&self) -> &Listener {
        (&*self.console.session.now.game as &dyn Any).downcast_ref().unwrap()
    }

    fn typing(&mut self) -> &mut Typing {
        self.console.devices.typing.as_mut().unwrap()
    }

    fn gamepad(&mut self, player: usize, held: &[GamepadButton]) {
        let bits = held.iter().map(|button| button.bit()).sum();
        self.console.devices.gamepad(player, Pad::from(Buttons(bits)));
        self.wait(3);
    }

    fn assert_replays(&self) {
        let replay = crate::Replay::from_bytes(&self.console.session.record().unwrap().to_bytes());
        let report = Playback::new(&listener(), replay.unwrap()).unwrap().finish().unwrap();
        assert_eq!(report, self.console.session.report());
    }
}

#[test]
fn while_a_game_takes_text_keys_press_nothing_and_only_function_keys_are_the_engines() {
    let mut rig = listening(2);
    for key in [Key::KeyZ, Key::KeyM, Key::Minus, Key::Escape] {
        assert_eq!(rig.console.key(key, true), None);
        rig.wait(2);
    }
    assert_eq!(rig.console.key(Key::F12, true), Some(Request::Screenshot));
    assert!(!rig.console.is_muted() && !rig.console.overlay.has_notice());

    rig.gamepad(0, &[GamepadButton::B]);
    rig.typing().key(Key::Enter);
    rig.wait(3);
    assert_eq!(rig.game().pressed, [(0, Button::B)], "Z is still down, but was typed");
    rig.console.key(Key::KeyZ, false);
    rig.hold(Key::KeyZ, 2);
    assert_eq!(rig.game().pressed[1..], [(0, Button::A)]);
    assert!(rig.console.devices.typing.is_none());
}

#[test]
fn a_key_that_is_held_as_the_typing_begins_is_let_go_and_does_not_repeat_into_it() {
    let mut rig = started(2);
    rig.console.key(Key::KeyD, true);
    rig.wait(4);
    assert!(!rig.console.session.now.tick.held(Button::Right));
    assert_eq!([true, false, true].map(|repeat| rig.typing().admits(repeat)), [false, true, true]);
}

#[test]
fn text_arrives_four_characters_a_tick_and_a_lost_focus_drops_none() {
    let mut rig = listening(2);
    rig.typing().text("Ça\u{7} va,\n 日本語🦊");
    rig.wait(1);
    assert_eq!(rig.game().text, "Ça v");
    [false, true].into_iter().for_each(|focused| rig.console.focus(focused));
    rig.wait(3);
    assert_eq!(rig.game().text, "Ça va, 日本語🦊");
    rig.assert_replays();
}

#[test]
fn text_past_the_limit_is_refused_whole_with_a_notice() {
    let mut rig = listening(2);
    rig.typing().text(&"é".repeat(MOST_WAITING - 1));
    rig.typing().text("no");
    rig.typing().text("!");
    rig.typing().key(Key::Enter);
    rig.wait(1);
    assert!(rig.console.overlay.has_notice());
    rig.wait(300);
    assert_eq!(rig.game().text, "é".repeat(MOST_WAITING - 1) + "!");
    assert_eq!(rig.game().level, 2);
}

#[test]
fn a_composition_follows_the_input_method_and_survives_a_rewind() {
    let mut rig = listening(2);
    for composition in ["n", "に", "にほんごです", "にほんご", "日本語", ""] {
        rig.typing().compose(composition);
        rig.wait(2);
        assert_eq!((&*rig.game().composing, &*rig.game().text), (composition, ""));
    }
    // Korean finishes one syllable and begins the next with one key.
    rig.typing().compose("한");
    rig.wait(1);
    rig.typing().text("하");
    rig.typing().compose("한글");
    rig.wait(20);
    assert_eq!((&*rig.game().composing, &*rig.game().text), ("한글", "하"));

    rig.hold(Key::F4, 11);
    assert_eq!(rig.game().text, "");
    rig.typing().compose(&"한".repeat(99));
    rig.wait(20);
    assert_eq!(rig.game().composing, "한".repeat(64));
    rig.assert_replays();
}

#[test]
fn any_key_is_taken_bare_and_works_its_new_button_from_its_next_press() {
    for key in [Key::KeyM, Key::KeyX, Key::Escape, Key::F5] {
        let mut rig = listening(3);
        assert_eq!(rig.console.key(key, true), None);
        rig.hold(Key::KeyQ, 3);
        assert_eq!((&*rig.game().presses, &*rig.game().pressed), (&[key.into()][..], &[][..]));
        rig.console.key(key, false);
        rig.hold(key, 2);
        rig.hold(Key::KeyZ, 2);
        assert_eq!(rig.game().pressed, [(0, Button::A)]);
        assert!(!rig.console.is_muted());
        rig.assert_replays();
    }
}

#[test]
fn a_gamepad_button_is_taken_bare_and_neither_it_nor_a_held_one_presses_until_it_comes_up() {
    use GamepadButton::{A, RightTrigger, X};
    for (new, a_becomes) in [(X, &[(0, Button::X)][..]), (RightTrigger, &[])] {
        let mut rig = started(3);
        rig.gamepad(0, &[A]);
        rig.gamepad(0, &[A, new]);
        assert_eq!(rig.game().presses, [new.into()]);
        assert_eq!(rig.game().pressed, [(0, Button::A)], "only the press before the wait");
        for held in [&[][..], &[new], &[A]] {
            rig.gamepad(0, held);
        }
        assert_eq!(rig.game().pressed[1..], [&[(0, Button::A)], a_becomes].concat());
        rig.assert_replays();
    }
}

#[test]
fn four_gamepads_are_four_players_and_a_fifth_is_nobody() {
    let mut rig = listening(1);
    assert_eq!(rig.console.session.now.tick.player(3).device(), None);
    (0..5).for_each(|player| rig.gamepad(player, &[GamepadButton::Y, GamepadButton::LeftStick]));
    assert_eq!(rig.game().pressed, [0, 1, 2, 3].map(|player| (player, Button::Y)));
    assert_eq!(rig.console.session.now.tick.player(3).device(), Some(Device::Gamepad));
    rig.assert_replays();
}

#[test]
fn keys_serve_any_of_the_four_players_and_no_other() {
    let mut devices = Devices::default();
    devices.bind(&[3, 4, 256].map(|player| Binding::new(Key::KeyP, Button::A).player(player)));
    devices.key(Key::KeyP, true);
    let input = devices.take();
    assert_eq!(Input { devices: None, ..input }, Input::default().with_pad(3, Button::A));
    assert_eq!(input.devices.unwrap()[2..], [None, Some(Device::Keyboard)]);
}

#[test]
fn parts_of_a_notch_add_up_and_a_turn_back_starts_afresh() {
    let mut rig = listening(1);
    for down in [0.75, 0.75, -1.0, f32::NAN, 2.0, 1e9] {
        rig.console.devices.turn_wheel([0.0, down]);
        rig.wait(1);
    }
    assert_eq!(rig.game().wheel, [[0, 1], [0, -1], [0, 2], [0, 127]]);
    rig.assert_replays();
}

#[test]
fn escape_leaves_a_replay_in_which_the_player_types() {
    let rig = listening(2);
    let session = Session::replay(&listener(), rig.console.session.record().unwrap().clone(), true);
    let mut rig =
        Rig { console: Console::new(session.unwrap(), Store::open(Files::default())), time: 0.0 };
    rig.wait(1);
    assert!(rig.console.session.now.tick.listening.text.is_some());
    assert_eq!(rig.console.key(Key::Escape, true), Some(Request::Leave));
}
