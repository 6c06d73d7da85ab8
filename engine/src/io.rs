//! Reading and writing files: finding them, decoding their text, and the player's saves.
//!
//! This module knows no asset format. To add one, write a parser from bytes to plain data, in `assets/` or in the
//! feature's own folder, and decode any text with [`text`]. Then write a `load(cx, path)` that reads the bytes through
//! `Ctx`, so that embedded assets and hot reload work, and that adds the path to any error with `Error::in_file`.
//! `assets/sheet.rs` and `runtime/loading/sheet.rs` are such a pair.

pub(crate) mod files;
pub(crate) mod property_list;
pub(crate) mod saves;
pub(crate) mod text;
