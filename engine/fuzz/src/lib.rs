//! Code that the fuzz targets share: it turns an input into files, and loads a scene from them.

mod numbers;

pub use numbers::mutate;

use husk2d::{Assets, Ctx, Result};

/// Separates one file from the next within an input.
const FILE_SEPARATOR: &[u8] = b"\n%%\n";

/// Fixed files that an input can refer to.
const FIXED_FILES: [(&str, &[u8]); 8] = [
    ("knight.png", include_bytes!("../../../assets/art/knight.png")),
    ("spark.png", include_bytes!("../../../assets/game/spark.png")),
    ("dust.plist", include_bytes!("../../../assets/game/dust.plist")),
    ("grey.fsh", include_bytes!("../../../shaders/gallery/grey.fsh")),
    ("flash.effect", include_bytes!("../../../shaders/gallery/flash.effect")),
    ("sheet.json", include_bytes!("../seeds/sheets/aseprite.json")),
    ("font.fnt", include_bytes!("../seeds/fonts/text.fnt")),
    ("map.tmx", include_bytes!("../seeds/maps/hexagonal.tmx")),
];

/// Embeds the input's files under `names`, beside the fixed files, and runs `scene` for a few frames.
///
/// # Panics
/// If the scene fails with an error that names no file.
pub fn play(input: &[u8], names: &[&'static str], scene: impl FnOnce(&mut Ctx) -> Result) {
    // SAFETY: only the assets hold it, and they are dropped with the engine before this returns.
    let input: &'static [u8] = unsafe { &*std::ptr::from_ref(input) };
    let files = names.iter().copied().zip(files_in(input));
    if let Err(error) = husk2d::fuzzing::play(Assets::embedded(files.chain(FIXED_FILES)), scene) {
        assert!(error.file().is_some(), "this error names no file: {error}");
    }
}

/// Splits an input into files at each line of `%%`.
pub fn files_in(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut left = Some(input);
    std::iter::from_fn(move || {
        let rest = left?;
        let end = rest.array_windows::<4>().position(|window| window == FILE_SEPARATOR);
        left = end.map(|end| &rest[end + FILE_SEPARATOR.len()..]);
        Some(&rest[..end.unwrap_or(rest.len())])
    })
}

/// Defines a fuzz target that runs `$body` on each input, and uses [`mutate`] as its mutator.
#[macro_export]
macro_rules! target {
    (|$input:ident| $body:expr) => {
        libfuzzer_sys::fuzz_target!(|$input: &[u8]| $body);
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::mutate(data, size, max_size, seed)
        });
    };
}
