//! The `shader` command.

use super::picture::{self, Picture};
use super::recipe::{Partner, Recipe, Shader};
use super::{Workbench, gallery};
use crate::cli::ShaderOptions;
use husk2d::{Color, Config, Error, Headless, Image, Result, ShaderStage, Sprite, TranslatedStage};
use std::path::{Path, PathBuf};
use std::{fs, io};
use tempfile::NamedTempFile;

pub fn run(options: ShaderOptions) -> Result {
    let mut recipe = match &options.file {
        Some(file) => Recipe::new(Shader::File(file.clone()), Picture::Art(picture::FOX)),
        None => gallery::FIRST.recipe(),
    };
    recipe.picture = options.image.map_or(recipe.picture, Picture::File);
    (recipe.vertex, recipe.technique, recipe.post) = (options.vertex, options.technique, options.post.then_some(true));
    recipe.defines.extend(options.define.into_iter().map(|it| (it.name, it.value)));
    recipe.values.extend(options.set.into_iter().map(|it| (it.name, it.value)));
    match recipe.find_partner() {
        Some(Partner::Joined { vertex }) => {
            crate::tell(format!("Pairing {} with {}.", recipe.path().display(), vertex.display()));
        }
        Some(Partner::Unneeded { vertex }) => {
            crate::tell(format!(
                "It runs with the usual vertex shader. For its own, add --vertex {}.",
                vertex.display()
            ));
        }
        None => {}
    }

    if options.out.is_some() || options.emit.is_some() {
        let (picture, stages) = draw(&recipe, options.time.unwrap_or(0.0))?;
        // Nothing takes an old file's place until all is written.
        let drafts = options.emit.map_or(Ok(Vec::new()), |folder| draft_stages(&stages, &recipe.path(), &folder))?;
        options.out.map_or(Ok(()), |out| picture.save_png(out))?;
        let keep = |Draft { file, path }| file.persist(&path).map(drop).map_err(|it| cannot_write(&path, it.error));
        return drafts.into_iter().try_for_each(keep);
    }
    recipe.check_readable()?;
    let shown = husk2d::run(super::config(), |cx| Workbench::new(cx, recipe, options.time));
    shown.map_err(|error| crate::if_no_display(error, "`--out` and `--emit` work with no display."))
}

/// The picture at its own size, over transparency.
pub fn draw(recipe: &Recipe, time: f64) -> Result<(Image, Vec<TranslatedStage>)> {
    let mut game = Headless::new(Config::new("", 1, 1), |_| Ok(()))?;
    let (material, texture) = (recipe.material(game.cx())?, recipe.picture.load(game.cx())?);
    let size = texture.size(game.cx());
    game.resize(size.x, size.y)?;
    let cx = game.cx_mut();
    cx.set_shader_time(time);
    cx.camera().set_clear_color(cx, Color::TRANSPARENT);
    let sprite = Sprite::new(cx, texture);
    sprite.set_position(cx, cx.screen_size() / 2.0);
    if recipe.is_post(&material) {
        cx.camera().add_post_pass(cx, &material);
    } else {
        sprite.set_material(cx, &material);
    }
    Ok((game.capture()?, material.program().stages()))
}

struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

/// The `330` in each name keeps it from being that of the user's own file.
fn draft_stages(stages: &[TranslatedStage], shader: &Path, folder: &Path) -> Result<Vec<Draft>> {
    fs::create_dir_all(folder).map_err(|cause| cannot_write(folder, cause))?;
    let stem = shader.file_stem().unwrap_or_default().to_string_lossy();
    let draft = |it: &TranslatedStage| {
        let pass = if stages.len() > 2 { format!(".pass{}", it.pass) } else { String::new() };
        let extension = if it.stage == ShaderStage::Vertex { "vert" } else { "frag" };
        let path = folder.join(format!("{stem}{pass}.330.{extension}"));
        if path.is_dir() {
            return Err(cannot_write(&path, io::ErrorKind::IsADirectory.into()));
        }
        let file = tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft));
        let file = file.and_then(|file| fs::write(&file, &it.glsl).map(|()| file));
        Ok(Draft { file: file.map_err(|cause| cannot_write(&path, cause))?, path })
    };
    stages.iter().map(draft).collect()
}

fn cannot_write(path: &Path, cause: io::Error) -> Error {
    Error::other(format!("{}: cannot write there: {cause}", path.display()))
}
