//! Finds where this tool came from, so that a new game gets its engine from the same place.

use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs};
use toml::Value;

/// It is displayed as a dependency in `Cargo.toml`.
#[derive(Debug)]
pub enum Origin {
    Git { url: String, reference: Option<Reference> },
    Checkout { engine: PathBuf, is_installed: bool },
    Registry,
}

#[derive(Debug)]
pub struct Reference {
    /// `branch`, `tag` or `rev`.
    key: String,
    value: String,
}

/// The `.crates2.json` that `cargo install` keeps beside its `bin` folder.
#[derive(Deserialize)]
struct Installed {
    /// Keyed by `NAME VERSION (SOURCE)`.
    installs: BTreeMap<String, IgnoredAny>,
}

impl Origin {
    pub fn find() -> Self {
        let source = installed_source();
        let checkout = || Some(Self::Checkout { engine: engine_folder()?, is_installed: source.is_some() });
        source.as_deref().and_then(Self::git).or_else(checkout).unwrap_or(Self::Registry)
    }

    /// Reads a source such as `git+URL?branch=NAME#COMMIT`.
    fn git(source: &str) -> Option<Self> {
        let address = source.strip_prefix("git+")?.split('#').next()?;
        let (url, query) = address.split_once('?').unwrap_or((address, ""));
        let reference = query.split_once('=').map(|(key, value)| Reference {
            key: key.to_owned(),
            value: percent_decode_str(value).decode_utf8_lossy().into_owned(),
        });
        Some(Self::Git { url: url.to_owned(), reference })
    }
}

/// In the repository, the tool's folder is within the engine's. A registry unpacks it on its own.
fn engine_folder() -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).parent()?;
    let manifest: toml::Table = toml::from_slice(&fs::read(folder.join("Cargo.toml")).ok()?).ok()?;
    (manifest.get("package")?.get("name")?.as_str()? == "husk2d").then(|| folder.to_owned())
}

fn installed_source() -> Option<String> {
    let executable = env::current_exe().ok()?;
    let record = fs::read(executable.parent()?.with_file_name(".crates2.json")).ok()?;
    let installed: Installed = serde_json::from_slice(&record).ok()?;
    let prefix = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"), " (");
    installed.installs.keys().find_map(|id| Some(id.strip_prefix(prefix)?.strip_suffix(')')?.to_owned()))
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| Value::from(text);
        match self {
            Self::Git { url, reference: None } => write!(f, "{{ git = {} }}", quoted(url)),
            Self::Git { url, reference: Some(Reference { key, value }) } => {
                write!(f, "{{ git = {}, {key} = {} }}", quoted(url), quoted(value))
            }
            Self::Checkout { engine, .. } => write!(f, "{{ path = {} }}", quoted(&engine.to_string_lossy())),
            Self::Registry => quoted(env!("CARGO_PKG_VERSION")).fmt(f),
        }
    }
}
