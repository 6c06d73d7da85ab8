//! `Material`: a program with values for its uniforms.

use super::uniform::UniformValue;
use crate::assets::shader::Translation;
use crate::base::{excerpt, suggest};
use crate::{Error, Program, Result, Texture, Uniform};
use husk2d_shaders::BuiltinValue;
use std::cell::{Ref, RefCell, RefMut};
use std::convert::identity;
use std::fmt;
use std::rc::Rc;

/// A [`Program`] with values for its uniforms, for a node or a camera's post pass.
///
/// Clones share their values, so setting a uniform affects nodes that already have the material. Each
/// [`Material::new`] has values of its own. Neighbouring nodes whose materials hold equal values still share a draw
/// call. Values are stored by name, so they survive a reload or a change to a switch.
///
/// An unset uniform keeps its default, or is zero. An unset sampler with no default reads the sprite's texture (in a
/// post pass, the pass's input), and an unset `vec2 textureSize` is that texture's size in pixels.
#[derive(Clone)]
#[doc(alias = "GLProgramState", alias = "ProgramState")]
pub struct Material(Rc<RefCell<MaterialData>>);

#[derive(Clone)]
pub(crate) struct MaterialData {
    program: Program,
    /// What the user set, oldest first. Order matters, because a property may overwrite part of another.
    settings: Vec<NamedUniform>,
    /// The version of the program that `values` was computed for.
    pub translation: Rc<Translation>,
    /// The value of each uniform in `translation`, or `None` while it is unset.
    pub values: Vec<Option<UniformValue>>,
}

#[derive(Clone)]
struct NamedUniform {
    name: String,
    value: Uniform,
}

impl Material {
    /// A material with no uniform set.
    pub fn new(program: &Program) -> Self {
        let translation = program.translation();
        let values = vec![None; translation.uniforms.len()];
        let data = MaterialData { program: program.clone(), settings: Vec::new(), translation, values };
        Self(Rc::new(RefCell::new(data)))
    }

    /// Returns an independent copy: it starts with the same values, and later changes are not shared.
    #[must_use]
    pub fn duplicate(&self) -> Self {
        Self(Rc::new(RefCell::clone(&self.0)))
    }

    /// The program that the material draws with.
    pub fn program(&self) -> Program {
        self.0.borrow().program.clone()
    }

    /// Draws with another program from now on. Each value goes to that program's uniform of the same name.
    pub fn set_program(&self, program: &Program) {
        self.0.borrow_mut().program = program.clone();
    }

    /// Sets a uniform, or an effect's property, by its name. See [`Uniform`] for the values that fit each type.
    ///
    /// A wrong name or value logs one warning; [`try_set`](Self::try_set) returns an error instead. If the shader lacks
    /// the name, the value is still stored, in case a reload or a switch adds that uniform.
    #[doc(
        alias = "setUniformFloat",
        alias = "setUniformVec4",
        alias = "setUniformTexture",
        alias = "setProperty",
        alias = "set_property",
        alias = "set_uniform"
    )]
    pub fn set(&self, name: &str, value: impl Into<Uniform>) {
        if let Err(cause) = self.set_or_keep(name, value.into(), identity) {
            self.program().warn_once(name, cause, identity);
        }
    }

    /// Sets a uniform, or an effect's property.
    ///
    /// # Errors
    /// If the shader declares no such name, or the value does not fit the declared type. Nothing then changes.
    pub fn try_set(&self, name: &str, value: impl Into<Uniform>) -> Result {
        let mut data = self.current_mut();
        let value = value.into();
        data.check_name(name)?;
        data.apply(name, &value)?;
        data.remember(name, value);
        Ok(())
    }

    /// Like `try_set`, but an unknown name is stored with a warning. `locate` adds the file position to the warning.
    pub(crate) fn set_or_keep(&self, name: &str, value: Uniform, locate: impl FnOnce(Error) -> Error) -> Result {
        let Err(unknown) = self.current().check_name(name) else { return self.try_set(name, value) };
        self.program().warn_once(name, unknown, locate);
        self.current_mut().remember(name, value);
        Ok(())
    }

    /// Returns a uniform to its unset state.
    pub fn unset(&self, name: &str) {
        let mut data = self.0.borrow_mut();
        data.settings.retain(|setting| setting.name != name);
        data.apply_all();
    }

    /// The material's data, first brought up to date if the program was reloaded or replaced.
    pub(crate) fn current(&self) -> Ref<'_, MaterialData> {
        if self.0.borrow().is_stale() {
            self.0.borrow_mut().apply_all();
        }
        self.0.borrow()
    }

    fn current_mut(&self) -> RefMut<'_, MaterialData> {
        drop(self.current());
        self.0.borrow_mut()
    }

    /// Whether a sampler is set to `texture`.
    pub(crate) fn reads(&self, texture: &Texture) -> bool {
        self.current().values.iter().any(|value| matches!(value, Some(UniformValue::Texture(read)) if read == texture))
    }

    /// Whether the two materials draw identically, and so can share a draw call.
    pub(crate) fn draws_like(&self, other: &Self) -> bool {
        let (own, others) = (self.current(), other.current());
        self == other || (own.program == others.program && own.values == others.values)
    }
}

