//! Decides whether a vertex stage might move a vertex away from where the built-in matrices put it.

use crate::lexer::{Token, TokenKind};
use crate::{BuiltinValue, UniformSlot};
use std::collections::{HashMap, HashSet};

/// Follows the assignments that can affect `gl_Position`, and looks for arithmetic or a uniform that is not a built-in
/// matrix. When in doubt it returns `true`.
pub(super) fn may_move_vertices(tokens: &[Token], uniforms: &[UniformSlot]) -> bool {
    let is_matrix = |slot: &&UniformSlot| matches!(slot.builtin, Some(BuiltinValue::Matrix(_)));
    let other_uniforms: HashSet<&str> =
        uniforms.iter().filter(|slot| !is_matrix(slot)).filter_map(|slot| slot.name.split(['.', '[']).next()).collect();
    let moves = |token: &Token| match token.kind {
        TokenKind::Number => !token.text.parse().is_ok_and(|number: f32| number == 0.0 || number == 1.0),
        TokenKind::Word => token.is("inout") || other_uniforms.contains(&*token.text),
        _ => token.text.starts_with(['+', '-', '/']),
    };

    let mut assignments: HashMap<&str, Vec<&[Token]>> = HashMap::new();
    let mut pending = Vec::new();
    for statement in tokens.split(|token| matches!(&*token.text, ";" | "{" | "}")) {
        match assigned_name(statement) {
            _ if statement.iter().any(|token| token.is("uniform")) => {}
            Some(name) if name != "gl_Position" => assignments.entry(name).or_default().push(statement),
            _ => pending.push(statement),
        }
    }
    // A plain declaration reads nothing.
    pending.retain(|statement| !statement.iter().all(|token| token.is_word() && !token.is("return")));
    while let Some(statement) = pending.pop() {
        if statement.iter().any(moves) {
            return true;
        }
        pending.extend(statement.iter().filter_map(|token| assignments.remove(&*token.text)).flatten());
    }
    false
}

/// The variable that `statement` assigns, if the statement is exactly one assignment.
fn assigned_name(statement: &[Token]) -> Option<&str> {
    let mut sides = statement.split(|token| matches!(&*token.text, "=" | "+=" | "-=" | "*=" | "/="));
    let (Some(target), Some(_), None) = (sides.next(), sides.next(), sides.next()) else { return None };
    let name = target.split(|token| token.is(".") || token.is("[")).next()?;
    name.iter().all(Token::is_word).then_some(&*name.last()?.text)
}
