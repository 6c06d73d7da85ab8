//! Art and scenes that many tests share.

use crate::picture::Picture;
use husk2d::glam::Vec2;
use husk2d::{
    Color, Config, Ctx, Headless, Image, LayerColor, Material, Program, Result, Sprite, SpriteFrame, Texture,
};
use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use std::path::PathBuf;
use tempfile::TempDir;

pub const WIDTH: i32 = 48;
pub const HEIGHT: i32 = 32;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() }
}

pub fn config() -> Config {
    Config::new("test", WIDTH as u32, HEIGHT as u32)
}

pub fn empty_game() -> Headless {
    Headless::new(config(), |_| Ok(())).unwrap()
}

pub fn draw(scene: impl FnOnce(&mut Ctx) -> Result) -> Image {
    Headless::new(config(), scene).unwrap().capture().unwrap()
}

pub fn black() -> Picture {
    Picture::filled(WIDTH, HEIGHT, Color::BLACK)
}

/// Every pixel differs, in alpha too, so that a flip or a shift cannot go unseen.
pub fn noise(width: u32, height: u32, seed: u32) -> Image {
    let mut state = seed.wrapping_mul(0x9e37_79b9) | 1;
    let color = |_, _| {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        Color::from_bytes(state.to_be_bytes())
    };
    Image::from_fn(width, height, color).unwrap()
}

pub fn solid(width: u32, height: u32, color: Color) -> Image {
    Image::from_fn(width, height, |_, _| color).unwrap()
}

pub fn texture(cx: &Ctx, image: &Image) -> Texture {
    Texture::from_image(cx, image.clone()).unwrap()
}

/// A sprite with its lower left at a whole pixel.
pub fn place_frame(cx: &mut Ctx, frame: impl Into<SpriteFrame>, x: i32, y: i32) -> Sprite {
    let sprite = Sprite::new(cx, frame);
    sprite.set_anchor(cx, Vec2::ZERO);
    sprite.set_position(cx, [x as f32, y as f32]);
    sprite
}

pub fn place(cx: &mut Ctx, image: &Image, x: i32, y: i32) -> Sprite {
    place_frame(cx, texture(cx, image), x, y)
}

/// `colour` is a GLSL expression, which may use `v_texCoord`.
pub fn material(cx: &Ctx, declarations: &str, color: &str) -> Material {
    let source = format!("varying vec2 v_texCoord;\n{declarations}\nvoid main() {{ gl_FragColor = {color}; }}");
    from_text(cx, &source)
}

/// The screen's colour when a layer draws with the material.
pub fn shade(make: impl FnOnce(&Ctx) -> Material) -> [u8; 4] {
    let picture = draw(|cx| {
        cx.camera().set_clear_color(cx, Color::TRANSPARENT);
        LayerColor::new(cx, Color::WHITE).set_material(cx, &make(cx));
        Ok(())
    });
    picture.pixel(0, 0).unwrap().to_bytes()
}

pub const ALPHA_BLEND: &str =
    "blendState: { targets: [{ blend: true, blendSrc: src_alpha, blendDst: one_minus_src_alpha }] }";

/// A Creator 3 vertex program, on one line.
pub const CORNER_PROGRAM: &str = "CCProgram corner %{ in vec3 a_position; in vec2 a_texCoord; in vec4 a_color; \
    out vec2 uv; out vec4 tint; \
    vec4 place() { uv = a_texCoord; tint = a_color; return cc_matViewProj * vec4(a_position, 1.0); } }%";

/// A Creator 3 effect. `keys` are its pass's, on line 2. `declarations` start on line 5, and `color` follows them.
pub fn effect(keys: &str, declarations: &str, color: &str) -> String {
    format!(
        "CCEffect %{{\ntechniques: [{{ passes: [{{ vert: 'corner:place', frag: 'paint:shade', {keys} }}] }}] }}%
{CORNER_PROGRAM}\nCCProgram paint %{{ in vec2 uv; in vec4 tint;\n{declarations}\nvec4 shade() {{ return {color}; }} }}%"
    )
}

pub fn from_text(cx: &Ctx, text: &str) -> Material {
    Material::new(&Program::from_text(cx, text).unwrap_or_else(|error| panic!("{error}")))
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Saves as many editors do, by renaming a new file over the old one.
    pub fn save(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let (path, draft) = (self.path(name), self.path("draft"));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&draft, contents).unwrap();
        std::fs::rename(draft, &path).unwrap();
        path
    }
}

#[track_caller]
pub fn assert_mentions(error: &husk2d::Error, parts: &[&str]) {
    for part in parts {
        assert!(error.to_string().contains(part), "`{part}` is not in: {error}");
    }
}
