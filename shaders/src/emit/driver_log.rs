//! Turns a driver's compile log into an error at the user's own line, with the likely fix.

use super::names::PREFIX;
use crate::source::SourceLine;
use crate::translation::builtin_uniforms;
use crate::{Glsl, ShaderError};

/// GLSL names that are often typed with the wrong letter case. The built-in uniforms are checked as well.
const MIXED_CASE_NAMES: [&str; 8] =
    ["texture2D", "texture2DProj", "gl_FragColor", "gl_FragCoord", "gl_Position", "smoothstep", "dFdx", "dFdy"];

impl Glsl {
    /// Returns the first error in the driver's log, at the user's line. Later errors mostly follow from the first.
    pub fn explain<E: From<ShaderError>>(&self, log: &str) -> E {
        let log = log.replace(&format!("{PREFIX}Frag"), "gl_Frag").replace(PREFIX, "");
        let errors = log.lines().filter(|entry| !entry.to_lowercase().contains("warning:"));
        let located = errors.filter_map(split_log_entry).find(|(_, message)| !message.starts_with("warning"));
        let error = match located.map(|(line, message)| (self.origins.get(line.wrapping_sub(1)), message)) {
            Some((Some(Some(location)), message)) => location.error(with_hint(message, location)),
            Some((_, message)) => self.source.error(message),
            None => self.source.error(log.trim()),
        };
        error.into()
    }
}

/// The line and message of `0:12(5): error: …` (Mesa), `0(12) : error C1008: …` (NVIDIA) or `ERROR: 0:12: …` (others).
pub(crate) fn split_log_entry(entry: &str) -> Option<(usize, &str)> {
    let place = entry.trim_start_matches("ERROR: ").strip_prefix('0')?.strip_prefix([':', '('])?;
    let (line, rest) = place.split_at(place.find(|c: char| !c.is_ascii_digit())?);
    let message = rest.split_once(": ")?.1;
    let unlabelled = message.strip_prefix("error").and_then(|label| label.split_once(": "));
    Some((line.parse().ok()?, unlabelled.map_or(message, |(_, text)| text).trim()))
}

/// Appends the likely fix to a driver's message. Drivers phrase errors differently, so this looks only at single words.
fn with_hint(message: &str, location: &SourceLine) -> String {
    let known = || builtin_uniforms::ALL.iter().map(|uniform| uniform.name).chain(MIXED_CASE_NAMES);
    let mut words = message.split(|c: char| !(c.is_alphanumeric() || c == '_'));
    let meant = |word: &str| known().find(|name| name.eq_ignore_ascii_case(word) && *name != word);
    if let Some(name) = words.find_map(meant) {
        return format!("{message}; did you mean `{name}`?");
    }
    match unfinished_line_before(location).filter(|_| message.contains("syntax error")) {
        Some(line) => format!("{message}; is a `;` missing at the end of line {line}?"),
        None => message.to_owned(),
    }
}

/// The number of the previous line of code, if that line seems to lack its `;`.
fn unfinished_line_before(location: &SourceLine) -> Option<u32> {
    let code = location.source.text().lines().map(|line| line.split("//").next().unwrap_or(line).trim());
    let (number, last) = (1..location.line).zip(code).filter(|(_, line)| !line.is_empty()).last()?;
    let first_word = last.trim_start_matches(['}', ' ']).split([' ', '(']).next()?;
    let needs_none = last.starts_with('#') || ["if", "else", "for", "while", "do"].contains(&first_word);
    (!needs_none && last.ends_with(|c: char| c.is_alphanumeric() || matches!(c, ')' | ']' | '.'))).then_some(number)
}
