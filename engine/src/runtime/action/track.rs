//! Tracks: the changes of a running action that are under way, each with a formula for its progress.
//!
//! In most frames no part of an action begins or ends. Its tracks then do what a seek through its tree would do, and
//! they read little besides themselves. `run/flatten.rs` makes them.

use super::change::{AnimatedProperty, Tint, show_frame};
use super::exact::ExactColumn;
use super::run::RunningAction;
use crate::tree::NodeId;
use crate::{Animation, Ctx, Ease, Node};
use glam::{DVec2, Vec2};

pub(super) struct Track {
    pub node: Node,
    /// The index of the part that it stands for.
    pub part: u32,
    /// Gives the progress before the ease.
    pub progress: TimeMap,
    pub ease: Option<Ease>,
    pub is_mirrored: bool,
    pub effect: TrackEffect,
}

pub(super) enum TrackEffect {
    Line(LineMove),
    Other(OtherEffect),
}

pub(super) enum OtherEffect {
    /// A jump, a Bézier curve or a spline. Its points stay in its part.
    Curve,
    Property(AnimatedProperty, [DVec2; 2]),
    Tint(Tint),
    Frames(Animation),
}

pub(super) struct LineMove {
    /// The start, plus what others have moved the node by since.
    pub origin: DVec2,
    pub offset: DVec2,
    /// How far it had come when it was last applied.
    pub progress: f64,
}

/// A linear function of a whole action's time.
#[derive(Clone, Copy)]
pub(super) struct TimeMap {
    pub rate: f64,
    pub offset: f64,
}

impl Track {
    /// Fills room that is not in use.
    pub fn blank() -> Self {
        let effect = TrackEffect::Other(OtherEffect::Curve);
        Self {
            node: Node(NodeId::default()),
            part: 0,
            progress: TimeMap::IDENTITY,
            ease: None,
            is_mirrored: false,
            effect,
        }
    }

    /// Returns `false`, and does nothing, if its ease has reached the goal. Only a seek can end a part.
    #[inline(always)]
    pub fn apply(&mut self, time: f64, run: &mut RunningAction, cx: &mut Ctx) -> bool {
        let mut progress = self.progress.at(time);
        if let Some(ease) = self.ease {
            progress = eased(ease, self.is_mirrored, progress);
            if progress == 1.0 {
                return false;
            }
        }
        match &mut self.effect {
            TrackEffect::Line(line) => line.apply(cx, self.node, progress),
            TrackEffect::Other(_) if !self.node.exists(cx) => {}
            TrackEffect::Other(effect) => effect.apply(cx, self.node, progress, run, self.part),
        }
        true
    }
}

impl OtherEffect {
    #[inline(never)]
    fn apply(&self, cx: &mut Ctx, node: Node, progress: f64, run: &mut RunningAction, part: u32) {
        match self {
            Self::Curve => run.move_along_path(part as usize, progress, cx),
            Self::Property(property, ends) => property.set_between(cx, node, *ends, progress),
            Self::Tint(tint) => tint.apply(cx, node, progress),
            Self::Frames(animation) => show_frame(cx, node, animation, progress),
        }
    }
}

#[inline(never)]
pub(super) fn eased(ease: Ease, is_mirrored: bool, progress: f64) -> f64 {
    let progress = progress as f32;
    f64::from(if is_mirrored { 1.0 - ease.apply(1.0 - progress) } else { ease.apply(progress) })
}

impl LineMove {
    #[inline(always)]
    fn apply(&mut self, cx: &mut Ctx, node: Node, progress: f64) {
        let positions = &mut cx.exact_values.positions;
        cx.tree.update_position(
            node.id(),
            #[inline(always)]
            |current| {
                let last = self.origin + self.offset * self.progress;
                let moved = self.origin + self.offset * progress;
                match positions.get_mut(node.id()) {
                    Some(exact) if exact.cmpeq(last).all() & last.as_vec2().cmpeq(current).all() & fits(moved) => {
                        self.progress = progress;
                        *exact = moved;
                        moved.as_vec2()
                    }
                    _ => self.add_to_other_moves(positions, node, current, progress),
                }
            },
        );
    }

    /// For a node that something else has moved since the last frame.
    #[inline(never)]
    fn add_to_other_moves(&mut self, positions: &mut ExactColumn, node: Node, current: Vec2, progress: f64) -> Vec2 {
        let covered = self.offset * std::mem::replace(&mut self.progress, progress);
        positions.update(node.id(), current, |position| {
            if position != self.origin + covered && position.is_finite() {
                self.origin = position - covered;
            }
            Some(self.origin + self.offset * progress).filter(|moved| fits(*moved)).unwrap_or(position)
        })
    }
}

/// Whether a node can have this position: it is finite as an `f32`.
#[inline(always)]
pub(super) fn fits(position: DVec2) -> bool {
    position.abs().cmple(DVec2::splat(f32::MAX.into())).all()
}

impl TimeMap {
    pub const IDENTITY: Self = Self { rate: 1.0, offset: 0.0 };

    #[inline]
    pub fn at(self, time: f64) -> f64 {
        time * self.rate + self.offset
    }

    /// The time at which it gives `value`. The rate must not be 0.
    pub fn time_of(self, value: f64) -> f64 {
        (value - self.offset) / self.rate
    }

    pub fn plus(self, amount: f64) -> Self {
        Self { offset: self.offset + amount, ..self }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { rate: self.rate * factor, offset: self.offset * factor }
    }
}
