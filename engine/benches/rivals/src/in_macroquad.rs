//! A workload in macroquad.

use crate::Result;
use crate::timing::{Run, time_frames};
use crate::workload::{SCREEN, Workload};
use macroquad::prelude::*;
use std::sync::mpsc;

pub fn run(workload: &Workload, use_atlas: bool) -> Result<Run> {
    let [window_width, window_height] = SCREEN.map(|side| side as i32);
    let mut config = macroquad::conf::Conf::from(Conf { window_width, window_height, ..Default::default() });
    // macroquad keeps full-capacity buffers for each draw call, which is slow when every sprite is its own call. So
    // shrink them to one sprite, plus a last slot that macroquad never fills. For the other workloads, a capacity above
    // the default gains nothing.
    if workload.textures > 1 && !use_atlas {
        (config.draw_call_vertex_capacity, config.draw_call_index_capacity) = (4 + 1, 6 + 1);
    }
    let (sender, receiver) = mpsc::channel();
    let workload = *workload;
    macroquad::Window::from_config(config, async move {
        sender.send(draw_frames(&workload, use_atlas)).expect("the receiver outlives the window");
    });
    Ok(receiver.try_recv()?)
}

/// Never awaits `next_frame`, which would present to the window.
fn draw_frames(workload: &Workload, use_atlas: bool) -> Run {
    // Without this call, macroquad's atlas uses the nearest filter.
    set_default_filter_mode(FilterMode::Linear);
    let side = workload.side as u16;
    let textures =
        Vec::from_iter((0..workload.textures).map(|it| Texture2D::from_rgba8(side, side, &workload.art(it))));
    if use_atlas {
        build_textures_atlas();
    }
    let target = render_target(SCREEN[0], SCREEN[1]);
    let half_screen = UVec2::from(SCREEN).as_vec2() / 2.0;
    let render_target = Some(target.clone());
    set_camera(&Camera2D { target: half_screen, zoom: half_screen.recip(), render_target, ..Default::default() });

    let max_position = workload.max_position();
    let mut movers = workload.movers();
    let timing = time_frames(|| {
        clear_background(BLACK);
        for (mover, texture) in movers.iter_mut().zip(textures.iter().cycle()) {
            mover.advance(max_position);
            // macroquad positions a sprite by its top left, with y down.
            draw_texture(texture, mover.position[0], max_position[1] - mover.position[1], WHITE);
        }
        // SAFETY: this is macroquad's thread, and nothing else holds its context during the statement.
        unsafe { get_internal_gl() }.flush();
    });
    Run { timing, picture: target.texture.get_texture_data().bytes }
}
