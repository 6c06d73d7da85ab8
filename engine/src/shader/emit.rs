//! Tokens to GLSL 330 text, and the driver's errors back to the user's lines.

use super::declarations::Storage;
use super::engine_uniforms::ALPHA_MODE;
use super::lexer::{self, Token};
use super::source::{Location, Source};
use super::stage::{Entry, MAIN, Parsed};
use super::words::{self, PREFIX};
use super::{ShaderStage, error_hints};
use crate::base::error::Error;
use std::borrow::Cow;
use std::rc::Rc;

const COLOR: &str = "husk_FragColor";
const FINISH: &str = "husk_Finish";
const DEEPEST_INDENT: usize = 8;

/// What the `main` that we add to an effect does to the straight colour that it gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AlphaMode {
    Keep,
    Premultiply,
    Opaque,
}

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
    if parsed.stage == ShaderStage::Vertex {
        glsl.add_tokens(parsed, false);
        if let Some(Entry { name, location }) = parsed.entry.as_ref().filter(|entry| entry.name != MAIN) {
            let call = format!("void main() {{ gl_Position = {}(); }}", words::rename_variable(name));
            glsl.add_line(&call, Some(location.clone()));
        }
    } else {
        glsl.add_fragment(parsed);
    }
    glsl.text.push('\n');
    glsl
}

impl Glsl {
    /// There is one target, so one output: the entry's result or `gl_FragColor`, or else the shader's own first.
    fn add_fragment(&mut self, parsed: &Parsed) {
        let returns_color = parsed.entry.as_ref().is_some_and(|entry| entry.name != MAIN);
        let own = parsed.variables(Storage::Output).find(|output| parsed.reads(&output.name.text));
        let (color, declaration) = match own {
            _ if parsed.reads("gl_FragData") => ("husk_FragData[0]".into(), Some("husk_FragData[1]")),
            Some(own) if !returns_color && !parsed.reads("gl_FragColor") => {
                (words::rename_variable(&own.name.text), None)
            }
            _ => (COLOR.into(), Some(COLOR)),
        };
        if let Some(declaration) = declaration {
            self.add_line(&format!("out vec4 {declaration};"), None);
        }
        if parsed.entry.is_some() {
            self.add_finish();
        }
        self.add_tokens(parsed, declaration.is_none());
        let Some(Entry { name, location }) = &parsed.entry else { return };
        let main = if returns_color {
            format!("void main() {{ {color} = {FINISH}({}()); }}", words::rename_variable(name))
        } else {
            format!("void main() {{ {PREFIX}{MAIN}(); {color} = {FINISH}({color}); }}")
        };
        self.add_line("", None);
        self.add_line(&main, Some(location.clone()));
    }

    /// It goes before the user's text, which may hide a built-in function.
    fn add_finish(&mut self) {
        let (premultiply, opaque) = (AlphaMode::Premultiply as u8, AlphaMode::Opaque as u8);
        let text = format!(
            "uniform int {ALPHA_MODE};
vec4 {FINISH}(vec4 color) {{
    color = clamp(color, 0.0, 1.0);
    if ({ALPHA_MODE} == {premultiply}) color.rgb *= color.a;
    if ({ALPHA_MODE} == {opaque}) color.a = 1.0;
    return color;
}}
"
        );
        text.split('\n').for_each(|line| self.add_line(line, None));
    }

    /// A fragment stage's outputs become plain variables, but for the first that it uses if `keeps_output`.
    fn add_tokens(&mut self, parsed: &Parsed, mut keeps_output: bool) {
        let (mut depth, mut parentheses) = (0_usize, 0);
        let mut previous: Option<(&Token, Cow<'_, str>)> = None;
        for (index, token) in parsed.tokens.iter().enumerate() {
            let after = &parsed.tokens[index + 1..];
            if token.is("out") && parsed.stage == ShaderStage::Fragment && depth + parentheses == 0 {
                let is_used = after.get(1).is_some_and(|name| parsed.reads(&name.text));
                if !(is_used && std::mem::take(&mut keeps_output)) {
                    continue;
                }
            }
            let spelling = spelling(token, after.first(), parsed);
            depth -= usize::from(token.is("}"));
            match &previous {
                Some((before, spelt)) if before.location == token.location && !token.starts_line => {
                    if token.follows_space || would_join(spelt, &spelling) {
                        self.text.push(' ');
                    }
                }
                _ => {
                    if depth == 0 && previous.as_ref().is_some_and(|(before, _)| before.is("}")) {
                        self.add_line("", None);
                    }
                    let indent = "    ".repeat((depth + parentheses.min(1)).min(DEEPEST_INDENT));
                    self.add_line(&indent, Some(token.location.clone()));
                }
            }
            self.text += &spelling;
            depth += usize::from(token.is("{"));
            parentheses = parentheses + usize::from(token.is("(")) - usize::from(token.is(")"));
            previous = Some((token, spelling));
        }
    }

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
            Some((Some(Some(location)), message)) => location.error(error_hints::added_to(message, location)),
            Some((_, message)) => self.source.error(message),
            None => self.source.error(log.trim()),
        }
    }
}

fn spelling<'a>(token: &'a Token, next: Option<&Token>, parsed: &Parsed) -> Cow<'a, str> {
    match (&*token.text, parsed.stage) {
        ("attribute", ShaderStage::Vertex) | ("varying", ShaderStage::Fragment) => "in".into(),
        ("varying", ShaderStage::Vertex) => "out".into(),
        (output @ ("gl_FragColor" | "gl_FragData"), ShaderStage::Fragment) => output.replace("gl_", PREFIX).into(),
        (MAIN, ShaderStage::Fragment) if parsed.entry.is_some() => format!("{PREFIX}{MAIN}").into(),
        (word, _) if token.is_word() => words::rename(word, next, &parsed.declarations),
        (other, _) => other.into(),
    }
}

/// Whether two tokens with no space between them would read as something else, as `-` and `-` from a macro do.
fn would_join(left: &str, right: &str) -> bool {
    let is_single = |text: &str| matches!(text, "(" | ")" | "[" | "]" | "{" | "}" | "," | ";");
    !(is_single(left) || is_single(right))
        && (left == "/" && right.starts_with(['/', '*']) || lexer::first_token(&[left, right].concat()).1 != left)
}

/// The line and message of `0:12(5): error: …` (Mesa), `0(12) : error C1008: …` (NVIDIA) or `ERROR: 0:12: …` (others).
pub(super) fn split_log_entry(entry: &str) -> Option<(usize, &str)> {
    let place = entry.trim_start_matches("ERROR: ").strip_prefix('0')?.strip_prefix([':', '('])?;
    let (line, rest) = place.split_at(place.find(|c: char| !c.is_ascii_digit())?);
    let message = rest.split_once(": ")?.1;
    let unlabelled = message.strip_prefix("error").and_then(|label| label.split_once(": "));
    Some((line.parse().ok()?, unlabelled.map_or(message, |(_, text)| text).trim()))
}
