//! A Euclidean distance transform, by lower envelopes of parabolas.
//! The error view checks the engine against it, so it shares no code with the engine.

/// The signed distance from each pixel's centre to the edge of the mask `inside`, negative inside. Rows are `width`
/// long.
pub fn to_edge(inside: &[bool], width: usize) -> Vec<f32> {
    let [to_outside, to_inside] = [false, true].map(|side| squared_distances(inside, width, side));
    let signed = |index: usize| match inside[index] {
        true => 0.5 - to_outside[index].sqrt() as f32,
        false => to_inside[index].sqrt() as f32 - 0.5,
    };
    (0..inside.len()).map(signed).collect()
}

fn squared_distances(pixels: &[bool], width: usize, side: bool) -> Vec<f64> {
    let mut squares: Vec<f64> = pixels.iter().map(|pixel| if *pixel == side { 0.0 } else { f64::INFINITY }).collect();
    let mut parabolas = Vec::new();
    squares.chunks_mut(width).for_each(|row| transform_line(row, 1, &mut parabolas));
    (0..width).for_each(|column| transform_line(&mut squares[column..], width, &mut parabolas));
    squares
}

struct Parabola {
    position: f64,
    height: f64,
    lowest_from: f64,
}

/// The one-dimensional transform, over every `stride`th value: `values[p]` becomes the minimum of `values[q] + (p -
/// q)²` over all `q`.
fn transform_line(values: &mut [f64], stride: usize, parabolas: &mut Vec<Parabola>) {
    parabolas.clear();
    for (position, &height) in (0..).map(f64::from).zip(values.iter().step_by(stride)).filter(|it| it.1.is_finite()) {
        let intersection = |other: &Parabola| {
            ((height - other.height) / (position - other.position) + position + other.position) / 2.0
        };
        while parabolas.pop_if(|last| intersection(last) <= last.lowest_from).is_some() {}
        parabolas.push(Parabola {
            position,
            height,
            lowest_from: parabolas.last().map_or(f64::NEG_INFINITY, intersection),
        });
    }
    let mut rest = parabolas.as_slice();
    for (position, value) in (0..).map(f64::from).zip(values.iter_mut().step_by(stride)) {
        while rest.get(1).is_some_and(|next| next.lowest_from <= position) {
            rest = &rest[1..];
        }
        *value = rest.first().map_or(f64::INFINITY, |lowest| lowest.height + (position - lowest.position).powi(2));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_trying_every_pixel() {
        const WIDTH: usize = 23;
        for rarity in [2, 7, 61] {
            let inside: Vec<bool> =
                (0..WIDTH * 17).map(|index| (index * index * 31 + index / 3) % rarity == 0).collect();
            for (index, found) in super::to_edge(&inside, WIDTH).into_iter().enumerate() {
                let distance_to = |other: usize| {
                    ((index % WIDTH).abs_diff(other % WIDTH) as f32)
                        .hypot((index / WIDTH).abs_diff(other / WIDTH) as f32)
                };
                let nearest = (0..inside.len())
                    .filter(|other| inside[*other] != inside[index])
                    .map(distance_to)
                    .fold(f32::MAX, f32::min);
                let wanted = if inside[index] { 0.5 - nearest } else { nearest - 0.5 };
                assert!((found - wanted).abs() < 1e-4, "{index}: {found}, not {wanted}");
            }
        }
    }
}
