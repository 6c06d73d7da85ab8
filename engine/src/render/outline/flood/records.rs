//! The records that a flood's passes read. `picture.glsl` and `flood-layer.glsl` explain their layouts.

use super::{Flood, FloodMethod};
use crate::PixelArt;
use crate::render::gl::RecordId;
use crate::render::outline::Band;
use crate::render::outline::group::{CompositePart, GroupLayer, OutlinedGroup};
use crate::render::records::Records;
use glam::{Affine2, Mat2, UVec2, Vec2, Vec4};

/// Writes the records of one group.
pub(super) struct GroupRecords<'a> {
    pub records: &'a mut Records,
    pub group: &'a OutlinedGroup,
    /// Where the group's picture starts in its target.
    pub picture: UVec2,
    /// The same for each layer's paint.
    pub paints: &'a [UVec2],
}

impl GroupRecords<'_> {
    /// For the seeding and spreading passes, while the flood is at `origin`.
    pub fn flood(&mut self, flood: &Flood, origin: UVec2) -> RecordId {
        let cell_to_picture = self.cell_to_picture(flood);
        let (matrix, last) = match flood.method {
            FloodMethod::Round { metric } => (metric, flood.units_per_pixel()),
            FloodMethod::PixelArt(PixelArt::Square) => (cell_to_picture.matrix2, 1.0),
            FloodMethod::PixelArt(PixelArt::Diamond) => (cell_to_picture.matrix2, 2.0),
        };
        let rest = Vec4::from((cell_to_picture.translation, threshold(flood), last));
        self.push([self.picture_slot(), slot(origin, flood.cells), columns(matrix), rest])
    }

    /// For a pass that reads the layers in `part`. Its slot starts at `corner` in the viewport.
    pub fn composite(&mut self, part: CompositePart, corner: Vec2) -> RecordId {
        let layers = &self.group.layers;
        let chosen = || (0..layers.len()).filter(|index| layers[*index].is_in(part));
        let id = self.header(corner, part == CompositePart::Whole, chosen().count());
        chosen().for_each(|index| self.layer(index));
        id
    }

    /// The same for one layer.
    pub fn single_layer(&mut self, index: usize, corner: Vec2) -> RecordId {
        let id = self.header(corner, false, 1);
        self.layer(index);
        id
    }

    fn header(&mut self, corner: Vec2, has_art: bool, layers: usize) -> RecordId {
        let shows_art = if has_art { self.group.layers[0].band.tint.w } else { 0.0 };
        let header = Vec4::from((corner - self.group.region.min, shows_art, layers as f32));
        self.push([self.picture_slot(), header, columns(self.group.overlap)])
    }

    fn layer(&mut self, index: usize) {
        let group = self.group;
        let layer @ GroupLayer { mut band, offset, painted, .. } = group.layers[index];
        let flood = &group.floods[layer.flood];
        if group.leaves_out_art {
            // The art will cover the band, so the band need not make way for it.
            band = Band { over_opaque: band.over_opaque.max(band.over_transparent), ..band };
        }
        let to_cell = (Affine2::from_translation(offset) * self.cell_to_picture(flood)).inverse();
        let (matrix, units_per_pixel) = match flood.method {
            FloodMethod::Round { metric } => (metric, flood.units_per_pixel()),
            FloodMethod::PixelArt(_) => (to_cell.matrix2, 0.0),
        };
        let to_paint = painted.map_or(Vec2::ZERO, |area| self.paints[index].as_vec2() + group.region.min - area.min);
        self.push([
            slot(flood.origin, flood.cells),
            columns(matrix),
            Vec4::from((to_cell.translation, threshold(flood), units_per_pixel)),
            band.color,
            Vec4::from((band.shader_reach(), band.fade)),
            band.mixing().extend(f32::from(painted.is_some())),
            Vec4::from((band.overlaps, offset)),
            Vec4::from((to_paint, layer.range(), group.opacity)),
        ]);
    }

    fn cell_to_picture(&self, flood: &Flood) -> Affine2 {
        Affine2::from_translation(-self.group.region.min) * flood.cell_to_pixel
    }

    fn picture_slot(&self) -> Vec4 {
        slot(self.picture, self.group.region.size().as_uvec2())
    }

    fn push<const N: usize>(&mut self, texels: [Vec4; N]) -> RecordId {
        self.records.push(bytemuck::cast_slice(&texels))
    }
}

fn slot(origin: UVec2, size: UVec2) -> Vec4 {
    Vec4::from((origin.as_vec2(), size.as_vec2() - 1.0))
}

fn columns(matrix: Mat2) -> Vec4 {
    matrix.to_cols_array().into()
}

fn threshold(flood: &Flood) -> f32 {
    flood.threshold.level() / 255.0
}
