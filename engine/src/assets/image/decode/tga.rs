//! Truevision TGA, which is BMFont's default for pages: true colour, grey or with a palette, raw or run-length encoded.

use super::{SizeCheck, channel_to_byte, cut_short, damaged};
use crate::{Image, Result};
use glam::{BVec2, UVec2};

const HEADER_BYTES: usize = 18;

struct TgaHeader {
    /// The length of the comment that follows the header.
    id_bytes: usize,
    kind: TgaKind,
    is_run_length_encoded: bool,
    /// The index of the palette's first entry.
    palette_start: usize,
    palette_length: usize,
    palette_entry_bytes: usize,
    size: UVec2,
    pixel_bytes: usize,
    alpha_bits: u8,
    /// The axes along which the pixels are stored backwards.
    flipped: BVec2,
}

#[derive(Clone, Copy)]
enum TgaKind {
    Indexed,
    TrueColor,
    Gray,
}

impl TgaHeader {
    /// `None` unless the fields make sense together, which is the only way to recognise the format.
    fn parse(file: &[u8]) -> Option<Self> {
        const RIGHT_TO_LEFT: u8 = 0x10;
        const TOP_TO_BOTTOM: u8 = 0x20;
        let header @ [id_bytes, has_palette, image_type, _, _, _, _, entry_bits, .., pixel_bits, descriptor] =
            *file.first_chunk::<HEADER_BYTES>()?;
        let word = |offset: usize| u16::from_le_bytes([header[offset], header[offset + 1]]);
        let is_color_depth = |bits| matches!(bits, 15 | 16 | 24 | 32);
        let kind = match (image_type, has_palette, pixel_bits) {
            (1 | 9, 1, 8 | 16) if is_color_depth(entry_bits) => TgaKind::Indexed,
            (2 | 10, 0 | 1, _) if is_color_depth(pixel_bits) => TgaKind::TrueColor,
            (3 | 11, 0 | 1, 8 | 16) => TgaKind::Gray,
            _ => return None,
        };
        Some(Self {
            id_bytes: id_bytes.into(),
            kind,
            is_run_length_encoded: image_type > 8,
            palette_start: word(3).into(),
            palette_length: if has_palette == 1 { word(5).into() } else { 0 },
            palette_entry_bytes: entry_bits.div_ceil(8).into(),
            size: UVec2::new(word(12).into(), word(14).into()),
            pixel_bytes: pixel_bits.div_ceil(8).into(),
            alpha_bits: descriptor & 0x0f,
            flipped: BVec2::new(descriptor & RIGHT_TO_LEFT != 0, descriptor & TOP_TO_BOTTOM == 0),
        })
    }

    fn pixel(&self, stored: &[u8], palette: &[u8]) -> Result<[u8; 4]> {
        Ok(match self.kind {
            TgaKind::TrueColor => self.color(stored),
            TgaKind::Gray => [stored[0], stored[0], stored[0], stored.get(1).copied().unwrap_or(255)],
            TgaKind::Indexed => {
                let index = little_endian(stored) as usize;
                let mut entries = palette.chunks_exact(self.palette_entry_bytes);
                let entry = index.checked_sub(self.palette_start).and_then(|index| entries.nth(index));
                self.color(entry.ok_or_else(|| damaged(format!("its palette has no colour {index}")))?)
            }
        })
    }

    fn color(&self, stored: &[u8]) -> [u8; 4] {
        match *stored {
            [b, g, r, alpha] => [r, g, b, alpha],
            [b, g, r] => [r, g, b, 255],
            _ => {
                let packed = little_endian(stored);
                let [r, g, b] = [10, 5, 0].map(|shift| channel_to_byte(packed >> shift, 5));
                [r, g, b, if self.alpha_bits == 0 { 255 } else { channel_to_byte(packed >> 15, 1) }]
            }
        }
    }
}

pub(super) fn is_tga(file: &[u8]) -> bool {
    TgaHeader::parse(file).is_some()
}

pub(super) fn decode(mut file: &[u8], check: SizeCheck<'_>) -> Result<Image> {
    const IS_RUN: u8 = 0x80;
    let header = TgaHeader::parse(file).ok_or_else(cut_short)?;
    check(header.size)?;
    let mut take = |length: usize| file.split_off(..length).ok_or_else(cut_short);
    take(HEADER_BYTES + header.id_bytes)?;
    let palette = take(header.palette_length * header.palette_entry_bytes)?;
    let mut image = Image::blank(header.size)?;
    let mut rest = image.pixels_mut();
    while !rest.is_empty() {
        // A file that is not encoded is like one long raw packet.
        let packet = if header.is_run_length_encoded { Some(take(1)?[0]) } else { None };
        let count = packet.map_or(rest.len(), |packet| usize::from(packet & !IS_RUN) + 1).min(rest.len());
        let pixels;
        (pixels, rest) = rest.split_at_mut(count);
        if packet.is_some_and(|packet| packet & IS_RUN != 0) {
            pixels.fill(header.pixel(take(header.pixel_bytes)?, palette)?);
            continue;
        }
        for (pixel, stored) in pixels.iter_mut().zip(take(count * header.pixel_bytes)?.chunks_exact(header.pixel_bytes))
        {
            *pixel = header.pixel(stored, palette)?;
        }
    }
    // Some tools write alpha without declaring it, and others fill an unused channel with zeros.
    if header.alpha_bits < 8 && image.pixels_mut().iter().all(|pixel| pixel[3] == 0) {
        image.pixels_mut().iter_mut().for_each(|pixel| pixel[3] = 255);
    }
    image.flip(header.flipped);
    Ok(image)
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |sum, byte| sum << 8 | u32::from(*byte))
}
