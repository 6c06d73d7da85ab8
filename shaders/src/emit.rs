//! Step 4: writes a stage's tokens as GLSL 330, and maps a driver's errors in that text back to the source.
//!
//! An identifier is renamed if its meaning differs between Cocos's GLSL (1.10 and ES 1.00) and GLSL 330.

use crate::analyze::syntax::StorageClass;
use crate::analyze::{MAIN, ParsedStage};
use crate::lexer::{self, Token};
use crate::source::{ShaderError, ShaderSource, SourceLine};
use crate::{BUILTIN_UNIFORMS, ShaderStage};
use std::borrow::Cow;
use std::rc::Rc;

pub(crate) const VERSION: &str = "#version 330 core";
/// Prepended to a name that must change. A name that already has the prefix gets it again, so that none collide.
const PREFIX: &str = "husk_";
/// The uniform that holds the [`AlphaMode`].
pub(crate) const ALPHA_MODE: &str = "husk_AlphaMode";
const COLOR: &str = "husk_FragColor";
const FINISH: &str = "husk_Finish";
const MAX_INDENT: usize = 8;

/// How the generated `main` converts the straight-alpha colour that an effect outputs. A uniform selects the mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlphaMode {
    Keep,
    Premultiply,
    Opaque,
}

/// One translated stage.
pub struct Glsl {
    pub text: String,
    source: Rc<ShaderSource>,
    /// The source of each line of `text`. Generated lines have `None`.
    origins: Vec<Option<SourceLine>>,
}

pub(crate) fn emit(parsed: &ParsedStage) -> Glsl {
    let mut glsl = Glsl { text: VERSION.to_owned(), source: parsed.source.clone(), origins: vec![None] };
    for uniform in parsed.implicit_uniforms() {
        glsl.add_line(&format!("uniform {} {};", uniform.ty.name(), uniform.name), None);
    }
    if parsed.stage == ShaderStage::Vertex {
        glsl.add_tokens(parsed, false);
        if let Some(entry) = parsed.entry.as_ref().filter(|entry| !entry.is(MAIN)) {
            let call = format!("void main() {{ gl_Position = {}(); }}", rename_variable(&entry.text));
            glsl.add_line(&call, Some(entry.location.clone()));
        }
    } else {
        glsl.add_fragment(parsed);
    }
    glsl.text.push('\n');
    glsl
}

