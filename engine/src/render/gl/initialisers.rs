//! Has the driver work out the initial values of a shader's uniforms.

use super::{Gl, GlBlend, InternalProgram, RenderTarget, TexelFormat, ViewportQuad};
use crate::Result;
use crate::assets::shader::UniformSlot;
use glam::UVec2;
use husk2d_shaders::InitialiserProbe;

/// Gives each of the probe's uniforms its default, unless an effect's property has. This draws, so it changes bindings.
pub(super) fn set_defaults(gl: Gl<'_>, probe: &InitialiserProbe, slots: &[UniformSlot]) -> Result {
    let probed = probe.slots.iter().map(|&slot| &slots[slot]);
    if probed.clone().all(|slot| slot.default.get().is_some()) {
        return Ok(());
    }
    let rows = probed.clone().map(UniformSlot::capacity).sum::<usize>().div_ceil(InitialiserProbe::WIDTH);
    let size = UVec2::new(InitialiserProbe::WIDTH as u32, rows as u32);
    let mut program = InternalProgram::over_viewport(gl, &probe.fragment)?;
    gl.reset();
    let target = RenderTarget::new(gl, size, TexelFormat::IntegerPair)?;
    let quad = ViewportQuad::new(gl)?;
    program.bind(gl, []);
    target.bind(gl, target.whole());
    gl.blending(GlBlend::Replace, || quad.draw(gl));

    let texels = target.read_integers(gl)?;
    let mut words = texels.iter().map(|&[low, high, ..]| (high << 16 | low & 0xffff).cast_unsigned());
    for slot in probed {
        let value = words.by_ref().take(slot.capacity()).collect();
        slot.default.get_or_init(|| value);
    }
    Ok(())
}
