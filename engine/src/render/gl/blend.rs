//! How what is drawn combines with the target.

use super::Gl;
use crate::BlendFactor;
use crate::assets::shader::{BlendEquation, BlendState};
use glow::HasContext;

impl Gl<'_> {
    /// Runs `draw` under `state`. `None` replaces the target's pixels.
    pub fn blending<T>(self, state: Option<BlendState>, draw: impl FnOnce() -> T) -> T {
        let mask = state.map(|state| state.mask).filter(|mask| mask.contains(&false));
        // SAFETY: the context is current, and these calls take no pointer.
        unsafe {
            if let Some(BlendState { source, destination, equation: combine, constant: [r, g, b, a], .. }) = state {
                self.api.enable(glow::BLEND);
                self.api.blend_func_separate(factor(source), factor(destination), glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
                self.api.blend_equation_separate(equation(combine), glow::FUNC_ADD);
                self.api.blend_color(r, g, b, a);
            } else {
                self.api.disable(glow::BLEND);
            }
        }
        // Clears obey the mask too, so it is not left set.
        mask.inspect(|mask| self.set_color_mask(*mask));
        let drawn = draw();
        mask.inspect(|_| self.set_color_mask([true; 4]));
        drawn
    }

    /// Runs `draw` so that all four channels of the target are multiplied by its output.
    pub fn multiplying(self, draw: impl FnOnce()) {
        self.blending_alpha_alike(glow::ZERO, glow::SRC_COLOR, draw);
    }

    /// Runs `draw` so that its output is added to all four channels of the target.
    pub fn adding(self, draw: impl FnOnce()) {
        self.blending_alpha_alike(glow::ONE, glow::ONE, draw);
    }

    fn blending_alpha_alike(self, source: u32, destination: u32, draw: impl FnOnce()) {
        // SAFETY: the context is current, and these calls take no pointer.
        unsafe {
            self.api.enable(glow::BLEND);
            self.api.blend_func(source, destination);
            self.api.blend_equation(glow::FUNC_ADD);
        }
        draw();
    }

    fn set_color_mask(self, [r, g, b, a]: [bool; 4]) {
        // SAFETY: the context is current, and this call takes no pointer.
        unsafe { self.api.color_mask(r, g, b, a) }
    }
}

fn factor(factor: BlendFactor) -> u32 {
    match factor {
        BlendFactor::Zero => glow::ZERO,
        BlendFactor::One => glow::ONE,
        BlendFactor::SourceAlpha => glow::SRC_ALPHA,
        BlendFactor::OneMinusSourceAlpha => glow::ONE_MINUS_SRC_ALPHA,
        BlendFactor::SourceColor => glow::SRC_COLOR,
        BlendFactor::OneMinusSourceColor => glow::ONE_MINUS_SRC_COLOR,
        BlendFactor::DestinationAlpha => glow::DST_ALPHA,
        BlendFactor::OneMinusDestinationAlpha => glow::ONE_MINUS_DST_ALPHA,
        BlendFactor::DestinationColor => glow::DST_COLOR,
        BlendFactor::OneMinusDestinationColor => glow::ONE_MINUS_DST_COLOR,
        BlendFactor::ConstantAlpha => glow::CONSTANT_ALPHA,
        BlendFactor::OneMinusConstantAlpha => glow::ONE_MINUS_CONSTANT_ALPHA,
        BlendFactor::ConstantColor => glow::CONSTANT_COLOR,
        BlendFactor::OneMinusConstantColor => glow::ONE_MINUS_CONSTANT_COLOR,
        BlendFactor::SourceAlphaSaturate => glow::SRC_ALPHA_SATURATE,
        _ => unreachable!("the shaders crate is pinned to this version, and has no other factor"),
    }
}

fn equation(equation: BlendEquation) -> u32 {
    match equation {
        BlendEquation::Add => glow::FUNC_ADD,
        BlendEquation::Subtract => glow::FUNC_SUBTRACT,
        BlendEquation::ReverseSubtract => glow::FUNC_REVERSE_SUBTRACT,
        BlendEquation::Min => glow::MIN,
        BlendEquation::Max => glow::MAX,
    }
}
