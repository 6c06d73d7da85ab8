//! Emitters from files.

use super::emitter::{Emitter, FileTexture, decode_embedded, is_gray_png};
use crate::assets::Texture;
use crate::base::error::Result;
use crate::base::limits::{self, PROPERTY_LIST_BYTES};
use crate::io::property_list::{PropertyList, Table};
use crate::runtime::Ctx;
use std::path::Path;

impl Emitter {
    /// Loads a Cocos particle `.plist`, as Particle Designer and its like write. Each call reads the file again.
    ///
    /// The texture is the file that it names, else the picture that it holds. With neither it is the soft dot.
    ///
    /// # Errors
    /// If the file or its texture is missing or damaged, or it asks for more than 100,000 particles.
    pub fn load(cx: &Ctx, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let list = PropertyList::parse(&cx.read_within(path, PROPERTY_LIST_BYTES)?);
        let emitter = list.and_then(|list| Self::read(list.top(), || find_texture(cx, path, list.top())));
        emitter.map_err(|error| error.in_file(path))
    }
}

fn find_texture(cx: &Ctx, emitter: &Path, file: Table<'_>) -> Result<Option<FileTexture>> {
    const EMBEDDED: &str = "textureImageData";
    let named = file.text("textureFileName")?.map(|name| load_texture(cx, &cx.place_of(name, emitter)));
    if !matches!(named, Some(Ok(_)))
        && let Some(data) = file.data(EMBEDDED)?
    {
        return decode_embedded(&data).map(Some).map_err(|cause| cause.in_part(format!("`{EMBEDDED}`")));
    }
    named.transpose().map_err(|cause| cause.in_part("its texture"))
}

fn load_texture(cx: &Ctx, path: &Path) -> Result<FileTexture> {
    let texture = Texture::load(cx, path)?;
    Ok(FileTexture { texture, is_straight_in_cocos: is_gray_png(&cx.read_within(path, limits::IMAGE_FILE_BYTES)?) })
}
