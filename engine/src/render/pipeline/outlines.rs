//! Draws a batch of sprites whose outlines come from cached distance fields.

use super::{Destination, Pipeline, blend_state};
use crate::assets::shader::Wrap;
use crate::render::batch::{Batch, BatchState, Shading};
use crate::render::gl::{Gl, InternalProgram, QuadBuffer, UniformInput, VertexQuad};
use crate::render::outline::OutlineVertex;
use crate::render::textures::AlphaFormat;
use crate::{Filter, Result};
use glam::Affine2;
use husk2d_shaders::exact;

const ART_UNIT: u32 = 0;
const FIELD_UNIT: u32 = 1;

pub(super) struct OutlinedSpriteProgram {
    program: InternalProgram,
    buffer: QuadBuffer<OutlineVertex>,
}

impl Pipeline {
    pub(super) fn upload_outlined(&mut self, gl: Gl<'_>, quads: &[VertexQuad<OutlineVertex>]) -> Result {
        let outlined = match &mut self.outlined_sprite_program {
            _ if quads.is_empty() => return Ok(()),
            Some(outlined) => outlined,
            none => none.insert(OutlinedSpriteProgram {
                program: InternalProgram::new(gl, exact::SPRITE_VERTEX, exact::SPRITE_FRAGMENT)?,
                buffer: QuadBuffer::new(gl)?,
            }),
        };
        outlined.buffer.vertices.upload(gl, quads)
    }

    /// Returns the number of draw calls.
    pub fn draw_outlined(&mut self, gl: Gl<'_>, to: Destination<'_>, batch: &Batch, to_clip: Affine2) -> Result<usize> {
        let BatchState { ref source, filter, blend } = batch.state;
        let (Shading::Outlined { field_page }, Some(outlined)) = (&batch.shading, &mut self.outlined_sprite_program)
        else {
            return Ok(0);
        };
        let art = self.textures.of_source(gl, source, AlphaFormat::Premultiplied)?;
        let fields = field_page.as_ref().map(|page| page.texture(gl)).transpose()?;
        // Quads with no outline ignore the field, so any texture will do.
        let fields = fields.as_deref().unwrap_or(art.texture());
        self.samplers.bind(gl, ART_UNIT, art.texture(), filter == Filter::Nearest, [Wrap::Clamp; 2])?;
        self.samplers.bind(gl, FIELD_UNIT, fields, false, [Wrap::Clamp; 2])?;
        let uniforms = [
            ("u_worldToClip", UniformInput::Affine(to_clip)),
            ("u_art", UniformInput::Int(ART_UNIT as i32)),
            ("u_fields", UniformInput::Int(FIELD_UNIT as i32)),
            ("u_cellSize", UniformInput::Vec2(fields.size.as_vec2().recip())),
        ];
        outlined.program.bind(gl, uniforms);
        to.target.bind(gl, to.viewport);
        Ok(gl.blending(Some(blend_state(blend)), || outlined.buffer.draw(gl, batch.quads.clone(), None)))
    }
}
