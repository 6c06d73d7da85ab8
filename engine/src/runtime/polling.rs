//! The input as it stands in this frame.

use crate::{Ctx, Finger, Gamepad, Key, MouseButton};
use glam::Vec2;

/// # Input
impl Ctx {
    /// Whether the key is held.
    pub fn key_down(&self, key: Key) -> bool {
        self.input.keys.down.contains(&key)
    }

    /// Whether the key went down in this frame.
    pub fn key_pressed(&self, key: Key) -> bool {
        self.input.keys.edges.pressed.contains(&key)
    }

    /// Whether the key came up in this frame.
    pub fn key_released(&self, key: Key) -> bool {
        self.input.keys.edges.released.contains(&key)
    }

    /// Whether the button is held.
    pub fn mouse_down(&self, button: MouseButton) -> bool {
        self.input.buttons.down.contains(&button)
    }

    /// Whether the button went down in this frame.
    pub fn mouse_pressed(&self, button: MouseButton) -> bool {
        self.input.buttons.edges.pressed.contains(&button)
    }

    /// Whether the button came up in this frame.
    pub fn mouse_released(&self, button: MouseButton) -> bool {
        self.input.buttons.edges.released.contains(&button)
    }

    /// The pointer, in units from the screen's lower left. `None` while it is away from the window.
    ///
    /// [`Camera::screen_to_world`](crate::Camera::screen_to_world) tells what it points at.
    pub fn pointer(&self) -> Option<Vec2> {
        self.input.pointer
    }

    /// The notches that the wheel turned in this frame. Away from the player is positive y.
    pub fn wheel(&self) -> Vec2 {
        self.input.wheel
    }

    /// Each finger on the screen that no node has swallowed, and where it is, oldest first.
    pub fn touches(&self) -> impl ExactSizeIterator<Item = (Finger, Vec2)> {
        self.input.touches.iter().copied()
    }

    /// The connected gamepads, oldest first. A window finds them only with the `gamepad` feature.
    pub fn gamepads(&self) -> impl ExactSizeIterator<Item = &Gamepad> {
        self.input.gamepads.iter()
    }
}
