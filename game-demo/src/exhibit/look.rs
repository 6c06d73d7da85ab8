//! All that is the same in panes that stand side by side.

use super::{Background, INK};
use husk2d::glam::Vec2;
use husk2d::{Color, Filter, PixelArt};

#[derive(Clone, Copy)]
pub struct Look {
    /// In texels.
    pub width: f32,
    pub color: Color,
    pub style: ExactStyle,
    /// The camera outline is measured on the screen. This scales it to match the others.
    pub camera_width_follows_zoom: bool,
    pub zoom: f32,
    /// The point of the subject in the middle of the pane.
    pub center: Vec2,
    pub offset: Vec2,
    pub rotation: f32,
    pub filter: Filter,
    pub background: Background,
    pub shows_errors: bool,
}

/// What only the exact modes can do.
#[derive(Clone, Copy, Default)]
pub struct ExactStyle {
    pub softness: f32,
    pub pixel_art: Option<PixelArt>,
    pub knockout: bool,
    pub grouped: bool,
}

impl Look {
    /// The error view tells the outline from the rest by colour, and knows the truth only of a plain round band.
    pub(super) fn as_drawn(self) -> Self {
        let style = ExactStyle { grouped: self.style.grouped, ..ExactStyle::default() };
        if self.shows_errors { Self { color: INK, background: Background::Grey, style, ..self } } else { self }
    }
}
