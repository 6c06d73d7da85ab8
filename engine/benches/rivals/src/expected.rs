//! Paints the expected frame on the CPU, so that a rival that draws the wrong picture fails instead of being timed.

use crate::Result;
use crate::workload::art::Art;
use crate::workload::{Painter, Pose, SCREEN, Workload};

/// In levels out of 255. It allows for the rounding of many blends.
const TOLERANCE: f32 = 5.0;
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

/// Checks `picture`, which is RGBA with the top row first, against the scene after `frames` frames. Alpha is ignored,
/// as it is in a window.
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
    let mut scene = workload.flat_scene();
    (1..frames).for_each(|_| scene.frame(&mut ()));
    let mut painter = CpuPainter { arts: workload.arts(), pixels: vec![Pixel::default(); WIDTH * HEIGHT] };
    scene.frame(&mut painter);
    painter.pixels
}

struct CpuPainter {
    arts: Vec<Art>,
    /// The top row first.
    pixels: Vec<Pixel>,
}

impl Painter for CpuPainter {
    fn draw(&mut self, art: usize, lower_left: [f32; 2]) {
        let center = [0, 1].map(|axis| lower_left[axis] + self.arts[art].size[axis] as f32 / 2.0);
        self.draw_posed(art, Pose { center, degrees: 0.0, scale: [1.0; 2], tint: [255; 3] });
    }

    fn draw_posed(&mut self, art: usize, Pose { center, degrees, scale, tint }: Pose) {
        let art = &self.arts[art];
        let size = art.size.map(|side| side as f32);
        let center = [center[0], HEIGHT as f32 - center[1]];
        let (sin, cos) = degrees.to_radians().sin_cos();
        let reach = (size[0] * scale[0]).hypot(size[1] * scale[1]) / 2.0;
        let span = |center: f32, limit: usize| (center - reach) as usize..limit.min((center + reach) as usize + 1);
        for (x, y) in span(center[1], HEIGHT).flat_map(|y| span(center[0], WIDTH).map(move |x| (x, y))) {
            let [right, down] = [x as f32 + 0.5 - center[0], y as f32 + 0.5 - center[1]];
            let local = [(right * cos + down * sin) / scale[0], (down * cos - right * sin) / scale[1]];
            if local[0].abs() > size[0] / 2.0 || local[1].abs() > size[1] / 2.0 {
                continue;
            }
            let texel = [0, 1].map(|axis| local[axis] + size[axis] / 2.0 - 0.5);
            let clamped = [0, 1].map(|axis| texel[axis].clamp(0.0, size[axis] - 1.0));
            let rgba = sample(art, clamped);
            let tinted = [0, 1, 2].map(|channel| rgba[channel] * f32::from(tint[channel]) / 255.0);
            let pixel = &mut self.pixels[y * WIDTH + x];
            pixel.rgb = mix(pixel.rgb, tinted, rgba[3] / 255.0);
            pixel.under_rim |= clamped != texel && rgba[3] > 0.0;
        }
    }
}

/// Bilinear sampling, with texel centres at whole coordinates.
fn sample(art: &Art, [x, y]: [f32; 2]) -> [f32; 4] {
    let texel = |x: f32, y: f32| art.texels[y as usize * art.size[0] as usize + x as usize].map(f32::from);
    let row = |y| mix(texel(x.floor(), y), texel(x.ceil(), y), x.fract());
    mix(row(y.floor()), row(y.ceil()), y.fract())
}

fn mix<const N: usize>(from: [f32; N], to: [f32; N], fraction: f32) -> [f32; N] {
    std::array::from_fn(|index| from[index] + (to[index] - from[index]) * fraction)
}
