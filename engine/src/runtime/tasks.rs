//! The handles of callbacks, timers and actions, and the nodes that own them.

use super::callbacks::Phase;
use crate::Ctx;
use crate::base::as_written;
use crate::tree::{NodeId, Tree};
use slotmap::{SecondaryMap, SlotMap};
use smallvec::SmallVec;

slotmap::new_key_type! {
    struct TaskId;
}

/// A callback, a timer or a running action. Dropping this handle does not stop it. It stops when it
/// finishes or is cancelled, or when its node or its scene ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Task(TaskId);

struct TaskState {
    /// The task ends with this node. A scene's own tasks belong to its root, and game-wide ones to `None`.
    owner: Option<NodeId>,
    phase: Phase,
    is_paused: bool,
    speed: f64,
    cleanups: Vec<Cleanup>,
}

/// Undoes a task's temporary change to a node, such as a blink's. It runs when the task ends, if not before.
pub(super) struct Cleanup {
    pub node: NodeId,
    pub run: fn(&mut Tree, NodeId),
}

#[derive(Default)]
pub(super) struct Tasks {
    states: SlotMap<TaskId, TaskState>,
    by_owner: SecondaryMap<NodeId, SmallVec<[Task; 2]>>,
}

impl Tasks {
    pub fn add(&mut self, owner: Option<NodeId>, phase: Phase) -> Task {
        let state = TaskState { owner, phase, is_paused: false, speed: 1.0, cleanups: Vec::new() };
        let task = Task(self.states.insert(state));
        if let Some(owned) = owner.and_then(|owner| self.by_owner.entry(owner)).map(|entry| entry.or_default()) {
            // Ended tasks are dropped from the list only when it would have to grow.
            if owned.len() == owned.capacity() {
                owned.retain(|task| self.states.contains_key(task.0));
            }
            owned.push(task);
        }
        task
    }

    fn of(&self, owner: NodeId, phase: Phase) -> impl Iterator<Item = Task> {
        let owned = self.by_owner.get(owner).into_iter().flatten().copied();
        owned.filter(move |task| self.states.get(task.0).is_some_and(|state| state.phase == phase))
    }

    fn remove(&mut self, task: Task, tree: &mut Tree) {
        for Cleanup { node, run } in self.states.remove(task.0).into_iter().flat_map(|state| state.cleanups) {
            run(tree, node);
        }
    }

    /// Ends the task if its owner has been freed. Returns whether it is still running.
    pub fn keep(&mut self, task: Task, tree: &mut Tree) -> bool {
        let is_kept = self.states.get(task.0).is_some_and(|state| state.owner.is_none_or(|owner| tree.contains(owner)));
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
        let is_alive = |owner| cx.tree.contains(owner) && !cx.tree.world(owner).removed;
        self.state(cx).is_some_and(|state| state.owner.is_none_or(is_alive))
    }

    /// Pauses it where it is, until it is [resumed](Self::resume).
    pub fn pause(self, cx: &mut Ctx) {
        self.edit(cx, |state| state.is_paused = true);
    }

    /// Undoes [`pause`](Self::pause). It still waits while its node is paused.
    pub fn resume(self, cx: &mut Ctx) {
        self.edit(cx, |state| state.is_paused = false);
    }

    /// Whether it was [paused](Self::pause) itself. Its node's pause does not count.
    pub fn is_paused(self, cx: &Ctx) -> bool {
        self.state(cx).is_some_and(|state| state.is_paused)
    }

    /// How fast time passes for an action or a timer. It is 1 at first, and 0 once it has ended.
    pub fn speed(self, cx: &Ctx) -> f32 {
        self.state(cx).map_or(0.0, |state| state.speed as f32)
    }

    /// Sets the [`speed`](Self::speed). One that is negative or not a number counts as 0.
    #[doc(alias = "Speed")]
    pub fn set_speed(self, cx: &mut Ctx, speed: f32) {
        self.edit(cx, |state| state.speed = as_written(clamp_rate(speed)));
    }

    /// The seconds that pass for it in this frame.
    pub(super) fn dt(self, cx: &Ctx) -> f64 {
        self.state(cx).map_or(0.0, |state| cx.dt * state.speed)
    }

    /// Whether its callback should be called now: it is not paused, and its owner is active in the running scene.
    pub(super) fn is_due(self, cx: &Ctx) -> bool {
        self.state(cx).is_some_and(|state| {
            let allows_call = |is_paused: bool| !(is_paused && state.phase.stops_when_paused());
            let is_active = |id| cx.tree.contains(id) && cx.tree.is_paused_in_scene(id).is_some_and(allows_call);
            !state.is_paused && state.owner.is_none_or(is_active)
        })
    }

    pub(super) fn is_uncancelled(self, cx: &Ctx) -> bool {
        self.state(cx).is_some()
    }

    pub(super) fn add_cleanup(self, cx: &mut Ctx, cleanup: Cleanup) {
        match cx.tasks.states.get_mut(self.0) {
            Some(state) => state.cleanups.push(cleanup),
            None => (cleanup.run)(&mut cx.tree, cleanup.node),
        }
    }

    /// Runs one of the task's cleanups for `node` early.
    pub(super) fn run_cleanup(self, cx: &mut Ctx, node: NodeId) {
        let Some(TaskState { cleanups, .. }) = cx.tasks.states.get_mut(self.0) else { return };
        if let Some(index) = cleanups.iter().position(|cleanup| cleanup.node == node) {
            (cleanups.swap_remove(index).run)(&mut cx.tree, node);
        }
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

/// Clamps a speed or a time scale, so that even their product leaves an `f64` clock the precision to count a frame.
pub(super) fn clamp_rate(rate: f32) -> f32 {
    if rate > 0.0 { rate.min(1e6) } else { 0.0 }
}
