//! Registering and calling the game's callbacks.

use super::{Canvas, Ctx};
use crate::error::Result;
use crate::input::Event;
use slotmap::SlotMap;
use std::any::{Any, TypeId, type_name};
use std::mem;
use std::ops::ControlFlow;

slotmap::new_key_type! {
    struct TaskId;
}

/// A registered callback. It runs until it is cancelled, whether or not this handle is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Task(TaskId);

impl Task {
    /// Stops it at once. Cancelling twice does nothing.
    #[doc(alias = "unschedule")]
    pub fn cancel(self, cx: &mut Ctx) {
        cx.callbacks.live.remove(self.0);
    }

    /// Whether it has not been cancelled.
    pub fn is_running(self, cx: &Ctx) -> bool {
        cx.callbacks.live.contains_key(self.0)
    }
}

/// What a callback may return: `()`, a [`Task`], or a [`Result`], whose error ends the game.
pub trait Outcome: sealed::IntoResult {}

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

    impl IntoResult for Result {
        fn into_result(self) -> Result {
            self
        }
    }
}

/// A point in the frame. Every callback is offered each one, and acts on its own kind.
#[derive(Clone, Copy)]
pub(super) enum Moment<'a> {
    Event(&'a Event),
    Update,
    LateUpdate,
    FileCheck,
    Overlay(&'a Canvas<'a>),
}

struct Entry {
    task: TaskId,
    callback: Box<Callback>,
}

type Callback = dyn FnMut(&mut dyn Any, &mut Ctx, Moment<'_>) -> Result;
pub(super) type Upkeep = dyn FnMut(&mut Ctx) -> Result<ControlFlow<()>>;

pub(super) struct Callbacks {
    state_type: TypeId,
    state_name: &'static str,
    live: SlotMap<TaskId, ()>,
    active: Vec<Entry>,
    waiting: Vec<Entry>,
    pub upkeep: Vec<Box<Upkeep>>,
    pub event_swallowed: bool,
}

impl Callbacks {
    pub fn new<State: 'static>() -> Self {
        Self {
            state_type: TypeId::of::<State>(),
            state_name: type_name::<State>(),
            live: SlotMap::with_key(),
            active: Vec::new(),
            waiting: Vec::new(),
            upkeep: Vec::new(),
            event_swallowed: false,
        }
    }

    pub fn admit_new(&mut self) {
        self.active.append(&mut self.waiting);
    }

    pub fn drop_cancelled(&mut self) {
        self.active.retain(|entry| self.live.contains_key(entry.task));
    }
}

/// # Callbacks
///
/// A callback's first argument is the state that the scene function returns; `&mut ()` fits any scene. Naming another
/// type panics on registering. Callbacks of one kind run in the order of registering, from the next frame on.
/// An overlay starts with the next drawing.
impl Ctx {
    /// Calls `callback` for each input event, before the frame's updates.
    #[track_caller]
    #[doc(alias = "addEventListener")]
    pub fn on_event<State: 'static, R: Outcome>(
        &mut self,
        mut callback: impl FnMut(&mut State, &mut Ctx, &Event) -> R + 'static,
    ) -> Task {
        self.register(move |state, cx, moment| match moment {
            Moment::Event(event) if !cx.callbacks.event_swallowed => callback(state, cx, event).into_result(),
            _ => Ok(()),
        })
    }

    /// Hides the event in hand from later callbacks. A press or a turn of the wheel is also hidden from methods such as
    /// [`key_down`](Self::key_down); releases and the pointer's moves always count, so that no key sticks.
    #[doc(alias = "stopPropagation")]
    pub fn swallow_event(&mut self) {
        self.callbacks.event_swallowed = true;
    }

    /// Calls `callback` once a frame.
    #[track_caller]
    #[doc(alias = "scheduleUpdate")]
    pub fn on_update<State: 'static, R: Outcome>(
        &mut self,
        mut callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        self.register(move |state, cx, moment| match moment {
            Moment::Update => callback(state, cx).into_result(),
            _ => Ok(()),
        })
    }

    /// Calls `callback` once a frame, after every update: the place for a camera that follows something.
    #[track_caller]
    #[doc(alias = "lateUpdate")]
    pub fn on_late_update<State: 'static, R: Outcome>(
        &mut self,
        mut callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        self.register(move |state, cx, moment| match moment {
            Moment::LateUpdate => callback(state, cx).into_result(),
            _ => Ok(()),
        })
    }

    /// Calls `callback` each time the cameras have drawn, so that a toolkit such as egui can paint on top.
    #[track_caller]
    pub fn on_overlay<State: 'static, R: Outcome>(
        &mut self,
        mut callback: impl FnMut(&mut State, &mut Ctx, &Canvas<'_>) -> R + 'static,
    ) -> Task {
        self.register(move |state, cx, moment| match moment {
            Moment::Overlay(canvas) => {
                canvas.0.bind()?;
                callback(state, cx, canvas).into_result()
            }
            _ => Ok(()),
        })
    }

    /// Calls `upkeep` just before each drawing, until it breaks.
    pub(crate) fn before_draw(&mut self, upkeep: impl FnMut(&mut Ctx) -> Result<ControlFlow<()>> + 'static) {
        self.callbacks.upkeep.push(Box::new(upkeep));
    }

    #[track_caller]
    pub(super) fn register<State: 'static>(
        &mut self,
        mut callback: impl FnMut(&mut State, &mut Ctx, Moment<'_>) -> Result + 'static,
    ) -> Task {
        let callbacks = &mut self.callbacks;
        assert!(
            [callbacks.state_type, TypeId::of::<()>()].contains(&TypeId::of::<State>()),
            "the callback takes `&mut {}`, but the scene's state is `{}`",
            type_name::<State>(),
            callbacks.state_name
        );
        let callback: Box<Callback> = Box::new(move |state, cx, moment| {
            let stateless: &mut dyn Any = &mut ();
            state.downcast_mut().or(stateless.downcast_mut()).map_or(Ok(()), |state| callback(state, cx, moment))
        });
        let task = callbacks.live.insert(());
        callbacks.waiting.push(Entry { task, callback });
        Task(task)
    }

    /// The list is lifted out, so that each callback can have the whole `Ctx`.
    pub(super) fn call(&mut self, state: &mut dyn Any, moment: Moment<'_>) -> Result {
        let mut active = mem::take(&mut self.callbacks.active);
        let result = active.iter_mut().try_for_each(|entry| {
            if self.callbacks.live.contains_key(entry.task) { (entry.callback)(state, self, moment) } else { Ok(()) }
        });
        self.callbacks.active = active;
        result
    }
}
