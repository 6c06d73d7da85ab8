//! Clips with a soft edge.
//!
//! The members draw straight into their destination, so that every blend meets its true backdrop. What they may not
//! cover is saved before, and put back after.

use super::{Destination, Pipeline};
use crate::base::error::Result;
use crate::base::geometry::PixelRect;
use crate::render::draw_list::{Clip, Cutout};
use crate::render::gl::{Format, Gl, GlTexture, Input, OwnProgram, Target, ViewportQuad};
use crate::shader::Wrap;
use glam::{Affine2, Vec2};
use husk2d_shaders::exact;
use std::rc::Rc;

const SOURCE_UNIT: u32 = 0;
const STENCIL_UNIT: u32 = 1;

pub(super) struct Clipper {
    program: OwnProgram,
    quad: ViewportQuad,
}

/// A clip, where it meets one destination.
pub(in crate::render) struct Masking<'a> {
    pub clip: &'a Clip,
    /// The pixels that the cutout may cover.
    pub to: Destination<'a>,
    /// Where those start in the camera's viewport.
    pub corner: Vec2,
    /// The same pixels of the stencil, from its lower left.
    pub stencil: Option<Rc<Target>>,
}

/// As `clip.frag` numbers them.
#[derive(Clone, Copy)]
enum Pass {
    Save,
    Weigh,
    Restore,
}

impl Pipeline {
    pub const CLIP_DRAW_CALLS: usize = 3;

    pub fn save_backdrop(&mut self, gl: Gl<'_>, masking: &Masking<'_>) -> Result<Rc<Target>> {
        let viewport = PixelRect::of_size(masking.to.viewport.size);
        let saved = self.pool.at_least(gl, viewport.size, Format::Color)?;
        let quad = self.ready_clip_pass(gl, masking, Pass::Save, &masking.to.target.texture)?;
        saved.bind(gl, viewport);
        gl.blending(None, || quad.draw(gl));
        Ok(saved)
    }

    pub fn restore_backdrop(&mut self, gl: Gl<'_>, masking: &Masking<'_>, saved: &Target) -> Result {
        masking.to.target.bind(gl, masking.to.viewport);
        let quad = self.ready_clip_pass(gl, masking, Pass::Weigh, &saved.texture)?;
        gl.multiplying(|| quad.draw(gl));
        let quad = self.ready_clip_pass(gl, masking, Pass::Restore, &saved.texture)?;
        gl.adding(|| quad.draw(gl));
        Ok(())
    }

    fn ready_clip_pass(
        &mut self,
        gl: Gl<'_>,
        masking: &Masking<'_>,
        pass: Pass,
        source: &GlTexture,
    ) -> Result<&ViewportQuad> {
        let stencil = masking.stencil.as_ref().map_or(source, |stencil| &stencil.texture);
        self.samplers.bind(gl, SOURCE_UNIT, source, true, [Wrap::Clamp; 2])?;
        self.samplers.bind(gl, STENCIL_UNIT, stencil, true, [Wrap::Clamp; 2])?;
        let clipper = match &mut self.clipper {
            Some(clipper) => clipper,
            none => none.insert(Clipper {
                program: OwnProgram::new(gl, exact::VIEWPORT_VERTEX, exact::CLIP_FRAGMENT)?,
                quad: ViewportQuad::new(gl)?,
            }),
        };
        let pixel_to_box = match masking.clip.cutout {
            Some(Cutout::Box { pixel_to_box }) => pixel_to_box * Affine2::from_translation(masking.corner),
            _ => Affine2::IDENTITY,
        };
        let inputs = [
            ("u_pass", Input::Int(pass as i32)),
            ("u_source", Input::Int(SOURCE_UNIT as i32)),
            ("u_stencil", Input::Int(STENCIL_UNIT as i32)),
            ("u_hasStencil", Input::Int(masking.stencil.is_some().into())),
            ("u_isInverted", Input::Int(masking.clip.is_inverted.into())),
            ("u_origin", Input::IVec2(masking.to.viewport.origin.as_ivec2())),
            ("u_pixelToBox", Input::Affine(pixel_to_box)),
        ];
        clipper.program.bind(gl, inputs);
        Ok(&clipper.quad)
    }
}
