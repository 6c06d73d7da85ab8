//! Making textures and programs, and sharing the ones that are already loaded.

use super::Ctx;
use crate::asset::{Image, Program, ProgramData, RenderTexture, Texture, TextureData};
use crate::error::{Error, Result, excerpt, suggest};
use crate::shader::Source;
use crate::{files, limits};
use glam::UVec2;
use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

/// What loading asks of the graphics driver, so that its errors come at once.
pub(crate) trait Driver {
    fn link(&self, program: &Program) -> Result;
    fn longest_texture_side(&self) -> u32;
}

pub(super) struct Library {
    driver: Rc<dyn Driver>,
    textures: Shelf<PathBuf, TextureData>,
    programs: Shelf<ProgramText, ProgramData>,
}

#[derive(PartialEq, Eq, Hash)]
struct ProgramText {
    vertex: Rc<str>,
    fragment: Rc<str>,
}

/// Finds what is still in use, and keeps nothing alive.
struct Shelf<K, T>(RefCell<HashMap<K, Weak<T>>>);

impl<K: Eq + Hash, T> Shelf<K, T> {
    fn find_or_make(&self, key: K, make: impl FnOnce() -> Result<Rc<T>>) -> Result<Rc<T>> {
        if let Some(found) = self.0.borrow().get(&key).and_then(Weak::upgrade) {
            return Ok(found);
        }
        let (made, mut entries) = (make()?, self.0.borrow_mut());
        if entries.len() == entries.capacity() {
            entries.retain(|_, entry| entry.strong_count() > 0);
        }
        entries.insert(key, Rc::downgrade(&made));
        Ok(made)
    }
}

impl Library {
    pub fn new(driver: Rc<dyn Driver>) -> Self {
        Self { driver, textures: Shelf(RefCell::default()), programs: Shelf(RefCell::default()) }
    }

    fn texture(&self, name: String, image: Image) -> Result<Texture> {
        limits::check_size("image", image.size(), self.driver.longest_texture_side())?;
        Ok(Texture::of_image(name, image))
    }

    fn program(&self, vertex: &Rc<Source>, fragment: &Rc<Source>) -> Result<Program> {
        let text = ProgramText { vertex: vertex.text().clone(), fragment: fragment.text().clone() };
        let make = || {
            let program = Program::translate(vertex, fragment)?;
            self.driver.link(&program)?;
            Ok(program.0)
        };
        self.programs.find_or_make(text, make).map(Program)
    }
}

impl Ctx {
    pub(crate) fn longest_texture_side(&self) -> u32 {
        self.library.driver.longest_texture_side()
    }
}

impl Texture {
    /// Loads a PNG, JPEG or WebP file. While a texture from that file is alive, this gives the same one.
    ///
    /// # Errors
    /// If the file is missing, damaged, or past the [size limit](limits::TEXTURE_SIDE) or the driver's.
    #[doc(alias = "addImage")]
    pub fn load(cx: &Ctx, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let make = || {
            let texture = cx.library.texture(path.display().to_string(), Image::open(path)?);
            Ok(texture.map_err(|error| error.in_file(path))?.0)
        };
        cx.library.textures.find_or_make(files::identity(path)?, make).map(Self)
    }

    /// Makes a texture from pixels in memory.
    ///
    /// # Errors
    /// If the image is past the driver's size limit.
    pub fn from_image(cx: &Ctx, image: Image) -> Result<Self> {
        cx.library.texture("the image".to_owned(), image)
    }

    /// Its width and height in pixels.
    pub fn size(&self, cx: &Ctx) -> UVec2 {
        self.pixels(cx.tree.screen())
    }
}

impl RenderTexture {
    /// A render texture that follows the screen's size in pixels, through resizes too.
    pub fn new(cx: &Ctx) -> Self {
        Self::following_screen(cx.longest_texture_side())
    }

    /// A render texture of a fixed size in pixels.
    ///
    /// # Errors
    /// As for [`resize`](Self::resize).
    pub fn with_size(cx: &Ctx, pixels: impl Into<UVec2>) -> Result<Self> {
        let texture = Self::new(cx);
        texture.resize(pixels)?;
        Ok(texture)
    }
}

impl Program {
    /// Loads a cocos2d-x vertex and fragment shader, and compiles them at once.
    ///
    /// # Errors
    /// If a file is missing or does not compile. The error shows the line in that file.
    #[doc(alias = "createWithFilenames")]
    pub fn load(cx: &Ctx, vertex: impl AsRef<Path>, fragment: impl AsRef<Path>) -> Result<Self> {
        cx.library.program(&Source::load(vertex.as_ref())?, &Source::load(fragment.as_ref())?)
    }

    /// Loads a fragment shader, and pairs it with a vertex shader that gives it `v_texCoord` and `v_fragmentColor`.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn load_fragment(cx: &Ctx, fragment: impl AsRef<Path>) -> Result<Self> {
        cx.library.program(&Source::default_vertex(), &Source::load(fragment.as_ref())?)
    }

    /// Compiles a vertex and a fragment shader from text.
    ///
    /// # Errors
    /// If they do not compile.
    #[doc(alias = "createWithByteArrays")]
    pub fn from_source(cx: &Ctx, vertex: &str, fragment: &str) -> Result<Self> {
        cx.library.program(&Source::new("vertex shader", vertex)?, &Source::new("fragment shader", fragment)?)
    }

    /// Compiles a fragment shader from text, paired as in [`load_fragment`](Self::load_fragment).
    ///
    /// # Errors
    /// If it does not compile.
    pub fn from_fragment_source(cx: &Ctx, fragment: &str) -> Result<Self> {
        cx.library.program(&Source::default_vertex(), &Source::new("fragment shader", fragment)?)
    }

    /// One of the engine's own shaders: `ring-outline`, `inner-outline`, `camera-outline` or `blit-blend`.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn builtin(cx: &Ctx, name: &str) -> Result<Self> {
        cx.library.program(&Source::default_vertex(), &builtin_source(name)?)
    }

    /// One of the engine's own fragment shaders, behind a vertex shader from a file.
    ///
    /// # Errors
    /// As for [`builtin`](Self::builtin) and [`load`](Self::load).
    pub fn builtin_with_vertex(cx: &Ctx, name: &str, vertex: impl AsRef<Path>) -> Result<Self> {
        cx.library.program(&Source::load(vertex.as_ref())?, &builtin_source(name)?)
    }
}

fn builtin_source(name: &str) -> Result<Rc<Source>> {
    use husk2d_shaders::BUILTINS;
    let builtin = BUILTINS.iter().find(|builtin| builtin.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let advice = suggest(name, BUILTINS.iter().map(|builtin| builtin.name));
        Error::invalid(format!("there is no built-in shader `{}`; {advice}", excerpt(name)))
    })?;
    Source::new(format!("builtin:{}", builtin.name), builtin.source)
}
