//! Input events, and the state that they add up to.

mod event;
mod gamepad;
mod key;
mod pointer;

pub use event::{Event, MouseButton};
pub use gamepad::{Gamepad, GamepadButton, GamepadId, Stick};
pub use key::Key;
pub use pointer::{Drag, DragPhase, Finger, Pointer};

use glam::Vec2;
use std::collections::HashSet;
use std::hash::Hash;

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
