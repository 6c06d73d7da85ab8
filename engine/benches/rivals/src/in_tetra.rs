//! A workload in Tetra. Its batches have a fixed size, and it has no atlas builder.

use crate::Result;
use crate::timing::{Run, time_frames};
use crate::workload::{SCREEN, Workload};
use tetra::ContextBuilder;
use tetra::graphics::{self, Canvas, Color, FilterMode, Texture, TextureFormat};
use tetra::math::Vec2;

pub fn run(workload: &Workload) -> Result<Run> {
    let ([width, height], side) = (SCREEN.map(|side| side as i32), workload.side as i32);
    let ctx = &mut ContextBuilder::new(workload.name, width, height).build()?;
    graphics::set_default_filter_mode(ctx, FilterMode::Linear);
    let texture = |index| Texture::from_data(ctx, side, side, TextureFormat::Rgba8, &workload.art(index));
    let textures = (0..workload.textures).map(texture).collect::<tetra::Result<Vec<_>>>()?;
    let canvas = Canvas::new(ctx, width, height)?;
    graphics::set_canvas(ctx, &canvas);

    let (room, mut movers) = (workload.room(), workload.movers());
    let timing = time_frames(|| {
        graphics::clear(ctx, Color::BLACK);
        for (mover, texture) in movers.iter_mut().zip(textures.iter().cycle()) {
            mover.advance(room);
            // Tetra places the top left, with y down.
            texture.draw(ctx, Vec2::new(mover.position[0], room[1] - mover.position[1]));
        }
        graphics::flush(ctx);
    });
    Ok(Run { timing, picture: canvas.get_data(ctx).into_bytes() })
}
