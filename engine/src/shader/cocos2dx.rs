//! cocos2d-x and axmol: a fragment shader, with or without a vertex shader, either of them perhaps in a string.

use super::includes::{Includer, Programs};
use super::macros::Budget;
use super::source::{Snippet, Source};
use super::stage::{Parsed, StageText};
use super::wrappers::{self, Wrapped};
use super::{Dialect, Request, ShaderStage, Translation, lexer};
use crate::base::error::Result;
use crate::io::files::Inputs;
use std::rc::Rc;

const PARTIAL: &str = "the program joins this string to others as it runs, and only this one is read";

pub(super) fn translate(request: &Request<'_>, inputs: &mut Inputs) -> Result<Translation> {
    let mut strings = wrappers::shaders_in(request.shader);
    let fragment = own_text(request.shader, &mut strings, ShaderStage::Fragment)?;
    let vertex = match request.vertex {
        Some(source) => Some(own_text(source, &mut wrappers::shaders_in(source), ShaderStage::Vertex)?),
        None => take_stage(&mut strings, ShaderStage::Vertex)?,
    };

    let mut translation = Translation::new(Dialect::Cocos2dx);
    translation.has_builtin_vertex_stage = vertex.is_none();
    let vertex =
        vertex.unwrap_or_else(|| bare(&Source::stock("builtin:sprite.vert", husk2d_shaders::SPRITE_VERTEX, None)));
    let (budget, programs) = (Budget::default(), Programs::new());
    let mut parse = |Wrapped { snippet, is_partial }, stage| {
        let mut includer = Includer::new(&snippet.source, &programs, Dialect::Cocos2dx, inputs, &budget);
        includer.add(&snippet)?;
        let text = StageText { lines: includer.lines, source: snippet.source.clone(), stage, entry: None };
        let parsed = Parsed::new(text, Dialect::Cocos2dx, request.defines, &budget);
        translation.warnings.extend(is_partial.then(|| snippet.location(0).remark(PARTIAL)));
        parsed
            .map_err(|fault| if is_partial { snippet.location(0).error(format!("{PARTIAL}: {fault}")) } else { fault })
    };
    let (fragment, vertex) = (parse(fragment, ShaderStage::Fragment)?, parse(vertex, ShaderStage::Vertex)?);
    translation.add_pass(vertex, fragment, None)?;
    translation.bind_uniforms(0..translation.uniforms.len());
    Ok(translation)
}

/// If the file's strings are all of the other stage, one is given, for the parser to say so.
fn own_text(source: &Rc<Source>, strings: &mut Vec<Wrapped>, stage: ShaderStage) -> Result<Wrapped> {
    Ok(take_stage(strings, stage)?.or_else(|| strings.pop()).unwrap_or_else(|| bare(source)))
}

fn bare(source: &Rc<Source>) -> Wrapped {
    Wrapped { snippet: Snippet::whole(source), is_partial: false }
}

fn take_stage(strings: &mut Vec<Wrapped>, stage: ShaderStage) -> Result<Option<Wrapped>> {
    let fits = |string: &mut Wrapped| {
        let mut tokens = lexer::lex(&string.snippet).into_iter().flatten().flatten();
        tokens.any(|token| token.is("gl_Position")) == (stage == ShaderStage::Vertex)
    };
    let mut shaders = strings.extract_if(.., fits);
    match (shaders.next(), shaders.next()) {
        (Some(first), Some(second)) => Err(second.snippet.location(0).error(format!(
            "a second {stage} shader starts here, after that of line {}; put the one to use in a file of its own",
            first.snippet.location(0).line
        ))),
        (only, _) => Ok(only),
    }
}
