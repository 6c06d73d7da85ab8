//! What a build makes, held in memory until it is served, zipped or written.

use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

/// The contents of a site, or of a desktop game's folder.
#[derive(Debug, Default)]
pub struct Files {
    /// Keyed by the path in lower case, because Windows and macOS take two such paths for one file.
    files: BTreeMap<String, File>,
}

#[derive(Debug, PartialEq)]
pub struct File {
    /// Relative, with `/`.
    pub path: String,
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}

impl Files {
    pub fn add(&mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Result<()> {
        self.insert(File { path: path.to_owned(), bytes: bytes.into(), is_executable: false })
    }

    /// The same file may be added twice, since programs share files. Two different ones cannot have one path.
    pub fn insert(&mut self, file: File) -> Result<()> {
        let path = &file.path;
        ensure!(stays_inside(path), "`{path}` is outside the game's folder; set `working-folder` to one that holds it");
        let key = path.to_lowercase();
        let as_folder = format!("{key}/");
        let same = self.files.get(&key).filter(|other| **other != file);
        let above = key.match_indices('/').find_map(|(end, _)| self.files.get(&key[..end]));
        let below = self.files.range(as_folder.clone()..).next().filter(|(other, _)| other.starts_with(&as_folder));
        if let Some(other) = same.or(above).or(below.map(|(_, other)| other)) {
            anyhow::bail!("`{path}` clashes with another file of this build, `{}`; rename it", other.path);
        }
        self.files.insert(key, file);
        Ok(())
    }

    /// Adds the licence of the fonts that are built into every game.
    pub fn add_font_licence(&mut self, engine_folder: &Path) -> Result<()> {
        self.add("husk2d-fonts-licence.txt", read(&engine_folder.join("fonts/OFL.txt"))?)
    }

    /// The letter case must be right, as it must on a real server.
    pub fn get(&self, path: &str) -> Option<&File> {
        self.files.get(&path.to_lowercase()).filter(|file| file.path == path)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &File> {
        self.files.values()
    }

    pub fn total_bytes(&self) -> usize {
        self.iter().map(|file| file.bytes.len()).sum()
    }
}

pub fn stays_inside(path: &str) -> bool {
    !path.is_empty() && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

#[cfg(test)]
mod tests {
    use crate::scratch::{build_with, error_of, paths_of};

    #[test]
    fn paths_that_would_clash_on_some_disk_are_refused() {
        let mut files = build_with(&[("art/a.png", "1"), ("art.txt", ""), ("game", "")]);
        files.add("art/a.png", "1").unwrap();
        for (path, other) in
            [("art/a.png", "art/a.png"), ("Art/A.png", "art/a.png"), ("ART", "art/a.png"), ("game/b", "game")]
        {
            assert!(
                error_of(files.add(path, "2")).contains(&format!("clashes with another file of this build, `{other}`"))
            );
        }
        for path in ["../a", "/a", "art/../../a", ""] {
            assert!(error_of(files.add(path, "")).contains("is outside"));
        }
        assert_eq!(paths_of(&files), ["art.txt", "art/a.png", "game"]);
    }
}
