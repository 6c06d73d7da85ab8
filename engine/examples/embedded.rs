//! Assets within the executable, which therefore runs from any folder.

use husk2d::{Config, Ctx, Result, Sprite, Texture};

fn scene(cx: &mut Ctx) -> Result {
    for file in ["meadow.png", "hero.png"] {
        Sprite::new(cx, Texture::load(cx, file)?).set_position(cx, [320.0, 180.0]);
    }
    Ok(())
}

fn main() -> Result {
    let assets = husk2d::embed!("$CARGO_MANIFEST_DIR/../assets/art");
    husk2d::run(Config::new("Embedded", 640, 360).with_assets(assets), scene)
}
