//! Actions, which change a node over time.
//!
//! An [`Action`] is an immutable tree. Its leaves are `Change`s (`change.rs`), and its branches are the combinators in
//! this file. `run.rs` builds the mutable state for one node from that tree, and advances it each frame.
//!
//! To add an action, add a constructor in `constructors.rs` and, if no `Change` fits, a variant with its start value,
//! its effect and its reverse. To use it in scene files, add a row to `scene_file/actions.rs`. A game makes its own
//! actions from [`Action::tween`] and [`Action::call`].

mod change;
mod constructors;
mod run;

pub use constructors::Lerp;

use super::callbacks::StateType;
use crate::{Ease, Node};
use change::Change;
use std::fmt;
use std::rc::Rc;

/// A change to a node over time, which [`Node::run`] starts.
///
/// An action is only a description: it is cheap to clone, and may run on any number of nodes at once. Durations are in
/// seconds, and a negative or NaN duration counts as 0. Each part reads its start values when that part begins.
///
/// ```
/// # use husk2d::{Action, Config, Ease, Headless, Node};
/// # let mut game = Headless::new(Config::new("", 8, 8), |cx| {
/// # let coin = Node::new(cx);
/// let rise = Action::move_by(0.4, [0.0, 60.0]).ease(Ease::BackOut);
/// coin.run(cx, rise.with(Action::fade_out(0.4)).then(Action::remove_self()));
/// # Ok(coin) })?;
/// # game.advance_to(0.5)?;
/// # assert!(!game.state::<Node>().exists(game.cx()));
/// # Ok::<(), husk2d::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "an action does nothing until a node runs it"]
pub struct Action {
    plan: Plan,
    duration: f64,
    /// The type of scene state that its callbacks take. `None` if it has no callbacks, or they take `()`.
    state: Option<StateType>,
}

#[derive(Clone)]
enum Plan {
    Change(Rc<Change>),
    /// Runs the parts in order, `laps` times, or for ever if that is `None`.
    Series {
        parts: Rc<Vec<Action>>,
        laps: Option<u32>,
    },
    Spawn(Rc<Vec<Action>>),
    Warped(Rc<Action>, Warp),
    Targeted(Rc<Action>, Node),
}

/// Maps an action's time to the time of the action that it wraps.
#[derive(Clone, Copy)]
enum Warp {
    Ease { ease: Ease, mirrored: bool },
    Speed(f64),
    ThereAndBack,
}

/// # Combining
///
/// # Panics
/// If the parts have callbacks that take different types of scene state.
impl Action {
    /// Runs the actions in order. When one ends in the middle of a frame, the next uses the rest of the frame's time.
    #[track_caller]
    pub fn sequence(actions: impl IntoIterator<Item = Action>) -> Self {
        Self::series(actions.into_iter().collect(), Some(1))
    }

    /// Runs the actions at the same time, until the longest ends.
    #[track_caller]
    #[doc(alias = "parallel")]
    pub fn spawn(actions: impl IntoIterator<Item = Action>) -> Self {
        let parts: Vec<Self> = actions.into_iter().collect();
        let duration = parts.iter().map(|part| part.duration).fold(0.0, f64::max);
        Self { duration, state: common_state(&parts), plan: Plan::Spawn(parts.into()) }
    }

    /// Runs this action, and then `next`.
    #[track_caller]
    pub fn then(mut self, next: Action) -> Self {
        // Appending keeps a long chain flat, so that running it does not recurse once for each part.
        let Plan::Series { parts, laps: Some(1) } = &mut self.plan else { return Self::sequence([self, next]) };
        self.duration += next.duration;
        self.state = StateType::common(self.state, next.state);
        Rc::make_mut(parts).push(next);
        self
    }

    /// Runs this action and `other` at the same time.
    #[track_caller]
    pub fn with(mut self, other: Action) -> Self {
        let Plan::Spawn(parts) = &mut self.plan else { return Self::spawn([self, other]) };
        self.duration = self.duration.max(other.duration);
        self.state = StateType::common(self.state, other.state);
        Rc::make_mut(parts).push(other);
        self
    }

    /// Runs this action `times` times.
    pub fn repeat(self, times: u32) -> Self {
        Self::series(vec![self], Some(times))
    }

    /// Repeats this action until it is stopped. An action that takes no time runs once a frame.
    #[doc(alias = "RepeatForever")]
    pub fn repeat_forever(self) -> Self {
        Self::series(vec![self], None)
    }

