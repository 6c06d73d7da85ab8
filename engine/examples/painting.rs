//! Paint with the left mouse button. C clears the painting, S saves it, and F12 saves a screenshot.

use husk2d::{Camera, Color, Config, Ctx, Image, Key, Layer, MouseButton, RenderTexture, Result, Sprite, Texture};

const BRUSH_SIDE: u32 = 24;

struct Easel {
    painting: RenderTexture,
    brush: Sprite,
    bristles: Texture,
}

impl Easel {
    fn new(cx: &mut Ctx) -> Result<Self> {
        let bristles = Texture::from_image(cx, Image::from_fn(BRUSH_SIDE, BRUSH_SIDE, |_, _| Color::TRANSPARENT)?)?;
        let brush = Sprite::new(cx, &bristles);

        let painting = RenderTexture::new(cx).persistent();
        let paint = cx.layer("paint")?;
        brush.set_layer(cx, paint);

        let painter = Camera::new(cx);
        painter.set_target(cx, &painting);
        painter.set_visibility(cx, paint);
        painter.set_priority(cx, -1);

        cx.camera().set_visibility(cx, Layer::DEFAULT);
        Sprite::new(cx, &painting).set_anchor(cx, [0.0, 0.0]);

        cx.on_update(Self::move_brush);
        cx.on_update(Self::read_keys);
        Ok(Self { painting, brush, bristles })
    }

    fn move_brush(&mut self, cx: &mut Ctx) -> Result {
        self.brush.set_visible(cx, cx.mouse_down(MouseButton::Left));
        self.brush.set_position(cx, cx.pointer().unwrap_or_default());

        let color = Color::RED.lerp(Color::BLUE, cx.time().sin().abs() as f32);
        let speckles = Image::from_fn(BRUSH_SIDE, BRUSH_SIDE, |x, y| color.with_alpha(f32::from((x * y) % 5 == 1)))?;
        self.bristles.set_pixels(speckles.bytes())?;
        self.bristles.set_pixels_in([11, 11], [2, 2], &[255; 2 * 2 * 4])
    }

    fn read_keys(&mut self, cx: &mut Ctx) -> Result {
        if cx.key_pressed(Key::C) {
            self.painting.clear();
        }
        if cx.key_pressed(Key::S) {
            self.painting.read(cx)?.save_png("painting.png")?;
        }
        if cx.key_pressed(Key::F12) {
            cx.screenshot()?.save_png("screenshot.png")?;
        }
        Ok(())
    }
}

fn main() -> Result {
    husk2d::run(Config::new("Painting", 640, 360).with_resizable(false), Easel::new)
}
