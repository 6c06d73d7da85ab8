//! Packs small images into shared pages, so that what shows different ones can share a draw call.

use super::cache::Cache;
use super::gl::{Format, Gl, PlainVertex, VertexQuad};
use super::page::{AtlasSlot, PAGE_SIDE, Page, Pages};
use crate::assets::{Filter, Image, Texture, TextureData};
use crate::base::geometry::{Bounds, PixelRect, Rect};
use glam::{Mat2, UVec2, Vec2};
use rustc_hash::FxHashMap;
use std::rc::{Rc, Weak};

/// A larger image keeps a texture of its own.
const LONGEST_PACKED_SIDE: u32 = 512;
/// Each image has its edge repeated this far, so that the filter reads what it would at a texture's edge.
const BORDER: u32 = 1;
/// In pixels. A rasteriser rounds a corner by up to this, and may carry the texture's coordinates on to where it lands.
const SNAPPING: f32 = 1.0 / 256.0;
const PAGE_TEXELS: usize = (PAGE_SIDE * PAGE_SIDE) as usize;
/// In texels. Where a pixel's centre is on a texel's edge, the nearest filter must choose alike anywhere on a page.
const TIE_BREAK: Vec2 = Vec2::new(1.0 / 256.0, -1.0 / 256.0);
/// A sprite whose rectangle scrolls asks for a new frame each time. Past these, it is trimmed as the whole image is.
const MOST_TRIMMED_FRAMES: usize = 1 << 14;
const MOST_SCANS_OF_IMAGE: u64 = 4;

#[derive(Default)]
pub(super) struct Atlas {
    entries: Cache<TextureData, Entry>,
    pages: Pages,
    /// Until the frame ends, so that an image that takes another's place each frame does not need a new page.
    held_pages: Vec<Rc<Page>>,
    /// Since it was last emptied.
    most_used_texels: usize,
}

struct Entry {
    /// A reload replaces it.
    image: Weak<Image>,
    plot: Option<AtlasSlot>,
    /// For each frame of it, the texels that are not clear.
    inked: FxHashMap<PixelRect, Bounds>,
    scanned_texels: u64,
}

/// What a batch reads.
#[derive(Clone)]
pub(super) enum Source {
    Own(Texture),
    Page(Rc<Page>),
}

/// Where to read a texture, until the atlas is [emptied](Atlas::tidy).
pub(super) struct Location {
    pub source: Source,
    uvs: Rect,
}

impl Atlas {
    /// It packs the texture if it may. If the driver has no room for a page, the texture's own copy will say so.
    pub fn locate(&mut self, gl: Gl<'_>, texture: &Texture, filter: Filter) -> Location {
        let Some(plot) = self.entry(gl, texture).and_then(|entry| entry.plot.as_ref()) else {
            return Location::own(texture);
        };
        let nudge = if filter == Filter::Nearest { TIE_BREAK } else { Vec2::ZERO };
        let (origin, size) = ((plot.origin() + BORDER).as_vec2() + nudge, texture.fixed_size().unwrap_or_default());
        let [origin, size] = [origin, size.as_vec2()].map(|texels| texels / PAGE_SIDE as f32);
        Location { source: Source::Page(plot.page.clone()), uvs: Rect { origin, size } }
    }

    /// The part of `frame` outside which every filter reads nothing. Both are in texels, from the top left.
    pub fn trim(&mut self, texture: &Texture, frame: Bounds) -> Bounds {
        let (Some(entry), Some(image)) = (self.entries.get_mut(&texture.0), texture.image()) else { return frame };
        let Rect { origin, size } = frame.rounded_out().rect();
        let texels = PixelRect { origin: origin.as_uvec2(), size: size.as_uvec2() }.clipped_to(image.size());
        entry.inked_part(&image, texels).grown(Vec2::ONE).intersection(frame)
    }

    /// Frees what is no longer used. Gives whether it also had to forget the rest, so that every [`Location`] is void.
    pub fn tidy(&mut self) -> bool {
        let used_texels = |pages: &Pages| pages.all().map(|page| page.used_texels()).sum::<usize>();
        self.most_used_texels = self.most_used_texels.max(used_texels(&self.pages));
        self.held_pages.extend(self.pages.all());
        self.entries.free_unused();
        let used = used_texels(&self.pages);
        let spare_pages = self.pages.all().filter(|page| page.used_texels() > 0).count().saturating_sub(1);
        // Packing again is worth it only after much has gone, and if that is sure to save a page.
        let is_sparse = self.most_used_texels - used >= PAGE_TEXELS / 4 && used < spare_pages * PAGE_TEXELS / 2;
        let must_forget = is_sparse || self.entries.copies().any(|entry| entry.image.strong_count() == 0);
        if must_forget {
            *self = Self::default();
        }
        must_forget
    }

