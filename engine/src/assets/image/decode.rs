//! Decodes PNG, JPEG and WebP files to upright RGBA.
//!
//! This calls each format's decoder directly. The `image` crate wraps the same decoders, but takes far longer to build.

use super::Image;
use super::exif::apply_orientation;
use crate::base::limits::{PIXELS_PER_BYTE, SMALL_FILE_PIXELS};
use crate::{Error, ErrorKind, Result, limits};
use glam::UVec2;
use std::fmt::Display;
use std::io::Cursor;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

/// Is given the size in an image's header, and may refuse it before any pixels are decoded.
type SizeCheck<'a> = &'a dyn Fn(UVec2) -> Result;

impl Image {
    /// As [`decode`](Self::decode), with a limit of the caller's own.
    pub(crate) fn decode_checked(file: &[u8], extra_check: SizeCheck<'_>) -> Result<Self> {
        let check = |size| extra_check(size).and_then(|()| check_declared_size(size, file.len()));
        match file {
            [0x89, b'P', b'N', b'G', b'\r', b'\n', 0x1a, b'\n', ..] => decode_png(file, &check),
            [0xff, 0xd8, 0xff, ..] => decode_jpeg(file, &check),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => decode_webp(file, &check),
            _ => Err(Error::new(ErrorKind::Image, "this is not a PNG, JPEG or WebP image")),
        }
    }

    /// `samples` has a byte for each channel of each pixel: grey, grey and alpha, RGB, or RGBA.
    pub(super) fn from_samples(size: UVec2, samples: Vec<u8>) -> Result<Self> {
        let bytes = match samples.len().checked_div(size.element_product() as usize) {
            Some(1) => expand(&samples, |[gray]| [gray, gray, gray, 255]),
            Some(2) => expand(&samples, |[gray, alpha]| [gray, gray, gray, alpha]),
            Some(3) => expand(&samples, |[r, g, b]| [r, g, b, 255]),
            _ => samples,
        };
        Self::from_rgba(size.x, size.y, bytes)
    }
}

fn expand<const N: usize>(samples: &[u8], to_rgba: impl Fn([u8; N]) -> [u8; 4]) -> Vec<u8> {
    samples.as_chunks().0.iter().map(|pixel| to_rgba(*pixel)).collect::<Vec<_>>().into_flattened()
}

fn decode_png(file: &[u8], check: SizeCheck<'_>) -> Result<Image> {
    // The limit is on the decoder's own buffers, which hold metadata and a few rows.
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(file), png::Limits { bytes: 512 << 20 });
    decoder.set_transformations(png::Transformations::EXPAND);
    let size = decoder.read_header_info().map_err(damaged)?.size().into();
    check(size)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let exif = reader.info().exif_metadata.clone();
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    if reader.next_frame(&mut samples).map_err(damaged)?.bit_depth == png::BitDepth::Sixteen {
        let to_byte = |sample: &[u8; 2]| ((u32::from(u16::from_be_bytes(*sample)) + 128) / 257) as u8;
        samples = samples.as_chunks().0.iter().map(to_byte).collect();
    }
    Ok(apply_orientation(Image::from_samples(size, samples)?, exif.as_deref()))
}

fn decode_jpeg(file: &[u8], check: SizeCheck<'_>) -> Result<Image> {
    // No valid JPEG is denser: a block takes at least one bit, and with chroma subsampling covers at most 128 pixels.
    const JPEG_PIXELS_PER_BYTE: usize = 8 * 128;
    if !has_end_marker(file) {
        return Err(damaged("the file is cut short"));
    }
    let options = DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut headers = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(file), options);
    headers.decode_headers().map_err(damaged)?;
    let size = headers.info().map_or(UVec2::ZERO, |info| UVec2::new(info.width.into(), info.height.into()));
    check(size)?;
    if size.element_product() as usize > file.len().saturating_mul(JPEG_PIXELS_PER_BYTE) {
        return Err(damaged(format!("no JPEG holds {}×{} px in {} bytes", size.x, size.y, file.len())));
    }
    let output = match headers.input_colorspace() {
        Some(same @ (ColorSpace::Luma | ColorSpace::LumaA | ColorSpace::RGBA)) => same,
        _ => ColorSpace::RGB,
    };
    let mut decoder =
        zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(file), options.jpeg_set_out_colorspace(output));
    let image = Image::from_samples(size, decoder.decode().map_err(damaged)?)?;
    Ok(apply_orientation(image, headers.exif().map(Vec::as_slice)))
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

fn decode_webp(file: &[u8], check: SizeCheck<'_>) -> Result<Image> {
    // The lossy decoder would silently fill in the rest of a truncated file.
    if file.len() - 8 < u32::from_le_bytes([file[4], file[5], file[6], file[7]]) as usize {
        return Err(damaged("the file is cut short"));
    }
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(file)).map_err(damaged)?;
    let size = decoder.dimensions().into();
    check(size)?;
    let exif = decoder.exif_metadata().map_err(damaged)?;
    let mut samples = vec![0; decoder.output_buffer_size().unwrap_or(0)];
    decoder.read_image(&mut samples).map_err(damaged)?;
    Ok(apply_orientation(Image::from_samples(size, samples)?, exif.as_deref()))
}

/// A few bytes of header can ask for gigabytes, so the declared size is compared with the file's length.
fn check_declared_size(size: UVec2, file_bytes: usize) -> Result {
    limits::check_size("image", size, u32::MAX)?;
    if size.element_product() as usize > SMALL_FILE_PIXELS.max(file_bytes.saturating_mul(PIXELS_PER_BYTE)) {
        let side = SMALL_FILE_PIXELS.isqrt();
        let limit = format!("past {side}×{side} px, the limit is {PIXELS_PER_BYTE} px to a byte");
        let message = format!("the image is {}×{} px in {file_bytes} bytes; {limit}", size.x, size.y);
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(())
}

pub(super) fn damaged(cause: impl Display) -> Error {
    Error::new(ErrorKind::Image, format!("the image is damaged: {cause}"))
}
