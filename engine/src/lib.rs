//! A small Cocos-style 2D game engine on OpenGL 3.3.
//!
//! A scene is a function. It makes [`Node`]s, registers callbacks on [`Ctx`], and returns the state that those
//! callbacks will be given. [`run`] shows it in a window, and [`Headless`] runs it with no display.
//!
//! ```no_run
//! use husk2d::{Color, Config, Ctx, Key, Outline, Result, Sprite, Texture};
//!
//! struct Level {
//!     hero: Sprite,
//! }
//!
//! impl Level {
//!     fn new(cx: &mut Ctx) -> Result<Self> {
//!         let hero = Sprite::new(cx, Texture::load(cx, "hero.png")?);
//!         hero.set_position(cx, cx.screen_size() / 2.0);
//!         hero.set_outline(cx, Outline::new(3.0, Color::GREEN));
//!         cx.on_update(Self::update);
//!         Ok(Self { hero })
//!     }
//!
//!     fn update(&mut self, cx: &mut Ctx) {
//!         if cx.key_down(Key::Right) {
//!             self.hero.set_x(cx, self.hero.position(cx).x + 160.0 * cx.dt());
//!         }
//!     }
//! }
//!
//! fn main() -> Result {
//!     husk2d::run(Config::new("Level", 640, 360), Level::new)
//! }
//! ```
//!
//! | to | see |
//! | --- | --- |
//! | show things | [`Sprite`], [`LayerColor`], [`LayerGradient`], [`Texture`], [`SpriteFrame`] |
//! | choose what is drawn where | [`Camera`], [`Layer`], [`RenderTexture`] |
//! | use a Cocos shader | [`Program`], [`ProgramSource`], [`Material`], [`Camera::add_post_pass`] |
//! | see saved files at once | [`Ctx::set_hot_reload`], [`SceneFile::build_live`] |
//! | outline | [`Node::set_outline`], [`Outline`] |
//! | outline as Cocos recipes do | [`Sprite::set_ring_outline`], [`Sprite::set_inner_outline`], [`CameraOutline`] |
//! | read input | [`Ctx::key_down`], [`Ctx::pointer`], [`Ctx::on_event`] |
//! | load a scene from JSON | [`SceneFile`] |
//!
//! The space is cocos2d-x's: the origin is the lower left, y points up, and angles are degrees clockwise. Cocos's names
//! work in the search box above. Warnings go to the [`log`](https://docs.rs/log) crate if a logger is set, and to
//! standard error if not.

mod app;
mod asset;
mod audio;
mod color;
mod config;
mod ctx;
mod emitter;
mod error;
mod field;
mod files;
mod geometry;
mod gl;
mod input;
pub mod limits;
mod nodes;
mod overlap;
mod platform;
mod property_list;
mod render;
mod saves;
mod scene;
mod scene_file;
mod shader;
mod sheet;
mod text;
mod tile_map;

pub use app::{Headless, run};
pub use asset::{
    Animation, Image, Material, Program, ProgramSource, RenderTexture, SpriteFrame, Texture, TranslatedStage, Uniform,
};
pub use color::Color;
pub use config::Config;
pub use ctx::*;
pub use error::{Error, ErrorKind, Result};
pub use geometry::{PixelRect, Rect};
pub use glam;
pub use input::{Event, Key, MouseButton};
pub use nodes::*;
pub use scene::{Blend, Filter, Layer, Layers, Outline, OutlinePlacement, OutlineUnits, PixelArt};
pub use scene_file::SceneFile;
pub use shader::{Define, Dialect, Factor as BlendFactor, Property, PropertyKind, ShaderStage, Switch, SwitchKind};
pub use {audio::*, emitter::*, overlap::*, saves::*, sheet::*, text::*, tile_map::*};
