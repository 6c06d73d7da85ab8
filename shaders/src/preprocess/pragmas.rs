//! Creator's `#pragma` extensions: compile-time macros, switches and loops.

use super::const_expr;
use super::guard::ExpansionGuard;
use super::macros::{self, MacroTable};
use crate::lexer::{self, Token, TokenLine};
use crate::{ShaderResult, preprocess};
use std::collections::HashSet;

/// What a `#pragma` line defines.
pub(crate) enum PragmaDefinition<'a> {
    /// The macro's name, then its parameters and body.
    Macro(&'a Token, &'a [Token]),
    /// The switch's name, then labels such as `range([0, 3])`.
    Switch(&'a Token, &'a [Token]),
}

pub(super) fn definition(line: &[Token]) -> Option<PragmaDefinition<'_>> {
    let is_label = |word: &Token| matches!(&*word.text, "range" | "options" | "default" | "editor");
    match pragma(line, "define")? {
        [dash, meta, name, labels @ ..] if dash.is("-") && meta.is("meta") => {
            Some(PragmaDefinition::Switch(name, labels))
        }
        // Before Creator 3.5, `#pragma define` declared a switch, as `#pragma define-meta` does now.
        [name, labels @ ..] if labels.first().is_none_or(is_label) => Some(PragmaDefinition::Switch(name, labels)),
        [name, rest @ ..] => Some(PragmaDefinition::Macro(name, rest)),
        [] => None,
    }
}

fn pragma<'a>(line: &'a [Token], kind: &str) -> Option<&'a [Token]> {
    let (directive, arguments) = lexer::directive(line)?;
    arguments.split_first().filter(|(word, _)| directive.is("pragma") && word.is(kind)).map(|(_, rest)| rest)
}

/// The names in `#pragma rate NAME pass` lines: samplers that Creator's render pipeline binds.
pub(crate) fn bound_by_pipeline(lines: &[TokenLine]) -> Vec<Token> {
    lines.iter().filter_map(|line| pragma(line, "rate")?.first().cloned()).collect()
}

/// Defines each `#pragma define` macro up front. It applies to the whole stage, whatever line or branch it is in.
pub(crate) fn hoist_macros(lines: &[TokenLine], macros: &mut MacroTable<'_>) -> ShaderResult {
    lines.iter().try_for_each(|line| match definition(line) {
        Some(PragmaDefinition::Macro(name, rest)) => macros.define(name, rest),
        _ => Ok(()),
    })
}

/// Drops a built-in chunk's macro, such as `lerp`, if the shader declares that name. Older chunks lacked some macros.
pub(crate) fn drop_overridden_macros(lines: &mut Vec<TokenLine>) {
    let is_type = |word: &Token| matches!(&*word.text, "float" | "int" | "bool" | "void" | "vec2" | "vec3" | "vec4");
    let user_code = lines.iter().filter(|line| !line[0].is_builtin()).flat_map(|line| line.array_windows());
    let (mut names, mut functions) = (HashSet::new(), HashSet::new());
    for [_, name, next] in user_code.filter(|[ty, _, _]| is_type(ty)) {
        names.insert(name.text.clone());
        functions.extend(next.is("(").then(|| name.text.clone()));
    }
    lines.retain(|line| match lexer::directive(line) {
        Some((word, [name, next, ..])) if word.is("define") && line[0].is_builtin() => {
            let is_function_like = next.is("(") && !next.follows_space;
            !(if is_function_like { &functions } else { &names }).contains(&name.text)
        }
        _ => true,
    });
}

/// If `line` is `#pragma for i in range(a, b)`, repeats the lines up to `#pragma endFor`, with `{i}` replaced by each
/// number in turn. `upcoming` holds the remaining lines in reverse order.
pub(super) fn unroll(line: &[Token], upcoming: &mut Vec<TokenLine>, macros: &mut MacroTable<'_>) -> ShaderResult {
    let Some(header) = pragma(line, "for") else { return Ok(()) };
    let malformed = || line[0].error("a loop is written `#pragma for NAME in range(FIRST, END)`");
    let counter = preprocess::macro_name(&line[1], header)?;
    let [_, _, _, _, bounds @ .., _] = header else { return Err(malformed()) };
    let bounds = macros.expand(bounds.to_vec())?;
    let mut bounds = bounds.split(|token| token.is(",")).map(|bound| const_expr::evaluate(bound, &|_| None));
    let mut bound = || bounds.next().ok_or_else(malformed)?.map_err(|message| counter.error(message));
    let counts = bound()?..bound()?;

    let mut depth = 1;
    let end = upcoming.iter().rposition(|line| {
        depth += i32::from(pragma(line, "for").is_some()) - i32::from(pragma(line, "endFor").is_some());
        depth == 0
    });
    let body = upcoming.split_off(end.ok_or_else(|| counter.error("this loop has no `#pragma endFor`"))?);
    macros.guard.charge(&counter.location, body.len())?;
    for count in counts.rev() {
        for line in &body {
            // A line costs far more memory than its few bytes of text.
            macros.guard.charge(&counter.location, 16 * macros::text_length(line))?;
            upcoming.push(substitute_counter(line, counter, count, macros.guard)?);
        }
    }
    Ok(())
}

/// Replaces `{counter}` in one line. The number joins any words that touch it, as in `light_{i}`.
fn substitute_counter(
    mut rest: &[Token],
    counter: &Token,
    count: i64,
    guard: &ExpansionGuard,
) -> ShaderResult<TokenLine> {
    let mut line = TokenLine::new();
    let mut after_count = false;
    while let [first, after @ ..] = rest {
        let is_count =
            matches!(after, [name, close, ..] if first.is("{") && name.text == counter.text && close.is("}"));
        let token = if is_count { first.replaced_by_number(count) } else { first.clone() };
        let touches = !token.follows_space && (is_count || after_count && token.is_word());
        match line.last_mut() {
            Some(word) if touches && word.is_word() => {
                word.text = format!("{}{}", word.text, token.text).into();
                guard.charge(&counter.location, word.text.len())?;
            }
            _ => line.push(token),
        }
        (rest, after_count) = (if is_count { &after[2..] } else { after }, is_count);
    }
    Ok(line)
}
