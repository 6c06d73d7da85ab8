//! A workload in husk2d, as a game would write it.

use crate::workload::{Mover, SCREEN, Workload};
use husk2d::{Config, Ctx, Headless, Image, Result, Sprite, Texture};

struct Flock {
    max_position: [f32; 2],
    members: Vec<(Sprite, Mover)>,
}

impl Flock {
    fn new(cx: &mut Ctx, workload: &Workload) -> Result<Self> {
        let texture =
            |index| Texture::from_image(cx, Image::from_rgba(workload.side, workload.side, workload.art(index))?);
        let textures = (0..workload.textures).map(texture).collect::<Result<Vec<_>>>()?;
        let members = textures.iter().cycle().zip(workload.movers()).map(|(texture, mover)| {
            let sprite = Sprite::new(cx, texture);
            sprite.set_anchor(cx, [0.0, 0.0]);
            (sprite, mover)
        });
        let members = members.collect();
        cx.on_update(Self::update);
        Ok(Self { max_position: workload.max_position(), members })
    }

    fn update(&mut self, cx: &mut Ctx) {
        for (sprite, mover) in &mut self.members {
            mover.advance(self.max_position);
            sprite.set_position(cx, mover.position);
        }
    }
}

pub fn start(workload: &Workload) -> Result<Headless> {
    Headless::new(Config::new(workload.name, SCREEN[0], SCREEN[1]), |cx| Flock::new(cx, workload))
}

pub fn frame(game: &mut Headless) -> Result {
    game.step(1.0 / 60.0)?;
    game.draw()
}
