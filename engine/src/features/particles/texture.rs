//! An emitter's texture: the image file that a `.plist` names, the image embedded in it, or the default dot.

use crate::io::property_list::Table;
use crate::{Ctx, Error, ErrorKind, Image, Result, Texture, Vec2, limits};
use flate2::read::{GzDecoder, ZlibDecoder};
use image::{ImageError, ImageFormat, ImageReader};
use std::io::{Cursor, Read};
use std::path::Path;

/// An embedded image is compressed twice, so a tiny `.plist` could ask for gigabytes. These are its limits.
const MAX_INFLATED_BYTES: usize = 32 << 20;
const MAX_EMBEDDED_SIDE: u32 = 2048;

pub(super) struct EmitterTexture {
    pub texture: Texture,
    /// Whether Cocos would leave the image's alpha straight. It premultiplies every image but a greyscale PNG.
    pub is_straight_in_cocos: bool,
}

impl EmitterTexture {
    /// `file` is the content of the `.plist` at `path`.
    pub fn load(cx: &Ctx, path: &Path, file: Table<'_>) -> Result<Self> {
        let named = file.text("textureFileName")?.map(|name| load_named(cx, &cx.place_of(name, path)));
        if !matches!(named, Some(Ok(_)))
            && let Some(data) = file.data("textureImageData")?
        {
            return decode_embedded(&data).map_err(|cause| cause.in_part("`textureImageData`"));
        }
        let default = || Ok(Self { texture: soft_dot(), is_straight_in_cocos: false });
        named.unwrap_or_else(default).map_err(|cause| cause.in_part("its texture"))
    }
}

pub(super) fn soft_dot() -> Texture {
    const SIDE: u32 = 64;
    let mut image = Image::blank([SIDE, SIDE].into());
    for (index, texel) in (0..).zip(image.pixels_mut()) {
        let from_center = (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) * (2.0 / SIDE as f32) - 1.0;
        *texel = [255, 255, 255, ((1.0 - from_center.length_squared()).max(0.0).powi(2) * 255.0).round() as u8];
    }
    Texture::of_image(image)
}

fn load_named(cx: &Ctx, path: &Path) -> Result<EmitterTexture> {
    let texture = Texture::load(cx, path)?;
    Ok(EmitterTexture { texture, is_straight_in_cocos: is_gray_png(&cx.read_within(path, limits::IMAGE_FILE_BYTES)?) })
}

/// `data` is a PNG, JPEG or TIFF file, which may be compressed with gzip or zlib.
fn decode_embedded(data: &[u8]) -> Result<EmitterTexture> {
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
    if width.max(height) > MAX_EMBEDDED_SIDE {
        let message = format!("the image is {width}×{height} px; the limit is {MAX_EMBEDDED_SIDE} px a side");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    let image = if format == ImageFormat::Tiff {
        let image = Image::from_rgba(width, height, reader().decode().map_err(damaged)?.into_rgba8().into_raw())?;
        if has_straight_alpha(&file) == Some(true) { image } else { image.unpremultiplied() }
    } else {
        Image::decode(&file).map_err(Error::malformed)?
    };
    Ok(EmitterTexture { texture: Texture::of_image(image), is_straight_in_cocos: is_gray_png(&file) })
}

fn is_gray_png(file: &[u8]) -> bool {
    const COLOR_TYPE_OFFSET: usize = 25;
    const GRAY_WITH_ALPHA: u8 = 4;
    file.starts_with(b"\x89PNG") && file.get(COLOR_TYPE_OFFSET) == Some(&GRAY_WITH_ALPHA)
}

fn inflate(decoder: impl Read) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    match decoder.take(MAX_INFLATED_BYTES as u64 + 1).read_to_end(&mut file) {
        Ok(..=MAX_INFLATED_BYTES) => Ok(file),
        Ok(_) => Err(limits::too_many_bytes("the inflated image", MAX_INFLATED_BYTES)),
        Err(cause) => Err(Error::malformed(format!("the compressed image is damaged: {cause}"))),
    }
}

/// Reads the TIFF's `ExtraSamples` tag, which the decoder does not expose. Without the tag, Cocos's libtiff takes the
/// pixels as premultiplied.
fn has_straight_alpha(tiff: &[u8]) -> Option<bool> {
    const EXTRA_SAMPLES: usize = 338;
    const UNASSOCIATED_ALPHA: usize = 2;
    let append = |sum, byte: &u8| sum << 8 | usize::from(*byte);
    let number = |offset: usize, length: usize| {
        let bytes = tiff.get(offset..)?.get(..length)?.iter();
        Some(if tiff.starts_with(b"MM") { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + 12 * index);
    let entry = entries.find(|entry| number(*entry, 2) == Some(EXTRA_SAMPLES))?;
    Some(number(entry + 8, 2)? == UNASSOCIATED_ALPHA)
}
