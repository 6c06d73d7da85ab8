//! Collects what a stage declares at its top level: variables, structs, functions and integer constants.

use super::syntax::{self, bracketed, nesting};
use crate::lexer::Token;
use crate::preprocess::const_expr;
use crate::{ShaderResult, ShaderStage};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// Far above what drivers allow. A longer array can keep a driver compiling for minutes.
pub(super) const ARRAY_LIMIT: i64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StorageClass {
    Uniform,
    Input,
    Output,
    Constant,
    Global,
    Member,
}

pub(crate) struct GlslVariable {
    pub storage: StorageClass,
    pub ty: Token,
    pub name: Token,
    /// The tokens between the square brackets of an array.
    pub length: Option<Rc<[Token]>>,
    pub initialiser: Option<Vec<Token>>,
}

#[derive(Default)]
pub(crate) struct Declarations {
    /// Uniforms, attributes and varyings.
    pub variables: Vec<GlslVariable>,
    pub structs: HashMap<Rc<str>, Vec<GlslVariable>>,
    /// The names of the shader's own functions and structs.
    pub definitions: HashSet<Rc<str>>,
    /// The names of all top-level variables, whatever their storage.
    pub globals: HashSet<Rc<str>>,
    /// The values of top-level `const int`s, for array lengths.
    integers: HashMap<Rc<str>, i64>,
}

pub(super) fn scan(statements: &[&[Token]], stage: ShaderStage) -> ShaderResult<Declarations> {
    let mut declarations = Declarations::default();
    for statement in statements {
        syntax::refuse_strays(statement)?;
        declarations.add(&statement[..statement.len() - 1], stage)?;
        syntax::check_expression_lengths(statement)?;
        declarations.check_array_lengths(statement)?;
    }
    Ok(declarations)
}

impl Declarations {
    pub fn evaluate(&self, expression: &[Token]) -> Result<i64, String> {
        const_expr::evaluate(expression, &|name| self.integers.get(name).copied())
    }

    fn check_array_lengths(&self, tokens: &[Token]) -> ShaderResult {
        let mut locals: HashMap<&str, i64> = HashMap::new();
        for part in tokens.split(|token| matches!(&*token.text, ";" | "{" | "}")) {
            let value = |expression| {
                const_expr::evaluate(expression, &|name| locals.get(name).or(self.integers.get(name)).copied()).ok()
            };
            for opened in part.split(|token| token.is("[")).skip(1) {
                if let Some(length @ [first, ..]) = opened.split(|token| token.is("]")).next()
                    && value(length).is_some_and(|length| length > ARRAY_LIMIT)
                {
                    return Err(first.error(format!("this is past the limit of {ARRAY_LIMIT} items in an array")));
                }
            }
            if let [qualifier, ty, name, _, expression @ ..] = part
                && (qualifier.is("const") && ty.is("int"))
                && let Some(constant) = value(expression)
            {
                locals.insert(&name.text, constant);
            }
        }
        Ok(())
    }

    fn add(&mut self, statement: &[Token], stage: ShaderStage) -> ShaderResult {
        let (storage, mut rest) = split_qualifiers(statement, stage);
        syntax::check_is_one_declaration(rest)?;
        let ty = match rest {
            [keyword, name, body @ ..] if keyword.is("struct") && name.is_word() => {
                let (members, after) = bracketed(body, "{").unwrap_or((&[], body));
                let members = members.split(|token| token.is(";")).filter_map(<[Token]>::split_first);
                let members = members.flat_map(|(ty, names)| variables(StorageClass::Member, ty, names)).collect();
                self.structs.insert(name.text.clone(), members);
                self.definitions.insert(name.text.clone());
                rest = after;
                name
            }
            [_, name, open, ..] if name.is_word() && open.is("(") => {
                self.definitions.insert(name.text.clone());
                return Ok(());
            }
            [ty, after @ ..] if ty.is_word() => {
                rest = after;
                ty
            }
            _ => return Ok(()),
        };
        for variable in variables(storage, ty, rest) {
            self.globals.insert(variable.name.text.clone());
            if !matches!(storage, StorageClass::Constant | StorageClass::Global) {
                self.variables.push(variable);
            } else if (storage == StorageClass::Constant && ty.is("int"))
                && let Some(Ok(value)) = variable.initialiser.map(|tokens| self.evaluate(&tokens))
            {
                self.integers.insert(variable.name.text, value);
            }
        }
        Ok(())
    }
}

fn split_qualifiers(mut rest: &[Token], stage: ShaderStage) -> (StorageClass, &[Token]) {
    let mut storage = StorageClass::Global;
    while let [qualifier, after @ ..] = rest {
        rest = match &*qualifier.text {
            "invariant" | "centroid" | "flat" | "smooth" | "noperspective" => after,
            word => {
                storage = match (word, stage) {
                    ("uniform", _) => StorageClass::Uniform,
                    ("const", _) => StorageClass::Constant,
                    ("attribute" | "in", _) | ("varying", ShaderStage::Fragment) => StorageClass::Input,
                    ("out", _) | ("varying", ShaderStage::Vertex) => StorageClass::Output,
                    _ => break,
                };
                after
            }
        };
    }
    (storage, rest)
}

/// Parses the declarators that follow a type, such as `a, b[3], c = 1.0` or `[3] a`.
fn variables(storage: StorageClass, ty: &Token, declarators: &[Token]) -> Vec<GlslVariable> {
    let shared = bracketed(declarators, "[");
    let shared_length = shared.map(|(length, _)| Rc::from(length));
    let mut depth = 0;
    let separates = |token: &Token| {
        depth += nesting(token);
        depth == 0 && token.is(",")
    };
    let declarators = shared.map_or(declarators, |(_, after)| after).split(separates);
    let named = declarators.filter_map(<[Token]>::split_first).filter(|(name, _)| name.is_word());
    named
        .map(|(name, rest)| {
            let brackets = bracketed(rest, "[");
            let initialiser = brackets.map_or(rest, |(_, after)| after).split_first().filter(|(sign, _)| sign.is("="));
            GlslVariable {
                storage,
                ty: ty.clone(),
                name: name.clone(),
                length: brackets.map(|(length, _)| length.into()).or_else(|| shared_length.clone()),
                initialiser: initialiser.map(|(_, value)| value.into()),
            }
        })
        .collect()
}
