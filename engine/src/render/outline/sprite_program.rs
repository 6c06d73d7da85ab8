//! The program and the buffer that draw outlined sprites.

use super::vertex::OutlineVertex;
use crate::base::error::Result;
use crate::render::gl::{Gl, InternalProgram, QuadBuffer, UniformInput, VertexQuad};
use glam::{Affine2, UVec2};
use husk2d_shaders::exact;
use std::ops::Range;

pub(crate) struct OutlinedSpriteProgram {
    program: InternalProgram,
    buffer: QuadBuffer<OutlineVertex>,
}

impl OutlinedSpriteProgram {
    pub const ART_UNIT: u32 = 0;
    pub const FIELD_UNIT: u32 = 1;

    pub fn new(gl: Gl<'_>) -> Result<Self> {
        let program = InternalProgram::new(gl, exact::SPRITE_VERTEX, exact::SPRITE_FRAGMENT)?;
        Ok(Self { program, buffer: QuadBuffer::new(gl)? })
    }

    pub fn upload(&mut self, gl: Gl<'_>, quads: &[VertexQuad<OutlineVertex>]) -> Result {
        self.buffer.vertices.upload(gl, quads)
    }

    /// The textures, the target and the blend must be set. Gives the number of draw calls.
    pub fn draw(&mut self, gl: Gl<'_>, quads: Range<usize>, world_to_clip: Affine2, page: UVec2) -> usize {
        let inputs = [
            ("u_worldToClip", UniformInput::Affine(world_to_clip)),
            ("u_art", UniformInput::Int(Self::ART_UNIT as i32)),
            ("u_fields", UniformInput::Int(Self::FIELD_UNIT as i32)),
            ("u_cellSize", UniformInput::Vec2(page.as_vec2().recip())),
        ];
        self.program.bind(gl, inputs);
        self.buffer.draw(gl, quads, None)
    }
}
