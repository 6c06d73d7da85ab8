//! Text to tokens, a logical line at a time.

use super::source::{Location, Snippet};
use crate::base::error::{Error, Result, excerpt};
use std::fmt;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number,
    Punctuation,
    /// Not part of GLSL, but harmless in a branch that the preprocessor drops.
    Stray,
    /// Goes before and after a directive in the body of a Creator macro.
    LineBreak,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub text: Rc<str>,
    pub location: Location,
    /// Tells `#define F (x)` from `#define F(x)`.
    pub follows_space: bool,
    /// It is the first of its line, even if a backslash joins that line to the one before.
    pub starts_line: bool,
    /// A macro's name met inside its own expansion, which must never expand again.
    pub spent: bool,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        &*self.text == text
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub fn error(&self, message: impl fmt::Display) -> Error {
        self.location.error(message)
    }

    /// A number that stands where this token stood.
    pub fn replaced_by_number(&self, value: i64) -> Self {
        self.replaced_by(&value.to_string())
    }

    /// `text` must be one token.
    pub fn replaced_by(&self, text: &str) -> Self {
        Self { kind: first_token(text).0, text: text.into(), ..self.clone() }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&excerpt(&self.text))
    }
}

const LONG_OPERATORS: [&str; 22] = [
    "<<=", ">>=", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "+=", "-=", "*=", "/=", "%=", "&=",
    "|=", "^=", "##",
];

/// The tokens of a line that has any. A backslash or a block comment joins lines.
pub(super) type Line = Vec<Token>;

/// A directive's name, and what follows it.
pub(super) fn directive(line: &[Token]) -> Option<(&Token, &[Token])> {
    match line {
        [hash, name, arguments @ ..] if hash.is("#") => Some((name, arguments)),
        _ => None,
    }
}

/// The tokens as they were written, give or take spaces.
pub(super) fn spell(tokens: &[Token]) -> String {
    let spaced = tokens.iter().flat_map(|token| [if token.follows_space { " " } else { "" }, &*token.text]);
    spaced.collect::<String>().trim_start().to_owned()
}

pub(super) fn lex(snippet: &Snippet) -> Result<Vec<Line>> {
    let (mut lines, mut tokens) = (Vec::new(), Vec::new());
    let mut rest = snippet.text.as_str();
    let (mut follows_space, mut starts_line) = (false, true);
    while let Some(first) = rest.chars().next() {
        let here = || snippet.location(snippet.text.len() - rest.len());
        let blank = if rest.starts_with("//") {
            // A final backslash does not continue the comment: in GBK it is half of a character.
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").ok_or_else(|| here().error("this comment is never closed"))? + "/**/".len()
        } else if let Some(next_line) = after_continuation(rest) {
            rest.len() - next_line.len()
        } else if first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}') {
            first.len_utf8()
        } else {
            0
        };
        if blank > 0 {
            if first == '\n' && !tokens.is_empty() {
                lines.push(std::mem::take(&mut tokens));
            }
            starts_line |= matches!(first, '\n' | '\\');
            (rest, follows_space) = (&rest[blank..], true);
        } else {
            let (kind, text) = first_token(rest);
            tokens.push(Token { kind, text: text.into(), location: here(), follows_space, starts_line, spent: false });
            (rest, follows_space, starts_line) = (&rest[text.len()..], false, false);
        }
    }
    lines.extend((!tokens.is_empty()).then_some(tokens));
    Ok(lines)
}

fn after_continuation(text: &str) -> Option<&str> {
    text.strip_prefix('\\')?.trim_start_matches([' ', '\t']).strip_prefix('\n')
}

/// The token that `text` starts with. `text` must not be empty.
pub(super) fn first_token(text: &str) -> (Kind, &str) {
    let bytes = text.as_bytes();
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let run =
        |continues: &dyn Fn(usize) -> bool| &text[..(1..bytes.len()).find(|&i| !continues(i)).unwrap_or(bytes.len())];
    match bytes {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let hexadecimal = matches!(bytes, [b'0', b'x' | b'X', ..]);
            let signs_exponent = |i: usize| matches!(bytes[i - 1..], [b'e' | b'E', b'+' | b'-', ..]) && !hexadecimal;
            (Kind::Number, run(&|i| in_word(bytes[i]) || bytes[i] == b'.' || signs_exponent(i)))
        }
        [first, ..] if in_word(*first) => (Kind::Word, run(&|i| in_word(bytes[i]))),
        [first, ..] if b"()[]{}.,;:?+-*/%<>=!&|^~#".contains(first) => {
            let operator = LONG_OPERATORS.iter().find(|operator| text.starts_with(**operator));
            (Kind::Punctuation, &text[..operator.map_or(1, |operator| operator.len())])
        }
        _ => (Kind::Stray, &text[..text.ceil_char_boundary(1)]),
    }
}
