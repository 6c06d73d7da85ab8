//! Draws a batch of sprites whose outlines come from cached distance fields.

use super::{Destination, Pipeline, blend_state};
use crate::assets::Filter;
use crate::base::error::Result;
use crate::base::geometry::Screen;
use crate::render::atlas_page::AtlasPage;
use crate::render::batch::Batch;
use crate::render::gl::Gl;
use crate::render::outline::OutlinedSpriteProgram;
use crate::render::stats::DrawStats;
use crate::render::textures::AlphaFormat;
use crate::shader::Wrap;
use glam::Affine2;

impl Pipeline {
    pub fn draw_outlined(
        &mut self,
        gl: Gl<'_>,
        screen: &Screen,
        to: Destination<'_>,
        batch: &Batch,
        field_page: Option<&AtlasPage>,
        world_to_clip: Affine2,
    ) -> Result<DrawStats> {
        let art = self.textures.of_source(gl, &batch.source, AlphaFormat::Premultiplied, screen)?;
        let fields = field_page.map(|page| page.texture(gl)).transpose()?;
        // Quads with no outline ignore the field, so any texture will do.
        let fields = fields.as_deref().unwrap_or(art.texture());
        let nearest = batch.filter == Filter::Nearest;
        self.samplers.bind(gl, OutlinedSpriteProgram::ART_UNIT, art.texture(), nearest, [Wrap::Clamp; 2])?;
        self.samplers.bind(gl, OutlinedSpriteProgram::FIELD_UNIT, fields, false, [Wrap::Clamp; 2])?;
        to.target.bind(gl, to.viewport);
        let program = self.outlined_sprite_program(gl)?;
        let draw = || program.draw(gl, batch.quads.clone(), world_to_clip, fields.size);
        let draw_calls = gl.blending(Some(blend_state(batch.blend)), draw);
        Ok(DrawStats { draw_calls, quads: batch.quads.len(), ..DrawStats::default() })
    }

    pub(super) fn outlined_sprite_program(&mut self, gl: Gl<'_>) -> Result<&mut OutlinedSpriteProgram> {
        match &mut self.outlined_sprite_program {
            Some(program) => Ok(program),
            none => Ok(none.insert(OutlinedSpriteProgram::new(gl)?)),
        }
    }
}
