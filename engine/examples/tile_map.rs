//! A map from Tiled, with its objects as sprites. The arrow keys move the hero, and solid tiles block the path.
//! Run it from the repository's root.

use husk2d::{Config, Ctx, Error, Filter, Key, Result, Sprite, SpriteSheet, TileLayer, TileMap, Vec2};

const SPEED: f32 = 240.0;

struct Level {
    map: TileMap,
    terrain: TileLayer,
    hero: Sprite,
}

impl Level {
    fn new(cx: &mut Ctx) -> Result<Self> {
        let map = TileMap::load(cx, "assets/game/level1.tmx")?;
        map.set_filter(cx, Filter::Linear);
        let terrain = map.tile_layer(cx, "terrain").ok_or_else(|| Error::other("the map has no terrain"))?;

        let sheet = SpriteSheet::load(cx, "assets/game/sprites.plist")?;
        let hero = Sprite::new(cx, sheet.frame("fox_idle_0")?);
        for object in map.objects(cx, "things") {
            let sprite = match object.class() {
                "hero" => hero,
                "prop" => Sprite::new(cx, sheet.frame(object.name())?),
                _ => continue,
            };
            map.add_child(cx, sprite);
            sprite.set_anchor(cx, [0.5, 0.1]);
            stand(cx, map, sprite, object.position());
        }

        cx.on_update(Self::walk);
        Ok(Self { map, terrain, hero })
    }

    fn walk(&mut self, cx: &mut Ctx) {
        let axis = |negative, positive| f32::from(cx.key_down(positive)) - f32::from(cx.key_down(negative));
        let direction = Vec2::new(axis(Key::Left, Key::Right), axis(Key::Down, Key::Up)).normalize_or_zero();
        let next = self.hero.position(cx) + direction * SPEED * cx.dt();
        let tile = self.terrain.tile_at_point(cx, next);
        if !tile.is_some_and(|tile| self.map.tile_properties(cx, tile).is_true("solid")) {
            stand(cx, self.map, self.hero, next);
        }
        let half = cx.screen_size() / 2.0;
        cx.camera().set_position(cx, self.hero.position(cx).min(self.map.size(cx) - half).max(half));
    }
}

/// Places a sprite. Its `z` puts lower sprites in front of higher ones, and all sprites over the map's layers.
fn stand(cx: &mut Ctx, map: TileMap, sprite: Sprite, point: Vec2) {
    sprite.set_position(cx, point);
    sprite.set_z(cx, (map.size(cx).y - point.y) as i32);
}

fn main() -> Result {
    husk2d::run(Config::new("Tile map", 960, 540), Level::new)
}
