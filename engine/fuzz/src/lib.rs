//! What the targets share: the files that an input stands among, and a way to change its numbers.

mod numbers;

pub use numbers::mutate;

use husk2d::{Assets, Ctx, Result};

/// Parts one file from the next within an input.
const FILE_BREAK: &[u8] = b"\n%%\n";

/// What an input may name.
const NEIGHBOURS: [(&str, &[u8]); 8] = [
    ("knight.png", include_bytes!("../../../assets/art/knight.png")),
    ("spark.png", include_bytes!("../../../assets/game/spark.png")),
    ("dust.plist", include_bytes!("../../../assets/game/dust.plist")),
    ("grey.fsh", include_bytes!("../../../shaders/gallery/grey.fsh")),
    ("flash.effect", include_bytes!("../../../shaders/gallery/flash.effect")),
    ("sheet.json", include_bytes!("../seeds/sheets/aseprite.json")),
    ("font.fnt", include_bytes!("../seeds/fonts/text.fnt")),
    ("map.tmx", include_bytes!("../seeds/maps/hexagonal.tmx")),
];

/// Gives the input's files these `names`, and plays `scene` among them.
///
/// # Panics
/// If the scene fails with an error that names no file.
pub fn play(input: &[u8], names: &[&'static str], scene: impl FnOnce(&mut Ctx) -> Result) {
    // SAFETY: only the assets hold it, and they are dropped with the engine before this returns.
    let input: &'static [u8] = unsafe { &*std::ptr::from_ref(input) };
    let files = names.iter().copied().zip(files_in(input));
    if let Err(error) = husk2d::fuzzing::play(Assets::embedded(files.chain(NEIGHBOURS)), scene) {
        assert!(error.file().is_some(), "this error names no file: {error}");
    }
}

/// The files in an input: one, unless it has a line of `%%`.
pub fn files_in(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut left = Some(input);
    std::iter::from_fn(move || {
        let rest = left?;
        let end = rest.array_windows::<4>().position(|window| window == FILE_BREAK);
        left = end.map(|end| &rest[end + FILE_BREAK.len()..]);
        Some(&rest[..end.unwrap_or(rest.len())])
    })
}

/// Defines a target that runs `$body` on each input, which [`mutate`] makes.
#[macro_export]
macro_rules! target {
    (|$input:ident| $body:expr) => {
        libfuzzer_sys::fuzz_target!(|$input: &[u8]| $body);
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::mutate(data, size, max_size, seed)
        });
    };
}
