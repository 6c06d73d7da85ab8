//! A stage's tokens while they are being rewritten.

use crate::lexer::{self, Token, TokenKind};
use smallvec::{SmallVec, smallvec};
use std::mem;
use std::ops::Range;

/// Each original token has a slot, which holds whatever now stands in its place. So the parser's indices stay valid.
pub(super) struct TokenEdits<'a> {
    pub original: &'a [Token],
    slots: Vec<SmallVec<[Token; 1]>>,
}

impl<'a> TokenEdits<'a> {
    pub fn new(original: &'a [Token]) -> Self {
        Self { original, slots: original.iter().map(|token| smallvec![token.clone()]).collect() }
    }

    /// Splits GLSL of our own into tokens, which share the source line of the token at `index`.
    pub fn generate(&self, index: usize, mut text: &str) -> Vec<Token> {
        let mut tokens = Vec::new();
        while !text.trim_start().is_empty() {
            let follows_space = text.starts_with(' ');
            text = text.trim_start();
            let (kind, token) = lexer::first_token(text);
            let kind = if kind == TokenKind::Word { TokenKind::Final } else { kind };
            tokens.push(Token { follows_space, ..Token::new(kind, token, self.original[index].location.clone()) });
            text = &text[token.len()..];
        }
        tokens
    }

    pub fn insert_before(&mut self, index: usize, text: &str) {
        let mut tokens = self.generate(index, text);
        if let (Some(new), Some(old)) = (tokens.first_mut(), self.slots[index].first_mut()) {
            new.starts_line = mem::take(&mut old.starts_line);
            new.follows_space = mem::replace(&mut old.follows_space, text.ends_with(' '));
        }
        self.slots[index].insert_many(0, tokens);
    }

    pub fn insert_after(&mut self, index: usize, text: &str) {
        let tokens = self.generate(index, text);
        self.slots[index].extend(tokens);
    }

    pub fn surround(&mut self, range: &Range<usize>, before: &str, after: &str) {
        self.insert_before(range.start, before);
        self.insert_after(range.end - 1, after);
    }

    pub fn append(&mut self, index: usize, tokens: &[Token]) {
        self.slots[index].extend(tokens.iter().cloned());
    }

    /// The tokens that now stand in `range`.
    pub fn copy(&self, range: Range<usize>) -> Vec<Token> {
        self.slots[range].iter().flatten().cloned().collect()
    }

    pub fn copy_after(&mut self, index: usize, range: Range<usize>) {
        self.append(index, &self.copy(range));
    }

    /// Leaves the tokens in `range` out of GLSL ES. A token must come before them.
    pub fn keep_to_desktop(&mut self, range: Range<usize>) {
        for index in [range.start - 1, range.end - 1] {
            self.slots[index].push(Token::new(TokenKind::DesktopFence, "", self.original[index].location.clone()));
        }
    }

    pub fn replace(&mut self, index: usize, text: &str) {
        let mut tokens = self.generate(index, text);
        if let Some(first) = tokens.first_mut() {
            first.starts_line = self.original[index].starts_line;
            first.follows_space = self.original[index].follows_space;
        }
        self.slots[index] = tokens.into();
    }

    pub fn remove(&mut self, range: Range<usize>) -> Vec<Token> {
        self.slots[range].iter_mut().flat_map(mem::take).collect()
    }

    pub fn finish(self) -> Vec<Token> {
        self.slots.into_iter().flatten().collect()
    }
}
