//! What the engine does to an image's pixels.

use super::Image;
use crate::base::geometry::{Bounds, PixelRect};
use glam::UVec2;
use std::ops::Range;

impl Image {
    pub(crate) fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.bytes.as_chunks_mut().0
    }

    /// Every pixel is clear. The caller has checked the size.
    pub(crate) fn blank(size: UVec2) -> Self {
        Self { size, bytes: vec![0; size.element_product() as usize * 4] }
    }

    /// The pixels of each row of `region`, which counts from the top left.
    pub(crate) fn rows_of(&self, PixelRect { origin, size }: PixelRect) -> impl Iterator<Item = Range<usize>> + use<> {
        let width = self.size.x;
        let starts = (origin.y..origin.y + size.y).map(move |row| (row * width + origin.x) as usize);
        starts.map(move |start| start..start + size.x as usize)
    }

    pub(crate) fn part(&self, region: PixelRect) -> Self {
        let rows = self.rows_of(region).map(|row| &self.bytes[row.start * 4..row.end * 4]);
        Self { size: region.size, bytes: rows.collect::<Vec<_>>().concat() }
    }

    /// Around the pixels of `region` that are not clear. It reads little more than the margins.
    pub(crate) fn inked_part(&self, region: PixelRect) -> Bounds {
        let (pixels, is_inked) = (self.bytes.as_chunks::<4>().0, |pixel: &[u8; 4]| pixel[3] > 0);
        let rows = (region.origin.y..).zip(self.rows_of(region)).filter_map(|(y, row)| {
            let (first, last) =
                (pixels[row.clone()].iter().position(is_inked)?, pixels[row].iter().rposition(is_inked)?);
            let [min, max] = [first, last].map(|x| UVec2::new(region.origin.x + x as u32, y).as_vec2());
            Some(Bounds { min, max: max + 1.0 })
        });
        rows.fold(Bounds::EMPTY, Bounds::union)
    }

    /// Larger by `border` on each side.
    pub(crate) fn with_edge_repeated(&self, border: u32) -> Self {
        let (size, rows) = (self.size + 2 * border, self.bytes.chunks_exact(self.size.x as usize * 4));
        let mut bytes = Vec::with_capacity(size.element_product() as usize * 4);
        for row in (0..size.y).filter_map(|y| rows.clone().nth(y.saturating_sub(border).min(self.size.y - 1) as usize))
        {
            (0..border).for_each(|_| bytes.extend(&row[..4]));
            bytes.extend(row);
            (0..border).for_each(|_| bytes.extend(&row[row.len() - 4..]));
        }
        Self { size, bytes }
    }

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

    /// From what GL reads back: premultiplied, bottom row first.
    pub(crate) fn from_framebuffer(size: UVec2, mut bytes: Vec<u8>) -> Self {
        let mut rows = bytes.chunks_exact_mut(size.x.max(1) as usize * 4);
        while let (Some(bottom), Some(top)) = (rows.next(), rows.next_back()) {
            bottom.swap_with_slice(top);
        }
        Self { size, bytes }.unpremultiplied()
    }

    /// Makes bytes that were premultiplied straight.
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
