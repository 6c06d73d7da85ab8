//! The likely fix for what a driver complains of.

use super::engine_uniforms;
use super::source::Location;

/// Names whose capitals are easily mistyped, besides the engine's uniforms.
const BUILT_IN: [&str; 8] =
    ["texture2D", "texture2DProj", "gl_FragColor", "gl_FragCoord", "gl_Position", "smoothstep", "dFdx", "dFdy"];

/// Drivers word their messages differently, so this goes by the words in them.
pub(super) fn added_to(message: &str, location: &Location) -> String {
    let known = || engine_uniforms::ALL.iter().map(|uniform| uniform.name).chain(BUILT_IN);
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

fn unfinished_line_before(location: &Location) -> Option<u32> {
    let code = location.source.text().lines().map(|line| line.split("//").next().unwrap_or(line).trim());
    let (number, last) = (1..location.line).zip(code).filter(|(_, line)| !line.is_empty()).last()?;
    let first_word = last.trim_start_matches(['}', ' ']).split([' ', '(']).next()?;
    let needs_none = last.starts_with('#') || ["if", "else", "for", "while", "do"].contains(&first_word);
    (!needs_none && last.ends_with(|c: char| c.is_alphanumeric() || matches!(c, ')' | ']' | '.'))).then_some(number)
}
