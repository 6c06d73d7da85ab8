//! Rewrites expressions whose operands GLSL ES or WebGL refuses: structs and `void` under `?:`, `void` beside a comma,
//! `out` arguments of another type, and samplers and outputs with a variable index.

use super::Legalizer;
use crate::analyze::ParsedStage;
use crate::analyze::syntax::StorageClass;
use crate::parse::types::{ArrayLength, BaseType, GlslType};
use crate::parse::{Direction, Expression, ExpressionId, FunctionId, Operation, StructId, VariableKind, builtins};
use crate::{ShaderResult, ShaderStage};

/// Nested calls are copied again at each level, so a short text could grow without end.
const COPIED_TOKEN_LIMIT: usize = 1 << 18;

/// Whether the colour is indexed by a variable, as in `gl_FragColor[i]`. WebGL allows that only on a copy.
pub(super) fn indexes_color(parsed: &ParsedStage) -> bool {
    let ast = &parsed.ast;
    let is_color = |mut part: ExpressionId| {
        while ast[part].operation == Operation::Part {
            part = ast[part].operands[0];
        }
        matches!(ast[part].operation, Operation::Read(variable)
            if ast[variable].kind == VariableKind::Global(StorageClass::Output)
                && (ast[variable].ty == builtins::VEC4 || &*ast[variable].name == "gl_FragData"))
    };
    let mut parts = ast.expressions.iter().filter(|it| it.operation == Operation::Part);
    parsed.stage == ShaderStage::Fragment
        && parts.any(|it| matches!(*it.operands, [whole, index] if !ast[index].is_constant && is_color(whole)))
}

