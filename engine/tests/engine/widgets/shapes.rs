//! Tests of filled and stroked figures, against their exact geometry.

use super::ODD_NUMBERS;
use crate::picture::Picture;
use crate::support::*;
use husk2d::glam::{Vec2, Vec4};
use husk2d::{Circle, Color, Ctx, Figure, Headless, LineCap, LineJoin, Outline, Rect, Shape, Stroke};
use proptest::prelude::*;

const MIDDLE: Vec2 = Vec2::new(24.0, 16.0);
const TRANSLUCENT: Color = Color::WHITE.with_alpha(0.5);
/// The tolerance at a curved edge: a chord may be 0.05 px from its curve, and the fringe's vertices are rounded.
const CURVE_TOLERANCE: f32 = 0.075;

fn shape_game(scene: impl FnOnce(&mut Ctx, Shape)) -> (Headless, Shape) {
    let mut game = empty_game();
    let shape = Shape::new(game.cx_mut());
    scene(game.cx_mut(), shape);
    (game, shape)
}

fn picture(game: &mut Headless) -> Picture {
    Picture::of(&game.capture().unwrap())
}

fn drawn(scene: impl FnOnce(&mut Ctx, Shape)) -> Picture {
    picture(&mut shape_game(scene).0)
}

/// Each pixel's centre, and how bright it is.
fn levels(picture: &Picture) -> impl Iterator<Item = (Vec2, f32)> {
    let places = (0..picture.height).flat_map(|y| (0..picture.width).map(move |x| (x, y)));
    places.map(|(x, y)| (Vec2::new(x as f32, y as f32) + 0.5, picture.at(x, y).x))
}

/// `outside` returns a point's signed distance from the edge, in pixels.
#[track_caller]
fn assert_edge(picture: &Picture, outside: impl Fn(Vec2) -> f32) {
    for (point, level) in levels(picture) {
        let wanted = (0.5 - outside(point)).clamp(0.0, 1.0);
        assert!((level - wanted).abs() <= CURVE_TOLERANCE, "{point} is {level}, not {wanted}");
    }
}

fn distance_to_line(points: &[Vec2], point: Vec2) -> f32 {
    let to_segment = |pair: &[Vec2]| {
        let direction = pair[1] - pair[0];
        point.distance(
            pair[0]
                + direction * ((point - pair[0]).dot(direction) / direction.length_squared().max(1e-9)).clamp(0.0, 1.0),
        )
    };
    points.windows(2).map(to_segment).fold(f32::MAX, f32::min)
}

fn winding(ring: &[Vec2], point: Vec2) -> i32 {
    let crossing = |pair: &[Vec2]| {
        let is_left = (pair[1] - pair[0]).perp_dot(point - pair[0]) > 0.0;
        match (pair[0].y <= point.y, pair[1].y <= point.y) {
            (true, false) if is_left => 1,
            (false, true) if !is_left => -1,
            _ => 0,
        }
    };
    ring.windows(2).map(crossing).sum()
}

fn round(width: f32, color: Color) -> Stroke {
    Stroke::new(width, color).with_cap(LineCap::Round).with_join(LineJoin::Round)
}

#[test]
fn what_lies_on_whole_pixels_is_crisp_and_drawn_in_order_in_one_call() {
    let (mut game, _) = shape_game(|cx, shape| {
        shape.fill(cx, Rect::new(2.0, 3.0, 20.0, 10.0), Color::RED);
        shape.stroke(cx, Figure::line([1.0, 5.5], [31.0, 5.5]), Stroke::new(1.0, TRANSLUCENT));
        let other = Shape::new(cx);
        other.stroke(cx, Rect::new(30.0, 20.0, 10.0, 6.0), Stroke::new(2.0, Color::WHITE));
        other.stroke(
            cx,
            Figure::line([4.0, 22.0], [4.0, 26.0]),
            Stroke::new(4.0, Color::WHITE).with_cap(LineCap::Square),
        );
        other.set_color(cx, Color::BLUE);
    });
    let boxes = [
        (Color::RED, [2, 3, 20, 10]),
        (TRANSLUCENT, [1, 5, 30, 1]),
        (Color::BLUE, [29, 19, 12, 8]),
        (Color::BLACK, [31, 21, 8, 4]),
        (Color::BLUE, [2, 20, 4, 8]),
    ];
    let paste = |under: Picture, (color, [x, y, w, h]): (_, [i32; 4])| under.paste(&Picture::filled(w, h, color), x, y);
    boxes.into_iter().fold(black(), paste).assert_is(&game.capture().unwrap());
    assert_eq!(game.cx().camera().stats(game.cx()).draw_calls, 1);
}

