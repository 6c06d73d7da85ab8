//! Distances between pixels, by lower envelopes of parabolas. It shares nothing with the engine, which it is to judge.

/// The distance from each pixel's centre to the edge of `inside`, negative within. Rows are `width` long.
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
    squares.chunks_mut(width).for_each(|row| spread(row, 1, &mut parabolas));
    (0..width).for_each(|column| spread(&mut squares[column..], width, &mut parabolas));
    squares
}

struct Parabola {
    place: f64,
    height: f64,
    lowest_from: f64,
}

/// Gives every `stride`th value the least of all those values, each plus the square of the way to it.
fn spread(values: &mut [f64], stride: usize, parabolas: &mut Vec<Parabola>) {
    parabolas.clear();
    for (place, &height) in (0..).map(f64::from).zip(values.iter().step_by(stride)).filter(|it| it.1.is_finite()) {
        let meeting = |other: &Parabola| ((height - other.height) / (place - other.place) + place + other.place) / 2.0;
        while parabolas.pop_if(|last| meeting(last) <= last.lowest_from).is_some() {}
        parabolas.push(Parabola { place, height, lowest_from: parabolas.last().map_or(f64::NEG_INFINITY, meeting) });
    }
    let mut rest = parabolas.as_slice();
    for (place, value) in (0..).map(f64::from).zip(values.iter_mut().step_by(stride)) {
        while rest.get(1).is_some_and(|next| next.lowest_from <= place) {
            rest = &rest[1..];
        }
        *value = rest.first().map_or(f64::INFINITY, |lowest| lowest.height + (place - lowest.place).powi(2));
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
                let way = |other: usize| {
                    ((index % WIDTH).abs_diff(other % WIDTH) as f32)
                        .hypot((index / WIDTH).abs_diff(other / WIDTH) as f32)
                };
                let least =
                    (0..inside.len()).filter(|other| inside[*other] != inside[index]).map(way).fold(f32::MAX, f32::min);
                let wanted = if inside[index] { 0.5 - least } else { least - 0.5 };
                assert!((found - wanted).abs() < 1e-4, "{index}: {found}, not {wanted}");
            }
        }
    }
}
