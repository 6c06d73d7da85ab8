//! A workload in Tetra. Its batches have a fixed size, and it has no atlas builder.

use crate::Result;
use crate::timing::{Run, time_frames};
use crate::workload::{SCREEN, Workload};
use tetra::ContextBuilder;
use tetra::graphics::{self, Canvas, Color, FilterMode, Texture, TextureFormat};
use tetra::math::Vec2;

pub fn run(workload: &Workload) -> Result<Run> {
    let [width, height] = SCREEN.map(|side| side as i32);
    let side = workload.side as i32;
    let ctx = &mut ContextBuilder::new(workload.name, width, height).build()?;
    graphics::set_default_filter_mode(ctx, FilterMode::Linear);
    let texture = |index| Texture::from_data(ctx, side, side, TextureFormat::Rgba8, &workload.art(index));
    let textures = (0..workload.textures).map(texture).collect::<tetra::Result<Vec<_>>>()?;
    let canvas = Canvas::new(ctx, width, height)?;
    graphics::set_canvas(ctx, &canvas);

    let max_position = workload.max_position();
    let mut movers = workload.movers();
    let timing = time_frames(|| {
        graphics::clear(ctx, Color::BLACK);
        for (mover, texture) in movers.iter_mut().zip(textures.iter().cycle()) {
            mover.advance(max_position);
            // Tetra positions a sprite by its top left, with y down.
            texture.draw(ctx, Vec2::new(mover.position[0], max_position[1] - mover.position[1]));
        }
        graphics::flush(ctx);
    });
    Ok(Run { timing, picture: canvas.get_data(ctx).into_bytes() })
}
