//! The [`Drawing`] of image layers and tile objects.

use super::{MAX_SUBPIXEL_QUADS, MapPart, corners_between};
use crate::base::Bounds;
use crate::{AdvanceContext, Blend, DrawContext, Drawing, Filter, MeshSink, Rect, SpriteFrame, Texture, Tile};
use glam::{BVec2, IVec2, Vec2};
use std::ops::ControlFlow;

/// A tile or an image, stretched to the node's size.
pub struct MapPicture {
    pub part: MapPart,
    pub source: PictureSource,
}

pub enum PictureSource {
    Tile(Tile),
    Image { texture: Texture, repeats: BVec2 },
}

impl MapPicture {
    fn draw_tile(&self, tile: Tile, context: &DrawContext<'_>, sink: &mut MeshSink<'_>) {
        let map = &self.part.map;
        let Some(kind) = map.tilesets.kind(tile) else { return };
        let corners = Rect::UNIT.transformed_corners(kind.in_box(tile, context.size(), &map.grid));
        let art = self.part.current_art(kind);
        if !Bounds::around(corners).intersection(context.visible).is_empty() {
            self.part.quad(sink, art.frame.texture(), corners, art.uvs);
        }
    }

    fn draw_image(&self, texture: &Texture, repeats: BVec2, context: &DrawContext<'_>, sink: &mut MeshSink<'_>) {
        if context.visible.is_empty() || !context.size().cmpgt(Vec2::ZERO).all() {
            return;
        }
        // Copies that are smaller than a pixel are stretched, which bounds their number.
        let pixel_side = context.node_to_pixel().matrix2.determinant().abs().recip().sqrt();
        let min_size = (context.visible.size() / MAX_SUBPIXEL_QUADS.sqrt()).max(Vec2::splat(pixel_side));
        let size = Vec2::select(repeats, context.size().max(min_size), context.size());
        let first = Vec2::select(repeats, (context.visible.min / size).floor(), Vec2::ZERO).as_ivec2();
        let end = Vec2::select(repeats, (context.visible.max / size).ceil(), Vec2::ONE).as_ivec2();
        let uvs = SpriteFrame::from(texture).corner_uvs();
        for copy in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| IVec2::new(x, y))) {
            let corners = corners_between(copy.as_vec2() * size, (copy + 1).as_vec2() * size);
            self.part.quad(sink, texture, corners, uvs);
        }
    }
}

impl Drawing for MapPicture {
    fn draw(&self, context: &DrawContext<'_>, sink: &mut MeshSink<'_>) {
        match &self.source {
            PictureSource::Tile(tile) => self.draw_tile(*tile, context, sink),
            PictureSource::Image { texture, repeats } => self.draw_image(texture, *repeats, context, sink),
        }
    }

    fn blend(&self) -> Blend {
        self.part.blend
    }

    fn texel_size(&self) -> Option<Vec2> {
        (self.part.filter == Filter::Linear).then_some(Vec2::ONE)
    }

    fn is_animated(&self) -> bool {
        matches!(self.source, PictureSource::Tile(_)) && self.part.map.tilesets.is_animated
    }

    fn advance(&mut self, context: &AdvanceContext) -> ControlFlow<()> {
        self.part.advance(context.dt())
    }
}
