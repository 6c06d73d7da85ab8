//! A program with values for its uniforms.

use super::{Program, Texture, Uniform, Value};
use crate::error::Result;
use std::cell::{Ref, RefCell};
use std::convert::identity;
use std::fmt;
use std::rc::Rc;

/// A [`Program`] with values for its uniforms, for a node or a camera's post pass.
///
/// Clones share the values, so a uniform set after attaching shows. Each [`Material::new`] has values of its own.
/// Neighbouring nodes whose materials hold equal values still share a draw call.
///
/// An unset uniform keeps its initialiser, or is zero. An unset sampler reads the sprite's texture (in a post pass, the
/// pass's input), and an unset `vec2 textureSize` is that texture's size in pixels.
#[derive(Clone)]
#[doc(alias = "GLProgramState", alias = "ProgramState")]
pub struct Material(Rc<MaterialData>);

struct MaterialData {
    program: Program,
    /// One for each of the program's slots.
    values: RefCell<Vec<Option<Value>>>,
}

impl Material {
    /// A material with no uniform set.
    pub fn new(program: &Program) -> Self {
        Self::with_values(program, vec![None; program.slots().len()])
    }

    /// A material that starts with the same values, and shares them with no other.
    pub fn duplicate(&self) -> Self {
        Self::with_values(self.program(), self.values().clone())
    }

    fn with_values(program: &Program, values: Vec<Option<Value>>) -> Self {
        Self(Rc::new(MaterialData { program: program.clone(), values: RefCell::new(values) }))
    }

    /// The program that it draws with.
    pub fn program(&self) -> &Program {
        &self.0.program
    }

    /// Sets a uniform by the name that the shader gives it. See [`Uniform`] for the values that fit each type.
    ///
    /// A wrong name or value changes nothing, and gives one warning. [`try_set`](Self::try_set) gives an error instead.
    #[doc(alias = "setUniformFloat", alias = "setUniformVec4", alias = "setUniformTexture", alias = "setProperty")]
    pub fn set(&self, name: &str, value: impl Into<Uniform>) {
        if let Err(cause) = self.try_set(name, value) {
            self.program().warn_once(name, cause, identity);
        }
    }

    /// Sets a uniform.
    ///
    /// # Errors
    /// If the shader declares no such name, or the value does not fit the declared type.
    pub fn try_set(&self, name: &str, value: impl Into<Uniform>) -> Result {
        let index = self.program().slot_index(name)?;
        let value = value.into().fit(&self.program().slots()[index])?;
        self.0.values.borrow_mut()[index] = Some(value);
        Ok(())
    }

    /// Returns a uniform to its unset state.
    pub fn unset(&self, name: &str) {
        if let Ok(index) = self.program().slot_index(name) {
            self.0.values.borrow_mut()[index] = None;
        }
    }

    pub(crate) fn values(&self) -> Ref<'_, Vec<Option<Value>>> {
        self.0.values.borrow()
    }

    pub(crate) fn reads(&self, texture: &Texture) -> bool {
        self.values().iter().any(|value| matches!(value, Some(Value::Texture(read)) if read == texture))
    }

    pub(crate) fn draws_like(&self, other: &Self) -> bool {
        self == other || (self.program() == other.program() && *self.values() == *other.values())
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
