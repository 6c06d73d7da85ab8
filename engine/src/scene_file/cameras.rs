//! Reads the `cameras` list.

use super::outline;
use crate::scene_reader::{JsonField, SceneResources};
use crate::{Camera, Ctx, Layers, Rect, Result};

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
/// Thirds that are written to a few decimals may add up to a little over 1.
const VIEWPORT_TOLERANCE: f32 = 0.005;

/// Applies one camera's keys. It runs once the whole file has been read, so that an error changes no camera.
type CameraSetup = Box<dyn FnOnce(&mut Ctx, Camera)>;

pub(super) fn read(cx: &Ctx, resources: &mut SceneResources, list: &JsonField<'_>) -> Result<Vec<CameraSetup>> {
    list.items()?.map(|object| read_camera(cx, resources, &object)).collect()
}

fn read_camera(cx: &Ctx, resources: &mut SceneResources, object: &JsonField<'_>) -> Result<CameraSetup> {
    object.allow_keys(&[KEYS])?;
    let visibility = object.read("visibility", |list| list.items()?.map(|name| resources.layer(&name)).collect())?;
    let post =
        object.read_nullable("post", |list| list.items()?.map(|pass| resources.material(cx, &pass)).collect())?;
    let post: Vec<_> = post.unwrap_or_default();
    let name = object.read_nullable("name", JsonField::text)?.map(str::to_owned);
    let priority = object.read("priority", JsonField::integer)?;
    let clear = object.read_nullable("clear", JsonField::color)?;
    let target = object.read_nullable("target", |name| resources.render_texture(name))?;
    let viewport = object.read("viewport", viewport)?;
    let position = object.read("position", JsonField::point)?;
    let zoom = object.read("zoom", |zoom| zoom.number_where("a number above 0", |zoom| zoom > 0.0))?;
    let rotation = object.read("rotation", JsonField::number)?;
    let outline = object.read_nullable("outline", outline::read)?;
    Ok(Box::new(move |cx, camera| {
        if let Some(name) = name {
            camera.set_name(cx, name);
        }
        if let Some(position) = position {
            camera.set_position(cx, position);
        }
        camera.set_priority(cx, priority.unwrap_or(0));
        camera.set_visibility(cx, visibility.unwrap_or(Layers::ALL));
        camera.set_clear_color(cx, clear);
        camera.set_target(cx, target.as_ref());
        camera.set_viewport(cx, viewport.unwrap_or(Rect::UNIT));
        camera.set_zoom(cx, zoom.unwrap_or(1.0));
        camera.set_rotation(cx, rotation.unwrap_or(0.0));
        camera.set_outline(cx, outline);
        for pass in &post {
            camera.add_post_pass(cx, pass);
        }
    }))
}

fn viewport(field: &JsonField<'_>) -> Result<Rect> {
    let parts = field.numbers("[x, y, width, height]")?;
    let rect = Rect::from(parts);
    if rect.origin.min(rect.size).min_element() < 0.0 || rect.max().max_element() > 1.0 + VIEWPORT_TOLERANCE {
        return Err(field.error(format!("{parts:?} is not within the target; the parts are fractions from 0 to 1")));
    }
    Ok(rect)
}

/// Applies the first setup to the default camera, which must have just been reset, and the others to new cameras.
pub(super) fn set_up(cx: &mut Ctx, setups: Vec<CameraSetup>) {
    cx.camera().set_visible(cx, !setups.is_empty());
    for (index, setup) in setups.into_iter().enumerate() {
        let camera = if index == 0 { cx.camera() } else { Camera::new(cx) };
        setup(cx, camera);
    }
}