impl MaterialData {
    /// Whether a vertex may end up somewhere other than where the engine's matrices put it.
    pub fn may_move_vertices(&self) -> bool {
        self.translation.may_move_vertices || self.overrides_a_matrix()
    }

    /// Whether the user has set a matrix that the engine would otherwise supply.
    pub fn overrides_a_matrix(&self) -> bool {
        let mut slots = self.values.iter().zip(&self.translation.uniforms);
        slots.any(|(value, slot)| value.is_some() && matches!(slot.builtin, Some(BuiltinValue::Matrix(_))))
    }

    fn is_stale(&self) -> bool {
        !Rc::ptr_eq(&self.translation, &self.program.0.translation.borrow())
    }

    fn check_name(&self, name: &str) -> Result {
        if self.translation.binding(name).is_some() || self.translation.inactive_properties.contains(name) {
            return Ok(());
        }
        let advice = suggest(name, self.translation.bindings.iter().map(|binding| binding.name.as_str()));
        Err(Error::invalid(format!("the shader declares no uniform `{}`; {advice}", excerpt(name))))
    }

    fn remember(&mut self, name: &str, value: Uniform) {
        let earlier = self.settings.iter().position(|setting| setting.name == name);
        let name = earlier.map_or_else(|| name.to_owned(), |index| self.settings.remove(index).name);
        self.settings.push(NamedUniform { name, value });
    }

    fn apply(&mut self, name: &str, value: &Uniform) -> Result {
        let Some(binding) = self.translation.binding(name) else { return Ok(()) };
        let fitted = value.fit(binding)?;
        for target in &binding.targets {
            let stored = &mut self.values[target.slot];
            *stored = Some(match &fitted {
                UniformValue::Words(part) => {
                    let mut words = match stored.take() {
                        Some(UniformValue::Words(words)) => words,
                        _ => self.translation.uniforms[target.slot].default_words().into(),
                    };
                    target.write(part, &mut words);
                    UniformValue::Words(words)
                }
                texture => texture.clone(),
            });
        }
        Ok(())
    }

    fn apply_all(&mut self) {
        self.translation = self.program.translation();
        self.values = vec![None; self.translation.uniforms.len()];
        for NamedUniform { name, value } in self.settings.clone() {
            if let Err(cause) = self.apply(&name, &value) {
                self.program.warn_once(&name, cause, identity);
            }
        }
    }
}

/// Two materials are equal when one is a clone of the other.
impl PartialEq for Material {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Material {}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Material").field(&self.program().path()).finish()
    }
}
