//! A recipe as text to paste into a game or a scene file.

use super::recipe::{Recipe, Setting};
use husk2d::glam::UVec2;
use husk2d::{Color, Define};
use serde_json::{Map, Value, json};
use std::path::Path;

pub fn rust(recipe: &Recipe, post: bool) -> String {
    let quoted = |path: &Path| format!("{:?}", path.to_string_lossy());
    let mut source = vec![format!("ProgramSource::file({})", quoted(&recipe.path()))];
    source.extend(recipe.vertex.iter().map(|path| format!(".with_vertex_file({})", quoted(path))));
    source.extend(recipe.technique.iter().map(|name| format!(".with_technique({name:?})")));
    source.extend(recipe.defines.iter().map(|(name, value)| match value {
        Define::Flag(on) => format!(".with_define({name:?}, {on})"),
        Define::Number(number) => format!(".with_define({name:?}, {number})"),
        other => format!(".with_define({name:?}, {:?})", other.to_string()),
    }));
    let separator = if source.len() > 1 { "\n    " } else { "" };
    let mut lines = vec![
        format!("let program = {}{separator}.load(cx)?;", source.join(separator)),
        "let material = Material::new(&program);".to_owned(),
    ];
    for (name, setting) in &recipe.values {
        let value = match setting {
            Setting::Numbers(numbers) if numbers.len() == 1 => format!("{:?}", numbers[0]),
            Setting::Numbers(numbers) => format!("{numbers:?}"),
            Setting::Color(Color { r, g, b, a }) => format!("Color::new({r:?}, {g:?}, {b:?}, {a:?})"),
            Setting::Picture(picture) => format!("Texture::load(cx, {})?", quoted(&picture.path())),
        };
        lines.push(format!("material.set({name:?}, {value});"));
    }
    lines.push(format!("let sprite = Sprite::new(cx, Texture::load(cx, {})?);", quoted(&recipe.picture.path())));
    lines.push("sprite.set_position(cx, cx.screen_size() / 2.0);".to_owned());
    lines.push(
        if post { "cx.camera().add_post_pass(cx, &material);" } else { "sprite.set_material(cx, &material);" }
            .to_owned(),
    );
    lines.join("\n") + "\n"
}

/// A whole scene that draws what `--out` does. Its paths are absolute, so that it can be saved anywhere.
pub fn scene(recipe: &Recipe, post: bool, size: UVec2) -> String {
    let absolute = |path: &Path| json!(std::path::absolute(path).as_deref().unwrap_or(path).to_string_lossy());
    let defines = recipe.defines.iter().map(|(name, value)| match value {
        Define::Flag(on) => (name, json!(on)),
        Define::Number(number) => (name, json!(number)),
        other => (name, json!(other.to_string())),
    });
    let uniforms = recipe.values.iter().map(|(name, setting)| match setting {
        Setting::Numbers(numbers) if numbers.len() == 1 => (name, json!(numbers[0])),
        Setting::Numbers(numbers) => (name, json!(numbers)),
        Setting::Color(color) => (name, json!(format!("#{:08x}", u32::from_be_bytes(color.to_bytes())))),
        Setting::Picture(picture) => (name, json!({"image": absolute(&picture.path())})),
    });
    let mut material = Map::from_iter([("shader".to_owned(), absolute(&recipe.path()))]);
    material.extend(recipe.vertex.iter().map(|path| ("vertex".to_owned(), absolute(path))));
    material.extend(recipe.technique.iter().map(|name| ("technique".to_owned(), json!(name))));
    material.extend((!recipe.defines.is_empty()).then(|| ("defines".to_owned(), Value::from_iter(defines))));
    material.extend((!recipe.values.is_empty()).then(|| ("uniforms".to_owned(), Value::from_iter(uniforms))));

    let centre = (size.as_vec2() / 2.0).to_array();
    let mut sprite = json!({"type": "sprite", "image": absolute(&recipe.picture.path()), "position": centre});
    let mut camera = json!({"clear": "#00000000"});
    if post {
        camera["post"] = json!([material]);
    } else {
        sprite["material"] = material.into();
    }
    format!("{:#}\n", json!({"size": size.to_array(), "cameras": [camera], "nodes": [sprite]}))
}
