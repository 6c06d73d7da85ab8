//! The GPU copies of textures that are not in the atlas, and the targets behind render textures.

use super::atlas::TextureSource;
use super::gl::{Gl, GlTexture, RenderTarget, TexelFormat};
use super::weak_map::WeakKeyMap;
use crate::assets::{TextureContents, TextureData};
use crate::base::Screen;
use crate::{Image, Result, Texture};
use glam::{UVec2, Vec2, Vec4};
use std::borrow::Cow;
use std::collections::hash_map::{Entry, HashMap};
use std::rc::Rc;

pub(super) struct GpuTextures {
    /// It gives the size of the render textures that follow the screen.
    pub screen: Screen,
    /// Indexed by [`AlphaFormat`].
    images: [WeakKeyMap<Image, Rc<GlTexture>>; 2],
    solid_colors: HashMap<[u8; 4], Rc<GlTexture>>,
    rendered: WeakKeyMap<TextureData, RenderedTexture>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AlphaFormat {
    Premultiplied,
    /// What Creator's effects expect.
    Straight,
}

impl AlphaFormat {
    fn bytes_of(self, image: &Image) -> Cow<'_, [u8]> {
        match self {
            Self::Premultiplied => image.premultiplied().into(),
            Self::Straight => image.bytes().into(),
        }
    }
}

struct RenderedTexture {
    target: Rc<RenderTarget>,
    /// The screen's size in units when the target was made.
    screen_size: Vec2,
    /// The texture's [`clear_count`](TextureData::clear_count) when the target was last cleared.
    /// `None` if it must be cleared in any case.
    cleared_at: Option<u64>,
}

/// Something for a sampler to read.
pub(super) enum SampledTexture {
    Uploaded(Rc<GlTexture>),
    Rendered(Rc<RenderTarget>),
}

impl SampledTexture {
    pub fn texture(&self) -> &GlTexture {
        match self {
            Self::Uploaded(texture) => texture,
            Self::Rendered(target) => &target.texture,
        }
    }
}

impl GpuTextures {
    pub fn new(screen: Screen) -> Self {
        Self { screen, images: Default::default(), solid_colors: HashMap::new(), rendered: WeakKeyMap::default() }
    }

    /// As [`get`](Self::get). An atlas page is always premultiplied.
    pub fn of_source(&mut self, gl: Gl<'_>, source: &TextureSource, alpha: AlphaFormat) -> Result<SampledTexture> {
        match source {
            TextureSource::Own(texture) => self.get(gl, texture, alpha),
            TextureSource::Page(page) => page.texture(gl).map(SampledTexture::Uploaded),
        }
    }

    /// Brings the GPU copy up to date, which may change GL's bindings. A render texture ignores `alpha`.
    pub fn get(&mut self, gl: Gl<'_>, texture: &Texture, alpha: AlphaFormat) -> Result<SampledTexture> {
        let TextureContents::Pixels(image) = &texture.0.contents else {
            return self.render_target(gl, texture).map(SampledTexture::Rendered);
        };
        let image = &*image.borrow();
        let copies = &mut self.images[alpha as usize];
        if let Some(copy) = copies.get(image) {
            return Ok(SampledTexture::Uploaded(copy.clone()));
        }
        let dirty = texture.0.dirty.borrow();
        let copy = match dirty.as_ref().and_then(|dirty| Some((copies.remove(&dirty.since)?, &dirty.regions))) {
            Some((outdated, regions)) => {
                for &region in regions {
                    outdated.write_colors(gl, region, &alpha.bytes_of(&image.cropped(region)))?;
                }
                outdated
            }
            None => Rc::new(GlTexture::new(gl, image.size(), &alpha.bytes_of(image))?),
        };
        copies.insert(image, copy.clone());
        Ok(SampledTexture::Uploaded(copy))
    }

    pub fn solid_color(&mut self, gl: Gl<'_>, rgba: [u8; 4]) -> Result<SampledTexture> {
        Ok(SampledTexture::Uploaded(match self.solid_colors.entry(rgba) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(place) => place.insert(Rc::new(GlTexture::new(gl, UVec2::ONE, &rgba)?)).clone(),
        }))
    }

    /// A render texture's target. Making, resizing and clearing it all wait until this call.
    pub fn render_target(&mut self, gl: Gl<'_>, texture: &Texture) -> Result<Rc<RenderTarget>> {
        let screen = &self.screen;
        let size = texture.pixels(screen);
        let cleared_at = Some(texture.0.clear_count.get());
        if let Some(known) = self.rendered.get_mut(&texture.0).filter(|known| known.target.texture.size == size) {
            if std::mem::replace(&mut known.cleared_at, cleared_at) != cleared_at {
                known.target.clear(gl, known.target.whole(), Vec4::ZERO);
            }
            return Ok(known.target.clone());
        }
        let target = Rc::new(RenderTarget::new(gl, size, TexelFormat::Color)?);
        target.clear(gl, target.whole(), Vec4::ZERO);
        if let Some(old) = self.rendered.get(&texture.0).filter(|old| old.cleared_at == cleared_at) {
            // In a texture that follows the screen, the old picture keeps its size in units.
            let fraction = if texture.fixed_size().is_some() { Vec2::ONE } else { old.screen_size / screen.size };
            old.target.stretch_to(gl, &target, (fraction * size.as_vec2()).round().as_ivec2());
        }
        let rendered = RenderedTexture { target: target.clone(), screen_size: screen.size, cleared_at };
        self.rendered.insert(&texture.0, rendered);
        Ok(target)
    }

    pub fn begin_frame(&mut self) {
        self.rendered.retain(|texture, rendered| {
            rendered.cleared_at.take_if(|_| !texture.is_persistent.get());
            true
        });
    }

    pub fn free_unused(&mut self) {
        self.images.iter_mut().for_each(WeakKeyMap::free_unused);
        self.rendered.free_unused();
    }
}
