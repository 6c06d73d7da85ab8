//! Builds the quad of a sprite, a colour layer or a gradient from its node.

use super::draw_list::TintedQuad;
use super::gl::{PlainVertex, Tint, VertexQuad};
use crate::base::color::to_bytes;
use crate::tree::{Content, NodeData};
use crate::{Color, Rect};
use glam::{Vec2, Vec4};

/// Texture coordinates over a whole image, whose top row is v = 0.
const WHOLE_IMAGE: Rect = Rect::new(0.0, 1.0, 1.0, -1.0);

/// `color` replaces the node's own. `straight` asks for vertex colours that are not premultiplied.
pub(super) fn quad(node: &NodeData, positions: [Vec2; 4], color: Color, opacity: f32, straight: bool) -> TintedQuad {
    let tints = corner_colors(node, color, opacity, straight);
    let uvs = corner_uvs(node);
    TintedQuad { vertices: std::array::from_fn(|i| PlainVertex { position: positions[i], uv: uvs[i] }), tints }
}

fn corner_colors(node: &NodeData, color: Color, opacity: f32, straight: bool) -> VertexQuad<Tint> {
    let faded = |color: Color| {
        if straight { Vec4::new(color.r, color.g, color.b, color.a * opacity) } else { color.premultiplied() * opacity }
    };
    let start = faded(color);
    match &node.content {
        Content::Gradient(gradient) => {
            let end = faded(gradient.end_color);
            gradient.end_weights().map(|fraction| to_bytes(start.lerp(end, fraction)))
        }
        _ => [to_bytes(start); 4],
    }
}

fn corner_uvs(node: &NodeData) -> [Vec2; 4] {
    let Content::Sprite(sprite) = &node.content else { return WHOLE_IMAGE.corners() };
    let mut uvs = sprite.frame.corner_uvs();
    // The corners go counter-clockwise from the lower left.
    if sprite.flip_x {
        uvs = [uvs[1], uvs[0], uvs[3], uvs[2]];
    }
    if sprite.flip_y {
        uvs.reverse();
    }
    uvs
}
