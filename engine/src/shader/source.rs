//! A shader file's text, and places in it.

use crate::error::{Error, ErrorKind, Result, excerpt};
use crate::{files, limits};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(Debug)]
pub(crate) struct Source {
    path: PathBuf,
    text: Rc<str>,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: &str) -> Result<Rc<Self>> {
        let path = path.into();
        if text.len() > limits::SHADER_BYTES {
            return Err(limits::too_many_bytes("the shader", limits::SHADER_BYTES).in_file(&path));
        }
        Ok(Self::unchecked(path, text))
    }

    /// Bytes that are not UTF-8 are replaced: old files have them in comments, and the lexer refuses them elsewhere.
    pub fn load(path: &Path) -> Result<Rc<Self>> {
        let bytes = files::read(path, limits::SHADER_BYTES)?;
        Ok(Self::unchecked(path.to_owned(), &encoding_rs::UTF_8.decode(&bytes).0))
    }

    pub fn default_vertex() -> Rc<Self> {
        Self::unchecked("builtin:sprite.vert".into(), husk2d_shaders::SPRITE_VERTEX)
    }

    pub fn default_fragment() -> Rc<Self> {
        Self::unchecked("builtin:sprite.frag".into(), husk2d_shaders::SPRITE_FRAGMENT)
    }

    fn unchecked(path: PathBuf, text: &str) -> Rc<Self> {
        Rc::new(Self { path, text: text.replace("\r\n", "\n").replace('\r', "\n").into() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &Rc<str> {
        &self.text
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
    /// An error that shows the line.
    pub fn error(&self, message: impl Display) -> Error {
        let text = self.source.text.lines().nth(self.line as usize - 1).unwrap_or_default();
        self.source.error(format!("{message}\n{:>5} | {}", self.line, excerpt(text.trim()))).on_line(self.line)
    }
}

impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        self.line == other.line && Rc::ptr_eq(&self.source, &other.source)
    }
}
