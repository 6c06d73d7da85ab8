//! The picture that a particle file holds in `textureImageData`.

use super::file::FileTexture;
use crate::assets::{Image, Texture};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits;
use crate::base::limits::{EMBEDDED_IMAGE_BYTES, EMBEDDED_IMAGE_SIDE};
use flate2::read::{GzDecoder, ZlibDecoder};
use image::{ImageError, ImageFormat, ImageReader};
use std::io::{Cursor, Read};

/// `data` is a PNG, JPEG or TIFF file, as it is or in gzip or zlib.
pub(crate) fn decode_embedded(data: &[u8]) -> Result<FileTexture> {
    let file = match data {
        [0x1f, 0x8b, ..] => inflate(GzDecoder::new(data))?,
        [method, ..] if method & 0x0f == 8 => inflate(ZlibDecoder::new(data))?,
        _ => data.to_vec(),
    };
    let format = image::guess_format(&file)
        .map_err(|_| Error::new(ErrorKind::Image, "this is not a PNG, JPEG or TIFF image"))?;
    let reader = || ImageReader::with_format(Cursor::new(&file), format);
    let damaged = |cause: ImageError| Error::new(ErrorKind::Image, format!("the image is damaged: {cause}"));
    let (width, height) = reader().into_dimensions().map_err(damaged)?;
    if width.max(height) > EMBEDDED_IMAGE_SIDE {
        let message = format!("the image is {width}×{height} px; the limit is {EMBEDDED_IMAGE_SIDE} px a side");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    let image = if format == ImageFormat::Tiff {
        let image = Image::from_rgba(width, height, reader().decode().map_err(damaged)?.into_rgba8().into_raw())?;
        if has_straight_alpha(&file) == Some(true) { image } else { image.unpremultiplied() }
    } else {
        Image::decode(&file).map_err(Error::malformed)?
    };
    Ok(FileTexture { texture: Texture::of_image(image), is_straight_in_cocos: is_gray_png(&file) })
}

pub(crate) fn is_gray_png(file: &[u8]) -> bool {
    const COLOR_TYPE_AT: usize = 25;
    const GRAY_WITH_ALPHA: u8 = 4;
    file.starts_with(b"\x89PNG") && file.get(COLOR_TYPE_AT) == Some(&GRAY_WITH_ALPHA)
}

fn inflate(decoder: impl Read) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    match decoder.take(EMBEDDED_IMAGE_BYTES as u64 + 1).read_to_end(&mut file) {
        Ok(..=EMBEDDED_IMAGE_BYTES) => Ok(file),
        Ok(_) => Err(limits::too_many_bytes("the inflated image", EMBEDDED_IMAGE_BYTES)),
        Err(cause) => Err(Error::malformed(format!("the compressed image is damaged: {cause}"))),
    }
}

/// The decoder does not tell. As for libtiff, which Cocos uses, a TIFF that does not say so is premultiplied.
fn has_straight_alpha(tiff: &[u8]) -> Option<bool> {
    const EXTRA_SAMPLES: usize = 338;
    const UNASSOCIATED_ALPHA: usize = 2;
    let number = |at: usize, length: usize| {
        let (bytes, append) = (tiff.get(at..)?.get(..length)?.iter(), |sum, byte: &u8| sum << 8 | usize::from(*byte));
        Some(if tiff.starts_with(b"MM") { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + 12 * index);
    let entry = entries.find(|entry| number(*entry, 2) == Some(EXTRA_SAMPLES))?;
    Some(number(entry + 8, 2)? == UNASSOCIATED_ALPHA)
}
