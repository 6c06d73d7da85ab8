//! Shaders kept as strings in C, C++, JavaScript or Lua.

use super::lexer;
use super::source::{Snippet, Source};
use std::rc::Rc;

/// A string that holds a `main` function.
pub(super) struct Wrapped {
    pub snippet: Snippet,
    /// The host program joins it to something that is no literal.
    pub is_partial: bool,
}

/// Plain GLSL has none.
pub(super) fn shaders_in(source: &Rc<Source>) -> Vec<Wrapped> {
    let mut scanner = Scanner { rest: source.text(), line: 1, string: Snippet::empty(source), in_list: false };
    let mut shaders = Vec::new();
    // A string is loose at an end where a `+` or `..` has no literal beyond it.
    let (mut starts_loose, mut ends_loose, mut has_literal) = (false, false, false);
    loop {
        scanner.skip_blank();
        if scanner.take_literal() {
            (starts_loose, ends_loose, has_literal) = (starts_loose || ends_loose && !has_literal, false, true);
            continue;
        } else if ["+=", "+", ".."].into_iter().any(|sign| scanner.take(sign)) {
            ends_loose = true;
            continue;
        } else if scanner.take_separator() {
            continue;
        }
        if !scanner.string.text.is_empty() {
            let snippet = std::mem::replace(&mut scanner.string, Snippet::empty(source));
            let is_partial = starts_loose || ends_loose;
            shaders.extend(defines_main(&snippet.text).then_some(Wrapped { snippet, is_partial }));
        }
        (starts_loose, ends_loose, has_literal) = (false, false, false);
        if scanner.rest.is_empty() {
            return shaders;
        }
        scanner.in_list = scanner.advance(lexer::first_token(scanner.rest).1.len()) == "[";
    }
}

fn defines_main(text: &str) -> bool {
    text.match_indices("main").any(|(at, name)| {
        text[..at].trim_end().ends_with("void") && text[at + name.len()..].trim_start().starts_with('(')
    })
}

/// Reads the host language, gathering literals that are joined into one string.
struct Scanner<'a> {
    rest: &'a str,
    line: u32,
    string: Snippet,
    /// The string began just after a `[`.
    in_list: bool,
}

impl<'a> Scanner<'a> {
    fn advance(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        self.line += taken.matches('\n').count() as u32;
        taken
    }

    fn take(&mut self, start: &str) -> bool {
        self.rest.starts_with(start) && !self.advance(start.len()).is_empty()
    }

    /// Gives what comes before `end`, which is all the rest if there is none.
    fn take_through(&mut self, end: &str) -> &'a str {
        let taken = self.advance(self.rest.find(end).unwrap_or(self.rest.len()));
        self.take(end);
        taken
    }

    fn take_comment(&mut self) -> bool {
        let Some((_, end)) = [("//", "\n"), ("/*", "*/")].into_iter().find(|(start, _)| self.take(start)) else {
            return false;
        };
        self.take_through(end);
        true
    }

    fn take_lua_comment(&mut self) -> bool {
        if !self.take("--") {
            return false;
        }
        self.take_through(&lua_level(self.rest).map_or("\n".to_owned(), |level| format!("]{level}]")));
        true
    }

    fn skip_blank(&mut self) {
        while !self.advance(self.rest.len() - self.rest.trim_start().len()).is_empty()
            || self.take_comment()
            || self.take_lua_comment()
        {}
    }

    /// A backslash may stand between two literals of one string, and so may a comma in `["a", "b"].join("\n")`.
    fn take_separator(&mut self) -> bool {
        if self.in_list && self.take(",") {
            self.string.push("\n", self.line);
            return true;
        }
        self.take("\\")
    }

    fn take_literal(&mut self) -> bool {
        if self.take("R\"") {
            let delimiter = self.take_through("(");
            self.take_raw(&format!("){delimiter}\""));
        } else if let Some(level) = lua_level(self.rest) {
            self.advance(level.len() + "[[".len());
            self.take_raw(&format!("]{level}]"));
        } else if let Some(quote) = ["\"", "'", "`"].into_iter().find(|quote| self.take(quote)) {
            self.take_quoted(quote);
        } else if let Some(arguments) = after_stringifier(self.rest) {
            self.advance(self.rest.len() - arguments.len());
            self.take_stringified();
        } else {
            return false;
        }
        true
    }

    fn take_raw(&mut self, end: &str) {
        let (line, text) = (self.line, self.take_through(end));
        self.string.push_verbatim(text, line);
    }

    /// Only a template may span lines, so that an apostrophe in prose swallows no more than its own line.
    fn take_quoted(&mut self, quote: &str) {
        while !(self.rest.is_empty() || self.take(quote) || quote != "`" && self.rest.starts_with('\n')) {
            self.take_character();
        }
    }

    /// The C preprocessor drops the comments and joins the lines, so only a written `\n` ends one.
    fn take_stringified(&mut self) {
        let mut open = 0_usize;
        while !(self.rest.is_empty() || open == 0 && self.take(")")) {
            if self.take_comment() || self.take("\n") {
                self.string.push(" ", self.line);
                continue;
            }
            open = open + usize::from(self.rest.starts_with('(')) - usize::from(self.rest.starts_with(')'));
            self.take_character();
        }
    }

    fn take_character(&mut self) {
        let (line, is_escape) = (self.line, self.take("\\"));
        if is_escape && let Some(next_line) = self.rest.trim_start_matches([' ', '\t']).strip_prefix('\n') {
            self.advance(self.rest.len() - next_line.len());
            return;
        }
        let character = match self.advance(self.rest.ceil_char_boundary(1)) {
            "n" if is_escape => "\n",
            "t" | "r" if is_escape => " ",
            other => other,
        };
        self.string.push(character, line);
    }
}

/// The `=` signs of a long string that starts as `[==[`.
fn lua_level(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('[')?;
    let after = inside.trim_start_matches('=');
    after.starts_with('[').then(|| &inside[..inside.len() - after.len()])
}

fn after_stringifier(text: &str) -> Option<&str> {
    let name = if text.is_empty() { text } else { lexer::first_token(text).1 };
    let is_stringifier = name.contains("STRINGIFY") || name.ends_with("SHADER_STRING");
    is_stringifier.then(|| text[name.len()..].trim_start().strip_prefix('('))?
}
