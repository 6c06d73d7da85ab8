//! Sets to zero whatever GLSL leaves undefined: variables with no initialiser, `out` parameters, and the result of a
//! function that ends without a `return`. WebGL does so too, and many shaders that were written there rely on it.

use super::Legalizer;
use crate::ShaderResult;
use crate::analyze::syntax::StorageClass;
use crate::emit::rename_variable;
use crate::parse::types::{BaseType, GlslType};
use crate::parse::{Declaration, Declarator, Direction, FunctionBody, Place, VariableId, VariableKind};

/// A few dozen structs that each hold the one before twice have billions of members.
const STATEMENT_BYTES_LIMIT: usize = 1 << 20;

/// A part of a variable that is still to be set.
struct UnsetPart {
    /// The headers of the loops over the arrays that lead to it.
    loops: String,
    depth: usize,
    path: String,
    ty: GlslType,
}

impl Legalizer<'_> {
    /// A scalar, vector or matrix gets an initialiser. Anything else is set by statements, as soon as they can run.
    pub(super) fn zero_variable(&mut self, declaration: &Declaration, declarator: &Declarator) -> ShaderResult {
        let variable = &self.ast[declarator.variable];
        let storage = self.storage_of(declaration, declarator);
        if variable.is_unsized || !matches!(storage, StorageClass::Plain | StorageClass::Output) {
            return Ok(());
        }
        let at = declarator.tokens.end - 1;
        let zero = variable.ty.base.zero().filter(|_| !variable.ty.is_array);
        match (zero, declaration.place) {
            _ if storage == StorageClass::Plain && !variable.is_used => {}
            (Some(zero), _) if storage == StorageClass::Plain => self.edits.insert_after(at, &format!(" = {zero}")),
            (_, Place::TopLevel) => {
                let statements = self.zero_statements(declarator.variable, at)?;
                self.add_start(self.edits.generate(at, &statements));
            }
            (_, Place::Block | Place::Loop { .. }) => {
                let statements = self.zero_statements(declarator.variable, at)?;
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
                let statements = self.zero_statements(parameter, body.tokens.start)?;
                self.edits.insert_after(body.tokens.start, &statements);
            }
        }
        let result = ast[function.result].ty;
        if let Some(zero) = result.base.zero().filter(|_| body.may_miss_return && !result.is_array) {
            self.edits.insert_before(body.tokens.end - 1, &format!("return {zero}; "));
        }
        Ok(())
    }

    /// One statement for each scalar, vector or matrix in the variable. An error points to the token `at`.
    fn zero_statements(&mut self, variable: VariableId, at: usize) -> ShaderResult<String> {
        let variable = &self.ast[variable];
        let path = rename_variable(&variable.name).into_owned();
        let mut pending = vec![UnsetPart { loops: String::new(), depth: 0, path, ty: variable.ty }];
        let mut statements = String::new();
        while let Some(UnsetPart { mut loops, mut depth, mut path, ty }) = pending.pop() {
            if ty.is_array {
                let index = format!("husk_Index{depth}");
                loops += &format!(" for (int {index} = 0; {index} < {path}.length(); {index}++)");
                path += &format!("[{index}]");
                depth += 1;
            }
            let members = if let BaseType::Struct(id) = ty.base { &self.ast[id][..] } else { &[] };
            self.statement_bytes += (loops.len() + path.len()) * members.len().max(1);
            if self.statement_bytes > STATEMENT_BYTES_LIMIT {
                let message = format!("`{}` has too many members to set to zero; give it a value", variable.name);
                return Err(self.edits.original[at].error(message));
            }
            if let Some(zero) = ty.base.zero() {
                statements += &format!("{loops} {path} = {zero};");
            }
            pending.extend(members.iter().rev().map(|&member| {
                let path = format!("{path}.{}", rename_variable(&self.ast[member].name));
                UnsetPart { loops: loops.clone(), depth, path, ty: self.ast[member].ty }
            }));
        }
        Ok(statements)
    }
}
