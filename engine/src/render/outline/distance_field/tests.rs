use super::*;
use crate::Color;
use glam::{IVec2, Vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const GRID: FieldGrid = FieldGrid { density: 1, padding: 24 };

/// Specks, blobs and voids of any alpha, by the fraction of texels that are not transparent.
fn images() -> impl Strategy<Value = Image> {
    (1..14u32, 1..14u32, 0.02..0.98).prop_flat_map(|(width, height, fraction)| {
        let alphas = prop::collection::vec(prop::option::weighted(fraction, any::<u8>()), (width * height) as usize);
        alphas.prop_map(move |alphas| {
            let color = |x, y| Color::from_bytes([0, 0, 0, alphas[(y * width + x) as usize].unwrap_or(0)]);
            Image::from_fn(width, height, color).unwrap()
        })
    })
}

fn whole(image: &Image, metric: DistanceMetric) -> Silhouette {
    let frame = PixelRect::of_size(image.size());
    Silhouette { frame, border: TrimBorder::default(), threshold: Threshold::new(0.5), metric }
}

/// Each cell's position from the frame's top left, with its distance.
fn cells(image: &Image, metric: DistanceMetric, grid: FieldGrid) -> impl Iterator<Item = (IVec2, f32)> {
    let width = grid.size(image.size()).x as i32;
    let positions = (0..).map(move |index| IVec2::new(index % width, index / width) - grid.padding as i32);
    positions.zip(signed_distances(image, whole(image, metric), grid))
}

fn is_inside(image: &Image, texel: IVec2) -> bool {
    image.pixel(texel.x as u32, texel.y as u32).is_some_and(|color| color.a >= 0.5)
}

/// The least `measure` of any texel on the other side of the edge from `texel`. It is negative if `texel` is inside.
fn brute_force(image: &Image, texel: IVec2, measure: impl Fn(IVec2) -> f32) -> f32 {
    let size = image.size().as_ivec2();
    let all = (-1..=size.y).flat_map(|y| (-1..=size.x).map(move |x| IVec2::new(x, y)));
    let least =
        all.filter(|other| is_inside(image, *other) != is_inside(image, texel)).map(measure).fold(FAR, f32::min);
    if is_inside(image, texel) { -least } else { least }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn sweeps_find_the_nearest_segment(image in images()) {
        let mut edge = Vec::new();
        AlphaMask::new(&image, whole(&image, DistanceMetric::Smooth), 1).for_each_square(|square| {
            let place = |ends: &[Vec2; 2]| ends.map(|end| end + square.first.as_vec2() - 1.0);
            trace_edge(square, false, |segments| edge.extend(segments.iter().map(place)));
        });
        for (cell, found) in cells(&image, DistanceMetric::Smooth, GRID) {
            let to_segment = |&[start, end]: &[Vec2; 2]| {
                let fraction = (cell.as_vec2() - start).dot(end - start) / start.distance_squared(end);
                cell.as_vec2().distance(start.lerp(end, fraction.clamp(0.0, 1.0)))
            };
            let least = edge.iter().map(to_segment).fold(FAR, f32::min);
            prop_assert!((found.abs() - least).abs() < 0.1, "{cell}: {found}, not {least}");
            prop_assert_eq!(found < 0.0, is_inside(&image, cell));
        }
    }

    #[test]
    fn blocky_distances_are_those_to_square_texels(image in images(), density in 1..3u32) {
        for (cell, found) in cells(&image, DistanceMetric::Blocky, FieldGrid { density, padding: 12 }) {
            let point = (cell.as_vec2() + 0.5) / density as f32;
            let to_square = |other: IVec2| ((point - other.as_vec2() - 0.5).abs() - 0.5).max(Vec2::ZERO).length();
            let wanted = brute_force(&image, point.floor().as_ivec2(), to_square);
            prop_assert!((found - wanted).abs() < 0.1 || wanted == FAR, "{cell}: {found}, not {wanted}");
        }
    }

    #[test]
    fn pixel_art_distances_are_exact(image in images(), is_square: bool) {
        let metric = if is_square { DistanceMetric::Chessboard } else { DistanceMetric::Taxicab };
        for (cell, found) in cells(&image, metric, FieldGrid { density: 1, padding: 6 }) {
            let steps = |vector: IVec2| if is_square { vector.max_element() } else { vector.element_sum() };
            prop_assert_eq!(found, brute_force(&image, cell, |other| steps((other - cell).abs()) as f32 - 0.5));
        }
    }
}

#[test]
fn the_edge_is_where_the_filtered_alpha_crosses_the_threshold() {
    let ramp = Image::from_fn(3, 9, |x, _| Color::from_bytes([0, 0, 0, [0, 85, 255][x as usize]])).unwrap();
    // A quarter of the vector from the middle texel's centre to the last one's.
    let edge = 1.75;
    for density in [1, 4] {
        let beside = |(cell, _): &(IVec2, f32)| cell.y == 4 * density as i32 && cell.x < 2 * density as i32;
        for (cell, found) in cells(&ramp, DistanceMetric::Smooth, FieldGrid { density, ..GRID }).filter(beside) {
            let wanted = edge - (cell.x as f32 + 0.5) / density as f32;
            assert!((found - wanted).abs() < 1e-3, "{cell}: {found}, not {wanted}");
        }
    }
}

#[test]
fn a_threshold_takes_in_the_alpha_that_reaches_it() {
    let levels = [0.0, 0.2, 0.5, 1.0].map(|alpha| Threshold::new(alpha).level());
    assert_eq!(levels, [0.5, 50.5, 127.5, 254.5]);
}
