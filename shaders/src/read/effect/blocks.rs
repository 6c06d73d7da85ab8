//! Splits an effect file into its YAML and its GLSL programs, and tells Creator 2 from Creator 3.

use crate::lexer::{self, Token};
use crate::preprocess::includes::ProgramBlocks;
use crate::source::Snippet;
use crate::{Dialect, ShaderResult, ShaderSource};
use std::rc::Rc;

const OPEN: &str = "%{";
const TRIAL_PROGRAM: &str = "\n%%";

pub(crate) struct EffectBlocks {
    pub yaml: Snippet,
    pub programs: ProgramBlocks,
    /// The file is in Creator 2.1's trial format, where blend keys are in the pass and properties are at the top level.
    pub is_trial: bool,
}

impl EffectBlocks {
    /// Returns `None` if the file is not an effect. Text outside the blocks is ignored, as in Creator.
    pub fn find(source: &Rc<ShaderSource>) -> ShaderResult<Option<Self>> {
        if !source.text().contains(OPEN) {
            return Ok(None);
        }
        let file = Snippet::whole(source);
        let text = source.text();
        let mut yaml = None;
        let mut programs = ProgramBlocks::new();
        let mut rest = text;
        let mut header_start = 0;
        while !rest.is_empty() {
            let offset = text.len() - rest.len();
            let mut length = rest.ceil_char_boundary(1);
            let comment = [("//", "\n"), ("/*", "*/")].into_iter().find(|(start, _)| rest.starts_with(start));
            if let Some((_, end)) = comment {
                length = rest.find(end).unwrap_or(rest.len()).max(length);
            } else if rest.starts_with("CCEffect") || rest.starts_with("CCProgram") {
                header_start = offset;
            } else if let Some(inside) = rest.strip_prefix(OPEN) {
                let start = file.location(offset);
                let end = end_of_block(inside).ok_or_else(|| start.error("this block has no closing `}%`"))?;
                let block = Snippet::new(source, &inside[..end], start.line);
                match text[header_start..offset].split_whitespace().take(3).collect::<Vec<_>>()[..] {
                    ["CCEffect"] if yaml.is_none() => yaml = Some(block),
                    ["CCProgram", name] => drop(programs.insert(name.to_owned(), block)),
                    _ if text.contains(TRIAL_PROGRAM) => return read_trial(&file, &block).map(Some),
                    _ => return Err(start.error("a block starts with one `CCEffect %{`, or with `CCProgram NAME %{`")),
                }
                length = end + 2 * OPEN.len();
            }
            rest = &rest[length..];
        }
        match yaml {
            Some(yaml) => Ok(Some(Self { yaml, programs, is_trial: false })),
            None if programs.is_empty() => Ok(None),
            None => Err(source.error("the effect has no `CCEffect %{ … }%` block")),
        }
    }

    /// Creator 2 and 3 differ in blend defaults and chunks. A file does not state its version, so this goes by names.
    pub fn dialect(&self) -> Dialect {
        let lines: Vec<_> = self.programs.values().flat_map(lexer::lex).flatten().collect();
        let has = |words: &[&str]| lines.iter().flatten().any(|token| words.contains(&&*token.text));
        let names_texture =
            |[uniform, ty, name]: &[Token; 3]| uniform.is("uniform") && ty.is("sampler2D") && name.is("texture");
        if self.is_trial || lines.iter().any(|line| line.array_windows().any(names_texture)) {
            Dialect::Creator2
        } else if has(&["cc_spriteTexture", "a_texCoord", "USE_LOCAL"]) {
            Dialect::Creator3
        } else if has(&["a_uv0", "CC_USE_MODEL", "gl_FragColor"]) {
            Dialect::Creator2
        } else {
            Dialect::Creator3
        }
    }
}

fn end_of_block(text: &str) -> Option<usize> {
    let end = text.as_bytes().array_windows().position(|pair| matches!(pair, b"}%" | b"%}"))?;
    let opens_another = |line: &str| line.trim_start().starts_with("CCProgram") && line.contains(OPEN);
    (!text[..end].lines().any(opens_another)).then_some(end)
}

/// Reads Creator 2.1's trial format: loose JSON in `%{ %}`, and then each program as `%% NAME { }`.
fn read_trial(file: &Snippet, settings: &Snippet) -> ShaderResult<EffectBlocks> {
    let mut programs = ProgramBlocks::new();
    for (offset, _) in file.text.match_indices(TRIAL_PROGRAM) {
        let start = file.location(offset + TRIAL_PROGRAM.len());
        let text = file.text[offset + TRIAL_PROGRAM.len()..].split(TRIAL_PROGRAM).next().unwrap_or_default();
        let parts = text.split_once('{').and_then(|(name, rest)| Some((name, rest.rsplit_once('}')?.0)));
        let (name, body) = parts.ok_or_else(|| start.error("a program is written `%% NAME { … }`"))?;
        let program = Snippet::new(&file.source, body, start.line + name.matches('\n').count() as u32);
        programs.insert(name.trim().to_owned(), program);
    }
    let yaml = Snippet::new(&file.source, &loose_json_to_yaml(&settings.text), settings.location(0).line);
    Ok(EffectBlocks { yaml, programs, is_trial: true })
}

/// Adds the commas and spaces that loose JSON may omit, which makes it flow-style YAML. Line numbers are kept.
fn loose_json_to_yaml(text: &str) -> String {
    let complete = |line: &str| {
        let line = line.split("//").next().unwrap_or_default().trim();
        let comma = if line.is_empty() || line.ends_with(['{', '[', ',', ':']) { "" } else { "," };
        format!(" {}{comma}", line.replace(':', ": "))
    };
    format!("{{{}}}", text.lines().map(complete).collect::<Vec<_>>().join("\n"))
}
