//! Turns a photo upright, as its EXIF orientation says.

use crate::{Image, Result};
use glam::UVec2;

pub(super) fn apply_orientation(image: Image, exif: Option<&[u8]>) -> Result<Image> {
    let Some(orientation @ 2..=8) = exif.and_then(read_orientation) else { return Ok(image) };
    let is_transposed = orientation >= 5;
    let flips_x = matches!(orientation, 2 | 3 | 7 | 8);
    let flips_y = matches!(orientation, 3 | 4 | 6 | 7);
    let size = image.size;
    let mut upright = Image::blank(if is_transposed { UVec2::new(size.y, size.x) } else { size })?;
    let pixels = upright.pixels_mut();
    for (y, row) in (0..).zip(image.bytes.as_chunks().0.chunks_exact(size.x as usize)) {
        let y = if flips_y { size.y - 1 - y } else { y };
        for (x, pixel) in (0..).zip(row) {
            let x = if flips_x { size.x - 1 - x } else { x };
            pixels[if is_transposed { x * size.y + y } else { y * size.x + x } as usize] = *pixel;
        }
    }
    Ok(upright)
}

/// EXIF is a TIFF header, and a directory of 12-byte entries: a tag, a type, a count and a value.
fn read_orientation(exif: &[u8]) -> Option<usize> {
    const ORIENTATION: usize = 0x112;
    const SHORT: usize = 3;
    let is_big_endian = exif.starts_with(b"MM\0*");
    if !is_big_endian && !exif.starts_with(b"II*\0") {
        return None;
    }
    let append = |sum, byte: &u8| sum << 8 | usize::from(*byte);
    let number = |offset: usize, length: usize| {
        let bytes = exif.get(offset..)?.get(..length)?.iter();
        Some(if is_big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + 12 * index);
    let header = |entry: usize| Some([number(entry, 2)?, number(entry + 2, 2)?, number(entry + 4, 4)?]);
    number(entries.find(|entry| header(*entry) == Some([ORIENTATION, SHORT, 1]))? + 8, 2)
}
