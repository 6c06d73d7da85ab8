//! The GPU copies of textures.

use super::atlas::Source;
use super::cache::Cache;
use super::gl::{Format, Gl, GlTexture, Target};
use super::page::Page;
use crate::assets::{Contents, Image, Texture, TextureData};
use crate::base::error::Result;
use crate::base::geometry::Screen;
use glam::{UVec2, Vec4};
use std::borrow::Cow;
use std::collections::hash_map::{Entry, HashMap};
use std::rc::Rc;

pub(super) struct Textures {
    /// One for each [`Alpha`].
    images: [Cache<Image, Rc<GlTexture>>; 2],
    texels: HashMap<[u8; 4], Rc<GlTexture>>,
    rendered: Cache<TextureData, Rendered>,
    frame: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alpha {
    Premultiplied,
    Straight,
}

impl Alpha {
    fn bytes_of(self, image: &Image) -> Cow<'_, [u8]> {
        match self {
            Self::Premultiplied => image.premultiplied().into(),
            Self::Straight => image.bytes().into(),
        }
    }
}

struct Rendered {
    target: Rc<Target>,
    cleared_in_frame: u64,
}

/// Something for a sampler to read.
#[derive(Clone)]
pub(super) enum Readable {
    Image(Rc<GlTexture>),
    Rendered(Rc<Target>),
    Page(Rc<Page>),
}

impl Readable {
    pub fn texture(&self) -> &GlTexture {
        match self {
            Self::Image(texture) => texture,
            Self::Rendered(target) => &target.texture,
            Self::Page(page) => &page.texture,
        }
    }
}

impl Textures {
    pub fn new() -> Self {
        Self {
            images: [Cache::default(), Cache::default()],
            texels: HashMap::new(),
            rendered: Cache::default(),
            frame: 0,
        }
    }

    /// A page is always premultiplied.
    pub fn source(&mut self, gl: Gl<'_>, source: &Source, alpha: Alpha, screen: &Screen) -> Result<Readable> {
        match source {
            Source::Own(texture) => self.readable(gl, texture, alpha, screen),
            Source::Page(page) => Ok(Readable::Page(page.clone())),
        }
    }

    /// On a texture's first use in a frame this may change which target is bound. A render texture ignores `alpha`.
    pub fn readable(&mut self, gl: Gl<'_>, texture: &Texture, alpha: Alpha, screen: &Screen) -> Result<Readable> {
        let Contents::Pixels(image) = &texture.0.contents else {
            return self.target(gl, texture, screen).map(Readable::Rendered);
        };
        let (image, copies) = (&*image.borrow(), &mut self.images[alpha as usize]);
        if let Some(copy) = copies.get(image) {
            return Ok(Readable::Image(copy.clone()));
        }
        let edit = texture.0.edit.borrow();
        let copy = match edit.as_ref().and_then(|edit| Some((copies.remove(&edit.before)?, &edit.regions))) {
            Some((outdated, regions)) => {
                for &region in regions {
                    outdated.write_colors(gl, region, &alpha.bytes_of(&image.part(region)))?;
                }
                outdated
            }
            None => Rc::new(GlTexture::new(gl, image.size(), &alpha.bytes_of(image))?),
        };
        copies.insert(image, copy.clone());
        Ok(Readable::Image(copy))
    }

    /// A texture of one colour.
    pub fn texel(&mut self, gl: Gl<'_>, rgba: [u8; 4]) -> Result<Readable> {
        Ok(Readable::Image(match self.texels.entry(rgba) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(place) => place.insert(Rc::new(GlTexture::new(gl, UVec2::ONE, &rgba)?)).clone(),
        }))
    }

    /// A render texture's target, cleared if this is its first use in the frame.
    pub fn target(&mut self, gl: Gl<'_>, texture: &Texture, screen: &Screen) -> Result<Rc<Target>> {
        let size = texture.pixels(screen);
        let target = match self.rendered.get(&texture.0).filter(|known| known.target.texture.size == size) {
            Some(known) if known.cleared_in_frame == self.frame => return Ok(known.target.clone()),
            Some(known) => known.target.clone(),
            None => Rc::new(Target::new(gl, size, Format::Color)?),
        };
        target.clear(gl, target.whole(), Vec4::ZERO);
        self.rendered.insert(&texture.0, Rendered { target: target.clone(), cleared_in_frame: self.frame });
        Ok(target)
    }

    pub fn begin_frame(&mut self) {
        self.frame += 1;
    }

    pub fn free_unused(&mut self) {
        self.images.iter_mut().for_each(Cache::free_unused);
        self.rendered.free_unused();
    }
}
