//! A recipe as text to paste into a game or a scene file.

use super::picture::Picture;
use super::recipe::{Recipe, Setting, Shader};
use husk2d::glam::UVec2;
use husk2d::{Color, Define};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The same with a file behind each of the demo's own shaders and images, which are inside the program.
pub fn with_files(recipe: &Recipe, scratch: &Path) -> io::Result<Recipe> {
    let mut recipe = recipe.clone();
    if let Shader::Sample(sample) = recipe.shader {
        recipe.shader = Shader::File(file_with(sample.file.source.as_bytes(), recipe.path(), scratch)?);
    }
    let given = recipe
        .values
        .values_mut()
        .filter_map(|it| if let Setting::Picture(picture) = it { Some(picture) } else { None });
    for picture in given.chain([&mut recipe.picture]) {
        if let Picture::Art(art) = picture {
            *picture = Picture::File(file_with(art.png, picture.path(), scratch)?);
        }
    }
    Ok(recipe)
}

/// The repository's own if the program runs there, and else a copy that outlives the program.
fn file_with(contents: &[u8], in_repository: PathBuf, scratch: &Path) -> io::Result<PathBuf> {
    if fs::read(&in_repository).is_ok_and(|found| found == contents) {
        return Ok(in_repository);
    }
    let copy = tempfile::TempDir::with_prefix_in("husk2d-", scratch)?
        .keep()
        .join(in_repository.file_name().unwrap_or_default());
    fs::write(&copy, contents).map(|()| copy)
}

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
    let mut keys = vec![("shader", absolute(&recipe.path()))];
    keys.extend(recipe.vertex.iter().map(|path| ("vertex", absolute(path))));
    keys.extend(recipe.technique.iter().map(|name| ("technique", json!(name))));
    keys.extend((!recipe.defines.is_empty()).then(|| ("defines", Value::from_iter(defines))));
    keys.extend((!recipe.values.is_empty()).then(|| ("uniforms", Value::from_iter(uniforms))));
    // Laid out here, because serde_json would sort the keys and give each number a line.
    let lines: Vec<_> = keys.iter().map(|(key, value)| format!("\n    \"{key}\": {value}")).collect();
    let material = format!("{{{}\n  }}", lines.join(","));
    let (on_camera, on_sprite) = if post {
        (format!(", \"post\": [{material}]"), String::new())
    } else {
        (String::new(), format!(", \"material\": {material}"))
    };
    let (image, centre) = (absolute(&recipe.picture.path()), size.as_vec2() / 2.0);
    format!(
        r##"{{
  "size": {size},
  "cameras": [{{"clear": "#00000000"{on_camera}}}],
  "nodes": [{{"type": "sprite", "image": {image}, "position": {centre}{on_sprite}}}]
}}
"##
    )
}
