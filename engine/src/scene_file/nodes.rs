//! The `nodes` list.

use super::field::Field;
use super::json::Json;
use super::outline;
use super::resources::Resources;
use crate::error::Result;
use crate::{Blend, Color, Ctx, Filter, LayerColor, LayerGradient, Node, Sprite, SpriteFrame, limits};
use glam::Vec2;

#[rustfmt::skip]
const COMMON_KEYS: &[&str] = &[
    "type", "name", "position", "rotation", "scale", "skew", "anchor", "size", "z",
    "visible", "color", "opacity", "cascade_opacity", "layer", "material", "outline", "children",
];

/// One value of `type`.
#[derive(Clone, Copy)]
struct Kind {
    own_keys: &'static [&'static str],
    make: fn(&mut Ctx, &mut Resources, &Field<'_>) -> Result<Node>,
}

const PLAIN: Kind = Kind { own_keys: &[], make: |cx, _, _| Ok(Node::new(cx)) };
const SPRITE_KEYS: &[&str] = &["image", "rect", "render_texture", "flip_x", "flip_y", "filter", "blend"];
const KINDS: &[(&str, Kind)] = &[
    ("node", PLAIN),
    ("sprite", Kind { own_keys: SPRITE_KEYS, make: sprite }),
    ("layer", Kind { own_keys: &[], make: |cx, _, _| Ok(Node::screen_sized(cx)) }),
    ("layer_color", Kind { own_keys: &[], make: |cx, _, _| Ok(*LayerColor::new(cx, Color::WHITE)) }),
    ("layer_gradient", Kind { own_keys: &["end_color", "direction"], make: gradient }),
];
const FILTERS: &[(&str, Filter)] = &[("linear", Filter::Linear), ("nearest", Filter::Nearest)];
const BLENDS: &[(&str, Blend)] =
    &[("normal", Blend::Normal), ("add", Blend::Add), ("multiply", Blend::Multiply), ("screen", Blend::Screen)];

pub(super) fn add_all(cx: &mut Ctx, resources: &mut Resources, list: &Field<'_>, parent: Node, depth: usize) -> Result {
    for object in resources.node_items(list)? {
        if depth > limits::SCENE_FILE_DEPTH {
            return Err(object.past_limit(format!("nodes nest deeper than the limit of {}", limits::SCENE_FILE_DEPTH)));
        }
        let kind = object.read("type", |field| field.choice(KINDS))?.unwrap_or(PLAIN);
        check_keys(&object, kind)?;
        let node = (kind.make)(cx, resources, &object)?;
        parent.add_child(cx, node);
        for field in object.members()? {
            apply(cx, resources, node, &field)?;
        }
        if let Some(children) = object.get("children") {
            add_all(cx, resources, &children, node, depth + 1)?;
        }
    }
    Ok(())
}

/// A key of another type most likely means a forgotten `type`, so the error says that.
fn check_keys(object: &Field<'_>, kind: Kind) -> Result {
    object.allow_keys(&[COMMON_KEYS, kind.own_keys]).map_err(|unknown| {
        let mut others = KINDS.iter().flat_map(|(name, other)| other.own_keys.iter().map(move |key| (name, key)));
        let misplaced = others.find_map(|(name, key)| {
            let field = object.get(key).filter(|_| !kind.own_keys.contains(key))?;
            Some(field.error(format!("this key is only for a node with \"type\": \"{name}\"")))
        });
        misplaced.unwrap_or(unknown)
    })
}

/// Acts on one of the keys that every node has.
fn apply(cx: &mut Ctx, resources: &mut Resources, node: Node, field: &Field<'_>) -> Result {
    match (field.key(), field.json) {
        ("name" | "layer" | "material" | "outline", Json::Null) => {}
        ("name", _) => node.set_name(cx, field.text()?),
        ("position", _) => node.set_position(cx, field.point()?),
        ("rotation", _) => node.set_rotation(cx, field.number()?),
        ("scale", Json::Number(_)) => node.set_scale(cx, field.number()?),
        ("scale", _) => node.set_scale_xy(cx, Vec2::from(field.numbers("a number or [x, y]")?)),
        ("skew", _) => node.set_skew(cx, field.point()?),
        ("anchor", _) => node.set_anchor(cx, field.point()?),
        ("size", _) => node.set_size(cx, field.size()?),
        ("z", _) => node.set_z(cx, field.integer()?),
        ("visible", _) => node.set_visible(cx, field.boolean()?),
        ("color", _) => node.set_color(cx, field.color()?),
        ("opacity", _) => node.set_opacity(cx, field.share()?),
        ("cascade_opacity", _) => node.set_cascade_opacity(cx, field.boolean()?),
        ("layer", _) => node.set_layer(cx, resources.layer(field)?),
        ("material", _) => node.set_material(cx, &resources.material(cx, field)?),
        ("outline", _) => node.set_outline(cx, outline::read(field)?),
        _ => {}
    }
    Ok(())
}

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

fn gradient(cx: &mut Ctx, _: &mut Resources, object: &Field<'_>) -> Result<Node> {
    let end = object.read("end_color", Field::color)?.unwrap_or(Color::BLACK);
    let gradient = LayerGradient::new(cx, Color::WHITE, end);
    if let Some(direction) = object.read("direction", Field::point)? {
        gradient.set_direction(cx, direction);
    }
    Ok(*gradient)
}
