//! Keys, by position.

/// Calls `$then!` with the name of every key. They are the web's names, which winit uses too.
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
        }
    };
}
#[cfg(all(feature = "desktop", not(target_family = "wasm")))]
pub(crate) use every_key;

macro_rules! define_key {
    ($($name:ident)*) => {
        /// A key, named for its position on a US keyboard: `KeyW` is the Z of a French one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The key at `", stringify!($name), "`.")] $name,)*
        }

        impl Key {
            /// Its `KeyboardEvent.code`.
            const fn code(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }

            /// The key with this `KeyboardEvent.code`.
            #[cfg(target_family = "wasm")]
            pub(crate) fn from_code(code: &str) -> Option<Self> {
                [$(Self::$name,)*].into_iter().find(|key| key.code() == code)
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
            _ => ["Key", "Digit", "Arrow"].into_iter().fold(self.code(), str::trim_start_matches),
        }
    }
}
