use crate::support::seeded;
use husk2d::glam::Vec2;
use husk2d::{Circle, Rect};
use proptest::prelude::*;
use std::f32::consts::TAU;

// Whole numbers make touching common, and let a grid of points stand for a rectangle.
fn rects() -> impl Strategy<Value = Rect> {
    (-6..6i8, -6..6i8, 0..9i8, 0..9i8).prop_map(|(x, y, width, height)| [x, y, width, height].map(f32::from).into())
}

fn circles() -> impl Strategy<Value = Circle> {
    (-8..8i8, -8..8i8, 1..7i8).prop_map(|(x, y, radius)| Circle::new([x, y].map(f32::from), radius.into()))
}

fn points_in(rect: Rect) -> Vec<Vec2> {
    let grid = (-16..16i8).flat_map(|x| (-16..16i8).map(move |y| Vec2::new(x.into(), y.into())));
    grid.filter(|point| rect.contains(*point)).collect()
}

fn ways() -> impl Iterator<Item = Vec2> {
    (0..360u16).map(|step| Vec2::from_angle(f32::from(step) * TAU / 360.0))
}

/// `overlaps` tells of the body once it is moved.
fn assert_is_shortest_push(push: Option<Vec2>, overlaps: impl Fn(Vec2) -> bool) {
    match push {
        Some(push) => {
            assert!(!overlaps(push + push.normalize() * 0.01));
            assert!(ways().all(|way| overlaps(way * (push.length() - 0.01))));
        }
        None => assert!(ways().any(|way| !overlaps(way * 0.005))),
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn two_rects_agree_with_their_points(a in rects(), b in rects()) {
        let shared: Vec<_> = points_in(a).into_iter().filter(|point| b.contains(*point)).collect();
        assert_eq!(a.overlaps(b), !shared.is_empty());
        assert_eq!(a.contains_rect(b), shared == points_in(b));
        assert_eq!(a.intersection(b).map(points_in).unwrap_or_default(), shared);
        let all = [points_in(a), points_in(b)].concat();
        let corner = |pick: fn(Vec2, Vec2) -> Vec2| all.iter().copied().reduce(pick).unwrap();
        assert_eq!(a.union(b), Rect::from_corners(corner(Vec2::max), corner(Vec2::min)));
        assert_is_shortest_push(a.push_out_of(b), |by| Rect { origin: a.origin + by, ..a }.overlaps(b));
    }

    #[test]
    fn a_circle_and_a_rect_agree_with_the_rects_points(circle in circles(), rect in rects()) {
        let distance = |point: &Vec2| point.distance(circle.center);
        let nearest = points_in(rect).into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap();
        assert_eq!(rect.nearest_point(circle.center), nearest);
        assert_eq!(rect.overlaps_circle(circle), distance(&nearest) <= circle.radius);
        let moved = |by| Circle::new(circle.center + by, circle.radius);
        assert_is_shortest_push(circle.push_out_of_rect(rect), |by| moved(by).overlaps_rect(rect));
    }

    #[test]
    fn two_circles_agree_with_their_rims(a in circles(), b in circles()) {
        let rim = ways().map(|way| (a.center + way * a.radius).distance(b.center)).fold(f32::MAX, f32::min);
        let gap = if a.contains(b.center) { 0.0 } else { rim };
        assert!((a.nearest_point(b.center).distance(b.center) - gap).abs() < 0.02);
        assert_eq!(a.overlaps(b), gap < b.radius + 0.01);
        assert_is_shortest_push(a.push_out_of(b), |by| Circle::new(a.center + by, a.radius).overlaps(b));
    }
}

#[test]
fn growing_keeps_the_centre_and_stops_at_nothing() {
    let rect = Rect::from_center([5.0, 5.0], [8.0, 2.0]);
    assert_eq!(rect.grown(1.0), Rect::new(0.0, 3.0, 10.0, 4.0));
    assert_eq!(rect.grown(-2.0), Rect::new(3.0, 5.0, 4.0, 0.0));
    assert_eq!(Circle::new([1.0, 2.0], 3.0).grown(-5.0), Circle::new([1.0, 2.0], 0.0));
}

#[test]
fn what_is_inside_out_or_not_a_number_overlaps_nothing() {
    let (rect, circle) = (Rect::new(-9.0, -9.0, 18.0, 18.0), Circle::new(Vec2::ZERO, 9.0));
    for odd in [Rect::new(0.0, 0.0, -1.0, 1.0), Rect::new(f32::NAN, 0.0, 1.0, 1.0), Rect::new(0.0, 0.0, 1.0, f32::NAN)]
    {
        assert!(!rect.overlaps(odd) && !odd.overlaps(rect) && !circle.overlaps_rect(odd));
        assert_eq!((rect.push_out_of(odd), circle.push_out_of_rect(odd), odd.union(rect)), (None, None, rect));
    }
    for odd in [Circle::new(Vec2::ZERO, -1.0), Circle::new(Vec2::NAN, 1.0), Circle::new(Vec2::ZERO, f32::NAN)] {
        assert!(!circle.overlaps(odd) && !odd.overlaps(circle) && !odd.overlaps_rect(rect));
        assert_eq!((odd.push_out_of(circle), odd.push_out_of_rect(rect)), (None, None));
    }
}
