//! Text: the [`Label`] node and its [`Font`]s.
//!
//! | job | files |
//! | --- | --- |
//! | The node | `handle`, and `scene_keys` for a `label` in a scene file |
//! | Fonts | `font` is a list of faces, each a `vector_face` or a `bitmap_face`; `loading` makes them |
//! | BMFont's file format | `fnt` holds what `fnt_text` and `fnt_binary` parse |
//! | Text to lines of glyphs | `layout` splits paragraphs; `shaping` shapes and wraps each |
//! | Glyphs to quads | `drawing`, which uses `pixel_grid`, `glyph_atlas` and `rasterizer` |

mod bitmap_face;
mod drawing;
mod fnt;
mod fnt_binary;
mod fnt_text;
mod font;
mod glyph_atlas;
mod handle;
mod layout;
mod loading;
mod pixel_grid;
mod rasterizer;
mod scene_keys;
mod shaping;
mod vector_face;

pub use drawing::{Align, VerticalAlign};
pub use font::Font;
pub use handle::Label;
pub(crate) use scene_keys::NODE_TYPE;
