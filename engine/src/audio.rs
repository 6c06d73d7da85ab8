//! Sounds and their mixing.

pub(crate) struct Audio;

impl Audio {
    /// For `Headless`.
    pub fn captured() -> Self {
        Self
    }

    /// Called after each frame's updates, with the unscaled time that passed.
    pub fn advance(&mut self, _dt: f32) {}
}
