//! Creator's compile-time macros and loops.

use super::lexer::{self, Line, Token};
use super::macros::{self, Budget, Macros};
use super::{condition, preprocess};
use crate::base::error::Result;
use std::collections::HashSet;

/// What a `#pragma` line defines.
pub(super) enum Definition<'a> {
    /// The name, and all that follows it.
    Macro(&'a Token, &'a [Token]),
    /// The name, and labels such as `range([0, 3])`.
    Switch(&'a Token, &'a [Token]),
}

pub(super) fn definition(line: &[Token]) -> Option<Definition<'_>> {
    let is_label = |word: &Token| matches!(&*word.text, "range" | "options" | "default" | "editor");
    match pragma(line, "define")? {
        [dash, meta, name, labels @ ..] if dash.is("-") && meta.is("meta") => Some(Definition::Switch(name, labels)),
        // Before Creator 3.5, `define` meant what `define-meta` means since.
        [name, labels @ ..] if labels.first().is_none_or(is_label) => Some(Definition::Switch(name, labels)),
        [name, rest @ ..] => Some(Definition::Macro(name, rest)),
        [] => None,
    }
}

fn pragma<'a>(line: &'a [Token], kind: &str) -> Option<&'a [Token]> {
    let (directive, arguments) = lexer::directive(line)?;
    arguments.split_first().filter(|(word, _)| directive.is("pragma") && word.is(kind)).map(|(_, rest)| rest)
}

/// The names in each `#pragma rate NAME pass`.
pub(super) fn bound_by_pipeline(lines: &[Line]) -> Vec<Token> {
    lines.iter().filter_map(|line| pragma(line, "rate")?.first().cloned()).collect()
}

/// Each `#pragma define` holds for the whole stage, whatever line or branch it stands in.
pub(super) fn hoist_macros(lines: &[Line], macros: &mut Macros<'_>) -> Result {
    lines.iter().try_for_each(|line| match definition(line) {
        Some(Definition::Macro(name, rest)) => macros.define(name, rest),
        _ => Ok(()),
    })
}

/// Chunks gained macros such as `lerp` from version to version. Ours give way to a name that the shader declares.
pub(super) fn drop_overridden_macros(lines: &mut Vec<Line>) {
    let is_stock = |line: &Line| line[0].location.source.is_stock();
    let is_type = |word: &Token| matches!(&*word.text, "float" | "int" | "bool" | "void" | "vec2" | "vec3" | "vec4");
    let own = lines.iter().filter(|line| !is_stock(line)).flat_map(|line| line.array_windows());
    let (mut names, mut functions) = (HashSet::new(), HashSet::new());
    for [_, name, next] in own.filter(|[ty, _, _]| is_type(ty)) {
        names.insert(name.text.clone());
        functions.extend(next.is("(").then(|| name.text.clone()));
    }
    lines.retain(|line| match lexer::directive(line) {
        Some((word, [name, next, ..])) if word.is("define") && is_stock(line) => {
            !if next.is("(") && !next.follows_space { &functions } else { &names }.contains(&name.text)
        }
        _ => true,
    });
}

/// If `line` is `#pragma for i in range(a, b)`, repeats what follows it up to `#pragma endFor`, with `{i}` counting.
/// `upcoming` holds the next line last.
pub(super) fn unroll(line: &[Token], upcoming: &mut Vec<Line>, macros: &mut Macros<'_>) -> Result {
    let Some(header) = pragma(line, "for") else { return Ok(()) };
    let malformed = || line[0].error("a loop is written `#pragma for NAME in range(FIRST, END)`");
    let counter = preprocess::macro_name(&line[1], header)?;
    let [_, _, _, _, bounds @ .., _] = header else { return Err(malformed()) };
    let bounds = macros.expand(bounds.to_vec())?;
    let mut bounds = bounds.split(|token| token.is(",")).map(|bound| condition::evaluate(bound, &|_| None));
    let mut bound = || bounds.next().ok_or_else(malformed)?.map_err(|fault| counter.error(fault));
    let counts = bound()?..bound()?;

    let mut open = 1;
    let end = upcoming.iter().rposition(|line| {
        open += i32::from(pragma(line, "for").is_some()) - i32::from(pragma(line, "endFor").is_some());
        open == 0
    });
    let body = upcoming.split_off(end.ok_or_else(|| counter.error("this loop has no `#pragma endFor`"))?);
    macros.budget.spend(counter, body.len())?;
    for count in counts.rev() {
        for line in &body {
            // A line costs far more memory than its few bytes of text.
            macros.budget.spend(counter, 16 * macros::written_length(line))?;
            upcoming.push(with_count(line, counter, count, macros.budget)?);
        }
    }
    Ok(())
}

/// A count joins the words that touch it, as in `light_{i}`.
fn with_count(mut rest: &[Token], counter: &Token, count: i64, budget: &Budget) -> Result<Line> {
    let (mut line, mut after_count): (Line, _) = (Vec::new(), false);
    while let [first, after @ ..] = rest {
        let is_count =
            matches!(after, [name, close, ..] if first.is("{") && name.text == counter.text && close.is("}"));
        let token = if is_count { first.replaced_by_number(count) } else { first.clone() };
        let touches = !token.follows_space && (is_count || after_count && token.is_word());
        match line.last_mut() {
            Some(word) if touches && word.is_word() => {
                word.text = format!("{}{}", word.text, token.text).into();
                budget.spend(counter, word.text.len())?;
            }
            _ => line.push(token),
        }
        (rest, after_count) = (if is_count { &after[2..] } else { after }, is_count);
    }
    Ok(line)
}
