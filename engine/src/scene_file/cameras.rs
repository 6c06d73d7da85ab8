//! The `cameras` list.

use super::outline;
use crate::base::error::Result;
use crate::scene_reader::{Field, Resources};
use crate::{Camera, Color, Ctx, Layers, Material, Outline, Rect, RenderTexture};
use glam::Vec2;

const KEYS: &[&str] = &[
    "name",
    "priority",
    "visibility",
    "clear",
    "target",
    "viewport",
    "position",
    "zoom",
    "rotation",
    "post",
    "outline",
];
/// Thirds written to a few decimals may add up to a little over 1.
const VIEWPORT_SLACK: f32 = 0.005;

/// Read in full before any is set up, so that a fault leaves the default camera as it was.
pub(super) struct Settings {
    name: Option<String>,
    priority: i32,
    visibility: Layers,
    clear: Option<Color>,
    target: Option<RenderTexture>,
    viewport: Rect,
    position: Option<Vec2>,
    zoom: f32,
    rotation: f32,
    post: Vec<Material>,
    outline: Option<Outline>,
}

pub(super) fn read(cx: &Ctx, resources: &mut Resources, list: &Field<'_>) -> Result<Vec<Settings>> {
    list.items()?.map(|camera| read_one(cx, resources, &camera)).collect()
}

fn read_one(cx: &Ctx, resources: &mut Resources, camera: &Field<'_>) -> Result<Settings> {
    camera.allow_keys(&[KEYS])?;
    let visibility = camera.read("visibility", |list| list.items()?.map(|name| resources.layer(&name)).collect())?;
    let post = match camera.get_unless_null("post") {
        Some(list) => list.items()?.map(|pass| resources.material(cx, &pass)).collect::<Result<_>>()?,
        None => Vec::new(),
    };
    Ok(Settings {
        name: camera.get_unless_null("name").map(|name| name.text().map(str::to_owned)).transpose()?,
        priority: camera.read("priority", Field::integer)?.unwrap_or(0),
        visibility: visibility.unwrap_or(Layers::ALL),
        clear: camera.get_unless_null("clear").map(|clear| clear.color()).transpose()?,
        target: camera.get_unless_null("target").map(|name| resources.render_texture(&name)).transpose()?,
        viewport: camera.read("viewport", viewport)?.unwrap_or(Rect::UNIT),
        position: camera.read("position", Field::point)?,
        zoom: camera.read("zoom", |zoom| zoom.number_that("a number above 0", |zoom| zoom > 0.0))?.unwrap_or(1.0),
        rotation: camera.read("rotation", Field::number)?.unwrap_or(0.0),
        post,
        outline: camera.get_unless_null("outline").map(|object| outline::read(&object)).transpose()?,
    })
}

fn viewport(field: &Field<'_>) -> Result<Rect> {
    let parts = field.numbers("[x, y, width, height]")?;
    let rect = Rect::from(parts);
    if rect.origin.min(rect.size).min_element() < 0.0 || rect.max().max_element() > 1.0 + VIEWPORT_SLACK {
        return Err(field.error(format!("{parts:?} is not within the target; the parts are fractions from 0 to 1")));
    }
    Ok(rect)
}

/// The default camera must be freshly reset.
pub(super) fn set_up(cx: &mut Ctx, cameras: Vec<Settings>) {
    cx.camera().set_visible(cx, !cameras.is_empty());
    for (index, settings) in cameras.into_iter().enumerate() {
        let camera = if index == 0 { cx.camera() } else { Camera::new(cx) };
        if let Some(name) = settings.name {
            camera.set_name(cx, name);
        }
        if let Some(position) = settings.position {
            camera.set_position(cx, position);
        }
        camera.set_priority(cx, settings.priority);
        camera.set_visibility(cx, settings.visibility);
        camera.set_clear_color(cx, settings.clear);
        camera.set_target(cx, settings.target.as_ref());
        camera.set_viewport(cx, settings.viewport);
        camera.set_zoom(cx, settings.zoom);
        camera.set_rotation(cx, settings.rotation);
        camera.set_outline(cx, settings.outline);
        for pass in &settings.post {
            camera.add_post_pass(cx, pass);
        }
    }
}
