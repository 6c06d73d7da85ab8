//! A workload in macroquad.

use crate::Result;
use crate::timing::{Run, time_frames};
use crate::workload::art::Art;
use crate::workload::{Painter, Pose, SCREEN, Workload};
use macroquad::prelude::*;
use std::sync::mpsc;

const HEIGHT: f32 = SCREEN[1] as f32;

struct Picture {
    texture: Texture2D,
    size: Vec2,
}

struct MacroquadPainter(Vec<Picture>);

// macroquad positions a sprite by its top left, with y down, and turns it about its centre.
impl Painter for MacroquadPainter {
    #[inline]
    fn draw(&mut self, art: usize, [x, y]: [f32; 2]) {
        let Picture { texture, size } = &self.0[art];
        draw_texture(texture, x, HEIGHT - y - size.y, WHITE);
    }

    #[inline]
    fn draw_posed(&mut self, art: usize, Pose { center: [x, y], degrees, scale, tint: [red, green, blue] }: Pose) {
        let Picture { texture, size } = &self.0[art];
        let size = *size * Vec2::from(scale);
        let params = DrawTextureParams { dest_size: Some(size), rotation: degrees.to_radians(), ..Default::default() };
        let tint = Color::from_rgba(red, green, blue, 255);
        draw_texture_ex(texture, x - size.x / 2.0, HEIGHT - y - size.y / 2.0, tint, params);
    }
}

pub fn run(workload: &Workload, use_atlas: bool) -> Result<Run> {
    let [window_width, window_height] = SCREEN.map(|side| side as i32);
    let mut config = macroquad::conf::Conf::from(Conf { window_width, window_height, ..Default::default() });
    // macroquad keeps full-capacity buffers for each draw call, which is slow when every sprite is its own call. So
    // shrink them to one sprite, plus a last slot that macroquad never fills. For the other workloads, a capacity above
    // the default gains nothing.
    if workload.arts().len() > 1 && !use_atlas {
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
    let picture = |Art { size, texels }| Picture {
        texture: Texture2D::from_rgba8(size[0] as u16, size[1] as u16, texels.as_flattened()),
        size: UVec2::from(size).as_vec2(),
    };
    let mut painter = MacroquadPainter(workload.arts().into_iter().map(picture).collect());
    if use_atlas {
        build_textures_atlas();
    }
    let target = render_target(SCREEN[0], SCREEN[1]);
    let half_screen = UVec2::from(SCREEN).as_vec2() / 2.0;
    let render_target = Some(target.clone());
    set_camera(&Camera2D { target: half_screen, zoom: half_screen.recip(), render_target, ..Default::default() });

    let mut scene = workload.flat_scene();
    let timing = time_frames(|| {
        clear_background(BLACK);
        scene.frame(&mut painter);
        // SAFETY: this is macroquad's thread, and nothing else holds its context during the statement.
        unsafe { get_internal_gl() }.flush();
    });
    Run { timing, picture: target.texture.get_texture_data().bytes }
}
