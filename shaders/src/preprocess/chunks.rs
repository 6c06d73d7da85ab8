//! Finds a built-in chunk by any of the names that it has had in Creator and axmol.

use crate::error::{excerpt, hint};
use crate::{Builtin, CHUNKS, Dialect};

/// Each chunk can be included by its bare file name, as in Creator. These pairs map other names to that name.
#[rustfmt::skip]
const ALIASES: [(&str, &str); 11] = [
    ("common", "common-define"), ("cc-local", "cc-global"), ("cc-local-batched", "cc-global"),
    ("sprite-texture", "cc-global"), ("cc-sprite-texture", "cc-global"), ("cc-sprite-common", "sprite-common"),
    ("cc-local-batch", "local-batch"), ("cc-fog-vs", "fog-vs"), ("cc-fog-fs", "fog-fs"), ("vs1", "vs"),
    ("cc-shadow-map-vs", "shadow-map-vs"),
];

/// The folders where Creator 3.6 and later keep their chunks.
const FOLDERS: [&str; 5] = ["builtin/", "common/", "legacy/", "post-process/", "pipeline/"];

/// Substrings that mark a chunk as needing a 3D scene, each with the purpose to name in the error.
#[rustfmt::skip]
const THREE_D: [(&[&str], &str); 4] = [
    (&["skinning", "morph"], "skinned and morphed meshes"),
    (&["shadow", "csm"], "3D shadows"),
    (&["particle"], "3D particles"),
    (&["light", "shading", "surface", "environment", "probe", "brdf", "phong", "cubemap", "fog"], "3D lighting"),
];

pub(super) fn find(name: &str, dialect: Dialect) -> Option<&'static Builtin> {
    let in_folder = FOLDERS.iter().any(|folder| name.starts_with(folder));
    let file = name.rsplit('/').next().filter(|_| in_folder).unwrap_or(name);
    let file = ALIASES.iter().find(|(alias, _)| *alias == file).map_or(file, |(_, chunk)| chunk);
    let named = |name: &str| CHUNKS.iter().find(|chunk| chunk.name == name);
    match dialect {
        Dialect::Cocos2dx => named(&format!("axmol/{file}")),
        Dialect::Creator2 => named(&format!("creator2/{file}")).or_else(|| named(file)),
        Dialect::Creator3 => named(file),
    }
}

pub(crate) fn why_missing(name: &str) -> String {
    let is_misread = name.contains(char::REPLACEMENT_CHARACTER);
    let encoding = if is_misread { "; its name is not UTF-8, so save the file that names it as UTF-8" } else { "" };
    let name = excerpt(name);
    let may_be_creators = !name.starts_with('.') && !name.contains(".glsl");
    let known = CHUNKS.iter().map(|chunk| chunk.name).chain(ALIASES.map(|(alias, _)| alias));
    let hint = hint(name.rsplit('/').next().unwrap_or(&name), known);
    match THREE_D.iter().find(|(parts, _)| may_be_creators && parts.iter().any(|part| name.contains(part))) {
        Some((_, purpose)) => format!(
            "`{name}` is not found. If it is one of Creator's chunks, it is for {purpose}, which a 2D engine cannot draw"
        ),
        None => format!(
            "`{name}` is not found: it is no CCProgram, no built-in chunk, and no file beside this one or in a `chunks` folder above{hint}{encoding}"
        ),
    }
}
