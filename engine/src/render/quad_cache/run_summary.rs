//! What the sprites of one run have in common, and what lets a camera cull the whole run.

use super::{Parallelogram, SpriteKind, SpriteState};
use crate::base::Bounds;
use crate::render::atlas::overshoot;
use crate::render::gl::WHITE;
use crate::tree::{Column, NodeId, Tree};
use glam::{Mat2, Vec2};
use std::cell::Cell;

/// It is rebuilt when any of the run's sprites is edited.
#[derive(Default)]
pub(in crate::render) struct RunSummary {
    pub(super) is_current: bool,
    /// Bounds that hold every plain sprite's quad, relative to that sprite's position.
    reach: Bounds,
    /// The most that any sprite's uv changes over one unit of the parent's space.
    uv_gradient: f32,
    /// Each of these two is `None` unless it is the same for all the sprites.
    kind: Option<SpriteKind>,
    pub shape: Option<Parallelogram>,
    pub is_tinted: bool,
    has_special: bool,
    cull_state: Cell<CullState>,
}

/// What is known of a run after a camera found it wholly out of view.
#[derive(Clone, Copy, Default)]
enum CullState {
    #[default]
    Unknown,
    /// Watching a sprite makes its next move slower. So the sprites are watched only once a later frame finds the
    /// same checksum of their positions.
    MayBeStill { checksum: u32, frame: u32 },
    /// No sprite's position is in these bounds. Every sprite is watched, so a move resets the summary.
    NoneIn(Bounds),
}

impl RunSummary {
    pub(super) fn of(sprites: &[NodeId], shapes: &Column<Parallelogram>, states: &Column<SpriteState>) -> Self {
        let (kind, shape) = sprites.first().map(|&id| (states[id].kind, shapes[id])).unzip();
        let mut summary = Self { is_current: true, kind, shape, ..Self::default() };
        for &id in sprites {
            let SpriteState { kind, tint, .. } = &states[id];
            summary.kind.take_if(|common| common != kind);
            summary.shape.take_if(|common| *common != shapes[id]);
            summary.has_special |= *kind == SpriteKind::Special;
            if let SpriteKind::Plain { .. } = kind {
                summary.reach = summary.reach.union(shapes[id].bounds());
                summary.uv_gradient = summary.uv_gradient.max(shapes[id].uv_gradient());
                summary.is_tinted |= *tint != WHITE;
            }
        }
        summary
    }

    /// Splits the run's sprites where their kind changes.
    pub fn split_by_kind<'a>(
        &self,
        mut rest: &'a [NodeId],
        states: &Column<SpriteState>,
    ) -> impl Iterator<Item = (SpriteKind, &'a [NodeId])> {
        std::iter::from_fn(move || {
            let first = *rest.first()?;
            let kind = self.kind.unwrap_or_else(|| states[first].kind);
            let count_alike = || rest.iter().take_while(|id| states[**id].kind == kind).count();
            let count = if self.kind.is_some() { rest.len() } else { count_alike() };
            Some((kind, rest.split_off(..count)?))
        })
    }

    /// Where a plain sprite must stand to show in `view`. Both are in the parent's space.
    pub fn positions_seen_in(&self, view: Bounds) -> Bounds {
        Bounds { min: view.min - self.reach.max, max: view.max - self.reach.min }
    }

    /// Whether a sprite may be so minified that its cached quad would sample past its border in the atlas.
    pub fn may_overshoot(&self, pixel_to_parent: Mat2) -> bool {
        overshoot(pixel_to_parent * self.uv_gradient).max_element() > 0.0
    }

    pub fn has_no_sprite_in(&self, positions: Bounds) -> bool {
        let CullState::NoneIn(empty) = self.cull_state.get() else { return false };
        empty.contains(positions.min) && empty.contains(positions.max)
    }

    /// Records that none of `sprites` stood within `positions` in the frame `now`. Once they prove to be still, they
    /// are added to `still_sprites`, to be watched.
    pub fn note_out_of_view(
        &self,
        tree: &Tree,
        sprites: impl Iterator<Item = NodeId> + Clone,
        positions: Bounds,
        now: u32,
        still_sprites: &mut Vec<NodeId>,
    ) {
        if self.has_special {
            return;
        }
        let mut clearance = f32::MAX;
        let mut sum = 0_u32;
        for position in sprites.clone().map(|id| tree.given_position(id)) {
            clearance = clearance.min((positions.min - position).max(position - positions.max).max_element());
            sum = sum.wrapping_add(position.x.to_bits()).wrapping_add(position.y.to_bits());
        }
        self.cull_state.set(match self.cull_state.get() {
            known if clearance <= 0.0 => known,
            CullState::MayBeStill { checksum, frame } if checksum != sum || frame == now => {
                CullState::MayBeStill { checksum: sum, frame: now }
            }
            CullState::Unknown => CullState::MayBeStill { checksum: sum, frame: now },
            known => {
                if let CullState::MayBeStill { .. } = known {
                    still_sprites.extend(sprites);
                }
                CullState::NoneIn(positions.grown(Vec2::splat(clearance / 2.0)))
            }
        });
    }
}