#[test]
fn a_circle_is_round_and_its_edge_one_pixel_wide_at_any_zoom_and_pixel_ratio() {
    for ratio in [1.0, 2.0] {
        let mut game = Headless::new(config().with_pixel_ratio(ratio), |_| Ok(())).unwrap();
        let shape = Shape::new(game.cx_mut());
        shape.fill(game.cx_mut(), Circle::new(Vec2::ZERO, 10.0), Color::WHITE);
        for zoom in [1.0, 0.4, 7.0, 300.0, 1.0] {
            let (cx, rim) = (game.cx_mut(), Vec2::new(6.0, 8.0));
            cx.camera().set_position(cx, rim);
            cx.camera().set_zoom(cx, zoom);
            assert_edge(&picture(&mut game), |at| (at - (MIDDLE - rim * zoom) * ratio).length() - 10.0 * zoom * ratio);
        }
    }
}

#[test]
fn curves_follow_their_equations() {
    let trace = |at: &dyn Fn(f32) -> Vec2| (0..=200u8).map(|step| at(f32::from(step) / 200.0)).collect::<Vec<_>>();
    let [a, b, c, d] = [[5.0, 5.0], [10.0, 45.0], [35.0, -12.0], [43.0, 26.0]].map(Vec2::from);
    let quadratic = |[a, b, c]: [Vec2; 3], t| a.lerp(b, t).lerp(b.lerp(c, t), t);
    let dial = |degrees: f32| Vec2::from(degrees.to_radians().sin_cos());
    for (figure, line) in [
        (Figure::starting_at(a).quadratic_to(b, d), trace(&|t| quadratic([a, b, d], t))),
        (
            Figure::starting_at(a).cubic_to(b, c, d),
            trace(&|t| quadratic([a, b, c], t).lerp(quadratic([b, c, d], t), t)),
        ),
        (Figure::arc(MIDDLE, 11.0, 90.0, -200.0), trace(&|t| MIDDLE + dial(90.0 - 200.0 * t) * 11.0)),
        (Figure::ellipse(MIDDLE, [20.0, 11.0]), trace(&|t| MIDDLE + dial(360.0 * t) * Vec2::new(20.0, 11.0))),
        (Figure::starting_at(MIDDLE), vec![MIDDLE; 2]),
    ] {
        let picture = drawn(|cx, shape| shape.stroke(cx, figure, round(5.0, Color::WHITE)));
        assert_edge(&picture, |at| distance_to_line(&line, at) - 2.5);
    }
    let rect = Rect::new(4.3, 5.1, 35.0, 21.0);
    let picture = drawn(|cx, shape| shape.fill(cx, Figure::rounded_rect(rect, 6.0), Color::WHITE));
    assert_edge(&picture, |at| rect.grown(-6.0).nearest_point(at).distance(at) - 6.0);
}

#[test]
fn a_stroke_wider_than_its_curve_is_solid() {
    for (radius, width, center) in [(3.0, 20.0, MIDDLE), (600.0, 2000.0, MIDDLE + Vec2::new(960.0, 1280.0))] {
        let picture =
            drawn(|cx, shape| shape.stroke(cx, Circle::new(center, radius), Stroke::new(width, Color::WHITE)));
        assert_edge(&picture, |at| at.distance(center) - radius - width / 2.0);
    }
    let card = Rect::new(13.0, 11.0, 22.0, 10.0);
    let picture = drawn(|cx, shape| shape.stroke(cx, Figure::rounded_rect(card, 2.0), Stroke::new(14.0, Color::WHITE)));
    assert_edge(&picture, |at| card.grown(-2.0).nearest_point(at).distance(at) - 9.0);
}

