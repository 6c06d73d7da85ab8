//! GLSL's types, and the types of its operators' results.

use super::StructId;
use crate::{Scalar, UniformType};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BaseType {
    /// A scalar has 1 component.
    Vector(Scalar, usize),
    Matrix {
        columns: usize,
        rows: usize,
    },
    /// The scalar is that of its texels.
    Sampler(Scalar),
    Struct(StructId),
    Void,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ArrayLength {
    Known(usize),
    /// The brackets are empty, or hold more than arithmetic on integers.
    Unknown,
}

/// GLSL 3.30 has no arrays of arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GlslType {
    pub base: BaseType,
    pub array: Option<ArrayLength>,
}

impl BaseType {
    pub fn named(name: &str) -> Option<Self> {
        let side = |digit: &u8| matches!(digit, b'2'..=b'4').then(|| usize::from(digit - b'0'));
        let scalar = |prefix: &[u8]| match prefix {
            b"" => Some(Scalar::Float),
            b"i" => Some(Scalar::Int),
            b"u" => Some(Scalar::Uint),
            b"b" => Some(Scalar::Bool),
            _ => None,
        };
        Some(match name.as_bytes() {
            b"void" => Self::Void,
            b"float" => Self::Vector(Scalar::Float, 1),
            b"int" => Self::Vector(Scalar::Int, 1),
            b"uint" => Self::Vector(Scalar::Uint, 1),
            b"bool" => Self::Vector(Scalar::Bool, 1),
            [prefix @ .., b'v', b'e', b'c', length] => Self::Vector(scalar(prefix)?, side(length)?),
            [b'm', b'a', b't', columns @ rows] | [b'm', b'a', b't', columns, b'x', rows] => {
                Self::Matrix { columns: side(columns)?, rows: side(rows)? }
            }
            _ => {
                let (prefix, shape) = name.split_once("sampler")?;
                let shape = shape.trim_end_matches("Shadow").trim_end_matches("Array");
                let shapes = ["1D", "2D", "3D", "Cube", "2DRect", "2DMS", "Buffer"];
                Self::Sampler(scalar(prefix.as_bytes()).filter(|_| shapes.contains(&shape))?)
            }
        })
    }

    /// The name of a scalar, vector or matrix.
    pub fn name(self) -> Option<String> {
        match self {
            Self::Vector(scalar, length) => Some(UniformType::Vector(scalar, length).name().to_owned()),
            Self::Matrix { columns, rows } => Some(format!("mat{columns}x{rows}")),
            _ => None,
        }
    }

    /// A scalar, vector or matrix of zeros, as GLSL.
    pub fn zero(self) -> Option<String> {
        match self {
            Self::Vector(Scalar::Float, 1) => Some("0.0".to_owned()),
            Self::Vector(Scalar::Int, 1) => Some("0".to_owned()),
            Self::Vector(Scalar::Uint, 1) => Some("0u".to_owned()),
            Self::Vector(Scalar::Bool, 1) => Some("false".to_owned()),
            _ => self.name().map(|name| name + "(0)"),
        }
    }
}

impl From<BaseType> for GlslType {
    fn from(base: BaseType) -> Self {
        Self { base, array: None }
    }
}

impl GlslType {
    pub const UNKNOWN: Self = Self { base: BaseType::Unknown, array: None };
    pub const BOOL: Self = Self::vector(Scalar::Bool, 1);

    pub const fn vector(scalar: Scalar, length: usize) -> Self {
        Self { base: BaseType::Vector(scalar, length), array: None }
    }

    /// The type of each number in a scalar, vector or matrix.
    pub fn scalar(self) -> Option<Scalar> {
        match self.base {
            BaseType::Vector(scalar, _) if self.array.is_none() => Some(scalar),
            BaseType::Matrix { .. } if self.array.is_none() => Some(Scalar::Float),
            _ => None,
        }
    }

    pub fn is_float(self) -> bool {
        self.scalar() == Some(Scalar::Float)
    }

    pub fn is_integer(self) -> bool {
        matches!(self.scalar(), Some(Scalar::Int | Scalar::Uint))
    }

    /// The components of a scalar or a vector.
    pub fn length(self) -> Option<usize> {
        if let (BaseType::Vector(_, length), None) = (self.base, self.array) { Some(length) } else { None }
    }

    /// A vector of the same length, with another scalar.
    pub fn with_scalar(self, scalar: Scalar) -> Self {
        self.length().map_or(Self::UNKNOWN, |length| Self::vector(scalar, length))
    }

    /// The type after desktop GLSL's implicit conversion.
    pub fn as_float(self) -> Self {
        if self.is_integer() { self.with_scalar(Scalar::Float) } else { self }
    }

    /// Whether a value of this type may be one of type `other`, as far as both are known.
    pub fn may_be(self, other: Self) -> bool {
        let has_unknown_length = [self.array, other.array].contains(&Some(ArrayLength::Unknown));
        let are_like_arrays = self.base == other.base && self.array.and(other.array).is_some() && has_unknown_length;
        self == other || self == Self::UNKNOWN || are_like_arrays
    }

    /// The type of `self[0]`.
    pub fn element(self) -> Self {
        match self.base {
            base if self.array.is_some() => base.into(),
            BaseType::Vector(scalar, _) => Self::vector(scalar, 1),
            BaseType::Matrix { rows, .. } => Self::vector(Scalar::Float, rows),
            _ => Self::UNKNOWN,
        }
    }

    /// The result of an arithmetic or bitwise operator, whose operands are already converted.
    pub fn arithmetic(self, operator: &str, right: Self) -> Self {
        use BaseType::{Matrix, Vector};
        match (self.base, right.base) {
            _ if self.scalar().is_none() || right.scalar().is_none() => Self::UNKNOWN,
            _ if matches!(operator, "<<" | ">>") => self,
            (_, Vector(_, 1)) => self,
            (Vector(_, 1), _) => right,
            (Matrix { rows, .. }, Vector(..)) => Self::vector(Scalar::Float, rows),
            (Vector(..), Matrix { columns, .. }) => Self::vector(Scalar::Float, columns),
            (Matrix { rows, .. }, Matrix { columns, .. }) => Matrix { columns, rows }.into(),
            _ => self,
        }
    }
}
