//! Turns any text into a file or folder name that is valid, and the same, on every system.
//!
//! Players' saves are found by these rules, so they can never change.

/// File systems allow 255 bytes. The rest is room for a hash and an extension.
const MAX_BYTES: usize = 160;

/// Escapes a save's name. Different names have different stems, even on a file system that ignores letter case.
/// A stem contains no dot, so it cannot clash with another save's `.draft` or `.kept-1.json`.
pub(super) fn file_stem(name: &str) -> String {
    let mut stem = String::new();
    for byte in name.bytes() {
        match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' => stem.push(byte.into()),
            b'A'..=b'Z' => stem.extend(['+', byte.to_ascii_lowercase().into()]),
            _ => stem += &format!("%{byte:02x}"),
        }
    }
    make_portable(stem)
}

/// Makes a readable folder name from a game's id. Similar ids may have the same folder.
pub(super) fn folder_name(id: &str) -> String {
    let lower = id.to_lowercase();
    let words = lower.split(|c: char| !(c.is_alphanumeric() || matches!(c, '.' | '_')));
    let words: Vec<&str> = words.map(|word| word.trim_matches('.')).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { file_stem(id) } else { make_portable(words.join("-")) }
}

/// Shortens a long name, keeping it unique with a hash, and avoids the names that Windows reserves.
fn make_portable(mut name: String) -> String {
    if name.len() > MAX_BYTES {
        let hash = fnv1a(name.as_bytes());
        name.truncate(name.floor_char_boundary(MAX_BYTES));
        name += &format!("~{hash:016x}");
    }
    if name.is_empty() || is_windows_device(&name) {
        name.insert(0, '~');
    }
    name
}

fn is_windows_device(name: &str) -> bool {
    let first_part = name.split('.').next().unwrap_or(name).as_bytes();
    matches!(
        first_part,
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    )
}

/// Written out here because the standard library's hash may change between Rust releases.
fn fnv1a(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn file_stems_never_change() {
        let names = ["slot-1", "highScore", "../a b", "é", "", "nul", "com1"];
        assert_eq!(names.map(file_stem), ["slot-1", "high+score", "%2e%2e%2fa%20b", "%c3%a9", "~", "~nul", "~com1"]);
        assert_eq!(fnv1a(b"a"), 0xaf63_dc4c_8601_ec8c);
        assert_eq!(file_stem(&"a".repeat(999)).len(), MAX_BYTES + 17);
    }

    #[test]
    fn folder_names_never_change() {
        let ids = ["Fox: the Game 2", "../../etc", "C:\\Games", "..", "", "小狐狸", "Con.fox", "?"];
        let folders = ["fox-the-game-2", "etc", "c-games", "%2e%2e", "~", "小狐狸", "~con.fox", "%3f"];
        assert_eq!(ids.map(folder_name), folders);
        assert_eq!(folder_name(&"狐".repeat(999)).len(), 159 + 17);
    }
}
