//! Sprite sheets as plain data. A parser or a grid makes a [`SheetLayout`], which then cuts a texture into frames.

mod cocos;
mod json;
mod polygons;

use super::frame::FrameRegion;
use crate::base::excerpt;
use crate::base::limits::SHEET_FRAMES;
use crate::io::property_list::PropertyList;
use crate::io::text;
use crate::{Error, ErrorKind, Image, Rect, Result, SpriteFrame, Texture};
use glam::{UVec2, Vec2};
use polygons::PolygonMesh;
use serde::Deserialize;
use std::cmp::Ordering;

#[derive(Default)]
pub(crate) struct SheetLayout {
    pub texture: Option<String>,
    /// TexturePacker's `realTextureFileName`, which keeps a suffix such as `-hd`.
    pub real_texture: Option<String>,
    pub is_premultiplied: bool,
    pub entries: Vec<SheetEntry>,
    pub tags: Vec<AnimationTag>,
}

/// One frame of a sheet.
pub(crate) struct SheetEntry {
    pub name: String,
    pub aliases: Vec<String>,
    pub seconds: f32,
    region: FrameRegion,
    mesh: Option<PolygonMesh>,
}

/// A named range of frames, as it stands in Aseprite's JSON.
#[derive(Deserialize)]
#[serde(expecting = "an object with `name`, `from` and `to`")]
pub(crate) struct AnimationTag {
    pub name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: TagDirection,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum TagDirection {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

impl SheetLayout {
    /// Parses any supported format. The content decides which, not the file's name.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = text::decode(bytes).text;
        let is_json = text.trim_start().starts_with(['{', '[']);
        let layout = if is_json { json::read(&text)? } else { cocos::read(PropertyList::parse(bytes)?.top())? };
        check_count(layout.entries.len()).map(|()| layout)
    }

    /// Returns a frame for each entry. `longest_side` is the driver's limit, for the atlas that polygon frames need.
    pub fn frames(&self, texture: &Texture, longest_side: u32) -> Result<Vec<SpriteFrame>> {
        let image = texture.image().ok_or_else(|| Error::invalid("a sheet cannot be cut from a render texture"))?;
        let polygon_frames = polygons::repack(&self.entries, &image, longest_side)?;
        let transparent = Texture::of_image(Image::texel([0; 4]));
        let rectangle_frame = |SheetEntry { name, region, .. }: &SheetEntry| {
            // Packers trim a blank picture to nothing.
            if region.stored.size.min_element() == 0.0 {
                let size = region.size.max(Vec2::ONE);
                let blank = FrameRegion { stored: Rect::UNIT, size, offset: Vec2::ZERO, ..*region };
                return SpriteFrame::from_region(&transparent, blank);
            }
            SpriteFrame::from_region(texture, *region).map_err(|cause| frame_error(name, cause))
        };
        let entries = self.entries.iter().zip(polygon_frames);
        entries.map(|(entry, polygon_frame)| polygon_frame.map_or_else(|| rectangle_frame(entry), Ok)).collect()
    }
}

impl SheetEntry {
    /// A frame's duration in a format that has none. It is Aseprite's default.
    const DEFAULT_SECONDS: f32 = 0.1;

    fn new(name: &str, region: FrameRegion) -> Self {
        Self { name: name.to_owned(), aliases: Vec::new(), seconds: Self::DEFAULT_SECONDS, region, mesh: None }
    }
}

impl AnimationTag {
    /// The frame indices of one cycle. A ping-pong omits both ends on the way back, so that it loops evenly.
    pub fn indices(&self) -> Vec<usize> {
        let forward = self.from..=self.to;
        let between = self.from + 1..self.to;
        match self.direction {
            TagDirection::Forward => forward.collect(),
            TagDirection::Reverse => forward.rev().collect(),
            TagDirection::Pingpong => forward.chain(between.rev()).collect(),
            TagDirection::PingpongReverse => forward.rev().chain(between).collect(),
        }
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
        check_count(counts.element_product() as usize)?;
        let entry = |index: u32| {
            let origin = margin + UVec2::new(index % counts.x, index / counts.x) * stride;
            let stored = Rect { origin: origin.as_vec2(), size: cell.as_vec2() };
            SheetEntry::new(&index.to_string(), FrameRegion::plain(stored))
        };
        Ok(SheetLayout { entries: (0..counts.element_product()).map(entry).collect(), ..SheetLayout::default() })
    }
}

/// Every format describes a rotated frame by its position in the texture and its size before rotation.
fn stored_rect(upright: Rect, rotated: bool) -> Rect {
    if rotated { Rect { size: Vec2::new(upright.size.y, upright.size.x), ..upright } } else { upright }
}

fn check_count(frames: usize) -> Result {
    if frames > SHEET_FRAMES {
        let message = format!("the sheet has {frames} frames; the limit is {SHEET_FRAMES}");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(())
}

fn frame_error(name: &str, cause: Error) -> Error {
    Error::malformed(format!("the frame `{}`: {cause}", excerpt(name)))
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
