mod nine_slices;
mod overlaps;
mod progress_bars;

use crate::picture::Picture;
use crate::support::{noise, texture};
use husk2d::{Ctx, Image, SpriteFrame};

const ODD_NUMBERS: [f32; 8] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -3.0, 0.0, 1e-30, 1e12];

fn art() -> Image {
    noise(12, 10, 1)
}

/// A frame of `art()` among other texels, and its picture.
fn frames(cx: &Ctx) -> Vec<(SpriteFrame, Picture)> {
    let atlas = noise(20, 20, 2);
    let part = SpriteFrame::new(&texture(cx, &atlas), [3.0, 4.0, 12.0, 10.0]).unwrap();
    vec![(texture(cx, &art()).into(), Picture::of(&art())), (part, Picture::of(&atlas).crop(3, 6, 12, 10))]
}
