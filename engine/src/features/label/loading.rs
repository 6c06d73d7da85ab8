//! The public ways to make fonts.

use super::text::Fonts;
use super::text::{BitmapFace, Description, Face, Font, VectorFace};
use crate::assets::Texture;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::limits::FONT_FILE_BYTES;
use crate::runtime::Ctx;
use std::borrow::Cow;
use std::path::Path;
use std::rc::Rc;

impl Font {
    /// The font that a label starts with: Inter, which has Latin, Greek and Cyrillic.
    #[doc(alias = "default")]
    pub fn builtin(cx: &Ctx) -> Self {
        cx.shared::<Fonts>().builtin().clone()
    }

    /// Loads a TTF or OTF file, the first face of a TTC, or a BMFont's `.fnt` (text, XML or binary) with its pages.
    ///
    /// The content decides the format. Each call reads the file, so keep the font for the labels that use it.
    ///
    /// # Errors
    /// If a file is missing, damaged, or larger than 128 MiB.
    pub fn load(cx: &Ctx, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let (file, name) = (cx.read_within(path, FONT_FILE_BYTES)?, path.display().to_string());
        let font = if VectorFace::is_meant_by(&file) {
            cx.shared::<Fonts>().vector(file.into(), 0, name)
        } else {
            let load_page = |page: &str| Texture::load(cx, cx.place_of(page, path));
            let face = Description::parse(&file).and_then(|description| BitmapFace::new(description, name, load_page));
            face.map(|face| cx.shared::<Fonts>().font_of(Face::Bitmap(Rc::new(face))))
        };
        font.map_err(|error| error.in_file(path))
    }

    /// Loads one face of a TTC file, counted from 0.
    ///
    /// # Errors
    /// As for [`load`](Self::load), and if there is no such face.
    pub fn load_face(cx: &Ctx, path: impl AsRef<Path>, index: u32) -> Result<Self> {
        let path = path.as_ref();
        let file = cx.read_within(path, FONT_FILE_BYTES)?;
        cx.shared::<Fonts>().vector(file.into(), index, path.display().to_string()).map_err(|error| error.in_file(path))
    }

    /// Takes a TTF, OTF or TTC file that is already in memory. One from `include_bytes!` is not copied.
    ///
    /// # Errors
    /// If it is damaged, or larger than 128 MiB.
    #[doc(alias = "from_bytes")]
    pub fn decode(cx: &Ctx, file: impl Into<Cow<'static, [u8]>>) -> Result<Self> {
        let file = file.into();
        if file.len() > FONT_FILE_BYTES {
            return Err(limits::too_many_bytes("the font", FONT_FILE_BYTES));
        }
        cx.shared::<Fonts>().vector(file, 0, "a font from bytes".to_owned())
    }
}
