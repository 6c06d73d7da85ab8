//! The wide vertex of an outlined sprite.

use crate::geometry::Rect;
use crate::gl::{Attribute, Layout, Vertex};
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3};
use std::mem::offset_of;

/// `exact/sprite.frag` says what each part is.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct OutlineVertex {
    pub position: Vec2,
    pub uv: Vec2,
    pub in_frame: Vec2,
    pub cell: Vec2,
    pub uv_limits: [Vec2; 2],
    pub color: [u8; 4],
    pub tint: [u8; 4],
    pub reach: Vec2,
    pub fade: Vec2,
    pub mixing: Vec3,
    pub pixel: Vec2,
}

impl Layout for OutlineVertex {
    const ATTRIBUTES: &[Attribute] = &[
        Attribute::floats(2, offset_of!(Self, position)),
        Attribute::floats(4, offset_of!(Self, uv)),
        Attribute::floats(2, offset_of!(Self, cell)),
        Attribute::floats(4, offset_of!(Self, uv_limits)),
        Attribute::color(offset_of!(Self, color)),
        Attribute::color(offset_of!(Self, tint)),
        Attribute::floats(4, offset_of!(Self, reach)),
        Attribute::floats(3, offset_of!(Self, mixing)),
        Attribute::floats(2, offset_of!(Self, pixel)),
    ];
}

impl OutlineVertex {
    /// A plain vertex with no band, whose filter does not reach the neighbours of `frame` in an atlas.
    pub fn fenced(Vertex { position, color, uv }: Vertex, frame: Rect, image: UVec2) -> Self {
        Self { position, uv, uv_limits: uv_limits(frame, image.as_vec2()), tint: color, ..Self::default() }
    }
}

pub(super) fn uv_limits(frame: Rect, image: Vec2) -> [Vec2; 2] {
    let inset = (frame.size / 2.0).min(Vec2::splat(0.5));
    [(frame.origin + inset) / image, (frame.max() - inset) / image]
}
