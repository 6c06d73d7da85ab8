//! Step 1: detects the dialect, and finds the text of each stage. The dialect's module then drives the other steps.

mod cocos2dx;
mod effect;
mod host_strings;

use crate::error::excerpt;
use crate::preprocess::guard::ExpansionGuard;
use crate::{Defines, IncludeFiles, ShaderResult, ShaderSource, Translation};
use effect::EffectBlocks;
use std::rc::Rc;

/// The family of Cocos that a shader was written for. It is detected from the text, never from the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// cocos2d-x 2 to 4, cocos2d-js and axmol. Colours are premultiplied.
    Cocos2dx,
    /// A Creator 2 effect. Colours are straight.
    Creator2,
    /// A Creator 3 effect. Colours are straight.
    Creator3,
}

/// What to translate.
pub struct TranslationRequest<'a> {
    /// A fragment shader or an effect.
    pub shader: &'a Rc<ShaderSource>,
    pub vertex: Option<&'a Rc<ShaderSource>>,
    pub defines: &'a Defines,
    /// `None` chooses an effect's first technique.
    pub technique: Option<&'a str>,
}

/// One translation in progress.
pub(crate) struct TranslationJob<'a> {
    request: &'a TranslationRequest<'a>,
    pub files: &'a mut dyn IncludeFiles,
    pub guard: ExpansionGuard,
    pub output: Translation,
}

/// Translates a shader of any dialect. `files` supplies the files that it includes.
pub fn translate(request: &TranslationRequest<'_>, files: &mut dyn IncludeFiles) -> ShaderResult<Translation> {
    let &TranslationRequest { shader, vertex, defines, technique } = request;
    let blocks = EffectBlocks::find(shader)?;
    let output = Translation::new(blocks.as_ref().map_or(Dialect::Cocos2dx, EffectBlocks::dialect));
    let mut job = TranslationJob { request, files, guard: ExpansionGuard::default(), output };
    match blocks {
        Some(_) if vertex.is_some() => return Err(shader.error("an effect has its own vertex shader; give no other")),
        Some(blocks) => effect::translate(&mut job, &blocks)?,
        None if technique.is_some() => return Err(shader.error("only a Creator effect has techniques")),
        None => cocos2dx::translate(&mut job)?,
    }
    let mut translation = job.output;
    let is_in_text = |name: &str| [shader].into_iter().chain(vertex).any(|source| source.text().contains(name));
    for name in defines.keys().filter(|name| !translation.switches.contains_key(*name) && !is_in_text(name)) {
        translation.warnings.push(shader.error(format!("the shader never uses the define `{}`", excerpt(name))));
    }
    Ok(translation)
}
