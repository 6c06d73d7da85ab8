//! One camera's nodes as quads, in runs that can share a draw call.

use crate::asset::{Material, Texture};
use crate::color::{Color, to_bytes};
use crate::geometry::Rect;
use crate::gl::{Quad, Vertex};
use crate::scene::{Blend, Content, Filter, NodeData, NodeId, Tree};
use crate::shader::Translation;
use glam::{Affine2, Vec2, Vec4};
use std::ops::Range;

/// Texture coordinates over a whole image, whose top row is v = 0.
const WHOLE_IMAGE: Rect = Rect::new(0.0, 1.0, 1.0, -1.0);

pub(super) struct DrawList {
    pub quads: Vec<Quad>,
    pub batches: Vec<Batch>,
    /// What a colour or gradient layer is a sprite of.
    white: Texture,
}

pub(super) struct Batch {
    pub material: Option<Material>,
    pub texture: Texture,
    pub filter: Filter,
    pub blend: Blend,
    /// The identity, unless the program reads it. The batch then has only one node.
    pub node_to_world: Affine2,
    pub quads: Range<usize>,
}

impl DrawList {
    pub fn new(white: Texture) -> Self {
        Self { quads: Vec::new(), batches: Vec::new(), white }
    }

    pub fn clear(&mut self) {
        self.quads.clear();
        self.batches.clear();
    }

    pub fn add_node(&mut self, tree: &Tree, id: NodeId) {
        let (node, world) = (tree.get(id), tree.world(id));
        let (texture, filter, blend) = match &node.content {
            Content::Sprite(sprite) => (sprite.frame.texture(), sprite.filter, sprite.blend),
            _ => (&self.white, Filter::Linear, Blend::Normal),
        };
        let material = node.material.as_ref().map(Material::current);
        let translation = material.as_ref().map(|material| &*material.translation);
        let colors = corner_colors(node, world.opacity, translation.is_some_and(Translation::is_straight));
        let content = Rect::of_size(node.placement.size(tree.screen().size));
        let corners = content.corners_under(world.transform);
        // A material may draw whatever the colour is, as in Cocos.
        let is_clear = node.material.is_none() && colors == [[0; 4]; 4];
        if is_clear || !corners.iter().all(|corner| corner.is_finite()) {
            return;
        }

        let positions = if translation.is_some_and(|it| it.local_positions) { content.corners() } else { corners };
        let uvs = corner_uvs(node);
        self.quads.push(std::array::from_fn(|i| Vertex { position: positions[i], color: colors[i], uv: uvs[i] }));

        let end = self.quads.len();
        let reads_node_matrix = translation.is_some_and(|it| it.reads_node_matrix);
        // All of one node's passes come before the next node's first.
        let can_share = !reads_node_matrix && translation.is_none_or(|it| it.passes.len() == 1);
        match self.batches.last_mut() {
            Some(last)
                if can_share
                    && (&last.texture, last.filter, last.blend) == (texture, filter, blend)
                    && draw_alike(last.material.as_ref(), node.material.as_ref()) =>
            {
                last.quads.end = end;
            }
            _ => self.batches.push(Batch {
                material: node.material.clone(),
                texture: texture.clone(),
                filter,
                blend,
                node_to_world: if reads_node_matrix { world.transform } else { Affine2::IDENTITY },
                quads: end - 1..end,
            }),
        }
    }

    /// Adds a white quad over all of clip space, in no batch, for post passes.
    pub fn add_full_viewport_quad(&mut self) -> Range<usize> {
        self.quads.push(Rect::UNIT.corners().map(|uv| Vertex { position: uv * 2.0 - 1.0, color: [255; 4], uv }));
        self.quads.len() - 1..self.quads.len()
    }
}

fn draw_alike(a: Option<&Material>, b: Option<&Material>) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => a.draws_like(b),
        _ => a.is_none() && b.is_none(),
    }
}

fn corner_colors(node: &NodeData, opacity: f32, straight: bool) -> [[u8; 4]; 4] {
    let faded = |color: Color| {
        if straight { Vec4::new(color.r, color.g, color.b, color.a * opacity) } else { color.premultiplied() * opacity }
    };
    let start = faded(node.color);
    match &node.content {
        Content::Gradient(gradient) => {
            let end = faded(gradient.end_color);
            gradient.end_shares().map(|share| to_bytes(start.lerp(end, share)))
        }
        _ => [to_bytes(start); 4],
    }
}

fn corner_uvs(node: &NodeData) -> [Vec2; 4] {
    let Content::Sprite(sprite) = &node.content else { return WHOLE_IMAGE.corners() };
    let [mut lower_left, mut lower_right, mut upper_right, mut upper_left] = sprite.frame.uv().corners();
    if sprite.flip_x {
        (lower_left, lower_right, upper_right, upper_left) = (lower_right, lower_left, upper_left, upper_right);
    }
    if sprite.flip_y {
        (lower_left, lower_right, upper_right, upper_left) = (upper_left, upper_right, lower_right, lower_left);
    }
    [lower_left, lower_right, upper_right, upper_left]
}
