//! Compiles and links shader programs, and sets their uniforms.

use super::{Gl, Owned, failure, initialisers};
use crate::assets::shader::{ATTRIBUTES, Glsl, Scalar, ShaderPass, UniformSlot, UniformType};
use crate::{Error, Result};
use bytemuck::cast_slice;
use glam::{Affine2, IVec2, Mat3, Vec2, Vec4};
use glow::HasContext;
use husk2d_shaders::exact::VIEWPORT_VERTEX;
use husk2d_shaders::records::{self, RecordLayout};

/// One of the engine's own programs, which are plain GLSL and need no translation.
pub(crate) struct InternalProgram {
    program: Owned<glow::Program>,
    /// The uniforms that were looked up so far, with `None` for any that the program lacks.
    locations: Vec<(&'static str, Option<glow::UniformLocation>)>,
}

pub(crate) type NamedUniform = (&'static str, UniformInput);

/// The value for a uniform of an [`InternalProgram`].
#[derive(Clone, Copy)]
pub(crate) enum UniformInput {
    /// Also a sampler's texture unit.
    Int(i32),
    IVec2(IVec2),
    Vec2(Vec2),
    Vec4(Vec4),
    /// A `mat3`.
    Affine(Affine2),
}

impl InternalProgram {
    pub fn new(gl: Gl<'_>, vertex: &str, fragment: &str) -> Result<Self> {
        let vertex = compile_plain(gl, glow::VERTEX_SHADER, vertex)?;
        let stages = [vertex, compile_plain(gl, glow::FRAGMENT_SHADER, fragment)?];
        Ok(Self { program: link(gl, &stages, &[], internal_failure)?, locations: Vec::new() })
    }

    /// Runs a fragment stage from the translator over the whole viewport.
    pub(super) fn over_viewport(gl: Gl<'_>, fragment: &Glsl) -> Result<Self> {
        let vertex = compile_plain(gl, glow::VERTEX_SHADER, VIEWPORT_VERTEX)?;
        let stages = [vertex, compile_translated(gl, glow::FRAGMENT_SHADER, fragment)?];
        Ok(Self { program: link(gl, &stages, &[], |log| fragment.explain(log))?, locations: Vec::new() })
    }

    /// Binds the program and sets uniforms, skipping any that it lacks. The others keep their last values.
    pub fn bind(&mut self, gl: Gl<'_>, inputs: impl IntoIterator<Item = NamedUniform>) {
        // SAFETY: the context is current, and the program is alive.
        unsafe { gl.api.use_program(Some(self.program.name)) };
        for (name, input) in inputs {
            // Comparing addresses is quicker than comparing text. A name that has two addresses only gets two entries.
            let index = self.locations.iter().position(|(known, _)| std::ptr::eq(*known, name)).unwrap_or_else(|| {
                self.locations.push((name, locate(gl, &self.program, name)));
                self.locations.len() - 1
            });
            let at = self.locations[index].1.as_ref();
            // SAFETY: the context is current, and glow works out each count from the slice's length.
            unsafe {
                match input {
                    UniformInput::Int(value) => gl.api.uniform_1_i32(at, value),
                    UniformInput::IVec2(value) => gl.api.uniform_2_i32_slice(at, value.as_ref()),
                    UniformInput::Vec2(value) => gl.api.uniform_2_f32_slice(at, value.as_ref()),
                    UniformInput::Vec4(value) => gl.api.uniform_4_f32_slice(at, value.as_ref()),
                    UniformInput::Affine(it) => gl.api.uniform_matrix_3_f32_slice(at, false, Mat3::from(it).as_ref()),
                }
            }
        }
    }
}

/// One pass of a translated shader.
pub(crate) struct LinkedProgram {
    program: Owned<glow::Program>,
    /// Without those that the driver optimised away.
    pub uniforms: Vec<LinkedUniform>,
}

pub(crate) struct LinkedUniform {
    /// Its index in the translation, and in a material's values.
    pub slot: usize,
    location: glow::UniformLocation,
    pub ty: UniformType,
}

impl LinkedProgram {
    pub fn new(gl: Gl<'_>, pass: &ShaderPass, slots: &[UniformSlot]) -> Result<Self> {
        let stage = |kind, glsl| compile_translated(gl, kind, glsl);
        let stages = [stage(glow::VERTEX_SHADER, &pass.vertex)?, stage(glow::FRAGMENT_SHADER, &pass.fragment)?];
        let program = link(gl, &stages, &ATTRIBUTES, |log| {
            pass.fragment.explain(&format!("it does not link with {}: {log}", pass.vertex.source().path().display()))
        })?;
        // SAFETY: the context is current, and the program is linked.
        let is_needed = |name: &str| unsafe { gl.api.get_attrib_location(program.name, name).is_some() };
        if let Some(missing) = pass.missing_attributes.iter().find(|missing| is_needed(&missing.glsl_name())) {
            return Err(missing.error());
        }
        pass.probes.iter().try_for_each(|probe| initialisers::set_defaults(gl, probe, slots))?;
        let uniforms = pass.slots.clone().filter_map(|index| {
            let slot = &slots[index];
            let location = locate(gl, &program, &slot.glsl_name)?;
            Some(LinkedUniform { slot: index, location, ty: slot.ty })
        });
        Ok(Self { uniforms: uniforms.collect(), program })
    }

    pub fn bind(&self, gl: Gl<'_>) {
        // SAFETY: the context is current, and the program is alive.
        unsafe { gl.api.use_program(Some(self.program.name)) }
    }
}

/// The variant of a pass that reads some of its uniforms from records.
pub(crate) struct BatchedProgram {
    /// It lists the uniforms that all quads share.
    pub shared: LinkedProgram,
    records: Option<glow::UniformLocation>,
    world_to_clip: Option<glow::UniformLocation>,
}

impl BatchedProgram {
    /// `stages` were written for `layout`, from the pass that is linked as `original`.
    pub fn new(
        gl: Gl<'_>,
        [vertex, fragment]: &[Glsl; 2],
        layout: RecordLayout,
        original: &LinkedProgram,
        slots: &[UniformSlot],
    ) -> Result<Self> {
        let stage = |kind, glsl| compile_translated(gl, kind, glsl);
        let stages = [stage(glow::VERTEX_SHADER, vertex)?, stage(glow::FRAGMENT_SHADER, fragment)?];
        let program = link(gl, &stages, &ATTRIBUTES, |log| fragment.explain(log))?;
        let find = |name: &str| locate(gl, &program, name);
        let shared = original.uniforms.iter().filter(|it| !(layout.values | layout.node_matrices).contains(it.slot));
        let uniforms = shared.filter_map(|&LinkedUniform { slot, ty, .. }| {
            let name = &slots[slot].glsl_name;
            let location = find(&format!("{}{name}", records::SHARED_PREFIX)).or_else(|| find(name))?;
            Some(LinkedUniform { slot, location, ty })
        });
        let (records, world_to_clip) = (find(records::SAMPLER), find(records::WORLD_TO_CLIP));
        Ok(Self { shared: LinkedProgram { uniforms: uniforms.collect(), program }, records, world_to_clip })
    }

    /// The program must be bound. `world_to_clip` holds the bits of a `mat4`.
    pub fn set_record_uniforms(&self, gl: Gl<'_>, records_unit: u32, world_to_clip: &[u32]) {
        // SAFETY: the context is current, and glow works out the count from the slice's length.
        unsafe {
            gl.api.uniform_1_i32(self.records.as_ref(), records_unit as i32);
            gl.api.uniform_matrix_4_f32_slice(self.world_to_clip.as_ref(), false, cast_slice(world_to_clip));
        }
    }
}

impl LinkedUniform {
    /// The uniform's program must be bound. `words` holds the bits of each number, or a sampler's texture unit.
    pub fn set(&self, gl: Gl<'_>, words: &[u32]) {
        let (api, at) = (gl.api, Some(&self.location));
        let (floats, ints): (&[f32], &[i32]) = (cast_slice(words), cast_slice(words));
        // SAFETY: the context is current, and glow works out each count from the slice's length.
        unsafe {
            match self.ty {
                UniformType::Vector(Scalar::Float, 1) => api.uniform_1_f32_slice(at, floats),
                UniformType::Vector(Scalar::Float, 2) => api.uniform_2_f32_slice(at, floats),
                UniformType::Vector(Scalar::Float, 3) => api.uniform_3_f32_slice(at, floats),
                UniformType::Vector(Scalar::Float, _) => api.uniform_4_f32_slice(at, floats),
                UniformType::Vector(Scalar::Uint, 1) => api.uniform_1_u32_slice(at, words),
                UniformType::Vector(Scalar::Uint, 2) => api.uniform_2_u32_slice(at, words),
                UniformType::Vector(Scalar::Uint, 3) => api.uniform_3_u32_slice(at, words),
                UniformType::Vector(Scalar::Uint, _) => api.uniform_4_u32_slice(at, words),
                UniformType::Vector(Scalar::Int | Scalar::Bool, 1) => api.uniform_1_i32_slice(at, ints),
                UniformType::Vector(Scalar::Int | Scalar::Bool, 2) => api.uniform_2_i32_slice(at, ints),
                UniformType::Vector(Scalar::Int | Scalar::Bool, 3) => api.uniform_3_i32_slice(at, ints),
                UniformType::Vector(Scalar::Int | Scalar::Bool, _) => api.uniform_4_i32_slice(at, ints),
                UniformType::Sampler => api.uniform_1_i32_slice(at, ints),
                UniformType::Matrix(2) => api.uniform_matrix_2_f32_slice(at, false, floats),
                UniformType::Matrix(3) => api.uniform_matrix_3_f32_slice(at, false, floats),
                UniformType::Matrix(_) => api.uniform_matrix_4_f32_slice(at, false, floats),
            }
        }
    }
}

fn internal_failure(log: &str) -> Error {
    failure(format!("the graphics driver refuses one of the engine's shaders: {log}"))
}

fn compile_plain(gl: Gl<'_>, stage: u32, text: &str) -> Result<Owned<glow::Shader>> {
    compile(gl, stage, &husk2d_shaders::plain_glsl(text, gl.api.version().is_embedded), internal_failure)
}

fn compile_translated(gl: Gl<'_>, stage: u32, glsl: &Glsl) -> Result<Owned<glow::Shader>> {
    let glsl = if gl.api.version().is_embedded { &glsl.to_es() } else { glsl };
    compile(gl, stage, &glsl.text, |log| glsl.explain(log))
}

fn compile(gl: Gl<'_>, stage: u32, text: &str, explain: impl Fn(&str) -> Error) -> Result<Owned<glow::Shader>> {
    // SAFETY: the context is current, and glow passes the text with its length.
    unsafe {
        let shader = gl.own(gl.api.create_shader(stage), HasContext::delete_shader)?;
        gl.api.shader_source(shader.name, text);
        gl.api.compile_shader(shader.name);
        if gl.api.get_shader_compile_status(shader.name) {
            return Ok(shader);
        }
        // Drivers also put the compiler's messages in the debug log, where they would count as an invalid call.
        gl.drain_log();
        Err(explain(&gl.api.get_shader_info_log(shader.name)))
    }
}

/// Each attribute's location is its index in `attributes`.
fn link(
    gl: Gl<'_>,
    stages: &[Owned<glow::Shader>; 2],
    attributes: &[&str],
    explain: impl Fn(&str) -> Error,
) -> Result<Owned<glow::Program>> {
    // SAFETY: the context is current, and the program and both shaders are alive.
    unsafe {
        let program = gl.own(gl.api.create_program(), HasContext::delete_program)?;
        for (location, attribute) in (0..).zip(attributes) {
            gl.api.bind_attrib_location(program.name, location, attribute);
        }
        stages.iter().for_each(|stage| gl.api.attach_shader(program.name, stage.name));
        gl.api.link_program(program.name);
        if gl.api.get_program_link_status(program.name) {
            return Ok(program);
        }
        gl.drain_log();
        Err(explain(&gl.api.get_program_info_log(program.name)))
    }
}

fn locate(gl: Gl<'_>, program: &Owned<glow::Program>, name: &str) -> Option<glow::UniformLocation> {
    // SAFETY: the context is current, and the program is linked.
    unsafe { gl.api.get_uniform_location(program.name, name) }
}
