//! Values for uniforms, and fitting them to the declared type.

use super::texture::{RenderTexture, Texture};
use crate::base::color::Color;
use crate::base::error::{Error, Result};
use crate::shader::{Binding, Scalar, UniformType, Words};
use glam::{IVec2, IVec3, IVec4, Mat2, Mat3, Mat4, UVec2, Vec2, Vec3, Vec4};
use smallvec::SmallVec;

/// A `mat4`'s need no allocation.
type Numbers = SmallVec<[f64; 16]>;

/// A value for [`Material::set`](crate::Material::set). The shader's declaration decides its type.
///
/// | from | fits |
/// | --- | --- |
/// | a number, a vector, a matrix, or an array or slice of numbers or vectors | any numeric type with room for it, padded with zeros; an `int` needs whole numbers |
/// | `bool` | `bool` and `int` |
/// | [`Color`] | `vec4`, with straight alpha, and `vec3` |
/// | [`Texture`], [`RenderTexture`] | `sampler2D` |
#[derive(Clone, Debug)]
pub struct Uniform(Given);

#[derive(Clone, Debug)]
enum Given {
    Numbers(Numbers),
    Bool(bool),
    Color(Color),
    Texture(Texture),
}

/// A value in the form that GL takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    /// The bits of each `f32`, `i32` or `u32`. Those left out at the end are zero.
    Words(Words),
    Texture(Texture),
}

impl Uniform {
    fn numbers<T: Into<f64>>(numbers: impl IntoIterator<Item = T>) -> Self {
        Self(Given::Numbers(numbers.into_iter().map(Into::into).collect()))
    }

    pub(crate) fn fit(&self, binding: &Binding) -> Result<Value> {
        let misfit = |given: &str| {
            Error::invalid(format!(
                "the uniform `{}` has type {}, which cannot hold {given}",
                binding.name,
                binding.type_name()
            ))
        };
        let numbers: Numbers = match (self.0.clone(), binding.ty) {
            (Given::Texture(texture), UniformType::Sampler) => return Ok(Value::Texture(texture)),
            (Given::Texture(_), _) => return Err(misfit("a texture")),
            (_, UniformType::Sampler) => return Err(misfit("anything but a texture")),
            (Given::Color(Color { r, g, b, a }), UniformType::Vector(Scalar::Float, length @ 3..)) => {
                [r, g, b, a].into_iter().take(length).map(f64::from).collect()
            }
            (Given::Color(_), _) => return Err(misfit("a colour")),
            (Given::Bool(_), ty) if ty.scalar() == Scalar::Float => return Err(misfit("a boolean")),
            (Given::Bool(on), _) => [on.into()].into_iter().collect(),
            (Given::Numbers(numbers), _) => numbers,
        };
        if numbers.len() > binding.capacity() {
            return Err(misfit(&format!("{} numbers", numbers.len())));
        }
        let words = numbers.iter().map(|&n| binding.ty.scalar().word(n).ok_or_else(|| misfit(&format!("{n:?}"))));
        words.collect::<Result<_>>().map(Value::Words)
    }
}

/// Converts each type, and slices and arrays of it, by the numbers that `$numbers` gives for one value.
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
        Self(Given::Bool(on))
    }
}

impl From<Color> for Uniform {
    fn from(color: Color) -> Self {
        Self(Given::Color(color))
    }
}

impl From<Texture> for Uniform {
    fn from(texture: Texture) -> Self {
        Self(Given::Texture(texture))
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
