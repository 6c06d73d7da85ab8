//! What the player or the window system did.

use crate::{Finger, GamepadButton, GamepadId, Key, Stick};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// Something that the player or the window system did. See [`Ctx::on_event`](crate::Ctx::on_event).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down.
    KeyDown(Key),
    /// A held key repeated, or was found held when the window gained the focus.
    KeyRepeat(Key),
    /// A key came up.
    KeyUp(Key),
    /// Text was typed, in the player's keyboard layout.
    Text(String),
    /// The pointer moved to this point on the screen.
    PointerMoved(Vec2),
    /// The pointer left the window.
    PointerLeft,
    /// A button went down, at [`Ctx::pointer`](crate::Ctx::pointer).
    MouseDown(MouseButton),
    /// A button came up.
    MouseUp(MouseButton),
    /// The wheel turned by this many notches. Away from the player is positive y.
    Wheel(Vec2),
    /// A finger landed at this point on the screen.
    TouchDown(Finger, Vec2),
    /// A finger moved to this point.
    TouchMoved(Finger, Vec2),
    /// A finger lifted at this point.
    TouchUp(Finger, Vec2),
    /// The system took a finger's touch away.
    TouchCancelled(Finger),
    /// A gamepad was found. A window reports gamepads only with the `gamepad` feature.
    GamepadConnected(GamepadId),
    /// A gamepad went away.
    GamepadDisconnected(GamepadId),
    /// A gamepad's button went down.
    GamepadDown(GamepadId, GamepadButton),
    /// A gamepad's button came up.
    GamepadUp(GamepadId, GamepadButton),
    /// A stick moved to this tilt, each part from -1 to 1 with y up.
    StickMoved(GamepadId, Stick, Vec2),
    /// The window gained or lost the keyboard. Losing it lets go of every key and mouse button.
    Focused(bool),
    /// The screen's size or pixel ratio changed.
    Resized,
    /// A dragged file came over the window, or left it.
    FileHovered(bool),
    /// A file was dropped on the window.
    FileDropped(PathBuf),
}

impl Event {
    /// Whether it is a press of any kind. A transition holds these back.
    pub(crate) fn is_press(&self) -> bool {
        matches!(self, Self::KeyDown(_) | Self::KeyRepeat(_) | Self::Text(_) | Self::Wheel(_))
            || matches!(self, Self::MouseDown(_) | Self::TouchDown(..) | Self::GamepadDown(..))
    }

    pub(crate) fn point_mut(&mut self) -> Option<&mut Vec2> {
        match self {
            Self::PointerMoved(point) | Self::TouchDown(_, point) | Self::TouchMoved(_, point) => Some(point),
            Self::TouchUp(_, point) => Some(point),
            _ => None,
        }
    }
}

/// A button on the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MouseButton {
    /// The primary button.
    Left,
    /// The secondary button.
    Right,
    /// The wheel.
    Middle,
    /// The side button for going back.
    Back,
    /// The side button for going forward.
    Forward,
}
