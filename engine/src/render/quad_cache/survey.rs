//! What the sprites of one run have in common, and where none of them is.

use super::{Kind, Parallelogram, SpriteState};
use crate::base::geometry::Bounds;
use crate::render::atlas::overshoot;
use crate::render::gl::WHITE;
use crate::tree::{Column, NodeId, Tree};
use glam::{Mat2, Vec2};
use std::cell::Cell;

/// It is made again when one of them is edited.
#[derive(Default)]
pub(in crate::render) struct RunSummary {
    pub(super) is_made: bool,
    /// Around every plain sprite's quad, from its position.
    reach: Bounds,
    /// The most that a texture's coordinates change over one of the parent's units.
    steepest: f32,
    /// These two are `None` unless all have the same.
    kind: Option<Kind>,
    pub shape: Option<Parallelogram>,
    pub is_tinted: bool,
    has_special: bool,
    absence: Cell<Absence>,
}

/// What is known of a run that a camera saw nothing of.
#[derive(Clone, Copy, Default)]
enum Absence {
    #[default]
    Unknown,
    /// Watching positions slows moves down, so it waits for a later frame with the same checksum of them.
    MayBeStill { checksum: u32, frame: u32 },
    /// No position is in here, and they are all watched.
    From(Bounds),
}

impl RunSummary {
    pub(super) fn of(sprites: &[NodeId], shapes: &Column<Parallelogram>, manners: &Column<SpriteState>) -> Self {
        let (kind, shape) = sprites.first().map(|&id| (manners[id].kind, shapes[id])).unzip();
        let mut survey = Self { is_made: true, kind, shape, ..Self::default() };
        for &id in sprites {
            let SpriteState { kind, tint, .. } = &manners[id];
            survey.kind.take_if(|common| common != kind);
            survey.shape.take_if(|common| *common != shapes[id]);
            survey.has_special |= *kind == Kind::Special;
            if let Kind::Plain { .. } = kind {
                survey.reach = survey.reach.union(shapes[id].bounds());
                survey.steepest = survey.steepest.max(shapes[id].steepness());
                survey.is_tinted |= *tint != WHITE;
            }
        }
        survey
    }

    /// Splits the run's sprites where their kind changes.
    pub fn stretches<'a>(
        &self,
        mut rest: &'a [NodeId],
        manners: &Column<SpriteState>,
    ) -> impl Iterator<Item = (Kind, &'a [NodeId])> {
        std::iter::from_fn(move || {
            let first = *rest.first()?;
            let kind = self.kind.unwrap_or_else(|| manners[first].kind);
            let count_alike = || rest.iter().take_while(|id| manners[**id].kind == kind).count();
            let count = if self.kind.is_some() { rest.len() } else { count_alike() };
            Some((kind, rest.split_off(..count)?))
        })
    }

    /// Where a plain sprite must stand to show in `view`. Both are in the parent's space.
    pub fn positions_seen_in(&self, view: Bounds) -> Bounds {
        Bounds { min: view.min - self.reach.max, max: view.max - self.reach.min }
    }

    /// Whether one may be so squeezed that its cached quad would read past its border in the atlas.
    pub fn may_overshoot(&self, pixel_to_parent: Mat2) -> bool {
        overshoot(pixel_to_parent * self.steepest).max_element() > 0.0
    }

    pub fn is_absent_from(&self, positions: Bounds) -> bool {
        matches!(self.absence.get(), Absence::From(free) if free.contains(positions.min) && free.contains(positions.max))
    }

    /// For when none of `sprites` stood within `positions`.
    pub fn note_absence(
        &self,
        tree: &Tree,
        sprites: impl Iterator<Item = NodeId> + Clone,
        positions: Bounds,
        now: u32,
    ) {
        if self.has_special {
            return;
        }
        let (mut clearance, mut sum) = (f32::MAX, 0_u32);
        for position in sprites.clone().map(|id| tree.given_position(id)) {
            clearance = clearance.min((positions.min - position).max(position - positions.max).max_element());
            sum = sum.wrapping_add(position.x.to_bits()).wrapping_add(position.y.to_bits());
        }
        self.absence.set(match self.absence.get() {
            absence if clearance <= 0.0 => absence,
            Absence::MayBeStill { checksum, frame } if checksum != sum || frame == now => {
                Absence::MayBeStill { checksum: sum, frame: now }
            }
            Absence::Unknown => Absence::MayBeStill { checksum: sum, frame: now },
            _ => {
                sprites.for_each(|id| tree.watch_position(id));
                Absence::From(positions.grown(Vec2::splat(clearance / 2.0)))
            }
        });
    }
}
