//! Sets GL's blend state.

use super::Gl;
use crate::BlendFactor;
use crate::assets::shader::{BlendEquation, BlendState};
use glow::HasContext;

/// How a draw call's output combines with its target.
#[derive(Clone, Copy)]
pub(crate) enum GlBlend {
    Replace,
    /// The state applies to red, green and blue. Alpha always blends as "source over".
    Color(BlendState),
    /// The source and destination factors, for all four channels.
    AllChannels(BlendFactor, BlendFactor),
}

impl Gl<'_> {
    /// Runs `draw` with `blend` set.
    pub fn blending<T>(self, blend: GlBlend, draw: impl FnOnce() -> T) -> T {
        let api = self.api;
        let mut color_mask = None;
        // SAFETY: the context is current, and these calls take no pointer.
        unsafe {
            match blend {
                GlBlend::Replace => api.disable(glow::BLEND),
                GlBlend::Color(state @ BlendState { source, destination, constant: [r, g, b, a], .. }) => {
                    let [source, destination] = allowed_pair([source, destination]);
                    api.enable(glow::BLEND);
                    api.blend_func_separate(factor(source), factor(destination), glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
                    api.blend_equation_separate(equation(state.equation), glow::FUNC_ADD);
                    api.blend_color(r, g, b, a);
                    color_mask = Some(state.mask).filter(|mask| mask.contains(&false));
                }
                GlBlend::AllChannels(source, destination) => {
                    api.enable(glow::BLEND);
                    api.blend_func(factor(source), factor(destination));
                    api.blend_equation(glow::FUNC_ADD);
                }
            }
            color_mask.inspect(|&[r, g, b, a]| api.color_mask(r, g, b, a));
            let drawn = draw();
            // Clears obey the mask too, so it must not stay set.
            color_mask.inspect(|_| api.color_mask(true, true, true, true));
            drawn
        }
    }
}

/// WebGL refuses the constant's colour on one side with its alpha on the other, so there the colour stands for both.
fn allowed_pair(factors: [BlendFactor; 2]) -> [BlendFactor; 2] {
    use BlendFactor::{ConstantAlpha, ConstantColor, OneMinusConstantAlpha, OneMinusConstantColor};
    let has_color = factors.contains(&ConstantColor) || factors.contains(&OneMinusConstantColor);
    factors.map(|factor| match factor {
        ConstantAlpha if cfg!(target_arch = "wasm32") && has_color => ConstantColor,
        OneMinusConstantAlpha if cfg!(target_arch = "wasm32") && has_color => OneMinusConstantColor,
        other => other,
    })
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
