//! One stage, preprocessed and with its top level understood.

use super::declarations::{self, Declarations, Storage, Variable};
use super::engine_uniforms::{self, EngineUniform};
use super::lexer::{Line, Token};
use super::macros::{Budget, Macros};
use super::source::{Location, Source};
use super::switches::{self, Defines, Switch};
use super::types::{self, UniformType};
use super::uniforms::UniformSlot;
use super::{Dialect, ShaderStage, functions, pragmas, preprocess, qualifiers, syntax};
use crate::base::error::{Result, excerpt};
use std::collections::HashMap;
use std::rc::Rc;

pub(super) const MAIN: &str = "main";

/// A stage with its includes unwound.
pub(super) struct StageText {
    pub source: Rc<Source>,
    pub stage: ShaderStage,
    pub lines: Vec<Line>,
    /// `None` for cocos2d-x, where it is always `main`.
    pub entry: Option<Entry>,
}

/// The function that an effect's pass names, and the line that names it.
pub(super) struct Entry {
    pub name: String,
    pub location: Location,
}

pub(super) struct Parsed {
    pub source: Rc<Source>,
    pub stage: ShaderStage,
    pub entry: Option<Entry>,
    pub tokens: Vec<Token>,
    pub declarations: Declarations,
    pub switches: Vec<Switch>,
    /// How often each word stands outside the declaration of a uniform, attribute or varying.
    reads: HashMap<Rc<str>, usize>,
}

impl Parsed {
    pub fn new(text: StageText, dialect: Dialect, defines: &Defines, budget: &Budget) -> Result<Self> {
        let StageText { source, stage, mut lines, entry } = text;
        pragmas::drop_overridden_macros(&mut lines);
        let switches = switches::find(&lines, dialect, defines);
        let from_pipeline = pragmas::bound_by_pipeline(&lines);
        let mut macros = Macros::new(budget);
        switches::define_all(&switches, defines, &mut macros)?;
        pragmas::hoist_macros(&lines, &mut macros)?;
        let flat = qualifiers::flatten_blocks(&qualifiers::strip(&preprocess::preprocess(lines, macros)?))?;

        // A stray quote may well unbalance the brackets, and is then the better thing to report.
        let mut statements = syntax::statements(&flat).or_else(|fault| syntax::refuse_strays(&flat).and(Err(fault)))?;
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
        parsed.check_purpose()?;
        parsed.check_needs_no_3d(&from_pipeline)?;
        Ok(parsed)
    }

    fn check_purpose(&self) -> Result {
        let name = self.entry.as_ref().map_or(MAIN, |entry| &entry.name);
        let fault = if !self.declarations.definitions.contains(name) {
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
        Err(self.entry.as_ref().map_or_else(|| self.source.error(&fault), |entry| entry.location.error(&fault)))
    }

    /// `from_pipeline` are the samplers that Creator's render pipeline would bind.
    fn check_needs_no_3d(&self, from_pipeline: &[Token]) -> Result {
        let is_lighting = |name: &&Token| {
            engine_uniforms::LIGHTING.iter().any(|start| name.text.starts_with(start))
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

    pub fn variables(&self, storage: Storage) -> impl Iterator<Item = &Variable> {
        self.declarations.variables.iter().filter(move |variable| variable.storage == storage)
    }

    /// The uniforms that Cocos declares for a shader, and that this one reads without declaring.
    pub fn implicit_uniforms(&self) -> impl Iterator<Item = &'static EngineUniform> {
        let is_missing = |name| self.reads(name) && !self.declarations.globals.contains(name);
        engine_uniforms::ALL.iter().filter(move |uniform| uniform.implicit && is_missing(uniform.name))
    }

    pub fn uniforms(&self) -> Result<Vec<UniformSlot>> {
        let mut slots: Vec<_> = self.implicit_uniforms().map(|it| UniformSlot::new(it.name.into(), it.ty)).collect();
        for variable in self.variables(Storage::Uniform) {
            // One of a type that we cannot set, such as a cube map, does no harm until it is read.
            let is_other_sampler =
                variable.ty.text.contains("sampler") && UniformType::parse(&variable.ty.text).is_none();
            if !is_other_sampler || self.reads(&variable.name.text) {
                types::flatten(variable, &self.declarations, &mut slots)?;
            }
        }
        for slot in &mut slots {
            slot.feed = engine_uniforms::feed_for(slot);
        }
        Ok(slots)
    }
}
