//! Lists a run of sprites from their cached quads.

use super::DrawListBuilder;
use super::scope::Scope;
use crate::base::color::to_bytes;
use crate::base::error::Result;
use crate::base::geometry::Bounds;
use crate::render::batch::Art;
use crate::render::gl::{Tint, VertexQuad};
use crate::render::quad_cache::{Kind, RunSummary};
use crate::tree::{Content, NodeId, Tree, World};
use glam::{Mat2, Vec2, Vec4};

/// How one camera sees a run.
struct Setting<'a> {
    survey: &'a RunSummary,
    above: World,
    /// The positions at which a plain sprite may show.
    seen: Bounds,
}

impl DrawListBuilder<'_> {
    pub(super) fn list_run(&mut self, index: usize, scope: &mut Scope) -> Result {
        let (run, survey, manners) = (&self.order.runs[index], &self.cache.surveys[index], &self.cache.manners);
        let (sprites, above) = (self.order.sprites_of(run), self.tree.world_for_children(run.parent));
        let pixel_to_parent = (self.world_to_pixel * above.transform).inverse();
        if !above.shown {
            return Ok(());
        } else if scope.picture.is_some() || !pixel_to_parent.is_finite() {
            return self.list_each(sprites, scope);
        }
        let seen = survey.positions_seen_in(scope.clip.grown(Vec2::ONE).under(pixel_to_parent));
        if survey.is_absent_from(seen) {
            return Ok(());
        } else if survey.may_overshoot(pixel_to_parent.matrix2) {
            return self.list_each(sprites, scope);
        }

        let (setting, mut has_looked, mut has_found) = (Setting { survey, above, seen }, false, false);
        for (kind, alike) in survey.stretches(sprites, manners) {
            match kind {
                Kind::Special => self.list_each(alike, scope)?,
                Kind::Plain { layer, .. }
                    if above.opacity > 0.0 && self.visibility.contains(layer.unwrap_or(above.layer)) =>
                {
                    has_looked = true;
                    has_found |= self.list_alike(alike, &setting) > 0;
                }
                _ => {}
            }
        }
        if has_looked && !has_found {
            let shown = sprites.iter().copied().filter(|id| manners[*id].kind != Kind::Hidden);
            survey.note_absence(self.tree, shown, seen, self.cache.frame);
        }
        Ok(())
    }

    fn list_each(&mut self, sprites: &[NodeId], scope: &mut Scope) -> Result {
        sprites.iter().try_for_each(|&id| if self.sees(id) { self.list_node(id, scope) } else { Ok(()) })
    }

    /// Gives how many were in view.
    fn list_alike(&mut self, sprites: &[NodeId], Setting { survey, above, seen }: &Setting<'_>) -> usize {
        let (tree, cache, transform) = (self.tree, self.cache, above.transform);
        let is_only_moved = transform.matrix2 == Mat2::IDENTITY;
        let shift = if is_only_moved { transform.translation } else { Vec2::ZERO };
        let room = self.list.quads.room(sprites.len());
        let quads = match survey.shape {
            Some(shape) => fill(room, tree, sprites, *seen, move |_, position| shape.quad_at(position + shift)),
            None => fill(room, tree, sprites, *seen, move |id, position| cache.shapes[id].quad_at(position + shift)),
        };
        if !is_only_moved {
            quads.as_flattened_mut().iter_mut().for_each(|it| it.position = transform.transform_point2(it.position));
        }

        let count = quads.len();
        if count > 0
            && let Content::Sprite(sprite) = &tree.get(sprites[0]).content
        {
            let in_view = sprites.iter().filter(|id| seen.contains(tree.given_position(**id)));
            let faded = |tint: Tint| to_bytes(Vec4::from(tint.map(f32::from)) * (above.opacity / 255.0));
            let is_faded = above.opacity < 1.0;
            let tints = in_view.map(|id| cache.manners[*id].tint).map(|it| [if is_faded { faded(it) } else { it }; 4]);
            let source = self.painter.atlas.locate(self.gl, sprite.frame.texture(), sprite.filter).source;
            let art = Art { source: &source, filter: sprite.filter, blend: sprite.blend };
            self.list.add_from_room(count, (is_faded || survey.is_tinted).then_some(tints), art);
        }
        count
    }
}

/// Gives the part that it filled. It is the frame's hottest loop, and apart from its caller keeps all in registers.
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
