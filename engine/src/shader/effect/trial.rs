//! The trial format of Creator 2.1: loose JSON in `%{ %}`, and then each program as `%% NAME { }`.

use super::blocks::Blocks;
use crate::base::error::Result;
use crate::shader::includes::Programs;
use crate::shader::source::Snippet;

pub(super) const PROGRAM: &str = "\n%%";

pub(super) fn read(file: &Snippet, settings: &Snippet) -> Result<Blocks> {
    let mut programs = Programs::new();
    for (offset, _) in file.text.match_indices(PROGRAM) {
        let start = file.location(offset + PROGRAM.len());
        let text = file.text[offset + PROGRAM.len()..].split(PROGRAM).next().unwrap_or_default();
        let parts = text.split_once('{').and_then(|(name, rest)| Some((name, rest.rsplit_once('}')?.0)));
        let (name, body) = parts.ok_or_else(|| start.error("a program is written `%% NAME { … }`"))?;
        let mut program = Snippet::empty(&file.source);
        program.push_verbatim(body, start.line + name.matches('\n').count() as u32);
        programs.insert(name.trim().to_owned(), program);
    }
    let mut yaml = Snippet::empty(&file.source);
    yaml.push_verbatim(&as_yaml(&settings.text), settings.location(0).line);
    Ok(Blocks { yaml, programs, is_trial: true })
}

/// It is YAML's flow style, once it has the commas and spaces that it lets people leave out. Lines keep their places.
fn as_yaml(text: &str) -> String {
    let complete = |line: &str| {
        let line = line.split("//").next().unwrap_or_default().trim();
        let comma = if line.is_empty() || line.ends_with(['{', '[', ',', ':']) { "" } else { "," };
        format!(" {}{comma}", line.replace(':', ": "))
    };
    format!("{{{}}}", text.lines().map(complete).collect::<Vec<_>>().join("\n"))
}
