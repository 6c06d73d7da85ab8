//! What a sprite sheet's file says, whichever tool wrote it, and the frames that it cuts from a texture.

mod cocos;
mod grid;
mod json;
mod polygons;

pub use grid::SheetGrid;

use super::frame::{Cut, SpriteFrame};
use super::image::Image;
use super::texture::Texture;
use crate::base::error::{Error, ErrorKind, Result, excerpt};
use crate::base::geometry::Rect;
use crate::base::limits::SHEET_FRAMES;
use crate::io::property_list::{self, PropertyList};
use glam::Vec2;
use polygons::Mesh;
use std::cmp::Ordering;
use std::ops::RangeInclusive;

#[derive(Default)]
pub(crate) struct Layout {
    pub texture: Option<String>,
    /// TexturePacker's name for it, which keeps a suffix such as `-hd`.
    pub real_texture: Option<String>,
    pub is_premultiplied: bool,
    pub entries: Vec<Entry>,
    pub tags: Vec<Tag>,
}

pub(crate) struct Entry {
    pub name: String,
    pub aliases: Vec<String>,
    pub seconds: f32,
    cut: Cut,
    mesh: Option<Mesh>,
}

/// One of Aseprite's named runs of frames.
pub(crate) struct Tag {
    pub name: String,
    frames: RangeInclusive<usize>,
    is_reversed: bool,
    is_ping_pong: bool,
}

impl Layout {
    /// The content decides the format.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = (!property_list::is_binary(bytes)).then(|| encoding_rs::UTF_8.decode(bytes).0);
        let layout = match text.filter(|text| text.trim_start().starts_with(['{', '['])) {
            Some(text) => json::read(&text)?,
            None => cocos::read(PropertyList::parse(bytes)?.top())?,
        };
        check_count(layout.entries.len()).map(|()| layout)
    }

    /// A frame for each entry.
    pub fn cut(&self, texture: &Texture, longest_side: u32) -> Result<Vec<SpriteFrame>> {
        let image = texture.image().ok_or_else(|| Error::invalid("a sheet cannot be cut from a render texture"))?;
        let copies = polygons::copy_out(&self.entries, &image, longest_side)?;
        let clear = Texture::of_image(Image::texel([0; 4]));
        let frame = |(entry @ Entry { cut, .. }, copy): (&Entry, Option<SpriteFrame>)| match copy {
            Some(copy) => Ok(copy),
            // Packers trim a blank picture to nothing.
            None if cut.stored.size.min_element() == 0.0 => {
                let (stored, size) = (Rect::UNIT, cut.size.max(Vec2::ONE));
                SpriteFrame::cut_from(&clear, Cut { stored, size, offset: Vec2::ZERO, ..*cut })
            }
            None => SpriteFrame::cut_from(texture, *cut).map_err(|cause| in_frame(&entry.name, cause)),
        };
        self.entries.iter().zip(copies).map(frame).collect()
    }
}

impl Entry {
    /// Aseprite's own default.
    const SECONDS: f32 = 0.1;

    fn new(name: &str, cut: Cut) -> Self {
        Self { name: name.to_owned(), aliases: Vec::new(), seconds: Self::SECONDS, cut, mesh: None }
    }
}

impl Tag {
    /// One round of it. A ping-pong leaves out both ends on its way back, so that it loops evenly.
    pub fn indices(&self) -> Vec<usize> {
        let mut indices: Vec<usize> = self.frames.clone().collect();
        if self.is_reversed {
            indices.reverse();
        }
        if let (true, [_, between @ .., _]) = (self.is_ping_pong, &indices.clone()[..]) {
            indices.extend(between.iter().rev());
        }
        indices
    }
}

/// Every format gives a turned frame's place in the texture, but its upright size.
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

fn in_frame(name: &str, cause: Error) -> Error {
    Error::malformed(format!("the frame `{}`: {cause}", excerpt(name)))
}

/// Runs of digits compare as numbers, so that `run_2` comes before `run_10`.
pub(crate) fn natural_order(a: &str, b: &str) -> Ordering {
    fn runs(name: &str) -> impl Iterator<Item = (Option<usize>, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|run| {
            let digits = &run[run.iter().take_while(|digit| **digit == b'0').count()..];
            (run[0].is_ascii_digit().then_some(digits.len()), digits)
        })
    }
    runs(a).cmp(runs(b)).then(a.cmp(b))
}
