//! What each outline mode costs, as a ratio to plain sprites in the same run.

use husk2d::{CameraOutline, Color, Config, Ctx, Headless, Image, Result, Sprite, Texture};
use std::time::{Duration, Instant};

const COLUMNS: u32 = 10;
const ROWS: u32 = 5;
const WIDTH: f32 = 3.0;
const ROUNDS: usize = 61;

struct Mode {
    name: &'static str,
    apply: fn(&mut Ctx, &[Sprite]) -> Result,
}

const MODES: [Mode; 4] = [
    Mode { name: "none", apply: |_, _| Ok(()) },
    Mode {
        name: "inner",
        apply: |cx, sprites| sprites.iter().try_for_each(|it| it.set_inner_outline(cx, WIDTH, Color::GREEN).map(drop)),
    },
    Mode {
        name: "outer, per sprite",
        apply: |cx, sprites| sprites.iter().try_for_each(|it| it.set_ring_outline(cx, WIDTH, Color::GREEN).map(drop)),
    },
    Mode {
        name: "outer, by camera",
        apply: |cx, _| {
            let outline = CameraOutline::new(cx, cx.camera(), WIDTH, Color::GREEN)?;
            cx.root().set_layer(cx, outline.layer());
            Ok(())
        },
    },
];

fn scene(cx: &mut Ctx, mode: &Mode) -> Result {
    let texture = Texture::from_image(cx, Image::decode(husk2d_assets::HERO)?)?;
    let place = |index| {
        let sprite = Sprite::new(cx, &texture);
        sprite.set_position(cx, [64.0 + 128.0 * (index % COLUMNS) as f32, 72.0 + 144.0 * (index / COLUMNS) as f32]);
        sprite
    };
    let sprites: Vec<Sprite> = (0..COLUMNS * ROWS).map(place).collect();
    (mode.apply)(cx, &sprites)
}

fn main() -> Result {
    let start = |mode| Headless::new(Config::new("", 1280, 720), |cx| scene(cx, mode));
    let mut games = MODES.iter().map(start).collect::<Result<Vec<_>>>()?;
    let mut times: [Vec<Duration>; MODES.len()] = Default::default();
    // The modes take turns, so that a busy moment on the machine slows them all.
    for _ in 0..ROUNDS {
        for (game, times) in games.iter_mut().zip(&mut times) {
            // This one pays for switching contexts.
            game.draw()?;
            let start = Instant::now();
            game.draw()?;
            times.push(start.elapsed());
        }
    }
    let medians = times.map(|mut times| times.select_nth_unstable(ROUNDS / 2).1.as_secs_f64());
    for ((mode, game), median) in MODES.iter().zip(&games).zip(medians) {
        let (calls, ratio) = (game.cx().stats().draw_calls, median / medians[0]);
        println!("{:<18} {calls} draw calls {:6.2} ms {ratio:5.1}× plain", mode.name, median * 1000.0);
    }
    Ok(())
}
