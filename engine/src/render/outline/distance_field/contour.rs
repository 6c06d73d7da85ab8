//! The edge within one square of cells as line segments, by marching squares.

use super::mask::Square;
use glam::Vec2;

/// Its ends are counted from the centre of its square's top left cell.
pub(super) type ContourSegment = [Vec2; 2];

/// `blocky` follows the sides of the cells. The frame's border, where the quad cuts the art off, is followed always.
pub(super) fn trace(Square { heights, inside, .. }: Square, blocky: bool, emit: impl FnOnce(&[ContourSegment])) {
    let is_crossed = |side: usize| inside[side] != inside[(side + 1) % 4];
    let share = |side: usize| {
        let (start, end) = (heights[side], heights[(side + 1) % 4]);
        if blocky || !is_crossed(side) || (start + end).is_nan() { 0.5 } else { start / (start - end) }
    };
    let top = Vec2::new(share(0), 0.0);
    let right = Vec2::new(1.0, share(1));
    let bottom = Vec2::new(1.0 - share(2), 1.0);
    let left = Vec2::new(0.0, 1.0 - share(3));

    let sum: f32 = heights.iter().sum();
    let is_square = blocky || sum.is_nan();
    let (from, to) = match [is_crossed(0), is_crossed(1), is_crossed(2)] {
        [true, true, true] => {
            // A saddle: the two corners that are on the same side as the middle are joined.
            let segments = match is_square {
                true => [[top, bottom], [left, right]],
                false if (sum >= 0.0) == inside[0] => [[top, right], [bottom, left]],
                false => [[top, left], [bottom, right]],
            };
            return emit(&segments);
        }
        [true, false, true] => return emit(&[[top, bottom]]),
        [false, true, false] => return emit(&[[left, right]]),
        [has_top, has_right, _] => (if has_top { top } else { bottom }, if has_right { right } else { left }),
    };
    if is_square {
        let elbow = Vec2::new(from.x, to.y);
        emit(&[[from, elbow], [elbow, to]]);
    } else {
        emit(&[[from, to]]);
    }
}
