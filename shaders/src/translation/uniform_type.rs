//! The GLSL types that a uniform can have.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Float,
    Int,
    Uint,
    Bool,
}

impl Scalar {
    /// Encodes `number` as the 32 bits that GL takes. Returns `None` if this type cannot hold it.
    pub fn encode(self, number: f64) -> Option<u32> {
        match self {
            Self::Float => (number as f32).is_finite().then_some((number as f32).to_bits()),
            Self::Int => (f64::from(number as i32) == number).then_some((number as i32).cast_unsigned()),
            Self::Uint => (f64::from(number as u32) == number).then_some(number as u32),
            Self::Bool => (number == 0.0 || number == 1.0).then_some(number as u32),
        }
    }

    pub(crate) fn decode(self, word: u32) -> f64 {
        match self {
            Self::Float => f32::from_bits(word).into(),
            Self::Int => word.cast_signed().into(),
            Self::Uint => word.into(),
            Self::Bool => (word != 0).into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UniformType {
    /// A vector with this many components. A scalar has 1.
    Vector(Scalar, usize),
    /// A square matrix with this many columns.
    Matrix(usize),
    Sampler,
}

impl UniformType {
    pub(crate) fn parse(name: &str) -> Option<Self> {
        let scalars = [Scalar::Float, Scalar::Int, Scalar::Uint, Scalar::Bool];
        let vectors = scalars.into_iter().flat_map(|scalar| (1..=4).map(move |length| Self::Vector(scalar, length)));
        vectors.chain((2..=4).map(Self::Matrix)).chain([Self::Sampler]).find(|ty| ty.to_string() == name)
    }

    pub fn components(self) -> usize {
        match self {
            Self::Vector(_, length) => length,
            Self::Matrix(columns) => columns * columns,
            Self::Sampler => 1,
        }
    }

    pub fn scalar(self) -> Scalar {
        match self {
            Self::Vector(scalar, _) => scalar,
            Self::Matrix(_) => Scalar::Float,
            Self::Sampler => Scalar::Int,
        }
    }
}

impl fmt::Display for UniformType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scalar_name, vector_name) = match self.scalar() {
            Scalar::Float => ("float", "vec"),
            Scalar::Int => ("int", "ivec"),
            Scalar::Uint => ("uint", "uvec"),
            Scalar::Bool => ("bool", "bvec"),
        };
        match self {
            Self::Vector(_, 1) => f.write_str(scalar_name),
            Self::Vector(_, length) => write!(f, "{vector_name}{length}"),
            Self::Matrix(columns) => write!(f, "mat{columns}"),
            Self::Sampler => f.write_str("sampler2D"),
        }
    }
}
