//! The types that a uniform can have.

use super::declarations::{ARRAY_LIMIT, Declarations, Variable};
use super::lexer::Token;
use super::uniforms::UniformSlot;
use super::{syntax, words};
use crate::base::error::Result;
use std::fmt;

/// Far above what drivers hold. They keep a small file from asking for huge memory.
const SLOT_LIMIT: usize = 1024;
/// Far above what drivers hold. Defaults are stored before any driver is asked.
const NUMBER_LIMIT: usize = 1 << 18;
/// GLSL ES's own. Each part of a struct, and each sampler of an array, repeats the name.
const NAME_LIMIT: usize = 1024;
const STRUCT_DEPTH_LIMIT: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scalar {
    Float,
    Int,
    Uint,
    Bool,
}

impl Scalar {
    /// The bits that GL takes for `number`, if it fits.
    pub fn word(self, number: f64) -> Option<u32> {
        match self {
            Self::Float => (number as f32).is_finite().then_some((number as f32).to_bits()),
            Self::Int => (f64::from(number as i32) == number).then_some((number as i32).cast_unsigned()),
            Self::Uint => (f64::from(number as u32) == number).then_some(number as u32),
            Self::Bool => (number == 0.0 || number == 1.0).then_some(number as u32),
        }
    }

    pub fn number(self, word: u32) -> f64 {
        match self {
            Self::Float => f32::from_bits(word).into(),
            Self::Int => word.cast_signed().into(),
            Self::Uint => word.into(),
            Self::Bool => (word != 0).into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UniformType {
    /// A scalar is a vector of length 1.
    Vector(Scalar, usize),
    /// Square, with this many columns.
    Matrix(usize),
    Sampler,
}

impl UniformType {
    pub(super) fn parse(name: &str) -> Option<Self> {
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

/// Adds the slots of one uniform, named as GL names them: `gain`, `lights[1].color`, `masks[0]`.
pub(super) fn flatten(uniform: &Variable, declarations: &Declarations, slots: &mut Vec<UniformSlot>) -> Result {
    Flattener { uniform, declarations, slots }.add(uniform, "", "", 0)
}

struct Flattener<'a> {
    uniform: &'a Variable,
    declarations: &'a Declarations,
    slots: &'a mut Vec<UniformSlot>,
}

impl Flattener<'_> {
    fn add(&mut self, variable: &Variable, prefix: &str, glsl_prefix: &str, depth: usize) -> Result {
        let name = format!("{prefix}{}", variable.name.text);
        if name.len() > NAME_LIMIT {
            return Err(self.uniform.name.error(format!("this name is past the limit of {NAME_LIMIT} characters")));
        }
        let glsl_name = format!("{glsl_prefix}{}", words::rename_variable(&variable.name.text));
        let length = self.array_length(variable)?;
        let elements = || length.map_or(vec![String::new()], |length| (0..length).map(|i| format!("[{i}]")).collect());
        let members = self.declarations.structs.get(&variable.ty.text);
        match (UniformType::parse(&variable.ty.text), members.filter(|members| !members.is_empty())) {
            (Some(ty @ UniformType::Sampler), _) => elements().iter().try_for_each(|element| {
                self.push(format!("{name}{element}"), format!("{glsl_name}{element}"), ty, None)
            }),
            (Some(ty), _) => self.push(name, glsl_name, ty, length),
            (None, Some(members)) if depth < STRUCT_DEPTH_LIMIT => elements().iter().try_for_each(|element| {
                let (prefix, glsl_prefix) = (format!("{name}{element}."), format!("{glsl_name}{element}."));
                members.iter().try_for_each(|member| self.add(member, &prefix, &glsl_prefix, depth + 1))
            }),
            _ => Err(variable.ty.error(format!("a uniform of type `{}` is not supported", variable.ty))),
        }
    }

    fn push(&mut self, name: String, glsl_name: String, ty: UniformType, array_length: Option<usize>) -> Result {
        if self.slots.len() >= SLOT_LIMIT {
            return Err(self
                .uniform
                .name
                .error(format!("the shader has more uniforms than the limit of {SLOT_LIMIT}")));
        }
        let has_initialiser = self.uniform.initialiser.is_some();
        self.slots.push(UniformSlot { glsl_name, array_length, has_initialiser, ..UniformSlot::new(name, ty) });
        if self.slots.iter().map(UniformSlot::capacity).sum::<usize>() > NUMBER_LIMIT {
            return Err(self
                .uniform
                .name
                .error(format!("the uniforms hold more than the limit of {NUMBER_LIMIT} numbers")));
        }
        Ok(())
    }

    fn array_length(&self, Variable { name, length, initialiser, .. }: &Variable) -> Result<Option<usize>> {
        let count = |length: &[Token]| match initialiser {
            Some(list) if length.is_empty() => Ok(argument_count(list)),
            _ => self.declarations.evaluate(length),
        };
        match length.as_deref().map(count) {
            None => Ok(None),
            Some(Ok(length @ 1..=ARRAY_LIMIT)) => Ok(Some(length as usize)),
            Some(Ok(length)) => Err(name.error(format!("`{name}` has length {length}, not 1 to {ARRAY_LIMIT}"))),
            Some(Err(fault)) => Err(name.error(format!("the length of `{name}` is unclear: {fault}"))),
        }
    }
}

fn argument_count(call: &[Token]) -> i64 {
    let mut depth = 0;
    let separates = |token: &&Token| {
        depth += syntax::nesting(token);
        depth == 1 && token.is(",")
    };
    call.iter().filter(separates).count() as i64 + 1
}
