//! Draws a scene transition: mixes the old scene's last picture with the new scene.

use super::gl::{Gl, GlBlend, RenderTarget, TexelFormat, UniformInput};
use super::pipeline::{Destination, Pipeline};
use crate::base::TransitionMix;
use crate::{Filter, Result};
use glam::Vec2;
use std::mem;

/// It lasts as long as one transition.
pub(super) struct TransitionPass {
    old_scene: RenderTarget,
    /// The mix is drawn into this, which then swaps with the screen.
    spare: Option<RenderTarget>,
}

impl TransitionPass {
    pub fn new(gl: Gl<'_>, screen: &RenderTarget) -> Result<Self> {
        let old_scene = RenderTarget::new(gl, screen.texture.size, TexelFormat::Color)?;
        screen.copy_to(gl, Some(&old_scene), old_scene.texture.size, glam::IVec2::ZERO, 1);
        Ok(Self { old_scene, spare: None })
    }

    /// `screen` holds the new scene before the call, and the mix after it.
    pub fn mix_into(
        &mut self,
        gl: Gl<'_>,
        pipeline: &mut Pipeline,
        screen: &mut RenderTarget,
        mix: &TransitionMix,
    ) -> Result {
        let size = screen.texture.size;
        let mixed = match self.spare.take().filter(|spare| spare.texture.size == size) {
            Some(spare) => spare,
            None => RenderTarget::new(gl, size, TexelFormat::Color)?,
        };
        // Whole-pixel offsets keep both pictures sharp. Both move by the same rounding, so that no gap opens.
        let old_offset = (mix.old_offset * size.as_vec2()).round() / size.as_vec2();
        let uniforms = [
            ("u_old", UniformInput::Int(0)),
            ("u_new", UniformInput::Int(1)),
            ("u_pixel", UniformInput::Vec2(size.as_vec2().recip())),
            ("u_oldOffset", UniformInput::Vec2(old_offset)),
            ("u_newOffset", UniformInput::Vec2(mix.new_offset + old_offset - mix.old_offset)),
            ("u_weights", UniformInput::Vec2(Vec2::new(mix.old_weight, mix.new_weight))),
            ("u_color", UniformInput::Vec4(mix.color)),
        ];
        pipeline.bind_textures(gl, [&self.old_scene.texture, &screen.texture], Filter::Linear)?;
        pipeline.viewport_program(gl, husk2d_shaders::TRANSITION_FRAGMENT)?.bind(gl, uniforms);
        pipeline.fill(gl, Destination::whole(&mixed), GlBlend::Replace);
        self.spare = Some(mem::replace(screen, mixed));
        Ok(())
    }
}
