//! The textures and programs that are loaded, for sharing and reloading.

use crate::assets::{Image, Program, ProgramData, ProgramSource, Texture, TextureData};
use crate::base::budget::Budget;
use crate::base::error::{Result, warn};
use crate::base::limits;
use crate::io::files::{Assets, Inputs, Watch};
use crate::render::Gpu;
use crate::shader::Translation;
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

pub(super) struct AssetCache {
    gpu: Gpu,
    pub hot_reload: bool,
    pub assets: Assets,
    /// While it is `Some`, it gains the files of all that is asked for, loaded or not.
    pub asked_for: RefCell<Option<AskedFor>>,
    /// While it is `Some`, each image that is read counts against it.
    pub pixel_budget: Cell<Option<Budget>>,
    textures: Shelf<PathBuf, TextureData>,
    programs: Shelf<ProgramSource, ProgramData>,
    /// Each variant of an effect has the same ones.
    warnings_given: RefCell<HashSet<String>>,
}

pub(super) struct AskedFor {
    /// Those of textures and programs, which follow their files by themselves.
    pub reloading: Inputs,
    pub read_once: Inputs,
}

/// Finds what is still in use, and keeps nothing alive.
struct Shelf<K, T>(RefCell<HashMap<K, Weak<T>>>);

impl<K: Eq + Hash, T> Shelf<K, T> {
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
        let (textures, programs) = (Shelf(RefCell::default()), Shelf(RefCell::default()));
        Self {
            gpu,
            assets,
            hot_reload: false,
            asked_for: RefCell::default(),
            pixel_budget: Cell::new(None),
            textures,
            programs,
            warnings_given: RefCell::default(),
        }
    }

    fn note(&self, inputs: impl FnOnce() -> Inputs) {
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
        self.note(|| Inputs::of(&self.assets, [path]));
        let key = self.assets.identity(path);
        if let Some(found) = key.as_ref().ok().and_then(|key| self.textures.find(key)) {
            return Ok(Texture(found));
        }
        // Before the reading, so that a save during it is seen.
        let watch = Watch::new(Inputs::of(&self.assets, [path]));
        let texture = Texture::of_file(path, self.read_image(path)?, watch);
        self.textures.add(key?, &texture.0);
        Ok(texture)
    }

    pub fn reload_texture(&self, texture: &Texture) -> Result {
        let Some(path) = texture.file() else { return Ok(()) };
        texture.0.watch.replace(Inputs::of(&self.assets, [path]));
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
        let (key, mut inputs) = (source.identity(&self.assets), Inputs::none(&self.assets));
        // Under hot reload, one whose files have changed is about to follow them.
        let is_current = |found: &Rc<ProgramData>| self.hot_reload || !found.watch.has_changed();
        if let Some(found) = self.programs.find(&key).filter(is_current) {
            self.note(|| found.watch.inputs());
            return Ok(Program(found));
        }
        let translation = self.compile(source, &mut inputs);
        self.note(|| inputs.clone());
        let program = Program::new(source.clone(), translation?, Watch::new(inputs));
        self.programs.add(key, &program.0);
        Ok(program)
    }

    pub fn reload_program(&self, program: &Program) -> Result {
        let mut inputs = Inputs::none(&self.assets);
        let translation = self.compile(program.source(), &mut inputs);
        program.0.watch.replace(inputs);
        program.0.translation.replace(translation?);
        Ok(())
    }

    fn compile(&self, source: &ProgramSource, inputs: &mut Inputs) -> Result<Rc<Translation>> {
        let translation = source.compile(inputs, |translation| self.gpu.link(translation))?;
        let mut given = self.warnings_given.borrow_mut();
        translation.warnings.iter().filter(|warning| given.insert(warning.to_string())).for_each(warn);
        Ok(translation)
    }
}
