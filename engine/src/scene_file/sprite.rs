//! The `sprite` type.

use super::field::Field;
use super::nodes::Kind;
use super::resources::Resources;
use crate::error::Result;
use crate::{Blend, Ctx, Filter, Node, Sprite, SpriteFrame};

const KEYS: &[&str] = &["image", "rect", "render_texture", "flip_x", "flip_y", "filter", "blend"];
pub(super) const KINDS: &[(&str, Kind)] = &[("sprite", Kind { own_keys: KEYS, make: sprite })];
pub(super) const FILTERS: &[(&str, Filter)] = &[("linear", Filter::Linear), ("nearest", Filter::Nearest)];
pub(super) const BLENDS: &[(&str, Blend)] =
    &[("normal", Blend::Normal), ("add", Blend::Add), ("multiply", Blend::Multiply), ("screen", Blend::Screen)];

fn sprite(cx: &mut Ctx, resources: &mut Resources, object: &Field<'_>) -> Result<Node> {
    let frame = match (object.get("image"), object.get("render_texture"), object.get_unless_null("rect")) {
        (Some(image), None, None) => resources.image(cx, &image)?.into(),
        (Some(image), None, Some(rect)) => {
            let frame = SpriteFrame::new(&resources.image(cx, &image)?, rect.numbers("[x, y, width, height]")?);
            frame.map_err(|cause| rect.blame(cause))?
        }
        (None, Some(name), None) => resources.render_texture(&name)?.into(),
        (None, Some(_), Some(rect)) => return Err(rect.error("this key is only for a sprite with an `image`")),
        _ => return Err(object.error("a sprite needs either `image` or `render_texture`")),
    };
    let sprite = Sprite::new(cx, frame);
    sprite.set_flip_x(cx, object.read("flip_x", Field::boolean)?.unwrap_or(false));
    sprite.set_flip_y(cx, object.read("flip_y", Field::boolean)?.unwrap_or(false));
    sprite.set_filter(cx, object.read("filter", |field| field.choice(FILTERS))?.unwrap_or_default());
    sprite.set_blend(cx, object.read("blend", |field| field.choice(BLENDS))?.unwrap_or_default());
    Ok(*sprite)
}
