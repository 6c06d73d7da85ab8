//! Loading fonts, and the cache that all of a game's labels share.

use super::bitmap_face::BitmapFace;
use super::fnt::FntFile;
use super::font::FontFace;
use super::glyph_atlas::GlyphAtlas;
use super::vector_face::VectorFace;
use crate::limits::FONT_FILE_BYTES;
use crate::{Ctx, Font, Result, Texture, limits};
use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::path::Path;
use std::rc::{Rc, Weak};

const BUILTIN_FONT: &[u8] = include_bytes!("../../../fonts/Inter-Regular.otf");

impl Font {
    /// The default font of a label: Inter, which has Latin, Greek and Cyrillic.
    #[doc(alias = "default")]
    pub fn builtin(cx: &Ctx) -> Self {
        cx.shared::<FontCache>().builtin().clone()
    }

    /// Loads a TTF or OTF file, the first face of a TTC, or a BMFont's `.fnt` (text, XML or binary) with its pages.
    ///
    /// The format is detected from the content. Each call reads the file, so load a font once and keep it.
    ///
    /// # Errors
    /// If a file is missing, damaged, or larger than 128 MiB.
    pub fn load(cx: &Ctx, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = cx.read_within(path, FONT_FILE_BYTES)?;
        let name = path.display().to_string();
        let cache = cx.shared::<FontCache>();
        let font = if VectorFace::has_signature(&file) {
            cache.vector_font(file.into(), 0, name)
        } else {
            let load_page = |page: &str| Texture::load(cx, cx.find_referenced_file(page, path));
            let face = FntFile::parse(&file).and_then(|fnt| BitmapFace::new(fnt, name, load_page));
            face.map(|face| cache.font_of(FontFace::Bitmap(Rc::new(face))))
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
        let font = cx.shared::<FontCache>().vector_font(file.into(), index, path.display().to_string());
        font.map_err(|error| error.in_file(path))
    }

    /// Reads a TTF, OTF or TTC file that is already in memory. Bytes from `include_bytes!` are not copied.
    ///
    /// # Errors
    /// If it is damaged, or larger than 128 MiB.
    #[doc(alias = "from_bytes")]
    pub fn decode(cx: &Ctx, file: impl Into<Cow<'static, [u8]>>) -> Result<Self> {
        let file = file.into();
        if file.len() > FONT_FILE_BYTES {
            return Err(limits::too_many_bytes("the font", FONT_FILE_BYTES));
        }
        cx.shared::<FontCache>().vector_font(file, 0, "a font from bytes".to_owned())
    }
}

#[derive(Default)]
pub(super) struct FontCache {
    pub atlas: Rc<RefCell<GlyphAtlas>>,
    /// `Label::set_text` formats into this, so that setting the same text again allocates nothing.
    pub format_buffer: Cell<String>,
    builtin: OnceCell<Font>,
    vector_faces: RefCell<Vec<Weak<VectorFace>>>,
}

impl FontCache {
    pub fn builtin(&self) -> &Font {
        self.builtin.get_or_init(|| {
            let face = VectorFace::new(BUILTIN_FONT.into(), 0, "the built-in font".to_owned());
            let face = Rc::new(face.expect("the built-in font is valid"));
            Font::new(vec![FontFace::Vector(face.clone())], face)
        })
    }

    /// Reuses a live face with the same bytes, so that both fonts share their memory and their glyphs in the atlas.
    fn vector_font(&self, file: Cow<'static, [u8]>, index: u32, name: String) -> Result<Font> {
        let mut faces = self.vector_faces.borrow_mut();
        faces.retain(|face| face.strong_count() > 0);
        if let Some(face) = faces.iter().filter_map(Weak::upgrade).find(|face| face.is_from(&file, index)) {
            return Ok(self.font_of(FontFace::Vector(face)));
        }
        let face = Rc::new(VectorFace::new(file, index, name)?);
        faces.push(Rc::downgrade(&face));
        Ok(self.font_of(FontFace::Vector(face)))
    }

    fn font_of(&self, face: FontFace) -> Font {
        Font::new(vec![face], self.builtin().builtin_face().clone())
    }
}
