//! Measures a frame of a large tile map against a small map with the same view, as ratios within one run.

mod timing;

use husk2d::glam::Vec2;
use husk2d::{Color, Config, Headless, Image, Result, TileMap};
use std::path::Path;
use std::time::Instant;
use timing::{goal_note, median_ms};

const ROUNDS: usize = 61;
const SIDES: [usize; 2] = [1000, 100];
const GOAL: f64 = 1.5;

const ORIENTATIONS: [(&str, &str); 4] =
    [("orthogonal", ""), ("isometric", ""), ("staggered", ""), ("hexagonal", r#"hexsidelength="16" staggeraxis="x""#)];

/// A map with two layers: a full layer, and a layer with a tile in every eighth cell. One of the tiles is animated.
fn tmx(orientation: &str, attributes: &str, side: usize) -> String {
    let layer = |every: usize| {
        let gid = |index: usize| if index.is_multiple_of(every) { ["1,", "2,", "3,"][index % 3] } else { "0," };
        format!(r#"<layer><data encoding="csv">{}</data></layer>"#, (0..side * side).map(gid).collect::<String>())
    };
    format!(
        r#"<map orientation="{orientation}" {attributes} width="{side}" height="{side}" tilewidth="32" tileheight="32">
        <tileset firstgid="1" tilewidth="32" tileheight="32"><image source="tiles.png"/>
        <tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="3" duration="100"/></animation></tile>
        </tileset>{}{}</map>"#,
        layer(1),
        layer(8)
    )
}

fn compare(folder: &Path, orientation: &str, attributes: &str) -> Result {
    let start = |side| {
        let text = tmx(orientation, attributes, side);
        Headless::new(Config::new("", 1280, 720), |cx| TileMap::from_text(cx, folder.join("map.tmx"), &text))
    };
    let mut games = [start(SIDES[0])?, start(SIDES[1])?];
    let mut times = [Vec::new(), Vec::new()];
    // The two maps alternate, so that a busy moment on the machine slows both.
    for round in 0..ROUNDS {
        for (game, times) in games.iter_mut().zip(&mut times) {
            // An untimed frame absorbs the cost of switching GL contexts.
            game.draw()?;
            let map = *game.state::<TileMap>();
            let cx = game.cx_mut();
            let start = Instant::now();
            cx.camera().set_position(cx, map.size(cx) / 2.0 + Vec2::splat(round as f32 * 0.7));
            game.step(1.0 / 60.0)?;
            game.draw()?;
            times.push(start.elapsed());
        }
    }
    let [large, small] = times.map(median_ms);
    let calls = games[0].cx().stats().draw_calls;
    let ratio = large / small;
    let [many, few] = SIDES;
    let goal_note = goal_note(ratio, Some(GOAL));
    println!("{orientation}, {many}×{many}: {calls} draw call, {large:.2} ms, {ratio:.2}× {few}×{few}{goal_note}");
    Ok(())
}

fn main() -> Result {
    let folder = tempfile::tempdir().map_err(husk2d::Error::other)?;
    Image::from_fn(64, 64, |x, y| Color::hex((x * 0x030000) + (y * 0x0300)))?
        .save_png(folder.path().join("tiles.png"))?;
    ORIENTATIONS.into_iter().try_for_each(|(orientation, attributes)| compare(folder.path(), orientation, attributes))
}
