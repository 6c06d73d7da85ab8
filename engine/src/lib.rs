//! A small Cocos-style 2D game engine on OpenGL 3.3.
//!
//! A scene is a function. It makes [`Node`]s, registers callbacks on [`Ctx`], and returns the state that those
//! callbacks will be given. [`run`] shows it in a window, and [`Headless`] runs it with none.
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
//! | show pictures | [`Sprite`], [`Texture`], [`SpriteSheet`], [`NineSlice`], [`ProgressBar`], [`TileMap`], [`Particles`] |
//! | show text and shapes | [`Label`], [`Font`], [`Shape`], [`LayerColor`], [`LayerGradient`], [`ClippingNode`] |
//! | change things over time | [`Action`], [`Ease`], [`Ctx::every`], [`Camera::follow`] |
//! | choose what is drawn where | [`Camera`], [`Layer`], [`RenderTexture`] |
//! | use a Cocos shader | [`Program`], [`ProgramSource`], [`Material`], [`Camera::add_post_pass`] |
//! | see saved files at once | [`Ctx::set_hot_reload`], [`SceneFile::build_live`] |
//! | outline | [`Node::set_outline`], [`Outline`] |
//! | outline as Cocos recipes do | [`Sprite::set_ring_outline`], [`Sprite::set_inner_outline`], [`CameraOutline`] |
//! | read input | [`Ctx::key_down`], [`Ctx::pointer`], [`Ctx::on_event`], [`Node::on_tap`], [`Button`], [`Menu`] |
//! | play sound | [`Sound`], [`Ctx::play_music`] |
//! | change scene | [`Ctx::replace_scene`], [`Transition`] |
//! | fit any window | [`Config::with_design_resolution`], [`Ctx::set_fullscreen`] |
//! | keep scores, and ship | [`Save`], [`embed!`] |
//! | load a scene from JSON | [`SceneFile`] |
//!
//! The space is cocos2d-x's: the origin is the lower left, y points up, and angles are degrees clockwise. Cocos's names
//! work in the search box above. Warnings go to the [`log`](https://docs.rs/log) crate if a logger is set, and to
//! standard error if not.

mod action;
mod app;
mod asset;
#[cfg(feature = "sound")]
mod audio;
mod color;
mod config;
mod ctx;
mod ease;
mod emitter;
mod error;
mod field;
mod files;
#[cfg(fuzzing)]
pub mod fuzzing;
mod geometry;
mod gl;
mod input;
pub mod limits;
mod nodes;
mod overlap;
mod platform;
mod property_list;
mod render;
mod resolution;
mod saves;
mod scene;
mod scene_file;
mod shader;
mod sheet;
mod shelves;
#[cfg(feature = "labels")]
mod text;
#[cfg(feature = "tile-maps")]
mod tile_map;
mod transition;

pub use action::{Action, Lerp};
pub use app::{Headless, run};
pub use asset::{
    Animation, Blend, Filter, Image, Material, Program, ProgramSource, RenderTexture, SpriteFrame, Texture,
    TranslatedStage, Uniform,
};
pub use color::Color;
pub use config::Config;
pub use ctx::{BatchBreak, Canvas, Ctx, DrawStats, Outcome, OutlineCache, Save, SpriteSheet, Task};
pub use ease::Ease;
pub use emitter::{Emitter, EmitterMode, PositionType};
pub use error::{Error, ErrorKind, Result};
pub use files::Assets;
pub use geometry::{PixelRect, Rect, Scale};
pub use glam;
#[doc(no_inline)]
pub use glam::{IVec2, UVec2, Vec2};
#[doc(hidden)]
pub use include_dir as __include_dir;
pub use input::{Drag, DragPhase, Event, Finger, Gamepad, GamepadButton, GamepadId, Key, MouseButton, Pointer, Stick};
pub use nodes::{
    Camera, CameraOutline, ClippingNode, Follow, LayerColor, LayerGradient, NineSlice, Node, Particles, ProgressBar,
    Shape, Sprite,
};
pub use overlap::Circle;
pub use resolution::ResolutionPolicy;
pub use saves::OldSave;
pub use scene::widgets::{Figure, Insets, LineCap, LineJoin, ProgressStyle, Stroke};
pub use scene::{HitArea, Layer, Layers, Outline, OutlinePlacement, OutlineUnits, PixelArt};
pub use scene_file::SceneFile;
pub use shader::{BlendFactor, Define, Dialect, Property, PropertyKind, ShaderStage, Switch, SwitchKind};
pub use sheet::SheetGrid;
pub use transition::{Edge, Transition};

#[cfg(feature = "labels")]
pub use {
    nodes::{Button, ButtonState, ButtonStyle, Label, Menu},
    scene::label::{Align, VerticalAlign},
    text::Font,
};

#[cfg(feature = "sound")]
pub use {
    audio::{PlayOptions, SoundGroup},
    ctx::{Sound, Voice},
};

#[cfg(feature = "tile-maps")]
pub use {
    nodes::{TileLayer, TileMap},
    tile_map::{MapObject, MapOrientation, MapProperties, MapShape, MapValue, Tile},
};
