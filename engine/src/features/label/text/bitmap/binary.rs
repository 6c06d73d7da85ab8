//! The binary form of a `.fnt` file: typed blocks of little-endian numbers.

use super::{BitmapGlyph, Common, Description};
use crate::base::error::{Error, Result};
use crate::base::geometry::Rect;
use crate::features::label::text::damaged;
use glam::Vec2;

const VERSION: u8 = 3;
const INFO: u8 = 1;
const COMMON: u8 = 2;
const PAGES: u8 = 3;
const CHARS: u8 = 4;
const KERNING: u8 = 5;
/// Tools differ on the end from which they count "bit 7".
const PACKED: u8 = 0b1000_0001;

/// What is still to be read.
struct Bytes<'a>(&'a [u8]);

/// `file` starts after `BMF`.
pub(super) fn parse(file: &[u8]) -> Result<Description> {
    let (mut file, mut description) = (Bytes(file), Description::default());
    let [version] = file.take()?;
    if version != VERSION {
        let message = format!("this binary BMFont is of version {version}; export it as version {VERSION}, or as text");
        return Err(Error::malformed(message));
    }
    while !file.0.is_empty() {
        let ([kind], length) = (file.take()?, file.u32()?);
        read_block(kind, Bytes(file.0.split_off(..length as usize).ok_or_else(cut_short)?), &mut description)?;
    }
    Ok(description)
}

fn read_block(kind: u8, mut block: Bytes<'_>, description: &mut Description) -> Result {
    match kind {
        INFO => description.size = block.signed()?,
        COMMON => {
            let (line_height, base, [_page_size_and_count @ .., bits]) =
                (block.unsigned()?, block.unsigned()?, block.take::<7>()?);
            description.common =
                Some(Common { line_height, base, is_packed: bits & PACKED != 0, names_channels: true });
        }
        PAGES => {
            for (name, id) in block.0.split(|byte| *byte == 0).filter(|name| !name.is_empty()).zip(0..) {
                description.add_page(id, &String::from_utf8_lossy(name))?;
            }
        }
        CHARS => {
            while !block.0.is_empty() {
                let id = block.u32()?;
                let texels = Rect::new(block.unsigned()?, block.unsigned()?, block.unsigned()?, block.unsigned()?);
                let (offset, advance) = (Vec2::new(block.signed()?, block.signed()?), block.signed()?);
                let [page, _channel] = block.take()?;
                description.add_glyph(id, BitmapGlyph { texels, offset, advance, page: page.into() });
            }
        }
        KERNING => {
            while !block.0.is_empty() {
                description.add_kerning(block.u32()?, block.u32()?, block.signed()?);
            }
        }
        _ => {}
    }
    Ok(())
}

impl Bytes<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let taken;
        (taken, self.0) = self.0.split_first_chunk().ok_or_else(cut_short)?;
        Ok(*taken)
    }

    fn u32(&mut self) -> Result<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn unsigned(&mut self) -> Result<f32> {
        self.take().map(|bytes| u16::from_le_bytes(bytes).into())
    }

    fn signed(&mut self) -> Result<f32> {
        self.take().map(|bytes| i16::from_le_bytes(bytes).into())
    }
}

fn cut_short() -> Error {
    damaged("the file is cut short")
}
