//! Checks and rewrites that work on whole functions.

use super::syntax::{bracketed, function_name};
use crate::ShaderResult;
use crate::lexer::{Token, TokenKind};
use std::collections::{HashMap, HashSet};

/// Drivers inline every call. A few dozen functions that each call the previous one twice would compile for hours.
const INLINED_CALL_LIMIT: usize = 10_000;

pub(super) fn check_inlined_size(statements: &[&[Token]]) -> ShaderResult {
    let mut sizes: HashMap<&str, usize> = HashMap::new();
    for (name, statement) in statements.iter().filter_map(|it| Some((function_name(it)?, it))) {
        // Overloads share a name and usually call each other, so the name counts as its largest overload.
        let calls = statement.array_windows().filter(|[callee, open]| open.is("(") && callee.text != name.text);
        let size = 1 + calls.filter_map(|[callee, _]| sizes.get(&*callee.text)).sum::<usize>();
        if size > INLINED_CALL_LIMIT {
            let message = format!("once inlined, `{name}` has more calls than the limit of {INLINED_CALL_LIMIT}");
            return Err(name.error(message));
        }
        sizes.entry(&name.text).and_modify(|known| *known = size.max(*known)).or_insert(size);
    }
    Ok(())
}

/// Drops the functions that `entry` never calls. Creator does too, so an effect's unused helpers need not compile.
pub(super) fn drop_unreachable(statements: &mut Vec<&[Token]>, entry: &str) {
    let mut unreached: HashMap<&str, Vec<&[Token]>> = HashMap::new();
    let mut pending = Vec::new();
    for &statement in statements.iter() {
        match function_name(statement).filter(|name| !name.is(entry)) {
            Some(name) => unreached.entry(&name.text).or_default().push(statement),
            None => pending.push(statement),
        }
    }
    while let Some(statement) = pending.pop() {
        for [name, _] in statement.array_windows().filter(|[_, open]| open.is("(")) {
            pending.extend(unreached.remove(&*name.text).unwrap_or_default());
        }
    }
    statements.retain(|statement| function_name(statement).is_none_or(|name| !unreached.contains_key(&*name.text)));
}

/// Drops a built-in chunk's declaration if the effect has the same one. Older chunks lacked some helpers.
pub(super) fn drop_overridden(statements: &mut Vec<&[Token]>) {
    let user_code: HashSet<_> =
        statements.iter().filter(|it| !it[0].is_builtin()).filter_map(|it| signature(it)).collect();
    statements
        .retain(|it| !(it[0].is_builtin() && signature(it).is_some_and(|signature| user_code.contains(&signature))));
}

/// What identifies a declaration: a function's name and parameter types, or a struct's or variable's name.
fn signature(statement: &[Token]) -> Option<Vec<&str>> {
    let Some(name) = function_name(statement) else {
        let declared = statement.split(|token| matches!(&*token.text, "=" | ";" | "{")).next()?.last()?;
        return declared.is_word().then(|| vec![&*declared.text]);
    };
    let (parameters, _) = bracketed(&statement[statement.iter().position(|token| token.is("("))?..], "(")?;
    let is_qualifier = |token: &&Token| matches!(&*token.text, "const" | "in" | "out" | "inout");
    let types = parameters.split(|token| token.is(",")).filter_map(|it| it.iter().find(|token| !is_qualifier(token)));
    Some([name].into_iter().chain(types).map(|token| &*token.text).collect())
}

/// Wraps an integer that a `float` function returns in `float(…)`. Most drivers convert it, but Mesa refuses it.
pub(super) fn convert_returns(statement: &[Token], output: &mut Vec<Token>) {
    if !(statement[0].is("float") && function_name(statement).is_some()) {
        return output.extend_from_slice(statement);
    }
    let declared = statement.array_windows().filter(|[ty, _]| ty.is("int"));
    let integers: HashSet<&str> = declared.map(|[_, name]| &*name.text).collect();
    let is_integer = |token: &Token| match token.kind {
        TokenKind::Number => token.text.bytes().all(|byte| byte.is_ascii_digit()),
        TokenKind::Word => integers.contains(&*token.text),
        _ => !matches!(&*token.text, "{" | "}" | "<" | ">" | "<=" | ">=" | "==" | "!=" | "!"),
    };
    for part in statement.split_inclusive(|token| token.is(";")) {
        match part.iter().position(|token| token.is("return")).map(|at| part.split_at(at + 1)) {
            Some((before, [value @ .., end])) if !value.is_empty() && value.iter().all(is_integer) => {
                output.extend_from_slice(before);
                output.extend(["float", "("].map(|text| value[0].replaced_by(text)));
                output.extend_from_slice(value);
                output.extend([end.replaced_by(")"), end.clone()]);
            }
            _ => output.extend_from_slice(part),
        }
    }
}
