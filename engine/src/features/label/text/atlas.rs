//! The texture that holds the glyphs of every vector font, so that labels share a draw call.
//!
//! There is one page. When it is full an empty one takes its place, larger if it may be, and the glyphs that are still
//! shown come back as they are drawn. A draw list keeps the old page for as long as it needs it.

use super::raster::{Raster, Rasteriser, Request};
use super::vector::VectorFace;
use crate::assets::{Image, Texture, TextureData};
use crate::base::geometry::{PixelRect, Rect};
use etagere::{AtlasAllocator, size2};
use glam::{UVec2, Vec2};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

const FIRST_SIDE: u32 = 512;
/// The longest that WebGL 2 is sure to allow.
const LONGEST_SIDE: u32 = 2048;
/// The most pixels to the em that a glyph is rasterised with. Larger text is magnified.
const LARGEST_SIZE: f32 = 512.0;
/// A camera that has filled this many pages draws no more new glyphs.
const MOST_FULL_PAGES: usize = 8;
/// Blank glyphs fill no page, but must be forgotten too.
const MOST_STAMPS: usize = 1 << 17;
/// White, so that a shader that filters straight alpha sees no dark fringe.
const CLEAR: [u8; 4] = [255, 255, 255, 0];

#[derive(Default)]
pub(crate) struct Atlas {
    rasteriser: Rasteriser,
    page: Option<Page>,
    /// Full pages of the longest side that a draw list may still hold.
    full_pages: Vec<Weak<TextureData>>,
}

struct Page {
    texture: Texture,
    side: u32,
    space: AtlasAllocator,
    stamps: HashMap<Key, Option<Stamp>>,
    /// They keep the addresses in the keys from being used again.
    faces: Vec<Weak<VectorFace>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    face: *const VectorFace,
    request: u64,
}

/// A glyph in the page, with a clear border of one texel.
#[derive(Clone, Copy)]
pub(crate) struct Stamp {
    /// From the page's top left.
    pub uvs: Rect,
    /// From the glyph's origin, with y up. This and the size are in the pixels that were asked for.
    pub top_left: Vec2,
    pub size: Vec2,
}

impl Atlas {
    /// `None` for a glyph that shows nothing.
    pub fn stamp(&mut self, face: &Rc<VectorFace>, request: Request) -> Option<(&Texture, Stamp)> {
        let Request { glyph, size, quarters } = request;
        let packed = u64::from(size.to_bits()) << 32 | u64::from(glyph) << 8 | u64::from(quarters);
        let key = Key { face: Rc::as_ptr(face), request: packed };
        let stamp = match self.page.as_ref().and_then(|page| page.stamps.get(&key)) {
            Some(known) => *known,
            None => self.add(key, face, request),
        };
        Some((&self.page.as_ref()?.texture, stamp?))
    }

    fn add(&mut self, key: Key, face: &Rc<VectorFace>, request: Request) -> Option<Stamp> {
        self.full_pages.retain(|page| page.strong_count() > 0);
        if self.full_pages.len() >= MOST_FULL_PAGES {
            return None;
        }
        // One full page is usual. More mean that a single view holds too much, and so must be coarser.
        let largest = LARGEST_SIZE / (1 << self.full_pages.len().saturating_sub(1)) as f32;
        let raster = self.rasteriser.raster(face, Request { size: request.size.min(largest), ..request });
        let raster = raster.filter(|raster| raster.size.max_element() + 2 <= LONGEST_SIDE);
        loop {
            let page = self.page.get_or_insert_with(|| Page::new(FIRST_SIDE));
            let stamp = raster.as_ref().and_then(|raster| page.paste(raster, request.size));
            if stamp.is_some() == raster.is_some() && page.stamps.len() < MOST_STAMPS {
                if !page.faces.iter().any(|known| known.as_ptr() == key.face) {
                    page.faces.push(Rc::downgrade(face));
                }
                page.stamps.insert(key, stamp);
                return stamp;
            }
            if page.side == LONGEST_SIDE {
                self.full_pages.push(Rc::downgrade(&page.texture.0));
            }
            *page = Page::new((page.side * 2).min(LONGEST_SIDE));
        }
    }
}

impl Page {
    fn new(side: u32) -> Self {
        let image = Image::from_rgba(side, side, CLEAR.repeat((side * side) as usize));
        let texture = Texture::of_image(image.expect("a page is within the limits"));
        let space = AtlasAllocator::new(size2(side as i32, side as i32));
        Self { texture, side, space, stamps: HashMap::new(), faces: Vec::new() }
    }

    /// `None` if there is no room.
    fn paste(&mut self, raster: &Raster, wanted_em: f32) -> Option<Stamp> {
        let bordered = raster.size + 2;
        let corner = self.space.allocate(size2(bordered.x as i32, bordered.y as i32))?.rectangle.min;
        let corner = UVec2::new(corner.x as u32, corner.y as u32);
        self.texture.paste(PixelRect { origin: corner + 1, size: raster.size }, &raster.pixels);
        let (side, scale) = (self.side as f32, wanted_em / raster.em);
        Some(Stamp {
            uvs: Rect { origin: corner.as_vec2() / side, size: bordered.as_vec2() / side },
            top_left: (raster.top_left.as_vec2() + Vec2::new(-1.0, 1.0)) * scale,
            size: bordered.as_vec2() * scale,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::features::label::text::Fonts;

    fn wide_letter() -> (Rc<VectorFace>, Request) {
        let face = Fonts::default().builtin().last_resort().clone();
        let (glyph, _) = face.plain_glyph('W').unwrap();
        (face, Request { glyph, size: LARGEST_SIZE, quarters: 0 })
    }

    #[test]
    fn a_known_glyph_leaves_the_page_untouched() {
        let (mut atlas, (face, request)) = (Atlas::default(), wide_letter());
        let first = atlas.stamp(&face, request).unwrap().0.image().unwrap();
        assert!(Rc::ptr_eq(&first, &atlas.stamp(&face, request).unwrap().0.image().unwrap()));
    }

    #[test]
    fn a_view_that_overflows_the_pages_gets_coarser_glyphs_of_the_same_size() {
        let (mut atlas, (face, request), mut held) = (Atlas::default(), wide_letter(), Vec::new());
        let mut last = None;
        for step in 0..100 {
            let (page, stamp) =
                atlas.stamp(&face, Request { size: request.size - step as f32 / 64.0, ..request }).unwrap();
            held.push(page.clone());
            last = Some(stamp);
        }
        held.dedup();
        let sides: Vec<_> = held.iter().map(|page| page.fixed_size().unwrap().x).collect();
        assert_eq!(sides, [512, 1024, 2048, 2048, 2048]);

        drop(held);
        let (coarse, (_, fine)) = (last.unwrap(), atlas.stamp(&face, request).unwrap());
        assert!(coarse.size.abs_diff_eq(fine.size, 8.0) && coarse.uvs.size.x < fine.uvs.size.x * 0.51);
        assert!(atlas.full_pages.is_empty());
    }
}
