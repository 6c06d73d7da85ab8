//! Explains a "file not found" error: where the engine looked, and what the user probably meant.

use crate::base::did_you_mean;
use std::fs;
use std::path::{self, Path};

/// Where games keep their files, in Rust, cocos2d-x and cocos2d-js.
const USUAL_FOLDERS: [&str; 3] = ["assets", "Resources", "res"];

pub(super) fn explain(path: &Path) -> String {
    let absolute = path::absolute(super::folder_of(path).join(".")).unwrap_or_default();
    let folder = super::locate(&absolute).unwrap_or(absolute);
    if path.is_symlink() {
        return "it is a link to a file that is not there".to_owned();
    }
    let mut elsewhere = USUAL_FOLDERS.iter().map(|usual| Path::new(usual).join(path));
    if let Some(found) = elsewhere.find(|place| path.is_relative() && super::is_file(place)) {
        return format!(
            "it is not there, but {} is. A game says where its paths start with `Config::with_assets`",
            found.display()
        );
    }
    let Ok(entries) = fs::read_dir(&folder) else { return format!("there is no folder {}", folder.display()) };
    let names: Vec<_> = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    format!("it is not in {}{}", folder.display(), did_you_mean(&wanted, names.iter().map(String::as_str)))
}
