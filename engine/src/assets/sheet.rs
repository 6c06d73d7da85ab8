//! Sprite sheets as plain data. Each format's parser makes a [`SheetLayout`], which then cuts a texture into frames.

mod cocos;
mod grid;
mod json;
mod polygons;

pub use grid::SheetGrid;

use super::frame::FrameRegion;
use crate::base::excerpt;
use crate::base::limits::SHEET_FRAMES;
use crate::io::property_list::PropertyList;
use crate::io::text;
use crate::{Error, ErrorKind, Image, Rect, Result, SpriteFrame, Texture};
use glam::Vec2;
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
        let frame = |(SheetEntry { name, region, .. }, polygon_frame): (&SheetEntry, Option<SpriteFrame>)| {
            match polygon_frame {
                Some(frame) => Ok(frame),
                // Packers trim a blank picture to nothing.
                None if region.stored.size.min_element() == 0.0 => {
                    let size = region.size.max(Vec2::ONE);
                    SpriteFrame::from_region(
                        &transparent,
                        FrameRegion { stored: Rect::UNIT, size, offset: Vec2::ZERO, ..*region },
                    )
                }
                None => SpriteFrame::from_region(texture, *region).map_err(|cause| frame_error(name, cause)),
            }
        };
        self.entries.iter().zip(polygon_frames).map(frame).collect()
    }
}

impl SheetEntry {
    /// The same as Aseprite's.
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