    /// Applies an easing curve, and keeps the duration. An endless action is left as it is.
    #[doc(alias = "easing")]
    pub fn ease(self, ease: Ease) -> Self {
        self.warped(Warp::Ease { ease, mirrored: false })
    }

    /// Runs this action `factor` times as fast. At 0 or less it stands still. To change the speed of a running action,
    /// use [`Task::set_speed`](crate::Task::set_speed).
    pub fn speed(self, factor: f32) -> Self {
        self.warped(Warp::Speed(f64::from(factor).max(0.0).min(f32::MAX.into())))
    }

    /// Runs this action forwards and then backwards, in twice the time. Unlike [`reversed`](Self::reversed), it works
    /// for the `_to` actions too. Instant parts are not undone, and an endless action is left as it is.
    #[doc(alias = "yoyo", alias = "ReverseTime")]
    pub fn there_and_back(self) -> Self {
        self.warped(Warp::ThereAndBack)
    }

    /// Applies this action to `node`, whichever node runs it, so that one sequence can control several nodes.
    #[doc(alias = "TargetedAction")]
    pub fn on(self, node: impl Into<Node>) -> Self {
        Self { duration: self.duration, state: self.state, plan: Plan::Targeted(self.into(), node.into()) }
    }

    /// Returns the action that undoes this one, with its order and its eases mirrored.
    ///
    /// Returns `None` if this contains a `_to` action, whose start is not known, or a scaling by 0. As an exception,
    /// fades to 0 and to 1 are each other's reverse.
    #[doc(alias = "reverse")]
    pub fn reversed(&self) -> Option<Self> {
        let reversed = |parts: &[Self]| parts.iter().rev().map(Self::reversed).collect::<Option<Vec<_>>>();
        Some(match &self.plan {
            Plan::Change(change) => Self { plan: Plan::Change(change.reverse()?.into()), ..*self },
            Plan::Series { parts, laps } => Self::series(reversed(parts)?, *laps),
            // In reverse, the parts must end together, so the shorter parts start with a delay.
            Plan::Spawn(parts) => Self::spawn(reversed(parts)?.into_iter().rev().map(|part| {
                let wait = self.duration - part.duration;
                if wait.is_finite() && wait > 0.0 { Self::delay(wait as f32).then(part) } else { part }
            })),
            Plan::Warped(inner, Warp::Ease { ease, mirrored }) => {
                inner.reversed()?.warped(Warp::Ease { ease: *ease, mirrored: !mirrored })
            }
            Plan::Warped(inner, warp @ Warp::Speed(_)) => inner.reversed()?.warped(*warp),
            Plan::Warped(_, Warp::ThereAndBack) => self.clone(),
            Plan::Targeted(inner, node) => inner.reversed()?.on(*node),
        })
    }

    /// The duration in seconds, which may be infinite.
    pub fn duration(&self) -> f32 {
        self.duration as f32
    }

    fn change(seconds: f32, change: Change) -> Self {
        Self { plan: Plan::Change(change.into()), duration: seconds.max(0.0).into(), state: None }
    }

    #[track_caller]
    fn series(parts: Vec<Self>, laps: Option<u32>) -> Self {
        let duration = match laps {
            Some(0) => 0.0,
            Some(laps) => parts.iter().fold(0.0, |sum, part| sum + part.duration) * f64::from(laps),
            None => f64::INFINITY,
        };
        Self { duration, state: common_state(&parts), plan: Plan::Series { parts: parts.into(), laps } }
    }

    fn warped(self, warp: Warp) -> Self {
        let duration = match warp {
            _ if self.duration == 0.0 => return self,
            Warp::Speed(factor) => self.duration / factor,
            _ if self.duration.is_infinite() => return self,
            Warp::Ease { .. } => self.duration,
            Warp::ThereAndBack => self.duration * 2.0,
        };
        Self { duration, state: self.state, plan: Plan::Warped(self.into(), warp) }
    }
}

#[track_caller]
fn common_state(parts: &[Action]) -> Option<StateType> {
    // A loop, because a closure would hide the caller's location from the panic.
    let mut state = None;
    for part in parts {
        state = StateType::common(state, part.state);
    }
    state
}

impl fmt::Debug for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Action").field("duration", &self.duration()).finish_non_exhaustive()
    }
}
