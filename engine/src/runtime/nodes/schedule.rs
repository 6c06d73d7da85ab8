//! A node's own updates and timers, and pausing it.

use crate::runtime::callbacks::Phase;
use crate::{Ctx, Event, Node, Outcome, Task};

/// # Time
///
/// These work like [`Ctx`]'s methods of the same names, but wait while the node is paused, and end when it is removed.
impl Node {
    /// Calls `callback` once a frame.
    #[track_caller]
    #[doc(alias = "scheduleUpdate")]
    pub fn on_update<State: 'static, R: Outcome>(
        self,
        cx: &mut Ctx,
        callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        cx.register_plain(self.0, Phase::Update, callback)
    }

    /// Calls `callback` once for each [fixed step](Ctx::on_fixed_update).
    #[track_caller]
    pub fn on_fixed_update<State: 'static, R: Outcome>(
        self,
        cx: &mut Ctx,
        callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        cx.register_plain(self.0, Phase::FixedUpdate, callback)
    }

    /// Calls `callback` once a frame, after every update.
    #[track_caller]
    pub fn on_late_update<State: 'static, R: Outcome>(
        self,
        cx: &mut Ctx,
        callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        cx.register_plain(self.0, Phase::LateUpdate, callback)
    }

    /// Calls `callback` once a frame, after every late update. It is for a node that tracks others, as a
    /// [following](crate::Camera::follow) camera does.
    #[track_caller]
    pub fn on_post_update<State: 'static, R: Outcome>(
        self,
        cx: &mut Ctx,
        callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        cx.register_plain(self.0, Phase::PostUpdate, callback)
    }

    /// Calls `callback` for each input event, after the pointer's callbacks and before [`Ctx::on_event`]'s.
    #[track_caller]
    pub fn on_event<State: 'static, R: Outcome>(
        self,
        cx: &mut Ctx,
        callback: impl FnMut(&mut State, &mut Ctx, &Event) -> R + 'static,
    ) -> Task {
        cx.register_for_events(self.0, Phase::NodeEvent, callback)
    }

    /// Calls `callback` once, so many seconds from now.
    #[track_caller]
    #[doc(alias = "scheduleOnce")]
    pub fn after<State: 'static, R: Outcome>(
        self,
        cx: &mut Ctx,
        seconds: f32,
        callback: impl FnOnce(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        cx.start_single_timer(self.0, seconds, callback)
    }

    /// Calls `callback` each time so many seconds have passed.
    #[track_caller]
    #[doc(alias = "schedule")]
    pub fn every<State: 'static, R: Outcome>(
        self,
        cx: &mut Ctx,
        seconds: f32,
        callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        cx.start_timer(self.0, seconds, callback)
    }

    /// Whether an action that it [runs](Self::run) has yet to end.
    #[doc(alias = "getNumberOfRunningActions")]
    pub fn has_actions(self, cx: &Ctx) -> bool {
        cx.has_task(self.0, Phase::Action)
    }

    /// Stops its own actions where they are.
    #[doc(alias = "stopAllActions", alias = "stop_all_actions")]
    pub fn stop_actions(self, cx: &mut Ctx) {
        cx.cancel_tasks(self.0, Phase::Action);
    }

    /// Stops its own timers.
    #[doc(alias = "unscheduleAllCallbacks")]
    pub fn stop_timers(self, cx: &mut Ctx) {
        cx.cancel_tasks(self.0, Phase::Timer);
    }

    /// Holds its actions, timers, updates, particles and tile animations, and those of its descendants. They are still
    /// drawn, but the pointer passes through them.
    #[track_caller]
    #[doc(alias = "pauseSchedulerAndActions")]
    pub fn pause(self, cx: &mut Ctx) {
        cx.tree.edit_pausing(self.0).is_paused = true;
    }

    /// Undoes its own [`pause`](Self::pause). It still waits for a paused ancestor.
    #[track_caller]
    pub fn resume(self, cx: &mut Ctx) {
        cx.tree.edit_pausing(self.0).is_paused = false;
    }

    /// Whether it is paused, by itself or by an ancestor.
    #[track_caller]
    pub fn is_paused(self, cx: &Ctx) -> bool {
        cx.tree.world(self.0).paused
    }

    /// Whether pausing an ancestor or the scene pauses it. It does by default.
    #[track_caller]
    pub fn inherits_pause(self, cx: &Ctx) -> bool {
        cx.tree.pausing(self.0).inherits
    }

    /// With `false`, it and its descendants go on while an ancestor or the scene is paused, as a pause menu must.
    #[track_caller]
    pub fn set_inherits_pause(self, cx: &mut Ctx, inherits: bool) {
        cx.tree.edit_pausing(self.0).inherits = inherits;
    }
}

impl Ctx {
    /// [Stops the actions](Node::stop_actions) of every node in the scene.
    #[doc(alias = "removeAllActions")]
    pub fn stop_actions(&mut self) {
        for id in self.tree.subtree(self.tree.root()).collect::<Vec<_>>() {
            Node(id).stop_actions(self);
        }
    }
}
