//! An emitter's texture: the image file that a `.plist` names, the image embedded in it, or the default dot.

use crate::io::property_list::PlistDict;
use crate::{Ctx, Error, ErrorKind, Image, Result, Texture, UVec2, Vec2, limits};
use flate2::read::{GzDecoder, ZlibDecoder};
use std::io::Read;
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
    pub fn load(cx: &Ctx, path: &Path, file: PlistDict<'_>) -> Result<Self> {
        let named = file.text("textureFileName")?.map(|name| load_named(cx, &cx.find_referenced_file(name, path)));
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
    let check = |size: UVec2| {
        if size.max_element() > MAX_EMBEDDED_SIDE {
            let message = format!("the image is {}×{} px; the limit is {MAX_EMBEDDED_SIDE} px a side", size.x, size.y);
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(())
    };
    let is_tiff = file.starts_with(b"II*\0") || file.starts_with(b"MM\0*");
    let image = if is_tiff { Image::decode_tiff(&file, &check)? } else { Image::decode_checked(&file, &check)? };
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
