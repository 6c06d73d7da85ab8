//! Image layers and tile objects.

use super::{MOST_SPECKS, Style, corners_between};
use crate::assets::{Blend, Filter, SpriteFrame, Texture};
use crate::base::geometry::{Bounds, Rect};
use crate::features::tile_map::tile::Tile;
use crate::tree::{AdvanceContext, DrawContext, Drawing, MeshSink, PartStyle, Quad};
use glam::{BVec2, IVec2, Vec2, Vec4};
use std::ops::ControlFlow;

/// It fills the node's content box.
pub(crate) struct MapPicture {
    pub style: Style,
    pub subject: Subject,
}

pub(crate) enum Subject {
    Tile(Tile),
    Image { texture: Texture, repeats: BVec2 },
}

impl MapPicture {
    fn draw_tile(&self, tile: Tile, context: &DrawContext<'_>, sink: &mut MeshSink<'_>) {
        let map = &self.style.map;
        let Some(kind) = map.tilesets.kind(tile) else { return };
        let (corners, art) =
            (Rect::UNIT.corners_under(kind.in_box(tile, context.size, &map.grid)), self.style.shown(kind));
        if !Bounds::around(corners).intersection(context.visible).is_empty() {
            self.style.paint(sink, art, corners, art.uvs);
        }
    }

    fn draw_image(&self, texture: &Texture, repeats: BVec2, context: &DrawContext<'_>, sink: &mut MeshSink<'_>) {
        if context.visible.is_empty() || !context.size.cmpgt(Vec2::ZERO).all() {
            return;
        }
        // Copies that are smaller than a pixel are stretched, so that their number stops growing.
        let pixel = context.node_to_pixel.matrix2.determinant().abs().recip().sqrt();
        let least = (context.visible.size() / MOST_SPECKS.sqrt()).max(Vec2::splat(pixel));
        let size = Vec2::select(repeats, context.size.max(least), context.size);
        let first = Vec2::select(repeats, (context.visible.min / size).floor(), Vec2::ZERO).as_ivec2();
        let end = Vec2::select(repeats, (context.visible.max / size).ceil(), Vec2::ONE).as_ivec2();
        let (part_style, uvs) =
            (PartStyle::textured(texture).with_filter(self.style.filter), SpriteFrame::from(texture).corner_uvs());
        for copy in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| IVec2::new(x, y))) {
            let corners = corners_between(copy.as_vec2() * size, (copy + 1).as_vec2() * size);
            sink.quad(part_style, &Quad { corners, uvs, colors: [Vec4::ONE; 4] });
        }
    }
}

impl Drawing for MapPicture {
    fn draw(&self, context: &DrawContext<'_>, sink: &mut MeshSink<'_>) {
        match &self.subject {
            Subject::Tile(tile) => self.draw_tile(*tile, context, sink),
            Subject::Image { texture, repeats } => self.draw_image(texture, *repeats, context, sink),
        }
    }

    fn blend(&self) -> Blend {
        self.style.blend
    }

    fn texel_size(&self) -> Option<Vec2> {
        (self.style.filter == Filter::Linear).then_some(Vec2::ONE)
    }

    fn is_animated(&self) -> bool {
        matches!(self.subject, Subject::Tile(_)) && self.style.map.tilesets.is_animated
    }

    fn advance(&mut self, context: &AdvanceContext) -> ControlFlow<()> {
        self.style.advance(context.dt())
    }
}
