//! Large animated characters with outlines, whose distance fields must fit the budget and be built without a hitch.

use crate::game::Game;
use crate::report::GROWTH_GOAL;
use crate::scenes::{Scene, grid_cell};
use crate::timing::{goal_note, median_ms};
use husk2d::{Action, Animation, Color, Ctx, Image, Outline, Result, Sprite, Texture, Vec2};
use std::cell::LazyCell;
use std::time::Duration;

pub const NAME: &str = "characters";
pub const COUNT: usize = 30;
const POSES: usize = 12;
const SIDE: u32 = 256;
const FRAMES_PER_POSE: usize = 6;
const CYCLE_FRAMES: usize = POSES * FRAMES_PER_POSE;
/// Time for every field to be built, a little in each frame.
const CYCLES: usize = 7;
/// Each frame counts at its fastest in this many runs, so that a busy moment on the machine is not taken for a hitch.
const RUNS: usize = 2;

thread_local! {
    static POSE_IMAGES: LazyCell<Vec<Image>> = LazyCell::new(|| (0..POSES).map(pose).collect());
}

/// A starfish that waves its arms.
fn pose(index: usize) -> Image {
    let color_at = |x, y| {
        let offset = Vec2::new(x as f32, y as f32) / SIDE as f32 - 0.5;
        let radius = 0.36 + 0.1 * (5.0 * offset.to_angle() + index as f32 / 2.0).sin();
        Color::new(1.0, 0.5 + offset.x, 0.5 + offset.y, ((radius - offset.length()) * 200.0).clamp(0.0, 1.0))
    };
    Image::from_fn(SIDE, SIDE, color_at).expect("the size is valid")
}

fn add(cx: &mut Ctx, count: usize, outline: Option<Outline>) -> Result {
    for index in 0..count {
        // One texel differs, so that no two characters have the same art.
        let texture = |image: &Image| {
            let mut bytes = image.bytes().to_vec();
            bytes[3] = index as u8;
            Texture::from_image(cx, Image::from_rgba(SIDE, SIDE, bytes)?)
        };
        let mut poses = POSE_IMAGES.with(|images| images.iter().map(texture).collect::<Result<Vec<_>>>())?;
        poses.rotate_left(index % POSES);
        let sprite = Sprite::new(cx, &poses[0]);
        sprite.set_position(cx, grid_cell(index, count));
        sprite.set_outline(cx, outline.clone());
        // Their paces differ a little, so that they do not all change pose in the same frame.
        let seconds_each = FRAMES_PER_POSE as f32 / 60.0 * (1.0 - (index % 7) as f32 / 30.0);
        sprite.run(cx, Action::animate(&Animation::new(&poses, seconds_each)).repeat_forever());
    }
    Ok(())
}

pub fn outlined(cx: &mut Ctx, count: usize) -> Result {
    add(cx, count, Some(Outline::new(4.0, Color::WHITE)))
}

struct Timeline {
    /// From the second frame on, since the first compiles the shaders.
    frames: Vec<Duration>,
    /// How many fields were built in the last cycle of the animation.
    late_builds: u64,
    field_bytes: usize,
}

impl Timeline {
    fn of(scene: Scene, count: usize) -> Result<Self> {
        let mut timeline = Self { frames: vec![Duration::MAX; CYCLES * CYCLE_FRAMES], late_builds: 0, field_bytes: 0 };
        for _ in 0..RUNS {
            let mut game = Game::new(scene, count)?;
            game.frame()?;
            for cycle in timeline.frames.chunks_mut(CYCLE_FRAMES) {
                let built_before = game.cx().outline_cache().built;
                for fastest in cycle {
                    *fastest = game.frame()?.min(*fastest);
                }
                timeline.late_builds = game.cx().outline_cache().built - built_before;
            }
            timeline.field_bytes = game.cx().outline_cache().bytes;
        }
        Ok(timeline)
    }

    fn worst_ms(&self) -> f64 {
        self.frames.iter().max().map_or(0.0, |worst| worst.as_secs_f64() * 1000.0)
    }

    fn last_cycle_ms(&self) -> f64 {
        median_ms(self.frames[self.frames.len() - CYCLE_FRAMES..].to_vec())
    }
}

pub fn report() -> Result {
    let own = Timeline::of(outlined, COUNT)?;
    let plain = Timeline::of(|cx, count| add(cx, count, None), COUNT)?;
    let growth = own.last_cycle_ms() / Timeline::of(outlined, COUNT / 10)?.last_cycle_ms();
    // Both scenes upload each pose when it is first shown, so the difference is the outlines' own.
    let extra = own.frames.iter().zip(&plain.frames).map(|(own, plain)| own.saturating_sub(*plain));
    let most_extra_ms = extra.max().unwrap_or_default().as_secs_f64() * 1000.0;
    println!("\n{COUNT} outlined {NAME} of {POSES} poses at {SIDE} px, over {CYCLES} cycles:");
    println!("- the worst frame: {:.2} ms, and {:.2} ms with no outlines", own.worst_ms(), plain.worst_ms());
    println!("- the most that outlines add to a frame: {most_extra_ms:.2} ms");
    println!(
        "- the last cycle: {:.3} ms a frame, {:.2}× plain, {growth:.1}× a tenth as many{}",
        own.last_cycle_ms(),
        own.last_cycle_ms() / plain.last_cycle_ms(),
        goal_note(growth, Some(GROWTH_GOAL)),
    );
    println!(
        "- fields: {} MiB, and {} built in the last cycle{}",
        own.field_bytes >> 20,
        own.late_builds,
        goal_note(own.late_builds as f64, Some(0.0)),
    );
    Ok(())
}
