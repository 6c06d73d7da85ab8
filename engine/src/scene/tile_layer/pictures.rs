//! Image layers and tile objects.

use super::{MOST_SPECKS, Style, corners_between};
use crate::asset::{Blend, Filter, SpriteFrame, Texture};
use crate::geometry::{Bounds, Rect};
use crate::scene::{Drawing, Ink, Patch, Pen, Sight};
use crate::tile_map::Tile;
use glam::{Affine2, BVec2, IVec2, Vec2, Vec4};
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
    fn draw_tile(&self, tile: Tile, sight: &Sight<'_>, pen: &mut dyn Pen) {
        let map = &self.style.map;
        let Some(kind) = map.tilesets.kind(tile) else { return };
        let (corners, art) =
            (Rect::UNIT.corners_under(kind.in_box(tile, sight.size, &map.grid)), self.style.shown(kind));
        if !Bounds::around(corners).intersection(sight.visible).is_empty() {
            self.style.paint(pen, art, corners, art.uvs);
        }
    }

    fn draw_image(&self, texture: &Texture, repeats: BVec2, sight: &Sight<'_>, pen: &mut dyn Pen) {
        if sight.visible.is_empty() || !sight.size.cmpgt(Vec2::ZERO).all() {
            return;
        }
        // Copies that are smaller than a pixel are stretched, so that their number stops growing.
        let pixel = sight.node_to_pixel.matrix2.determinant().abs().recip().sqrt();
        let least = (sight.visible.size() / MOST_SPECKS.sqrt()).max(Vec2::splat(pixel));
        let size = Vec2::select(repeats, sight.size.max(least), sight.size);
        let first = Vec2::select(repeats, (sight.visible.min / size).floor(), Vec2::ZERO).as_ivec2();
        let end = Vec2::select(repeats, (sight.visible.max / size).ceil(), Vec2::ONE).as_ivec2();
        let (ink, uvs) =
            (Ink { texture: Some(texture), filter: self.style.filter }, SpriteFrame::from(texture).corner_uvs());
        for copy in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| IVec2::new(x, y))) {
            let corners = corners_between(copy.as_vec2() * size, (copy + 1).as_vec2() * size);
            pen.patch(ink, &Patch { corners, uvs, colors: [Vec4::ONE; 4] });
        }
    }
}

impl Drawing for MapPicture {
    fn is_part(&self) -> bool {
        true
    }

    fn draw(&self, sight: &Sight<'_>, pen: &mut dyn Pen) {
        match &self.subject {
            Subject::Tile(tile) => self.draw_tile(*tile, sight, pen),
            Subject::Image { texture, repeats } => self.draw_image(texture, *repeats, sight, pen),
        }
    }

    fn blend(&self) -> Blend {
        self.style.blend
    }

    fn texel(&self) -> Option<Vec2> {
        (self.style.filter == Filter::Linear).then_some(Vec2::ONE)
    }

    fn is_animated(&self) -> bool {
        matches!(self.subject, Subject::Tile(_)) && self.style.map.tilesets.is_animated
    }

    fn advance(&mut self, dt: f32, _: Affine2, _: Affine2) -> ControlFlow<()> {
        self.style.advance(dt)
    }
}
