//! [`Font`]: a main face and its fallback faces.

use super::bitmap_face::BitmapFace;
use super::shaping::Shaper;
use super::vector_face::VectorFace;
use crate::Error;
use crate::base::warn;
use std::cell::{OnceCell, RefCell, RefMut};
use std::collections::HashSet;
use std::fmt;
use std::rc::Rc;

/// A typeface for [`Label`](crate::Label)s: a TrueType or OpenType font, or a BMFont. It may have fallbacks.
///
/// Clones share their data, and compare equal. System fonts are never used, so text looks the same on every machine.
#[derive(Clone)]
#[doc(alias = "TTFConfig", alias = "BMFont", alias = "BitmapFont", alias = "TTFFont")]
pub struct Font(Rc<FontData>);

struct FontData {
    /// The main face, then its fallbacks. Never empty.
    faces: Vec<FontFace>,
    /// The last fallback, which also supplies the box for a missing character.
    builtin_face: Rc<VectorFace>,
    shaper: OnceCell<RefCell<Shaper>>,
    reported_missing: RefCell<HashSet<char>>,
}

#[derive(Clone)]
pub(super) enum FontFace {
    Vector(Rc<VectorFace>),
    Bitmap(Rc<BitmapFace>),
}

/// In the face's own units: design units for a vector face, and texels for a bitmap face.
#[derive(Clone, Copy)]
pub(super) struct FontMetrics {
    pub em: f32,
    pub line_height: f32,
    /// The distance from the top of a line down to its baseline.
    pub baseline: f32,
}

impl Font {
    pub(super) fn new(faces: Vec<FontFace>, builtin_face: Rc<VectorFace>) -> Self {
        Self(Rc::new(FontData { faces, builtin_face, shaper: OnceCell::new(), reported_missing: RefCell::default() }))
    }

    /// Returns a font that uses `fallback` for the characters that this font lacks. The line height does not change.
    ///
    /// Fallbacks are tried in the order that they were added. The [built-in font](Self::builtin) is tried last, unless
    /// all the others are BMFonts.
    #[must_use]
    pub fn with_fallback(&self, fallback: &Font) -> Self {
        let added = fallback.faces().iter().filter(|face| !self.faces().contains(face));
        Self::new(self.faces().iter().chain(added).cloned().collect(), self.0.builtin_face.clone())
    }

    pub(super) fn faces(&self) -> &[FontFace] {
        &self.0.faces
    }

    pub(super) fn builtin_face(&self) -> &Rc<VectorFace> {
        &self.0.builtin_face
    }

    pub(super) fn shaper(&self) -> RefMut<'_, Shaper> {
        self.0.shaper.get_or_init(|| Shaper::new(self).into()).borrow_mut()
    }

    /// The metrics of the main face.
    pub(super) fn metrics(&self) -> FontMetrics {
        match &self.faces()[0] {
            FontFace::Vector(face) => face.metrics,
            FontFace::Bitmap(face) => face.metrics,
        }
    }

    /// If the main face is a BMFont, the font size at which one texel is one unit.
    pub(super) fn bitmap_size(&self) -> Option<f32> {
        matches!(self.faces()[0], FontFace::Bitmap(_)).then(|| self.metrics().em)
    }

    /// Warns once for each character.
    pub(super) fn warn_of_missing(&self, characters: &[char]) {
        const MAX_LISTED: usize = 8;
        let mut reported = self.0.reported_missing.borrow_mut();
        let new: Vec<_> = characters.iter().filter(|character| reported.insert(**character)).collect();
        if !new.is_empty() {
            let listed: Vec<_> = new.iter().take(MAX_LISTED).map(|&&c| format!("{c:?} (U+{:04X})", c as u32)).collect();
            let listed = listed.join(", ") + if new.len() > MAX_LISTED { ", …" } else { "" };
            let name = self.faces()[0].name();
            warn(format!("{name} has no glyph for {listed}; use a font that has, or add one as a fallback"));
        }
    }
}

impl FontFace {
    fn name(&self) -> &str {
        match self {
            Self::Vector(face) => &face.name,
            Self::Bitmap(face) => &face.name,
        }
    }
}

impl PartialEq for FontFace {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Vector(a), Self::Vector(b)) => Rc::ptr_eq(a, b),
            (Self::Bitmap(a), Self::Bitmap(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        self.faces() == other.faces()
    }
}

impl Eq for Font {}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Font")?;
        f.debug_list().entries(self.faces().iter().map(FontFace::name)).finish()
    }
}

pub(super) fn damaged(cause: impl fmt::Display) -> Error {
    Error::malformed(format!("the font is damaged: {cause}"))
}

pub(super) fn cut_short() -> Error {
    damaged("the file is cut short")
}
