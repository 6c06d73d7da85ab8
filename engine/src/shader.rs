//! Cocos's shader text to GLSL 330.
//!
//! `cocos2dx` or `effect` finds each stage's text. It goes through `includes`, `stage` and `emit`. Every token keeps its
//! file and line to the end, so that the driver's errors point into the user's own text.

mod chunks;
mod cocos2dx;
mod condition;
mod declarations;
mod effect;
mod emit;
mod engine_uniforms;
mod error_hints;
mod functions;
mod includes;
mod lexer;
mod macros;
mod movement;
mod pass;
mod pragmas;
mod preprocess;
mod property;
mod qualifiers;
mod source;
mod stage;
mod switches;
mod syntax;
#[cfg(test)]
mod tests;
mod types;
mod uniforms;
mod words;
mod wrappers;

pub use effect::BlendFactor;
pub use property::{Property, PropertyKind};
pub use switches::{Define, Switch, SwitchKind};

pub(crate) use effect::{BlendState, Equation};
pub(crate) use emit::{AlphaMode, Glsl};
pub(crate) use engine_uniforms::{Feed, Transform};
pub(crate) use pass::{ATTRIBUTES, Pass};
pub(crate) use source::Source;
pub(crate) use switches::Defines;
pub(crate) use types::{Scalar, UniformType};
pub(crate) use uniforms::{Binding, Sampling, UniformSlot, Words, Wrap};

use crate::base::error::{Error, Result, excerpt};
use crate::io::files::Inputs;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::rc::Rc;

/// The family of Cocos that a shader was written for. The text decides it, and never the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// cocos2d-x 2 to 4, cocos2d-js and axmol. Colours are premultiplied.
    Cocos2dx,
    /// A Creator 2 effect. Colours are straight.
    Creator2,
    /// A Creator 3 effect. Colours are straight.
    Creator3,
}

/// One half of a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShaderStage {
    /// Places each corner.
    Vertex,
    /// Colours each pixel.
    Fragment,
}

impl fmt::Display for ShaderStage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Vertex { "vertex" } else { "fragment" })
    }
}

pub(crate) struct Request<'a> {
    /// A fragment shader or an effect.
    pub shader: &'a Rc<Source>,
    pub vertex: Option<&'a Rc<Source>>,
    pub defines: &'a Defines,
    /// `None` is an effect's first.
    pub technique: Option<&'a str>,
}

/// Every pass as GLSL 330, and what the renderer must know about them.
pub(crate) struct Translation {
    pub dialect: Dialect,
    /// At least one.
    pub passes: Vec<Pass>,
    pub uniforms: Vec<UniformSlot>,
    pub bindings: Vec<Binding>,
    /// Each binding's index.
    places: HashMap<String, usize>,
    /// An effect's properties whose uniforms are in a branch that is switched off, or nowhere.
    pub idle_properties: HashSet<String>,
    pub switches: BTreeMap<String, Switch>,
    pub techniques: Vec<String>,
    pub warnings: Vec<Error>,
    /// The vertex stage applies the node's matrix itself, so it gets positions in the node's space.
    pub local_positions: bool,
    /// A stage reads the node's matrix, so two nodes cannot share a draw call.
    pub reads_node_matrix: bool,
    pub reads_frag_coord: bool,
    /// A vertex stage does more than apply the engine's matrices, so it might draw outside the quad.
    pub may_move_vertices: bool,
    /// Only then is it sure to draw where the quad is.
    pub has_builtin_vertex_stage: bool,
    pub is_post_effect: bool,
}

/// `inputs` gains each file that is included, or is looked for in vain.
pub(crate) fn translate(request: &Request<'_>, inputs: &mut Inputs) -> Result<Translation> {
    let mut translation = match (effect::Blocks::find(request.shader)?, request.vertex, request.technique) {
        (Some(blocks), None, _) => effect::translate(&blocks, request, inputs)?,
        (Some(_), Some(_), _) => {
            return Err(request.shader.error("an effect has its own vertex shader; give no other"));
        }
        (None, _, None) => cocos2dx::translate(request, inputs)?,
        (None, _, Some(_)) => return Err(request.shader.error("only a Creator effect has techniques")),
    };
    let is_mentioned = |name: &str| {
        translation.switches.contains_key(name)
            || [request.shader].into_iter().chain(request.vertex).any(|it| it.text().contains(name))
    };
    let unused = request.defines.keys().filter(|name| !is_mentioned(name));
    let warnings: Vec<_> = unused
        .map(|name| request.shader.error(format!("the shader never uses the define `{}`", excerpt(name))))
        .collect();
    translation.warnings.extend(warnings);
    Ok(translation)
}

impl Translation {
    fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            passes: Vec::new(),
            uniforms: Vec::new(),
            bindings: Vec::new(),
            places: HashMap::new(),
            idle_properties: HashSet::new(),
            switches: BTreeMap::new(),
            techniques: Vec::new(),
            warnings: Vec::new(),
            local_positions: false,
            reads_node_matrix: false,
            reads_frag_coord: false,
            may_move_vertices: false,
            has_builtin_vertex_stage: false,
            is_post_effect: false,
        }
    }

    pub fn binding(&self, name: &str) -> Option<&Binding> {
        self.places.get(name).map(|place| &self.bindings[*place])
    }

    /// A pass does more with what is behind it than cover it.
    pub fn mixes_with_backdrop(&self) -> bool {
        self.passes.iter().filter_map(|pass| pass.blend).any(|blend| !blend.only_covers())
    }

    /// Texels, vertex colours and the result have straight alpha.
    pub fn is_straight(&self) -> bool {
        self.dialect != Dialect::Cocos2dx
    }
}
