//! The picture that the workbench saves: the result at the image's own size, over transparency, as `--out` draws it.

use super::preview::Shading;
use husk2d::glam::Vec2;
use husk2d::{Camera, Color, Ctx, Filter, Image, RenderTexture, Result, Sprite, Texture};

/// It lives for one frame: an update makes it, the frame draws it, and the overlay reads it.
pub struct Snapshot {
    camera: Camera,
    sprite: Sprite,
    target: RenderTexture,
}

impl Snapshot {
    pub fn new(cx: &mut Ctx, texture: &Texture, shading: Shading<'_>, filter: Filter) -> Result<Self> {
        let layer = cx.layer("SNAPSHOT")?;
        let size = texture.size(cx);
        let target = RenderTexture::with_size(cx, size)?;
        let center: Vec2 = size.as_vec2() / 2.0;
        let camera = Camera::new(cx);
        camera.set_target(cx, &target);
        camera.set_view_size(cx, size.as_vec2());
        camera.set_position(cx, center);
        camera.set_visibility(cx, layer);
        camera.set_clear_color(cx, Color::TRANSPARENT);
        let sprite = Sprite::new(cx, texture);
        sprite.set_layer(cx, layer);
        sprite.set_position(cx, center);
        sprite.set_filter(cx, filter);
        match shading {
            Shading::Plain => {}
            Shading::Sprite(material) => sprite.set_material(cx, material),
            Shading::Post(material) => camera.add_post_pass(cx, material),
        }
        Ok(Self { camera, sprite, target })
    }

    pub fn read(self, cx: &mut Ctx) -> Result<Image> {
        self.camera.remove(cx);
        self.sprite.remove(cx);
        self.target.read(cx)
    }
}
