//! Keeping and calling the game's callbacks.

use super::messages::PendingMessage;
use crate::tree::NodeId;
use crate::{Canvas, Ctx, Drag, Event, Pointer, Result, Task};
use std::any::{Any, TypeId, type_name};
use std::mem;
use std::ops::ControlFlow;

/// What a callback may return: `()`, a [`Task`] or a `Voice`, which is ignored, or a [`Result`], whose error ends the game.
#[diagnostic::on_unimplemented(
    message = "a callback cannot return `{Self}`",
    note = "end its last expression with `;`, or return a `husk2d::Result`"
)]
pub trait Outcome: sealed::IntoResult {}

#[diagnostic::do_not_recommend]
impl<T: sealed::IntoResult> Outcome for T {}

mod sealed {
    use super::{Result, Task};

    pub trait IntoResult {
        fn into_result(self) -> Result;
    }

    impl IntoResult for () {
        fn into_result(self) -> Result {
            Ok(())
        }
    }

    impl IntoResult for Task {
        fn into_result(self) -> Result {
            Ok(())
        }
    }

    #[cfg(feature = "sound")]
    impl IntoResult for crate::Voice {
        fn into_result(self) -> Result {
            Ok(())
        }
    }

    impl IntoResult for Result {
        fn into_result(self) -> Result {
            self
        }
    }
}

/// The point in a frame at which a callback is called. `frame.rs` has their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    EarlyEvent,
    /// An input event, for nodes that listen to all of them.
    NodeEvent,
    Event,
    Hover,
    Press,
    Drag,
    Release,
    Tap,
    Message,
    Action,
    Timer,
    FixedUpdate,
    Update,
    LateUpdate,
    PostUpdate,
    FileCheck,
    Enter,
    TransitionEnd,
    Exit,
    Quit,
    Overlay,
}

impl Phase {
    const COUNT: usize = Self::Overlay as usize + 1;

    /// The pointer's phases are not among these: a paused node cannot be pressed, but a press that had begun must end.
    pub fn stops_when_paused(self) -> bool {
        let is_update = matches!(self, Self::FixedUpdate | Self::Update | Self::LateUpdate | Self::PostUpdate);
        is_update || matches!(self, Self::NodeEvent | Self::Action | Self::Timer)
    }
}

/// The value that a phase passes to its callbacks.
#[derive(Clone, Copy)]
pub(crate) enum CallbackArg<'a> {
    Nothing,
    /// Asks each new action to read its node's starting values, before any action changes them.
    Ready,
    Event(&'a Event),
    Hover(bool),
    Pointer(&'a Pointer),
    Drag(&'a Drag),
    Message(&'a dyn Any),
    Canvas(&'a Canvas<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub task: Task,
    pub arg: CallbackArg<'a>,
}

/// The type that a scene function returns, kept to check that a callback expects the same one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct StateType {
    id: TypeId,
    pub name: &'static str,
}

impl StateType {
    pub fn of<State: 'static>() -> Self {
        Self { id: TypeId::of::<State>(), name: type_name::<State>() }
    }

    /// `None` for `()`, which fits any scene.
    pub fn needed<State: 'static>() -> Option<Self> {
        Some(Self::of::<State>()).filter(|state| state.id != TypeId::of::<()>())
    }

    #[track_caller]
    pub fn common(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        if let Some((a, b)) = a.zip(b) {
            assert!(a.id == b.id, "one callback takes `&mut {}`, but another takes `&mut {}`", a.name, b.name);
        }
        a.or(b)
    }
}

/// Calls `callback` with the scene's state. It is skipped if its node was moved into a scene with another state type.
pub(crate) fn with_state<State: 'static, R: Outcome>(
    state: &mut dyn Any,
    callback: impl FnOnce(&mut State) -> R,
) -> Result {
    let stateless: &mut dyn Any = &mut ();
    state.downcast_mut().or(stateless.downcast_mut()).map_or(Ok(()), |state| callback(state).into_result())
}

struct CallbackEntry {
    task: Task,
    /// `None` for a game-wide callback.
    owner: Option<NodeId>,
    callback: Box<ErasedCallback>,
}

