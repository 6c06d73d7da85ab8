//! Input events, and the state that they add up to.

mod gamepad;
mod key;
mod pointer;

pub use gamepad::{Gamepad, GamepadButton, GamepadId, Stick};
pub use key::Key;
pub use pointer::{Drag, DragPhase, Finger, Pointer};

use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::hash::Hash;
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
    /// The window gained or lost the keyboard. Losing it lets go of every key and button.
    Focused(bool),
    /// The screen's size or pixel ratio changed.
    Resized,
    /// A dragged file came over the window, or left it.
    FileHovered(bool),
    /// A file was dropped on the window.
    FileDropped(PathBuf),
}

impl Event {
    /// Whether it starts something, and so is what a transition holds back.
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

#[derive(Default)]
pub(crate) struct Input {
    pub keys: Switches<Key>,
    pub buttons: Switches<MouseButton>,
    pub pointer: Option<Vec2>,
    pub wheel: Vec2,
    /// In order of landing.
    pub touches: Vec<(Finger, Vec2)>,
    pub gamepads: Vec<Gamepad>,
}

/// Presses and releases are kept apart from what is down, so that a tap within one frame is not lost.
#[derive(Debug)]
pub(crate) struct Switches<T> {
    pub down: HashSet<T>,
    pub pressed: HashSet<T>,
    pub released: HashSet<T>,
}

impl Input {
    pub fn begin_frame(&mut self) {
        self.keys.begin_frame();
        self.buttons.begin_frame();
        self.gamepads.iter_mut().for_each(|pad| pad.buttons.begin_frame());
        self.wheel = Vec2::ZERO;
    }

    /// The part of an event that no callback can swallow: a swallowed release would leave a key stuck.
    pub fn observe(&mut self, event: &Event) {
        match *event {
            Event::KeyUp(key) => self.keys.release(key),
            Event::MouseUp(button) => self.buttons.release(button),
            Event::PointerMoved(point) => self.pointer = Some(point),
            // A drag goes on outside the window.
            Event::PointerLeft if self.buttons.down.is_empty() => self.pointer = None,
            Event::TouchMoved(moved, to) => {
                self.touches.iter_mut().filter(|(finger, _)| *finger == moved).for_each(|(_, point)| *point = to);
            }
            Event::TouchUp(gone, _) | Event::TouchCancelled(gone) => self.touches.retain(|(finger, _)| *finger != gone),
            Event::GamepadConnected(id) => {
                self.gamepad(id);
            }
            Event::GamepadDisconnected(id) => self.gamepads.retain(|pad| pad.id() != id),
            Event::GamepadUp(id, button) => self.gamepad(id).buttons.release(button),
            Event::StickMoved(id, stick, tilt) => self.gamepad(id).sticks[stick as usize] = tilt,
            Event::Focused(false) => {
                self.touches.clear();
                self.keys.release_all();
                self.buttons.release_all();
            }
            _ => {}
        }
    }

    /// The rest of an event, once no callback has swallowed it.
    pub fn accept(&mut self, event: &Event) {
        match *event {
            Event::KeyDown(key) => self.keys.press(key),
            // It was pressed while something swallowed it, or before the window had the focus.
            Event::KeyRepeat(_) => self.hold(event),
            Event::MouseDown(button) => self.buttons.press(button),
            Event::Wheel(notches) => self.wheel += notches,
            Event::TouchDown(landed, point) => {
                self.touches.retain(|(finger, _)| *finger != landed);
                self.touches.push((landed, point));
            }
            Event::GamepadDown(id, button) => self.gamepad(id).buttons.press(button),
            _ => {}
        }
    }

    /// A press that counts only as a key's being down.
    pub fn hold(&mut self, event: &Event) {
        match *event {
            Event::KeyDown(key) | Event::KeyRepeat(key) => self.keys.down.insert(key),
            Event::GamepadDown(id, button) => self.gamepad(id).buttons.down.insert(button),
            _ => false,
        };
    }

    fn gamepad(&mut self, id: GamepadId) -> &mut Gamepad {
        let index = self.gamepads.iter().position(|pad| pad.id() == id).unwrap_or_else(|| {
            self.gamepads.push(Gamepad::new(id));
            self.gamepads.len() - 1
        });
        &mut self.gamepads[index]
    }
}

impl<T> Default for Switches<T> {
    fn default() -> Self {
        Self { down: HashSet::new(), pressed: HashSet::new(), released: HashSet::new() }
    }
}

impl<T: Copy + Eq + Hash> Switches<T> {
    fn begin_frame(&mut self) {
        self.pressed.clear();
        self.released.clear();
    }

    fn press(&mut self, switch: T) {
        if self.down.insert(switch) {
            self.pressed.insert(switch);
        }
    }

    fn release(&mut self, switch: T) {
        if self.down.remove(&switch) {
            self.released.insert(switch);
        }
    }

    fn release_all(&mut self) {
        self.released.extend(self.down.drain());
    }
}
