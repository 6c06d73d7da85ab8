//! A font and its fallbacks.

use super::bitmap::BitmapFace;
use super::shaping::Shaper;
use super::vector::VectorFace;
use crate::base::error::warn;
use std::cell::{OnceCell, RefCell, RefMut};
use std::collections::HashSet;
use std::fmt;
use std::rc::Rc;

const DEFAULT_SIZE: f32 = 24.0;

/// A typeface for [`Label`](crate::Label)s: a TrueType or OpenType font, or a BMFont. It may have fallbacks.
///
/// Clones share it, and compare equal. The system's fonts are never used, so text looks the same on every machine.
#[derive(Clone)]
#[doc(alias = "TTFConfig", alias = "BMFont", alias = "BitmapFont", alias = "TTFFont")]
pub struct Font(Rc<FontData>);

struct FontData {
    /// In the order in which they are tried. There is at least one.
    faces: Vec<Face>,
    /// The built-in face.
    last_resort: Rc<VectorFace>,
    shaper: OnceCell<RefCell<Shaper>>,
    warned_of: RefCell<HashSet<char>>,
}

#[derive(Clone)]
pub(crate) enum Face {
    Vector(Rc<VectorFace>),
    Bitmap(Rc<BitmapFace>),
}

/// In the face's own units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Metrics {
    /// What a font size is the size of.
    pub em: f32,
    pub line_height: f32,
    /// Below the line's top.
    pub baseline: f32,
}

impl Font {
    pub(super) fn new(faces: Vec<Face>, last_resort: Rc<VectorFace>) -> Self {
        Self(Rc::new(FontData { faces, last_resort, shaper: OnceCell::new(), warned_of: RefCell::default() }))
    }

    /// A font that takes the characters that this one lacks from `fallback`. The line height stays this one's.
    ///
    /// Each call adds to the end of the list. The [built-in font](Self::builtin) always comes last, unless all the
    /// others are BMFonts.
    #[must_use]
    pub fn with_fallback(&self, fallback: &Font) -> Self {
        let added = fallback.faces().iter().filter(|face| !self.faces().contains(face));
        Self::new(self.faces().iter().chain(added).cloned().collect(), self.0.last_resort.clone())
    }

    pub(super) fn faces(&self) -> &[Face] {
        &self.0.faces
    }

    pub(super) fn last_resort(&self) -> &Rc<VectorFace> {
        &self.0.last_resort
    }

    pub(super) fn shaper(&self) -> RefMut<'_, Shaper> {
        self.0.shaper.get_or_init(|| Shaper::new(self).into()).borrow_mut()
    }

    pub(super) fn metrics(&self) -> Metrics {
        match &self.faces()[0] {
            Face::Vector(face) => face.metrics,
            Face::Bitmap(face) => face.metrics,
        }
    }

    /// The size at which a BMFont's texel is one unit.
    pub(crate) fn bitmap_size(&self) -> Option<f32> {
        matches!(self.faces()[0], Face::Bitmap(_)).then(|| self.metrics().em)
    }

    /// For a label that was given no size.
    pub(crate) fn natural_size(&self) -> f32 {
        self.bitmap_size().unwrap_or(DEFAULT_SIZE)
    }

    pub(crate) fn warn_of_missing(&self, characters: &[char]) {
        const MOST_LISTED: usize = 8;
        let mut warned_of = self.0.warned_of.borrow_mut();
        let new: Vec<char> = characters.iter().copied().filter(|character| warned_of.insert(*character)).collect();
        if !new.is_empty() {
            let listed: Vec<_> =
                new.iter().take(MOST_LISTED).map(|&it| format!("{it:?} (U+{:04X})", it as u32)).collect();
            let (name, listed) = (self.faces()[0].name(), listed.join(", "));
            let more = if new.len() > MOST_LISTED { ", …" } else { "" };
            warn(format!("{name} has no glyph for {listed}{more}; use a font that has, or add one as a fallback"));
        }
    }
}

impl Face {
    fn name(&self) -> &str {
        match self {
            Self::Vector(face) => &face.name,
            Self::Bitmap(face) => &face.name,
        }
    }
}

impl PartialEq for Face {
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
        f.debug_list().entries(self.faces().iter().map(Face::name)).finish()
    }
}
