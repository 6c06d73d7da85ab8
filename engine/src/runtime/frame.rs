//! The steps of a frame, in the order in which the loop takes them.

use super::callbacks::{CallbackArg, Phase};
use crate::{Canvas, Ctx, Event, Result};
use std::any::Any;
use std::mem;

impl Ctx {
    /// Moves the clock to `time`, and runs the frame's events, actions, timers and updates.
    pub(crate) fn update(&mut self, state: &mut dyn Any, time: f64, events: &[Event]) -> Result {
        let seconds = (time - self.time) as f32;
        self.time = time;
        self.dt = seconds * self.time_scale();
        self.callbacks.unscaled_dt = seconds;
        self.callbacks.admit_new();
        self.advance_transition(state, seconds)?;
        self.input.begin_frame();
        events.iter().try_for_each(|event| self.deliver(state, event))?;
        self.track_hover(state)?;
        self.deliver_messages(state)?;
        self.step_actions(state)?;
        self.call(state, Phase::Timer, CallbackArg::Nothing)?;
        self.run_fixed_steps(state)?;
        for phase in [Phase::Update, Phase::LateUpdate, Phase::PostUpdate] {
            self.call(state, phase, CallbackArg::Nothing)?;
        }
        self.tree.advance_drawings(self.dt);
        #[cfg(feature = "sound")]
        self.audio.advance(seconds);
        self.tree.free_removed();
        Ok(())
    }

    /// Steps new actions by no time, so that a scene's first frame already shows their starting state.
    pub(crate) fn start_actions(&mut self, state: &mut dyn Any) -> Result {
        let dt = mem::take(&mut self.dt);
        self.callbacks.admit_new();
        let result = self.step_actions(state);
        self.dt = dt;
        result
    }

    fn step_actions(&mut self, state: &mut dyn Any) -> Result {
        if mem::take(&mut self.callbacks.has_new_actions) {
            self.call(state, Phase::Action, CallbackArg::Ready)?;
        }
        self.call(state, Phase::Action, CallbackArg::Nothing)
    }

    pub(super) fn deliver(&mut self, state: &mut dyn Any, event: &Event) -> Result {
        // A drag goes on outside the window.
        if !(*event == Event::PointerLeft && self.is_mouse_holding_a_node()) {
            self.input.observe(event);
        }
        // While scenes change, a press only marks its key as down, so that a double click cannot land in the next scene.
        if (self.is_in_transition() || self.is_changing_scene()) && event.is_press() {
            self.input.hold(event);
            return Ok(());
        }
        self.callbacks.event_swallowed = false;
        self.call(state, Phase::EarlyEvent, CallbackArg::Event(event))?;
        self.track_gestures(state, event)?;
        self.call(state, Phase::NodeEvent, CallbackArg::Event(event))?;
        self.deliver_messages(state)?;
        self.call(state, Phase::Event, CallbackArg::Event(event))?;
        if !self.callbacks.event_swallowed {
            self.input.accept(event);
        }
        Ok(())
    }

    pub(crate) fn prepare_to_draw(&mut self) -> Result {
        self.tree.rescue_default_camera();
        let mut result = Ok(());
        let mut hooks = mem::take(&mut self.callbacks.pre_draw_hooks);
        hooks.retain_mut(|hook| !hook(self).map_err(|error| result = Err(error)).is_ok_and(|flow| flow.is_break()));
        hooks.append(&mut self.callbacks.pre_draw_hooks);
        self.callbacks.pre_draw_hooks = hooks;
        result
    }

    pub(crate) fn draw_overlays(&mut self, state: &mut dyn Any, canvas: &Canvas<'_>) -> Result {
        self.callbacks.admit_new();
        self.call(state, Phase::Overlay, CallbackArg::Canvas(canvas))
    }
}
