//! What a window's keys and input method type.

use winit::event::{Ime, KeyEvent};
use winit::keyboard::{Key as Logical, ModifiersState, NamedKey};

use crate::Key;
use crate::console::Typing;

/// Types what a key means in the keyboard's layout, if anything.
pub(super) fn key(typing: &mut Typing, event: &KeyEvent, modifiers: ModifiersState) {
    if !event.state.is_pressed() || !typing.admits(event.repeat) {
        return;
    }
    // Windows takes Ctrl with Alt for AltGr, which types. On macOS, Alt alone does too.
    let is_shortcut = modifiers.super_key()
        || match (modifiers.control_key(), modifiers.alt_key()) {
            (true, alt) => !alt,
            (false, alt) => alt && !cfg!(target_os = "macos"),
        };
    match (editing_key(&event.logical_key), &event.text) {
        (Some(Key::Enter | Key::Escape), _) if event.repeat => {}
        (Some(key), _) => typing.key(key),
        (None, Some(text)) if !is_shortcut => typing.text(text),
        _ => {}
    }
}

pub(super) fn input_method(typing: &mut Typing, event: &Ime) {
    match event {
        Ime::Preedit(text, _) => typing.compose(text),
        Ime::Commit(text) => typing.text(text),
        Ime::Enabled | Ime::Disabled => typing.compose(""),
    }
}

fn editing_key(key: &Logical) -> Option<Key> {
    let Logical::Named(key) = key else { return None };
    Some(match key {
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Delete => Key::Delete,
        NamedKey::ArrowUp => Key::ArrowUp,
        NamedKey::ArrowDown => Key::ArrowDown,
        NamedKey::ArrowLeft => Key::ArrowLeft,
        NamedKey::ArrowRight => Key::ArrowRight,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        NamedKey::Enter => Key::Enter,
        NamedKey::Escape => Key::Escape,
        _ => return None,
    })
}
