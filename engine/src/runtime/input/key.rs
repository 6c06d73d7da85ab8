//! The keys of a keyboard.

use serde::{Deserialize, Serialize};

macro_rules! keys {
    ($($key:ident)+) => {
        /// A key, named for its place on a US keyboard, so that W, A, S and D are a cluster in every layout.
        ///
        /// For what the player typed, use [`Event::Text`](crate::Event::Text).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        #[doc(alias = "KeyCode")]
        pub enum Key {
            $(#[doc = concat!("The ", stringify!($key), " key.")] $key,)+
        }

        impl Key {
            /// The variant's name, such as `"PageUp"`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$key => stringify!($key),)+
                }
            }
        }
    };
}

keys! {
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    Left Right Up Down Home End PageUp PageDown Insert Delete
    Space Enter Escape Tab Backspace CapsLock Pause
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight
    Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
}
