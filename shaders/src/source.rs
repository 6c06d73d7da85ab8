//! A shader file's text, and the line tracking that lets an error point into that file.

use crate::error::excerpt;
use crate::{ShaderError, ShaderErrorKind, ShaderResult};
use std::fmt;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// The largest shader file, in bytes.
pub const SHADER_BYTES: usize = 1 << 20;

/// The text of a shader, an effect or an included chunk. Every line ends in `\n` alone.
pub struct ShaderSource {
    path: PathBuf,
    text: String,
    /// The `#include` that brought this file in.
    pub(crate) included_at: Option<SourceLine>,
    /// The file is embedded in this crate, so the user cannot open it.
    pub(crate) is_builtin: bool,
}

impl ShaderSource {
    /// Errors name the shader by `path`, and its includes are relative to `path`. Fails past [`SHADER_BYTES`].
    pub fn new(path: impl Into<PathBuf>, text: &str) -> ShaderResult<Rc<Self>> {
        let path = path.into();
        if text.len() > SHADER_BYTES {
            let message = format!("the shader is larger than the limit of {} MiB", SHADER_BYTES >> 20);
            return Err(ShaderError { kind: ShaderErrorKind::Limit, file: Some(path), line: None, message });
        }
        Ok(Self::unchecked(path, text, None, false))
    }

    /// For a file whose size the caller checked before decoding it. Decoding may add bytes.
    pub fn from_file(path: &Path, text: &str) -> Rc<Self> {
        Self::unchecked(path.into(), text, None, false)
    }

    pub(crate) fn unchecked(path: PathBuf, text: &str, included_at: Option<SourceLine>, is_builtin: bool) -> Rc<Self> {
        Rc::new(Self { path, text: text.replace("\r\n", "\n").replace('\r', "\n"), included_at, is_builtin })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn at(self: &Rc<Self>, line: u32) -> SourceLine {
        SourceLine { source: self.clone(), line }
    }

    pub(crate) fn error(&self, message: impl fmt::Display) -> ShaderError {
        let file = Some(self.path.clone());
        ShaderError { kind: ShaderErrorKind::Shader, file, line: None, message: message.to_string() }
    }
}

/// A line of a file, counted from 1.
#[derive(Clone)]
pub(crate) struct SourceLine {
    pub source: Rc<ShaderSource>,
    pub line: u32,
}

impl SourceLine {
    /// An error that quotes the line. Inside a built-in chunk, it quotes the user's `#include` instead.
    pub fn error(&self, message: impl fmt::Display) -> ShaderError {
        let shown = self.in_user_file();
        let name = self.source.path.display();
        let text = shown.source.text.lines().nth(shown.line as usize - 1).unwrap_or_default();
        let chunk = if shown == self { String::new() } else { format!(" (in the built-in chunk `{name}`)") };
        let mut message = format!("{message}{chunk}\n{:>5} | {}", shown.line, excerpt(text.trim()));
        for includer in std::iter::successors(shown.source.included_at.as_ref(), |it| it.source.included_at.as_ref()) {
            message += &format!("\nincluded from {}:{}", includer.source.path.display(), includer.line);
        }
        self.warning(message)
    }

    /// A one-line message, with no quotation.
    pub fn warning(&self, message: impl fmt::Display) -> ShaderError {
        let shown = self.in_user_file();
        ShaderError { line: Some(shown.line), ..shown.source.error(message) }
    }

    fn in_user_file(&self) -> &Self {
        self.source.included_at.as_ref().filter(|_| self.source.is_builtin).map_or(self, Self::in_user_file)
    }
}

impl PartialEq for SourceLine {
    fn eq(&self, other: &Self) -> bool {
        self.line == other.line && Rc::ptr_eq(&self.source, &other.source)
    }
}

/// GLSL that was cut or unescaped out of a file. It remembers which line of the file each part came from.
#[derive(Clone)]
pub(crate) struct Snippet {
    pub source: Rc<ShaderSource>,
    pub text: String,
    marks: Vec<LineMark>,
}

/// The snippet's text from `offset` up to the next mark came from `line`.
#[derive(Clone, Copy)]
struct LineMark {
    offset: usize,
    line: u32,
}

impl Snippet {
    /// `text` starts on `line` of `source`, and has the same line breaks as the file.
    pub fn new(source: &Rc<ShaderSource>, text: &str, line: u32) -> Self {
        let mut snippet = Self { source: source.clone(), text: String::new(), marks: Vec::new() };
        snippet.push_verbatim(text, line);
        snippet
    }

    pub fn whole(source: &Rc<ShaderSource>) -> Self {
        Self::new(source, source.text(), 1)
    }

    /// Appends text that starts on `line`, and has the same line breaks as the file.
    pub fn push_verbatim(&mut self, text: &str, line: u32) {
        for (piece, line) in text.split_inclusive('\n').zip(line..) {
            self.push(piece, line);
        }
    }

    /// Appends text that all came from `line`. It may hold a line break that was written as an escape.
    pub fn push(&mut self, text: &str, line: u32) {
        if self.marks.last().is_none_or(|mark| mark.line != line) {
            self.marks.push(LineMark { offset: self.text.len(), line });
        }
        self.text += text;
    }

    pub fn location(&self, offset: usize) -> SourceLine {
        let before = &self.marks[..self.marks.partition_point(|mark| mark.offset <= offset)];
        self.source.at(before.last().map_or(1, |mark| mark.line))
    }
}
