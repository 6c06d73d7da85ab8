//! Measures the canvas. That is done for each frame, since no one event tells of every change of box, zoom or display.

use super::window;
use crate::base::{SafeMargins, Screen, host};
use glam::{DVec2, UVec2, Vec2};
use web_sys::HtmlCanvasElement;

#[derive(Clone, Copy)]
pub(super) struct CanvasSize {
    pub screen: Screen,
    pub safe_margins: SafeMargins,
}

/// `None` if the canvas has no area. A page cannot be kept from shrinking, so below `min_size` the units shrink instead.
pub(super) fn measure(canvas: &HtmlCanvasElement, min_size: UVec2) -> Option<CanvasSize> {
    let rect = canvas.get_bounding_client_rect();
    let device_ratio = window().device_pixel_ratio();
    // A browser snaps each edge to a pixel. A buffer of any other size would be resampled, and blur.
    let snap = |x, y| (DVec2::new(x, y) * device_ratio).round();
    let pixels = (snap(rect.right(), rect.bottom()) - snap(rect.left(), rect.top())).as_uvec2();
    if pixels.min_element() == 0 {
        return None;
    }
    let pixel_ratio = (pixels.as_vec2() / min_size.as_vec2()).min_element().min(device_ratio as f32);
    let insets = host::safe_insets();
    let to_units = |css_pixels| Vec2::from_slice(css_pixels) * device_ratio as f32 / pixel_ratio;
    Some(CanvasSize {
        screen: Screen { size: pixels.as_vec2() / pixel_ratio, pixels, pixel_ratio },
        safe_margins: SafeMargins { lower_left: to_units(&insets[..2]), upper_right: to_units(&insets[2..]) },
    })
}
