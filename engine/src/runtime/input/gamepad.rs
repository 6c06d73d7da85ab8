//! The state of each gamepad, built up from its events.

use super::ButtonStates;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Sticks rest a little off centre.
const DEAD_ZONE: f32 = 0.15;

/// One gamepad, for as long as it is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GamepadId(pub(crate) u64);

impl GamepadId {
    /// An id with a number of your choice, for sending events in a test.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }
}

/// A gamepad's button, named for its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GamepadButton {
    /// The lowest face button: A on an Xbox pad.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The top face button.
    North,
    /// Up, on the D-pad.
    Up,
    /// Down, on the D-pad.
    Down,
    /// Left, on the D-pad.
    Left,
    /// Right, on the D-pad.
    Right,
    /// The left bumper.
    LeftShoulder,
    /// The right bumper.
    RightShoulder,
    /// The left trigger, pulled most of the way.
    LeftTrigger,
    /// The right trigger, pulled most of the way.
    RightTrigger,
    /// The left stick, pushed in.
    LeftStick,
    /// The right stick, pushed in.
    RightStick,
    /// Select, or Back.
    Select,
    /// Start, or Menu.
    Start,
}

/// One of a gamepad's sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stick {
    /// The left one.
    Left,
    /// The right one.
    Right,
}

/// A connected gamepad, as it stands in this frame.
#[derive(Debug)]
#[doc(alias = "Controller")]
pub struct Gamepad {
    id: GamepadId,
    pub(super) buttons: ButtonStates<GamepadButton>,
    pub(super) sticks: [Vec2; 2],
}

impl Gamepad {
    pub(super) fn new(id: GamepadId) -> Self {
        Self { id, buttons: ButtonStates::default(), sticks: [Vec2::ZERO; 2] }
    }

    /// The id that its events carry.
    pub fn id(&self) -> GamepadId {
        self.id
    }

    /// Whether the button is held.
    pub fn down(&self, button: GamepadButton) -> bool {
        self.buttons.down.contains(&button)
    }

    /// Whether the button went down in this frame.
    pub fn pressed(&self, button: GamepadButton) -> bool {
        self.buttons.edges.pressed.contains(&button)
    }

    /// Whether the button came up in this frame.
    pub fn released(&self, button: GamepadButton) -> bool {
        self.buttons.edges.released.contains(&button)
    }

    /// The stick's tilt, with y up: zero near the centre, and growing smoothly from there to a length of 1.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        let (direction, tilt) = self.sticks[stick as usize].normalize_and_length();
        if tilt > DEAD_ZONE { direction * ((tilt - DEAD_ZONE) / (1.0 - DEAD_ZONE)).min(1.0) } else { Vec2::ZERO }
    }
}
