//! Rasterises the glyphs of every vector font into one texture, so that labels share a draw call.
//!
//! There is one page at a time. When it fills up it is replaced by an empty page, twice as wide up to a limit, and the
//! glyphs still in use are added again as they are drawn. A draw list keeps an old page alive while it needs it.

use super::rasterizer::{GlyphRaster, RasterRequest, rasterize};
use super::vector_face::VectorFace;
use crate::assets::TextureData;
use crate::base::catch_panic;
use crate::{Image, Rect, Texture};
use etagere::{AtlasAllocator, size2};
use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;
use std::rc::{Rc, Weak};

const FIRST_PAGE_SIDE: u32 = 512;
/// The largest texture that WebGL 2 guarantees.
const MAX_PAGE_SIDE: u32 = 2048;
/// Once a draw list holds this many full pages, new glyphs are not drawn.
const MAX_FULL_PAGES: usize = 8;
/// Transparent white, so that a shader that filters straight alpha sees no dark fringe.
const CLEAR: [u8; 4] = [255, 255, 255, 0];
/// In pixels per em. Larger text is magnified from this size.
pub(super) const MAX_RASTER_SIZE: f32 = 512.0;

#[derive(Default)]
pub(super) struct GlyphAtlas {
    page: Option<GlyphPage>,
    /// The replaced pages of the largest size. Those that are still alive are held by a draw list.
    full_pages: Vec<Weak<TextureData>>,
}

struct GlyphPage {
    texture: Texture,
    side: u32,
    allocator: AtlasAllocator,
    /// `None` records a glyph with nothing to draw.
    glyphs: FxHashMap<GlyphKey, Option<PackedGlyph>>,
}

#[derive(PartialEq, Eq, Hash)]
struct GlyphKey {
    face_serial: u64,
    glyph: u16,
    size_bits: u32,
    subpixel: u8,
}

/// A glyph in the page, including a transparent border of one texel.
#[derive(Clone, Copy)]
pub(super) struct PackedGlyph {
    pub uvs: Rect,
    /// Relative to the glyph's origin, with y up. This and `size` are in pixels at the requested raster size.
    pub top_left: Vec2,
    pub size: Vec2,
}

impl GlyphAtlas {
    /// Returns the page and the glyph's place in it, rasterising the glyph if it is new. `None` if it is blank.
    pub fn get(&mut self, face: &VectorFace, request: RasterRequest) -> Option<(&Texture, PackedGlyph)> {
        let RasterRequest { glyph, size, subpixel } = request;
        let key = GlyphKey { face_serial: face.serial, glyph, size_bits: size.to_bits(), subpixel };
        let known = self.page.as_ref().and_then(|page| page.glyphs.get(&key)).copied();
        let packed = known.unwrap_or_else(|| self.add(key, face, request));
        Some((&self.page.as_ref()?.texture, packed?))
    }

    fn add(&mut self, key: GlyphKey, face: &VectorFace, request: RasterRequest) -> Option<PackedGlyph> {
        self.full_pages.retain(|page| page.strong_count() > 0);
        if self.full_pages.len() >= MAX_FULL_PAGES {
            return None;
        }
        // One full page is normal. More mean that one view has too many large glyphs, so each halves the resolution.
        let max_size = MAX_RASTER_SIZE / (1 << self.full_pages.len().saturating_sub(1)) as f32;
        let raster = catch_panic(|| rasterize(face, RasterRequest { size: request.size.min(max_size), ..request }));
        if raster.is_none() {
            face.warn_of_damage();
        }
        let raster = raster.flatten().filter(|raster| raster.size.max_element() + 2 <= MAX_PAGE_SIDE);
        loop {
            let page = self.page.get_or_insert_with(|| GlyphPage::new(FIRST_PAGE_SIDE));
            let packed = raster.as_ref().and_then(|raster| page.pack(raster, request.size));
            if packed.is_some() || raster.is_none() {
                page.glyphs.insert(key, packed);
                return packed;
            }
            if page.side == MAX_PAGE_SIDE {
                self.full_pages.push(Rc::downgrade(&page.texture.0));
            }
            *page = GlyphPage::new((page.side * 2).min(MAX_PAGE_SIDE));
        }
    }
}

impl GlyphPage {
    fn new(side: u32) -> Self {
        let image = Image::from_rgba(side, side, CLEAR.repeat((side * side) as usize));
        let texture = Texture::of_image(image.expect("a page is within the limits"));
        let allocator = AtlasAllocator::new(size2(side as i32, side as i32));
        Self { texture, side, allocator, glyphs: FxHashMap::default() }
    }

    /// Copies `raster` into the page. Returns `None` if there is no room.
    fn pack(&mut self, raster: &GlyphRaster, requested_size: f32) -> Option<PackedGlyph> {
        let bordered = raster.size + 2;
        let corner = self.allocator.allocate(size2(bordered.x as i32, bordered.y as i32))?.rectangle.min;
        let corner = UVec2::new(corner.x as u32, corner.y as u32);
        self.texture.set_pixels_in(corner + 1, raster.size, raster.pixels.as_flattened()).ok()?;
        let scale = requested_size / raster.pixels_per_em;
        Some(PackedGlyph {
            uvs: Rect { origin: corner.as_vec2() / self.side as f32, size: bordered.as_vec2() / self.side as f32 },
            top_left: (raster.top_left.as_vec2() + Vec2::new(-1.0, 1.0)) * scale,
            size: bordered.as_vec2() * scale,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::features::label::font::FontCache;

    fn wide_letter() -> (Rc<VectorFace>, RasterRequest) {
        let face = FontCache::default().builtin().builtin_face().clone();
        let (glyph, _) = face.unshaped_glyph('W').unwrap();
        (face, RasterRequest { glyph, size: MAX_RASTER_SIZE, subpixel: 0 })
    }

    #[test]
    fn a_known_glyph_leaves_the_page_untouched() {
        let mut atlas = GlyphAtlas::default();
        let (face, request) = wide_letter();
        let first = atlas.get(&face, request).unwrap().0.image().unwrap();
        assert!(Rc::ptr_eq(&first, &atlas.get(&face, request).unwrap().0.image().unwrap()));
    }

    #[test]
    fn a_view_that_overflows_the_pages_gets_coarser_glyphs_of_the_same_size() {
        let mut atlas = GlyphAtlas::default();
        let (face, request) = wide_letter();
        let requests = (0..100).map(|step| RasterRequest { size: request.size - step as f32 / 64.0, ..request });
        let add = |request| atlas.get(&face, request).map(|(page, packed)| (page.clone(), packed)).unwrap();
        let (mut pages, glyphs): (Vec<_>, Vec<_>) = requests.map(add).unzip();
        pages.dedup();
        let sides: Vec<_> = pages.iter().map(|page| page.fixed_size().unwrap().x).collect();
        assert_eq!(sides, [512, 1024, 2048, 2048, 2048]);

        drop(pages);
        let (coarse, fine) = (glyphs[99], atlas.get(&face, request).unwrap().1);
        assert!(coarse.size.abs_diff_eq(fine.size, 8.0) && coarse.uvs.size.x < fine.uvs.size.x * 0.51);
        assert!(atlas.full_pages.is_empty());
    }
}
