//! Step 5: rewrites a stage so that every driver accepts it and draws the same picture.
//!
//! Drivers differ in what they forgive, and in what they make of undefined values. So the result leans on neither:
//! conversions are explicit, global initialisers are constant, and every variable has a value. Apart from
//! uniforms' initialisers, the result is both GLSL 330 and the GLSL ES 3.00 that WebGL 2 accepts.

mod edits;
mod operands;
mod zero;

use crate::analyze::ParsedStage;
use crate::analyze::syntax::StorageClass;
use crate::lexer::{Token, TokenKind};
use crate::parse::types::{ArrayLength, BaseType};
use crate::parse::{Ast, Declaration, Declarator, Expression, Place, StructId, builtins};
use crate::{Scalar, ShaderResult, ShaderStage, UniformType, emit};
use edits::TokenEdits;
use std::collections::{BTreeSet, HashMap, HashSet};

/// A stage that is ready to be written out.
pub(crate) struct LegalStage {
    pub tokens: Vec<Token>,
    /// The statements that run before the entry point.
    pub start: Vec<Token>,
    /// The source of each function that the stage calls, and GLSL 3.30 lacks.
    pub supplied_functions: BTreeSet<&'static str>,
    /// The declarations for an [`InitialiserProbe`](crate::InitialiserProbe). Empty if no uniform has an initialiser.
    pub probed_globals: Vec<Token>,
    /// The colour is a plain variable, which `main` must copy to an output.
    pub copies_color: bool,
}

struct Legalizer<'a> {
    parsed: &'a ParsedStage,
    ast: &'a Ast,
    dead_inputs: &'a HashSet<&'a str>,
    color_output: Option<&'a Token>,
    edits: TokenEdits<'a>,
    start: Vec<Token>,
    statement_bytes: usize,
    copied_tokens: usize,
    struct_definitions: HashMap<StructId, &'a Declaration>,
    /// Declarations of our own, which go before the shader's.
    globals: String,
    temporaries: usize,
    /// A call of a `void` function is an operand.
    needs_results: bool,
}

/// `dead_inputs` are attributes or varyings that the linker should not see.
pub(crate) fn legalize(parsed: &ParsedStage, dead_inputs: &HashSet<&str>) -> ShaderResult<LegalStage> {
    let ast = &parsed.ast;
    let copies_color = operands::indexes_color(parsed);
    let mut legalizer = Legalizer {
        parsed,
        ast,
        dead_inputs,
        color_output: parsed.color_output().filter(|_| !copies_color),
        edits: TokenEdits::new(&parsed.tokens),
        start: Vec::new(),
        statement_bytes: 0,
        copied_tokens: 0,
        struct_definitions: ast.declarations.iter().filter_map(|it| Some((it.defines?, it))).collect(),
        globals: String::new(),
        temporaries: 0,
        needs_results: false,
    };
    let supplied_functions = legalizer.name_builtins();
    for expression in &ast.expressions {
        legalizer.rewrite_operands(expression)?;
        if expression.converts_to_float {
            legalizer.convert_to_float(expression);
        }
    }
    ast.declarations.iter().try_for_each(|declaration| legalizer.rewrite_declaration(declaration))?;
    ast.bodies.iter().try_for_each(|body| legalizer.zero_results(body))?;
    if legalizer.needs_results && !ast.has_gaps {
        legalizer.give_results();
    }
    let probed_globals = legalizer.probed_globals();
    legalizer.edits.insert_before(0, &legalizer.globals);
    let tokens = legalizer.edits.finish();
    Ok(LegalStage { tokens, start: legalizer.start, supplied_functions, probed_globals, copies_color })
}

