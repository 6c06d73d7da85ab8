//! Clips that need a mask: a stencil, or a box that is rotated or inverted.
//!
//! The members draw straight into their destination, so that every blend mode sees the true backdrop. The backdrop is
//! saved first. Afterwards the result is multiplied by the mask, and the masked-out part of the backdrop is added back.

use super::{Destination, Pipeline};
use crate::assets::shader::Wrap;
use crate::render::draw_list::{ClipMask, ClipRegion};
use crate::render::gl::{Gl, GlTexture, InternalProgram, RenderTarget, TexelFormat, UniformInput};
use crate::{PixelRect, Result};
use glam::{Affine2, Vec2};
use husk2d_shaders::exact;
use std::rc::Rc;

const SOURCE_UNIT: u32 = 0;
const STENCIL_UNIT: u32 = 1;

/// A clip, and where it falls in one destination.
pub(in crate::render) struct PlacedClip<'a> {
    pub clip: &'a ClipRegion,
    /// The pixels that the mask may cover.
    pub to: Destination<'a>,
    /// The lower left of those pixels, in the camera's viewport.
    pub corner: Vec2,
    /// The stencil, drawn offscreen with `corner` at its lower left.
    pub stencil: Option<Rc<RenderTarget>>,
}

/// In the order of `u_pass` in `clip.frag`.
#[derive(Clone, Copy)]
enum ClipPass {
    Save,
    Multiply,
    Restore,
}

impl Pipeline {
    pub const CLIP_DRAW_CALLS: usize = 3;

    pub fn save_backdrop(&mut self, gl: Gl<'_>, placed: &PlacedClip<'_>) -> Result<Rc<RenderTarget>> {
        let viewport = PixelRect::of_size(placed.to.viewport.size);
        let saved = self.pool.at_least(gl, viewport.size, TexelFormat::Color)?;
        self.bind_clip_pass(gl, placed, ClipPass::Save, &placed.to.target.texture)?;
        saved.bind(gl, viewport);
        gl.blending(None, || self.viewport_quad.draw(gl));
        Ok(saved)
    }

    pub fn restore_backdrop(&mut self, gl: Gl<'_>, placed: &PlacedClip<'_>, saved: &RenderTarget) -> Result {
        placed.to.target.bind(gl, placed.to.viewport);
        self.bind_clip_pass(gl, placed, ClipPass::Multiply, &saved.texture)?;
        gl.multiplying(|| self.viewport_quad.draw(gl));
        self.bind_clip_pass(gl, placed, ClipPass::Restore, &saved.texture)?;
        gl.adding(|| self.viewport_quad.draw(gl));
        Ok(())
    }

    fn bind_clip_pass(&mut self, gl: Gl<'_>, placed: &PlacedClip<'_>, pass: ClipPass, source: &GlTexture) -> Result {
        let stencil = placed.stencil.as_ref().map_or(source, |stencil| &stencil.texture);
        self.samplers.bind(gl, SOURCE_UNIT, source, true, [Wrap::Clamp; 2])?;
        self.samplers.bind(gl, STENCIL_UNIT, stencil, true, [Wrap::Clamp; 2])?;
        let program = match &mut self.clip_program {
            Some(program) => program,
            none => none.insert(InternalProgram::new(gl, exact::VIEWPORT_VERTEX, exact::CLIP_FRAGMENT)?),
        };
        let pixel_to_box = match placed.clip.mask {
            Some(ClipMask::Box { pixel_to_box }) => pixel_to_box * Affine2::from_translation(placed.corner),
            _ => Affine2::IDENTITY,
        };
        let inputs = [
            ("u_pass", UniformInput::Int(pass as i32)),
            ("u_source", UniformInput::Int(SOURCE_UNIT as i32)),
            ("u_stencil", UniformInput::Int(STENCIL_UNIT as i32)),
            ("u_hasStencil", UniformInput::Int(placed.stencil.is_some().into())),
            ("u_isInverted", UniformInput::Int(placed.clip.is_inverted.into())),
            ("u_origin", UniformInput::IVec2(placed.to.viewport.origin.as_ivec2())),
            ("u_pixelToBox", UniformInput::Affine(pixel_to_box)),
        ];
        program.bind(gl, inputs);
        Ok(())
    }
}
