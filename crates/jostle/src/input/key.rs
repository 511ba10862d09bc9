//! Keys, by position.

use serde::{Deserialize, Serialize};

/// Calls `$then!` with the name of every key. They are the web's names, which winit uses too.
/// Replays store keys by number, so a new one goes at the end.
macro_rules! every_key {
    ($then:ident) => {
        $then! {
            ArrowUp ArrowDown ArrowLeft ArrowRight
            KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM
            KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ
            Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
            Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
            NumpadEnter Enter Space Tab Backspace Escape
            ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight
            Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote
            Comma Period Slash
            F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
            Delete Home End Insert PageUp PageDown CapsLock
            NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal
            IntlBackslash IntlRo IntlYen
        }
    };
}
#[cfg(all(feature = "desktop", not(target_family = "wasm")))]
pub(crate) use every_key;

macro_rules! define_key {
    ($($name:ident)*) => {
        /// A key, named for its position on a US keyboard: `KeyW` is the Z of a French one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The key at `", stringify!($name), "`.")] $name,)*
        }

        impl Key {
            /// Every key, in the order of their numbers.
            pub(crate) const ALL: &[Self] = &[$(Self::$name,)*];

            /// Its `KeyboardEvent.code`.
            pub(crate) const fn code(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }

            /// The key with this `KeyboardEvent.code`.
            #[cfg(target_family = "wasm")]
            pub(crate) fn from_code(code: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|key| key.code() == code)
            }
        }
    };
}
every_key!(define_key);

impl Key {
    /// What a US keyboard has on the key.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::NumpadEnter => "Enter",
            Self::Escape => "Esc",
            Self::ShiftLeft | Self::ShiftRight => "Shift",
            Self::ControlLeft | Self::ControlRight => "Ctrl",
            Self::AltLeft | Self::AltRight => "Alt",
            Self::Backquote => "`",
            Self::Minus => "-",
            Self::Equal => "=",
            Self::BracketLeft => "[",
            Self::BracketRight => "]",
            Self::Backslash => "\\",
            Self::Semicolon => ";",
            Self::Quote => "'",
            Self::Comma => ",",
            Self::Period => ".",
            Self::Slash => "/",
            Self::NumpadAdd => "Numpad+",
            Self::NumpadSubtract => "Numpad-",
            Self::NumpadMultiply => "Numpad*",
            Self::NumpadDivide => "Numpad/",
            Self::NumpadDecimal => "Numpad.",
            // A US keyboard lacks these three, so they are named as most that have them are.
            Self::IntlBackslash => "<",
            Self::IntlRo => "Ro",
            Self::IntlYen => "Yen",
            _ => ["Key", "Digit", "Arrow"].into_iter().fold(self.code(), str::trim_start_matches),
        }
    }
}
