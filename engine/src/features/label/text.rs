//! Fonts and text layout.

mod atlas;
mod bitmap;
mod font;
mod layout;
mod raster;
mod shaping;
mod vector;

pub use font::Font;

pub(crate) use atlas::Atlas;
pub(crate) use bitmap::{BitmapFace, Description};
pub(crate) use font::Face;
pub(crate) use layout::{Layout, Style};
pub(crate) use raster::Request;
pub(crate) use shaping::Mark;
pub(crate) use vector::VectorFace;

use crate::base::error::{Error, Result};
use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::fmt::Display;
use std::rc::{Rc, Weak};

const BUILTIN: &[u8] = include_bytes!("../../../fonts/Inter-Regular.otf");

/// What an engine's labels share.
#[derive(Default)]
pub(crate) struct Fonts {
    pub atlas: Rc<RefCell<Atlas>>,
    /// Where a label's new text is formatted, so that the same text again allocates nothing.
    pub spare_text: Cell<String>,
    builtin: OnceCell<Font>,
    loaded: RefCell<Vec<Weak<VectorFace>>>,
}

impl Fonts {
    pub fn builtin(&self) -> &Font {
        self.builtin.get_or_init(|| {
            let face = VectorFace::new(BUILTIN.into(), 0, "the built-in font".to_owned());
            let face = Rc::new(face.expect("the built-in font is sound"));
            Font::new(vec![Face::Vector(face.clone())], face)
        })
    }

    /// While a font of the same bytes is alive, this one shares its memory and its glyphs in the atlas.
    pub fn vector(&self, file: Cow<'static, [u8]>, index: u32, name: String) -> Result<Font> {
        let mut loaded = self.loaded.borrow_mut();
        loaded.retain(|face| face.strong_count() > 0);
        if let Some(face) = loaded.iter().filter_map(Weak::upgrade).find(|face| face.is(&file, index)) {
            return Ok(self.font_of(Face::Vector(face)));
        }
        let face = Rc::new(VectorFace::new(file, index, name)?);
        loaded.push(Rc::downgrade(&face));
        Ok(self.font_of(Face::Vector(face)))
    }

    pub fn font_of(&self, face: Face) -> Font {
        Font::new(vec![face], self.builtin().last_resort().clone())
    }
}

fn damaged(cause: impl Display) -> Error {
    Error::malformed(format!("the font is damaged: {cause}"))
}

/// The crates that shape and rasterise promise no better than a panic for tables that make no sense.
fn surviving<T>(work: impl FnOnce() -> T) -> Option<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).ok()
}
