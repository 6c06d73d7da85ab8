//! A recipe, and the material and texture that are kept in step with it.

use super::Workbench;
use super::picture::Picture;
use super::recipe::{self, Recipe, Setting, Shader};
use husk2d::{Ctx, Define, Error, Material, Program, Property, Result, Switch, Task, Texture};
use std::path::Path;

pub struct Session {
    recipe: Recipe,
    pub texture: Texture,
    /// The last that compiled. `None` until one has.
    pub material: Option<Material>,
    /// Why the recipe does not compile.
    pub failure: Option<Error>,
    /// Why the last file or value was not taken.
    pub refusal: Option<Error>,
    /// Those of a recipe that does not compile, which may only need one of them on.
    switches_on_failure: Vec<Switch>,
    /// The engine reloads a program by itself, but there is none until it compiles.
    retry: Option<Task>,
}

impl Session {
    pub fn new(cx: &mut Ctx, recipe: Recipe) -> Result<Self> {
        let texture = recipe.picture.load(cx)?;
        let mut session = Self {
            recipe,
            texture,
            material: None,
            failure: None,
            refusal: None,
            switches_on_failure: Vec::new(),
            retry: None,
        };
        session.compile(cx);
        Ok(session)
    }

    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    pub fn is_post(&self) -> bool {
        self.material.as_ref().map_or(self.recipe.post == Some(true), |material| self.recipe.is_post(material))
    }

    pub fn set_post(&mut self, post: bool) {
        self.recipe.post = Some(post);
    }

    pub fn properties(&self) -> Vec<Property> {
        self.material.as_ref().map(|material| material.program().properties()).unwrap_or_default()
    }

    pub fn switches(&self) -> Vec<Switch> {
        match (&self.material, &self.failure) {
            (Some(material), None) => material.program().switches(),
            _ => self.switches_on_failure.clone(),
        }
    }

    /// An image of the user's own stays.
    pub fn start(&mut self, cx: &mut Ctx, recipe: Recipe) {
        if matches!(self.recipe.picture, Picture::Art(_)) {
            self.show(cx, recipe.picture.clone());
        }
        self.recipe = Recipe { picture: self.recipe.picture.clone(), ..recipe };
        (self.material, self.switches_on_failure) = (None, Vec::new());
        self.compile(cx);
    }

    /// An image to try the shader on, or another shader.
    pub fn open(&mut self, cx: &mut Ctx, path: &Path) {
        if recipe::is_image(path) {
            return self.show(cx, Picture::File(path.to_owned()));
        }
        let mut recipe = Recipe::new(Shader::File(path.to_owned()), self.recipe.picture.clone());
        recipe.find_partner();
        self.refusal = recipe.check_readable().err();
        if self.refusal.is_none() {
            self.start(cx, recipe);
        }
    }

    pub fn show(&mut self, cx: &Ctx, picture: Picture) {
        self.refusal = picture.load(cx).map(|texture| (self.texture, self.recipe.picture) = (texture, picture)).err();
    }

    pub fn set(&mut self, cx: &Ctx, name: &str, setting: Setting) {
        let Some(material) = &self.material else { return };
        self.refusal = setting.apply(cx, material, name).err();
        if self.refusal.is_none() {
            self.recipe.values.insert(name.to_owned(), setting);
        }
    }

    pub fn unset(&mut self, name: &str) {
        self.recipe.values.remove(name);
        self.material.iter().for_each(|material| material.unset(name));
    }

    pub fn define(&mut self, cx: &mut Ctx, name: &str, value: Define) {
        self.recipe.defines.insert(name.to_owned(), value);
        self.compile(cx);
    }

    pub fn choose_technique(&mut self, cx: &mut Ctx, name: &str) {
        self.recipe.technique = Some(name.to_owned());
        self.compile(cx);
    }

    /// A value that does not fit is left out, and the rest still show.
    fn adopt(&mut self, cx: &Ctx, program: &Program) {
        if let Some(material) = &self.material {
            return material.set_program(program);
        }
        let material = self.material.insert(Material::new(program));
        let mut refuse = |error| self.refusal = Some(error);
        self.recipe.values.retain(|name, setting| setting.apply(cx, material, name).map_err(&mut refuse).is_ok());
    }

    fn compile(&mut self, cx: &mut Ctx) {
        let switches = self.switches();
        if let Some(task) = self.retry.take() {
            task.cancel(cx);
        }
        self.failure = self.recipe.source().load(cx).map(|program| self.adopt(cx, &program)).err();
        let Some(failure) = &self.failure else { return };
        self.switches_on_failure = self.recipe.source().switches(&husk2d::Assets::default()).unwrap_or(switches);
        let files = [Some(self.recipe.path()), self.recipe.vertex.clone(), failure.file().map(Path::to_owned)];
        let retry = |workbench: &mut Workbench, cx: &mut Ctx| workbench.session.compile(cx);
        self.retry = Some(cx.on_file_change(files.into_iter().flatten(), retry));
    }
}
