//! Converts gilrs's events to the engine's.

use crate::base::warn;
use crate::{Event, GamepadButton, GamepadId, Stick};
use gilrs::{Axis, Button, EventType, Gilrs};
use glam::Vec2;

pub(super) struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn open(mut emit: impl FnMut(Event)) -> Self {
        let gilrs = Gilrs::new().inspect_err(|cause| warn(format!("the game runs without gamepads: {cause}"))).ok();
        for (id, _) in gilrs.iter().flat_map(Gilrs::gamepads) {
            emit(Event::GamepadConnected(GamepadId(usize::from(id) as u64)));
        }
        Self(gilrs)
    }

    pub fn poll(&mut self, mut emit: impl FnMut(Event)) {
        let Some(gilrs) = &mut self.0 else { return };
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            if let Some(event) =
                translate(GamepadId(usize::from(id) as u64), event, |axis| gilrs.gamepad(id).value(axis))
            {
                emit(event);
            }
        }
    }
}

fn translate(pad: GamepadId, event: EventType, value: impl Fn(Axis) -> f32) -> Option<Event> {
    Some(match event {
        EventType::Connected => Event::GamepadConnected(pad),
        EventType::Disconnected => Event::GamepadDisconnected(pad),
        EventType::ButtonPressed(pressed, _) => Event::GamepadDown(pad, button(pressed)?),
        EventType::ButtonReleased(released, _) => Event::GamepadUp(pad, button(released)?),
        EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
            Event::StickMoved(pad, Stick::Left, Vec2::new(value(Axis::LeftStickX), value(Axis::LeftStickY)))
        }
        EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
            Event::StickMoved(pad, Stick::Right, Vec2::new(value(Axis::RightStickX), value(Axis::RightStickY)))
        }
        _ => return None,
    })
}

fn button(button: Button) -> Option<GamepadButton> {
    Some(match button {
        Button::South => GamepadButton::South,
        Button::East => GamepadButton::East,
        Button::West => GamepadButton::West,
        Button::North => GamepadButton::North,
        Button::DPadUp => GamepadButton::Up,
        Button::DPadDown => GamepadButton::Down,
        Button::DPadLeft => GamepadButton::Left,
        Button::DPadRight => GamepadButton::Right,
        Button::LeftTrigger => GamepadButton::LeftShoulder,
        Button::RightTrigger => GamepadButton::RightShoulder,
        Button::LeftTrigger2 => GamepadButton::LeftTrigger,
        Button::RightTrigger2 => GamepadButton::RightTrigger,
        Button::LeftThumb => GamepadButton::LeftStick,
        Button::RightThumb => GamepadButton::RightStick,
        Button::Select => GamepadButton::Select,
        Button::Start => GamepadButton::Start,
        _ => return None,
    })
}