    pub fn end_frame(&mut self) {
        self.held_pages.clear();
    }

    fn entry(&mut self, gl: Gl<'_>, texture: &Texture) -> Option<&Entry> {
        if self.entries.get(&texture.0).is_none() {
            let image = texture.image().filter(|_| !texture.is_pasted_into())?;
            let plot = self.pack(gl, &image);
            let entry = Entry { image: Rc::downgrade(&image), plot, inked: FxHashMap::default(), scanned_texels: 0 };
            self.entries.insert(&texture.0, entry);
        }
        self.entries.get(&texture.0)
    }

    fn pack(&mut self, gl: Gl<'_>, image: &Image) -> Option<AtlasSlot> {
        let size = Some(image.size() + 2 * BORDER).filter(|_| image.size().max_element() <= LONGEST_PACKED_SIDE)?;
        let plot = match self.pages.find_room(size) {
            Some(plot) => plot,
            None => self.pages.open(gl, UVec2::splat(PAGE_SIDE), Format::Color, size).ok()??,
        };
        let bordered = image.with_edge_repeated(BORDER).premultiplied();
        plot.page.texture.write_colors(gl, PixelRect { origin: plot.origin(), size }, &bordered).ok()?;
        Some(plot)
    }
}

impl Entry {
    fn inked_part(&mut self, image: &Image, frame: PixelRect) -> Bounds {
        let area = |size: UVec2| u64::from(size.element_product());
        let may_scan =
            self.inked.len() < MOST_TRIMMED_FRAMES && self.scanned_texels < MOST_SCANS_OF_IMAGE * area(image.size());
        let part = if may_scan || self.inked.contains_key(&frame) { frame } else { PixelRect::of_size(image.size()) };
        *self.inked.entry(part).or_insert_with(|| {
            self.scanned_texels += area(part.size);
            image.inked_part(part)
        })
    }
}

impl Location {
    pub fn own(texture: &Texture) -> Self {
        Self { source: Source::Own(texture.clone()), uvs: Rect::UNIT }
    }

    /// From the texture's coordinates, which must be from 0 to 1, to the source's.
    pub fn place(&self, uv: Vec2) -> Vec2 {
        self.uvs.origin + uv * self.uvs.size
    }

    /// Places a quad's coordinates, and draws them in if it is so squeezed that it would read past the border.
    pub fn place_quad(&self, quad: VertexQuad, world_to_pixel: Mat2) -> VertexQuad {
        let Source::Page(_) = self.source else { return quad };
        let quad @ [a, b, c, d] = quad.map(|vertex| PlainVertex { uv: self.place(vertex.uv), ..vertex });
        let pixels = world_to_pixel * Mat2::from_cols(c.position - a.position, d.position - b.position);
        let overshoot = overshoot(Mat2::from_cols(c.uv - a.uv, d.uv - b.uv) * pixels.inverse_or_zero());
        if !overshoot.cmpgt(Vec2::ZERO).any() {
            return quad;
        }
        let margin = overshoot.max(Vec2::ZERO).min(self.uvs.size / 2.0);
        quad.map(|vertex| PlainVertex {
            uv: vertex.uv.max(self.uvs.origin + margin).min(self.uvs.max() - margin),
            ..vertex
        })
    }
}

/// How far past its border a packed image may be read, given how a page's coordinates change from pixel to pixel.
pub(super) fn overshoot(pixel_to_uv: Mat2) -> Vec2 {
    pixel_to_uv.abs() * Vec2::splat(SNAPPING) - (BORDER as f32 - 0.5) / PAGE_SIDE as f32
}

impl Source {
    /// It tells sources apart for as long as they live.
    pub fn address(&self) -> usize {
        match self {
            Self::Own(texture) => Rc::as_ptr(&texture.0).addr(),
            Self::Page(page) => Rc::as_ptr(page).addr(),
        }
    }
}
