//! PowerVR textures, versions 2 and 3, in the pixel formats that are not block-compressed. Mipmaps are ignored.

use super::{SizeCheck, channel_to_byte, read_error, unsupported};
use crate::{Error, Image, Result};
use glam::{BVec2, UVec2};
use std::io::{self, Read};

/// In both versions, the header is thirteen little-endian words.
pub(super) const HEADER_BYTES: usize = 52;
const VERSION_3: &[u8] = b"PVR\x03";
const VERSION_2: &[u8] = b"PVR!";

struct PvrHeader {
    size: UVec2,
    layout: ChannelLayout,
    /// The axes along which the pixels are stored backwards.
    flipped: BVec2,
    is_premultiplied: bool,
}

/// Each channel's letter and width, as version 3 writes them. `l` is luminance, and an unused channel has no bits.
#[derive(Clone, Copy)]
struct ChannelLayout {
    letters: [u8; 4],
    bits: [u8; 4],
}

pub(super) fn is_pvr(file: &[u8]) -> bool {
    file.starts_with(VERSION_3) || file.get(44..48) == Some(VERSION_2)
}

pub(super) fn decode(file: &mut dyn Read, check: SizeCheck<'_>) -> Result<Image> {
    let words = read_words(file)?;
    let header = if words[0].to_le_bytes() == VERSION_3 { version_3(words, file)? } else { version_2(words)? };
    let PvrHeader { size, layout, flipped, is_premultiplied } = header;
    let pixel_bytes = layout.pixel_bytes()?;
    check(size)?;
    let mut image = Image::blank(size)?;
    let mut stored = vec![0; size.x as usize * pixel_bytes];
    for row in image.rows_mut() {
        file.read_exact(&mut stored).map_err(read_error)?;
        layout.unpack(&stored, row);
    }
    image.flip(flipped);
    image.was_declared_premultiplied = is_premultiplied;
    Ok(if is_premultiplied { image.unpremultiplied() } else { image })
}

fn read_words<const N: usize>(file: &mut dyn Read) -> Result<[u32; N]> {
    let mut words = [[0; 4]; N];
    file.read_exact(words.as_flattened_mut()).map_err(read_error)?;
    Ok(words.map(u32::from_le_bytes))
}

fn version_2([_, height, width, _, flags, ..]: [u32; HEADER_BYTES / 4]) -> Result<PvrHeader> {
    const TWIDDLED: u32 = 1 << 9;
    const FLIPPED: u32 = 1 << 16;
    let (letters, bits) = match flags as u8 {
        0x10 => (*b"rgba", [4, 4, 4, 4]),
        0x11 => (*b"rgba", [5, 5, 5, 1]),
        0x12 => (*b"rgba", [8, 8, 8, 8]),
        0x13 => (*b"rgb\0", [5, 6, 5, 0]),
        0x15 => (*b"rgb\0", [8, 8, 8, 0]),
        0x16 => (*b"l\0\0\0", [8, 0, 0, 0]),
        0x17 => (*b"la\0\0", [8, 8, 0, 0]),
        0x1a => (*b"bgra", [8, 8, 8, 8]),
        0x1b => (*b"a\0\0\0", [8, 0, 0, 0]),
        0x0c | 0x0d | 0x18 | 0x19 | 0x1c | 0x1d => return Err(compressed_with("PVRTC")),
        0x20..=0x24 => return Err(compressed_with("DXT")),
        0x36 => return Err(compressed_with("ETC1")),
        other => return Err(unknown_format(other.into())),
    };
    if flags & TWIDDLED != 0 {
        return Err(unsupported("a twiddled PVR texture"));
    }
    let size = UVec2::new(width, height);
    let flipped = BVec2::new(false, flags & FLIPPED != 0);
    Ok(PvrHeader { size, layout: ChannelLayout { letters, bits }, flipped, is_premultiplied: false })
}

