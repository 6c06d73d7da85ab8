//! The engine's own operations on an image's pixels: cropping, borders and alpha conversion.

use super::Image;
use crate::PixelRect;
use crate::base::Bounds;
use glam::UVec2;
use std::ops::Range;

impl Image {
    pub(crate) fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.bytes.as_chunks_mut().0
    }

    /// A fully transparent image. The caller must have checked the size against the limit.
    pub(crate) fn blank(size: UVec2) -> Self {
        Self { size, bytes: vec![0; size.element_product() as usize * 4] }
    }

    /// Returns the range of pixel indices for each row of `region`, which is measured from the top left.
    pub(crate) fn rows_of(&self, PixelRect { origin, size }: PixelRect) -> impl Iterator<Item = Range<usize>> + use<> {
        let width = self.size.x;
        let starts = (origin.y..origin.y + size.y).map(move |row| (row * width + origin.x) as usize);
        starts.map(move |start| start..start + size.x as usize)
    }

    /// Returns a copy of `region`.
    pub(crate) fn cropped(&self, region: PixelRect) -> Self {
        let rows = self.rows_of(region).map(|row| &self.bytes[row.start * 4..row.end * 4]);
        Self { size: region.size, bytes: rows.collect::<Vec<_>>().concat() }
    }

    /// The bounding box of the pixels in `region` that are not fully transparent. It scans each row from both ends.
    pub(crate) fn visible_bounds(&self, region: PixelRect) -> Bounds {
        let pixels = self.bytes.as_chunks::<4>().0;
        let is_visible = |pixel: &[u8; 4]| pixel[3] > 0;
        let rows = (region.origin.y..).zip(self.rows_of(region)).filter_map(|(y, row)| {
            let first = pixels[row.clone()].iter().position(is_visible)?;
            let last = pixels[row].iter().rposition(is_visible)?;
            let [min, max] = [first, last].map(|x| UVec2::new(region.origin.x + x as u32, y).as_vec2());
            Some(Bounds { min, max: max + 1.0 })
        });
        rows.fold(Bounds::EMPTY, Bounds::union)
    }

    /// Returns a copy with `border` more pixels on each side, which repeat the edge pixels.
    pub(crate) fn with_edge_repeated(&self, border: u32) -> Self {
        let size = self.size + 2 * border;
        let row_bytes = self.size.x as usize * 4;
        let mut bytes = Vec::with_capacity(size.element_product() as usize * 4);
        for y in 0..size.y {
            let source_y = y.saturating_sub(border).min(self.size.y - 1) as usize;
            let row = &self.bytes[source_y * row_bytes..][..row_bytes];
            (0..border).for_each(|_| bytes.extend(&row[..4]));
            bytes.extend(row);
            (0..border).for_each(|_| bytes.extend(&row[row.len() - 4..]));
        }
        Self { size, bytes }
    }

    /// An image of one pixel.
    pub(crate) fn texel(rgba: [u8; 4]) -> Self {
        Self { size: UVec2::ONE, bytes: rgba.into() }
    }

    pub(crate) fn premultiplied(&self) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        for [colors @ .., alpha] in bytes.as_chunks_mut::<4>().0 {
            *colors = colors.map(|color| ((u32::from(color) * u32::from(*alpha) + 127) / 255) as u8);
        }
        bytes
    }

    /// Converts the result of `glReadPixels`, which is premultiplied and has its bottom row first.
    pub(crate) fn from_framebuffer(size: UVec2, mut bytes: Vec<u8>) -> Self {
        let mut rows = bytes.chunks_exact_mut(size.x.max(1) as usize * 4);
        while let (Some(bottom), Some(top)) = (rows.next(), rows.next_back()) {
            bottom.swap_with_slice(top);
        }
        Self { size, bytes }.unpremultiplied()
    }

    /// Converts an image whose bytes are premultiplied to straight alpha.
    pub(crate) fn unpremultiplied(mut self) -> Self {
        for [colors @ .., alpha] in self.pixels_mut() {
            let alpha = u32::from(*alpha);
            if alpha < 255 {
                *colors =
                    colors.map(|c| (u32::from(c) * 255 + alpha / 2).checked_div(alpha).unwrap_or(0).min(255) as u8);
            }
        }
        self
    }
}
