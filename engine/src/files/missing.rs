//! Why a file is not on the disk, in words that lead to the fix.

use crate::error::hint;
use std::fs;
use std::path::{self, Path};

/// Where games keep their files, in Rust, cocos2d-x and cocos2d-js.
const USUAL_FOLDERS: [&str; 3] = ["assets", "Resources", "res"];
const MOST_COMPARED: usize = 4096;

pub(super) fn why(path: &Path) -> String {
    let whole = path::absolute(super::folder_of(path).join(".")).unwrap_or_default();
    let folder = super::locate(&whole).unwrap_or(whole);
    let nearby = USUAL_FOLDERS.iter().find(|usual| path.is_relative() && super::is_file(&Path::new(usual).join(path)));
    if let Some(usual) = nearby {
        return format!("it is in `{usual}`; lead paths there with `Config::with_assets(Assets::folder(\"{usual}\"))`");
    }
    let Ok(entries) = fs::read_dir(&folder) else { return format!("there is no folder {}", folder.display()) };
    let names: Vec<_> =
        entries.flatten().take(MOST_COMPARED).filter_map(|it| it.file_name().into_string().ok()).collect();
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    format!("it is not in {}{}", folder.display(), hint(&wanted, names.iter().map(String::as_str)))
}
