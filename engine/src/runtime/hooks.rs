//! The callbacks that belong to a whole scene.

mod game_wide;

pub use game_wide::GameWide;

use super::callbacks::{CallbackArg, Phase};
use crate::tree::NodeId;
use crate::{Canvas, Ctx, Event, Outcome, Task};

/// # Callbacks
///
/// A callback's first argument is the state that the scene function returns; `&mut ()` fits any scene. Naming another
/// type panics on registering. Callbacks of one kind run in the order of registering, from the next frame on, while
/// their scene is the running one. An overlay starts with the next frame that is drawn.
/// For callbacks that outlive the scene, see [`game_wide`](Self::game_wide).
impl Ctx {
    /// Calls `callback` for each input event that no node has swallowed, before the frame's updates. It goes on while
    /// the scene is [paused](Self::pause).
    #[track_caller]
    #[doc(alias = "addEventListener")]
    pub fn on_event<State: 'static, R: Outcome>(
        &mut self,
        callback: impl FnMut(&mut State, &mut Ctx, &Event) -> R + 'static,
    ) -> Task {
        self.register_for_events(self.tree.root(), Phase::Event, callback)
    }

    /// As [`on_event`](Self::on_event), but before any node sees the event: the place for an overlay's input.
    #[track_caller]
    #[doc(alias = "addEventListenerWithFixedPriority")]
    pub fn on_early_event<State: 'static, R: Outcome>(
        &mut self,
        callback: impl FnMut(&mut State, &mut Ctx, &Event) -> R + 'static,
    ) -> Task {
        self.register_for_events(self.tree.root(), Phase::EarlyEvent, callback)
    }

    /// Hides the current event from later callbacks. A press or a turn of the wheel is also hidden from methods such as
    /// [`key_down`](Self::key_down); releases and the pointer's moves always count, so that no key sticks.
    #[doc(alias = "stopPropagation")]
    pub fn swallow_event(&mut self) {
        self.callbacks.event_swallowed = true;
    }

    /// Calls `callback` once a frame, after actions and timers.
    #[track_caller]
    #[doc(alias = "scheduleUpdate")]
    pub fn on_update<State: 'static, R: Outcome>(
        &mut self,
        callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        self.register_plain(self.tree.root(), Phase::Update, callback)
    }

    /// Calls `callback` once a frame, after every update.
    #[track_caller]
    #[doc(alias = "lateUpdate")]
    pub fn on_late_update<State: 'static, R: Outcome>(
        &mut self,
        callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        self.register_plain(self.tree.root(), Phase::LateUpdate, callback)
    }

    /// Calls `callback` each time the cameras have drawn, so that a toolkit such as egui can paint on top.
    #[track_caller]
    pub fn on_overlay<State: 'static, R: Outcome>(
        &mut self,
        callback: impl FnMut(&mut State, &mut Ctx, &Canvas<'_>) -> R + 'static,
    ) -> Task {
        self.register_overlay(Some(self.tree.root()), callback)
    }

    #[track_caller]
    fn register_overlay<State: 'static, R: Outcome>(
        &mut self,
        owner: Option<NodeId>,
        mut callback: impl FnMut(&mut State, &mut Ctx, &Canvas<'_>) -> R + 'static,
    ) -> Task {
        self.register(owner, Phase::Overlay, move |state, cx, call| {
            let CallbackArg::Canvas(canvas) = call.arg else { return Ok(()) };
            canvas.0.bind()?;
            callback(state, cx, canvas).into_result()
        })
    }

    #[track_caller]
    pub(crate) fn register_for_events<State: 'static, R: Outcome>(
        &mut self,
        owner: impl Into<Option<NodeId>>,
        phase: Phase,
        mut callback: impl FnMut(&mut State, &mut Ctx, &Event) -> R + 'static,
    ) -> Task {
        self.register(owner, phase, move |state, cx, call| match call.arg {
            CallbackArg::Event(event) if !cx.callbacks.event_swallowed => callback(state, cx, event).into_result(),
            _ => Ok(()),
        })
    }
}
