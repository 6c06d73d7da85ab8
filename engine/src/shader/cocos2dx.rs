//! cocos2d-x and axmol: a fragment shader, with or without a vertex shader, either of them perhaps in a string.

use super::includes::{Includer, Programs};
use super::macros::Budget;
use super::source::{Snippet, Source};
use super::stage::{Parsed, StageText};
use super::{Dialect, Request, ShaderStage, Translation, wrappers};
use crate::error::Result;
use crate::files::Inputs;
use std::rc::Rc;

pub(super) fn translate(request: &Request<'_>, inputs: &mut Inputs) -> Result<Translation> {
    let fragment = own_text(request.shader, ShaderStage::Fragment)?;
    let vertex = match request.vertex {
        Some(source) => own_text(source, ShaderStage::Vertex)?,
        None => wrapped(request.shader, ShaderStage::Vertex)?.unwrap_or_else(|| {
            Snippet::whole(&Source::stock("builtin:sprite.vert", husk2d_shaders::SPRITE_VERTEX, None))
        }),
    };
    let (budget, programs) = (Budget::default(), Programs::new());
    let mut parse = |snippet: Snippet, stage| {
        let mut includer = Includer::new(&snippet.source, &programs, Dialect::Cocos2dx, inputs, &budget);
        includer.add(&snippet)?;
        let text = StageText { lines: includer.lines, source: snippet.source.clone(), stage, entry: None };
        Parsed::new(text, Dialect::Cocos2dx, request.defines, &budget)
    };
    let mut translation = Translation::new(Dialect::Cocos2dx);
    let fragment = parse(fragment, ShaderStage::Fragment)?;
    translation.add_pass(parse(vertex, ShaderStage::Vertex)?, fragment, None)?;
    translation.bind_uniforms(0..translation.uniforms.len());
    Ok(translation)
}

/// If the file's one string is of the other stage, that is given, for the parser to say so.
fn own_text(source: &Rc<Source>, stage: ShaderStage) -> Result<Snippet> {
    let any = || wrappers::shaders_in(source).pop().unwrap_or_else(|| Snippet::whole(source));
    Ok(wrapped(source, stage)?.unwrap_or_else(any))
}

fn wrapped(source: &Rc<Source>, stage: ShaderStage) -> Result<Option<Snippet>> {
    let fits = |shader: &Snippet| shader.text.contains("gl_Position") == (stage == ShaderStage::Vertex);
    let mut shaders = wrappers::shaders_in(source).into_iter().filter(fits);
    match (shaders.next(), shaders.next()) {
        (Some(first), Some(second)) => Err(second.location(0).error(format!(
            "a second {stage} shader starts here, after that of line {}; put the one to use in a file of its own",
            first.location(0).line
        ))),
        (only, _) => Ok(only),
    }
}
