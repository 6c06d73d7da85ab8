//! Mixes the last picture of one scene with the next scene.

use super::gl::{Format, Gl, Input, OwnProgram, Samplers, Target, ViewportQuad};
use crate::base::error::Result;
use crate::base::transition::Mix;
use crate::shader::Wrap;
use glam::Vec2;
use std::mem;

/// It lasts as long as one transition.
pub(super) struct TransitionPass {
    old_scene: Target,
    spare: Option<Target>,
    program: OwnProgram,
    quad: ViewportQuad,
    samplers: Samplers,
}

impl TransitionPass {
    pub fn new(gl: Gl<'_>, screen: &Target) -> Result<Self> {
        let old_scene = Target::new(gl, screen.texture.size, Format::Color)?;
        screen.copy_to(gl, Some(&old_scene), old_scene.texture.size, glam::IVec2::ZERO);
        let program = OwnProgram::new(gl, husk2d_shaders::exact::VIEWPORT_VERTEX, husk2d_shaders::TRANSITION_FRAGMENT)?;
        Ok(Self { old_scene, spare: None, program, quad: ViewportQuad::new(gl)?, samplers: Samplers::default() })
    }

    /// `screen` holds the new scene, and is given the mix.
    pub fn mix_into(&mut self, gl: Gl<'_>, screen: &mut Target, mix: &Mix) -> Result {
        let size = screen.texture.size;
        let mixed = match self.spare.take().filter(|spare| spare.texture.size == size) {
            Some(spare) => spare,
            None => Target::new(gl, size, Format::Color)?,
        };
        for (unit, picture) in (0..).zip([&self.old_scene, screen]) {
            self.samplers.bind(gl, unit, &picture.texture, false, [Wrap::Clamp; 2])?;
        }
        // Whole pixels keep both pictures sharp, and rounding one offset alone keeps them edge to edge.
        let old_offset = (mix.old_offset * size.as_vec2()).round() / size.as_vec2();
        let inputs = [
            ("u_old", Input::Int(0)),
            ("u_new", Input::Int(1)),
            ("u_pixel", Input::Vec2(size.as_vec2().recip())),
            ("u_oldOffset", Input::Vec2(old_offset)),
            ("u_newOffset", Input::Vec2(mix.new_offset + old_offset - mix.old_offset)),
            ("u_weights", Input::Vec2(Vec2::new(mix.old_weight, mix.new_weight))),
            ("u_color", Input::Vec4(mix.color)),
        ];
        self.program.bind(gl, inputs);
        mixed.bind(gl, mixed.whole());
        gl.blending(None, || self.quad.draw(gl));
        self.spare = Some(mem::replace(screen, mixed));
        Ok(())
    }
}
