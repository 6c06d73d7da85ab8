//! A running action. Each frame it seeks to an absolute time, and is not moved by increments. So nothing drifts, and an
//! ease that overshoots or bounces can run a whole sequence backwards.

use super::change::{Change, Start};
use super::{Action, Plan, Warp};
use crate::runtime::callbacks::{CallbackArg, Phase};
use crate::runtime::time::rounded_up;
use crate::{Ctx, Error, Node, Result, Task, limits};
use std::any::Any;
use std::mem;
use std::rc::Rc;

struct RunningAction {
    duration: f64,
    is_at_end: bool,
    part: Part,
}

enum Part {
    Change { change: Rc<Change>, start: Option<Start> },
    Series(Box<Series>),
    Spawn(Vec<RunningAction>),
    Warped { inner: Box<RunningAction>, warp: Warp, has_reversed: bool },
    Targeted(Box<RunningAction>, Node),
}

struct Series {
    parts: Rc<Vec<Action>>,
    laps: Option<u32>,
    lap_seconds: f64,
    lap: u64,
    runs: Vec<RunningAction>,
    /// The part that is running, and the time within the lap at which it began.
    index: usize,
    began: f64,
    /// The finished laps, kept so that an ease can rewind into them. `None` if time never runs backwards here.
    earlier_laps: Option<Vec<Vec<RunningAction>>>,
    /// The laps that an ease has rewound out of, kept so that their callbacks are not called a second time.
    later_laps: Vec<Vec<RunningAction>>,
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

/// # Actions
impl Node {
    /// Starts an action on it, from the next frame on. It ends when the node is removed.
    ///
    /// # Panics
    /// If a callback in it names a state other than the scene's.
    #[track_caller]
    #[doc(alias = "runAction", alias = "run_action", alias = "tween")]
    pub fn run(self, cx: &mut Ctx, action: Action) -> Task {
        let mut run = RunningAction::new(&action, false);
        let mut elapsed = 0.0;
        cx.schedule(self.id(), Phase::Action, action.state, move |state, cx, call| {
            if let CallbackArg::ReadStart = call.arg {
                run.read_start(cx, self);
                return Ok(());
            }
            elapsed += f64::from(cx.dt()) * f64::from(call.task.speed(cx));
            let mut context =
                SeekContext { state, cx, task: call.task, laps_left: limits::REPEATS_PER_FRAME, has_removed: false };
            let time = rounded_up(elapsed).min(run.duration);
            match run.seek(time, self, &mut context) {
                Err(Halt::Failed(error)) => return Err(error),
                Ok(()) if time == run.duration => call.task.cancel(cx),
                Ok(()) | Err(Halt::Stopped) => {}
            }
            Ok(())
        })
    }
}

impl RunningAction {
    fn new(action: &Action, rewinds: bool) -> Self {
        let part = match &action.plan {
            Plan::Change(change) => Part::Change { change: change.clone(), start: None },
            Plan::Series { parts, laps } => Part::Series(Box::new(Series {
                parts: parts.clone(),
                laps: *laps,
                lap_seconds: parts.iter().fold(0.0, |sum, part| sum + part.duration),
                lap: 0,
                runs: Self::all(parts, rewinds),
                index: 0,
                began: 0.0,
                earlier_laps: rewinds.then(Vec::new),
                later_laps: Vec::new(),
            })),
            Plan::Spawn(parts) => Part::Spawn(Self::all(parts, rewinds)),
            &Plan::Warped(ref inner, warp) => {
                let inner = Box::new(Self::new(inner, rewinds || !matches!(warp, Warp::Speed(_))));
                Part::Warped { inner, warp, has_reversed: false }
            }
            Plan::Targeted(inner, node) => Part::Targeted(Box::new(Self::new(inner, rewinds)), *node),
        };
        Self { duration: action.duration, is_at_end: false, part }
    }

    fn all(actions: &[Action], rewinds: bool) -> Vec<Self> {
        actions.iter().map(|action| Self::new(action, rewinds)).collect()
    }

    /// Returns it to its starting state, without allocating.
    fn reset(&mut self) {
        self.is_at_end = false;
        match &mut self.part {
            Part::Change { start, .. } => *start = None,
            Part::Series(series) => {
                (series.lap, series.index, series.began) = (0, 0, 0.0);
                series.earlier_laps.iter_mut().for_each(Vec::clear);
                series.later_laps.clear();
                series.runs.iter_mut().for_each(Self::reset);
            }
            Part::Spawn(runs) => runs.iter_mut().for_each(Self::reset),
            Part::Warped { inner, has_reversed, .. } => {
                *has_reversed = false;
                inner.reset();
            }
            Part::Targeted(inner, _) => inner.reset(),
        }
    }

    /// Parts that start together read the node before any of them changes it. Reading twice does nothing.
    fn read_start(&mut self, cx: &Ctx, node: Node) {
        match &mut self.part {
            Part::Change { change, start: start @ None } if node.exists(cx) => *start = Some(change.start(cx, node)),
            Part::Change { .. } => {}
            Part::Series(series) => series.runs.iter_mut().take(1).for_each(|run| run.read_start(cx, node)),
            Part::Spawn(runs) => runs.iter_mut().for_each(|run| run.read_start(cx, node)),
            Part::Warped { inner, .. } => inner.read_start(cx, node),
            Part::Targeted(inner, target) => inner.read_start(cx, *target),
        }
    }

