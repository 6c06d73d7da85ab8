//! Loads each texture and program once, shares it while it is in use, and reloads it when its files change.

use crate::assets::shader::Translation;
use crate::assets::{ProgramData, TextureData};
use crate::base::{Budget, warn};
use crate::io::files::{FileWatch, WatchedFiles};
use crate::render::Gpu;
use crate::{Assets, Image, Program, ProgramSource, Result, Texture, limits};
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

pub(super) struct AssetCache {
    /// To link each program, and check each image's size, while it loads.
    gpu: Gpu,
    pub hot_reload: bool,
    pub assets: Assets,
    /// While this is `Some`, it collects the files of every asset that is requested, whether or not it loads.
    pub asked_for: RefCell<Option<AskedFor>>,
    /// While this is `Some`, every image that is read spends its pixels from it.
    pub pixel_budget: Cell<Option<Budget>>,
    textures: WeakRegistry<PathBuf, TextureData>,
    programs: WeakRegistry<ProgramSource, ProgramData>,
    /// Every variant of an effect has the same warnings, and each should be shown once.
    shown_warnings: RefCell<HashSet<String>>,
}

pub(super) struct AskedFor {
    /// The files of textures and programs, which reload in place.
    pub reloading: WatchedFiles,
    /// The files of other assets, which follow a change only by being loaded again.
    pub read_once: WatchedFiles,
}

/// Finds the assets that are still in use, and keeps none alive.
struct WeakRegistry<K, T>(RefCell<HashMap<K, Weak<T>>>);

impl<K: Eq + Hash, T> WeakRegistry<K, T> {
    fn find(&self, key: &K) -> Option<Rc<T>> {
        self.0.borrow().get(key).and_then(Weak::upgrade)
    }

    fn add(&self, key: K, value: &Rc<T>) {
        let mut entries = self.0.borrow_mut();
        if entries.len() == entries.capacity() {
            entries.retain(|_, entry| entry.strong_count() > 0);
        }
        entries.insert(key, Rc::downgrade(value));
    }

    fn all<Handle>(&self, handle: fn(Rc<T>) -> Handle) -> Vec<Handle> {
        self.0.borrow().values().filter_map(Weak::upgrade).map(handle).collect()
    }
}

impl AssetCache {
    pub fn new(gpu: Gpu, assets: Assets) -> Self {
        Self {
            gpu,
            assets,
            hot_reload: false,
            asked_for: RefCell::default(),
            pixel_budget: Cell::new(None),
            textures: WeakRegistry(RefCell::default()),
            programs: WeakRegistry(RefCell::default()),
            shown_warnings: RefCell::default(),
        }
    }

    fn note_reloading(&self, inputs: impl FnOnce() -> WatchedFiles) {
        if let Some(asked_for) = &mut *self.asked_for.borrow_mut() {
            asked_for.reloading.extend(inputs());
        }
    }

    pub fn note_reading(&self, path: &Path) {
        if let Some(asked_for) = &mut *self.asked_for.borrow_mut() {
            asked_for.read_once.add(path);
        }
    }

    pub fn textures(&self) -> Vec<Texture> {
        self.textures.all(Texture)
    }

    pub fn programs(&self) -> Vec<Program> {
        self.programs.all(Program)
    }

    pub fn texture(&self, path: &Path) -> Result<Texture> {
        self.note_reloading(|| WatchedFiles::of(&self.assets, [path]));
        let key = self.assets.identity(path);
        if let Some(found) = key.as_ref().ok().and_then(|key| self.textures.find(key)) {
            return Ok(Texture(found));
        }
        // The watch starts before the read, so that it notices a save during the read.
        let watch = FileWatch::new(WatchedFiles::of(&self.assets, [path]));
        let texture = Texture::of_file(path, self.read_image(path)?, watch);
        self.textures.add(key?, &texture.0);
        Ok(texture)
    }

    pub fn reload_texture(&self, texture: &Texture) -> Result {
        let Some(path) = texture.file() else { return Ok(()) };
        texture.0.watch.replace(WatchedFiles::of(&self.assets, [path]));
        self.read_image(path).map(|image| texture.replace_image(image))
    }

    pub fn image(&self, path: &Path) -> Result<Image> {
        let image = Image::decode(&self.assets.read(path, limits::IMAGE_FILE_BYTES)?);
        image.and_then(|image| self.spend_pixels(&image).and(Ok(image))).map_err(|error| error.in_file(path))
    }

    fn spend_pixels(&self, image: &Image) -> Result {
        let Some(mut budget) = self.pixel_budget.get() else { return Ok(()) };
        budget.spend(image.size().element_product() as usize).map(|()| self.pixel_budget.set(Some(budget)))
    }

    fn read_image(&self, path: &Path) -> Result<Image> {
        let image = self.image(path)?;
        self.check_size(&image).map_err(|error| error.in_file(path))?;
        Ok(image)
    }

    pub fn check_size(&self, image: &Image) -> Result {
        limits::check_size("image", image.size(), self.gpu.longest_texture_side())
    }

    pub fn program(&self, source: &ProgramSource) -> Result<Program> {
        let key = source.identity(&self.assets);
        // A program whose files have changed is compiled afresh, unless hot reload is about to update it in place.
        let is_current = |found: &Rc<ProgramData>| self.hot_reload || !found.watch.has_changed();
        if let Some(found) = self.programs.find(&key).filter(is_current) {
            self.note_reloading(|| found.watch.inputs());
            return Ok(Program(found));
        }
        let mut inputs = WatchedFiles::none(&self.assets);
        let translation = self.compile(source, &mut inputs);
        self.note_reloading(|| inputs.clone());
        let program = Program::new(source.clone(), translation?, FileWatch::new(inputs));
        self.programs.add(key, &program.0);
        Ok(program)
    }

    pub fn reload_program(&self, program: &Program) -> Result {
        let mut inputs = WatchedFiles::none(&self.assets);
        let translation = self.compile(program.source(), &mut inputs);
        program.0.watch.replace(inputs);
        program.0.translation.replace(translation?);
        Ok(())
    }

    fn compile(&self, source: &ProgramSource, inputs: &mut WatchedFiles) -> Result<Rc<Translation>> {
        let translation = source.compile(inputs, |translation| self.gpu.link(translation))?;
        let mut shown = self.shown_warnings.borrow_mut();
        translation.warnings.iter().filter(|warning| shown.insert(warning.to_string())).for_each(warn);
        Ok(translation)
    }
}
