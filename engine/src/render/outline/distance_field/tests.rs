use super::mask::trace_edge;
use super::*;
use crate::Color;
use crate::base::ScaleRange;
use crate::render::outline::allowance::at_once;
use glam::{IVec2, Mat2, Vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::HashMap;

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
    Silhouette {
        frame,
        border: TrimBorder::default(),
        threshold: Threshold::new(0.5),
        metric,
        stretch: Stretch::default(),
    }
}

/// Each cell's position from the frame's top left, with its distance.
fn cells(image: &Image, metric: DistanceMetric, grid: FieldGrid) -> impl Iterator<Item = (IVec2, f32)> {
    cells_of(image, whole(image, metric), grid)
}

fn cells_of(image: &Image, silhouette: Silhouette, grid: FieldGrid) -> impl Iterator<Item = (IVec2, f32)> {
    let width = grid.size(silhouette.size()).x as i32;
    let first = (silhouette.frame.origin.as_ivec2() - silhouette.border.before.as_ivec2()) * grid.density as i32;
    let positions = (0..).map(move |index| first + IVec2::new(index % width, index / width) - grid.padding as i32);
    let mut distances: Vec<f32> = Vec::new();
    at_once(async |work| {
        let alphas = alphas(image, silhouette, work).await;
        signed_distances(&alphas, silhouette, grid, work, |rows| distances.extend(rows)).await
    });
    positions.zip(distances)
}

/// The worst error of a field under `stretch`, in field units, against the distances to every segment of the edge.
fn worst_error(image: &Image, stretch: Stretch) -> f32 {
    let silhouette = Silhouette { stretch, ..whole(image, DistanceMetric::Smooth) };
    let to_field = stretch.texel_to_field();
    let mut edge = Vec::new();
    at_once(async |work| {
        let mask = AlphaMask::new(&alphas(image, silhouette, work).await, silhouette, 1, work).await;
        let collect = |square: mask::Square| {
            let place = |ends: &[Vec2; 2]| ends.map(|end| to_field * (end + square.first.as_vec2() - 1.0));
            trace_edge(square, false, |segments| edge.extend(segments.iter().map(place)));
        };
        mask.for_each_square(work, collect).await;
    });
    let errors = cells_of(image, silhouette, GRID).map(|(cell, found)| {
        let point = to_field * cell.as_vec2();
        let to_segment = |&[start, end]: &[Vec2; 2]| {
            let fraction = (point - start).dot(end - start) / start.distance_squared(end);
            point.distance(start.lerp(end, fraction.clamp(0.0, 1.0)))
        };
        assert_eq!(found < 0.0, is_inside(image, cell));
        (found.abs() - edge.iter().map(to_segment).fold(FAR, f32::min)).abs()
    });
    errors.fold(0.0, f32::max)
}

/// Any linear map that scales one direction up to four times as much as another.
fn uneven_maps() -> impl Strategy<Value = Mat2> {
    (0.0..7.0f32, 0.0..7.0f32, 1.0..4.0f32, 0.2..5.0f32, any::<bool>()).prop_map(
        |(before, after, ratio, scale, flip)| {
            let scale = Vec2::new(ratio, if flip { -1.0 } else { 1.0 }) * scale;
            Mat2::from_angle(after) * Mat2::from_diagonal(scale) * Mat2::from_angle(before)
        },
    )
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
        prop_assert!(worst_error(&image, Stretch::default()) < 0.1);
    }

    #[test]
    fn sweeps_find_the_nearest_segment_under_a_stretch(image in images(), map in uneven_maps()) {
        let (stretch, _) = Stretch::fit(map, 4.0, ScaleRange::of(map).most).unwrap();
        let error = worst_error(&image, stretch);
        // A third of a cell's longest side.
        prop_assert!(error < (1.0 + stretch.amount()) / 3.0, "{error} under {stretch:?}");
    }

    #[test]
    fn a_rounded_stretch_is_within_a_quarter_of_a_pixel(map in uneven_maps(), width in 0.5..16.0f32) {
        let (stretch, scale) = Stretch::fit(map, width, ScaleRange::of(map).most).unwrap();
        for step in 0..32 {
            let boundary = map.inverse() * Vec2::from_angle(step as f32 / 10.0) * width;
            let measured = (stretch.texel_to_field() * boundary).length() * scale;
            prop_assert!((measured - width).abs() < 0.2501, "{measured}, not {width}");
        }
    }

    #[test]
    fn trimming_changes_no_distance(image in images(), density in 1..3u32) {
        let grid = FieldGrid { density, padding: 6 };
        let silhouette = whole(&image, DistanceMetric::Smooth);
        let untrimmed: HashMap<IVec2, f32> = cells_of(&image, silhouette, grid).collect();
        for (cell, found) in cells_of(&image, silhouette.trimmed_to(image.visible_bounds(silhouette.frame)), grid) {
            prop_assert!((found - untrimmed[&cell]).abs() < 0.02, "{cell}: {found}, not {}", untrimmed[&cell]);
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
