//! The background behind the art. A separate camera draws it, so that it does not count toward any mode's cost.

use husk2d::glam::Vec2;
use husk2d::{Camera, Color, Ctx, Filter, Image, Layer, Layers, Result, Sprite, Texture};

const CHECKER_SQUARES: u32 = 512;
const CHECKER_SIDE: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Background {
    Dark,
    Light,
    Checker,
    Meadow,
    /// For the error view.
    Grey,
}

/// The sprites that every pane's backdrop camera shares.
#[derive(Clone, Copy)]
pub struct Backdrop {
    checker: Layer,
    meadow: Layer,
    meadow_size: Vec2,
}

impl Backdrop {
    pub fn new(cx: &mut Ctx) -> Result<Self> {
        let shade = |x, y| Color::hex(if (x + y) % 2 == 0 { 0x585d6b } else { 0x464a57 });
        let squares = Texture::from_image(cx, Image::from_fn(CHECKER_SQUARES, CHECKER_SQUARES, shade)?)?;
        let checker = Sprite::new(cx, squares);
        checker.set_scale(cx, CHECKER_SIDE);
        checker.set_filter(cx, Filter::Nearest);
        let meadow = Sprite::new(cx, Texture::from_image(cx, Image::decode(husk2d_assets::MEADOW)?)?);
        let backdrop =
            Self { checker: cx.layer("CHECKER")?, meadow: cx.layer("MEADOW")?, meadow_size: meadow.size(cx) };
        checker.set_layer(cx, backdrop.checker);
        meadow.set_layer(cx, backdrop.meadow);
        Ok(backdrop)
    }

    /// Makes `camera` show `background`. `view_size` is the size of the camera's viewport, in screen units.
    pub fn set_up_camera(self, cx: &mut Ctx, camera: Camera, view_size: Vec2, background: Background) {
        let (layers, zoom) = match background {
            Background::Dark | Background::Light | Background::Grey => (Layers::NONE, 1.0),
            Background::Checker => (self.checker.into(), 1.0),
            Background::Meadow => (self.meadow.into(), (view_size / self.meadow_size).max_element()),
        };
        camera.set_position(cx, Vec2::ZERO);
        camera.set_visibility(cx, layers);
        camera.set_zoom(cx, zoom);
        let clear = match background {
            Background::Light => 0xf1eee6,
            Background::Grey => 0x2a2a2a,
            _ => 0x2b3042,
        };
        camera.set_clear_color(cx, Color::hex(clear));
    }
}