impl Legalizer<'_> {
    /// The expression's own operands must have been rewritten already.
    pub(super) fn rewrite_operands(&mut self, expression: &Expression) -> ShaderResult {
        let ast = self.ast;
        match (expression.operation, expression.ty) {
            (Operation::Select, GlslType { base: BaseType::Struct(id), array: None }) => {
                self.select_struct(expression, id);
            }
            (Operation::Select | Operation::Sequence, _) => {
                self.needs_results |= expression.operands.iter().any(|&it| ast[it].ty.base == BaseType::Void);
            }
            (Operation::Call(function), _) => {
                self.convert_outputs(expression, function);
                self.choose_samplers(expression)?;
            }
            (Operation::Compute, _) => self.choose_samplers(expression)?,
            _ => {}
        }
        Ok(())
    }

    fn new_temporary(&mut self) -> String {
        self.temporaries += 1;
        format!("husk_Temporary{}", self.temporaries)
    }

    /// `c ? a : b` becomes `(c ? (t = a, 0) : (t = b, 0), t)`, where `t` is declared right after the struct.
    /// A constant must stay one, so it becomes `S[2](b, a)[int(c)]`.
    fn select_struct(&mut self, select: &Expression, id: StructId) {
        let Some(definition) = self.struct_definitions.get(&id) else { return };
        let (name, end) = (definition.ty.start + 1, definition.end);
        if select.is_constant {
            let [condition, a, b] = [0, 1, 2].map(|at| self.edits.copy(self.ast[select.operands[at]].tokens.clone()));
            let start = select.tokens.start;
            self.edits.remove(select.tokens.clone());
            self.edits.copy_after(start, name..name + 1);
            for (before, operand) in [("[2](", b), (",", a), (")[int(", condition)] {
                self.edits.insert_after(start, before);
                self.edits.append(start, &operand);
            }
            return self.edits.insert_after(start, ")]");
        }
        let temporary = self.new_temporary();
        self.edits.copy_after(end, name..name + 1);
        self.edits.insert_after(end, &format!(" {temporary};"));
        for &branch in &select.operands[1..] {
            self.edits.surround(&self.ast[branch].tokens, &format!("({temporary} = ("), "), 0)");
        }
        self.edits.surround(&select.tokens, "(", &format!(", {temporary})"));
    }

    /// Where an `out int` is given a float, `f(x)` becomes `(r = f(t), x = float(t), r)`.
    fn convert_outputs(&mut self, call: &Expression, function: FunctionId) {
        let ast = self.ast;
        let returns_nothing = call.ty.base == BaseType::Void;
        for (&parameter, &argument) in ast[function].parameters.iter().zip(&call.operands) {
            let (parameter, argument) = (&ast[parameter], &ast[argument]);
            let result_type = || if returns_nothing { Some("int".to_owned()) } else { call.ty.base.name() };
            if parameter.kind == VariableKind::Parameter(Direction::Out)
                && (parameter.ty.is_integer() && argument.ty.is_float() && call.ty.array.is_none())
                && let (Some(integer), Some(float)) = (parameter.ty.base.name(), argument.ty.base.name())
                && let Some(result_type) = result_type()
            {
                let (output, result) = (self.new_temporary(), self.new_temporary());
                self.globals += &format!("{integer} {output}; {result_type} {result}; ");
                self.needs_results |= returns_nothing;
                let target = self.edits.remove(argument.tokens.clone());
                self.edits.replace(argument.tokens.start, &output);
                self.edits.surround(&call.tokens, &format!("({result} = "), ",");
                self.edits.append(call.tokens.end - 1, &target);
                self.edits.insert_after(call.tokens.end - 1, &format!(" = {float}({output}), {result})"));
            }
        }
    }

    /// Old GLSL lets a loop's counter index samplers. `f(s[i])` becomes `(int(i) == 0 ? f(s[0]) : f(s[1]))`.
    fn choose_samplers(&mut self, call: &Expression) -> ShaderResult {
        let mut indices = call.operands.iter().filter_map(|&argument| self.variable_sampler_index(argument));
        let Some((index, length)) = indices.next() else { return Ok(()) };
        let (index, start) = (self.ast[index].tokens.clone(), call.tokens.start);
        let before = self.edits.remove(start..index.start);
        let after = self.edits.remove(index.end..call.tokens.end);
        let index = self.edits.remove(index);
        self.copied_tokens += (before.len() + index.len() + after.len()).saturating_mul(length);
        if self.copied_tokens > COPIED_TOKEN_LIMIT {
            return Err(self.edits.original[start].error("too many samplers have a variable index; use constants"));
        }
        self.needs_results |= call.ty.base == BaseType::Void;
        self.edits.insert_after(start, " (");
        for element in 0..length {
            let is_last = element + 1 == length;
            if !is_last {
                self.edits.insert_after(start, "int(");
                self.edits.append(start, &index);
                self.edits.insert_after(start, &format!(") == {element} ?"));
            }
            self.edits.append(start, &before);
            self.edits.insert_after(start, &element.to_string());
            self.edits.append(start, &after);
            self.edits.insert_after(start, if is_last { ")" } else { " :" });
        }
        Ok(())
    }

    /// The `i` of a sampler such as `masks[i]` or `layers[i].image`, and the length of that array.
    fn variable_sampler_index(&self, argument: ExpressionId) -> Option<(ExpressionId, usize)> {
        let mut part = Some(&self.ast[argument]).filter(|it| matches!(it.ty.base, BaseType::Sampler(_)))?;
        while let (Operation::Part | Operation::Member(_), &[whole, ref rest @ ..]) = (part.operation, &*part.operands)
        {
            part = &self.ast[whole];
            if let (&[index], Some(ArrayLength::Known(length @ 1..))) = (rest, part.ty.array)
                && !self.ast[index].is_constant
            {
                return Some((index, length));
            }
        }
        None
    }

    /// Makes each `void` function return 0 instead, so that a call can be an operand.
    pub(super) fn give_results(&mut self) {
        for (index, [first, second, third]) in self.edits.original.array_windows().enumerate() {
            if first.is("void") && second.is_word() && third.is("(") {
                self.edits.replace(index, "int");
            } else if first.is("return") && second.is(";") {
                self.edits.insert_after(index, " 0");
            }
        }
        let ast = self.ast;
        for body in ast.bodies.iter().filter(|body| ast[ast[body.function].result].ty.base == BaseType::Void) {
            self.edits.insert_before(body.tokens.end - 1, "return 0; ");
        }
    }
}
