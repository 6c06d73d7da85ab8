//! Step 4: writes a stage's tokens as GLSL 330, and records the source line of each output line.

pub(crate) mod driver_log;
pub(crate) mod names;

use crate::analyze::declarations::StorageClass;
use crate::analyze::{EntryPoint, MAIN, ParsedStage};
use crate::lexer::{self, Token};
use crate::source::SourceLine;
use crate::translation::builtin_uniforms::ALPHA_MODE;
use crate::{ShaderSource, ShaderStage};
use names::PREFIX;
use std::borrow::Cow;
use std::rc::Rc;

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
    let mut glsl = Glsl { text: "#version 330 core".to_owned(), source: parsed.source.clone(), origins: vec![None] };
    for uniform in parsed.implicit_uniforms() {
        glsl.add_line(&format!("uniform {} {};", uniform.ty, uniform.name), None);
    }
    if parsed.stage == ShaderStage::Vertex {
        glsl.add_tokens(parsed, false);
        if let Some(EntryPoint { name, location }) = parsed.entry.as_ref().filter(|entry| entry.name != MAIN) {
            let call = format!("void main() {{ gl_Position = {}(); }}", names::rename_variable(name));
            glsl.add_line(&call, Some(location.clone()));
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
        let returns_color = parsed.entry.as_ref().is_some_and(|entry| entry.name != MAIN);
        let user_output = parsed.variables(StorageClass::Output).find(|output| parsed.reads(&output.name.text));
        let (color, declaration) = match user_output {
            _ if parsed.reads("gl_FragData") => ("husk_FragData[0]".into(), Some("husk_FragData[1]")),
            Some(user_output) if !returns_color && !parsed.reads("gl_FragColor") => {
                (names::rename_variable(&user_output.name.text), None)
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
        let Some(EntryPoint { name, location }) = &parsed.entry else { return };
        let main = if returns_color {
            format!("void main() {{ {color} = {FINISH}({}()); }}", names::rename_variable(name))
        } else {
            format!("void main() {{ {PREFIX}{MAIN}(); {color} = {FINISH}({color}); }}")
        };
        self.add_line("", None);
        self.add_line(&main, Some(location.clone()));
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

    pub fn source(&self) -> &ShaderSource {
        &self.source
    }
}

fn output_text<'a>(token: &'a Token, next: Option<&Token>, parsed: &ParsedStage) -> Cow<'a, str> {
    match (&*token.text, parsed.stage) {
        ("attribute", ShaderStage::Vertex) | ("varying", ShaderStage::Fragment) => "in".into(),
        ("varying", ShaderStage::Vertex) => "out".into(),
        (output @ ("gl_FragColor" | "gl_FragData"), ShaderStage::Fragment) => output.replace("gl_", PREFIX).into(),
        (MAIN, ShaderStage::Fragment) if parsed.entry.is_some() => format!("{PREFIX}{MAIN}").into(),
        (word, _) if token.is_word() => names::rename(word, next, &parsed.declarations),
        (other, _) => other.into(),
    }
}

/// Whether two tokens need a space between them to stay two, as `-` and a `-` from a macro do.
fn would_join(left: &str, right: &str) -> bool {
    let is_single = |text: &str| matches!(text, "(" | ")" | "[" | "]" | "{" | "}" | "," | ";");
    !(is_single(left) || is_single(right))
        && (left == "/" && right.starts_with(['/', '*']) || lexer::first_token(&[left, right].concat()).1 != left)
}
