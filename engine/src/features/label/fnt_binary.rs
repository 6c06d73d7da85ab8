//! Parses the binary form of a `.fnt` file: typed blocks of little-endian numbers.

use super::fnt::{BitmapGlyph, FntCommon, FntFile};
use super::font::cut_short;
use crate::io::text;
use crate::{Error, Rect, Result, Vec2};

const VERSION: u8 = 3;
const INFO_BLOCK: u8 = 1;
const COMMON_BLOCK: u8 = 2;
const PAGES_BLOCK: u8 = 3;
const CHARS_BLOCK: u8 = 4;
const KERNING_BLOCK: u8 = 5;
/// The "packed" flag is bit 7, but tools disagree about which end of the byte that is.
const PACKED_BITS: u8 = 0b1000_0001;

/// `file` is what follows the signature, `BMF`.
pub(super) fn parse(file: &[u8]) -> Result<FntFile> {
    let mut file = FntBytes(file);
    let [version] = file.take()?;
    if version != VERSION {
        let message = format!("this binary BMFont is of version {version}; export it as version {VERSION}, or as text");
        return Err(Error::malformed(message));
    }
    let mut fnt = FntFile::default();
    while !file.0.is_empty() {
        let [kind] = file.take()?;
        let length = file.u32()? as usize;
        read_block(kind, FntBytes(file.0.split_off(..length).ok_or_else(cut_short)?), &mut fnt)?;
    }
    Ok(fnt)
}

fn read_block(kind: u8, mut block: FntBytes<'_>, fnt: &mut FntFile) -> Result {
    match kind {
        INFO_BLOCK => fnt.size = block.i16()?,
        COMMON_BLOCK => {
            let line_height = block.u16()?;
            let base = block.u16()?;
            let [_page_size_and_count @ .., flags] = block.take::<7>()?;
            let is_packed = flags & PACKED_BITS != 0;
            fnt.common = Some(FntCommon { line_height, base, is_packed, describes_channels: true });
        }
        PAGES_BLOCK => {
            for (name, id) in block.0.split(|byte| *byte == 0).filter(|name| !name.is_empty()).zip(0..) {
                fnt.add_page(id, &text::decode(name).text)?;
            }
        }
        CHARS_BLOCK => {
            while !block.0.is_empty() {
                let id = block.u32()?;
                let texels = Rect::new(block.u16()?, block.u16()?, block.u16()?, block.u16()?);
                let offset = Vec2::new(block.i16()?, block.i16()?);
                let advance = block.i16()?;
                let [page, _channel] = block.take()?;
                fnt.add_glyph(id, BitmapGlyph { texels, offset, advance, page: page.into() });
            }
        }
        KERNING_BLOCK => {
            while !block.0.is_empty() {
                fnt.add_kerning(block.u32()?, block.u32()?, block.i16()?);
            }
        }
        _ => {}
    }
    Ok(())
}

/// The bytes that are still to be read. Every 16-bit number is a length, and so is returned as an `f32`.
struct FntBytes<'a>(&'a [u8]);

impl FntBytes<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.0.split_off(..N).and_then(<[u8]>::first_chunk).copied().ok_or_else(cut_short)
    }

    fn u32(&mut self) -> Result<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn u16(&mut self) -> Result<f32> {
        self.take().map(|bytes| u16::from_le_bytes(bytes).into())
    }

    fn i16(&mut self) -> Result<f32> {
        self.take().map(|bytes| i16::from_le_bytes(bytes).into())
    }
}
