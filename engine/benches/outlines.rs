//! Measures what each outline mode costs, as ratios within one run, and how a distance field's build time grows with
//! its area.

mod timing;

use husk2d::glam::Vec2;
use husk2d::{
    CameraOutline, Color, Config, Ctx, Headless, Image, Node, Outline, OutlinePlacement, Result, Sprite, Texture,
};
use std::time::{Duration, Instant};
use timing::{goal_note, median_ms};

const ROUNDS: usize = 61;
const OUTLINE_COLOR: Color = Color::GREEN;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Crowd {
    /// Fifty sprites spread over the whole screen.
    Fifty,
    /// Six overlapping sprites in one corner.
    Six,
}

/// Each variant's number is the outline's width.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Plain,
    InnerRecipe(f32),
    RingRecipe(f32),
    CameraRecipe(f32),
    Exact(f32),
    /// Centred, so that both sides of the edge are flooded. A member moves, so it is flooded in every frame.
    ExactGroup(f32),
    /// The same, but it moves as a whole, and so keeps its flood.
    MovingGroup(f32),
}

struct Ratio {
    crowd: Crowd,
    mode: Mode,
    against: Mode,
    goal: Option<f64>,
}

const RATIOS: [Ratio; 8] = [
    Ratio { crowd: Crowd::Fifty, mode: Mode::InnerRecipe(3.0), against: Mode::Plain, goal: None },
    Ratio { crowd: Crowd::Fifty, mode: Mode::RingRecipe(3.0), against: Mode::Plain, goal: None },
    Ratio { crowd: Crowd::Fifty, mode: Mode::CameraRecipe(3.0), against: Mode::Plain, goal: None },
    Ratio { crowd: Crowd::Fifty, mode: Mode::Exact(3.0), against: Mode::Plain, goal: Some(2.75) },
    Ratio { crowd: Crowd::Fifty, mode: Mode::Exact(16.0), against: Mode::CameraRecipe(16.0), goal: Some(0.25) },
    Ratio { crowd: Crowd::Six, mode: Mode::ExactGroup(8.0), against: Mode::CameraRecipe(8.0), goal: Some(0.2) },
    Ratio { crowd: Crowd::Six, mode: Mode::ExactGroup(64.0), against: Mode::ExactGroup(8.0), goal: Some(4.0) },
    Ratio { crowd: Crowd::Six, mode: Mode::MovingGroup(8.0), against: Mode::ExactGroup(8.0), goal: None },
];

fn config() -> Config {
    Config::new("", 1280, 720)
}

/// Returns the node to move before each frame, if there is one.
fn scene(cx: &mut Ctx, crowd: Crowd, mode: Mode) -> Result<Option<Node>> {
    let (columns, rows, first, pitch) = match crowd {
        Crowd::Fifty => (10, 5, Vec2::new(64.0, 72.0), Vec2::new(128.0, 144.0)),
        Crowd::Six => (3, 2, Vec2::splat(140.0), Vec2::new(40.0, 60.0)),
    };
    let texture = Texture::from_image(cx, Image::decode(husk2d_assets::SLIME)?)?;
    let group = Node::new(cx);
    let mut moved = matches!(mode, Mode::MovingGroup(_)).then_some(group);
    for index in 0..columns * rows {
        let sprite = Sprite::new(cx, &texture);
        group.add_child(cx, sprite);
        sprite.set_position(cx, first + pitch * Vec2::new((index % columns) as f32, (index / columns) as f32));
        match mode {
            Mode::InnerRecipe(width) => drop(sprite.set_inner_outline(cx, width, OUTLINE_COLOR)?),
            Mode::RingRecipe(width) => drop(sprite.set_ring_outline(cx, width, OUTLINE_COLOR)?),
            Mode::ExactGroup(_) => moved = Some(*sprite),
            Mode::Exact(width) => sprite.set_outline(cx, Outline::new(width, OUTLINE_COLOR)),
            _ => {}
        }
    }
    match mode {
        Mode::CameraRecipe(width) => {
            let layer = CameraOutline::new(cx, cx.camera(), width, OUTLINE_COLOR)?.layer();
            group.set_layer(cx, layer);
        }
        Mode::ExactGroup(width) | Mode::MovingGroup(width) => {
            group.set_outline(cx, Outline::new(width, OUTLINE_COLOR).with_placement(OutlinePlacement::Center))
        }
        _ => {}
    }
    Ok(moved)
}

