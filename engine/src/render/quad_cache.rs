//! Each plain sprite's quad, ready but for its position, so that a frame need not read the node itself.

mod survey;

pub(super) use survey::RunSummary;

use super::atlas::Atlas;
use super::gl::{Gl, PlainVertex, Tint, VertexQuad};
use crate::assets::{Blend, Filter};
use crate::base::color::to_bytes;
use crate::base::geometry::{Bounds, Screen};
use crate::tree::{Column, Content, DrawOrder, Layer, NodeData, NodeId, Tree};
use glam::{Vec2, Vec4};

#[derive(Default)]
pub(super) struct QuadCache {
    pub shapes: Column<Parallelogram>,
    pub manners: Column<SpriteState>,
    /// One for each run of the draw order.
    pub surveys: Vec<RunSummary>,
    pub frame: u32,
}

/// In the parent's space, from the sprite's position. Its sides run along the texture's axes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Parallelogram {
    corner: PlainVertex,
    sides: [Vec2; 2],
    uv_size: Vec2,
}

#[derive(Clone, Copy, Default)]
pub(super) struct SpriteState {
    pub kind: Kind,
    pub tint: Tint,
    run: u32,
}

/// Neighbours of the same kind are listed together.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    Hidden,
    /// It has a material or an outline, or the like, and is listed from its node.
    Special,
    Plain {
        /// The [address](super::atlas::Source::address) of what it reads, in halves for a smaller struct.
        source: [u32; 2],
        filter: Filter,
        blend: Blend,
        layer: Option<Layer>,
    },
}

impl QuadCache {
    /// Catches up with the tree's edits, and with the draw order if that `is_new`.
    pub fn update(&mut self, gl: Gl<'_>, tree: &mut Tree, order: &DrawOrder, is_new: bool, atlas: &mut Atlas) {
        self.frame = self.frame.wrapping_add(1);
        if is_new {
            self.surveys.clear();
            self.surveys.resize_with(order.runs.len(), RunSummary::default);
            for (index, run) in (0..).zip(&order.runs) {
                for &id in order.sprites_of(run) {
                    if tree.take_staleness(id) {
                        self.rebuild(gl, id, tree, atlas, index);
                    }
                    self.manners[id].run = index;
                }
            }
        }
        while let Some(id) = tree.pop_changed() {
            let run = self.manners[id].run;
            if tree.take_staleness(id) {
                self.rebuild(gl, id, tree, atlas, run);
            }
            // A sprite of a covered scene has a run that is not in this order.
            if let Some(survey) = self.surveys.get_mut(run as usize) {
                survey.is_made = false;
            }
        }
        for (survey, run) in self.surveys.iter_mut().zip(&order.runs).filter(|(survey, _)| !survey.is_made) {
            *survey = RunSummary::of(order.sprites_of(run), &self.shapes, &self.manners);
        }
    }

    fn rebuild(&mut self, gl: Gl<'_>, id: NodeId, tree: &Tree, atlas: &mut Atlas, run: u32) {
        let node = tree.get(id);
        let (kind, shape) = work_out(gl, node, tree.screen(), atlas);
        self.manners.set(id, SpriteState { kind, tint: to_bytes(node.color.premultiplied() * node.opacity), run });
        self.shapes.set(id, shape);
    }
}

fn work_out(gl: Gl<'_>, node: &NodeData, screen: &Screen, atlas: &mut Atlas) -> (Kind, Parallelogram) {
    let without_quad = |kind| (kind, Parallelogram::default());
    let (Content::Sprite(sprite), Some(texel_to_node)) = (&node.content, node.texel_to_node(screen)) else {
        return without_quad(Kind::Special);
    };
    let (texture, stored) = (sprite.frame.texture(), sprite.frame.cut(screen).stored);
    let follows_screen = node.placement.size.is_none() || node.placement.is_centered;
    let is_styled = node.material().is_some() || node.outline().is_some();
    if !node.visible {
        return without_quad(Kind::Hidden);
    } else if is_styled || follows_screen || texture.is_rendered() || !sprite.frame.is_within_texture() {
        return without_quad(Kind::Special);
    }

    let (location, frame) =
        (atlas.locate(gl, texture, sprite.filter), Bounds { min: stored.origin, max: stored.max() });
    // Under a blend of the user's own, even a clear texel may change the target.
    let shown = if let Blend::Factors(..) = sprite.blend { frame } else { atlas.trim(texture, frame) };
    let texel_to_parent = node.placement.to_parent(Vec2::ZERO, screen.size) * texel_to_node;
    let [first_uv, last_uv] = [shown.min, shown.max].map(|it| location.place(it / texture.pixels(screen).as_vec2()));
    let shape = Parallelogram {
        corner: PlainVertex { position: texel_to_parent.transform_point2(shown.min - stored.origin), uv: first_uv },
        sides: [texel_to_parent.x_axis * shown.size().x, texel_to_parent.y_axis * shown.size().y],
        uv_size: last_uv - first_uv,
    };
    let is_clear = to_bytes(node.color.premultiplied() * node.opacity) == [0; 4];
    if is_clear
        || shown.is_empty()
        || texel_to_parent.matrix2.determinant() == 0.0
        || !shape.bounds().size().is_finite()
    {
        return without_quad(Kind::Hidden);
    }
    let source = bytemuck::cast(location.source.address() as u64);
    (Kind::Plain { source, filter: sprite.filter, blend: sprite.blend, layer: node.layer }, shape)
}

impl Parallelogram {
    #[inline]
    pub fn quad_at(&self, position: Vec2) -> VertexQuad {
        let first = Vec4::from((self.corner.position, self.corner.uv)) + Vec4::from((position, Vec2::ZERO));
        let across = Vec4::from((self.sides[0], self.uv_size.x, 0.0));
        let down = Vec4::from((self.sides[1], 0.0, self.uv_size.y));
        bytemuck::cast([first, first + across, first + across + down, first + down])
    }

    fn steepness(&self) -> f32 {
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
