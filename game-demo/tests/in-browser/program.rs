//! The demo's commands, for `page.mjs` to call. See `start.mjs`.

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
#[doc(hidden)]
pub fn run(arguments: Vec<String>) -> u8 {
    game_demo::run(arguments) as u8
}

fn main() {}