#[test]
fn each_join_reaches_as_far_as_it_should() {
    // Two arms of 20×8 that overlap by 4×4 cover 304 px. The join adds `corner`.
    for (join, corner) in [(LineJoin::Miter, 16.0), (LineJoin::Round, 12.57), (LineJoin::Bevel, 8.0)] {
        let line = Figure::polyline([[10.0, 26.0], [10.0, 6.0], [30.0, 6.0]]);
        let picture = drawn(|cx, shape| shape.stroke(cx, line, Stroke::new(8.0, Color::WHITE).with_join(join)));
        let coverage: f32 = levels(&picture).map(|(_, level)| level).sum();
        assert!((coverage - 304.0 - corner).abs() < 1.0, "{join:?}: {coverage}");
    }
}

#[test]
fn a_translucent_stroke_is_no_darker_at_the_edges_of_its_joins_and_crossings() {
    let zigzag = [[4.0, 4.0], [12.3, 27.0], [17.0, 5.2], [40.0, 24.1], [44.0, 9.0], [6.0, 17.7]];
    let meeting_ends = [[12.0, 12.0], [21.0, 3.0], [39.0, 21.0], [12.0, 12.0]];
    for join in [LineJoin::Miter, LineJoin::Round, LineJoin::Bevel] {
        let picture =
            drawn(|cx, shape| shape.stroke(cx, Figure::polyline(zigzag), round(3.0, TRANSLUCENT).with_join(join)));
        assert!(levels(&picture).all(|(_, level)| level < 0.52), "{join:?}");
    }
    let picture = drawn(|cx, shape| shape.stroke(cx, Figure::polyline(meeting_ends), round(2.386, TRANSLUCENT)));
    assert!(levels(&picture).all(|(_, level)| level < 0.52));
}

#[test]
fn a_hairline_fades_and_stays_whole() {
    let (from, to) = (Vec2::new(-5.0, 4.3), Vec2::new(55.0, 19.0));
    let direction = (to - from).normalize();
    for width in [1.0, 0.6, 0.15] {
        let side = direction.perp() * width / 2.0;
        let sliver = Figure::polygon([from - side, to - side, to + side, from + side]);
        for picture in [
            drawn(|cx, shape| shape.stroke(cx, Figure::line(from, to), Stroke::new(width, Color::WHITE))),
            drawn(|cx, shape| shape.fill(cx, sliver, Color::WHITE)),
        ] {
            for x in 0..WIDTH {
                let coverage: f32 = (0..HEIGHT).map(|y| picture.at(x, y).x).sum();
                assert!((coverage * direction.x / width - 1.0).abs() < 0.07, "column {x} has {coverage} of {width}");
            }
        }
    }
}

#[test]
fn an_uneven_scale_stretches_a_stroke_but_not_its_edge() {
    let picture = drawn(|cx, shape| {
        shape.stroke(cx, Rect::new(1.0, 10.0, 3.0, 40.0), Stroke::new(2.0, Color::WHITE));
        shape.set_scale(cx, [8.0, 0.5]);
        shape.set_y(cx, 0.5);
    });
    let is_within = |at, rect: [f32; 4]| Rect::from(rect).contains(at);
    assert_edge(&picture, |at| {
        if is_within(at, [0.0, 5.0, 40.0, 21.0]) && !is_within(at, [16.0, 6.0, 8.0, 19.0]) { -1.0 } else { 1.0 }
    });
}

#[test]
fn edits_and_long_scrolls_show_at_once() {
    let (mut game, shape) = shape_game(|cx, shape| shape.fill(cx, Circle::new([10.0, 16.0], 6.0), Color::WHITE));
    let disc = |at: Vec2, x| at.distance(Vec2::new(x, 16.0)) - 6.0;
    assert_edge(&picture(&mut game), |at| disc(at, 10.0));
    for x in [30.0, 5010.0] {
        shape.fill(game.cx_mut(), Circle::new([x, 16.0], 6.0), Color::WHITE);
    }
    assert_edge(&picture(&mut game), |at| disc(at, 10.0).min(disc(at, 30.0)));
    shape.set_x(game.cx_mut(), -4995.0);
    assert_edge(&picture(&mut game), |at| disc(at, 15.0));
    shape.clear(game.cx_mut());
    shape.stroke(game.cx_mut(), Figure::line([-1e9, 9.0], [1e9, 9.0]), Stroke::new(3.0, Color::WHITE));
    assert_edge(&picture(&mut game), |at| (at.y - 9.0).abs() - 1.5);
}

