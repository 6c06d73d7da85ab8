//! The fast path: adds a run of sibling sprites to the draw list from their cached quads, without reading their nodes.

use super::{BuildScope, DrawListBuilder};
use crate::base::Bounds;
use crate::base::color::to_bytes;
use crate::render::draw_list::BatchState;
use crate::render::gl::{Tint, VertexQuad};
use crate::render::quad_cache::{RunSummary, SpriteKind};
use crate::tree::{Content, NodeId, Tree, WorldState};
use glam::{Mat2, Vec2, Vec4};

/// How one camera sees a run.
struct RunView<'a> {
    summary: &'a RunSummary,
    /// What the sprites inherit.
    parent: WorldState,
    /// The positions, in the parent's space, at which a plain sprite may be in view.
    seen: Bounds,
}

impl DrawListBuilder<'_> {
    pub(super) fn add_run(&mut self, index: usize, scope: &mut BuildScope) {
        let run = &self.order.runs[index];
        let sprites = self.order.sprites_of(run);
        let parent = self.tree.world_for_children(run.parent);
        let pixel_to_parent = (self.world_to_pixel * parent.transform).inverse();
        if !parent.shown {
            return;
        } else if scope.offscreen.is_some() || !pixel_to_parent.is_finite() {
            return self.add_each(sprites, scope);
        }
        let summary = &self.quad_cache.summaries[index];
        let seen = summary.positions_seen_in(scope.clip.grown(Vec2::ONE).transformed(pixel_to_parent));
        if summary.has_no_sprite_in(seen) {
            return;
        } else if summary.may_overshoot(pixel_to_parent.matrix2) {
            return self.add_each(sprites, scope);
        }

        let states = &self.quad_cache.states;
        let (mut has_looked, mut has_found) = (false, false);
        for (kind, alike) in summary.split_by_kind(sprites, states) {
            match kind {
                SpriteKind::Special => self.add_each(alike, scope),
                SpriteKind::Plain { layer, .. }
                    if parent.opacity > 0.0 && self.visibility.contains(layer.unwrap_or(parent.layer)) =>
                {
                    has_looked = true;
                    has_found |= self.add_cached(alike, &RunView { summary, parent, seen }) > 0;
                }
                _ => {}
            }
        }
        if has_looked && !has_found {
            let shown = sprites.iter().copied().filter(|id| states[*id].kind != SpriteKind::Hidden);
            summary.note_out_of_view(self.tree, shown, seen, self.quad_cache.frame, self.still_sprites);
        }
    }

    fn add_each(&mut self, sprites: &[NodeId], scope: &mut BuildScope) {
        for &id in sprites {
            if self.sees(id) {
                self.add_node(self.place(id), scope);
            }
        }
    }

    /// Adds plain sprites of one [`SpriteKind`]. Returns how many were in view.
    fn add_cached(&mut self, sprites: &[NodeId], RunView { summary, parent, seen }: &RunView<'_>) -> usize {
        let Self { tree, quad_cache: cache, .. } = *self;
        let transform = parent.transform;
        let is_translation = transform.matrix2 == Mat2::IDENTITY;
        let shift = if is_translation { transform.translation } else { Vec2::ZERO };
        let room = self.list.reserve(sprites.len());
        let quads = match summary.shape {
            Some(shape) => fill(room, tree, sprites, *seen, move |_, position| shape.quad_at(position + shift)),
            None => fill(room, tree, sprites, *seen, move |id, position| cache.shapes[id].quad_at(position + shift)),
        };
        if !is_translation {
            quads.as_flattened_mut().iter_mut().for_each(|it| it.position = transform.transform_point2(it.position));
        }

        let count = quads.len();
        if count > 0
            && let Content::Sprite(sprite) = &tree.get(sprites[0]).content
        {
            let in_view = sprites.iter().filter(|id| seen.contains(tree.given_position(**id)));
            let faded = |tint: Tint| to_bytes(Vec4::from(tint.map(f32::from)) * (parent.opacity / 255.0));
            let is_faded = parent.opacity < 1.0;
            let tints = in_view.map(|id| cache.states[*id].tint).map(|it| [if is_faded { faded(it) } else { it }; 4]);
            let source = self.resources.atlas.locate(sprite.frame.texture(), sprite.filter).source;
            let state = BatchState { source, filter: sprite.filter, blend: sprite.blend };
            self.list.add_reserved(count, (is_faded || summary.is_tinted).then_some(tints), state);
        }
        count
    }
}

/// Writes the quads of the sprites in view, and returns the part of `room` that they fill.
/// This is the frame's hottest loop. Out of line, it keeps all its variables in registers.
#[inline(never)]
fn fill<'a>(
    room: &'a mut [VertexQuad],
    tree: &Tree,
    sprites: &[NodeId],
    seen: Bounds,
    quad_of: impl Fn(NodeId, Vec2) -> VertexQuad,
) -> &'a mut [VertexQuad] {
    let mut count = 0;
    for &id in sprites {
        let position = tree.given_position(id);
        if seen.contains(position) {
            room[count] = quad_of(id, position);
            count += 1;
        }
    }
    &mut room[..count]
}