/// Also reads the metadata that follows the header.
fn version_3(words: [u32; HEADER_BYTES / 4], file: &mut dyn Read) -> Result<PvrHeader> {
    const PREMULTIPLIED: u32 = 1 << 1;
    let [_, flags, format, bits, _, _, height, width, .., metadata_bytes] = words;
    if bits == 0 {
        return Err(match format {
            0..=5 => compressed_with("PVRTC"),
            6 => compressed_with("ETC1"),
            7..=15 => compressed_with("DXT or BC"),
            22..=26 => compressed_with("ETC2"),
            27..=50 => compressed_with("ASTC"),
            other => unknown_format(other),
        });
    }
    Ok(PvrHeader {
        size: UVec2::new(width, height),
        layout: ChannelLayout { letters: format.to_le_bytes(), bits: bits.to_le_bytes() },
        flipped: read_orientation(&mut file.take(metadata_bytes.into()))?,
        is_premultiplied: flags & PREMULTIPLIED != 0,
    })
}

/// Reads all of `metadata`. Each entry is its author's tag, a key, a length, and that many bytes.
fn read_orientation(metadata: &mut dyn Read) -> Result<BVec2> {
    const ORIENTATION: u32 = 3;
    let mut flipped = [0; 2];
    while let Ok([author, key, length]) = read_words(metadata) {
        let mut value = metadata.take(length.into());
        if author.to_le_bytes() == VERSION_3 && key == ORIENTATION && length >= 2 {
            value.read_exact(&mut flipped).map_err(read_error)?;
        }
        io::copy(&mut value, &mut io::sink()).map_err(read_error)?;
    }
    Ok(flipped.map(|axis| axis != 0).into())
}

impl ChannelLayout {
    /// Each channel's letter and width.
    fn channels(self) -> impl Iterator<Item = (u8, u8)> {
        self.letters.into_iter().zip(self.bits).filter(|(_, bits)| *bits > 0)
    }

    /// Whether the channels share one 16-bit word, from its top bit down. If not, each is a byte.
    fn is_packed(self) -> bool {
        self.channels().any(|(_, bits)| bits != 8)
    }

    fn pixel_bytes(self) -> Result<usize> {
        let total: usize = self.channels().map(|(_, bits)| usize::from(bits)).sum();
        let is_known = self.channels().all(|(letter, bits)| b"rgbali".contains(&letter) && bits <= 8);
        if !is_known || (self.is_packed() && total != 16) {
            let name = |(letter, bits): (u8, u8)| format!("{}{bits}", letter.escape_ascii());
            let format: String = self.channels().map(name).collect();
            return Err(unsupported(format!("a PVR texture in the pixel format `{format}`")));
        }
        Ok(total / 8)
    }

    /// As in GL, a missing colour is 0, and a missing alpha is 255.
    fn unpack(self, stored: &[u8], row: &mut [[u8; 4]]) {
        let pixel_bytes = stored.len() / row.len();
        let is_packed = self.is_packed();
        row.fill([0, 0, 0, 255]);
        let mut bits_used = 0;
        for (index, (letter, bits)) in self.channels().enumerate() {
            bits_used += bits;
            let targets = match letter {
                b'r' => 0..1,
                b'g' => 1..2,
                b'b' => 2..3,
                b'a' => 3..4,
                _ => 0..3,
            };
            for target in targets {
                for (pixel, stored) in row.iter_mut().zip(stored.chunks_exact(pixel_bytes)) {
                    pixel[target] = if is_packed {
                        channel_to_byte(u32::from(u16::from_le_bytes([stored[0], stored[1]]) >> (16 - bits_used)), bits)
                    } else {
                        stored[index]
                    };
                }
            }
        }
    }
}

fn compressed_with(method: &str) -> Error {
    unsupported(format!("a PVR texture compressed with {method}"))
}

fn unknown_format(number: u32) -> Error {
    unsupported(format!("a PVR texture in pixel format {number}"))
}