#[test]
fn a_ring_takes_about_three_quads_for_each_chord() {
    let quads = |paint: &dyn Fn(&mut Ctx, Shape)| {
        let (mut game, _) = shape_game(paint);
        game.draw().unwrap();
        game.cx().stats().quads as f32
    };
    let disc = quads(&|cx, shape| shape.fill(cx, Circle::new(MIDDLE, 13.0), Color::WHITE));
    let ring = quads(&|cx, shape| shape.stroke(cx, Circle::new(MIDDLE, 11.0), Stroke::new(4.0, Color::WHITE)));
    // A disc takes one quad of fringe for each chord, and half a quad of interior.
    assert!((2.9..3.3).contains(&(ring / disc * 1.5)), "{ring} quads, and {disc} for a disc");
}

#[test]
fn a_stroke_shows_where_its_line_is_out_of_view() {
    let spike = Figure::polyline([[-60.0, 0.0], [-12.0, 16.0], [-60.0, 32.0]]);
    let diagonal = Figure::line([-34.0, -10.0], [-11.0, 13.0]);
    let bulge = Figure::starting_at([-30.0, 0.0]).cubic_to([20.0, 0.0], [20.0, 32.0], [-30.0, 32.0]);
    for (figure, stroke) in [
        (spike, Stroke::new(12.0, Color::WHITE)),
        (diagonal, round(22.0, Color::WHITE).with_cap(LineCap::Square)),
        (bulge, round(2.0, Color::WHITE)),
        (Figure::circle([-19.0, 16.0], 10.0), round(24.0, Color::WHITE)),
    ] {
        let (mut game, shape) = shape_game(|cx, shape| {
            shape.fill(cx, Circle::new([-90.0, 0.0], 1.0), Color::WHITE);
            shape.fill(cx, Circle::new(Vec2::NAN, 1.0), Color::WHITE);
        });
        (0..3).for_each(|_| game.draw().unwrap());
        shape.stroke(game.cx_mut(), figure, stroke);
        let at_edge = picture(&mut game);
        shape.set_x(game.cx_mut(), 30.0);
        let in_view = picture(&mut game);
        let pixels = (0..HEIGHT).flat_map(|y| (0..10).map(move |x| (x, y)));
        assert!(pixels.clone().all(|(x, y)| at_edge.at(x, y).abs_diff_eq(in_view.at(x + 30, y), 0.02)));
        assert!(pixels.clone().any(|(x, y)| at_edge.at(x, y).x > 0.9));
    }
}

#[test]
fn a_material_sees_uvs_that_span_the_size() {
    let picture = drawn(|cx, shape| {
        shape.fill(cx, Rect::new(0.0, 0.0, 48.0, 32.0), Color::WHITE);
        shape.set_size(cx, [48.0, 32.0]);
        shape.set_material(cx, &material(cx, "", "vec4(v_texCoord, 0.0, 1.0)"));
    });
    for (x, y) in [(3, 5), (40, 9), (20, 30)] {
        let wanted = Vec4::new((x as f32 + 0.5) / 48.0, 1.0 - (y as f32 + 0.5) / 32.0, 0.0, 1.0);
        assert!(picture.at(x, y).abs_diff_eq(wanted, 0.01), "{} at {x}, {y}", picture.at(x, y));
    }
}

#[test]
fn a_shape_takes_an_outline() {
    let picture = drawn(|cx, shape| {
        shape.fill(cx, Circle::new(MIDDLE, 7.0), Color::BLUE);
        shape.set_outline(cx, Outline::new(5.0, Color::RED));
    });
    for (at, red) in levels(&picture) {
        match at.distance(MIDDLE) {
            ..6.4 | 12.7.. => assert_eq!(red, 0.0, "{at}"),
            7.6..11.3 => assert_eq!(red, 1.0, "{at}"),
            _ => {}
        }
    }
}

