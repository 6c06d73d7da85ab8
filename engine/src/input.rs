//! Input events, and the state that they add up to.

mod key;

pub use key::Key;

use glam::Vec2;
use std::collections::HashSet;
use std::hash::Hash;
use std::path::PathBuf;

/// Something that the player or the window system did. See [`Ctx::on_event`](crate::Ctx::on_event).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down.
    KeyDown(Key),
    /// A held key repeated.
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
    /// The window gained or lost the keyboard. Losing it lets go of every key and button.
    Focused(bool),
    /// The screen's size or pixel ratio changed.
    Resized,
    /// A dragged file came over the window, or left it.
    FileHovered(bool),
    /// A file was dropped on the window.
    FileDropped(PathBuf),
}

/// A button on the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
}

/// Presses and releases are kept apart from what is down, so that a tap within one frame is not lost.
pub(crate) struct Switches<T> {
    pub down: HashSet<T>,
    pub pressed: HashSet<T>,
    pub released: HashSet<T>,
}

impl Input {
    pub fn begin_frame(&mut self) {
        self.keys.begin_frame();
        self.buttons.begin_frame();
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
            Event::Focused(false) => {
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
            Event::MouseDown(button) => self.buttons.press(button),
            Event::Wheel(notches) => self.wheel += notches,
            _ => {}
        }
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
