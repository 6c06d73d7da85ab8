//! WebP. Of an animation, only the first frame is read.

use super::{SizeCheck, cut_short, damaged, exif, read_error, widen_in_place};
use crate::assets::image::memory;
use crate::{Error, Image, Result};
use image_webp::{DecodingError, WebPDecoder};
use std::io::Cursor;

pub(super) fn decode(file: &[u8], check: SizeCheck<'_>) -> Result<Image> {
    // The lossy decoder would silently fill in the rest of a truncated file.
    if file.len() - 8 < u32::from_le_bytes([file[4], file[5], file[6], file[7]]) as usize {
        return Err(cut_short());
    }
    let mut decoder = WebPDecoder::new(Cursor::new(file)).map_err(reworded)?;
    let size = decoder.dimensions().into();
    check(size)?;
    let exif = decoder.exif_metadata().map_err(reworded)?;
    let mut image = Image::blank(size)?;
    memory::check_available(working_bytes_per_pixel(&mut decoder).saturating_mul(size.element_product() as usize))?;
    let length = decoder.output_buffer_size().unwrap_or(0);
    decoder.read_image(&mut image.bytes[..length]).map_err(reworded)?;
    widen_in_place(&mut image, length);
    exif::apply_orientation(image, exif.as_deref())
}

/// What the decoder allocates beside the image, rounded up.
fn working_bytes_per_pixel(decoder: &mut WebPDecoder<Cursor<&[u8]>>) -> usize {
    match (decoder.is_animated(), decoder.is_lossy(), decoder.has_alpha()) {
        // A frame, and the canvas that it is drawn on.
        (true, ..) => 12,
        // YUV planes, and for alpha a whole lossless image.
        (false, true, false) => 2,
        (false, true, true) => 7,
        // The transforms' tables, and without alpha an RGBA copy.
        (false, false, true) => 1,
        (false, false, false) => 5,
    }
}

fn reworded(cause: DecodingError) -> Error {
    match cause {
        DecodingError::IoError(cause) => read_error(cause),
        // These print their bytes with `Debug`.
        DecodingError::ChunkHeaderInvalid(_) | DecodingError::Vp8MagicInvalid(_) => damaged("a header is invalid"),
        _ => damaged(cause),
    }
}