type ErasedCallback = dyn FnMut(&mut dyn Any, &mut Ctx, Call<'_>) -> Result;
pub(super) type PreDrawHook = dyn FnMut(&mut Ctx) -> Result<ControlFlow<()>>;

/// The callbacks of every scene on the stack, and the game-wide ones.
#[derive(Default)]
pub(super) struct Callbacks {
    active: [Vec<CallbackEntry>; Phase::COUNT],
    /// Registered since the last `admit_new`. They wait, so that no list grows while it is being called.
    waiting: Vec<(Phase, CallbackEntry)>,
    pub pre_draw_hooks: Vec<Box<PreDrawHook>>,
    pub pending_messages: Vec<PendingMessage>,
    pub event_swallowed: bool,
    pub has_new_actions: bool,
    /// The `dt` that game-wide callbacks see.
    pub unscaled_dt: f32,
}

impl Callbacks {
    pub fn admit_new(&mut self) {
        for (phase, entry) in self.waiting.drain(..) {
            self.has_new_actions |= phase == Phase::Action;
            self.active[phase as usize].push(entry);
        }
    }

    pub fn has_any(&self, phase: Phase) -> bool {
        !self.active[phase as usize].is_empty()
    }

    pub fn has_admitted(&self, owner: NodeId, phase: Phase) -> bool {
        self.active[phase as usize].iter().any(|entry| entry.owner == Some(owner))
    }
}

impl Ctx {
    #[track_caller]
    pub(crate) fn schedule(
        &mut self,
        owner: impl Into<Option<NodeId>>,
        phase: Phase,
        needs: Option<StateType>,
        callback: impl FnMut(&mut dyn Any, &mut Ctx, Call<'_>) -> Result + 'static,
    ) -> Task {
        if let Some(needed) = needs.filter(|needed| needed.id != self.scenes.running.state_type.id) {
            let state = self.scenes.running.state_type.name;
            panic!("the callback takes `&mut {}`, but the scene's state is `{state}`", needed.name);
        }
        let owner = owner.into();
        if let Some(owner) = owner {
            self.tree.assert_exists(owner);
        }
        let task = self.tasks.add(owner, phase);
        self.callbacks.waiting.push((phase, CallbackEntry { task, owner, callback: Box::new(callback) }));
        task
    }

    #[track_caller]
    pub(crate) fn register<State: 'static>(
        &mut self,
        owner: impl Into<Option<NodeId>>,
        phase: Phase,
        mut callback: impl FnMut(&mut State, &mut Ctx, Call<'_>) -> Result + 'static,
    ) -> Task {
        self.schedule(owner, phase, StateType::needed::<State>(), move |state, cx, call| {
            with_state(state, |state| callback(state, cx, call))
        })
    }

    /// For a phase that passes no value.
    #[track_caller]
    pub(crate) fn register_plain<State: 'static, R: Outcome>(
        &mut self,
        owner: impl Into<Option<NodeId>>,
        phase: Phase,
        mut callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        self.register(owner, phase, move |state, cx, _| callback(state, cx).into_result())
    }

    /// Calls `hook` just before each frame is drawn, in any scene, until it returns `Break`.
    pub(crate) fn before_draw(&mut self, hook: impl FnMut(&mut Ctx) -> Result<ControlFlow<()>> + 'static) {
        self.callbacks.pre_draw_hooks.push(Box::new(hook));
    }

    pub(super) fn has_due_callback(&self, phase: Phase) -> bool {
        self.callbacks.active[phase as usize].iter().any(|entry| entry.task.is_due(self))
    }

    pub(super) fn call(&mut self, state: &mut dyn Any, phase: Phase, arg: CallbackArg<'_>) -> Result {
        self.call_where(state, phase, arg, |_| true)
    }

    pub(super) fn call_node(
        &mut self,
        state: &mut dyn Any,
        node: NodeId,
        phase: Phase,
        arg: CallbackArg<'_>,
    ) -> Result {
        self.call_where(state, phase, arg, |owner| owner == Some(node))
    }

    /// The list is taken out of `self` meanwhile, so that each callback can have `&mut Ctx`.
    fn call_where(
        &mut self,
        state: &mut dyn Any,
        phase: Phase,
        arg: CallbackArg<'_>,
        is_selected: impl Fn(Option<NodeId>) -> bool,
    ) -> Result {
        let mut entries = mem::take(&mut self.callbacks.active[phase as usize]);
        let result = entries.iter_mut().filter(|entry| is_selected(entry.owner)).try_for_each(|entry| {
            if !entry.task.is_due(self) {
                return Ok(());
            }
            let scene_dt = self.dt;
            if entry.owner.is_none() {
                self.dt = self.callbacks.unscaled_dt;
            }
            let result = (entry.callback)(state, self, Call { task: entry.task, arg });
            self.dt = scene_dt;
            result
        });
        self.callbacks.active[phase as usize] = entries;
        result
    }

    /// The GL context must be current: a cancelled overlay may own GL objects.
    pub(crate) fn drop_ended_callbacks(&mut self) {
        for entries in &mut self.callbacks.active {
            entries.retain(|entry| self.tasks.keep(entry.task, &mut self.tree));
        }
    }
}
