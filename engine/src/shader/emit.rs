//! Tokens to GLSL 330 text, and the driver's errors back to the user's lines.

use super::source::{Location, Source};
use super::words::{self, PREFIX};
use super::{Parsed, Stage};
use crate::error::Error;
use std::rc::Rc;

/// One translated stage.
pub(crate) struct Glsl {
    pub text: String,
    source: Rc<Source>,
    /// Where each line of `text` came from. Lines that we add came from nowhere.
    origins: Vec<Option<Location>>,
}

pub(super) fn emit(parsed: &Parsed) -> Glsl {
    let mut glsl = Glsl { text: "#version 330 core".to_owned(), source: parsed.source.clone(), origins: vec![None] };
    for uniform in parsed.implicit_uniforms() {
        glsl.add_line(&format!("uniform {} {};", uniform.ty, uniform.name), None);
    }
    for (output, length) in [("FragColor", ""), ("FragData", "[1]")] {
        if parsed.stage == Stage::Fragment && parsed.reads(&format!("gl_{output}")) {
            glsl.add_line(&format!("out vec4 {PREFIX}{output}{length};"), None);
        }
    }

    let mut previous = None;
    for (index, token) in parsed.tokens.iter().enumerate() {
        if previous.replace(&token.location) == Some(&token.location) {
            glsl.text.push(' ');
        } else {
            glsl.add_line("", Some(token.location.clone()));
        }
        glsl.text += &match (&*token.text, parsed.stage) {
            ("attribute", Stage::Vertex) | ("varying", Stage::Fragment) => "in".into(),
            ("varying", Stage::Vertex) => "out".into(),
            (output @ ("gl_FragColor" | "gl_FragData"), Stage::Fragment) => output.replace("gl_", PREFIX).into(),
            (word, _) if token.is_word() => words::rename(word, parsed.tokens.get(index + 1), &parsed.declarations),
            (other, _) => other.into(),
        };
    }
    glsl.text.push('\n');
    glsl
}

impl Glsl {
    fn add_line(&mut self, text: &str, origin: Option<Location>) {
        self.text.push('\n');
        self.text += text;
        self.origins.push(origin);
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The first error in the driver's log, at the user's line. Later ones mostly follow from it.
    pub fn explain(&self, log: &str) -> Error {
        let log = log.replace(&format!("{PREFIX}Frag"), "gl_Frag").replace(PREFIX, "");
        let errors = log.lines().filter(|entry| !entry.to_lowercase().contains("warning:"));
        let located = errors.filter_map(split_log_entry).find(|(_, message)| !message.starts_with("warning"));
        match located.map(|(line, message)| (self.origins.get(line.wrapping_sub(1)), message)) {
            Some((Some(Some(location)), message)) => location.error(message),
            Some((_, message)) => self.source.error(message),
            None => self.source.error(log.trim()),
        }
    }
}

/// The line and message of `0:12(5): error: …` (Mesa), `0(12) : error C1008: …` (NVIDIA) or `ERROR: 0:12: …` (others).
pub(super) fn split_log_entry(entry: &str) -> Option<(usize, &str)> {
    let place = entry.trim_start_matches("ERROR: ").strip_prefix('0')?.strip_prefix([':', '('])?;
    let (line, rest) = place.split_at(place.find(|c: char| !c.is_ascii_digit())?);
    let message = rest.split_once(": ")?.1;
    let unlabelled = message.strip_prefix("error").and_then(|label| label.split_once(": "));
    Some((line.parse().ok()?, unlabelled.map_or(message, |(_, text)| text).trim()))
}
