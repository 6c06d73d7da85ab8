//! Images, textures, programs and materials, as values on the CPU. The renderer keeps their GPU copies.

mod image;
mod material;
mod program;
mod program_source;
mod texture;
mod uniform;

pub use image::Image;
pub use material::Material;
pub use program::{Program, TranslatedStage};
pub use program_source::ProgramSource;
pub use texture::{RenderTexture, SpriteFrame, Texture};
pub use uniform::Uniform;

pub(crate) use program::ProgramData;
pub(crate) use texture::{Contents, TextureData};
pub(crate) use uniform::Value;
