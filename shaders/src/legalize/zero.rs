//! Sets to zero whatever GLSL leaves undefined: variables with no initialiser, `out` parameters, and the result of a
//! function that ends without a `return`. WebGL does so too, and many shaders that were written there rely on it.

use super::Legalizer;
use crate::ShaderResult;
use crate::analyze::syntax::StorageClass;
use crate::emit::rename_variable;
use crate::parse::types::{ArrayLength, BaseType, GlslType};
use crate::parse::{Declaration, Declarator, Direction, FunctionBody, Place, VariableKind};

/// A few dozen structs that each hold the one before twice have billions of members.
const STATEMENT_BYTES_LIMIT: usize = 1 << 20;
const RESULT: &str = "husk_Result";

/// A part of a variable that is still to be set.
struct UnsetPart {
    /// The headers of the loops over the arrays that lead to it.
    loops: String,
    path: String,
    ty: GlslType,
}

impl Legalizer<'_> {
    /// A scalar, vector or matrix gets an initialiser. Anything else is set by statements, as soon as they can run.
    pub(super) fn zero_variable(&mut self, declaration: &Declaration, declarator: &Declarator) -> ShaderResult {
        let variable = &self.ast[declarator.variable];
        let storage = self.storage_of(declaration, declarator);
        if declarator.empty_brackets.is_some() || !matches!(storage, StorageClass::Plain | StorageClass::Output) {
            return Ok(());
        }
        let at = declarator.tokens.end - 1;
        let name = rename_variable(&variable.name);
        let zero = variable.ty.base.zero().filter(|_| variable.ty.array.is_none());
        match (zero, declaration.place) {
            _ if storage == StorageClass::Plain && !variable.is_used => {}
            (Some(zero), _) if storage == StorageClass::Plain => self.edits.insert_after(at, &format!(" = {zero}")),
            (_, Place::TopLevel) => {
                let statements = self.zero_statements(&name, variable.ty, at)?;
                self.add_start(self.edits.generate(at, &statements));
            }
            (_, Place::Block | Place::Loop { .. }) => {
                let statements = self.zero_statements(&name, variable.ty, at)?;
                self.edits.insert_after(declaration.end, &statements);
            }
            (_, Place::Alone) => {}
        }
        Ok(())
    }

    /// A loop's header has no room for statements, so `for (S s; …) …` becomes `{ S s; STATEMENTS for (; …) … }`.
    pub(super) fn move_out_of_loop_header(&mut self, declaration: &Declaration) {
        let needs_statements = |declarator: &Declarator| {
            let ty = self.ast[declarator.variable].ty;
            declarator.initialiser.is_none() && ty.scalar().is_none()
        };
        if let Place::Loop { last } = declaration.place
            && declaration.declarators.iter().any(needs_statements)
        {
            self.edits.replace(declaration.qualifiers.start - 2, "{");
            self.edits.replace(declaration.qualifiers.start - 1, "");
            self.edits.insert_after(declaration.end, " for (;");
            self.edits.insert_after(last, " }");
        }
    }

    pub(super) fn zero_results(&mut self, body: &FunctionBody) -> ShaderResult {
        let ast = self.ast;
        let function = &ast[body.function];
        for &parameter in &function.parameters {
            if ast[parameter].kind == VariableKind::Parameter(Direction::Out) && !ast[parameter].name.is_empty() {
                let statements =
                    self.zero_statements(&rename_variable(&ast[parameter].name), ast[parameter].ty, body.tokens.start)?;
                self.edits.insert_after(body.tokens.start, &statements);
            }
        }
        if body.may_miss_return && ast[function.result].ty.base != BaseType::Void {
            let last = body.tokens.end - 1;
            let statements = self.zero_statements(RESULT, ast[function.result].ty, last)?;
            self.edits.replace(last, "");
            self.edits.copy_after(last, body.result_type.clone());
            self.edits.insert_after(last, &format!(" {RESULT};{statements} return {RESULT}; }}"));
        }
        Ok(())
    }

    /// Sets each scalar, vector or matrix in a variable, or each array of them. An error points to the token `at`.
    fn zero_statements(&mut self, name: &str, ty: GlslType, at: usize) -> ShaderResult<String> {
        let mut pending = vec![UnsetPart { loops: String::new(), path: name.to_owned(), ty }];
        let mut statements = String::new();
        while let Some(UnsetPart { loops, path, ty }) = pending.pop() {
            let part = |path, ty| UnsetPart { loops: loops.clone(), path, ty };
            let listed = listed_length(ty);
            let members = if let (BaseType::Struct(id), None) = (ty.base, ty.array) { &self.ast[id][..] } else { &[] };
            self.statement_bytes += (loops.len() + path.len()) * listed.unwrap_or(members.len()).max(1);
            if self.statement_bytes > STATEMENT_BYTES_LIMIT {
                let at = &self.edits.original[at];
                return Err(at.error("this has too many members to set to zero; give it a value"));
            }
            match (ty.base.name().zip(ty.base.zero()), listed) {
                (Some((name, zero)), Some(length)) => {
                    statements += &format!("{loops} {path} = {name}[{length}]({});", vec![zero; length].join(", "));
                }
                (None, Some(length)) => {
                    pending.extend((0..length).rev().map(|index| part(format!("{path}[{index}]"), ty.element())));
                }
                _ if ty.array.is_some() => {
                    let index = format!("husk_Index{}", loops.len());
                    let loops = format!("{loops} for (int {index} = 0; {index} < {path}.length(); {index}++)");
                    pending.push(UnsetPart { loops, path: format!("{path}[{index}]"), ty: ty.element() });
                }
                (Some((_, zero)), None) => statements += &format!("{loops} {path} = {zero};"),
                (None, None) => {
                    let members = members.iter().rev().map(|&member| &self.ast[member]);
                    pending.extend(members.map(|it| part(format!("{path}.{}", rename_variable(&it.name)), it.ty)));
                }
            }
        }
        Ok(statements)
    }
}

/// The length of an array that is short enough to set without a loop.
///
/// Mesa's CPU driver ends a shader's loops after 65,535 turns in total, so a loop of ours can cut the shader's short. But
/// it takes seconds to compile a long list.
fn listed_length(ty: GlslType) -> Option<usize> {
    const LISTED_NUMBERS: usize = 256;
    // A matrix's, and a guess at a struct's.
    let numbers_each = ty.element().length().unwrap_or(16);
    let Some(ArrayLength::Known(length)) = ty.array else { return None };
    (length <= LISTED_NUMBERS / numbers_each).then_some(length)
}
