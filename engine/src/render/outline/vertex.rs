//! The wide vertex of an outlined sprite.

use crate::Rect;
use crate::render::atlas::TextureLocation;
use crate::render::draw_list::TintedQuad;
use crate::render::gl::{Attribute, PlainVertex, VertexLayout, VertexQuad};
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

impl VertexLayout for OutlineVertex {
    const ATTRIBUTES: &[Attribute] = &[
        Attribute::floats(0, 2, offset_of!(Self, position)),
        Attribute::floats(1, 4, offset_of!(Self, uv)),
        Attribute::floats(2, 2, offset_of!(Self, cell)),
        Attribute::floats(3, 4, offset_of!(Self, uv_limits)),
        Attribute::color(4, offset_of!(Self, color)),
        Attribute::color(5, offset_of!(Self, tint)),
        Attribute::floats(6, 4, offset_of!(Self, reach)),
        Attribute::floats(7, 3, offset_of!(Self, mixing)),
        Attribute::floats(8, 2, offset_of!(Self, pixel)),
    ];
}

impl OutlineVertex {
    /// A plain quad with no band, whose filter does not reach the neighbours of `frame` in a sheet.
    pub(in crate::render) fn clamped_to_frame(quad: TintedQuad, frame: Rect, image: UVec2) -> VertexQuad<Self> {
        let uv_limits = uv_limits(frame, image.as_vec2());
        std::array::from_fn(|i| {
            let PlainVertex { position, uv } = quad.vertices[i];
            Self { position, uv, uv_limits, tint: quad.tints[i], ..Self::default() }
        })
    }

    pub(in crate::render) fn located(self, location: &TextureLocation) -> Self {
        Self { uv: location.map_uv(self.uv), uv_limits: self.uv_limits.map(|uv| location.map_uv(uv)), ..self }
    }
}

pub(super) fn uv_limits(frame: Rect, image: Vec2) -> [Vec2; 2] {
    let inset = (frame.size / 2.0).min(Vec2::splat(0.5));
    [(frame.origin + inset) / image, (frame.max() - inset) / image]
}
