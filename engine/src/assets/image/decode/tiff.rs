//! TIFF, which Particle Designer embeds in its files. Only emitters call this, so other games do not link the decoder.

use super::{SizeCheck, damaged, widen};
use crate::{Error, ErrorKind, Image, Result, limits};
use glam::UVec2;
use std::io::Cursor;
use tiff::{ColorType, decoder::DecodingResult, tags::Tag};

impl Image {
    /// As in Cocos, the file's alpha counts as premultiplied unless it says otherwise.
    pub(crate) fn decode_tiff(file: &[u8], check: SizeCheck<'_>) -> Result<Self> {
        const UNASSOCIATED_ALPHA: u16 = 2;
        let mut decoder = tiff::decoder::Decoder::new(Cursor::new(file)).map_err(damaged)?;
        let size = decoder.dimensions().map_err(damaged)?.into();
        check(size).and_then(|()| limits::check_size("image", size, u32::MAX))?;
        let color = decoder.colortype().map_err(damaged)?;
        let mut samples = DecodingResult::U8(Vec::new());
        let is_planar = decoder.read_image_to_buffer(&mut samples).map_err(damaged)?.planes > 1;
        let bytes = tiff_bytes(&samples, size, color, is_planar).ok_or_else(|| {
            let bits = color.bit_depth();
            let message = format!("this kind of {bits}-bit TIFF is not supported; save it as RGBA, or as a PNG");
            Error::new(ErrorKind::Image, message)
        })?;
        let mut image = Self::blank(size)?;
        widen(&bytes, image.pixels_mut());
        let extra_samples = decoder.get_tag_u16_vec(Tag::ExtraSamples).unwrap_or_default();
        Ok(if extra_samples.first() == Some(&UNASSOCIATED_ALPHA) { image } else { image.unpremultiplied() })
    }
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
