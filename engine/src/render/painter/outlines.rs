//! The painter's share of the exact outline.

use super::{Destination, Pipeline, premultiplied_blend};
use crate::assets::Filter;
use crate::base::error::Result;
use crate::base::geometry::{Bounds, Screen};
use crate::render::batch::Batch;
use crate::render::gl::{Gl, Target};
use crate::render::outline::{Flooded, Group, SpritePainter};
use crate::render::page::Page;
use crate::render::textures::Alpha;
use crate::runtime::DrawStats;
use crate::shader::Wrap;
use glam::Affine2;
use std::rc::Rc;

impl Pipeline {
    pub fn paint_outlined(
        &mut self,
        gl: Gl<'_>,
        screen: &Screen,
        to: Destination<'_>,
        batch: &Batch,
        page: Option<&Page>,
        world_to_clip: Affine2,
    ) -> Result<DrawStats> {
        let art = self.textures.source(gl, &batch.source, Alpha::Premultiplied, screen)?;
        // Quads with no band make nothing of what they read as a field.
        let (fields, clamp) = (page.map_or(art.texture(), |page| &page.texture), [Wrap::Clamp; 2]);
        self.samplers.bind(gl, SpritePainter::ART_UNIT, art.texture(), batch.filter == Filter::Nearest, clamp)?;
        self.samplers.bind(gl, SpritePainter::FIELD_UNIT, fields, false, clamp)?;
        to.target.bind(gl, to.viewport);
        let (painter, blend) = (self.sprite_painter(gl)?, Some(premultiplied_blend(batch.blend)));
        let draw_calls = gl.blending(blend, || painter.draw(gl, batch.quads.clone(), world_to_clip, fields.size));
        Ok(DrawStats { draw_calls, quads: batch.quads.len(), ..DrawStats::default() })
    }

    pub fn flood_group(&mut self, gl: Gl<'_>, group: &Group, picture: Rc<Target>) -> Result<Flooded> {
        self.flooder.flood(gl, &mut self.pool, &mut self.samplers, group, picture)
    }

    /// `region` is the part of the camera's viewport that `to` holds.
    pub fn finish_group(
        &mut self,
        gl: Gl<'_>,
        group: &Group,
        flooded: Flooded,
        to: Destination<'_>,
        region: Bounds,
    ) -> Result {
        self.flooder.finish(gl, &mut self.samplers, group, flooded, to, region)
    }

    pub(super) fn sprite_painter(&mut self, gl: Gl<'_>) -> Result<&mut SpritePainter> {
        match &mut self.outlined {
            Some(painter) => Ok(painter),
            none => Ok(none.insert(SpritePainter::new(gl)?)),
        }
    }
}
