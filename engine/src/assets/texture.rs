//! Pictures that shaders read.

use super::image::Image;
use crate::base::error::Result;
use crate::base::geometry::{PixelRect, Screen};
use crate::base::limits;
use crate::io::files::Watch;
use glam::UVec2;
use std::cell::{Cell, RefCell};
use std::fmt;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

/// A picture for sprites and materials.
///
/// Clones share it, and compare equal. Its GPU copy is made in the first frame that draws it or has a visible sprite of it,
/// and freed after the last clone goes.
#[derive(Clone)]
#[doc(alias = "Texture2D")]
pub struct Texture(pub(crate) Rc<TextureData>);

pub(crate) struct TextureData {
    /// What messages call it.
    pub name: RefCell<String>,
    pub contents: Contents,
    file: Option<PathBuf>,
    pub watch: Watch,
    pub edit: RefCell<Option<Edit>>,
    is_pasted_into: Cell<bool>,
}

/// How an image differs from the last version of it that was copied.
pub(crate) struct Edit {
    pub before: Weak<Image>,
    /// From the top left.
    pub regions: Vec<PixelRect>,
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
        let mut data = TextureData::new(&path.display().to_string(), Contents::Pixels(Rc::new(image).into()));
        (data.file, data.watch) = (Some(path.to_owned()), watch);
        Self(Rc::new(data))
    }

    fn new(name: &str, contents: Contents) -> Self {
        Self(Rc::new(TextureData::new(name, contents)))
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    pub(crate) fn replace_image(&self, image: Image) {
        if let Contents::Pixels(current) = &self.0.contents {
            current.replace(Rc::new(image));
            self.0.edit.take();
        }
    }

    /// Writes `pixels`, top row first, over `region`, which counts from the top left and lies within the image.
    ///
    /// The image moves to a new address, and leaves an [`Edit`] by which a GPU copy of the old one can catch up.
    #[cfg(feature = "labels")]
    pub(crate) fn paste(&self, region: PixelRect, pixels: &[[u8; 4]]) {
        let Contents::Pixels(current) = &self.0.contents else { return };
        self.0.is_pasted_into.set(true);
        let (mut image, mut edit) = (current.borrow_mut(), self.0.edit.borrow_mut());
        if Rc::get_mut(&mut image).is_none() {
            *edit = Some(Edit { before: Rc::downgrade(&image), regions: Vec::new() });
        }
        if let Some(edit) = &mut *edit {
            edit.regions.push(region);
        }
        let image = Rc::make_mut(&mut image);
        for (row, pixels) in image.rows_of(region).zip(pixels.chunks_exact(region.size.x as usize)) {
            image.pixels_mut()[row].copy_from_slice(pixels);
        }
    }

    pub(crate) fn is_pasted_into(&self) -> bool {
        self.0.is_pasted_into.get()
    }

    /// `None` for a render texture.
    pub(crate) fn image(&self) -> Option<Rc<Image>> {
        if let Contents::Pixels(image) = &self.0.contents { Some(image.borrow().clone()) } else { None }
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

    pub(crate) fn is_rendered(&self) -> bool {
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

impl TextureData {
    fn new(name: &str, contents: Contents) -> Self {
        Self {
            name: name.to_owned().into(),
            contents,
            file: None,
            watch: Watch::default(),
            edit: RefCell::default(),
            is_pasted_into: false.into(),
        }
    }
}
