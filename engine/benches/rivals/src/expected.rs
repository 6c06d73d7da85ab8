//! Paints the expected frame on the CPU, so that a rival that draws the wrong picture fails instead of being timed.

use crate::Result;
use crate::workload::{SCREEN, Workload};

/// In levels out of 255. It allows for the rounding of many blends.
const TOLERANCE: f32 = 3.0;
const WIDTH: usize = SCREEN[0] as usize;
const HEIGHT: usize = SCREEN[1] as usize;

/// A sprite's rim is its outer half texel, where the linear filter reaches beyond the texture.
#[derive(Clone, Copy, PartialEq)]
pub enum Rims {
    Checked,
    Skipped,
}

#[derive(Clone, Copy, Default)]
struct Pixel {
    rgb: [f32; 3],
    under_rim: bool,
}

/// Checks `picture`, which is RGBA with the top row first, against the scene after `frames` moves. Alpha is ignored, as
/// it is in a window.
pub fn check(workload: &Workload, frames: usize, picture: &[u8], rims: Rims) -> Result {
    let expected = paint(workload, frames);
    let actual = picture.as_chunks::<4>().0;
    if actual.len() != expected.len() {
        return Err(format!("the picture has {} pixels, not {}", actual.len(), expected.len()).into());
    }
    let checked = expected.iter().zip(actual).filter(|(pixel, _)| rims == Rims::Checked || !pixel.under_rim);
    let differs = |(expected, actual): (&f32, &u8)| (expected - f32::from(*actual)).abs() > TOLERANCE;
    match checked.filter(|(pixel, rgba)| pixel.rgb.iter().zip(*rgba).any(differs)).count() {
        0 => Ok(()),
        wrong => Err(format!("the picture is wrong in {wrong} pixels").into()),
    }
}

fn paint(workload: &Workload, frames: usize) -> Vec<Pixel> {
    let max_position = workload.max_position();
    let side = workload.side as usize;
    let arts = Vec::from_iter((0..workload.textures).map(|it| workload.art(it)));
    let mut pixels = vec![Pixel::default(); WIDTH * HEIGHT];
    for (mut mover, art) in workload.movers().into_iter().zip(arts.iter().cycle()) {
        for _ in 0..frames {
            mover.advance(max_position);
        }
        let [left, top] = [mover.position[0], max_position[1] - mover.position[1]];
        for (column, row) in (0..side * side).map(|index| (index % side, index / side)) {
            let (x, y) = (left.round() as usize + column, top.round() as usize + row);
            let texel = [x as f32 - left, y as f32 - top];
            let clamped = texel.map(|it| it.clamp(0.0, (side - 1) as f32));
            let [r, g, b, a] = sample(art.as_chunks().0, side, clamped);
            let pixel = &mut pixels[y * WIDTH + x];
            pixel.rgb = mix(pixel.rgb, [r, g, b], a / 255.0);
            pixel.under_rim |= clamped != texel;
        }
    }
    pixels
}

/// Bilinear sampling, with texel centres at whole coordinates.
fn sample(art: &[[u8; 4]], side: usize, [x, y]: [f32; 2]) -> [f32; 4] {
    let texel = |x: f32, y: f32| art[y as usize * side + x as usize].map(f32::from);
    let row = |y| mix(texel(x.floor(), y), texel(x.ceil(), y), x.fract());
    mix(row(y.floor()), row(y.ceil()), y.fract())
}

fn mix<const N: usize>(from: [f32; N], to: [f32; N], fraction: f32) -> [f32; N] {
    std::array::from_fn(|index| from[index] + (to[index] - from[index]) * fraction)
}