impl Legalizer<'_> {
    /// Gives built-in types and functions their final names, and returns the functions that must be supplied.
    fn name_builtins(&mut self) -> BTreeSet<&'static str> {
        let mut supplied = BTreeSet::new();
        for &index in &self.ast.builtin_names {
            let name = &*self.parsed.tokens[index].text;
            match crate::embedded::supplied_function(name) {
                Some(source) => {
                    supplied.insert(source);
                    self.edits.replace(index, &emit::rename_variable(name));
                }
                None => self.edits.replace(index, builtins::modern_name(name)),
            }
        }
        supplied
    }

    /// Desktop GLSL converts integers by itself, but not in a `return`, and drivers disagree on overloaded calls.
    fn convert_to_float(&mut self, integer: &Expression) {
        let last = integer.tokens.end - 1;
        let is_decimal = |number: &Token| number.text.parse().is_ok_and(|value: i32| value.to_string() == *number.text);
        match &self.parsed.tokens[integer.tokens.clone()] {
            // An integer has no negative zero.
            [signs @ .., number] if is_decimal(number) && signs.iter().all(|sign| sign.is("-") && !number.is("0")) => {
                self.edits.replace(last, &format!("{}.0", number.text));
            }
            _ => {
                let float = UniformType::Vector(Scalar::Float, integer.ty.length().unwrap_or(1)).name();
                self.edits.surround(&integer.tokens, &format!("{float}("), ")");
            }
        }
    }

    fn rewrite_declaration(&mut self, declaration: &Declaration) -> ShaderResult {
        if matches!(declaration.storage, StorageClass::Input | StorageClass::Output) {
            self.rewrite_interface(declaration);
        }
        for declarator in &declaration.declarators {
            let Some(value) = declarator.initialiser.map(|initialiser| &self.ast[initialiser]) else {
                self.size_by_indices(declarator);
                self.zero_variable(declaration, declarator)?;
                continue;
            };
            // GLSL ES needs a global's initialiser to be constant, and it may read a global that `start` sets.
            let is_plain_global = declaration.place == Place::TopLevel && declaration.storage == StorageClass::Plain;
            if is_plain_global && !value.is_constant {
                self.size_by_initialiser(declarator, value);
                let name = declarator.tokens.start;
                let mut statement = vec![self.parsed.tokens[name].clone()];
                statement.extend(self.edits.remove(declarator.tokens.end..value.tokens.end));
                statement.extend(self.edits.generate(value.tokens.end - 1, ";"));
                self.add_start(statement);
            } else if declaration.storage == StorageClass::Uniform {
                self.size_by_initialiser(declarator, value);
                self.edits.keep_to_desktop(declarator.tokens.end..value.tokens.end);
            }
        }
        self.move_out_of_loop_header(declaration);
        self.drop_foreign_samplers(declaration);
        Ok(())
    }

    /// An array that loses its initialiser needs its length in its brackets.
    fn size_by_initialiser(&mut self, declarator: &Declarator, value: &Expression) {
        if let (Some(bracket), Some(ArrayLength::Known(length))) = (declarator.empty_brackets, value.ty.array) {
            self.edits.replace(bracket, &format!("{length}]"));
        }
    }

    /// Desktop GLSL lets `float a[];` take its length from the constant indices that it is given.
    fn size_by_indices(&mut self, declarator: &Declarator) {
        if let Some(bracket) = declarator.empty_brackets.filter(|bracket| declarator.tokens.contains(bracket)) {
            self.edits.replace(bracket, &format!("{}]", self.ast[declarator.variable].implied_length.max(1)));
        }
    }

    /// GLSL ES lacks types such as `sampler1D`. A stage that uses a uniform of such a type has been refused already.
    fn drop_foreign_samplers(&mut self, declaration: &Declaration) {
        let is_sampler = |it: &Declarator| matches!(self.ast[it.variable].ty.base, BaseType::Sampler(_));
        if declaration.storage == StorageClass::Uniform
            && declaration.declarators.iter().any(is_sampler)
            && !self.parsed.tokens[declaration.ty.start].is("sampler2D")
        {
            self.edits.remove(declaration.qualifiers.start..declaration.end + 1);
        }
    }

    /// The top-level declarations that a constant expression can use. A uniform that has an initialiser is made plain.
    fn probed_globals(&self) -> Vec<Token> {
        let is_probed = |declaration: &Declaration| {
            declaration.storage == StorageClass::Uniform
                && declaration.declarators.iter().any(|declarator| declarator.initialiser.is_some())
        };
        let mut tokens = Vec::new();
        if self.ast.declarations.iter().any(is_probed) {
            for declaration in self.ast.declarations.iter().filter(|it| it.place == Place::TopLevel) {
                let start = if is_probed(declaration) { declaration.ty.start } else { declaration.qualifiers.start };
                if !matches!(declaration.storage, StorageClass::Input | StorageClass::Output) {
                    tokens.extend(self.edits.copy(start..declaration.end + 1));
                }
            }
        }
        tokens.retain(|token| token.kind != TokenKind::DesktopFence);
        tokens
    }

    /// Declares each attribute, varying or output by itself, with its qualifiers in the order that GLSL 3.30 needs.
    fn rewrite_interface(&mut self, declaration: &Declaration) {
        let written = &self.parsed.tokens[declaration.qualifiers.clone()];
        let interpolation = ["flat", "smooth", "noperspective", "centroid"];
        // GLSL ES needs an integer varying to be flat, even if the fragment stage never reads it.
        let is_varying = (declaration.storage == StorageClass::Output) == (self.parsed.stage == ShaderStage::Vertex);
        let is_integer = |it: &Declarator| self.ast[it.variable].ty.element().is_integer();
        let must_be_flat = is_varying && declaration.declarators.iter().any(is_integer);
        let is_needed = |word: &&&str| written.iter().any(|token| token.is(word)) || **word == "flat" && must_be_flat;
        let interpolation = interpolation.iter().filter(is_needed);
        let interpolation: String = interpolation.map(|word| format!("{word} ")).collect();
        self.edits.remove(declaration.qualifiers.clone());
        for (index, declarator) in declaration.declarators.iter().enumerate().rev() {
            let qualifiers = match (self.storage_of(declaration, declarator), self.parsed.stage) {
                (StorageClass::Input, _) => format!("{interpolation}in "),
                (StorageClass::Output, ShaderStage::Vertex) => format!("{interpolation}out "),
                (StorageClass::Output, ShaderStage::Fragment) => format!("{} ", emit::COLOR_QUALIFIERS),
                _ => String::new(),
            };
            if index == 0 {
                self.edits.insert_before(declaration.ty.start, &qualifiers);
            } else {
                let comma = declarator.tokens.start - 1;
                self.edits.replace(comma, &format!("; {qualifiers}"));
                self.edits.copy_after(comma, declaration.ty.clone());
            }
        }
    }

    /// A dead input, and an output that is not the colour, become plain variables. The linker then
    /// never sees them, so it makes no difference how well it removes dead code.
    fn storage_of(&self, declaration: &Declaration, declarator: &Declarator) -> StorageClass {
        let variable = &self.ast[declarator.variable];
        let is_linked = match (declaration.storage, self.parsed.stage) {
            (StorageClass::Input, _) => !self.dead_inputs.contains(&*variable.name),
            (StorageClass::Output, ShaderStage::Fragment) => self.color_output.is_some_and(|it| it.is(&variable.name)),
            _ => true,
        };
        if is_linked { declaration.storage } else { StorageClass::Plain }
    }

    fn add_start(&mut self, mut statements: Vec<Token>) {
        statements.iter_mut().take(1).for_each(|first| first.starts_line = true);
        self.start.append(&mut statements);
    }
}
