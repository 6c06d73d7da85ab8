//! Assets embedded in the executable, so that it runs from any folder.

use husk2d::{Config, Ctx, Result, Sprite, Texture};

fn scene(cx: &mut Ctx) -> Result {
    for (file, x) in [("hero.png", 240.0), ("slime.png", 400.0)] {
        Sprite::new(cx, Texture::load(cx, file)?).set_position(cx, [x, 180.0]);
    }
    Ok(())
}

fn main() -> Result {
    let assets = husk2d::embed!("$CARGO_MANIFEST_DIR/examples/tutorial/assets");
    husk2d::run(Config::new("Embedded", 640, 360).with_resizable(false).with_assets(assets), scene)
}
