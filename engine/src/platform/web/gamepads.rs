//! Polls the browser's gamepads, and reports what changed. A browser shows a gamepad only once a button is pressed.

use super::window;
use crate::{Event, GamepadButton, GamepadId, Stick};
use glam::Vec2;
use wasm_bindgen::JsCast;

/// By their indices in the standard mapping.
const BUTTONS: [GamepadButton; 16] = {
    use GamepadButton::*;
    [
        South,
        East,
        West,
        North,
        LeftShoulder,
        RightShoulder,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftStick,
        RightStick,
        Up,
        Down,
        Left,
        Right,
    ]
};
const STICKS: [Stick; 2] = [Stick::Left, Stick::Right];
/// A browser reports a stick's raw tilt, which is rarely zero at rest. gilrs, on the desktop, has the same default.
const DEAD_ZONE: f32 = 0.1;

#[derive(Default)]
pub(super) struct GamepadPoller(Vec<Option<PadState>>);

#[derive(Clone, Copy, Default)]
struct PadState {
    buttons: [bool; BUTTONS.len()],
    sticks: [Vec2; STICKS.len()],
}

impl GamepadPoller {
    pub fn poll(&mut self, mut emit: impl FnMut(Event)) {
        // A frame may be refused gamepads.
        let Ok(pads) = window().navigator().get_gamepads() else { return };
        self.0.resize(self.0.len().max(pads.length() as usize), None);
        for (index, known) in (0..).zip(&mut self.0) {
            let id = GamepadId(index.into());
            let pad = Some(pads.get(index)).filter(|pad| pad.is_object());
            let now = pad.map(JsCast::unchecked_into).filter(web_sys::Gamepad::connected).map(|pad| PadState::of(&pad));
            match (std::mem::replace(known, now), now) {
                (None, None) => {}
                (Some(_), None) => emit(Event::GamepadDisconnected(id)),
                (Some(before), Some(now)) => now.report_changes(before, id, &mut emit),
                (None, Some(now)) => {
                    emit(Event::GamepadConnected(id));
                    now.report_changes(PadState::default(), id, &mut emit);
                }
            }
        }
    }
}

impl PadState {
    fn of(pad: &web_sys::Gamepad) -> Self {
        let buttons = pad.buttons();
        let is_pressed = |index| {
            let button = buttons.get(index as u32);
            button.is_object() && button.unchecked_ref::<web_sys::GamepadButton>().pressed()
        };
        let axes = pad.axes();
        let axis = |index| axes.get(index as u32).as_f64().unwrap_or(0.0) as f32;
        let stick = |index| {
            let tilt = Vec2::new(axis(2 * index), -axis(2 * index + 1));
            tilt.normalize_or_zero() * ((tilt.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
        };
        Self { buttons: std::array::from_fn(is_pressed), sticks: std::array::from_fn(stick) }
    }

    fn report_changes(self, before: Self, id: GamepadId, emit: &mut impl FnMut(Event)) {
        for (index, button) in
            BUTTONS.into_iter().enumerate().filter(|(it, _)| self.buttons[*it] != before.buttons[*it])
        {
            emit(if self.buttons[index] { Event::GamepadDown(id, button) } else { Event::GamepadUp(id, button) });
        }
        for (index, stick) in STICKS.into_iter().enumerate().filter(|(it, _)| self.sticks[*it] != before.sticks[*it]) {
            emit(Event::StickMoved(id, stick, self.sticks[index]));
        }
    }
}
