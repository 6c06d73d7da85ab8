//! Two cameras: one follows the fox, and one in a corner shows the whole meadow. Walk with the arrow keys.
//! Run it from the repository's root.

use husk2d::Vec2;
use husk2d::{Camera, Color, Config, Ctx, Key, Result, Sprite, Texture};

const SPEED: f32 = 160.0;

struct Meadow {
    hero: Sprite,
}

impl Meadow {
    fn new(cx: &mut Ctx) -> Result<Self> {
        Sprite::new(cx, Texture::load(cx, "assets/art/meadow.png")?);
        let hero = Sprite::new(cx, Texture::load(cx, "assets/art/hero.png")?);
        hero.set_y(cx, -80.0);

        let map = Camera::new(cx);
        map.set_viewport(cx, [0.73, 0.72, 0.25, 0.25]);
        map.set_clear_color(cx, Color::WHITE);
        map.set_position(cx, Vec2::ZERO);
        map.set_zoom(cx, 0.16);

        cx.on_update(Self::walk);
        cx.camera().follow(cx, hero);
        Ok(Self { hero })
    }

    fn walk(&mut self, cx: &mut Ctx) {
        let axis = |less, more| f32::from(cx.key_down(more)) - f32::from(cx.key_down(less));
        let direction = Vec2::new(axis(Key::Left, Key::Right), axis(Key::Down, Key::Up)).normalize_or_zero();
        self.hero.set_position(cx, self.hero.position(cx) + direction * SPEED * cx.dt());
    }
}

fn main() -> Result {
    husk2d::run(Config::new("Minimap", 640, 360).with_resizable(false), Meadow::new)
}
