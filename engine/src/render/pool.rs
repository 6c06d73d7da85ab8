//! The targets that post passes, outlines and clips borrow.

use super::gl::{Format, Gl, Target};
use crate::base::error::Result;
use glam::UVec2;
use std::rc::Rc;

/// Past this many that have done their work, a new size takes their place, or a frame would hold one of every size.
const IDLE_TARGETS: usize = 15;
/// Sides are rounded up to this, so that a group that moves or grows does not need a new target every frame.
const SIDE_STEP: u32 = 64;
/// An unused target lasts so many frames, for a clip that turns through upright or an outline that blinks.
const FRAMES_KEPT: u32 = 60;

/// A target has undefined contents, and is the caller's until it lets go.
#[derive(Default)]
pub(super) struct Pool {
    targets: Vec<Pooled>,
    /// In this frame.
    has_grown: bool,
}

struct Pooled {
    target: Rc<Target>,
    /// 0 in a frame that has used it.
    frames_unused: u32,
}

impl Pooled {
    fn is_free(&self) -> bool {
        Rc::strong_count(&self.target) == 1
    }
}

impl Pool {
    pub fn exactly(&mut self, gl: Gl<'_>, size: UVec2) -> Result<Rc<Target>> {
        self.take(gl, size, Format::Color, |other| other == size)
    }

    pub fn at_least(&mut self, gl: Gl<'_>, size: UVec2, format: Format) -> Result<Rc<Target>> {
        let rounded = size.map(|side| side.next_multiple_of(SIDE_STEP).min(gl.longest_texture_side()).max(side));
        self.take(gl, rounded, format, |other| other.cmpge(size).all() && other.cmple(rounded * 2).all())
    }

    pub fn end_frame(&mut self) {
        self.targets.iter_mut().for_each(|pooled| pooled.frames_unused += 1);
        // Sizes are changing, as in a resize, and those that were left behind would pile up.
        let longest = if std::mem::take(&mut self.has_grown) { 1 } else { FRAMES_KEPT };
        self.targets.retain(|pooled| pooled.frames_unused <= longest);
    }

    fn take(&mut self, gl: Gl<'_>, size: UVec2, format: Format, fits: impl Fn(UVec2) -> bool) -> Result<Rc<Target>> {
        let suits =
            |it: &&mut Pooled| it.is_free() && it.target.texture.format == format && fits(it.target.texture.size);
        if let Some(pooled) =
            self.targets.iter_mut().filter(suits).min_by_key(|it| it.target.texture.size.element_product())
        {
            pooled.frames_unused = 0;
            return Ok(pooled.target.clone());
        }
        let is_idle = |pooled: &Pooled| pooled.is_free() && pooled.frames_unused == 0;
        if self.targets.iter().filter(|pooled| is_idle(pooled)).count() >= IDLE_TARGETS {
            self.targets.retain(|pooled| !is_idle(pooled));
        }
        let target = Rc::new(Target::new(gl, size, format)?);
        self.targets.push(Pooled { target: target.clone(), frames_unused: 0 });
        self.has_grown = true;
        Ok(target)
    }
}
