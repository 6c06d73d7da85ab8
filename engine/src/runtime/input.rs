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
use std::mem;

#[derive(Default)]
pub(crate) struct Input {
    pub keys: ButtonStates<Key>,
    pub buttons: ButtonStates<MouseButton>,
    pub pointer: Option<Vec2>,
    pub wheel: Vec2,
    wheel_since_step: Vec2,
    /// In the order in which they touched the screen.
    pub touches: Vec<(Finger, Vec2)>,
    pub gamepads: Vec<Gamepad>,
}

/// The state of one device's keys or buttons.
#[derive(Debug)]
pub(crate) struct ButtonStates<T> {
    pub down: HashSet<T>,
    /// What the game polls: the edges of this frame, or of the fixed step that is running.
    pub edges: Edges<T>,
    edges_since_step: Edges<T>,
}

/// Presses and releases. They are kept apart from what is down, so that a tap within one frame is not lost.
#[derive(Debug)]
pub(crate) struct Edges<T> {
    pub pressed: HashSet<T>,
    pub released: HashSet<T>,
}

impl Input {
    pub fn begin_frame(&mut self) {
        self.keys.edges.clear();
        self.buttons.edges.clear();
        self.gamepads.iter_mut().for_each(|pad| pad.buttons.edges.clear());
        self.wheel = Vec2::ZERO;
    }

    /// Called before and after a fixed step, so that the step polls what happened since the previous one.
    pub fn swap_edges(&mut self) {
        self.keys.swap_edges();
        self.buttons.swap_edges();
        self.gamepads.iter_mut().for_each(|pad| pad.buttons.swap_edges());
        mem::swap(&mut self.wheel, &mut self.wheel_since_step);
    }

    pub fn clear_step_edges(&mut self) {
        self.keys.edges_since_step.clear();
        self.buttons.edges_since_step.clear();
        self.gamepads.iter_mut().for_each(|pad| pad.buttons.edges_since_step.clear());
        self.wheel_since_step = Vec2::ZERO;
    }

    /// Records releases and moves, before any callback can swallow them: a swallowed release would leave a key stuck.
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

    /// Records presses and the wheel, if no callback has swallowed them.
    pub fn accept(&mut self, event: &Event) {
        match *event {
            Event::KeyDown(key) => self.keys.press(key),
            // A key may repeat although its press was swallowed, or came before the window had the focus.
            Event::KeyRepeat(_) => self.hold(event),
            Event::MouseDown(button) => self.buttons.press(button),
            Event::Wheel(notches) => {
                self.wheel += notches;
                self.wheel_since_step += notches;
            }
            Event::TouchDown(landed, point) => {
                self.touches.retain(|(finger, _)| *finger != landed);
                self.touches.push((landed, point));
            }
            Event::GamepadDown(id, button) => self.gamepad(id).buttons.press(button),
            _ => {}
        }
    }

    /// Marks a key or a gamepad button as down, without recording a press.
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

impl<T> Default for ButtonStates<T> {
    fn default() -> Self {
        Self { down: HashSet::new(), edges: Edges::new(), edges_since_step: Edges::new() }
    }
}

impl<T> Edges<T> {
    fn new() -> Self {
        Self { pressed: HashSet::new(), released: HashSet::new() }
    }

    fn clear(&mut self) {
        self.pressed.clear();
        self.released.clear();
    }
}

impl<T: Copy + Eq + Hash> ButtonStates<T> {
    fn swap_edges(&mut self) {
        mem::swap(&mut self.edges, &mut self.edges_since_step);
    }

    fn press(&mut self, button: T) {
        if self.down.insert(button) {
            self.edges.pressed.insert(button);
            self.edges_since_step.pressed.insert(button);
        }
    }

    fn release(&mut self, button: T) {
        if self.down.remove(&button) {
            self.edges.released.insert(button);
            self.edges_since_step.released.insert(button);
        }
    }

    fn release_all(&mut self) {
        self.edges_since_step.released.extend(&self.down);
        self.edges.released.extend(self.down.drain());
    }
}
