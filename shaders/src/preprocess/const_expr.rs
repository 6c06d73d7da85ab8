//! Evaluates constant integer expressions, for `#if`, `#pragma for` and array lengths.

use crate::lexer::{Token, TokenKind};

const DEPTH_LIMIT: usize = 64;

/// Binary operators, from the lowest precedence to the highest.
const OPERATORS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// `lookup` returns the value of a name. An error is only a message, and the caller adds the location.
pub(crate) fn evaluate(tokens: &[Token], lookup: &dyn Fn(&str) -> Option<i64>) -> Result<i64, String> {
    let mut parser = ExpressionParser { rest: tokens, lookup };
    let value = parser.expression(0, 0)?;
    match parser.rest.first() {
        Some(extra) => Err(unexpected(extra)),
        None => value.ok_or_else(|| "this expression divides by zero".to_owned()),
    }
}

/// `None` is the result of dividing by zero, which is allowed on the side of `&&` or `||` that is short-circuited.
type MaybeInteger = Option<i64>;

struct ExpressionParser<'a> {
    rest: &'a [Token],
    lookup: &'a dyn Fn(&str) -> Option<i64>,
}

impl<'a> ExpressionParser<'a> {
    fn expression(&mut self, min_precedence: usize, depth: usize) -> Result<MaybeInteger, String> {
        let mut left = self.operand(depth)?;
        while let [operator, rest @ ..] = self.rest
            && let Some(precedence) = OPERATORS.iter().position(|group| group.contains(&&*operator.text))
            && precedence >= min_precedence
        {
            self.rest = rest;
            left = apply(&operator.text, left, self.expression(precedence + 1, depth + 1)?);
        }
        Ok(left)
    }

    fn operand(&mut self, depth: usize) -> Result<MaybeInteger, String> {
        if depth > DEPTH_LIMIT {
            return Err(format!("this expression is nested deeper than the limit of {DEPTH_LIMIT}"));
        }
        let token = self.next()?;
        Ok(match (token.kind, &*token.text) {
            (TokenKind::Number, text) => Some(integer(text).ok_or_else(|| unexpected(token))?),
            (_, "int") if self.rest.first().is_some_and(|next| next.is("(")) => self.operand(depth + 1)?,
            (TokenKind::Word, name) => Some((self.lookup)(name).ok_or_else(|| unexpected(token))?),
            (_, "+") => self.operand(depth + 1)?,
            (_, "-") => self.operand(depth + 1)?.map(i64::wrapping_neg),
            (_, "~") => self.operand(depth + 1)?.map(|value| !value),
            (_, "!") => self.operand(depth + 1)?.map(|value| (value == 0).into()),
            (_, "(") => {
                let value = self.expression(0, depth + 1)?;
                match self.next()? {
                    close if close.is(")") => value,
                    other => return Err(unexpected(other)),
                }
            }
            _ => return Err(unexpected(token)),
        })
    }

    fn next(&mut self) -> Result<&'a Token, String> {
        self.rest.split_off_first().ok_or_else(|| "this expression ends too soon".to_owned())
    }
}

fn unexpected(token: &Token) -> String {
    format!("`{token}` cannot stand in a constant whole-number expression")
}

fn integer(text: &str) -> Option<i64> {
    match text.to_ascii_lowercase().trim_end_matches('u') {
        hexadecimal if hexadecimal.starts_with("0x") => i64::from_str_radix(&hexadecimal[2..], 16),
        octal if octal.starts_with('0') => i64::from_str_radix(octal, 8),
        decimal => decimal.parse(),
    }
    .ok()
}

fn apply(operator: &str, left: MaybeInteger, right: MaybeInteger) -> MaybeInteger {
    let left = left?;
    Some(match operator {
        "||" => (left != 0 || right? != 0).into(),
        "&&" => (left != 0 && right? != 0).into(),
        "|" => left | right?,
        "^" => left ^ right?,
        "&" => left & right?,
        "==" => (left == right?).into(),
        "!=" => (left != right?).into(),
        "<" => (left < right?).into(),
        ">" => (left > right?).into(),
        "<=" => (left <= right?).into(),
        ">=" => (left >= right?).into(),
        "<<" => left.wrapping_shl(right? as u32),
        ">>" => left.wrapping_shr(right? as u32),
        "+" => left.wrapping_add(right?),
        "-" => left.wrapping_sub(right?),
        "*" => left.wrapping_mul(right?),
        "/" => left.checked_div(right?)?,
        _ => left.checked_rem(right?)?,
    })
}
