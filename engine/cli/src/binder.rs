//! Runs wasm-bindgen, which writes the JavaScript that a program needs.
//!
//! Its version must be exactly that of the game's `wasm-bindgen` crate. So a small program round its library, the
//! binder, is built once for each version, and kept in the user's cache folder.

use crate::cargo::{self, Artifacts};
use crate::{Mode, assets, files, status};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, HashMap};
use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

/// Raise this when `SOURCE` changes, so that cached binders are not used.
const REVISION: u32 = 1;

const SOURCE: &str = r#"
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().collect();
    let strip = arguments[3] == "strip";
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(&arguments[1]).out_name("game").web(true)?.typescript(false);
    bindgen.remove_name_section(strip).remove_producers_section(strip);
    if let Err(error) = bindgen.generate(&arguments[2]) {
        eprintln!("{error:#}");
        std::process::exit(1);
    }
    Ok(())
}
"#;

/// A program that a browser can load.
pub struct Bound {
    pub script: Vec<u8>,
    pub code: Vec<u8>,
    /// The JavaScript that the game's crates bring, by its path in the site.
    pub snippets: BTreeMap<String, Vec<u8>>,
}

/// Remembers its results, so that reloading a page is quick when the code has not changed.
#[derive(Default)]
pub struct Binder {
    results: HashMap<PathBuf, (SystemTime, Bound)>,
}

impl Binder {
    pub fn bind(&mut self, wasm: &Path, version: &str, mode: Mode) -> Result<&Bound> {
        let modified = fs::metadata(wasm)?.modified()?;
        if self.results.get(wasm).is_none_or(|(earlier, _)| *earlier != modified) {
            let bound = run(&executable(version)?, wasm, mode);
            let bound = bound.with_context(|| format!("wasm-bindgen {version} failed on {}", wasm.display()))?;
            self.results.insert(wasm.to_owned(), (modified, bound));
        }
        Ok(&self.results[wasm].1)
    }
}

fn run(binder: &Path, wasm: &Path, mode: Mode) -> Result<Bound> {
    let out = tempfile::tempdir()?;
    let out = out.path();
    cargo::output(Command::new(binder).arg(wasm).arg(out).arg(if mode == Mode::Release { "strip" } else { "keep" }))?;
    let mut snippets = BTreeMap::new();
    if out.join("snippets").exists() {
        for (name, path) in assets::files_under(out, &out.join("snippets"))? {
            snippets.insert(name, files::read(&path)?);
        }
    }
    Ok(Bound { script: files::read(&out.join("game.js"))?, code: files::read(&out.join("game_bg.wasm"))?, snippets })
}

fn executable(version: &str) -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("cannot find your cache folder")?;
    let folder = cache.join("husk2d").join(format!("binder{REVISION}-{version}"));
    let path = folder.join(format!("binder{EXE_SUFFIX}"));
    if !path.exists() {
        install(&folder, &path, version)
            .with_context(|| format!("cannot build wasm-bindgen {version} in {}", folder.display()))?;
    }
    Ok(path)
}

/// The executable gets its name last, so an interrupted build leaves none, and the next one carries on.
fn install(folder: &Path, executable: &Path, version: &str) -> Result<()> {
    fs::create_dir_all(folder)?;
    let lock = File::create(folder.join("lock"))?;
    if let Err(TryLockError::WouldBlock) = lock.try_lock() {
        status("Waiting", format_args!("for another `cargo husk2d` to build wasm-bindgen {version}"));
        lock.lock()?;
    }
    if executable.exists() {
        return Ok(());
    }

    status("Preparing", format_args!("wasm-bindgen {version} in {}. This happens once", folder.display()));
    let package = folder.join("package");
    fs::create_dir_all(package.join("src"))?;
    fs::write(package.join("src/main.rs"), SOURCE)?;
    fs::write(package.join("Cargo.toml"), manifest(version))?;
    let mut command = cargo::command("build");
    command.current_dir(&package).args(["--target=host-tuple", "--target-dir=target"]);
    // The user's flags are meant for the browser.
    command.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    let mut artifacts = Artifacts::default();
    artifacts.build(&mut command, &[])?;
    fs::rename(artifacts.executable("binder")?, executable)?;
    // A virus scanner may hold a file open. What is left only takes up room.
    fs::remove_dir_all(package).ok();
    Ok(())
}

fn manifest(version: &str) -> String {
    format!(
        r#"[package]
name = "binder"
edition = "2024"

[dependencies]
wasm-bindgen-cli-support = "={version}"

[profile.dev]
opt-level = 1
debug = false
debug-assertions = false
incremental = false

[workspace]
"#
    )
}
