//! Writes a fragment stage that outputs the values of a stage's uniform initialisers.

use super::{COLOR_QUALIFIERS, Glsl, Names};
use crate::analyze::ParsedStage;
use crate::lexer::Token;
use crate::{Scalar, UniformSlot, UniformType};

/// A uniform's initialiser may be any constant expression, and GLSL ES does not allow one. So the renderer draws this
/// stage once, and reads the values back.
///
/// Each pixel, counted along rows of [`WIDTH`](Self::WIDTH), is one word of a value, as its low and its high 16 bits.
pub struct InitialiserProbe {
    pub fragment: Glsl,
    /// The uniforms whose words are output, one after another, as indices into [`crate::Translation::uniforms`].
    pub slots: Vec<usize>,
}

impl InitialiserProbe {
    pub const WIDTH: usize = 256;

    /// `globals` declares each of the uniforms as a plain variable.
    pub(crate) fn new(parsed: &ParsedStage, globals: &[Token], slots: Vec<usize>, uniforms: &[UniformSlot]) -> Self {
        let mut fragment = Glsl::new(parsed);
        fragment.add_tokens(&Names::new(parsed), globals, 0);
        let mut add = |line: &str| fragment.add_line(line, None);
        add(&format!("{COLOR_QUALIFIERS} ivec2 husk_Halves;"));
        add("void main() { int husk_Word = 0;");
        add(&format!("int husk_At = int(gl_FragCoord.y) * {} + int(gl_FragCoord.x);", Self::WIDTH));
        for uniform in slots.iter().map(|&slot| &uniforms[slot]) {
            let (count, word) = (uniform.capacity(), word_at(uniform));
            add(&format!("if (husk_At >= 0 && husk_At < {count}) husk_Word = {word}; husk_At -= {count};"));
        }
        add("husk_Halves = ivec2(husk_Word << 16, husk_Word) >> 16; }\n");
        Self { fragment, slots }
    }
}

/// The bits of the uniform's number that has the index `husk_At`, as an `int`.
fn word_at(uniform: &UniformSlot) -> String {
    let element = uniform.array_length.map(|_| format!("[husk_At / {}]", uniform.ty.components()));
    let component = match uniform.ty {
        UniformType::Vector(_, 1) | UniformType::Sampler => String::new(),
        UniformType::Vector(_, length) => format!("[husk_At % {length}]"),
        UniformType::Matrix(side) => format!("[husk_At / {side} % {side}][husk_At % {side}]"),
    };
    let to_int = if uniform.ty.scalar() == Scalar::Float { "floatBitsToInt" } else { "int" };
    format!("{to_int}({}{}{component})", uniform.glsl_name, element.unwrap_or_default())
}
