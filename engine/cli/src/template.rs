//! Makes a new game from the `template` folder.

use crate::origin::Origin;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use toml::Value;

const MAIN: &str = include_str!("../template/src/main.rs");

const ASSETS: [(&str, &[u8]); 5] = [
    ("coin.ogg", include_bytes!("../template/assets/coin.ogg")),
    ("coin.png", include_bytes!("../template/assets/coin.png")),
    ("ghost.png", include_bytes!("../template/assets/ghost.png")),
    ("meadow.png", include_bytes!("../template/assets/meadow.png")),
    ("owl.png", include_bytes!("../template/assets/owl.png")),
];

/// Cargo's own folders, which an executable cannot be named after, and the game's dependencies.
const TAKEN_NAMES: [&str; 6] = ["build", "deps", "examples", "incremental", "fastrand", "husk2d"];

/// Writes a game in a folder that is new, or holds only dot files. Its title is the folder's name.
pub fn write(folder: &Path, origin: &Origin) -> Result<()> {
    write_files(folder, origin).with_context(|| format!("cannot make a game in {}", folder.display()))
}

fn write_files(folder: &Path, origin: &Origin) -> Result<()> {
    fs::create_dir_all(folder)?;
    let folder = dunce::canonicalize(folder)?;
    for entry in fs::read_dir(&folder)? {
        let name = entry?.file_name();
        ensure!(name.as_encoded_bytes().starts_with(b"."), "it already has `{}`; choose a new name", name.display());
    }
    let title = folder.file_name().unwrap_or_default().to_string_lossy();
    let name = package_name(&title);
    let is_nested = folder.ancestors().skip(1).any(|above| above.join("Cargo.toml").exists());

    fs::write(folder.join("Cargo.toml"), manifest(&name, &title, origin, is_nested))?;
    fs::create_dir(folder.join("src"))?;
    // Games on one host share a browser's storage, and many have the same name.
    let id = format!("{name}-{:06x}", RandomState::new().hash_one(()) >> 40);
    // The title goes in last, so that nothing in it is replaced.
    let main = MAIN.replace("{{id}}", &id).replace("\"{{title}}\"", &format!("{title:?}"));
    fs::write(folder.join("src/main.rs"), main)?;
    fs::create_dir(folder.join("assets"))?;
    for (name, bytes) in ASSETS {
        fs::write(folder.join("assets").join(name), bytes)?;
    }
    if !folder.join(".gitignore").exists() {
        fs::write(folder.join(".gitignore"), "/target\n")?;
    }
    if let Origin::Checkout { engine, is_installed: false } = origin
        && !folder.join(".cargo").exists()
    {
        fs::create_dir(folder.join(".cargo"))?;
        fs::write(folder.join(".cargo/config.toml"), alias(&folder, &dunce::canonicalize(engine.join(".."))?))?;
    }
    Ok(())
}

/// Lets `cargo husk2d` work in the game's folder, as it does in the checkout.
fn alias(game: &Path, checkout: &Path) -> String {
    let words = |manifest: &str| ["run", "--package=cargo-husk2d", "--manifest-path", manifest, "--"].map(String::from);
    let command = match game.strip_prefix(checkout) {
        // Only a string can replace the checkout's own alias, and a path in a string cannot have a space.
        Ok(inner) => Value::from(words(&format!("{}Cargo.toml", "../".repeat(inner.iter().count()))).join(" ")),
        Err(_) => Value::from(words(&checkout.join("Cargo.toml").to_string_lossy()).to_vec()),
    };
    format!("# Runs the tool from its source. Delete this if you install it.\n[alias]\nhusk2d = {command}\n")
}

fn package_name(title: &str) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) && !TAKEN_NAMES.contains(&name.as_str()) {
        name
    } else {
        format!("game-{name}").trim_end_matches('-').to_owned()
    }
}

fn manifest(name: &str, title: &str, origin: &Origin, is_nested: bool) -> String {
    let title = Value::from(title);
    let workspace =
        if is_nested { "\n# The game is no part of a workspace in a folder above.\n[workspace]\n" } else { "" };
    format!(
        r#"[package]
name = "{name}"
version = "0.1.0"
edition = "2024"
publish = false

# For `cargo husk2d`, which ships everything in `assets`.
[package.metadata.husk2d]
title = {title}

[dependencies]
fastrand = "2"
husk2d = {origin}

[profile.dev]
debug = "line-tables-only"

# An unoptimised engine is too slow to play.
[profile.dev.package."*"]
opt-level = 1
debug = false
{workspace}"#
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_name_that_cargo_takes() {
        for (title, name) in [
            ("owl_2", "owl_2"),
            ("Fox & Coins!", "fox-coins"),
            ("2048", "game-2048"),
            ("狐狸", "game"),
            ("Build", "game-build"),
            ("husk2d", "game-husk2d"),
        ] {
            assert_eq!(package_name(title), name);
        }
    }

    #[test]
    fn the_alias_finds_a_checkout_whose_path_has_a_space() {
        let read = |game| alias(Path::new(game), Path::new("/my work/husk2d")).parse::<toml::Table>().unwrap();
        let within = read("/my work/husk2d/games/owl");
        assert_eq!(within["alias"]["husk2d"], "run --package=cargo-husk2d --manifest-path ../../Cargo.toml --".into());
        let beside = read("/my work/owl");
        assert_eq!(Path::new(beside["alias"]["husk2d"][3].as_str().unwrap()), Path::new("/my work/husk2d/Cargo.toml"));
    }
}
