//! Reads cocos2d-x and axmol shaders: a fragment shader and an optional vertex shader, bare or inside strings.

use super::TranslationJob;
use super::host_strings::{self, ShaderString};
use crate::analyze::{ParsedStage, StageInput};
use crate::preprocess::includes::{Includer, ProgramBlocks};
use crate::source::Snippet;
use crate::{Dialect, ShaderResult, ShaderSource, ShaderStage, lexer};
use std::rc::Rc;

const PARTIAL: &str = "the program joins this string to others as it runs, and only this one is read";

pub(super) fn translate(job: &mut TranslationJob<'_>) -> ShaderResult {
    let mut strings = host_strings::shaders_in(job.request.shader);
    // If the only string holds the wrong stage it is used anyway, so that `ParsedStage` reports the mix-up.
    let fragment = take_stage(&mut strings, ShaderStage::Fragment)?.or_else(|| strings.pop());
    let fragment = fragment.unwrap_or_else(|| whole_file(job.request.shader));
    let vertex = match job.request.vertex {
        Some(source) => {
            let mut strings = host_strings::shaders_in(source);
            take_stage(&mut strings, ShaderStage::Vertex)?.or(strings.pop()).or_else(|| Some(whole_file(source)))
        }
        None => take_stage(&mut strings, ShaderStage::Vertex)?,
    };
    job.output.has_builtin_vertex_stage = vertex.is_none();
    let default_vertex = || ShaderSource::unchecked("builtin:sprite.vert".into(), crate::SPRITE_VERTEX, None, true);
    let vertex = vertex.unwrap_or_else(|| whole_file(&default_vertex()));

    let fragment = parse(job, fragment, ShaderStage::Fragment)?;
    let vertex = parse(job, vertex, ShaderStage::Vertex)?;
    job.output.add_pass([vertex, fragment], None)?;
    job.output.bind_uniforms(0..job.output.uniforms.len());
    Ok(())
}

fn parse(job: &mut TranslationJob<'_>, text: ShaderString, stage: ShaderStage) -> ShaderResult<ParsedStage> {
    let no_programs = ProgramBlocks::new();
    let mut includer = Includer::new(job, &no_programs);
    includer.add(&text.snippet)?;
    let start = text.snippet.location(0);
    let input = StageInput { source: text.snippet.source, stage, lines: includer.lines, entry: None };
    let parsed = ParsedStage::new(input, Dialect::Cocos2dx, job.request.defines, &job.guard);
    job.output.warnings.extend(text.is_partial.then(|| start.warning(PARTIAL)));
    parsed.map_err(|cause| if text.is_partial { start.error(format!("{PARTIAL}: {cause}")) } else { cause })
}

fn whole_file(source: &Rc<ShaderSource>) -> ShaderString {
    ShaderString { snippet: Snippet::whole(source), is_partial: false }
}

/// Removes and returns the one string that holds `stage`. A string that mentions `gl_Position` is a vertex shader.
fn take_stage(strings: &mut Vec<ShaderString>, stage: ShaderStage) -> ShaderResult<Option<ShaderString>> {
    let is_stage = |string: &mut ShaderString| {
        let mut tokens = lexer::lex(&string.snippet).into_iter().flatten().flatten();
        tokens.any(|token| token.is("gl_Position")) == (stage == ShaderStage::Vertex)
    };
    let mut shaders = strings.extract_if(.., is_stage);
    match (shaders.next(), shaders.next()) {
        (Some(first), Some(second)) => Err(second.snippet.location(0).error(format!(
            "a second {stage} shader starts here, after that of line {}; put the one to use in a file of its own",
            first.snippet.location(0).line
        ))),
        (only, _) => Ok(only),
    }
}
