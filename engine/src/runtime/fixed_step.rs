//! Updates at a fixed rate, whatever the frame rate.

use super::callbacks::{CallbackArg, Phase};
use crate::base::warn;
use crate::{Ctx, Outcome, Result, Task, limits};
use std::any::Any;
use std::mem;

/// As a fraction of a step. Frames as long as a step must run one step each, despite `f32` rounding.
const ROUNDING_TOLERANCE: f64 = 1e-4;

/// One scene's accumulator.
pub(super) struct FixedClock {
    step_seconds: f32,
    /// The time that has passed since the last step, in steps.
    pending_steps: f64,
}

impl Default for FixedClock {
    fn default() -> Self {
        Self { step_seconds: 1.0 / 60.0, pending_steps: 0.0 }
    }
}

impl FixedClock {
    /// Returns how many steps are due.
    fn advance(&mut self, dt: f32) -> u32 {
        let pending = self.pending_steps + f64::from(dt) / f64::from(self.step_seconds);
        let due = (pending + ROUNDING_TOLERANCE).floor();
        self.pending_steps = if pending - due > ROUNDING_TOLERANCE { pending - due } else { 0.0 };
        (due as u32).min(limits::REPEATS_PER_FRAME)
    }
}

/// # The fixed step
///
/// A simulation that moves in equal steps behaves the same at any frame rate. Frames fall between its steps, so to draw
/// it smoothly, mix its last two states by [`fixed_blend`](Self::fixed_blend).
impl Ctx {
    /// Calls `callback` once for each [step](Self::fixed_step) of the scene's time: in some frames not at all, and in
    /// others several times. The steps come after timers and before [`on_update`](Self::on_update).
    ///
    /// Inside it, [`dt`](Self::dt) is the step. Methods such as [`key_pressed`](Self::key_pressed) report what happened
    /// since the previous step, so exactly one step sees each press.
    #[track_caller]
    #[doc(alias = "fixedUpdate", alias = "physics_process")]
    pub fn on_fixed_update<State: 'static, R: Outcome>(
        &mut self,
        callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        self.register_plain(self.tree.root(), Phase::FixedUpdate, callback)
    }

    /// The seconds in one of this scene's fixed steps. It is 1/60 at first.
    pub fn fixed_step(&self) -> f32 {
        self.scenes.running.fixed_clock.step_seconds
    }

    /// Sets the [`fixed_step`](Self::fixed_step). One that is not finite and above 0 is ignored, with a warning.
    ///
    /// The [time scale](Self::set_time_scale) changes how often steps come, and not their length.
    #[doc(alias = "fixedTimeStep", alias = "setFixedUpdateRate")]
    pub fn set_fixed_step(&mut self, seconds: f32) {
        if seconds > 0.0 && seconds.is_finite() {
            self.scenes.running.fixed_clock.step_seconds = seconds;
        } else {
            warn(format!("the fixed step must be a number of seconds above 0, so {seconds} is ignored"));
        }
    }

    /// How far this frame is past the last fixed step, as a fraction of a step: from 0 up to 1.
    ///
    /// In an update, `previous.lerp(current, cx.fixed_blend())` moves smoothly, one step behind the simulation.
    #[doc(alias = "alpha", alias = "interpolation")]
    pub fn fixed_blend(&self) -> f32 {
        self.scenes.running.fixed_clock.pending_steps as f32
    }

    pub(super) fn run_fixed_steps(&mut self, state: &mut dyn Any) -> Result {
        if !self.has_due_callback(Phase::FixedUpdate) {
            // A press during a pause must not reach the first step after it.
            self.input.clear_step_edges();
            return Ok(());
        }
        let step_seconds = self.fixed_step();
        let steps = self.scenes.running.fixed_clock.advance(self.dt);
        let frame_dt = mem::replace(&mut self.dt, step_seconds);
        let result = (0..steps).try_for_each(|_| self.run_fixed_step(state));
        self.dt = frame_dt;
        result
    }

    fn run_fixed_step(&mut self, state: &mut dyn Any) -> Result {
        // A scene that has asked to end must not go on, and ask again.
        if self.is_changing_scene() {
            return Ok(());
        }
        self.input.swap_edges();
        let result = self.call(state, Phase::FixedUpdate, CallbackArg::Nothing);
        self.input.swap_edges();
        self.input.clear_step_edges();
        result
    }
}
