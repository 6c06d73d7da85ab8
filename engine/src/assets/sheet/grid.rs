//! Sheets with no file: an image that is divided into equal cells.

use super::{SheetEntry, SheetLayout, check_count};
use crate::assets::frame::FrameRegion;
use crate::{Error, Rect, Result};
use glam::UVec2;

/// How [`SpriteSheet::from_grid`](crate::SpriteSheet::from_grid) cuts an image into equal cells. Lengths are in pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct SheetGrid {
    cell: UVec2,
    margin: UVec2,
    spacing: UVec2,
}

impl SheetGrid {
    /// Cells of this width and height, with nothing around them.
    pub fn new(cell: impl Into<UVec2>) -> Self {
        Self { cell: cell.into(), margin: UVec2::ZERO, spacing: UVec2::ZERO }
    }

    /// The space to the left of the first column, and above the first row.
    pub fn with_margin(self, margin: impl Into<UVec2>) -> Self {
        Self { margin: margin.into(), ..self }
    }

    /// The space between two columns, and between two rows.
    pub fn with_spacing(self, spacing: impl Into<UVec2>) -> Self {
        Self { spacing: spacing.into(), ..self }
    }

    pub(crate) fn layout(&self, image: UVec2) -> Result<SheetLayout> {
        let Self { cell, margin, spacing } = *self;
        if cell.min_element() == 0 || margin.saturating_add(cell).cmpgt(image).any() {
            return Err(Error::invalid(format!(
                "no cell of {}×{} px fits in the {}×{} px image after a margin of {margin}",
                cell.x, cell.y, image.x, image.y
            )));
        }
        let stride = cell.saturating_add(spacing);
        let counts = (image - margin - cell) / stride + 1;
        check_count(counts.element_product() as usize)?;
        let entry = |index: u32| {
            let origin = margin + UVec2::new(index % counts.x, index / counts.x) * stride;
            SheetEntry::new(
                &index.to_string(),
                FrameRegion::plain(Rect { origin: origin.as_vec2(), size: cell.as_vec2() }),
            )
        };
        Ok(SheetLayout { entries: (0..counts.element_product()).map(entry).collect(), ..SheetLayout::default() })
    }
}
