//! Measures what sprites with an effect cost when each has values of its own, as ratios within one run.

mod timing;

use husk2d::{Color, Config, Headless, Image, Material, Node, ProgramSource, Result, Sprite, Texture};
use std::time::{Duration, Instant};
use timing::median_ms;

const SPRITES: usize = 3000;
const ROUNDS: usize = 101;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Values {
    /// All sprites have one material.
    Shared,
    /// Each sprite has a material of its own.
    Equal,
    Different,
    /// They are different, and set by name in every frame.
    Changing,
    /// Two copies of the program alternate, so each sprite takes a draw call.
    Unbatched,
}

struct Scene {
    values: Values,
    game: Headless,
    materials: Vec<Material>,
    times: Vec<Duration>,
}

impl Scene {
    fn new(values: Values, source: &impl Fn(&str) -> ProgramSource) -> Result<Self> {
        let mut game = Headless::new(Config::new("", 1280, 720), |_| Ok(()))?;
        let cx = game.cx_mut();
        let programs = [source("first").load(cx)?, source("second").load(cx)?];
        let texture = Texture::from_image(cx, Image::decode(husk2d_assets::SLIME)?)?;
        let (crowd, shared) = (Node::new(cx), Material::new(&programs[0]));
        let mut materials = Vec::new();
        for index in 0..SPRITES {
            let program = &programs[if values == Values::Unbatched { index % 2 } else { 0 }];
            let material = if values == Values::Shared { shared.clone() } else { Material::new(program) };
            let is_equal = matches!(values, Values::Shared | Values::Equal);
            material.set("flashColor", Color::WHITE);
            material.set("strength", if is_equal { 0.5 } else { index as f32 / SPRITES as f32 });
            let sprite = Sprite::new(cx, &texture);
            crowd.add_child(cx, sprite);
            sprite.set_size(cx, [24.0, 24.0]);
            sprite.set_position(cx, [20.0 + 16.5 * (index % 75) as f32, 20.0 + 17.0 * (index / 75) as f32]);
            sprite.set_material(cx, &material);
            materials.push(material);
        }
        Ok(Self { values, game, materials, times: Vec::new() })
    }

    fn time_frame(&mut self) -> Result {
        // An untimed frame absorbs the cost of switching GL contexts.
        self.game.draw()?;
        let start = Instant::now();
        if self.values == Values::Changing {
            for (index, material) in (self.times.len()..).zip(&self.materials) {
                material.set("strength", (index % 100) as f32 / 100.0);
            }
        }
        self.game.draw()?;
        self.times.push(start.elapsed());
        Ok(())
    }
}

fn compare(title: &str, source: impl Fn(&str) -> ProgramSource) -> Result {
    let all = [Values::Shared, Values::Equal, Values::Different, Values::Changing, Values::Unbatched];
    let mut scenes = all.into_iter().map(|values| Scene::new(values, &source)).collect::<Result<Vec<_>>>()?;
    // The scenes alternate, so that a busy moment on the machine slows them all.
    for _ in 0..ROUNDS {
        scenes.iter_mut().try_for_each(Scene::time_frame)?;
    }
    let shared = median_ms(scenes[0].times.clone());
    for Scene { values, game, times, .. } in scenes {
        let (calls, time) = (game.cx().stats().draw_calls, median_ms(times));
        println!("{title}, {values:?}: {calls} draw calls, {time:.2} ms, {:.2}× Shared", time / shared);
    }
    Ok(())
}

fn main() -> Result {
    const VERTEX: &str = "attribute vec4 a_position; attribute vec2 a_texCoord; varying vec2 uv;
        void main() { uv = a_texCoord; gl_Position = CC_MVPMatrix * a_position; }";
    const FRAGMENT: &str = "varying vec2 uv; uniform vec4 flashColor; uniform float strength;
        void main() { vec4 art = texture2D(CC_Texture0, uv); gl_FragColor = mix(art, flashColor * art.a, strength); }";
    let flash = husk2d_shaders::GALLERY.iter().find(|it| it.name == "flash.effect").expect("the gallery has it");
    compare("A Creator effect", |name| ProgramSource::text(name, flash.source))?;
    compare("CC_MVPMatrix", |name| ProgramSource::text(name, FRAGMENT).with_vertex_text("vertex", VERTEX))
}
