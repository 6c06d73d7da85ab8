//! What Cocos's dialects say around a declaration, and GLSL 330 has no need of or no word for.

use super::lexer::Token;
use super::syntax::bracketed;
use crate::base::error::Result;

/// Drops precision, which means nothing on desktop GL, and layouts, since everything is matched by name.
pub(super) fn strip(tokens: &[Token]) -> Vec<Token> {
    let is_precision = |token: &Token| matches!(&*token.text, "lowp" | "mediump" | "highp");
    let (mut kept, mut rest) = (Vec::with_capacity(tokens.len()), tokens);
    while let [token, after @ ..] = rest {
        rest = match after {
            [level, _, end, after @ ..] if token.is("precision") && is_precision(level) && end.is(";") => after,
            // A layout holds no brackets, and looking no further keeps this linear.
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

/// Makes each member of a uniform block a uniform, so that it can be set by name with no buffer.
pub(super) fn flatten_blocks(tokens: &[Token]) -> Result<Vec<Token>> {
    let (mut flat, mut rest) = (Vec::with_capacity(tokens.len()), tokens);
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
        // Creator 2 needs no `;` after a block, and a lone one is dropped later.
        rest = following;
    }
    Ok(flat)
}
