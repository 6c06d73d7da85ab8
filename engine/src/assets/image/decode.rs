//! Decodes PNG, JPEG and WebP files to upright RGBA; and TIFF, which Particle Designer embeds in its files.
//!
//! This calls each format's decoder directly. The `image` crate wraps the same decoders, but takes far longer to build.

use super::Image;
use crate::base::limits::{PIXELS_PER_BYTE, SMALL_FILE_PIXELS};
use crate::{Error, ErrorKind, Result, limits};
use glam::UVec2;
use std::fmt::Display;
use std::io::Cursor;
use tiff::{ColorType, decoder::DecodingResult, tags::Tag};
use zune_jpeg::zune_core::{bytestream::ZCursor, options::DecoderOptions};

/// Receives the size from an image's header, and may refuse it before any pixels are decoded.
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

    /// As in Cocos, the file's alpha counts as premultiplied unless it says otherwise.
    pub(crate) fn decode_tiff(file: &[u8], check: SizeCheck<'_>) -> Result<Self> {
        const UNASSOCIATED_ALPHA: u16 = 2;
        let mut decoder = tiff::decoder::Decoder::new(Cursor::new(file)).map_err(damaged)?;
        let size = decoder.dimensions().map_err(damaged)?.into();
        check(size).and_then(|()| limits::check_size("image", size, u32::MAX))?;
        let color = decoder.colortype().map_err(damaged)?;
        let mut samples = DecodingResult::U8(Vec::new());
        let is_planar = decoder.read_image_to_buffer(&mut samples).map_err(damaged)?.planes > 1;
        let bytes = tiff_bytes(&samples, size, color, is_planar);
        let image = Self::from_samples(size, bytes.ok_or_else(|| damaged(format!("{color:?} is not supported")))?)?;
        let extra_samples = decoder.get_tag_u16_vec(Tag::ExtraSamples).unwrap_or_default();
        Ok(if extra_samples.first() == Some(&UNASSOCIATED_ALPHA) { image } else { image.unpremultiplied() })
    }

    /// `samples` has a byte for each channel of each pixel: grey, grey and alpha, RGB, or RGBA.
    fn from_samples(size: UVec2, samples: Vec<u8>) -> Result<Self> {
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
    // The decoder converts every colour space to RGB. It reads a `Vec`, as the TIFF decoder's does, so that this large
    // generic type is compiled only once.
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(file.to_vec()), options);
    decoder.decode_headers().map_err(damaged)?;
    let size = decoder.info().map_or(UVec2::ZERO, |info| UVec2::new(info.width.into(), info.height.into()));
    check(size)?;
    if size.element_product() as usize > file.len().saturating_mul(JPEG_PIXELS_PER_BYTE) {
        return Err(damaged(format!("no JPEG holds {}×{} px in {} bytes", size.x, size.y, file.len())));
    }
    let exif = decoder.exif().cloned();
    Ok(apply_orientation(Image::from_samples(size, decoder.decode().map_err(damaged)?)?, exif.as_deref()))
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

/// Returns a byte for each channel of each pixel, with CMYK converted to RGB.
fn tiff_bytes(samples: &DecodingResult, size: UVec2, color: ColorType, is_planar: bool) -> Option<Vec<u8>> {
    let width = size.x as usize;
    let pixels = size.element_product() as usize;
    let channels = usize::from(color.num_samples());
    let max = if color.bit_depth() == 32 { 1.0 } else { f32::from(color.bit_depth()).exp2() - 1.0 };
    let sample = |pixel: usize, channel: usize| {
        let index = if is_planar { channel * pixels + pixel } else { pixel * channels + channel };
        match (samples, color.bit_depth()) {
            (DecodingResult::U8(bits), 1) if channels == 1 => {
                // Each row starts on a byte.
                let bit = pixel / width * width.next_multiple_of(8) + pixel % width;
                bits.get(bit / 8).map(|byte| f32::from(byte >> (7 - bit % 8) & 1))
            }
            (DecodingResult::U8(values), 8) => values.get(index).copied().map(f32::from),
            (DecodingResult::U16(values), 16) => values.get(index).copied().map(f32::from),
            (DecodingResult::F32(values), 32) => values.get(index).copied(),
            _ => None,
        }
    };
    let is_cmyk = match color {
        ColorType::Gray(_) | ColorType::GrayA(_) | ColorType::RGB(_) | ColorType::RGBA(_) => false,
        ColorType::CMYK(_) => true,
        _ => return None,
    };
    let byte = |pixel, channel| {
        let value = sample(pixel, channel)?;
        let value = if is_cmyk { ((max - value) * (1.0 - sample(pixel, 3)? / max)).floor() } else { value };
        Some(((value / max).min(1.0) * 255.0).round() as u8)
    };
    let output_channels = if is_cmyk { 3 } else { channels };
    (0..pixels * output_channels).map(|index| byte(index / output_channels, index % output_channels)).collect()
}

/// Rotates or mirrors a photo, as its EXIF orientation says.
fn apply_orientation(image: Image, exif: Option<&[u8]>) -> Image {
    let Some(orientation @ 2..=8) = exif.and_then(read_orientation) else { return image };
    let is_transposed = orientation >= 5;
    let flips_x = matches!(orientation, 2 | 3 | 7 | 8);
    let flips_y = matches!(orientation, 3 | 4 | 6 | 7);
    let Image { size, bytes } = image;
    let mut upright = Image::blank(if is_transposed { UVec2::new(size.y, size.x) } else { size });
    let pixels = upright.pixels_mut();
    for (y, row) in (0..).zip(bytes.as_chunks().0.chunks_exact(size.x as usize)) {
        let y = if flips_y { size.y - 1 - y } else { y };
        for (x, pixel) in (0..).zip(row) {
            let x = if flips_x { size.x - 1 - x } else { x };
            pixels[if is_transposed { x * size.y + y } else { y * size.x + x } as usize] = *pixel;
        }
    }
    upright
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

fn damaged(cause: impl Display) -> Error {
    Error::new(ErrorKind::Image, format!("the image is damaged: {cause}"))
}
