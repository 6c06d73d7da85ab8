//! A shader file's text, and places in it.

use crate::base::error::{Error, ErrorKind, Result, excerpt};
use crate::base::limits;
use crate::io::files::Inputs;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(Debug)]
pub(crate) struct Source {
    path: PathBuf,
    text: Rc<str>,
    included_at: Option<Location>,
    /// One of the engine's own, which the user cannot open.
    is_stock: bool,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: &str) -> Result<Rc<Self>> {
        let path = path.into();
        if text.len() > limits::SHADER_BYTES {
            return Err(limits::too_many_bytes("the shader", limits::SHADER_BYTES).in_file(&path));
        }
        Ok(Rc::new(Self::unchecked(path, text)))
    }

    pub fn load(path: &Path, inputs: &mut Inputs) -> Result<Rc<Self>> {
        Self::read(path, inputs).map(Rc::new)
    }

    pub(super) fn include(path: &Path, at: &Location, inputs: &mut Inputs) -> Result<Rc<Self>> {
        let source = Self::read(path, inputs).map_err(|cause| at.error(&cause).of_kind(cause.kind()))?;
        Ok(Rc::new(Self { included_at: Some(at.clone()), ..source }))
    }

    pub(super) fn stock(name: &str, text: &str, included_at: Option<&Location>) -> Rc<Self> {
        Rc::new(Self { included_at: included_at.cloned(), is_stock: true, ..Self::unchecked(name.into(), text) })
    }

    /// Bytes that are not UTF-8 are replaced: old files have them in comments, and the lexer refuses them elsewhere.
    fn read(path: &Path, inputs: &mut Inputs) -> Result<Self> {
        inputs.add(path);
        let bytes = inputs.assets.read(path, limits::SHADER_BYTES)?;
        Ok(Self::unchecked(path.to_owned(), &encoding_rs::UTF_8.decode(&bytes).0))
    }

    fn unchecked(path: PathBuf, text: &str) -> Self {
        Self { path, text: text.replace("\r\n", "\n").replace('\r', "\n").into(), included_at: None, is_stock: false }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn is_stock(&self) -> bool {
        self.is_stock
    }

    pub(super) fn at(self: &Rc<Self>, line: u32) -> Location {
        Location { source: self.clone(), line }
    }

    pub fn error(&self, message: impl Display) -> Error {
        Error::new(ErrorKind::Shader, message).in_file(&self.path)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Location {
    pub source: Rc<Source>,
    pub line: u32,
}

impl Location {
    /// An error that shows the line. In one of the engine's own chunks, it is the user's line that includes it.
    pub fn error(&self, message: impl Display) -> Error {
        let (shown, name) = (self.users_line(), self.source.path.display());
        let text = shown.source.text.lines().nth(shown.line as usize - 1).unwrap_or_default();
        let chunk = if shown == self { String::new() } else { format!(" (in the built-in chunk `{name}`)") };
        let mut message = format!("{message}{chunk}\n{:>5} | {}", shown.line, excerpt(text.trim()));
        for includer in std::iter::successors(shown.source.included_at.as_ref(), |it| it.source.included_at.as_ref()) {
            message += &format!("\nincluded from {}:{}", includer.source.path.display(), includer.line);
        }
        shown.source.error(message).on_line(shown.line)
    }

    /// A one-line error, for a warning.
    pub fn remark(&self, message: impl Display) -> Error {
        let shown = self.users_line();
        shown.source.error(message).on_line(shown.line)
    }

    pub fn past_expanded_limit(&self) -> Error {
        let cause = limits::too_many_bytes("once expanded, the shader", limits::EXPANDED_SHADER_BYTES);
        self.error(cause).of_kind(ErrorKind::Limit)
    }

    fn users_line(&self) -> &Self {
        self.source.included_at.as_ref().filter(|_| self.source.is_stock).map_or(self, Self::users_line)
    }
}

impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        self.line == other.line && Rc::ptr_eq(&self.source, &other.source)
    }
}

/// GLSL that was cut or unescaped out of a file, and the file's line for each part of it.
#[derive(Clone)]
pub(super) struct Snippet {
    pub source: Rc<Source>,
    pub text: String,
    marks: Vec<Mark>,
}

#[derive(Clone, Copy)]
struct Mark {
    offset: usize,
    line: u32,
}

impl Snippet {
    pub fn empty(source: &Rc<Source>) -> Self {
        Self { source: source.clone(), text: String::new(), marks: Vec::new() }
    }

    pub fn whole(source: &Rc<Source>) -> Self {
        let mut snippet = Self::empty(source);
        snippet.push_verbatim(source.text(), 1);
        snippet
    }

    /// `text` starts on `line`, and its line breaks are the file's.
    pub fn push_verbatim(&mut self, text: &str, line: u32) {
        for (piece, line) in text.split_inclusive('\n').zip(line..) {
            self.push(piece, line);
        }
    }

    /// All of `text` stands on `line`, whatever it holds.
    pub fn push(&mut self, text: &str, line: u32) {
        if self.marks.last().is_none_or(|mark| mark.line != line) {
            self.marks.push(Mark { offset: self.text.len(), line });
        }
        self.text += text;
    }

    pub fn location(&self, offset: usize) -> Location {
        let before = &self.marks[..self.marks.partition_point(|mark| mark.offset <= offset)];
        self.source.at(before.last().map_or(1, |mark| mark.line))
    }
}
