//! Divides the screen between the controls and the pictures, on a desktop or a phone.

use crate::system;
use egui::{Rect, vec2};
use husk2d::Ctx;

/// A smaller screen has no room for a sidebar that shows every control.
const SMALLEST_WIDE: egui::Vec2 = vec2(900.0, 520.0);
const SIDEBAR_WIDTH: f32 = 280.0;
const SIDEBAR_WIDTH_FOR_FINGERS: f32 = 324.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// A sidebar on the left.
    Wide,
    /// A drawer with tabs on the right.
    Landscape,
    /// A drawer with tabs along the bottom.
    Portrait,
}

#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// The safe area.
    pub screen: Rect,
    pub arrangement: Arrangement,
    /// It does not follow the input in use, because controls must not move under a finger that has just landed.
    pub is_for_fingers: bool,
}

impl Form {
    pub fn of(cx: &Ctx) -> Self {
        Self::new(super::to_egui_rect(cx, cx.safe_area()))
    }

    pub fn new(screen: Rect) -> Self {
        let arrangement = match screen.size() {
            size if size.x >= SMALLEST_WIDE.x && size.y >= SMALLEST_WIDE.y => Arrangement::Wide,
            size if size.x > size.y => Arrangement::Landscape,
            _ => Arrangement::Portrait,
        };
        Self { screen, arrangement, is_for_fingers: arrangement != Arrangement::Wide || system::expects_touch() }
    }

    pub fn is_compact(self) -> bool {
        self.arrangement != Arrangement::Wide
    }

    /// The width of the sidebar or drawer, or its height if it lies along the bottom.
    pub fn controls_size(self) -> f32 {
        match self.arrangement {
            Arrangement::Portrait => (self.screen.height() * 0.37).min(340.0).round(),
            _ if self.is_for_fingers => SIDEBAR_WIDTH_FOR_FINGERS,
            _ => SIDEBAR_WIDTH,
        }
    }

    /// What the controls leave of the screen.
    pub fn stage(self) -> Rect {
        let screen = self.screen;
        match self.arrangement {
            Arrangement::Wide => screen.with_min_x(screen.left() + self.controls_size()),
            Arrangement::Landscape => screen.with_max_x(screen.right() - self.controls_size()),
            Arrangement::Portrait => screen.with_max_y(screen.bottom() - self.controls_size()),
        }
    }
}
