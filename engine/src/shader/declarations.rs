//! What a stage declares at its top level. Anything that we do not need to understand is left for the driver to judge.

use super::lexer::Token;
use super::syntax::{self, bracketed, nesting};
use super::{ShaderStage, condition};
use crate::base::error::Result;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// Far above what drivers hold. A longer array can keep one compiling for minutes.
pub(super) const ARRAY_LIMIT: i64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Storage {
    Uniform,
    Input,
    Output,
    Constant,
    Global,
    Member,
}

#[derive(Debug)]
pub(super) struct Variable {
    pub storage: Storage,
    pub ty: Token,
    pub name: Token,
    /// The tokens between the square brackets of an array.
    pub length: Option<Rc<[Token]>>,
    pub initialiser: Option<Vec<Token>>,
}

#[derive(Default)]
pub(super) struct Declarations {
    /// Uniforms, attributes and varyings.
    pub variables: Vec<Variable>,
    pub structs: HashMap<Rc<str>, Vec<Variable>>,
    /// The names of the shader's own functions and structs.
    pub definitions: HashSet<Rc<str>>,
    /// The names of its variables at the top level, of every kind.
    pub globals: HashSet<Rc<str>>,
    integers: HashMap<Rc<str>, i64>,
}

pub(super) fn scan(statements: &[&[Token]], stage: ShaderStage) -> Result<Declarations> {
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
        condition::evaluate(expression, &|name| self.integers.get(name).copied())
    }

    fn check_array_lengths(&self, tokens: &[Token]) -> Result {
        let mut locals: HashMap<&str, i64> = HashMap::new();
        for part in tokens.split(|token| matches!(&*token.text, ";" | "{" | "}")) {
            let value = |expression| {
                condition::evaluate(expression, &|name| locals.get(name).or(self.integers.get(name)).copied()).ok()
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

    fn add(&mut self, statement: &[Token], stage: ShaderStage) -> Result {
        let (storage, mut rest) = qualifiers(statement, stage);
        syntax::check_is_one_declaration(rest)?;
        let ty = match rest {
            [keyword, name, body @ ..] if keyword.is("struct") && name.is_word() => {
                let (members, after) = bracketed(body, "{").unwrap_or((&[], body));
                let members = members.split(|token| token.is(";")).filter_map(<[Token]>::split_first);
                let members = members.flat_map(|(ty, names)| variables(Storage::Member, ty, names)).collect();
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
            if !matches!(storage, Storage::Constant | Storage::Global) {
                self.variables.push(variable);
            } else if let Some(initialiser) =
                variable.initialiser.filter(|_| ty.is("int") && storage == Storage::Constant)
                && let Ok(value) = self.evaluate(&initialiser)
            {
                self.integers.insert(variable.name.text, value);
            }
        }
        Ok(())
    }
}

fn qualifiers(mut rest: &[Token], stage: ShaderStage) -> (Storage, &[Token]) {
    let mut storage = Storage::Global;
    while let [qualifier, after @ ..] = rest {
        rest = match &*qualifier.text {
            "invariant" | "centroid" | "flat" | "smooth" | "noperspective" => after,
            word => {
                storage = match (word, stage) {
                    ("uniform", _) => Storage::Uniform,
                    ("const", _) => Storage::Constant,
                    ("attribute" | "in", _) | ("varying", ShaderStage::Fragment) => Storage::Input,
                    ("out", _) | ("varying", ShaderStage::Vertex) => Storage::Output,
                    _ => break,
                };
                after
            }
        };
    }
    (storage, rest)
}

/// The variables in what follows a type, such as `a, b[3], c = 1.0` or `[3] a`.
fn variables(storage: Storage, ty: &Token, declarators: &[Token]) -> Vec<Variable> {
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
            let own = bracketed(rest, "[");
            let initialiser = own.map_or(rest, |(_, after)| after).split_first().filter(|(sign, _)| sign.is("="));
            Variable {
                storage,
                ty: ty.clone(),
                name: name.clone(),
                length: own.map(|(length, _)| length.into()).or_else(|| shared_length.clone()),
                initialiser: initialiser.map(|(_, value)| value.into()),
            }
        })
        .collect()
}
