//! AngelCode's BMFont: pictures of glyphs, and a `.fnt` file that says where they are.

mod binary;
mod tagged;

use super::damaged;
use super::font::Metrics;
use crate::assets::{Image, Texture};
use crate::base::error::{Error, ErrorKind, Result, warn};
use crate::base::geometry::Rect;
use crate::base::limits::{FONT_PAGES, TEXTURE_SIDE};
use glam::Vec2;
use std::collections::{BTreeMap, HashMap};

pub(crate) struct BitmapFace {
    pub(super) name: String,
    pub(super) metrics: Metrics,
    pages: BTreeMap<u32, Texture>,
    glyphs: BTreeMap<char, BitmapGlyph>,
    kerning: HashMap<[char; 2], f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct BitmapGlyph {
    /// From the page's top left.
    pub texels: Rect,
    /// Of its top left, rightwards from the pen and downwards from the line's top.
    pub offset: Vec2,
    pub advance: f32,
    page: u32,
}

/// What a `.fnt` file says, in any of its three forms.
#[derive(Default)]
pub(crate) struct Description {
    /// BMFont writes it negative when it matched the characters' height and not the line's.
    size: f32,
    common: Option<Common>,
    pages: BTreeMap<u32, String>,
    glyphs: BTreeMap<char, BitmapGlyph>,
    kerning: HashMap<[char; 2], f32>,
}

#[derive(Clone, Copy)]
struct Common {
    line_height: f32,
    base: f32,
    /// Each colour channel holds other glyphs.
    is_packed: bool,
    /// It says what each channel holds, as BMFont itself does, whose pages may have no alpha.
    names_channels: bool,
}

impl Description {
    pub fn parse(file: &[u8]) -> Result<Self> {
        match file.strip_prefix(b"BMF") {
            Some(rest) => binary::parse(rest),
            None => tagged::parse(&encoding_rs::UTF_8.decode(file).0),
        }
    }

    fn add_page(&mut self, id: u32, file: &str) -> Result {
        self.pages.insert(id, file.to_owned());
        if self.pages.len() > FONT_PAGES {
            return Err(Error::new(ErrorKind::Limit, format!("the font is past the limit of {FONT_PAGES} pages")));
        }
        Ok(())
    }

    /// An id that is no character is passed over. BMFont writes -1 for its own box.
    fn add_glyph(&mut self, id: u32, glyph: BitmapGlyph) {
        self.glyphs.extend(char::from_u32(id).map(|character| (character, glyph)));
    }

    fn add_kerning(&mut self, first: u32, second: u32, amount: f32) {
        self.kerning.extend(char::from_u32(first).zip(char::from_u32(second)).map(|pair| (pair.into(), amount)));
    }

    fn metrics(&self) -> Result<Metrics> {
        let Some(Common { line_height, base, is_packed, .. }) = self.common else {
            return Err(if self.size == 0.0 && self.pages.is_empty() && self.glyphs.is_empty() {
                Error::malformed("this is not a TTF, OTF, TTC or BMFont file")
            } else {
                damaged("it has no `common` part, which gives the line height")
            });
        };
        if is_packed {
            let advice = "its glyphs are packed into colour channels; export it again without that option";
            return Err(Error::malformed(advice));
        }
        if line_height < 1.0 {
            return Err(damaged(format!("its `lineHeight` is {line_height}")));
        }
        Ok(Metrics {
            em: if self.size.abs() >= 1.0 { self.size.abs() } else { line_height },
            line_height,
            baseline: base,
        })
    }
}

impl BitmapFace {
    /// `load` takes a page's file name as the description has it.
    pub fn new(description: Description, name: String, load: impl Fn(&str) -> Result<Texture>) -> Result<Self> {
        let metrics = description.metrics()?;
        let names_channels = description.common.is_some_and(|common| common.names_channels);
        let Description { pages: files, mut glyphs, kerning, .. } = description;
        if glyphs.is_empty() {
            return Err(damaged("it has no characters"));
        }
        let (mut pages, mut texels) = (BTreeMap::new(), 0);
        for (id, file) in files {
            let page = load(&file).map_err(|cause| cause.in_part(format!("page {id}")))?;
            texels += page.fixed_size().unwrap_or_default().element_product();
            if texels > TEXTURE_SIDE * TEXTURE_SIDE {
                let message = format!("its pages are together past the limit of {TEXTURE_SIDE}×{TEXTURE_SIDE} px");
                return Err(Error::new(ErrorKind::Limit, message));
            }
            pages.insert(id, if names_channels { grey_as_alpha(&page).unwrap_or(page) } else { page });
        }
        crop_to_pages(&mut glyphs, &pages, &name)?;
        Ok(Self { name, metrics, pages, glyphs, kerning })
    }

    pub(super) fn glyph(&self, character: char) -> Option<&BitmapGlyph> {
        self.glyphs.get(&character)
    }

    pub(super) fn kerning(&self, first: char, second: char) -> f32 {
        self.kerning.get(&[first, second]).copied().unwrap_or(0.0)
    }

    /// `None` if the glyph is blank.
    pub(super) fn page_of(&self, glyph: &BitmapGlyph) -> Option<&Texture> {
        self.pages.get(&glyph.page).filter(|_| glyph.is_inked())
    }
}

impl BitmapGlyph {
    fn is_inked(&self) -> bool {
        self.texels.size.min_element() > 0.0
    }
}

/// BMFont's 8-bit export is white on black. `None` for any other page.
fn grey_as_alpha(page: &Texture) -> Option<Texture> {
    let is_opaque_grey = |&[r, g, b, alpha]: &[u8; 4]| [g, b, alpha] == [r, r, 255];
    let mut image =
        Image::clone(&*page.image().filter(|image| image.bytes().as_chunks().0.iter().all(is_opaque_grey))?);
    image.pixels_mut().iter_mut().for_each(|pixel| *pixel = [255, 255, 255, pixel[0]]);
    Some(Texture::of_image(image))
}

/// Fonts in use have the odd glyph that reaches off its page, so only one with nothing left to show is refused.
fn crop_to_pages(glyphs: &mut BTreeMap<char, BitmapGlyph>, pages: &BTreeMap<u32, Texture>, name: &str) -> Result {
    let mut first_fault = None;
    for (character, glyph) in glyphs.iter_mut().filter(|(_, glyph)| glyph.is_inked()) {
        let Some(page) = pages.get(&glyph.page).and_then(Texture::fixed_size) else {
            return Err(damaged(format!("{character:?} is on page {}, for which it names no file", glyph.page)));
        };
        let whole = glyph.texels;
        let [min, max] = [whole.origin, whole.max()].map(|corner| corner.clamp(Vec2::ZERO, page.as_vec2()));
        if [min, max] != [whole.origin, whole.max()] {
            (glyph.texels, glyph.offset) = (Rect { origin: min, size: max - min }, glyph.offset + min - whole.origin);
            first_fault
                .get_or_insert_with(|| format!("{character:?} reaches outside its {}×{} px page", page.x, page.y));
        }
    }
    match first_fault {
        Some(fault) if !glyphs.values().any(BitmapGlyph::is_inked) => return Err(damaged(fault)),
        Some(fault) => warn(format!("{name}: {fault}; is the image the right one?")),
        None => {}
    }
    Ok(())
}
