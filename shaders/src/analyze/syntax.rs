//! Brackets and statements: enough of GLSL's grammar to split the top level, and to refuse text that crashes drivers.

use crate::ShaderResult;
use crate::lexer::{Token, TokenKind};

/// Drivers parse expressions recursively, so deep brackets or a long chain of operators can overflow their stack.
const BRACKET_DEPTH_LIMIT: usize = 200;
const OPERATOR_LIMIT: usize = 2000;

/// Splits the top level after each `;` and each function body, checking that brackets match. A lone `;` is dropped.
pub(super) fn statements(tokens: &[Token]) -> ShaderResult<Vec<&[Token]>> {
    let mut statements = Vec::new();
    let mut start = 0;
    let mut open: Vec<usize> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let ends = match &*token.text {
            "(" | "[" | "{" if open.len() == BRACKET_DEPTH_LIMIT => {
                return Err(token.error(format!("brackets are nested deeper than the limit of {BRACKET_DEPTH_LIMIT}")));
            }
            "(" | "[" | "{" => {
                open.push(index);
                false
            }
            ")" | "]" | "}" => {
                let at = open.pop().ok_or_else(|| token.error(format!("this `{token}` closes nothing")))?;
                let opener = &tokens[at];
                if !matches!([&*opener.text, &*token.text], ["(", ")"] | ["[", "]"] | ["{", "}"]) {
                    // Blame an unclosed `(` or `[`. After a `{`, an extra closing bracket is the likelier mistake.
                    return Err(if opener.is("{") {
                        token.error(format!("this `{token}` closes nothing"))
                    } else {
                        opener.error(format!("this `{opener}` is never closed"))
                    });
                }
                open.is_empty() && token.is("}") && at > 0 && tokens[at - 1].is(")")
            }
            ";" => open.is_empty(),
            _ => false,
        };
        if ends {
            statements.extend((start < index).then_some(&tokens[start..=index]));
            start = index + 1;
        }
    }
    match open.pop().map(|at| &tokens[at]) {
        Some(opener) => Err(opener.error(format!("this `{opener}` is never closed"))),
        None if start < tokens.len() => Err(tokens[tokens.len() - 1].error("the shader ends here; is a `;` missing?")),
        None => Ok(statements),
    }
}

/// The name in a function's definition or prototype.
pub(super) fn function_name(statement: &[Token]) -> Option<&Token> {
    let open = statement.iter().position(|token| matches!(&*token.text, "(" | "=" | "{"))?;
    statement[..open].last().filter(|name| open > 1 && name.is_word() && statement[open].is("("))
}

pub(super) fn refuse_strays(tokens: &[Token]) -> ShaderResult {
    let Some(stray) = tokens.iter().find(|token| token.kind == TokenKind::Stray || token.text.starts_with('#')) else {
        return Ok(());
    };
    Err(stray.error(match &*stray.text {
        "\"" | "`" | "'" => "GLSL has no strings, and no string in this file holds a `main` function".to_owned(),
        "\u{fffd}" => "this line has bytes that are not UTF-8 outside a comment".to_owned(),
        other => format!("the character {other:?} cannot stand here in GLSL"),
    }))
}

pub(super) fn check_expression_lengths(tokens: &[Token]) -> ShaderResult {
    // A sign at the start of a list item does not count, so that a long table of numbers is accepted.
    let is_operator = |[before, token]: &&[Token; 2]| {
        let starts_item = |token: &Token| token.is(",") || token.is("(");
        token.kind == TokenKind::Punctuation && nesting(token) >= 0 && !starts_item(token) && !starts_item(before)
    };
    let mut statements = tokens.split(|token| token.is(";"));
    let excess = statements.find_map(|statement| statement.array_windows().filter(is_operator).nth(OPERATOR_LIMIT));
    let Some([_, token]) = excess else { return Ok(()) };
    Err(token.error(format!("this statement has more operators than the limit of {OPERATOR_LIMIT}")))
}

/// Detects a missing `;` between two declarations, which would otherwise show up as an undeclared name elsewhere.
/// `declaration` starts at its type.
pub(super) fn check_is_one_declaration(declaration: &[Token]) -> ShaderResult {
    let after_type = declaration.get(1..).unwrap_or_default();
    let from_name = bracketed(after_type, "[").map_or(after_type, |(_, after)| after);
    let mut depth = 0;
    for [before, token] in from_name.array_windows() {
        depth += nesting(before);
        let ends_a_value = before.kind != TokenKind::Punctuation || before.is(")") || before.is("]");
        if depth == 0 && ends_a_value && token.is_word() {
            return Err(before.error(format!("`{token}` cannot follow `{before}`; is a `;` missing?")));
        }
    }
    Ok(())
}

/// If `tokens` starts with the bracket `open`, returns the tokens inside the brackets and the tokens after them.
pub(crate) fn bracketed<'a>(tokens: &'a [Token], open: &str) -> Option<(&'a [Token], &'a [Token])> {
    tokens.first().filter(|first| first.is(open))?;
    let mut depth = 0;
    let close = tokens.iter().position(|token| {
        depth += nesting(token);
        depth == 0
    })?;
    Some((&tokens[1..close], &tokens[close + 1..]))
}

/// How the token changes the bracket depth.
pub(super) fn nesting(token: &Token) -> i32 {
    match &*token.text {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}
