//! Reads the keys of a `sprite` node.

use crate::scene_reader::{BLENDS, FILTERS, JsonField, NodeType, SceneResources};
use crate::{Ctx, Node, Result, Sprite, SpriteFrame, SpriteSheet};

const KEYS: &[&str] = &["image", "rect", "render_texture", "sheet", "frame", "flip_x", "flip_y", "filter", "blend"];
pub(super) const NODE_TYPE: NodeType = NodeType { own_keys: KEYS, make: sprite };

fn sprite(cx: &mut Ctx, resources: &mut SceneResources, object: &JsonField<'_>) -> Result<Node> {
    let frame = frame(cx, resources, object)?;
    let sprite = Sprite::new(cx, frame);
    sprite.set_flipped_x(cx, object.read("flip_x", JsonField::boolean)?.unwrap_or(false));
    sprite.set_flipped_y(cx, object.read("flip_y", JsonField::boolean)?.unwrap_or(false));
    sprite.set_filter(cx, object.read("filter", |field| field.choice(FILTERS))?.unwrap_or_default());
    sprite.set_blend(cx, object.read("blend", |field| field.choice(BLENDS))?.unwrap_or_default());
    Ok(*sprite)
}

fn frame(cx: &Ctx, resources: &mut SceneResources, object: &JsonField<'_>) -> Result<SpriteFrame> {
    for (key, source) in [("rect", "image"), ("frame", "sheet")] {
        if let (Some(field), None) = (object.get_unless_null(key), object.get(source)) {
            return Err(field.error(format!("this key is only for a sprite that has `{source}`")));
        }
    }
    match (object.get("image"), object.get("render_texture"), object.get("sheet")) {
        (Some(image), None, None) => {
            let texture = resources.image(cx, &image)?;
            let Some(rect) = object.get_unless_null("rect") else { return Ok(texture.into()) };
            SpriteFrame::new(&texture, rect.numbers("[x, y, width, height]")?).map_err(|cause| rect.blame(cause))
        }
        (None, Some(name), None) => Ok(resources.render_texture(&name)?.into()),
        (None, None, Some(file)) => {
            let sheet = resources.file(&file, |path| SpriteSheet::load(cx, path))?;
            let name = object.require("frame")?;
            sheet.frame(name.text()?).map_err(|cause| name.blame(cause))
        }
        _ => Err(object.error("a sprite needs either `image` or `render_texture`, or `sheet` with `frame`")),
    }
}
