//! Pictures that shaders read, and parts of them.

use super::Image;
use crate::error::{Error, Result};
use crate::files::Watch;
use crate::geometry::{PixelRect, Rect, Screen};
use crate::limits;
use glam::{UVec2, Vec2};
use std::cell::{Cell, RefCell};
use std::fmt;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// A picture for sprites and materials.
///
/// Clones share it, and compare equal. Its GPU copy is made when it is first drawn and freed after the last clone goes.
#[derive(Clone)]
#[doc(alias = "Texture2D")]
pub struct Texture(pub(crate) Rc<TextureData>);

pub(crate) struct TextureData {
    /// What messages call it.
    pub name: RefCell<String>,
    pub contents: Contents,
    file: Option<PathBuf>,
    pub watch: Watch,
}

pub(crate) enum Contents {
    /// Straight, as Creator effects read it. A reload replaces it whole, so that its address tells the versions apart.
    Pixels(RefCell<Rc<Image>>),
    /// Drawn by cameras, bottom row first. With no size it follows the screen.
    Rendered { size: Cell<Option<UVec2>>, driver_limit: u32 },
}

impl Texture {
    pub(crate) fn of_image(image: Image) -> Self {
        Self::new("the image", Contents::Pixels(Rc::new(image).into()))
    }

    pub(crate) fn of_file(path: &Path, image: Image, watch: Watch) -> Self {
        let (name, contents) = (path.display().to_string().into(), Contents::Pixels(Rc::new(image).into()));
        Self(Rc::new(TextureData { name, contents, file: Some(path.to_owned()), watch }))
    }

    fn new(name: &str, contents: Contents) -> Self {
        Self(Rc::new(TextureData { name: name.to_owned().into(), contents, file: None, watch: Watch::default() }))
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    pub(crate) fn replace_image(&self, image: Image) {
        if let Contents::Pixels(current) = &self.0.contents {
            current.replace(Rc::new(image));
        }
    }

    /// `None` while it follows the screen.
    pub(crate) fn fixed_size(&self) -> Option<UVec2> {
        match &self.0.contents {
            Contents::Pixels(image) => Some(image.borrow().size()),
            Contents::Rendered { size, .. } => size.get(),
        }
    }

    pub(crate) fn pixels(&self, screen: &Screen) -> UVec2 {
        self.fixed_size().unwrap_or(screen.pixels)
    }

    fn is_rendered(&self) -> bool {
        matches!(self.0.contents, Contents::Rendered { .. })
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Texture {}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Texture").field(&self.0.name.borrow()).finish()
    }
}

/// A texture that cameras draw into. It starts every frame transparent.
///
/// It derefs to [`Texture`]. A sprite shows it upright; to a shader, v = 0 is its bottom row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RenderTexture(Texture);

impl RenderTexture {
    pub(crate) fn following_screen(driver_limit: u32) -> Self {
        Self(Texture::new("unnamed", Contents::Rendered { size: Cell::new(None), driver_limit }))
    }

    /// Gives it a fixed size in pixels. Sprites that already show it keep their content size.
    ///
    /// # Errors
    /// If a side is 0, or past the [size limit](limits::TEXTURE_SIDE) or the driver's.
    pub fn resize(&self, pixels: impl Into<UVec2>) -> Result {
        if let Contents::Rendered { size, driver_limit } = &self.0.0.contents {
            let pixels = pixels.into();
            limits::check_size("render texture", pixels, *driver_limit)?;
            size.set(Some(pixels));
        }
        Ok(())
    }

    /// Sets what warnings and errors call it.
    pub fn set_name(&self, name: impl Into<String>) {
        self.0.0.name.replace(name.into());
    }
}

impl std::ops::Deref for RenderTexture {
    type Target = Texture;

