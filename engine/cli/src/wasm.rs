//! Compiles programs to WebAssembly.

use crate::assets::Bundle;
use crate::cargo::{self, Artifacts};
use crate::project::Project;
use crate::{Mode, files};
use anyhow::{Context, Result};
use std::env;
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub const TARGET: &str = "wasm32-unknown-unknown";

const PROFILE: &str = "husk2d-web";
const PROFILE_KEYS: [(&str, &str); 5] =
    [("inherits", "'release'"), ("opt-level", "'s'"), ("lto", "'fat'"), ("codegen-units", "1"), ("panic", "'abort'")];

/// 8 MiB, as on Linux. The default is 1 MiB.
const STACK_FLAG: &str = "-Clink-arg=-zstack-size=8388608";

/// Tells the engine to leave out its JPEG and WebP decoders, unless the program itself asks for them.
const NO_PHOTOS: &str = "HUSK2D_SITE_HAS_NO_PHOTOS";

pub fn compile(project: &Project, mode: Mode, bundles: &[Vec<Bundle>]) -> Result<Artifacts> {
    cargo::require_target(TARGET)?;
    let mut artifacts = Artifacts::default();
    match mode {
        // `cargo rustc` takes one program, and gives the flag to it alone. So the dependencies are shared with a
        // plain `cargo build`.
        Mode::Debug => {
            for program in project.programs.chunks(1) {
                artifacts.build(project.cargo("rustc", program).args(["--target", TARGET]), &[STACK_FLAG])?;
            }
        }
        Mode::Release => {
            let manifest = files::read(&project.workspace_manifest)?;
            let manifest =
                toml::from_slice(&manifest).with_context(|| project.workspace_manifest.display().to_string())?;
            let mut command = project.cargo("build", &project.programs);
            command.args(["--target", TARGET, "--profile", PROFILE]).args(profile_options(&manifest));
            if bundles.iter().flatten().flat_map(|bundle| bundle.files.values()).any(|path| may_be_photo(path)) {
                command.env_remove(NO_PHOTOS);
            } else {
                command.env(NO_PHOTOS, "1");
            }
            artifacts.build(command.env("CARGO_ENCODED_RUSTFLAGS", release_flags()?), &[])?;
        }
    }
    Ok(artifacts)
}

/// The engine goes by a file's contents, and a `.gz` or a `.ccz` may hold any image.
fn may_be_photo(path: &Path) -> bool {
    let mut start = [0; 12];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && ([&b"\xff\xd8"[..], b"\x1f\x8b", b"CCZ!"].iter().any(|it| start.starts_with(it)) || start.ends_with(b"WEBP"))
}

/// Cargo lets `--config` win over the manifest and the environment, so keys that the user sets there are left out.
fn profile_options(manifest: &toml::Table) -> Vec<String> {
    let own = manifest.get("profile").and_then(|profiles| profiles.get(PROFILE));
    let is_set = |key: &str| {
        let variable = format!("CARGO_PROFILE_{PROFILE}_{key}").to_uppercase().replace('-', "_");
        own.is_some_and(|profile| profile.get(key).is_some()) || env::var_os(variable).is_some()
    };
    let unset = PROFILE_KEYS.iter().filter(|(key, _)| !is_set(key));
    unset.map(|(key, value)| format!("--config=profile.{PROFILE}.{key}={value}")).collect()
}

/// Cargo takes flags from one source only, so the user's are added to ours. They come last, and so they win.
fn release_flags() -> Result<String> {
    let config = cargo_config2::Config::load()?;
    let mut flags = cargo_config2::Flags::default();
    flags.push(STACK_FLAG);
    // Panic messages hold the paths of source files, and those hold the builder's name.
    for (folder, stand_in) in [(env::home_dir().as_deref(), "~"), (config.cargo_home(), "cargo")] {
        flags.flags.extend(folder.map(|folder| format!("--remap-path-prefix={}={stand_in}", folder.display())));
    }
    flags.flags.extend(config.rustflags(TARGET)?.unwrap_or_default().flags);
    Ok(flags.encode()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_in_the_users_profile_is_left_to_them() {
        let ours = profile_options(&toml::Table::new());
        let (overridden, kept): (Vec<_>, Vec<_>) = ours.into_iter().partition(|option| option.contains(".opt-level="));
        assert_eq!(overridden.len(), 1);
        assert_eq!(profile_options(&"[profile.husk2d-web]\nopt-level = 3".parse().unwrap()), kept);
    }
}
