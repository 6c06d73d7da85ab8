//! Sprite sheets as plain data. A `.plist`, JSON or a grid becomes a [`SheetLayout`], whose pages cut textures into frames.
//!
//! A broken frame or animation keeps its error in place of its data, so that the rest of the sheet stays usable.

mod json;
mod plist;
mod polygons;
mod tags;

pub(crate) use tags::TagList;

use super::frame::FrameRegion;
use crate::base::limits::SHEET_FRAMES;
use crate::io::property_list::PropertyList;
use crate::io::text;
use crate::{Error, ErrorKind, Image, Rect, Result, SpriteFrame, Texture};
use glam::{UVec2, Vec2};
use polygons::PolygonMesh;
use std::cmp::Ordering;

#[derive(Default)]
pub(crate) struct SheetLayout {
    /// Only Phaser 3's format has more than one.
    pub pages: Vec<SheetPage>,
    pub tags: TagList,
    /// The files of PixiJS's multi-pack that hold the other frames.
    pub related_files: Vec<String>,
    pub warnings: Vec<String>,
}

/// One texture, and the frames in it.
#[derive(Default)]
pub(crate) struct SheetPage {
    pub texture: Option<String>,
    /// TexturePacker's `realTextureFileName`, which keeps a suffix such as `-hd`.
    pub real_texture: Option<String>,
    pub is_premultiplied: bool,
    pub entries: Vec<SheetEntry>,
}

/// One frame of a sheet.
pub(crate) struct SheetEntry {
    pub name: String,
    pub aliases: Vec<String>,
    pub seconds: f32,
    shape: Result<FrameShape>,
}

struct FrameShape {
    region: FrameRegion,
    mesh: Option<PolygonMesh>,
}

impl SheetLayout {
    /// Parses any supported format. The content decides which, not the file's name.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = text::decode(bytes).text;
        // JSON that starts with a comment is invalid, but the error should be JSON's.
        let is_json = text.trim_start().starts_with(['{', '[', '/']);
        if is_json { json::read(&text) } else { plist::read(PropertyList::parse(bytes)?.top()) }
    }

    /// Turns the error in a value that the sheet can do without into a warning.
    fn tolerate<T>(&mut self, value: Result<Option<T>>) -> Option<T> {
        value.inspect_err(|cause| self.warnings.push(format!("{cause}; it is ignored"))).ok()?
    }
}

impl SheetPage {
    /// Returns each entry's frame, or why it has none. `longest_side` is the driver's limit, for the atlas that polygon
    /// frames need.
    pub fn cut(&self, texture: &Texture, longest_side: u32) -> Result<Vec<Result<SpriteFrame>>> {
        let image = texture.image().ok_or_else(|| Error::invalid("a sheet cannot be cut from a render texture"))?;
        let shapes: Vec<_> = self.entries.iter().map(|entry| entry.shape.as_ref().ok()).collect();
        let polygon_frames = polygons::repack(&shapes, &image, longest_side)?;
        let transparent = Texture::of_image(Image::texel([0; 4]));
        let rectangle_frame = |entry: &SheetEntry| {
            let region = entry.shape.as_ref().map_err(Error::malformed)?.region;
            // Packers trim a blank picture to nothing.
            if region.stored.size.min_element() == 0.0 {
                let size = region.size.max(Vec2::ONE);
                let blank = FrameRegion { stored: Rect::UNIT, size, offset: Vec2::ZERO, ..region };
                return SpriteFrame::from_region(&transparent, blank);
            }
            SpriteFrame::from_region(texture, region)
        };
        let entries = self.entries.iter().zip(polygon_frames);
        let frames = entries.map(|(entry, polygon_frame)| polygon_frame.unwrap_or_else(|| rectangle_frame(entry)));
        Ok(frames.map(|frame| frame.map_err(|cause| cause.of_kind(ErrorKind::Format))).collect())
    }
}

impl SheetEntry {
    /// A frame's duration in a format that has none. It is Aseprite's default.
    const DEFAULT_SECONDS: f32 = 0.1;

    fn new(name: &str, shape: Result<FrameShape>) -> Self {
        Self { name: name.to_owned(), aliases: Vec::new(), seconds: Self::DEFAULT_SECONDS, shape }
    }
}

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
            let cause = format!("no cell of {}×{} px fits in the {}×{} px image", cell.x, cell.y, image.x, image.y);
            return Err(Error::invalid(format!("{cause} after a margin of {margin}")));
        }
        let stride = cell.saturating_add(spacing);
        let counts = (image - margin - cell) / stride + 1;
        check_count(counts.element_product() as usize, SHEET_FRAMES, "frames")?;
        let entry = |index: u32| {
            let origin = margin + UVec2::new(index % counts.x, index / counts.x) * stride;
            let stored = Rect { origin: origin.as_vec2(), size: cell.as_vec2() };
            SheetEntry::new(&index.to_string(), Ok(FrameShape { region: FrameRegion::plain(stored), mesh: None }))
        };
        let page = SheetPage { entries: (0..counts.element_product()).map(entry).collect(), ..SheetPage::default() };
        Ok(SheetLayout { pages: vec![page], ..SheetLayout::default() })
    }
}

/// Every format describes a rotated frame by its position in the texture and its size before rotation.
fn stored_rect(upright: Rect, rotated: bool) -> Rect {
    if rotated { Rect { size: Vec2::new(upright.size.y, upright.size.x), ..upright } } else { upright }
}

fn check_count(count: usize, limit: usize, what: &str) -> Result {
    if count > limit {
        return Err(Error::new(ErrorKind::Limit, format!("the sheet has {count} {what}; the limit is {limit}")));
    }
    Ok(())
}

/// Compares names with runs of digits taken as numbers, so that `run_2` comes before `run_10`.
pub(crate) fn natural_order(a: &str, b: &str) -> Ordering {
    /// Splits a name into numbers and single other bytes. Without its leading zeros, a longer number is larger.
    fn runs(name: &str) -> impl Iterator<Item = (Option<usize>, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|run| {
            let digits = &run[run.iter().take_while(|digit| **digit == b'0').count()..];
            (run[0].is_ascii_digit().then_some(digits.len()), digits)
        })
    }
    runs(a).cmp(runs(b)).then(a.cmp(b))
}
