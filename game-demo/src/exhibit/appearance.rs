//! The outline and view settings that side-by-side panes have in common.

use super::{Background, DEFAULT_OUTLINE_COLOR};
use husk2d::glam::Vec2;
use husk2d::{Color, Filter, PixelArt};

#[derive(Clone, Copy)]
pub struct Appearance {
    /// The outline's width, in texels.
    pub width: f32,
    pub color: Color,
    pub style: ExactStyle,
    /// The camera outline measures its width in screen units. This scales it by the zoom, to match the other modes.
    pub camera_width_follows_zoom: bool,
    pub zoom: f32,
    /// The point of the subject that is shown in the middle of the pane.
    pub center: Vec2,
    pub offset: Vec2,
    pub rotation: f32,
    pub filter: Filter,
    pub background: Background,
    pub shows_errors: bool,
}

/// The options that only the exact modes support.
#[derive(Clone, Copy, Default)]
pub struct ExactStyle {
    pub softness: f32,
    pub pixel_art: Option<PixelArt>,
    pub knockout: bool,
    pub grouped: bool,
}

impl Appearance {
    /// Overrides what the error view cannot handle: it recognises the outline by its colour on grey, and its reference
    /// is always a plain round band.
    pub(super) fn as_drawn(self) -> Self {
        let style = ExactStyle { grouped: self.style.grouped, ..ExactStyle::default() };
        if self.shows_errors {
            Self { color: DEFAULT_OUTLINE_COLOR, background: Background::Grey, style, ..self }
        } else {
            self
        }
    }
}
