//! Images, textures, sprite sheets, programs and materials, as values on the CPU. The renderer keeps their GPU copies.

mod animation;
mod frame;
mod image;
mod material;
mod paint;
mod program;
pub(crate) mod shader;
pub(crate) mod sheet;
mod texture;
mod uniform;

pub use animation::Animation;
pub use frame::SpriteFrame;
pub use image::Image;
pub use material::Material;
pub use paint::{Blend, Filter};
pub use program::{Program, ProgramSource, TranslatedStage};
pub use texture::{RenderTexture, Texture};
pub use uniform::Uniform;

pub(crate) use frame::FrameRegion;
pub(crate) use image::PhotoDecoder;
pub(crate) use material::UniformValue;
pub(crate) use program::ProgramData;
pub(crate) use texture::{TextureContents, TextureData};