    fn deref(&self) -> &Texture {
        &self.0
    }
}

/// What a sprite shows: a whole texture, or a rectangle of an atlas.
///
/// A [`Texture`] or a [`RenderTexture`] converts into a frame of all of it.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteFrame {
    texture: Texture,
    rect: Option<Rect>,
}

impl SpriteFrame {
    /// The part of an image in `rect`: x, y, width and height in pixels, from the image's top left.
    ///
    /// # Errors
    /// If `rect` is empty or reaches outside the image, or `texture` is a render texture.
    pub fn new(texture: &Texture, rect: impl Into<Rect>) -> Result<Self> {
        let rect @ Rect { origin, size } = rect.into();
        let Some(whole) = texture.fixed_size().filter(|_| !texture.is_rendered()) else {
            return Err(Error::invalid("a frame cannot be a part of a render texture, whose size can change"));
        };
        let image = Rect::of_size(whole.as_vec2());
        if !(size.cmpgt(Vec2::ZERO).all() && image.contains(origin) && image.contains(rect.max())) {
            return Err(Error::invalid(format!(
                "the rect [{}, {}, {}, {}] is empty or reaches outside the {}×{} px of {}",
                origin.x,
                origin.y,
                size.x,
                size.y,
                whole.x,
                whole.y,
                texture.0.name.borrow()
            )));
        }
        Ok(Self { texture: texture.clone(), rect: Some(rect) })
    }

    /// The texture that it is a part of.
    pub fn texture(&self) -> &Texture {
        &self.texture
    }

    /// Its pixels within the texture, from the top left. `None` for a whole texture.
    pub fn rect(&self) -> Option<Rect> {
        self.rect
    }

    /// `None` while it follows the screen.
    pub(crate) fn natural_size(&self) -> Option<Vec2> {
        self.rect.map(|rect| rect.size).or(self.texture.fixed_size().map(|size| size.as_vec2()))
    }

    pub(crate) fn texels(&self, screen: &Screen) -> Vec2 {
        self.rect.map_or_else(|| self.texture.pixels(screen).as_vec2(), |rect| rect.size)
    }

    /// `None` for a render texture, and for a rect that splits texels or that a reload has left outside the image.
    pub(crate) fn whole_texels(&self) -> Option<(Rc<Image>, PixelRect)> {
        let Contents::Pixels(image) = &self.texture.0.contents else { return None };
        let image = image.borrow().clone();
        let rect = self.rect.unwrap_or(Rect::of_size(image.size().as_vec2()));
        let texels = PixelRect { origin: rect.origin.as_uvec2(), size: rect.size.as_uvec2() }.clipped_to(image.size());
        (Rect { origin: texels.origin.as_vec2(), size: texels.size.as_vec2() } == rect).then_some((image, texels))
    }

    /// Texture coordinates, with the origin at the upright picture's lower left. An image's height is negative.
    pub(crate) fn uv(&self) -> Rect {
        let share = match (self.rect, self.texture.fixed_size().map(|size| size.as_vec2())) {
            (Some(rect), Some(whole)) => Rect { origin: rect.origin / whole, size: rect.size / whole },
            _ => Rect::UNIT,
        };
        if self.texture.is_rendered() {
            share
        } else {
            Rect::new(share.origin.x, share.max().y, share.size.x, -share.size.y)
        }
    }
}

impl From<Texture> for SpriteFrame {
    fn from(texture: Texture) -> Self {
        Self { texture, rect: None }
    }
}

impl From<&Texture> for SpriteFrame {
    fn from(texture: &Texture) -> Self {
        texture.clone().into()
    }
}

impl From<RenderTexture> for SpriteFrame {
    fn from(texture: RenderTexture) -> Self {
        texture.0.into()
    }
}

impl From<&RenderTexture> for SpriteFrame {
    fn from(texture: &RenderTexture) -> Self {
        texture.clone().into()
    }
}

impl From<&SpriteFrame> for SpriteFrame {
    fn from(frame: &SpriteFrame) -> Self {
        frame.clone()
    }
}
