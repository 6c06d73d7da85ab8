//! Checks and changes of whole functions.

use super::lexer::{Kind, Token};
use super::syntax::{bracketed, function_name};
use crate::base::error::Result;
use std::collections::{HashMap, HashSet};

/// Drivers inline every call, so a few lines in which each function calls the last twice keep one busy for hours.
const INLINED_CALL_LIMIT: usize = 10_000;

pub(super) fn check_inlined_size(statements: &[&[Token]]) -> Result {
    let mut sizes: HashMap<&str, usize> = HashMap::new();
    for (name, statement) in statements.iter().filter_map(|it| Some((function_name(it)?, it))) {
        // Overloads share a name and mostly call each other, so they count as the largest of them.
        let calls = statement.array_windows().filter(|[callee, open]| open.is("(") && callee.text != name.text);
        let size = 1 + calls.filter_map(|[callee, _]| sizes.get(&*callee.text)).sum::<usize>();
        if size > INLINED_CALL_LIMIT {
            return Err(
                name.error(format!("once inlined, `{name}` has more calls than the limit of {INLINED_CALL_LIMIT}"))
            );
        }
        sizes.entry(&name.text).and_modify(|known| *known = size.max(*known)).or_insert(size);
    }
    Ok(())
}

/// Drops the functions that `entry` never reaches. Creator does, so an effect's unused helpers need not compile.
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

/// Chunks gained helpers from version to version, so an effect may declare one that ours has too. Its own wins.
pub(super) fn drop_overridden(statements: &mut Vec<&[Token]>) {
    let is_stock = |statement: &[Token]| statement[0].location.source.is_stock();
    let own: HashSet<_> = statements.iter().filter(|it| !is_stock(it)).filter_map(|it| signature(it)).collect();
    statements.retain(|it| !(is_stock(it) && signature(it).is_some_and(|signature| own.contains(&signature))));
}

/// A function's name and each parameter's type, or the name of a struct or a plain variable.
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

/// Desktop drivers let a `float` function return a whole number. Mesa's GLSL 330 does not, so it is converted.
pub(super) fn convert_returns(statement: &[Token], output: &mut Vec<Token>) {
    if !(statement[0].is("float") && function_name(statement).is_some()) {
        return output.extend_from_slice(statement);
    }
    let declared = statement.array_windows().filter(|[ty, _]| ty.is("int"));
    let integers: HashSet<&str> = declared.map(|[_, name]| &*name.text).collect();
    let is_whole = |token: &Token| match token.kind {
        Kind::Number => token.text.bytes().all(|byte| byte.is_ascii_digit()),
        Kind::Word => integers.contains(&*token.text),
        _ => !matches!(&*token.text, "{" | "}" | "<" | ">" | "<=" | ">=" | "==" | "!=" | "!"),
    };
    for part in statement.split_inclusive(|token| token.is(";")) {
        match part.iter().position(|token| token.is("return")).map(|at| part.split_at(at + 1)) {
            Some((before, [value @ .., end])) if !value.is_empty() && value.iter().all(is_whole) => {
                output.extend_from_slice(before);
                output.extend(["float", "("].map(|text| value[0].replaced_by(text)));
                output.extend_from_slice(value);
                output.extend([end.replaced_by(")"), end.clone()]);
            }
            _ => output.extend_from_slice(part),
        }
    }
}
