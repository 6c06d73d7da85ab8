//! Setting a node's outline, and building its distance field ahead of time.

use crate::base::warn;
use crate::{Ctx, Node, Outline, Result, Sprite};
use std::mem;

/// # Outline
impl Node {
    /// Its outline, if it has one.
    #[track_caller]
    pub fn outline(self, cx: &Ctx) -> Option<Outline> {
        cx.tree.get(self.0).outline().cloned()
    }

    /// Sets its outline, or removes it with `None`. It is cheap enough to call every frame.
    ///
    /// The outline is drawn at the node's place in the draw order, and the two fade as one picture. A node that draws
    /// nothing itself gets one outline around its descendants, and a [`Camera`](crate::Camera) one around all that it
    /// draws. A node with a material is outlined by what the material draws.
    ///
    /// An outline that [`try_set_outline`](Self::try_set_outline) would refuse changes nothing. The error is logged as
    /// a warning, once for each node.
    ///
    /// ```
    /// # use husk2d::{Color, Config, Headless, LayerColor, Outline};
    /// # Headless::new(Config::new("", 8, 8), |cx| {
    /// # let hero = LayerColor::new(cx, Color::RED);
    /// hero.set_outline(cx, Outline::new(12.0, Color::WHITE));
    /// # Ok(()) })?;
    /// # Ok::<(), husk2d::Error>(())
    /// ```
    #[track_caller]
    #[doc(alias = "enableOutline", alias = "enableGlow")]
    pub fn set_outline(self, cx: &mut Ctx, outline: impl Into<Option<Outline>>) {
        if let Err(fault) = self.try_set_outline(cx, outline)
            && !mem::replace(&mut cx.tree.edit_own(self.0).rare_mut().was_warned_of_outline, true)
        {
            warn(format!("{}: {fault}", std::panic::Location::caller()));
        }
    }

    /// As [`set_outline`](Self::set_outline), for values from outside the program.
    ///
    /// # Errors
    /// If the width is negative, not finite or past the [limit](crate::limits::OUTLINE_WIDTH), the colour is not finite,
    /// or the threshold or softness is not from 0 to 1. Nothing then changes.
    #[track_caller]
    pub fn try_set_outline(self, cx: &mut Ctx, outline: impl Into<Option<Outline>>) -> Result {
        let outline = outline.into();
        outline.as_ref().map_or(Ok(()), Outline::check)?;
        cx.tree.set_outline(self.0, outline);
        Ok(())
    }
}

impl Sprite {
    /// Builds the distance field that `outline` would need on this sprite now, so that no later frame stalls on it.
    ///
    /// The field is for the sprite's current frame and filter, at the size that the [default camera](Ctx::camera) shows.
    /// Other sprites of that frame share it, in any colour, if their threshold and pixel-art shape are the same, they
    /// are no more magnified, and their outline is no wider in texels. So for an outline that grows, pass its widest.
    /// Nothing is built for a sprite that would use no field, such as one with a material.
    ///
    /// # Errors
    /// As for [`try_set_outline`](Node::try_set_outline), or if the driver is out of memory.
    #[track_caller]
    pub fn prepare_outline(self, cx: &Ctx, outline: &Outline) -> Result {
        outline.check()?;
        cx.gpu.prepare_outline(&cx.tree, Node::from(self).0, outline, &cx.camera().view(cx))
    }
}
