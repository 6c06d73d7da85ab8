//! `Material`, a program with values for its uniforms, and `Uniform`, one such value.

use crate::base::{excerpt, suggest};
use crate::{Color, Error, Program, RenderTexture, Result, Texture};
use glam::{IVec2, IVec3, IVec4, Mat2, Mat3, Mat4, UVec2, Vec2, Vec3, Vec4};
use husk2d_shaders::{BuiltinValue, Scalar, Translation, UniformBinding, UniformType, UniformWords};
use smallvec::SmallVec;
use std::cell::{Ref, RefCell};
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
    /// Each name and value that the user set, oldest first, because one property may overwrite part of another.
    settings: Vec<(String, Uniform)>,
    /// The version of the program that `values` was computed for.
    pub translation: Rc<Translation>,
    /// The value of each uniform in `translation`, or `None` while it is unset.
    pub values: Vec<Option<UniformValue>>,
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
    #[doc(alias = "setUniformFloat", alias = "setUniformVec4", alias = "setUniformTexture")]
    #[doc(alias = "setProperty", alias = "set_property", alias = "set_uniform")]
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
        let value = value.into();
        self.current().check_name(name)?;
        let mut data = self.0.borrow_mut();
        data.apply(name, &value)?;
        data.remember(name, value);
        Ok(())
    }

    /// Like `try_set`, but an unknown name is stored with a warning. `locate` adds the file position to the warning.
    pub(crate) fn set_or_keep(&self, name: &str, value: Uniform, locate: impl FnOnce(Error) -> Error) -> Result {
        let Err(unknown) = self.current().check_name(name) else { return self.try_set(name, value) };
        self.program().warn_once(name, unknown, locate);
        self.0.borrow_mut().remember(name, value);
        Ok(())
    }

    /// Returns a uniform to its unset state.
    pub fn unset(&self, name: &str) {
        let mut data = self.0.borrow_mut();
        data.settings.retain(|(known, _)| known != name);
        data.apply_all();
    }

    /// The material's data, first brought up to date if the program was reloaded or replaced.
    pub(crate) fn current(&self) -> Ref<'_, MaterialData> {
        if self.0.borrow().is_stale() {
            self.0.borrow_mut().apply_all();
        }
        self.0.borrow()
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
        let earlier = self.settings.iter().position(|(known, _)| known == name);
        let name = earlier.map_or_else(|| name.to_owned(), |index| self.settings.remove(index).0);
        self.settings.push((name, value));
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
        for (name, value) in self.settings.clone() {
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

/// A value up to a `mat4` needs no allocation.
type Numbers = SmallVec<[f64; 16]>;

/// A value for [`Material::set`]. The shader's declaration decides its type.
///
/// | from | fits |
/// | --- | --- |
/// | a number, a vector, a matrix, or an array or slice of numbers or vectors | any numeric type with room for it, padded with zeros; an `int` needs whole numbers |
/// | `bool` | `bool` and `int` |
/// | [`Color`] | `vec4`, with straight alpha, and `vec3` |
/// | [`Texture`], [`RenderTexture`] | `sampler2D` |
#[derive(Clone, Debug)]
pub struct Uniform(UserValue);

#[derive(Clone, Debug)]
enum UserValue {
    Numbers(Numbers),
    Bool(bool),
    Color(Color),
    Texture(Texture),
}

/// A value in the form that GL takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum UniformValue {
    /// The bits of each `f32`, `i32` or `u32`. Words missing from the end count as zero.
    Words(UniformWords),
    Texture(Texture),
}

impl Uniform {
    fn numbers<T: Into<f64>>(numbers: impl IntoIterator<Item = T>) -> Self {
        Self(UserValue::Numbers(numbers.into_iter().map(Into::into).collect()))
    }

    /// Converts the value to the type of `binding`.
    fn fit(&self, binding: &UniformBinding) -> Result<UniformValue> {
        let mismatch = |given: &str| {
            let (name, ty) = (&binding.name, binding.type_name());
            Error::invalid(format!("the uniform `{name}` has type {ty}, which cannot hold {given}"))
        };
        let numbers: Numbers = match (self.0.clone(), binding.ty) {
            (UserValue::Texture(texture), UniformType::Sampler) => return Ok(UniformValue::Texture(texture)),
            (UserValue::Texture(_), _) => return Err(mismatch("a texture")),
            (_, UniformType::Sampler) => return Err(mismatch("anything but a texture")),
            (UserValue::Color(Color { r, g, b, a }), UniformType::Vector(Scalar::Float, length @ 3..)) => {
                [r, g, b, a].into_iter().take(length).map(f64::from).collect()
            }
            (UserValue::Color(_), _) => return Err(mismatch("a colour")),
            (UserValue::Bool(_), ty) if ty.scalar() == Scalar::Float => return Err(mismatch("a boolean")),
            (UserValue::Bool(on), _) => [on.into()].into_iter().collect(),
            (UserValue::Numbers(numbers), _) => numbers,
        };
        if numbers.len() > binding.capacity() {
            return Err(mismatch(&format!("{} numbers", numbers.len())));
        }
        let words = numbers.iter().map(|&n| binding.ty.scalar().encode(n).ok_or_else(|| mismatch(&format!("{n:?}"))));
        words.collect::<Result<_>>().map(UniformValue::Words)
    }
}

/// Implements `From` for each type, and for slices and arrays of it. `$numbers` yields the scalars of one value.
macro_rules! numeric {
    ($($ty:ty),+ => |$value:ident| $numbers:expr) => {$(
        impl From<$ty> for Uniform {
            fn from(value: $ty) -> Self {
                [value].into()
            }
        }

        impl From<&[$ty]> for Uniform {
            fn from(values: &[$ty]) -> Self {
                Self::numbers(values.iter().flat_map(|$value| $numbers))
            }
        }

        impl<const N: usize> From<[$ty; N]> for Uniform {
            fn from(values: [$ty; N]) -> Self {
                values.as_slice().into()
            }
        }
    )+};
}

numeric!(f32, f64, i32, u32 => |number| [*number]);
numeric!(Vec2, Vec3, Vec4, IVec2, IVec3, IVec4, UVec2 => |vector| vector.to_array());
numeric!(Mat2, Mat3, Mat4 => |matrix| matrix.to_cols_array());

impl From<bool> for Uniform {
    fn from(on: bool) -> Self {
        Self(UserValue::Bool(on))
    }
}

impl From<Color> for Uniform {
    fn from(color: Color) -> Self {
        Self(UserValue::Color(color))
    }
}

impl From<Texture> for Uniform {
    fn from(texture: Texture) -> Self {
        Self(UserValue::Texture(texture))
    }
}

impl From<&Texture> for Uniform {
    fn from(texture: &Texture) -> Self {
        texture.clone().into()
    }
}

impl From<&RenderTexture> for Uniform {
    fn from(texture: &RenderTexture) -> Self {
        Self::from(&**texture)
    }
}

impl From<RenderTexture> for Uniform {
    fn from(texture: RenderTexture) -> Self {
        Self::from(&texture)
    }
}
