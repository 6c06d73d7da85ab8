//! Removes precision and layout qualifiers, and turns uniform blocks into plain uniforms.

use super::syntax::bracketed;
use crate::ShaderResult;
use crate::lexer::Token;

/// Drops precision, which desktop GL ignores, and `layout(…)`, because everything is bound by name.
pub(super) fn strip(tokens: &[Token]) -> Vec<Token> {
    let is_precision = |token: &Token| matches!(&*token.text, "lowp" | "mediump" | "highp");
    let mut kept = Vec::with_capacity(tokens.len());
    let mut rest = tokens;
    while let [token, after @ ..] = rest {
        rest = match after {
            [level, _, end, after @ ..] if token.is("precision") && is_precision(level) && end.is(";") => after,
            // A layout has no nested brackets. Stopping at the first `)` keeps this loop linear.
            [open, inside @ ..] if token.is("layout") && open.is("(") => {
                &inside[inside.iter().position(|it| it.is(")")).map_or(inside.len(), |close| close + 1)..]
            }
            _ => {
                kept.extend((!is_precision(token)).then(|| token.clone()));
                after
            }
        };
    }
    kept
}

/// Makes each member of a uniform block a plain uniform, so that it can be set by name with no buffer. A block with an
/// instance name becomes a struct.
pub(super) fn flatten_blocks(tokens: &[Token]) -> ShaderResult<Vec<Token>> {
    let mut flat = Vec::with_capacity(tokens.len());
    let mut rest = tokens;
    while let [token, after @ ..] = rest {
        let block = after.split_first().filter(|(_, body)| body.first().is_some_and(|open| open.is("{")));
        let Some((name, body)) = block.filter(|_| token.is("uniform")) else {
            flat.push(token.clone());
            rest = after;
            continue;
        };
        let (members, following) = bracketed(body, "{").ok_or_else(|| name.error("this block is never closed"))?;
        if matches!(following, [instance, next, ..] if instance.is_word() && (next.is(";") || next.is("["))) {
            flat.extend([token.clone(), name.replaced_by("struct")]);
            flat.extend_from_slice(&after[..after.len() - following.len()]);
        } else {
            for member in members.split_inclusive(|it| it.is(";")).filter(|member| !member[0].is(";")) {
                let member = if member[0].is("uniform") && member.len() > 1 { &member[1..] } else { member };
                flat.extend([member[0].replaced_by("uniform"), Token { starts_line: false, ..member[0].clone() }]);
                flat.extend_from_slice(&member[1..]);
            }
        }
        // Creator 2 needs no `;` after a block. If there is one, `syntax::statements` drops it.
        rest = following;
    }
    Ok(flat)
}
