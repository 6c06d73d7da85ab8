//! Step 3: parses the top level of a preprocessed stage, and rewrites what GLSL 330 would refuse.
//!
//! Function bodies stay as tokens. Type checking is left to the driver.

pub(crate) mod declarations;
mod functions;
mod link;
mod qualifiers;
pub(crate) mod syntax;
mod uniform_slots;
mod vertex_movement;

use crate::error::excerpt;
use crate::lexer::{Token, TokenLine};
use crate::preprocess::guard::ExpansionGuard;
use crate::preprocess::macros::MacroTable;
use crate::preprocess::{pragmas, switches};
use crate::source::SourceLine;
use crate::translation::builtin_uniforms::{self, BuiltinUniform};
use crate::{Defines, Dialect, ShaderResult, ShaderSource, ShaderStage, Switch, preprocess};
use declarations::{Declarations, GlslVariable, StorageClass};
use std::collections::HashMap;
use std::rc::Rc;

pub(crate) const MAIN: &str = "main";

/// One stage's lines, with includes expanded and no other preprocessing done.
pub(crate) struct StageInput {
    pub source: Rc<ShaderSource>,
    pub stage: ShaderStage,
    pub lines: Vec<TokenLine>,
    /// `None` for cocos2d-x, whose entry point is always `main`.
    pub entry: Option<EntryPoint>,
}

/// The function that an effect's pass names, and the line that names it.
pub(crate) struct EntryPoint {
    pub name: String,
    pub location: SourceLine,
}

pub(crate) struct ParsedStage {
    pub source: Rc<ShaderSource>,
    pub stage: ShaderStage,
    pub entry: Option<EntryPoint>,
    pub tokens: Vec<Token>,
    pub declarations: Declarations,
    pub switches: Vec<Switch>,
    /// How often each identifier occurs, not counting the declaration of a uniform, attribute or varying.
    reads: HashMap<Rc<str>, usize>,
}

impl ParsedStage {
    pub fn new(input: StageInput, dialect: Dialect, defines: &Defines, guard: &ExpansionGuard) -> ShaderResult<Self> {
        let StageInput { source, stage, mut lines, entry } = input;
        pragmas::drop_overridden_macros(&mut lines);
        let switches = switches::find(&lines, dialect, defines);
        let from_pipeline = pragmas::bound_by_pipeline(&lines);
        let mut macros = MacroTable::new(guard);
        switches::define_all(&switches, defines, &mut macros)?;
        pragmas::hoist_macros(&lines, &mut macros)?;
        let flat = qualifiers::flatten_blocks(&qualifiers::strip(&preprocess::preprocess(lines, macros)?))?;

        // A stray quote can unbalance the brackets. The quote is then the more useful error.
        let mut statements = syntax::statements(&flat).or_else(|error| syntax::refuse_strays(&flat).and(Err(error)))?;
        functions::drop_overridden(&mut statements);
        if let Some(entry) = &entry {
            functions::drop_unreachable(&mut statements, &entry.name);
        }
        functions::check_inlined_size(&statements)?;
        let declarations = declarations::scan(&statements, stage)?;
        let mut tokens = Vec::with_capacity(flat.len());
        statements.iter().for_each(|statement| functions::convert_returns(statement, &mut tokens));

        let mut reads = HashMap::new();
        for token in tokens.iter().filter(|token| token.is_word()) {
            *reads.entry(token.text.clone()).or_insert(0) += 1;
        }
        for variable in &declarations.variables {
            reads.entry(variable.name.text.clone()).and_modify(|count| *count -= 1);
        }
        let parsed = Self { source, stage, entry, tokens, declarations, switches, reads };
        parsed.check_entry_point()?;
        parsed.check_needs_no_3d(&from_pipeline)?;
        Ok(parsed)
    }

    /// Checks that the entry point exists, and that the text is written for this stage and not the other.
    fn check_entry_point(&self) -> ShaderResult {
        let name = self.entry.as_ref().map_or(MAIN, |entry| &entry.name);
        let message = if !self.declarations.definitions.contains(name) {
            format!("the shader has no `{}` function", excerpt(name))
        } else if name != MAIN && self.tokens.array_windows().any(|[ty, word]| ty.is("void") && word.is(name)) {
            format!("the entry `{}` must return a vec4", excerpt(name))
        } else if self.stage == ShaderStage::Fragment && self.reads("gl_Position") {
            "this is a vertex shader (it sets gl_Position), but a fragment shader is needed".to_owned()
        } else if self.stage == ShaderStage::Vertex && name == MAIN && !self.reads("gl_Position") {
            "this is given as the vertex shader, but it never sets gl_Position".to_owned()
        } else {
            return Ok(());
        };
        Err(self.entry.as_ref().map_or_else(|| self.source.error(&message), |entry| entry.location.error(&message)))
    }

    /// `from_pipeline` names the samplers that Creator's render pipeline would bind.
    fn check_needs_no_3d(&self, from_pipeline: &[Token]) -> ShaderResult {
        let is_lighting = |name: &&Token| {
            builtin_uniforms::LIGHTING_PREFIXES.iter().any(|start| name.text.starts_with(start))
                && !self.declarations.globals.contains(&name.text)
        };
        let is_depth = |name: &&Token| name.text.to_lowercase().contains("depth") && self.reads(&name.text);
        let lighting = self.tokens.iter().find(is_lighting).zip(Some("3D lighting"));
        match lighting.or(from_pipeline.iter().find(is_depth).zip(Some("a depth buffer"))) {
            Some((name, need)) => Err(name.error(format!("`{name}` needs {need}, which a 2D scene does not have"))),
            None => Ok(()),
        }
    }

    pub fn reads(&self, word: &str) -> bool {
        self.reads.get(word).is_some_and(|count| *count > 0)
    }

    pub fn variables(&self, storage: StorageClass) -> impl Iterator<Item = &GlslVariable> {
        self.declarations.variables.iter().filter(move |variable| variable.storage == storage)
    }

    /// The built-in uniforms that this stage uses without declaring them.
    pub fn implicit_uniforms(&self) -> impl Iterator<Item = &'static BuiltinUniform> {
        let is_missing = |name| self.reads(name) && !self.declarations.globals.contains(name);
        builtin_uniforms::ALL.iter().filter(move |uniform| uniform.implicit && is_missing(uniform.name))
    }
}
