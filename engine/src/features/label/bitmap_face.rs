//! A BMFont that is ready to use: its `.fnt` file validated, and its pages loaded.

use super::fnt::{BitmapGlyph, FntCommon, FntFile};
use super::font::{FontMetrics, damaged};
use crate::base::{Budget, warn};
use crate::limits::TEXTURE_SIDE;
use crate::{Error, Image, Rect, Result, Texture, Vec2};
use std::collections::{BTreeMap, HashMap};

pub(super) struct BitmapFace {
    pub name: String,
    pub metrics: FontMetrics,
    pub pages: BTreeMap<u32, Texture>,
    pub glyphs: BTreeMap<char, BitmapGlyph>,
    pub kerning: HashMap<[char; 2], f32>,
}

impl BitmapFace {
    /// `load_page` is given each page's file name as the `.fnt` file spells it.
    pub fn new(fnt: FntFile, name: String, load_page: impl Fn(&str) -> Result<Texture>) -> Result<Self> {
        let &FntCommon { line_height, base, describes_channels, .. } = validate(&fnt)?;
        let mut budget = Budget::new("its pages", TEXTURE_SIDE.pow(2) as usize, "pixels");
        let mut pages = BTreeMap::new();
        for (id, file) in fnt.pages {
            let page = load_page(&file).map_err(|cause| cause.in_part(format!("page {id}")))?;
            budget.spend(page.fixed_size().unwrap_or_default().element_product() as usize)?;
            pages.insert(id, if describes_channels { gray_to_alpha(&page).unwrap_or(page) } else { page });
        }
        let em = if fnt.size.abs() >= 1.0 { fnt.size.abs() } else { line_height };
        let metrics = FontMetrics { em, line_height, baseline: base };
        let mut face = Self { name, metrics, pages, glyphs: fnt.glyphs, kerning: fnt.kerning };
        face.crop_glyphs_to_pages()?;
        Ok(face)
    }

    /// Real fonts have an occasional glyph that overhangs its page. That is an error only if no glyph is left to show.
    fn crop_glyphs_to_pages(&mut self) -> Result {
        let mut first_fault = None;
        for (character, glyph) in self.glyphs.iter_mut().filter(|(_, glyph)| glyph.has_area()) {
            let Some(size) = self.pages.get(&glyph.page).and_then(Texture::fixed_size) else {
                return Err(damaged(format!("{character:?} is on page {}, for which it names no file", glyph.page)));
            };
            let corners = [glyph.texels.origin, glyph.texels.max()];
            let [min, max] = corners.map(|corner| corner.clamp(Vec2::ZERO, size.as_vec2()));
            if [min, max] != corners {
                glyph.offset = glyph.offset + min - glyph.texels.origin;
                glyph.texels = Rect { origin: min, size: max - min };
                first_fault
                    .get_or_insert_with(|| format!("{character:?} reaches outside its {}×{} px page", size.x, size.y));
            }
        }
        match first_fault {
            Some(fault) if !self.glyphs.values().any(BitmapGlyph::has_area) => return Err(damaged(fault)),
            Some(fault) => warn(format!("{}: {fault}; is the image the right one?", self.name)),
            None => {}
        }
        Ok(())
    }
}

fn validate(fnt: &FntFile) -> Result<&FntCommon> {
    match &fnt.common {
        None if fnt.size == 0.0 && fnt.pages.is_empty() && fnt.glyphs.is_empty() => {
            Err(Error::malformed("this is not a TTF, OTF, TTC or BMFont file"))
        }
        None => Err(damaged("it has no `common` part, which gives the line height")),
        Some(common) if common.is_packed => {
            Err(Error::malformed("its glyphs are packed into colour channels; export it again without that option"))
        }
        Some(common) if common.line_height < 1.0 => Err(damaged(format!("its `lineHeight` is {}", common.line_height))),
        Some(_) if fnt.glyphs.is_empty() => Err(damaged("it has no characters")),
        Some(common) => Ok(common),
    }
}

/// Converts a page of BMFont's 8-bit export, white on black, to white on transparent. `None` for any other page.
fn gray_to_alpha(page: &Texture) -> Option<Texture> {
    let is_opaque_gray = |&[r, g, b, alpha]: &[u8; 4]| [g, b, alpha] == [r, r, 255];
    let gray = page.image().filter(|image| image.bytes().as_chunks().0.iter().all(is_opaque_gray))?;
    let mut image = Image::clone(&gray);
    image.pixels_mut().iter_mut().for_each(|pixel| *pixel = [255, 255, 255, pixel[0]]);
    Some(Texture::of_image(image))
}