#[test]
fn odd_numbers_spoil_no_other_figure() {
    let (mut game, _) = shape_game(|cx, shape| {
        shape.fill(cx, Rect::new(2.0, 3.0, 4.0, 5.0), Color::WHITE);
        shape.set_z(cx, 1);
        for odd in ODD_NUMBERS {
            let (unseen, scaled) = (Shape::new(cx), Shape::new(cx));
            for figure in [
                Figure::circle(MIDDLE, odd),
                Figure::arc(MIDDLE, 9.0, odd, odd),
                Figure::rounded_rect([1.0, 1.0, odd, 9.0], odd),
                Figure::polygon([[0.0, 0.0], [odd, 9.0], [9.0, -odd], [odd, odd]]),
                Figure::starting_at(MIDDLE).cubic_to([odd, 1.0], [2.0, odd], [3.0, 3.0]),
                Figure::polyline(Vec::<Vec2>::new()),
            ] {
                unseen.fill(cx, &figure, Color::BLACK);
                unseen.stroke(cx, &figure, round(3.0, Color::BLACK));
            }
            unseen.stroke(cx, Circle::new(MIDDLE, 5.0), Stroke::new(odd, Color::BLACK));
            scaled.stroke(cx, Circle::new(MIDDLE, 5.0), round(2.0, Color::BLACK));
            scaled.set_scale(cx, [odd, 1.0]);
        }
    });
    black().paste(&Picture::from_fn(4, 5, |_, _| Vec4::ONE), 2, 3).assert_is(&game.capture().unwrap());
}

#[test]
fn a_figure_past_the_limit_is_left_out() {
    let (mut game, _) = shape_game(|cx, shape| {
        let saw = (0..270_000).map(|i| [(i % 2) as f32 * 20.0, i as f32 / 256.0]);
        shape.fill(cx, Figure::polygon(saw.chain([[-9.0, 1056.0], [-9.0, 0.0]])), Color::WHITE);
        shape.fill(
            cx,
            Figure::polygon([[0.0, 0.0], [9.0, 0.0], [9.0, 4.0], [4.0, 4.0], [4.0, 9.0], [0.0, 9.0]]),
            TRANSLUCENT,
        );
    });
    let ell = Picture::from_fn(9, 9, |x, y| Vec4::splat(if x.min(y) < 4 { 0.5 } else { 0.0 }));
    black().paste(&ell, 0, 0).assert_is(&game.capture().unwrap());
}

/// A coarse grid makes points repeat, edges overlap and lines turn back on themselves.
fn tangles() -> impl Strategy<Value = Vec<Vec2>> {
    let free = (-4.0..52.0f32, -4.0..36.0f32).prop_map(Vec2::from);
    let on_grid = (0..5u8, 0..4u8).prop_map(|(x, y)| Vec2::new(x.into(), y.into()) * 9.0 + 3.0);
    prop_oneof![prop::collection::vec(free, 2..9), prop::collection::vec(on_grid, 2..12)]
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_translucent_stroke_covers_what_is_near_its_line_once(lines in prop::collection::vec((tangles(), 1.0..12.0f32), 20)) {
        let (mut game, shape) = shape_game(|_, _| {});
        for (line, width) in lines {
            shape.clear(game.cx_mut());
            shape.stroke(game.cx_mut(), Figure::polyline(line.clone()), round(width, TRANSLUCENT));
            for (at, level) in levels(&picture(&mut game)) {
                let outside = distance_to_line(&line, at) - width / 2.0;
                let (least, most) = match outside { ..-1.0 => (0.47, 0.53), 1.0.. => (0.0, 0.03), _ => (0.0, 1.0) };
                assert!((least..=most).contains(&level), "{at} is {level}, {outside} outside {line:?} of {width}");
            }
        }
    }

    #[test]
    fn a_fill_covers_what_its_polygon_winds_around_once(polygons in prop::collection::vec(tangles(), 20)) {
        let (mut game, shape) = shape_game(|_, _| {});
        for polygon in polygons {
            shape.clear(game.cx_mut());
            shape.fill(game.cx_mut(), Figure::polygon(polygon.clone()), TRANSLUCENT);
            let ring = [&polygon[..], &polygon[..1]].concat();
            for (at, level) in levels(&picture(&mut game)) {
                let wanted = if winding(&ring, at) == 0 { 0.0 } else { 0.5 };
                assert!((level - wanted).abs() < 0.05 || distance_to_line(&ring, at) < 1.0, "{at} is {level} in {polygon:?}");
            }
        }
    }
}
