//! JPEG.

use super::{SizeCheck, cut_short, damaged, exif, widen_in_place};
use crate::assets::image::memory;
use crate::{Error, Image, Result};
use glam::UVec2;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::{bytestream::ZCursor, options::DecoderOptions};

/// No valid JPEG is denser: a block takes at least one bit, and with chroma subsampling covers at most 128 pixels.
const MOST_PIXELS_PER_BYTE: usize = 8 * 128;

pub(super) fn decode(file: &[u8], check: SizeCheck<'_>) -> Result<Image> {
    if !has_end_marker(file) {
        return Err(cut_short());
    }
    let options = DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    // The decoder converts every colour space to RGB. It reads a `Vec`, as the TIFF decoder's does, so that this large
    // generic type is compiled only once.
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(memory::copy_of(file)?), options);
    decoder.decode_headers().map_err(reworded)?;
    let size = decoder.info().map_or(UVec2::ZERO, |info| UVec2::new(info.width.into(), info.height.into()));
    check(size)?;
    if size.element_product() as usize > file.len().saturating_mul(MOST_PIXELS_PER_BYTE) {
        return Err(damaged(format!("no JPEG holds {}×{} px in {} bytes", size.x, size.y, file.len())));
    }
    let exif = decoder.exif().cloned();
    let mut image = Image::blank(size)?;
    let length = decoder.output_buffer_size().unwrap_or(0).min(image.bytes.len());
    decoder.decode_into(&mut image.bytes[..length]).map_err(reworded)?;
    drop(decoder);
    widen_in_place(&mut image, length);
    exif::apply_orientation(image, exif.as_deref())
}

/// The decoder prints some of its errors with `Debug`.
fn reworded(cause: DecodeErrors) -> Error {
    match cause {
        // A progressive JPEG's coefficients are as large as its pixels.
        DecodeErrors::FormatStatic(reason) if reason.starts_with("Could not allocate") => {
            memory::refused("decoding the JPEG")
        }
        DecodeErrors::FormatStatic(reason) => damaged(reason),
        DecodeErrors::Format(reason) => damaged(reason),
        DecodeErrors::IoErrors(_) | DecodeErrors::ExhaustedData => cut_short(),
        _ => damaged(cause),
    }
}

/// The JPEG decoder would silently fill in the rest of a truncated file.
fn has_end_marker(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // Skip the header segments, because an embedded thumbnail has an end marker of its own.
    let mut rest = &jpeg[2..];
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let length = if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}
