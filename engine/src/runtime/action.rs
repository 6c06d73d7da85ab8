//! Changes to a node over time.

mod calls;
mod change;
mod constructors;
mod run;

pub use calls::Lerp;

use super::callbacks::StateType;
use super::nodes::Node;
use crate::base::ease::Ease;
use change::Change;
use std::fmt;
use std::rc::Rc;

/// A change to a node over time, which [`Node::run`] starts.
///
/// An action is only a description. Clones share it, and one may run on any number of nodes at once. Times are in
/// seconds, and one that is negative or not a number counts as 0. Start values are read when the action's turn comes.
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
    /// What its callbacks take, unless that is `()`.
    state: Option<StateType>,
}

#[derive(Clone)]
enum Plan {
    Change(Rc<Change>),
    /// `None` is for ever.
    Series {
        parts: Rc<Vec<Action>>,
        laps: Option<u32>,
    },
    Spawn(Rc<Vec<Action>>),
    Warped(Rc<Action>, Warp),
    Targeted(Rc<Action>, Node),
}

/// From an action's own time to that of the one within.
#[derive(Clone, Copy)]
enum Warp {
    Ease { ease: Ease, mirrored: bool },
    Speed(f64),
    ThereAndBack,
}

/// # Combining
///
/// # Panics
/// If the parts have callbacks that name different states.
impl Action {
    /// Runs each in turn. Time that one leaves over goes to the next.
    #[track_caller]
    pub fn sequence(actions: impl IntoIterator<Item = Action>) -> Self {
        Self::series(actions.into_iter().collect(), Some(1))
    }

    /// Runs them all at once, until the longest ends.
    #[track_caller]
    #[doc(alias = "parallel")]
    pub fn spawn(actions: impl IntoIterator<Item = Action>) -> Self {
        let parts: Vec<Self> = actions.into_iter().collect();
        let duration = parts.iter().map(|part| part.duration).fold(0.0, f64::max);
        Self { duration, state: state_of(&parts), plan: Plan::Spawn(parts.into()) }
    }

    /// This, and then `next`.
    #[track_caller]
    pub fn then(mut self, next: Action) -> Self {
        // A long chain stays flat, so that nothing recurses over its length.
        let Plan::Series { parts, laps: Some(1) } = &mut self.plan else { return Self::sequence([self, next]) };
        (self.duration, self.state) = (self.duration + next.duration, StateType::common(self.state, next.state));
        Rc::make_mut(parts).push(next);
        self
    }

    /// This and `other` at once.
    #[track_caller]
    pub fn with(mut self, other: Action) -> Self {
        let Plan::Spawn(parts) = &mut self.plan else { return Self::spawn([self, other]) };
        (self.duration, self.state) = (self.duration.max(other.duration), StateType::common(self.state, other.state));
        Rc::make_mut(parts).push(other);
        self
    }

    /// This, so many times over.
    pub fn repeat(self, times: u32) -> Self {
        Self::series(vec![self], Some(times))
    }

    /// This, until it is stopped. One that takes no time runs once a frame.
    #[doc(alias = "RepeatForever")]
    pub fn repeat_forever(self) -> Self {
        Self::series(vec![self], None)
    }

    /// This at a changing pace, in the same time. An endless action is left as it is.
    #[doc(alias = "easing")]
    pub fn ease(self, ease: Ease) -> Self {
        self.warped(Warp::Ease { ease, mirrored: false })
    }

    /// This, `factor` times as fast. At 0 or less it stands still. [`Task::set_speed`](crate::Task::set_speed) changes
    /// the speed of one that is running.
    pub fn speed(self, factor: f32) -> Self {
        self.warped(Warp::Speed(f64::from(factor).max(0.0).min(f32::MAX.into())))
    }

    /// This, and then backwards to where it started, in twice the time. Unlike [`reversed`](Self::reversed), it suits
    /// the `_to` actions too. What takes no time is not undone, and an endless action is left as it is.
    #[doc(alias = "yoyo", alias = "ReverseTime")]
    pub fn there_and_back(self) -> Self {
        self.warped(Warp::ThereAndBack)
    }

    /// This, done to `node` in place of the one that runs it, so that one sequence can direct several.
    #[doc(alias = "TargetedAction")]
    pub fn on(self, node: impl Into<Node>) -> Self {
        Self { duration: self.duration, state: self.state, plan: Plan::Targeted(self.into(), node.into()) }
    }

    /// The action that undoes this one, with its order and its eases mirrored.
    ///
    /// `None` if it holds a `_to` action, which cannot know where a node came from, or a scaling by 0. Fades to 0
    /// and to 1 are each other's reverse.
    #[doc(alias = "reverse")]
    pub fn reversed(&self) -> Option<Self> {
        let reversed = |parts: &[Self]| parts.iter().rev().map(Self::reversed).collect::<Option<Vec<_>>>();
        Some(match &self.plan {
            Plan::Change(change) => Self { plan: Plan::Change(change.reverse()?.into()), ..*self },
            Plan::Series { parts, laps } => Self::series(reversed(parts)?, *laps),
            // The shorter parts now wait first.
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

    /// The seconds that it takes, which may be infinite.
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
        Self { duration, state: state_of(&parts), plan: Plan::Series { parts: parts.into(), laps } }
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
fn state_of(parts: &[Action]) -> Option<StateType> {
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
