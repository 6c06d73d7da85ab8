//! Rasterises one glyph of a vector face into RGBA pixels.

use super::vector_face::{VectorFace, catch_panic};
use cosmic_text::fontdb::Weight;
use cosmic_text::skrifa::raw::TableProvider;
use cosmic_text::skrifa::{GlyphId, MetadataProvider};
use cosmic_text::{CacheKey, CacheKeyFlags, Command, SwashCache, SwashContent};
use glam::{IVec2, UVec2, Vec2};

/// A glyph that would be wider or taller than about this many pixels is rasterised at a smaller size.
const MAX_RASTER_SIDE: f32 = 1000.0;
/// A glyph that extends further than this from its origin, in ems, is treated as damaged.
const MAX_EXTENT: f32 = 16.0;
/// A colour glyph with more layers than this is treated as damaged.
const MAX_LAYERS: usize = 1024;

#[derive(Clone, Copy)]
pub(super) struct RasterRequest {
    pub glyph: u16,
    /// In pixels per em.
    pub size: f32,
    /// The offset of the glyph's origin to the right of a pixel corner, in quarters of a pixel.
    pub subpixel: u8,
}

pub(super) struct GlyphRaster {
    pub size: UVec2,
    /// Relative to the glyph's origin, with y up.
    pub top_left: IVec2,
    /// This may be less than was requested.
    pub pixels_per_em: f32,
    /// Straight alpha, top row first.
    pub pixels: Vec<[u8; 4]>,
}

pub(super) struct GlyphRasterizer(SwashCache);

impl Default for GlyphRasterizer {
    fn default() -> Self {
        Self(SwashCache::new())
    }
}

impl GlyphRasterizer {
    /// Returns `None` for a blank or damaged glyph.
    pub fn rasterize(&mut self, face: &VectorFace, request: RasterRequest) -> Option<GlyphRaster> {
        catch_panic(|| self.rasterize_or_panic(face, request)).unwrap_or_else(|| {
            face.warn_of_damage();
            *self = Self::default();
            None
        })
    }

    fn rasterize_or_panic(&mut self, face: &VectorFace, request: RasterRequest) -> Option<GlyphRaster> {
        // The glyph is measured first, because swash allocates whatever size a font asks for.
        let layers = color_layers(face, request.glyph);
        let outlines = layers.iter().copied().chain([request.glyph]);
        let extents = outlines.map(|glyph| self.outline_extent(face, RasterRequest { glyph, ..request }));
        let extent = extents.fold(bitmap_extent(face, request.glyph), f32::max);
        if extent > MAX_EXTENT || layers.len() > MAX_LAYERS {
            face.warn_of_damage();
            return None;
        }
        let pixels_per_em = request.size.min(MAX_RASTER_SIDE / 1.5 / extent);
        let key = cache_key(face, RasterRequest { size: pixels_per_em, ..request });
        let image = self.0.get_image_uncached(&mut face.system.borrow_mut(), key)?;
        let colors = image.data.as_chunks::<4>().0.iter().copied();
        let pixels: Vec<_> = match image.content {
            SwashContent::Mask => image.data.iter().map(|&coverage| [255, 255, 255, coverage]).collect(),
            // A bitmap glyph has its PNG's straight alpha. A layered glyph comes out premultiplied.
            _ if layers.is_empty() => colors.collect(),
            _ => colors.map(unpremultiply).collect(),
        };
        let size = UVec2::new(image.placement.width, image.placement.height);
        let top_left = IVec2::new(image.placement.left, image.placement.top);
        let is_complete = pixels.len() as u64 >= u64::from(size.x) * u64::from(size.y);
        (is_complete && size.min_element() > 0).then_some(GlyphRaster { size, top_left, pixels_per_em, pixels })
    }

    /// How far a glyph's outline extends from its origin along either axis, in ems.
    fn outline_extent(&mut self, face: &VectorFace, request: RasterRequest) -> f32 {
        let commands = self.0.get_outline_commands_uncached(&mut face.system.borrow_mut(), cache_key(face, request));
        let points = commands.iter().flatten().flat_map(|command| match *command {
            Command::MoveTo(a) | Command::LineTo(a) => [a; 3],
            Command::QuadTo(a, b) => [a, b, b],
            Command::CurveTo(a, b, c) => [a, b, c],
            Command::Close => Default::default(),
        });
        points.map(|point| Vec2::new(point.x, point.y).abs().max_element()).fold(0.0, f32::max) / request.size
    }
}

fn cache_key(face: &VectorFace, RasterRequest { glyph, size, subpixel }: RasterRequest) -> CacheKey {
    let origin = (f32::from(subpixel) / 4.0, 0.0);
    CacheKey::new(face.id, glyph, size, origin, Weight::NORMAL, CacheKeyFlags::DISABLE_HINTING).0
}

/// The glyphs that are the layers of a `COLR` glyph, up to one more than [`MAX_LAYERS`].
fn color_layers(face: &VectorFace, glyph: u16) -> Vec<u16> {
    let Some(table) = face.tables().and_then(|tables| tables.colr().ok()) else { return Vec::new() };
    let layers = table.v0_base_glyph(glyph.into()).ok().flatten().unwrap_or_default().take(MAX_LAYERS + 1);
    layers.filter_map(|index| table.v0_layer(index).ok()).map(|(layer, _)| layer.to_u16()).collect()
}

/// The longest side of the glyph's embedded bitmaps, in ems. It is infinite if a bitmap is too large to decode.
fn bitmap_extent(face: &VectorFace, glyph: u16) -> f32 {
    let Some(tables) = face.tables() else { return 0.0 };
    let strikes = tables.bitmap_strikes();
    let extents = strikes.iter().filter_map(|strike| strike.get(GlyphId::from(glyph))).map(|bitmap| {
        let side = bitmap.width.max(bitmap.height) as f32;
        if side > 2.0 * MAX_RASTER_SIDE { f32::INFINITY } else { side / bitmap.ppem_x.min(bitmap.ppem_y).max(1.0) }
    });
    extents.fold(0.0, f32::max)
}

fn unpremultiply([r, g, b, alpha]: [u8; 4]) -> [u8; 4] {
    let divide = |channel: u8| (u32::from(channel) * 255).checked_div(alpha.into()).unwrap_or(255).min(255) as u8;
    [divide(r), divide(g), divide(b), alpha]
}
