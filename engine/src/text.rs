//! Fonts and text layout.

/// What an engine's labels share.
#[derive(Default)]
pub(crate) struct Fonts;
