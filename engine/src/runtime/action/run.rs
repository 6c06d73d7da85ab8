//! A running action. Each frame it seeks to an absolute time, and is not moved by increments. So nothing drifts, and an
//! ease that overshoots or bounces can run a whole sequence backwards.
//!
//! Its parts are in one list, in which a branch's children are neighbours. They are added when the branch first begins.
//! Nothing here recurses, so an action's depth has no limit.

mod flatten;

pub(super) use flatten::Flattened;

use super::change::{Change, Start};
use super::series::{Series, SeriesCursor, SeriesRequest, SeriesTime};
use super::track::eased;
use super::{Action, Branch, Combinator, Plan, Warp};
use crate::{Ctx, Error, Node, Result, Task, limits};
use smallvec::{SmallVec, smallvec};
use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

#[derive(Default)]
pub(super) struct RunningAction {
    /// The whole action is at index 0.
    parts: Vec<RunningPart>,
}

pub(super) struct RunningPart {
    pub duration: f64,
    node: Node,
    /// Until it is set, `role` holds nothing of use, or what an earlier lap left there.
    has_begun: bool,
    is_at_end: bool,
    role: Role,
}

enum Role {
    Change { change: Rc<Change>, start: Start },
    Branch(RunningBranch),
}

struct RunningBranch {
    plan: Rc<Branch>,
    /// Empty until it first begins.
    children: Range<usize>,
    /// Whether its children's time may run backwards.
    rewinds: bool,
    kind: BranchKind,
}

enum BranchKind {
    Series(Series),
    Spawn,
    Warped { warp: Warp, has_reversed: bool },
}

/// A part, and the time to which it must go. That is outside its duration only where an ease overshoots.
#[derive(Clone, Copy)]
pub(super) struct ChildSeek {
    pub index: usize,
    pub time: f64,
}

/// A branch whose seek is under way: what a recursive function would keep on the call stack.
struct BranchSeek {
    index: usize,
    time: f64,
    /// How many seeks of its children a spawn or a warp has asked for.
    child_seeks: usize,
    cursor: SeriesCursor,
}

/// What one frame's seek needs.
pub(super) struct SeekContext<'a> {
    pub state: &'a mut dyn Any,
    pub cx: &'a mut Ctx,
    pub task: Task,
    laps_left: u32,
    /// As in Cocos, a call that follows `remove_self` is still made.
    has_removed: bool,
}

type SeekResult = Result<(), Halt>;

enum Halt {
    /// A callback stopped or paused the action, or removed its node.
    Stopped,
    Failed(Error),
}

impl RunningAction {
    pub fn new(action: &Action, node: Node) -> Self {
        let whole = RunningPart::new(action, node, false);
        let children = if let Role::Branch(branch) = &whole.role { branch.plan.children.len() } else { 0 };
        let mut parts = Vec::with_capacity(1 + children);
        parts.push(whole);
        Self { parts }
    }

    pub fn duration(&self) -> f64 {
        self.parts[0].duration
    }

