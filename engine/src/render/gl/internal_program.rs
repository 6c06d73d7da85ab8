//! The engine's own programs, which are plain GLSL and need no translation.

use super::program::{compile, link, locate};
use super::{Gl, Owned, failure};
use crate::Result;
use glam::{Affine2, IVec2, Mat2, Mat3, Vec2, Vec3, Vec4};
use glow::HasContext;

pub(crate) struct InternalProgram {
    program: Owned<glow::Program>,
    /// Those asked for so far. `None` is one that the program lacks.
    locations: Vec<(&'static str, Option<glow::UniformLocation>)>,
}

/// A uniform's value.
#[derive(Clone, Copy)]
pub(crate) enum UniformInput {
    /// Or a sampler's unit.
    Int(i32),
    IVec2(IVec2),
    Float(f32),
    Vec2(Vec2),
    Vec3(Vec3),
    Vec4(Vec4),
    Mat2(Mat2),
    /// A `mat3`.
    Affine(Affine2),
}

impl InternalProgram {
    pub fn new(gl: Gl<'_>, vertex: &str, fragment: &str) -> Result<Self> {
        let explain = |log: &str| failure(format!("the graphics driver refuses one of the engine's shaders: {log}"));
        let stage = |kind, text| compile(gl, kind, &format!("#version 330 core\n{text}"), explain);
        let stages = [stage(glow::VERTEX_SHADER, vertex)?, stage(glow::FRAGMENT_SHADER, fragment)?];
        Ok(Self { program: link(gl, &stages, &[], explain)?, locations: Vec::new() })
    }

    /// Binds it, and sets those of `inputs` that it has.
    pub fn bind(&mut self, gl: Gl<'_>, inputs: impl IntoIterator<Item = (&'static str, UniformInput)>) {
        // SAFETY: the context is current, and the program is alive.
        unsafe { gl.api.use_program(Some(self.program.name)) };
        for (name, input) in inputs {
            let index = self.locations.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
                self.locations.push((name, locate(gl, &self.program, name)));
                self.locations.len() - 1
            });
            let at = self.locations[index].1.as_ref();
            // SAFETY: the context is current, and glow works out each count from the slice's length.
            unsafe {
                match input {
                    UniformInput::Int(value) => gl.api.uniform_1_i32(at, value),
                    UniformInput::IVec2(value) => gl.api.uniform_2_i32_slice(at, value.as_ref()),
                    UniformInput::Float(value) => gl.api.uniform_1_f32(at, value),
                    UniformInput::Vec2(value) => gl.api.uniform_2_f32_slice(at, value.as_ref()),
                    UniformInput::Vec3(value) => gl.api.uniform_3_f32_slice(at, value.as_ref()),
                    UniformInput::Vec4(value) => gl.api.uniform_4_f32_slice(at, value.as_ref()),
                    UniformInput::Mat2(value) => gl.api.uniform_matrix_2_f32_slice(at, false, value.as_ref()),
                    UniformInput::Affine(value) => {
                        gl.api.uniform_matrix_3_f32_slice(at, false, Mat3::from(value).as_ref())
                    }
                }
            }
        }
    }
}