impl Glsl {
    /// Emits a fragment stage with exactly one output. That is the entry point's result or `gl_FragColor`, or else the
    /// first `out` variable that the shader uses.
    fn add_fragment(&mut self, parsed: &ParsedStage) {
        let returns_color = parsed.entry.as_ref().is_some_and(|entry| !entry.is(MAIN));
        let user_output = parsed.variables(StorageClass::Output).find(|output| parsed.reads(&output.name.text));
        let (color, declaration) = match user_output {
            _ if parsed.reads("gl_FragData") => ("husk_FragData[0]".into(), Some("husk_FragData[1]")),
            Some(user_output) if !returns_color && !parsed.reads("gl_FragColor") => {
                (rename_variable(&user_output.name.text), None)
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
        let Some(entry) = &parsed.entry else { return };
        let main = if returns_color {
            format!("void main() {{ {color} = {FINISH}({}()); }}", rename_variable(&entry.text))
        } else {
            format!("void main() {{ {PREFIX}{MAIN}(); {color} = {FINISH}({color}); }}")
        };
        self.add_line("", None);
        self.add_line(&main, Some(entry.location.clone()));
    }

    /// Emits the function that applies the [`AlphaMode`]. It precedes the user's code, which may redefine `clamp`.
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

    /// Emits the user's code. Fragment outputs become plain variables, except the first used one if `keeps_output`.
    fn add_tokens(&mut self, parsed: &ParsedStage, mut keeps_output: bool) {
        let (mut braces, mut parentheses) = (0_usize, 0);
        let mut previous: Option<(&Token, Cow<'_, str>)> = None;
        for (index, token) in parsed.tokens.iter().enumerate() {
            let after = &parsed.tokens[index + 1..];
            if token.is("out") && parsed.stage == ShaderStage::Fragment && braces + parentheses == 0 {
                let is_used = after.get(1).is_some_and(|name| parsed.reads(&name.text));
                if !(is_used && std::mem::take(&mut keeps_output)) {
                    continue;
                }
            }
            let text = output_text(token, after.first(), parsed);
            braces -= usize::from(token.is("}"));
            match &previous {
                Some((before, before_text)) if before.location == token.location && !token.starts_line => {
                    if token.follows_space || would_join(before_text, &text) {
                        self.text.push(' ');
                    }
                }
                _ => {
                    if braces == 0 && previous.as_ref().is_some_and(|(before, _)| before.is("}")) {
                        self.add_line("", None);
                    }
                    let indent = "    ".repeat((braces + parentheses.min(1)).min(MAX_INDENT));
                    self.add_line(&indent, Some(token.location.clone()));
                }
            }
            self.text += &text;
            braces += usize::from(token.is("{"));
            parentheses = parentheses + usize::from(token.is("(")) - usize::from(token.is(")"));
            previous = Some((token, text));
        }
    }

    fn add_line(&mut self, text: &str, origin: Option<SourceLine>) {
        self.text.push('\n');
        self.text += text;
        self.origins.push(origin);
    }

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

    pub fn source(&self) -> &ShaderSource {
        &self.source
    }
}

fn output_text<'a>(token: &'a Token, next: Option<&Token>, parsed: &ParsedStage) -> Cow<'a, str> {
    // The next token tells a variable from a call, a type or a qualifier.
    let is_variable = || !next.is_some_and(|next| next.is("(") || next.is_word());
    let is_users = |word: &str| is_variable() || parsed.declarations.definitions.contains(word);
    match (&*token.text, parsed.stage) {
        ("attribute", ShaderStage::Vertex) | ("varying", ShaderStage::Fragment) => "in".into(),
        ("varying", ShaderStage::Vertex) => "out".into(),
        (output @ ("gl_FragColor" | "gl_FragData"), ShaderStage::Fragment) => output.replace("gl_", PREFIX).into(),
        (MAIN, ShaderStage::Fragment) if parsed.entry.is_some() => format!("{PREFIX}{MAIN}").into(),
        (word, _) if token.is_word() && (is_users(word) || word.starts_with(PREFIX)) => rename_variable(word),
        (other, _) => modern_name(other).into(),
    }
}

/// Whether two tokens need a space between them to stay two, as `-` and a `-` from a macro do.
fn would_join(left: &str, right: &str) -> bool {
    let is_single = |text: &str| matches!(text, "(" | ")" | "[" | "]" | "{" | "}" | "," | ";");
    !(is_single(left) || is_single(right))
        && (left == "/" && right.starts_with(['/', '*']) || lexer::first_token(&[left, right].concat()).1 != left)
}

/// Keywords, reserved words and built-in functions of later GLSL, which a Cocos shader could use as its own names.
#[rustfmt::skip]
const RESERVED_LATER: &[&str] = &[
    "active", "buffer", "centroid", "coherent", "common", "filter", "flat", "invariant", "layout", "noperspective",
    "partition", "patch", "precise", "precision", "readonly", "resource", "restrict", "row_major", "sample", "shared", "smooth",
    "subroutine", "superp", "uint", "uvec2", "uvec3", "uvec4", "writeonly",
    // These were always reserved, but some phones' drivers accept them.
    "fixed", "half", "input", "output",
    "acosh", "asinh", "atanh", "cosh", "determinant", "floatBitsToInt", "floatBitsToUint", "fma", "frexp",
    "intBitsToFloat", "inverse", "isinf", "isnan", "ldexp", "modf", "noise1", "noise2", "noise3", "noise4",
    "outerProduct", "round", "roundEven", "sinh", "tanh", "texelFetch", "texelFetchOffset", "texture", "textureGrad",
    "textureLod", "textureOffset", "textureProj", "textureProjGrad", "textureProjLod", "textureSize", "transpose",
    "trunc", "uintBitsToFloat",
];

/// A variable's name in the output.
pub(crate) fn rename_variable(name: &str) -> Cow<'_, str> {
    if RESERVED_LATER.contains(&name) || name.starts_with(PREFIX) {
        format!("{PREFIX}{name}").into()
    } else {
        name.into()
    }
}

/// The output name of a uniform, or of a part of one such as `lights[1].color`.
pub(crate) fn rename_uniform(path: &str) -> String {
    let parts = path.split('.').map(|part| part.split_at(part.find('[').unwrap_or(part.len())));
    Vec::from_iter(parts.map(|(name, index)| rename_variable(name) + index)).join(".")
}

/// The GLSL 330 name of a built-in function. Only the texture functions have changed.
fn modern_name(name: &str) -> &str {
    match name {
        "texture2D" => "texture",
        "texture2DProj" => "textureProj",
        "texture2DLod" | "texture2DLodEXT" => "textureLod",
        "texture2DProjLod" | "texture2DProjLodEXT" => "textureProjLod",
        "texture2DGrad" | "texture2DGradEXT" => "textureGrad",
        "texture2DProjGradEXT" => "textureProjGrad",
        other => other,
    }
}

/// GLSL names that are often typed with the wrong letter case. The built-in uniforms are checked as well.
const MIXED_CASE_NAMES: [&str; 8] =
    ["texture2D", "texture2DProj", "gl_FragColor", "gl_FragCoord", "gl_Position", "smoothstep", "dFdx", "dFdy"];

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
    let known = || BUILTIN_UNIFORMS.iter().map(|(name, ..)| *name).chain(MIXED_CASE_NAMES);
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
    let code = location.source.text.lines().map(|line| line.split("//").next().unwrap_or(line).trim());
    let (number, last) = (1..location.line).zip(code).filter(|(_, line)| !line.is_empty()).last()?;
    let first_word = last.trim_start_matches(['}', ' ']).split([' ', '(']).next()?;
    let needs_none = last.starts_with('#') || ["if", "else", "for", "while", "do"].contains(&first_word);
    (!needs_none && last.ends_with(|c: char| c.is_alphanumeric() || matches!(c, ')' | ']' | '.'))).then_some(number)
}