    /// Returns `false` if a callback stopped it on the way.
    pub fn seek_to(&mut self, time: f64, state: &mut dyn Any, cx: &mut Ctx, task: Task) -> Result<bool> {
        let mut context = SeekContext { state, cx, task, laps_left: limits::REPEATS_PER_FRAME, has_removed: false };
        match self.seek(time, &mut context) {
            Ok(()) => Ok(true),
            Err(Halt::Stopped) => Ok(false),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    /// Applies a part that is a move, and is under way.
    pub fn move_along_path(&mut self, index: usize, progress: f64, cx: &mut Ctx) {
        if let RunningPart { node, role: Role::Change { change, start: Start::Place(mover) }, .. } =
            &mut self.parts[index]
            && let Change::Move(goal, path) = &**change
        {
            mover.apply(cx, *node, *goal, path, progress);
        }
    }

    fn seek(&mut self, time: f64, context: &mut SeekContext<'_>) -> SeekResult {
        // In most frames each branch only passes its time on to one child, which needs no stack.
        let parts = &mut *self.parts;
        let mut next = ChildSeek { index: 0, time };
        loop {
            let part = &parts[next.index];
            let child = match &part.role {
                _ if !part.has_begun || part.is_at_end => None,
                Role::Change { .. } => return parts[next.index].apply_change(next.time, context),
                Role::Branch(branch) => branch.only_child_seek(next.time, part.duration, parts),
            };
            let Some(child) = child else { return self.seek_with_stack(next, context) };
            next = child;
        }
    }

    fn seek_with_stack(&mut self, mut next: ChildSeek, context: &mut SeekContext<'_>) -> SeekResult {
        let mut under_way = SmallVec::<[BranchSeek; 8]>::new();
        loop {
            let ChildSeek { index, time } = next;
            self.begin(index, context.cx);
            let part = &mut self.parts[index];
            match part.role {
                // A part that has ended leaves the node alone while longer ones go on.
                _ if part.is_at_end && part.ends_at(time) => {}
                Role::Change { .. } => part.apply_change(time, context)?,
                Role::Branch(_) => {
                    part.is_at_end = false;
                    under_way.push(BranchSeek { index, time, child_seeks: 0, cursor: SeriesCursor::default() });
                }
            }
            next = loop {
                let Some(seek) = under_way.last_mut() else { return Ok(()) };
                if let Some(child) = self.next_child(seek, &mut context.laps_left) {
                    break child;
                }
                let part = &mut self.parts[seek.index];
                part.is_at_end = part.ends_at(seek.time);
                under_way.pop();
            };
        }
    }

    /// The next seek that a branch needs of a child. `None` once the branch has reached its time.
    #[inline]
    fn next_child(&mut self, seek: &mut BranchSeek, laps_left: &mut u32) -> Option<ChildSeek> {
        let time = seek.time;
        loop {
            // Children are added after their parent.
            let (part, later_parts) = self.parts[seek.index..].split_first_mut()?;
            let Role::Branch(branch) = &mut part.role else { return None };
            let first = branch.children.start;
            let children = &later_parts[first - seek.index - 1..][..branch.children.len()];
            match &mut branch.kind {
                BranchKind::Spawn => {
                    let index = first + seek.child_seeks;
                    let duration = children.get(seek.child_seeks)?.duration;
                    seek.child_seeks += 1;
                    return Some(ChildSeek {
                        index,
                        time: if duration < part.duration { time.min(duration) } else { time },
                    });
                }
                BranchKind::Warped { .. } if seek.child_seeks == 2 => return None,
                BranchKind::Warped { warp, has_reversed } => {
                    let inner_duration = children[0].duration;
                    // A long frame must not skip the far end.
                    if matches!(warp, Warp::ThereAndBack) && time > inner_duration && !*has_reversed {
                        if seek.child_seeks == 0 {
                            seek.child_seeks = 1;
                            return Some(ChildSeek { index: first, time: inner_duration });
                        }
                        *has_reversed = true;
                    }
                    seek.child_seeks = 2;
                    return Some(ChildSeek {
                        index: first,
                        time: warp.inner_time(time, part.duration, inner_duration),
                    });
                }
                BranchKind::Series(series) => {
                    let time = SeriesTime { seconds: time, is_past_end: time >= part.duration };
                    match series.next(&mut seek.cursor, time, first, children, laps_left) {
                        SeriesRequest::Seek(child) => return Some(child),
                        SeriesRequest::OldLap(first) => branch.children = first..first + children.len(),
                        SeriesRequest::FreshLap(first) => _ = self.prepare_children(seek.index, first),
                        SeriesRequest::Done => return None,
                    }
                }
            }
        }
    }

    /// Begins a part, unless it has begun already.
    #[inline]
    pub fn begin(&mut self, index: usize, cx: &Ctx) {
        if !self.parts[index].has_begun {
            self.begin_with_descendants(index, cx);
        }
    }

    /// Parts that start together read the node before any of them changes it.
    fn begin_with_descendants(&mut self, index: usize, cx: &Ctx) {
        let mut starting: SmallVec<[usize; 16]> = smallvec![index];
        while let Some(index) = starting.pop() {
            let part = &mut self.parts[index];
            part.has_begun = true;
            let branch = match &mut part.role {
                Role::Branch(branch) => branch,
                Role::Change { change, start } => {
                    *start = if part.node.exists(cx) { change.start(cx, part.node) } else { Start::Other };
                    continue;
                }
            };
            let mut first = Some(branch.children.start).filter(|_| !branch.children.is_empty());
            let mut starting_children = 1;
            match &mut branch.kind {
                BranchKind::Series(series) => first = series.restart().or(first),
                BranchKind::Spawn => starting_children = usize::MAX,
                BranchKind::Warped { has_reversed, .. } => *has_reversed = false,
            }
            starting.extend(self.prepare_children(index, first).take(starting_children));
        }
    }

    /// Gives a branch children that have not begun, and returns them. It reuses those from `first` on, or adds more.
    fn prepare_children(&mut self, index: usize, first: Option<usize>) -> Range<usize> {
        let start = first.unwrap_or(self.parts.len());
        let RunningPart { node, role: Role::Branch(branch), .. } = &mut self.parts[index] else { return 0..0 };
        let children = start..start + branch.plan.children.len();
        branch.children = children.clone();
        if first.is_some() {
            for child in &mut self.parts[children.clone()] {
                child.has_begun = false;
                child.is_at_end = false;
            }
        } else {
            let (plan, node, rewinds) = (branch.plan.clone(), *node, branch.rewinds);
            self.parts.extend(plan.children.iter().map(|child| RunningPart::new(child, node, rewinds)));
        }
        children
    }
}

impl RunningBranch {
    /// The seek of one child that takes this branch to `time`. `None` if more must be done, or the branch ends.
    #[inline]
    fn only_child_seek(&self, time: f64, duration: f64, parts: &[RunningPart]) -> Option<ChildSeek> {
        let first = self.children.start;
        match self.kind {
            _ if time >= duration || duration == 0.0 => None,
            BranchKind::Series(ref series) => series.seek_in_running_child(time, first, parts),
            BranchKind::Spawn => None,
            BranchKind::Warped { warp: Warp::ThereAndBack, has_reversed: false } if time > parts[first].duration => {
                None
            }
            BranchKind::Warped { warp, .. } => {
                Some(ChildSeek { index: first, time: warp.inner_time(time, duration, parts[first].duration) })
            }
        }
    }
}

impl RunningPart {
    fn new(mut action: &Action, mut node: Node, rewinds: bool) -> Self {
        let role = loop {
            let plan = match &action.plan {
                Plan::Change(change) => break Role::Change { change: change.clone(), start: Start::Other },
                Plan::Branch(plan) => plan,
            };
            let kind = match plan.combinator {
                Combinator::Series { laps } => BranchKind::Series(Series::new(&plan.children, laps, rewinds)),
                Combinator::Spawn => BranchKind::Spawn,
                Combinator::Warped(warp) => BranchKind::Warped { warp, has_reversed: false },
                Combinator::Targeted(target) => {
                    (action, node) = (&plan.children[0], target);
                    continue;
                }
            };
            let turns_time = matches!(plan.combinator, Combinator::Warped(Warp::Ease { .. } | Warp::ThereAndBack));
            break Role::Branch(RunningBranch {
                plan: plan.clone(),
                children: 0..0,
                rewinds: rewinds || turns_time,
                kind,
            });
        };
        Self { duration: action.duration, node, has_begun: false, is_at_end: false, role }
    }

    fn ends_at(&self, time: f64) -> bool {
        time == self.duration || self.duration == 0.0
    }

    #[inline]
    fn apply_change(&mut self, time: f64, context: &mut SeekContext<'_>) -> SeekResult {
        // This is set first, so that a callback that pauses its own action is not called again on resuming.
        self.is_at_end = self.ends_at(time);
        let Role::Change { change, start } = &mut self.role else { return Ok(()) };
        // Calls with no time between them ask for one change of scene together, as in `call(pop).then(call(push))`.
        if self.duration > 0.0 {
            context.cx.scenes.begin_callback();
        }
        if !self.node.exists(context.cx) {
            return Ok(());
        }
        change.apply(self.node, start, progress(time, self.duration), context).map_err(Halt::Failed)?;
        context.has_removed |= matches!(**change, Change::Remove);
        let goes_on = match **change {
            Change::Call { .. } if context.has_removed => context.task.is_uncancelled(context.cx),
            Change::Call { .. } => context.task.is_due(context.cx),
            _ => true,
        };
        if goes_on { Ok(()) } else { Err(Halt::Stopped) }
    }
}

impl Warp {
    fn inner_time(self, time: f64, duration: f64, inner_duration: f64) -> f64 {
        match self {
            Self::Speed(_) if time == duration => inner_duration,
            Self::Speed(factor) => time * factor,
            Self::Ease { ease, mirrored } => eased(ease, mirrored, progress(time, duration)) * duration,
            Self::ThereAndBack => time.min(duration - time),
        }
    }
}

/// A time that misses the end only by the rounding of sums counts as the end, where a change lands exactly on its goal.
fn progress(time: f64, duration: f64) -> f64 {
    let progress = time / duration;
    if duration == 0.0 || progress as f32 == 1.0 { 1.0 } else { progress }
}
