//! An effect file's `CCEffect` and `CCProgram` blocks.

use super::trial;
use crate::base::error::Result;
use crate::shader::Dialect;
use crate::shader::includes::Programs;
use crate::shader::lexer::{self, Token};
use crate::shader::source::{Snippet, Source};
use std::rc::Rc;

const OPEN: &str = "%{";

pub(in crate::shader) struct Blocks {
    pub yaml: Snippet,
    pub programs: Programs,
    /// In Creator 2.1's trial format, a pass holds its blend keys itself, and the properties stand at the top.
    pub is_trial: bool,
}

impl Blocks {
    /// `None` if the file is no effect. Text outside the blocks is ignored, as in Creator.
    pub fn find(source: &Rc<Source>) -> Result<Option<Self>> {
        if !source.text().contains(OPEN) {
            return Ok(None);
        }
        let (file, text) = (Snippet::whole(source), source.text());
        let (mut yaml, mut programs) = (None, Programs::new());
        let (mut rest, mut header_start) = (text, 0);
        while !rest.is_empty() {
            let offset = text.len() - rest.len();
            let mut length = rest.ceil_char_boundary(1);
            if let Some(end) =
                [("//", "\n"), ("/*", "*/")].iter().find_map(|(start, end)| rest.starts_with(start).then_some(end))
            {
                length = rest.find(end).unwrap_or(rest.len()).max(length);
            } else if rest.starts_with("CCEffect") || rest.starts_with("CCProgram") {
                header_start = offset;
            } else if let Some(inside) = rest.strip_prefix(OPEN) {
                let start = file.location(offset);
                let body =
                    &inside[..end_of_block(inside).ok_or_else(|| start.error("this block has no closing `}%`"))?];
                let mut block = Snippet::empty(source);
                block.push_verbatim(body, start.line);
                match text[header_start..offset].split_whitespace().take(3).collect::<Vec<_>>()[..] {
                    ["CCEffect"] if yaml.is_none() => yaml = Some(block),
                    ["CCProgram", name] => drop(programs.insert(name.to_owned(), block)),
                    _ if text.contains(trial::PROGRAM) => return trial::read(&file, &block).map(Some),
                    _ => return Err(start.error("a block starts with one `CCEffect %{`, or with `CCProgram NAME %{`")),
                }
                length = body.len() + 2 * OPEN.len();
            }
            rest = &rest[length..];
        }
        match yaml {
            Some(yaml) => Ok(Some(Self { yaml, programs, is_trial: false })),
            None if programs.is_empty() => Ok(None),
            None => Err(source.error("the effect has no `CCEffect %{ … }%` block")),
        }
    }

    /// The two differ in their blending defaults and their chunks, and a file does not say which it is for.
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
