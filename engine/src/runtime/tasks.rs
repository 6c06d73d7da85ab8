//! The handles of callbacks, timers and actions, and whom they belong to.

mod blinks;

use super::Ctx;
use super::callbacks::Phase;
use crate::tree::{NodeId, Tree};
use blinks::Blinks;
use slotmap::{SecondaryMap, SlotMap};
use smallvec::SmallVec;

slotmap::new_key_type! {
    struct TaskId;
}

/// A callback, a timer or a running action. It goes on whether or not this handle is kept, until it ends, or its node
/// or its scene does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Task(TaskId);

struct TaskState {
    /// The scene's root, if it is no one node's.
    owner: NodeId,
    phase: Phase,
    is_paused: bool,
    speed: f32,
    /// A blink that is cut short must not leave its node hidden.
    blinking: Vec<NodeId>,
}

#[derive(Default)]
pub(super) struct Tasks {
    states: SlotMap<TaskId, TaskState>,
    by_owner: SecondaryMap<NodeId, SmallVec<[Task; 2]>>,
    blinks: SecondaryMap<NodeId, Blinks>,
}

impl Tasks {
    pub fn add(&mut self, owner: NodeId, phase: Phase) -> Task {
        let state = TaskState { owner, phase, is_paused: false, speed: 1.0, blinking: Vec::new() };
        let task = Task(self.states.insert(state));
        if let Some(owned) = self.by_owner.entry(owner).map(|entry| entry.or_default()) {
            if owned.len() == owned.capacity() {
                owned.retain(|task| self.states.contains_key(task.0));
            }
            owned.push(task);
        }
        task
    }

    pub fn of(&self, owner: NodeId, phase: Phase) -> impl Iterator<Item = Task> {
        let owned = self.by_owner.get(owner).into_iter().flatten().copied();
        owned.filter(move |task| self.states.get(task.0).is_some_and(|state| state.phase == phase))
    }

    pub fn is_due(&self, task: Task, tree: &Tree) -> bool {
        self.states.get(task.0).is_some_and(|state| {
            let goes_on = |is_paused: bool| !(is_paused && state.phase.stops_when_paused());
            !state.is_paused && tree.contains(state.owner) && tree.is_paused_in_scene(state.owner).is_some_and(goes_on)
        })
    }

    fn remove(&mut self, task: Task, tree: &mut Tree) {
        for node in self.states.remove(task.0).into_iter().flat_map(|state| state.blinking) {
            self.end_blink(tree, node);
        }
    }

    /// Ends it if its owner has gone.
    pub fn keep(&mut self, task: Task, tree: &mut Tree) -> bool {
        let is_kept = self.states.get(task.0).is_some_and(|state| tree.contains(state.owner));
        if !is_kept {
            self.remove(task, tree);
        }
        is_kept
    }
}

impl Task {
    /// Stops it at once, where it is. Cancelling twice does nothing.
    #[doc(alias = "stop", alias = "unschedule", alias = "stopAction", alias = "removeEventListener")]
    pub fn cancel(self, cx: &mut Ctx) {
        cx.tasks.remove(self, &mut cx.tree);
    }

    /// Whether it has not ended or been cancelled, and its node has not been removed. It may be paused.
    #[doc(alias = "isDone", alias = "isScheduled")]
    pub fn is_running(self, cx: &Ctx) -> bool {
        self.state(cx).is_some_and(|state| cx.tree.contains(state.owner) && !cx.tree.world(state.owner).removed)
    }

    /// Holds it where it is, until it is [resumed](Self::resume).
    pub fn pause(self, cx: &mut Ctx) {
        self.edit(cx, |state| state.is_paused = true);
    }

    /// Undoes [`pause`](Self::pause). It still waits while its node is paused.
    pub fn resume(self, cx: &mut Ctx) {
        self.edit(cx, |state| state.is_paused = false);
    }

    /// Whether [`pause`](Self::pause) holds it. Its node's pause does not count.
    pub fn is_paused(self, cx: &Ctx) -> bool {
        self.state(cx).is_some_and(|state| state.is_paused)
    }

    /// How fast time passes for an action or a timer. It is 1 at first, and 0 once it has ended.
    pub fn speed(self, cx: &Ctx) -> f32 {
        self.state(cx).map_or(0.0, |state| state.speed)
    }

    /// Sets the [`speed`](Self::speed). One that is negative or not a number counts as 0.
    #[doc(alias = "Speed")]
    pub fn set_speed(self, cx: &mut Ctx, speed: f32) {
        self.edit(cx, |state| state.speed = sane_rate(speed));
    }

    pub(crate) fn is_due(self, cx: &Ctx) -> bool {
        cx.tasks.is_due(self, &cx.tree)
    }

    pub(crate) fn is_uncancelled(self, cx: &Ctx) -> bool {
        self.state(cx).is_some()
    }

    fn state(self, cx: &Ctx) -> Option<&TaskState> {
        cx.tasks.states.get(self.0)
    }

    fn edit(self, cx: &mut Ctx, edit: impl FnOnce(&mut TaskState)) {
        cx.tasks.states.get_mut(self.0).map(edit);
    }
}

impl Ctx {
    pub(crate) fn has_task(&self, owner: NodeId, phase: Phase) -> bool {
        self.tasks.of(owner, phase).next().is_some()
    }

    pub(super) fn has_unpaused_task(&self, owner: NodeId, phase: Phase) -> bool {
        self.tasks.of(owner, phase).any(|task| task.state(self).is_some_and(|state| !state.is_paused))
    }

    pub(crate) fn cancel_tasks(&mut self, owner: NodeId, phase: Phase) {
        for task in self.tasks.of(owner, phase).collect::<SmallVec<[Task; 8]>>() {
            task.cancel(self);
        }
    }
}

/// Even a task's speed times its scene's must leave the clock with the precision to count a frame.
pub(super) fn sane_rate(rate: f32) -> f32 {
    if rate > 0.0 { rate.min(1e6) } else { 0.0 }
}
