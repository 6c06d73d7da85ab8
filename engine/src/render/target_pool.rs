//! A pool of offscreen targets, which post passes, outlines and clips borrow.

use super::gl::{Gl, RenderTarget, TexelFormat};
use crate::Result;
use glam::UVec2;
use std::rc::Rc;

/// When this many targets have been used and returned in one frame, a new size evicts them all.
/// Otherwise a frame could hold a target of every size.
const IDLE_TARGETS: usize = 15;
/// Sides are rounded up to this, so that a group that moves or grows does not need a new target every frame.
const SIDE_STEP: u32 = 64;
/// An unused target is kept this many frames, for a clip that rotates through upright or an outline that blinks.
const FRAMES_KEPT: u32 = 60;

/// A borrowed target has undefined contents. Dropping the `Rc` returns it.
#[derive(Default)]
pub(super) struct TargetPool {
    targets: Vec<PooledTarget>,
    /// Whether a target was made in this frame.
    has_grown: bool,
}

struct PooledTarget {
    target: Rc<RenderTarget>,
    /// 0 in a frame that has used it.
    frames_unused: u32,
}

impl PooledTarget {
    fn is_free(&self) -> bool {
        Rc::strong_count(&self.target) == 1
    }
}

impl TargetPool {
    pub fn exactly(&mut self, gl: Gl<'_>, size: UVec2) -> Result<Rc<RenderTarget>> {
        self.take(gl, size, TexelFormat::Color, |other| other == size)
    }

    pub fn at_least(&mut self, gl: Gl<'_>, size: UVec2, format: TexelFormat) -> Result<Rc<RenderTarget>> {
        let rounded = size.map(|side| side.next_multiple_of(SIDE_STEP).min(gl.longest_texture_side()).max(side));
        self.take(gl, rounded, format, |other| other.cmpge(size).all() && other.cmple(rounded * 2).all())
    }

    pub fn end_frame(&mut self) {
        self.targets.iter_mut().for_each(|pooled| pooled.frames_unused += 1);
        // A growing pool means that sizes are changing, as in a resize. Targets of the old sizes would pile up.
        let longest = if std::mem::take(&mut self.has_grown) { 1 } else { FRAMES_KEPT };
        self.targets.retain(|pooled| pooled.frames_unused <= longest);
    }

    fn take(
        &mut self,
        gl: Gl<'_>,
        size: UVec2,
        format: TexelFormat,
        fits: impl Fn(UVec2) -> bool,
    ) -> Result<Rc<RenderTarget>> {
        let free = self.targets.iter_mut().filter(|it| it.is_free() && it.target.texture.format == format);
        let fitting = free.filter(|it| fits(it.target.texture.size));
        if let Some(pooled) = fitting.min_by_key(|it| it.target.texture.size.element_product()) {
            pooled.frames_unused = 0;
            return Ok(pooled.target.clone());
        }
        let is_idle = |pooled: &PooledTarget| pooled.is_free() && pooled.frames_unused == 0;
        if self.targets.iter().filter(|pooled| is_idle(pooled)).count() >= IDLE_TARGETS {
            self.targets.retain(|pooled| !is_idle(pooled));
        }
        let target = Rc::new(RenderTarget::new(gl, size, format)?);
        self.targets.push(PooledTarget { target: target.clone(), frames_unused: 0 });
        self.has_grown = true;
        Ok(target)
    }
}