    /// `time` is outside the duration only where an ease overshoots.
    fn seek(&mut self, time: f64, node: Node, context: &mut SeekContext<'_>) -> SeekResult {
        // A part that has ended leaves the node alone while longer ones go on.
        let is_at_end = time == self.duration || self.duration == 0.0;
        if !(is_at_end && self.is_at_end) {
            // This is set first, so that a callback that pauses its own action is not called again on resuming.
            self.is_at_end = is_at_end && matches!(self.part, Part::Change { .. });
            self.seek_part(time, node, context)?;
            self.is_at_end = is_at_end;
        }
        Ok(())
    }

    fn seek_part(&mut self, time: f64, node: Node, context: &mut SeekContext<'_>) -> SeekResult {
        let duration = self.duration;
        let progress = if duration > 0.0 { (time / duration) as f32 } else { 1.0 };
        match &mut self.part {
            Part::Change { .. } if !node.exists(context.cx) => Ok(()),
            Part::Change { change, start } => {
                let start = start.get_or_insert_with(|| change.start(context.cx, node));
                change.apply(node, start, progress, context).map_err(Halt::Failed)?;
                context.has_removed |= matches!(**change, Change::Remove);
                let goes_on = match **change {
                    Change::Call { .. } if context.has_removed => context.task.is_uncancelled(context.cx),
                    Change::Call { .. } => context.task.is_due(context.cx),
                    _ => true,
                };
                if goes_on { Ok(()) } else { Err(Halt::Stopped) }
            }
            Part::Series(series) => series.seek(time, time >= duration, node, context),
            Part::Spawn(runs) => {
                runs.iter_mut().for_each(|run| run.read_start(context.cx, node));
                runs.iter_mut().try_for_each(|run| {
                    run.seek(if run.duration < duration { time.min(run.duration) } else { time }, node, context)
                })
            }
            Part::Warped { inner, warp, has_reversed } => {
                let inner_time = match *warp {
                    Warp::Speed(_) if time == duration => inner.duration,
                    Warp::Speed(factor) => time * factor,
                    Warp::Ease { ease, mirrored: false } => f64::from(ease.apply(progress)) * duration,
                    Warp::Ease { ease, mirrored: true } => f64::from(1.0 - ease.apply(1.0 - progress)) * duration,
                    Warp::ThereAndBack => {
                        if time > inner.duration && !*has_reversed {
                            inner.seek(inner.duration, node, context)?;
                            *has_reversed = true;
                        }
                        time.min(duration - time)
                    }
                };
                inner.seek(inner_time, node, context)
            }
            Part::Targeted(inner, target) => inner.seek(time, *target, context),
        }
    }
}

impl Series {
    /// The caller says whether `time` is at or past the end, because comparing rounded sums here could disagree.
    fn seek(&mut self, time: f64, is_past_end: bool, node: Node, context: &mut SeekContext<'_>) -> SeekResult {
        let last_lap = self.laps.map_or(Some(u64::MAX), |laps| u64::from(laps).checked_sub(1));
        let Some(last_lap) = last_lap.filter(|_| !self.runs.is_empty()) else { return Ok(()) };
        if self.laps.is_none() && self.lap_seconds == 0.0 {
            self.seek_in_lap(0.0, true, node, context)?;
            self.start_next_lap();
            return Ok(());
        }
        let lap = if is_past_end { last_lap } else { ((time / self.lap_seconds) as u64).min(last_lap) };
        while self.lap < lap {
            // Past the limit of repeats for one frame, the laps in between are skipped.
            let Some(left) = context.laps_left.checked_sub(1) else {
                (self.lap, self.earlier_laps) = (lap, None);
                break;
            };
            context.laps_left = left;
            self.seek_in_lap(self.lap_seconds, true, node, context)?;
            self.start_next_lap();
        }
        while self.lap > lap && self.earlier_laps.is_some() {
            self.seek_in_lap(0.0, false, node, context)?;
            let Some(earlier) = self.earlier_laps.as_mut().and_then(Vec::pop) else { break };
            self.later_laps.push(mem::replace(&mut self.runs, earlier));
            self.lap -= 1;
            self.index = self.runs.len() - 1;
            self.began = self.lap_seconds - self.runs[self.index].duration;
        }
        let in_lap = if self.lap == 0 { time } else { (time - self.lap as f64 * self.lap_seconds).max(0.0) };
        self.seek_in_lap(in_lap, is_past_end, node, context)
    }

    fn start_next_lap(&mut self) {
        match &mut self.earlier_laps {
            Some(earlier) if earlier.len() < limits::REPEATS_PER_FRAME as usize => {
                let next = self.later_laps.pop().unwrap_or_else(|| RunningAction::all(&self.parts, true));
                earlier.push(mem::replace(&mut self.runs, next));
            }
            _ => {
                self.earlier_laps = None;
                self.runs.iter_mut().for_each(RunningAction::reset);
            }
        }
        (self.lap, self.index, self.began) = (self.lap + 1, 0, 0.0);
    }

    fn seek_in_lap(&mut self, time: f64, is_past_end: bool, node: Node, context: &mut SeekContext<'_>) -> SeekResult {
        while self.index > 0 && time < self.began && !is_past_end {
            self.runs[self.index].seek(0.0, node, context)?;
            self.index -= 1;
            self.began = if self.index == 0 { 0.0 } else { self.began - self.runs[self.index].duration };
        }
        while let [run, _, ..] = &mut self.runs[self.index..]
            && (is_past_end || time >= self.began + run.duration)
        {
            run.seek(run.duration, node, context)?;
            (self.index, self.began) = (self.index + 1, self.began + run.duration);
        }
        let run = &mut self.runs[self.index];
        run.seek(if is_past_end { (time - self.began).max(run.duration) } else { time - self.began }, node, context)
    }
}
