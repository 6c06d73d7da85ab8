//! The `nodes` list.

use super::field::Field;
use super::json::Json;
use super::resources::Resources;
use super::{actions, outline, particles, sprite};
use crate::error::Result;
use crate::{Color, Ctx, LayerColor, LayerGradient, Node, limits};

#[rustfmt::skip]
const COMMON_KEYS: &[&str] = &[
    "type", "name", "position", "rotation", "scale", "skew", "anchor", "size", "z",
    "visible", "color", "opacity", "cascade_opacity", "layer", "material", "outline", "actions", "children",
];

/// One value of `type`.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub own_keys: &'static [&'static str],
    pub make: fn(&mut Ctx, &mut Resources, &Field<'_>) -> Result<Node>,
}

const PLAIN: Kind = Kind { own_keys: &[], make: |cx, _, _| Ok(Node::new(cx)) };
const KINDS: &[(&str, Kind)] = &[
    ("node", PLAIN),
    ("layer", Kind { own_keys: &[], make: |cx, _, _| Ok(Node::screen_sized(cx)) }),
    ("layer_color", Kind { own_keys: &[], make: |cx, _, _| Ok(*LayerColor::new(cx, Color::WHITE)) }),
    ("layer_gradient", Kind { own_keys: &["end_color", "direction"], make: gradient }),
    ("sprite", sprite::KIND),
    #[cfg(feature = "labels")]
    ("label", super::label::KIND),
    #[cfg(feature = "tile-maps")]
    ("tile_map", super::tile_map::KIND),
    ("particles", particles::KIND),
];

pub(super) fn add_all(cx: &mut Ctx, resources: &mut Resources, list: &Field<'_>, parent: Node, depth: usize) -> Result {
    for object in list.items()? {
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
        actions::start_all(cx, resources, node, &object)?;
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
        ("scale", _) => node.set_scale(cx, field.scale()?),
        ("skew", _) => node.set_skew(cx, field.point()?),
        ("anchor", _) => node.set_anchor(cx, field.point()?),
        // A label has read it already, as the box for its text.
        #[cfg(feature = "labels")]
        ("size", _) if node.as_label(cx).is_some() => {}
        ("size", _) => node.set_size(cx, field.size()?),
        ("z", _) => node.set_z(cx, field.integer()?),
        ("visible", _) => node.set_visible(cx, field.boolean()?),
        ("color", _) => node.set_color(cx, field.color()?),
        ("opacity", _) => node.set_opacity(cx, field.share()?),
        ("cascade_opacity", _) => node.set_cascades_opacity(cx, field.boolean()?),
        ("layer", _) => node.set_layer(cx, resources.layer(field)?),
        ("material", _) => node.set_material(cx, &resources.material(cx, field)?),
        ("outline", _) => node.set_outline(cx, outline::read(field)?),
        _ => {}
    }
    Ok(())
}

fn gradient(cx: &mut Ctx, _: &mut Resources, object: &Field<'_>) -> Result<Node> {
    let end = object.read("end_color", Field::color)?.unwrap_or(Color::BLACK);
    let gradient = LayerGradient::new(cx, Color::WHITE, end);
    if let Some(direction) = object.read("direction", Field::point)? {
        gradient.set_direction(cx, direction);
    }
    Ok(*gradient)
}
