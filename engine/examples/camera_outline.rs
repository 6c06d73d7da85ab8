//! The camera outline, built by hand from a layer, a second camera, a render texture and two post passes.
//! `CameraOutline::new` does the same in one call. Run it from the repository's root, and click a tree.

use husk2d::{Camera, Color, Config, Ctx, Material, MouseButton, Program, RenderTexture, Result, Sprite, Texture};

fn scene(cx: &mut Ctx) -> Result {
    let outlined = cx.layer("OUTLINE")?;
    let edge = RenderTexture::new(cx);

    // First, a camera that sees only that layer draws into the texture, and its post pass keeps only the edge.
    let find_edge = Material::new(&Program::load_file(cx, "shaders/camera-outline.frag")?);
    find_edge.set("_OutlineSize", 3.0 * cx.pixel_ratio());
    find_edge.set("_OutlineColor", Color::GREEN);
    let mask_camera = Camera::new(cx);
    mask_camera.set_priority(cx, -1);
    mask_camera.set_visibility(cx, outlined);
    mask_camera.set_clear_color(cx, Color::TRANSPARENT);
    mask_camera.set_target(cx, &edge);
    mask_camera.add_post_pass(cx, &find_edge);

    // Then the main camera draws everything, and its post pass composites the edge on top.
    let composite = Material::new(&Program::load_file(cx, "shaders/blit-blend.frag")?);
    composite.set("_BlendTex", &edge);
    cx.camera().add_post_pass(cx, &composite);

    let meadow = Sprite::new(cx, Texture::load(cx, "assets/art/meadow.png")?);
    meadow.set_anchor(cx, [0.0, 0.0]);
    let texture = Texture::load(cx, "assets/art/tree.png")?;
    let trees = [280.0, 480.0, 680.0].map(|x| {
        let tree = Sprite::new(cx, &texture);
        tree.set_position(cx, [x, 200.0]);
        tree
    });
    trees[1].set_layer(cx, outlined);

    cx.on_update(move |_: &mut (), cx| {
        meadow.set_scale(cx, (cx.screen_size() / meadow.size(cx)).max_element());
        let Some(click) = cx.pointer().filter(|_| cx.mouse_pressed(MouseButton::Left)) else { return };
        let point = cx.camera().screen_to_world(cx, click);
        if let Some(tree) = trees.iter().find(|tree| tree.contains(cx, point)) {
            tree.set_layer(cx, tree.layer(cx).is_none().then_some(outlined));
        }
    });
    Ok(())
}

fn main() -> Result {
    husk2d::run(Config::new("Camera outline", 960, 540), scene)
}
