//! Timers, and the speed of a scene's time.

use super::callbacks::Phase;
use super::tasks::sane_rate;
use crate::tree::NodeId;
use crate::{Ctx, Outcome, Task, limits};

/// Raises `elapsed` by its rounding error, because a sum of `f32` steps may fall just short of the time that was meant.
pub(crate) fn rounded_up(elapsed: f64) -> f64 {
    elapsed * (1.0 + 2.0 * f64::from(f32::EPSILON))
}

/// # Timers and pausing
impl Ctx {
    /// Calls `callback` once, so many seconds from now.
    #[track_caller]
    #[doc(alias = "scheduleOnce")]
    pub fn after<State: 'static, R: Outcome>(
        &mut self,
        seconds: f32,
        callback: impl FnOnce(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        self.start_single_timer(self.tree.root(), seconds, callback)
    }

    /// Calls `callback` each time so many seconds have passed, and several times after a long frame. At 0 it is called
    /// once a frame.
    #[track_caller]
    #[doc(alias = "schedule")]
    pub fn every<State: 'static, R: Outcome>(
        &mut self,
        seconds: f32,
        callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        self.start_timer(self.tree.root(), seconds, callback)
    }

    /// [Pauses](crate::Node::pause) the root, and with it the scene's own updates and timers. Events and drawing go on.
    pub fn pause(&mut self) {
        self.tree.edit_pausing(self.tree.root()).is_paused = true;
    }

    /// Undoes [`pause`](Self::pause). A node that was paused by itself stays so.
    pub fn resume(&mut self) {
        self.tree.edit_pausing(self.tree.root()).is_paused = false;
    }

    /// Whether the scene is [paused](Self::pause).
    pub fn is_paused(&self) -> bool {
        self.tree.world(self.tree.root()).paused
    }

    /// What this scene's [`dt`](Self::dt) is multiplied by. It is 1 at first.
    pub fn time_scale(&self) -> f32 {
        self.scenes.running.time_scale
    }

    /// Slows the scene down or speeds it up, from the next frame on. Sound and transitions keep their speed.
    /// A scale that is negative or not a number counts as 0.
    #[doc(alias = "setTimeScale")]
    pub fn set_time_scale(&mut self, scale: f32) {
        self.scenes.running.time_scale = sane_rate(scale);
    }

    #[track_caller]
    pub(crate) fn start_single_timer<State: 'static, R: Outcome>(
        &mut self,
        owner: impl Into<Option<NodeId>>,
        seconds: f32,
        callback: impl FnOnce(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        let mut callback = Some(callback);
        let mut elapsed = 0.0;
        self.register(owner, Phase::Timer, move |state, cx, call| {
            elapsed += f64::from(cx.dt) * f64::from(call.task.speed(cx));
            let Some(callback) = callback.take_if(|_| rounded_up(elapsed) >= seconds.max(0.0).into()) else {
                return Ok(());
            };
            call.task.cancel(cx);
            callback(state, cx).into_result()
        })
    }

    #[track_caller]
    pub(crate) fn start_timer<State: 'static, R: Outcome>(
        &mut self,
        owner: impl Into<Option<NodeId>>,
        seconds: f32,
        mut callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        let period = f64::from(seconds);
        let mut elapsed = 0.0;
        let mut periods = 0_u64;
        self.register(owner, Phase::Timer, move |state, cx, call| {
            elapsed += f64::from(cx.dt) * f64::from(call.task.speed(cx));
            let due = if period > 0.0 { (rounded_up(elapsed) / period) as u64 } else { periods + 1 };
            periods = periods.max(due.saturating_sub(limits::REPEATS_PER_FRAME.into()));
            while periods < due && call.task.is_due(cx) {
                periods += 1;
                callback(state, cx).into_result()?;
            }
            Ok(())
        })
    }
}
