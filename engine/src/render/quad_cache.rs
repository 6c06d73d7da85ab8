//! Caches each plain sprite's quad, all but its position, so that a frame need not read the sprite's node.

mod run_summary;

pub(super) use run_summary::RunSummary;

use super::atlas::SpriteAtlas;
use super::frame::FrameInput;
use super::gl::{PlainVertex, Tint, VertexQuad};
use crate::base::color::to_bytes;
use crate::base::{Bounds, Screen};
use crate::tree::{Column, Content, NodeData, NodeId, Tree};
use crate::{Blend, Filter, Layer};
use glam::{Vec2, Vec4};

#[derive(Default)]
pub(super) struct QuadCache {
    pub shapes: Column<Parallelogram>,
    pub states: Column<SpriteState>,
    /// One for each run of the draw order.
    pub summaries: Vec<RunSummary>,
    /// Counts the updates.
    pub frame: u32,
}

/// A quad in the parent's space, relative to the sprite's position. Its sides run along the texture's axes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Parallelogram {
    corner: PlainVertex,
    sides: [Vec2; 2],
    uv_size: Vec2,
}

#[derive(Clone, Copy, Default)]
pub(super) struct SpriteState {
    pub kind: SpriteKind,
    pub tint: Tint,
    /// The index of the sprite's run in the draw order.
    run: u32,
}

/// How a sprite is drawn. Consecutive plain sprites whose kinds are equal are added to the draw list in one step.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum SpriteKind {
    /// Its quad must be rebuilt. After an update, no sprite in the draw order has this kind.
    #[default]
    Outdated,
    Hidden,
    /// It has no cached quad, because of a material, an outline, a render texture or a size that follows the screen.
    Special,
    Plain {
        /// The [address](super::atlas::TextureSource::address) of its texture. Two halves need less alignment.
        source: [u32; 2],
        filter: Filter,
        blend: Blend,
        layer: Option<Layer>,
    },
}

impl QuadCache {
    /// Catches up with the changes to the tree, to the draw order and to the atlas.
    pub fn update(&mut self, &FrameInput { tree, order, changes, .. }: &FrameInput<'_>, atlas: &mut SpriteAtlas) {
        self.frame = self.frame.wrapping_add(1);
        let has_atlas_changed = atlas.begin_frame();
        if has_atlas_changed {
            // This includes the sprites of covered scenes, which are rebuilt when they return to the draw order.
            tree.all().for_each(|id| self.states.set(id, SpriteState::default()));
        }
        changes.added.iter().for_each(|&id| self.states.set(id, SpriteState::default()));
        if changes.is_reordered || has_atlas_changed {
            self.summaries.clear();
            self.summaries.resize_with(order.runs.len(), RunSummary::default);
            for (index, run) in (0..).zip(&order.runs) {
                for &id in order.sprites_of(run) {
                    if self.states[id].kind == SpriteKind::Outdated {
                        self.rebuild(id, tree, atlas, index);
                    }
                    self.states[id].run = index;
                }
            }
        }
        for &id in changes.edited.iter().rev() {
            let run = self.states[id].run;
            self.rebuild(id, tree, atlas, run);
            // A sprite of a covered scene still has its index in that scene's draw order.
            if let Some(summary) = self.summaries.get_mut(run as usize) {
                summary.is_current = false;
            }
        }
        for (summary, run) in self.summaries.iter_mut().zip(&order.runs).filter(|(summary, _)| !summary.is_current) {
            *summary = RunSummary::of(order.sprites_of(run), &self.shapes, &self.states);
        }
    }

    fn rebuild(&mut self, id: NodeId, tree: &Tree, atlas: &mut SpriteAtlas, run: u32) {
        let node = tree.get(id);
        let (kind, shape) = classify(node, tree.screen(), atlas);
        self.states.set(id, SpriteState { kind, tint: to_bytes(node.color.premultiplied() * node.opacity), run });
        self.shapes.set(id, shape);
    }
}

/// A sprite's kind, and its quad if that kind is plain.
fn classify(node: &NodeData, screen: &Screen, atlas: &mut SpriteAtlas) -> (SpriteKind, Parallelogram) {
    let without_quad = |kind| (kind, Parallelogram::default());
    let (Content::Sprite(sprite), Some(texel_to_node)) = (&node.content, node.texel_to_node(screen)) else {
        return without_quad(SpriteKind::Special);
    };
    let texture = sprite.frame.texture();
    let follows_screen = node.placement.size.is_none() || node.placement.is_centered;
    let is_styled = node.material().is_some() || node.outline().is_some();
    if !node.visible {
        return without_quad(SpriteKind::Hidden);
    } else if is_styled || follows_screen || texture.is_rendered() || !sprite.frame.is_within_texture() {
        return without_quad(SpriteKind::Special);
    }

    let location = atlas.locate(texture, sprite.filter);
    let stored = sprite.frame.region(screen).stored;
    let frame = Bounds { min: stored.origin, max: stored.max() };
    // With custom blend factors even a transparent texel may change the target, so nothing is trimmed.
    let shown = if let Blend::Factors(..) = sprite.blend { frame } else { atlas.trim(texture, frame) };
    let texel_to_parent = node.placement.to_parent(Vec2::ZERO, screen.size) * texel_to_node;
    let [first_uv, last_uv] = [shown.min, shown.max].map(|it| location.map_uv(it / texture.pixels(screen).as_vec2()));
    let shape = Parallelogram {
        corner: PlainVertex { position: texel_to_parent.transform_point2(shown.min - stored.origin), uv: first_uv },
        sides: [texel_to_parent.x_axis * shown.size().x, texel_to_parent.y_axis * shown.size().y],
        uv_size: last_uv - first_uv,
    };
    let is_transparent = to_bytes(node.color.premultiplied() * node.opacity) == [0; 4];
    let is_degenerate = texel_to_parent.matrix2.determinant() == 0.0 || !shape.bounds().size().is_finite();
    if is_transparent || shown.is_empty() || is_degenerate {
        return without_quad(SpriteKind::Hidden);
    }
    let source = bytemuck::cast(location.source.address() as u64);
    (SpriteKind::Plain { source, filter: sprite.filter, blend: sprite.blend, layer: node.layer }, shape)
}

impl Parallelogram {
    #[inline]
    pub fn quad_at(&self, position: Vec2) -> VertexQuad {
        let first = Vec4::from((self.corner.position, self.corner.uv)) + Vec4::from((position, Vec2::ZERO));
        let across = Vec4::from((self.sides[0], self.uv_size.x, 0.0));
        let down = Vec4::from((self.sides[1], 0.0, self.uv_size.y));
        bytemuck::cast([first, first + across, first + across + down, first + down])
    }

    /// The most that a uv changes over one unit of the parent's space.
    fn uv_gradient(&self) -> f32 {
        let [across, down] = self.sides;
        let heights = Vec2::new(down.abs().element_sum(), across.abs().element_sum());
        (self.uv_size * heights).max_element() / across.perp_dot(down).abs()
    }

    fn bounds(&self) -> Bounds {
        let (corner, [across, down]) = (self.corner.position, self.sides);
        let [min, max] = [Vec2::min, Vec2::max].map(|end| corner + end(across, Vec2::ZERO) + end(down, Vec2::ZERO));
        Bounds { min, max }
    }
}
