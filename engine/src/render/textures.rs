//! The GPU copies of textures, and the targets that post passes borrow.

use super::cache::Cache;
use crate::asset::{Contents, Image, Texture, TextureData};
use crate::error::Result;
use crate::geometry::Screen;
use crate::gl::{Gl, GlTexture, Target};
use glam::{UVec2, Vec4};
use std::collections::hash_map::{Entry, HashMap};
use std::rc::Rc;

/// Past this many, a new size takes the place of the idle ones, or a frame would hold a target for every viewport.
const SCRATCH_TARGETS: usize = 16;

pub(super) struct Textures {
    /// One for each [`Alpha`].
    images: [Cache<Image, Rc<GlTexture>>; 2],
    texels: HashMap<[u8; 4], Rc<GlTexture>>,
    rendered: Cache<TextureData, Rendered>,
    scratch: Vec<Scratch>,
    frame: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alpha {
    Premultiplied,
    Straight,
}

struct Rendered {
    target: Rc<Target>,
    cleared_in_frame: u64,
}

struct Scratch {
    target: Rc<Target>,
    used_in_frame: u64,
}

impl Scratch {
    fn is_free(&self) -> bool {
        Rc::strong_count(&self.target) == 1
    }
}

/// Something for a sampler to read.
#[derive(Clone)]
pub(super) enum Readable {
    Image(Rc<GlTexture>),
    Rendered(Rc<Target>),
}

impl Readable {
    pub fn texture(&self) -> &GlTexture {
        match self {
            Self::Image(texture) => texture,
            Self::Rendered(target) => &target.texture,
        }
    }
}

impl Textures {
    pub fn new() -> Self {
        Self {
            images: [Cache::new(), Cache::new()],
            texels: HashMap::new(),
            rendered: Cache::new(),
            scratch: Vec::new(),
            frame: 0,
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
        let premultiplied = (alpha == Alpha::Premultiplied).then(|| image.premultiplied());
        let copy = Rc::new(GlTexture::new(gl, image.size(), Some(premultiplied.as_deref().unwrap_or(image.bytes())))?);
        copies.insert(image, copy.clone());
        Ok(Readable::Image(copy))
    }

    /// A texture of one colour.
    pub fn texel(&mut self, gl: Gl<'_>, rgba: [u8; 4]) -> Result<Readable> {
        Ok(Readable::Image(match self.texels.entry(rgba) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(place) => place.insert(Rc::new(GlTexture::new(gl, UVec2::ONE, Some(&rgba))?)).clone(),
        }))
    }

    /// A render texture's target, cleared if this is its first use in the frame.
    pub fn target(&mut self, gl: Gl<'_>, texture: &Texture, screen: &Screen) -> Result<Rc<Target>> {
        let size = texture.pixels(screen);
        let target = match self.rendered.get(&texture.0).filter(|known| known.target.texture.size == size) {
            Some(known) if known.cleared_in_frame == self.frame => return Ok(known.target.clone()),
            Some(known) => known.target.clone(),
            None => Rc::new(Target::new(gl, size)?),
        };
        target.clear(gl, target.whole(), Vec4::ZERO);
        self.rendered.insert(&texture.0, Rendered { target: target.clone(), cleared_in_frame: self.frame });
        Ok(target)
    }

    /// A target with undefined contents, which is the caller's until it lets go.
    pub fn scratch(&mut self, gl: Gl<'_>, size: UVec2) -> Result<Rc<Target>> {
        if let Some(scratch) = self.scratch.iter_mut().find(|it| it.is_free() && it.target.texture.size == size) {
            scratch.used_in_frame = self.frame;
            return Ok(scratch.target.clone());
        }
        if self.scratch.len() >= SCRATCH_TARGETS {
            self.scratch.retain(|scratch| !scratch.is_free());
        }
        let target = Rc::new(Target::new(gl, size)?);
        self.scratch.push(Scratch { target: target.clone(), used_in_frame: self.frame });
        Ok(target)
    }

    pub fn begin_frame(&mut self) {
        self.frame += 1;
    }

    pub fn free_unused(&mut self) {
        self.images.iter_mut().for_each(Cache::free_unused);
        self.rendered.free_unused();
        self.scratch.retain(|scratch| scratch.used_in_frame == self.frame);
    }
}