fn move_and_draw(game: &mut Headless, step: f32) -> Result {
    if let Some(node) = *game.state::<Option<Node>>() {
        let x = node.position(game.cx()).x;
        node.set_x(game.cx_mut(), x + step);
    }
    game.draw()
}

fn time(work: impl FnOnce() -> Result) -> Result<Duration> {
    let start = Instant::now();
    work().map(|()| start.elapsed())
}

fn compare(Ratio { crowd, mode, against, goal }: Ratio) -> Result {
    let start = |mode| Headless::new(config(), |cx| scene(cx, crowd, mode));
    let mut games = [start(mode)?, start(against)?];
    let mut times = [Vec::new(), Vec::new()];
    // The two scenes alternate, so that a busy moment on the machine slows both.
    for _ in 0..ROUNDS {
        for (game, times) in games.iter_mut().zip(&mut times) {
            // An untimed frame absorbs the cost of switching GL contexts.
            move_and_draw(game, -0.3)?;
            times.push(time(|| move_and_draw(game, 0.3))?);
        }
    }
    let [own, other] = times.map(median_ms);
    let calls = games[0].cx().stats().draw_calls;
    let goal_note = goal_note(own / other, goal);
    println!(
        "{crowd:?} sprites, {mode:?}: {calls} draw calls, {own:.2} ms, {:.2}× {against:?}{goal_note}",
        own / other
    );
    Ok(())
}

fn thousand_styles() -> Result {
    let mut game = Headless::new(config(), |cx| {
        let texture = Texture::from_image(cx, Image::decode(husk2d_assets::KNIGHT)?)?;
        for index in 0..1000 {
            let sprite = Sprite::new(cx, &texture);
            sprite.set_position(cx, [16.0 + 32.0 * (index % 40) as f32, 20.0 + 28.0 * (index / 40) as f32]);
            let outline = Outline::new(index as f32 / 100.0, Color::hex(index * 9973));
            sprite.set_outline(cx, outline.with_softness((index % 5) as f32 / 4.0));
        }
        Ok(())
    })?;
    game.draw()?;
    println!("1,000 sprites, each with its own style: {} draw call", game.cx().stats().draw_calls);
    Ok(())
}

/// Times the building and upload of distance fields. `alpha` takes a texel's index, and its offset from the image's
/// centre as a fraction of the side.
fn build_fields(name: &str, alpha: fn(u32, Vec2) -> f32) -> Result {
    let mut game = Headless::new(config(), |_| Ok(()))?;
    for side in [128, 256, 512, 1024] {
        let offset = |x, y| Vec2::new(x as f32, y as f32) / side as f32 - 0.5;
        let image = Image::from_fn(side, side, |x, y| OUTLINE_COLOR.with_alpha(alpha(y * side + x, offset(x, y))))?;
        let mut times = Vec::new();
        for _ in 0..15 {
            let texture = Texture::from_image(game.cx(), image.clone())?;
            let sprite = Sprite::new(game.cx_mut(), texture);
            times.push(time(|| sprite.prepare_outline(game.cx(), &Outline::new(12.0, OUTLINE_COLOR)))?);
            sprite.remove(game.cx_mut());
            game.step(0.0)?;
        }
        game.draw()?;
        let median = median_ms(times);
        println!(
            "A field of {name}, {side}×{side}: {median:.1} ms, {:.0} ns a texel",
            median * 1e6 / f64::from(side * side)
        );
    }
    Ok(())
}

fn main() -> Result {
    RATIOS.into_iter().try_for_each(compare)?;
    thousand_styles()?;
    build_fields("a flower", |_, offset| (0.4 + 0.08 * (7.0 * offset.to_angle()).sin() - offset.length()) * 200.0)?;
    build_fields("noise", |index, _| (index.wrapping_mul(index).wrapping_mul(0x9e37_79b9) >> 24) as f32 / 255.0)
}
