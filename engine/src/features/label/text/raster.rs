//! One glyph as pixels.

use super::surviving;
use super::vector::VectorFace;
use cosmic_text::fontdb::Weight;
use cosmic_text::skrifa::raw::TableProvider;
use cosmic_text::skrifa::{GlyphId, MetadataProvider};
use cosmic_text::{CacheKey, CacheKeyFlags, Command, SwashCache, SwashContent};
use glam::{IVec2, UVec2, Vec2};

/// A glyph that would be wider or taller than this, in pixels, is rasterised smaller.
const LONGEST_SIDE: f32 = 1000.0;
/// A glyph that reaches further than this from its origin, in ems, is taken for damage.
const LONGEST_REACH: f32 = 16.0;
/// So is one of more layers than this.
const MOST_LAYERS: usize = 1024;

#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub glyph: u16,
    /// Pixels to the em.
    pub size: f32,
    /// How far right of a pixel's corner its origin is, in quarters of a pixel.
    pub quarters: u8,
}

pub(super) struct Raster {
    pub size: UVec2,
    /// From its origin, with y up.
    pub top_left: IVec2,
    /// Pixels to the em. It may be less than was asked for.
    pub em: f32,
    /// With straight alpha, top row first.
    pub pixels: Vec<[u8; 4]>,
}

pub(super) struct Rasteriser(SwashCache);

impl Default for Rasteriser {
    fn default() -> Self {
        Self(SwashCache::new())
    }
}

impl Rasteriser {
    /// `None` for a blank or damaged glyph.
    pub fn raster(&mut self, face: &VectorFace, request: Request) -> Option<Raster> {
        surviving(|| self.try_raster(face, request)).unwrap_or_else(|| {
            face.warn_of_damage();
            *self = Self::default();
            None
        })
    }

    fn try_raster(&mut self, face: &VectorFace, request: Request) -> Option<Raster> {
        let layers = layers_of(face, request.glyph);
        let shapes = layers.iter().copied().chain([request.glyph]);
        let outline_reach = shapes.map(|glyph| self.reach(face, Request { glyph, ..request })).fold(0.0, f32::max);
        let reach = outline_reach.max(bitmap_reach(face, request.glyph));
        if reach > LONGEST_REACH || layers.len() > MOST_LAYERS {
            face.warn_of_damage();
            return None;
        }
        let em = request.size.min(LONGEST_SIDE / 1.5 / reach);
        let key = key_of(face, Request { size: em, ..request });
        let image = self.0.get_image_uncached(&mut face.system.borrow_mut(), key)?;
        let colors = image.data.as_chunks::<4>().0.iter().copied();
        let pixels: Vec<_> = match image.content {
            SwashContent::Mask => image.data.iter().map(|&coverage| [255, 255, 255, coverage]).collect(),
            // Layers are blended onto nothing, which premultiplies them. Bitmaps come as their PNG has them.
            _ if layers.is_empty() => colors.collect(),
            _ => colors.map(straight).collect(),
        };
        let place = image.placement;
        let (size, top_left) = (UVec2::new(place.width, place.height), IVec2::new(place.left, place.top));
        let is_whole = pixels.len() as u64 >= u64::from(size.x) * u64::from(size.y);
        (is_whole && size.min_element() > 0).then_some(Raster { size, top_left, em, pixels })
    }

    /// How far an outline reaches from its origin, in ems. The rasteriser would allocate for any size.
    fn reach(&mut self, face: &VectorFace, request: Request) -> f32 {
        let commands = self.0.get_outline_commands_uncached(&mut face.system.borrow_mut(), key_of(face, request));
        let points = commands.iter().flatten().flat_map(|command| match *command {
            Command::MoveTo(a) | Command::LineTo(a) => [a; 3],
            Command::QuadTo(a, b) => [a, b, b],
            Command::CurveTo(a, b, c) => [a, b, c],
            Command::Close => Default::default(),
        });
        points.map(|point| Vec2::new(point.x, point.y).abs().max_element()).fold(0.0, f32::max) / request.size
    }
}

fn key_of(face: &VectorFace, Request { glyph, size, quarters }: Request) -> CacheKey {
    let origin = (f32::from(quarters) / 4.0, 0.0);
    CacheKey::new(face.id, glyph, size, origin, Weight::NORMAL, CacheKeyFlags::DISABLE_HINTING).0
}

/// The glyphs that a colour glyph is painted with, up to one past the limit.
fn layers_of(face: &VectorFace, glyph: u16) -> Vec<u16> {
    let Some(table) = face.tables().and_then(|tables| tables.colr().ok()) else { return Vec::new() };
    let layers = table.v0_base_glyph(glyph.into()).ok().flatten().unwrap_or_default().take(MOST_LAYERS + 1);
    layers.filter_map(|index| table.v0_layer(index).ok()).map(|(layer, _)| layer.to_u16()).collect()
}

/// The longest side of any of its stored bitmaps, in ems. One that would decode to a huge size has no end.
fn bitmap_reach(face: &VectorFace, glyph: u16) -> f32 {
    let Some(tables) = face.tables() else { return 0.0 };
    let strikes = tables.bitmap_strikes();
    let reaches = strikes.iter().filter_map(|strike| strike.get(GlyphId::from(glyph))).map(|bitmap| {
        let side = bitmap.width.max(bitmap.height) as f32;
        if side > 2.0 * LONGEST_SIDE { f32::INFINITY } else { side / bitmap.ppem_x.min(bitmap.ppem_y).max(1.0) }
    });
    reaches.fold(0.0, f32::max)
}

fn straight([r, g, b, alpha]: [u8; 4]) -> [u8; 4] {
    let divided = |part: u8| (u32::from(part) * 255).checked_div(alpha.into()).unwrap_or(255).min(255) as u8;
    [divided(r), divided(g), divided(b), alpha]
}
