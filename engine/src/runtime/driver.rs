//! What the game asks of the renderer between frames.

use super::Ctx;
use crate::base::error::Result;
use crate::shader::Translation;
use crate::tree::{NodeId, Outline, Tree, View};
use std::rc::Rc;

/// It lets loading do its work, and meet its errors, at once, with no GL named here.
pub(crate) trait Driver {
    fn link(&self, translation: &Rc<Translation>) -> Result;
    fn longest_texture_side(&self) -> u32;
    fn texture_bytes(&self) -> usize;
    fn prepare_outline(&self, tree: &Tree, sprite: NodeId, outline: &Outline, view: &View) -> Result;
    fn outline_cache(&self) -> OutlineCache;
    fn set_outline_budget(&self, bytes: usize);
}

/// The distance fields that are kept for [outlined](crate::Node::set_outline) sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutlineCache {
    /// How many there are.
    pub fields: usize,
    /// How many were built since the engine started. If it rises every frame, the budget is too small.
    pub built: u64,
    /// The texture memory that they take.
    pub bytes: usize,
    /// The most that [`bytes`](Self::bytes) may be.
    pub budget: usize,
}

/// # Outlines
impl Ctx {
    /// What is kept for outlines.
    pub fn outline_cache(&self) -> OutlineCache {
        self.driver().outline_cache()
    }

    /// Sets the most texture memory that distance fields may take, which is 64 MiB at first.
    ///
    /// Those unused for longest make way for new ones. A sprite whose field finds no room even so is drawn as a group
    /// is, and costs as much.
    pub fn set_outline_budget(&mut self, bytes: usize) {
        self.driver().set_outline_budget(bytes);
    }

    pub(crate) fn driver(&self) -> &dyn Driver {
        &*self.asset_cache.driver
    }
}
