//! The translator's errors and warnings, and helpers for wording them.

use std::fmt;
use std::path::PathBuf;

pub type ShaderResult<T = ()> = Result<T, ShaderError>;

/// What is wrong with a shader, and where. Warnings have this type too.
#[derive(Debug)]
pub struct ShaderError {
    pub kind: ShaderErrorKind,
    pub file: Option<PathBuf>,
    /// Counted from 1.
    pub line: Option<u32>,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShaderErrorKind {
    /// The shader is malformed, or needs something that a 2D engine cannot draw.
    Shader,
    /// The shader is too large, as written or once expanded.
    Limit,
    /// An included file cannot be read.
    File,
}

impl fmt::Display for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: {}", file.display(), self.message),
            (Some(file), None) => write!(f, "{}: {}", file.display(), self.message),
            (None, _) => f.write_str(&self.message),
        }
    }
}

/// The start of `text`, short enough for a message, with control characters replaced by spaces.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 160;
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}

/// The name in `known` that `wrong` is probably a misspelling of.
pub(crate) fn closest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = excerpt(wrong).to_lowercase();
    let distances = known.into_iter().map(|name| (strsim::osa_distance(&wrong, &excerpt(name).to_lowercase()), name));
    distances.min().filter(|(distance, _)| *distance <= wrong.len() / 3).map(|(_, name)| name)
}

/// An ending for a message: "; did you mean …?", or nothing if no name is close.
pub(crate) fn hint<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(wrong, known).map_or(String::new(), |name| format!("; did you mean `{}`?", excerpt(name)))
}

/// Advice for a name that is not in `known`: the closest name, or else a list of the choices.
pub(crate) fn suggest(wrong: &str, known: &[impl AsRef<str>]) -> String {
    const MOST_LISTED: usize = 32;
    let listed: Vec<_> = known.iter().take(MOST_LISTED).map(|name| excerpt(name.as_ref())).collect();
    match closest(wrong, known.iter().map(AsRef::as_ref)) {
        Some(name) => format!("did you mean `{}`?", excerpt(name)),
        None if known.is_empty() => "there are none".to_owned(),
        None => format!("the choices are {}{}", listed.join(", "), if known.len() > MOST_LISTED { ", …" } else { "" }),
    }
}
