//! Cocos's shader text to GLSL 330.
//!
//! Each stage goes through `lexer`, `preprocess`, `declarations` and `emit`. Every token keeps its file and line to
//! the end, so that the driver's errors point into the user's own text.

mod condition;
mod declarations;
mod emit;
mod engine_uniforms;
mod lexer;
mod macros;
mod preprocess;
mod source;
mod syntax;
mod types;
mod words;

#[cfg(test)]
mod tests;

pub(crate) use emit::Glsl;
pub(crate) use engine_uniforms::Feed;
pub(crate) use source::Source;
pub(crate) use types::{Scalar, UniformType};

use crate::error::Result;
use declarations::{Declarations, Storage, Variable};
use lexer::Token;
use std::collections::HashMap;
use std::rc::Rc;

/// The vertex attributes that every quad supplies. An attribute's index is its location.
pub(crate) const ATTRIBUTES: [&str; 3] = ["a_position", "a_color", "a_texCoord"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Vertex,
    Fragment,
}

/// A uniform as the user's shader declares it. A struct or an array of samplers gives one for each part.
#[derive(Debug)]
pub(crate) struct UniformSlot {
    pub name: String,
    pub glsl_name: String,
    pub ty: UniformType,
    pub array_length: Option<usize>,
    pub has_initialiser: bool,
    /// What the engine supplies while the material leaves it unset.
    pub feed: Option<Feed>,
}

impl UniformSlot {
    /// How many numbers it holds.
    pub fn capacity(&self) -> usize {
        self.ty.components() * self.array_length.unwrap_or(1)
    }

    pub fn type_name(&self) -> String {
        self.array_length.map_or_else(|| self.ty.to_string(), |length| format!("{}[{length}]", self.ty))
    }
}

/// Both stages as GLSL 330, and what the renderer must know about them.
pub(crate) struct Translation {
    pub vertex: Glsl,
    pub fragment: Glsl,
    pub uniforms: Vec<UniformSlot>,
    /// The vertex stage applies the node's matrix itself, so it gets positions in the node's space.
    pub local_positions: bool,
    /// Either stage reads the node's matrix, so two nodes cannot share a draw call.
    pub reads_node_matrix: bool,
    pub reads_frag_coord: bool,
}

pub(crate) fn translate(vertex: &Rc<Source>, fragment: &Rc<Source>) -> Result<Translation> {
    let vertex = Parsed::new(vertex, Stage::Vertex)?;
    let fragment = Parsed::new(fragment, Stage::Fragment)?;
    check_attributes(&vertex)?;
    check_varyings(&vertex, &fragment)?;

    let mut uniforms: Vec<UniformSlot> = Vec::new();
    for stage in [&vertex, &fragment] {
        for slot in stage.uniforms()? {
            match uniforms.iter_mut().find(|known| known.name == slot.name) {
                Some(known) => known.has_initialiser |= slot.has_initialiser,
                None => uniforms.push(slot),
            }
        }
    }
    let local_positions = vertex.reads("CC_MVMatrix") || vertex.reads("CC_MVPMatrix");
    let reads_node_matrix = uniforms.iter().any(|slot| {
        slot.feed.is_some_and(Feed::depends_on_node) && (vertex.reads(&slot.name) || fragment.reads(&slot.name))
    });
    Ok(Translation {
        vertex: emit::emit(&vertex),
        fragment: emit::emit(&fragment),
        uniforms,
        local_positions,
        reads_node_matrix,
        reads_frag_coord: fragment.reads("gl_FragCoord"),
    })
}

/// One stage, preprocessed and with its top level understood.
struct Parsed {
    source: Rc<Source>,
    stage: Stage,
    tokens: Vec<Token>,
    declarations: Declarations,
    /// How often each word stands outside the declaration of a uniform, attribute or varying.
    reads: HashMap<Rc<str>, usize>,
}

impl Parsed {
    fn new(source: &Rc<Source>, stage: Stage) -> Result<Self> {
        let mut tokens = preprocess::preprocess(lexer::lex(source)?)?;
        words::drop_precision(&mut tokens);
        let declarations = declarations::scan(&tokens, stage)?;
        if !tokens.array_windows().any(|[name, open]| name.is("main") && open.is("(")) {
            return Err(source.error("the shader has no `main` function"));
        }
        let mut reads = HashMap::new();
        for token in tokens.iter().filter(|token| token.is_word()) {
            *reads.entry(token.text.clone()).or_insert(0) += 1;
        }
        for variable in &declarations.variables {
            reads.entry(variable.name.text.clone()).and_modify(|count| *count -= 1);
        }
        let parsed = Self { source: source.clone(), stage, tokens, declarations, reads };
        if stage == Stage::Fragment && parsed.reads("gl_Position") {
            return Err(source.error("this is a vertex shader (it sets gl_Position), but a fragment shader is needed"));
        }
        if stage == Stage::Vertex && !parsed.reads("gl_Position") {
            return Err(source.error("this is given as the vertex shader, but it never sets gl_Position"));
        }
        Ok(parsed)
    }

    fn reads(&self, word: &str) -> bool {
        self.reads.get(word).is_some_and(|count| *count > 0)
    }

    fn variables(&self, storage: Storage) -> impl Iterator<Item = &Variable> {
        self.declarations.variables.iter().filter(move |variable| variable.storage == storage)
    }

    /// The uniforms that cocos2d-x declares for a shader, and that this one reads without declaring.
    fn implicit_uniforms(&self) -> impl Iterator<Item = &'static engine_uniforms::EngineUniform> {
        engine_uniforms::ALL.iter().filter(|uniform| {
            uniform.implicit
                && self.reads(uniform.name)
                && !self.variables(Storage::Uniform).any(|variable| variable.name.is(uniform.name))
        })
    }

    fn uniforms(&self) -> Result<Vec<UniformSlot>> {
        let mut slots: Vec<UniformSlot> = self.implicit_uniforms().map(|uniform| uniform.slot()).collect();
        for variable in self.variables(Storage::Uniform) {
            types::flatten(variable, &self.declarations, &mut slots)?;
        }
        for slot in &mut slots {
            slot.feed = engine_uniforms::feed_for(slot);
        }
        Ok(slots)
    }
}

fn check_attributes(vertex: &Parsed) -> Result {
    let mut used = vertex.variables(Storage::Input).filter(|input| vertex.reads(&input.name.text));
    match used.find(|input| !ATTRIBUTES.contains(&&*input.name.text)) {
        Some(Variable { name, .. }) => {
            Err(name.error(format!("a quad has no attribute `{name}`; it has {}", ATTRIBUTES.join(", "))))
        }
        None => Ok(()),
    }
}

/// Mesa links a varying that nothing writes and draws garbage, where Cocos refuses it.
fn check_varyings(vertex: &Parsed, fragment: &Parsed) -> Result {
    let written: HashMap<&str, &Variable> =
        vertex.variables(Storage::Output).map(|output| (&*output.name.text, output)).collect();
    let file = vertex.source.path().display();
    for Variable { name, ty, .. } in fragment.variables(Storage::Input).filter(|input| fragment.reads(&input.name.text))
    {
        match written.get(&*name.text) {
            None => return Err(name.error(format!("the vertex shader ({file}) has no varying `{name}`"))),
            Some(Variable { ty: other, .. }) if other.text != ty.text => {
                return Err(name.error(format!("`{name}` is a {ty} here, but a {other} in the vertex shader ({file})")));
            }
            Some(_) => {}
        }
    }
    Ok(())
}
