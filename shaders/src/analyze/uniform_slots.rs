//! Turns a uniform's declaration into slots: one for each value that GL sets with a single call.

use super::declarations::{ARRAY_LIMIT, Declarations, GlslVariable, StorageClass};
use super::{ParsedStage, syntax};
use crate::emit::names;
use crate::lexer::Token;
use crate::translation::builtin_uniforms;
use crate::{ShaderResult, UniformSlot, UniformType};

/// Far above what drivers allow. Without it, a short array of structs of arrays would ask for billions of slots.
const SLOT_LIMIT: usize = 1024;
/// Far above what drivers allow. Default values take memory before any driver can refuse the shader.
const NUMBER_LIMIT: usize = 1 << 18;
/// The same as GLSL ES's limit. Every slot of a struct or a sampler array holds a copy of the name.
const NAME_LIMIT: usize = 1024;
const STRUCT_DEPTH_LIMIT: usize = 8;

/// Lists a stage's uniforms, named as GL names them: `gain`, `lights[1].color`, `masks[0]`.
pub(super) fn list(stage: &ParsedStage) -> ShaderResult<Vec<UniformSlot>> {
    let mut slots: Vec<_> = stage.implicit_uniforms().map(|it| UniformSlot::new(it.name.into(), it.ty)).collect();
    for uniform in stage.variables(StorageClass::Uniform) {
        // A sampler type that we cannot bind, such as a cube map, is an error only if the stage uses it.
        let ty = &uniform.ty.text;
        let is_unsupported_sampler = ty.contains("sampler") && UniformType::parse(ty).is_none();
        if !is_unsupported_sampler || stage.reads(&uniform.name.text) {
            UniformFlattener { uniform, declarations: &stage.declarations, slots: &mut slots }
                .add(uniform, "", "", 0)?;
        }
    }
    for slot in &mut slots {
        slot.builtin = builtin_uniforms::builtin_value_of(slot);
    }
    Ok(slots)
}

struct UniformFlattener<'a> {
    uniform: &'a GlslVariable,
    declarations: &'a Declarations,
    slots: &'a mut Vec<UniformSlot>,
}

impl UniformFlattener<'_> {
    fn add(&mut self, variable: &GlslVariable, prefix: &str, glsl_prefix: &str, depth: usize) -> ShaderResult {
        let name = format!("{prefix}{}", variable.name.text);
        if name.len() > NAME_LIMIT {
            return Err(self.uniform.name.error(format!("this name is past the limit of {NAME_LIMIT} characters")));
        }
        let glsl_name = format!("{glsl_prefix}{}", names::rename_variable(&variable.name.text));
        let length = self.array_length(variable)?;
        let elements = || length.map_or(vec![String::new()], |length| (0..length).map(|i| format!("[{i}]")).collect());
        let members = self.declarations.structs.get(&variable.ty.text);
        match (UniformType::parse(&variable.ty.text), members.filter(|members| !members.is_empty())) {
            (Some(ty @ UniformType::Sampler), _) => elements().iter().try_for_each(|element| {
                self.push(format!("{name}{element}"), format!("{glsl_name}{element}"), ty, None)
            }),
            (Some(ty), _) => self.push(name, glsl_name, ty, length),
            (None, Some(members)) if depth < STRUCT_DEPTH_LIMIT => elements().iter().try_for_each(|element| {
                let (prefix, glsl_prefix) = (format!("{name}{element}."), format!("{glsl_name}{element}."));
                members.iter().try_for_each(|member| self.add(member, &prefix, &glsl_prefix, depth + 1))
            }),
            _ => Err(variable.ty.error(format!("a uniform of type `{}` is not supported", variable.ty))),
        }
    }

    fn push(&mut self, name: String, glsl_name: String, ty: UniformType, array_length: Option<usize>) -> ShaderResult {
        let has_initialiser = self.uniform.initialiser.is_some();
        self.slots.push(UniformSlot { glsl_name, array_length, has_initialiser, ..UniformSlot::new(name, ty) });
        let message = if self.slots.len() > SLOT_LIMIT {
            format!("the shader has more uniforms than the limit of {SLOT_LIMIT}")
        } else if self.slots.iter().map(UniformSlot::capacity).sum::<usize>() > NUMBER_LIMIT {
            format!("the uniforms hold more than the limit of {NUMBER_LIMIT} numbers")
        } else {
            return Ok(());
        };
        Err(self.uniform.name.error(message))
    }

    fn array_length(&self, variable: &GlslVariable) -> ShaderResult<Option<usize>> {
        let GlslVariable { name, length, initialiser, .. } = variable;
        let count = |length: &[Token]| match initialiser {
            Some(list) if length.is_empty() => Ok(argument_count(list)),
            _ => self.declarations.evaluate(length),
        };
        match length.as_deref().map(count) {
            None => Ok(None),
            Some(Ok(length @ 1..=ARRAY_LIMIT)) => Ok(Some(length as usize)),
            Some(Ok(length)) => Err(name.error(format!("`{name}` has length {length}, not 1 to {ARRAY_LIMIT}"))),
            Some(Err(message)) => Err(name.error(format!("the length of `{name}` is unclear: {message}"))),
        }
    }
}

fn argument_count(call: &[Token]) -> i64 {
    let mut depth = 0;
    let separates = |token: &&Token| {
        depth += syntax::nesting(token);
        depth == 1 && token.is(",")
    };
    call.iter().filter(separates).count() as i64 + 1
}
