//! `Uniform`: a value for a uniform, and its conversion to the type that the shader declares.

use crate::{Color, Error, RenderTexture, Result, Texture};
use glam::{IVec2, IVec3, IVec4, Mat2, Mat3, Mat4, UVec2, Vec2, Vec3, Vec4};
use husk2d_shaders::{Scalar, UniformBinding, UniformType, UniformWords};
use smallvec::SmallVec;

/// A value up to a `mat4` needs no allocation.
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
    pub(crate) fn fit(&self, binding: &UniformBinding) -> Result<UniformValue> {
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
