use super::*;
use crate::support::{black, seeded};
use husk2d::glam::{IVec2, Vec2};
use husk2d::{Color, MapOrientation};
use proptest::prelude::*;

/// Three columns and two rows, with cells of 12×8 px.
pub struct Layout {
    pub attributes: &'static str,
    size: [f32; 2],
    /// The lower left of each cell's box, row by row.
    corners: [[i32; 2]; 6],
    /// A cell's corners in the upper right quarter of its box, as fractions.
    pub slant: [[f32; 2]; 2],
}

const DIAMOND: [[f32; 2]; 2] = [[0.0, 1.0], [1.0, 0.0]];
const POINTED: [[f32; 2]; 2] = [[0.0, 1.0], [1.0, 0.5]];
const FLAT: [[f32; 2]; 2] = [[1.0 / 3.0, 1.0], [1.0, 0.0]];

#[rustfmt::skip]
pub const LAYOUTS: [Layout; 11] = [
    Layout { attributes: r#"orientation="orthogonal""#, slant: [[0.0, 2.0], [2.0, 0.0]],
        size: [36.0, 16.0], corners: [[0, 8], [12, 8], [24, 8], [0, 0], [12, 0], [24, 0]] },
    Layout { attributes: r#"orientation="isometric""#, slant: DIAMOND,
        size: [30.0, 20.0], corners: [[6, 12], [12, 8], [18, 4], [0, 8], [6, 4], [12, 0]] },
    Layout { attributes: r#"orientation="staggered""#, slant: DIAMOND,
        size: [42.0, 12.0], corners: [[0, 4], [12, 4], [24, 4], [6, 0], [18, 0], [30, 0]] },
    Layout { attributes: r#"orientation="staggered" staggeraxis="y" staggerindex="even""#, slant: DIAMOND,
        size: [42.0, 12.0], corners: [[6, 4], [18, 4], [30, 4], [0, 0], [12, 0], [24, 0]] },
    Layout { attributes: r#"orientation="staggered" staggeraxis="x" staggerindex="odd""#, slant: DIAMOND,
        size: [24.0, 20.0], corners: [[0, 12], [6, 8], [12, 12], [0, 4], [6, 0], [12, 4]] },
    Layout { attributes: r#"orientation="staggered" staggeraxis="x" staggerindex="even""#, slant: DIAMOND,
        size: [24.0, 20.0], corners: [[0, 8], [6, 12], [12, 8], [0, 0], [6, 4], [12, 0]] },
    Layout { attributes: r#"orientation="hexagonal" hexsidelength="4" staggeraxis="y" staggerindex="odd""#, slant: POINTED,
        size: [42.0, 14.0], corners: [[0, 6], [12, 6], [24, 6], [6, 0], [18, 0], [30, 0]] },
    Layout { attributes: r#"orientation="hexagonal" hexsidelength="4" staggeraxis="y" staggerindex="even""#, slant: POINTED,
        size: [42.0, 14.0], corners: [[6, 6], [18, 6], [30, 6], [0, 0], [12, 0], [24, 0]] },
    Layout { attributes: r#"orientation="hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="odd""#, slant: FLAT,
        size: [28.0, 20.0], corners: [[0, 12], [8, 8], [16, 12], [0, 4], [8, 0], [16, 4]] },
    Layout { attributes: r#"orientation="hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="even""#, slant: FLAT,
        size: [28.0, 20.0], corners: [[0, 8], [8, 12], [16, 8], [0, 0], [8, 4], [16, 0]] },
    // Old Cocos's.
    Layout { attributes: r#"orientation="hexagonal""#, slant: [[0.5, 1.0], [1.0, 0.0]],
        size: [30.0, 16.0], corners: [[0, 8], [9, 4], [18, 8], [0, 0], [9, -4], [18, 0]] },
];

impl Layout {
    /// `point` is from a cell's centre, as fractions of half its box.
    pub fn holds(&self, point: Vec2, slack: f32) -> bool {
        let (point, [from, to]) = (point.abs(), self.slant.map(Vec2::from));
        point.max_element() <= 1.0 + slack && (to - from).perp_dot(point - from) <= slack
    }
}

/// Two tiles that are larger than a cell, and off its corner.
const LARGE: &str = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tileoffset x="-3" y="2"/><image source="tiles.png"/></tileset>"#;

/// Each pixel is clear or opaque, so that no rounding adds up under many tiles.
fn cutout() -> Image {
    let sheet = sheet();
    Image::from_fn(32, 16, |x, y| sheet.pixel(x, y).map(|color| color.with_alpha(color.a.round())).unwrap()).unwrap()
}

fn project() -> Project {
    Project::new().with_image("tiles.png", &cutout())
}

/// Cells are drawn from the top down, then from the left.
fn painted(mut tiles: Vec<(IVec2, u32)>, shift: IVec2) -> Picture {
    let arts = [0, 16].map(|left| part(&cutout(), left, 0, 16, 16));
    tiles.sort_by_key(|(corner, _)| (-corner.y, corner.x));
    let placed = tiles.into_iter().map(|(corner, gid)| (corner + shift - IVec2::new(3, 2), gid));
    let seen =
        placed.filter(|(corner, _)| corner.cmpgt([-16, -16].into()).all() && corner.cmplt([48, 32].into()).all());
    seen.fold(black(), |picture, (corner, gid)| picture.paste(&arts[gid as usize - 1], corner.x, corner.y))
}

#[test]
fn cells_lie_where_tiled_puts_them() {
    let (project, gids) = (project(), [1, 2, 2, 2, 1, 1]);
    for Layout { attributes, size, corners, .. } in LAYOUTS {
        let (mut game, map) = project.open(tmx(attributes, [3, 2], [12, 8], &(LARGE.to_owned() + &layer("", &gids))));
        let (cx, corners) = (game.cx(), corners.map(IVec2::from));
        assert_eq!((map.size(cx), map.anchor(cx)), (size.into(), Vec2::ZERO), "{attributes}");
        for (index, corner) in (0..).zip(corners) {
            assert_eq!(map.cell_rect(cx, [index % 3, index / 3]).origin, corner.as_vec2(), "{attributes}");
        }
        painted(corners.into_iter().zip(gids).collect(), IVec2::ZERO).assert_is(&game.capture().unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn a_point_is_within_its_cell(points in prop::collection::vec([-90.0..90.0f32, -90.0..90.0f32], 200)) {
        let (project, mut game) = (Project::new(), empty_game());
        let cx = game.cx_mut();
        for layout in LAYOUTS {
            let map = project.load(cx, tmx(layout.attributes, [3, 2], [12, 8], "")).unwrap();
            for point in points.iter().copied().map(Vec2::from) {
                let cell = map.cell_at(cx, point);
                let from_center = (point - map.cell_center(cx, cell)) / Vec2::new(6.0, 4.0);
                prop_assert!(layout.holds(from_center, 1e-4), "{} is not in {}: {}", point, cell, layout.attributes);
                prop_assert_eq!(map.cell_at(cx, map.cell_center(cx, cell)), cell);
            }
        }
    }

    #[test]
    fn all_that_reaches_the_view_is_drawn(shift in [-110..20, -70..10], gids in prop::collection::vec(1..=2u32, 120)) {
        let project = project();
        for Layout { attributes, .. } in LAYOUTS {
            let (mut game, map) = project.open(tmx(attributes, [10, 12], [12, 8], &(LARGE.to_owned() + &layer("", &gids))));
            let cx = game.cx_mut();
            map.set_position(cx, IVec2::from(shift).as_vec2());
            let tiles = (0..).zip(&gids).map(|(index, gid)| (map.cell_rect(cx, [index % 10, index / 10]).origin.as_ivec2(), *gid));
            painted(tiles.collect(), shift.into()).assert_is(&game.capture().unwrap());
        }
    }
}

#[test]
fn render_order_decides_which_tile_is_on_top() {
    let arts = [0, 16].map(|left| part(&cutout(), left, 0, 16, 16));
    let orders = [
        ("right-down", [0, 1, 2, 3]),
        ("left-down", [1, 0, 3, 2]),
        ("right-up", [2, 3, 0, 1]),
        ("left-up", [3, 2, 1, 0]),
    ];
    for (order, cells) in orders {
        let (attributes, gids) = (format!(r#"orientation="orthogonal" renderorder="{order}""#), [1, 2, 2, 1]);
        let drawn = project().draw(tmx(&attributes, [2, 2], [8, 8], &(LARGE.to_owned() + &layer("", &gids))));
        let paste = |under: Picture, cell: i32| {
            under.paste(&arts[gids[cell as usize] as usize - 1], cell % 2 * 8 - 3, 6 - cell / 2 * 8)
        };
        cells.into_iter().fold(black(), paste).assert_is(&drawn);
    }
}

#[test]
fn hexagons_turn_by_sixths_after_their_flips() {
    let spot =
        Image::from_fn(24, 24, |x, y| if x > 17 && (9..15).contains(&y) { Color::RED } else { Color::TRANSPARENT });
    let project = Project::new().with_image("spot.png", &spot.unwrap());
    let set = r#"<tileset firstgid="1" tilewidth="24" tileheight="24"><image source="spot.png"/></tileset>"#;
    let turns =
        [(0, 0), (FLIP_DIAGONAL, 1), (ROTATE_120, 2), (FLIP_DIAGONAL | ROTATE_120, 3), (FLIP_X | FLIP_DIAGONAL, 4)];
    for (flags, sixths) in turns {
        let body = set.to_owned() + &layer("", &[1 | flags]);
        let (mut game, map) =
            project.open(tmx(r#"orientation="hexagonal" hexsidelength="12""#, [1, 1], [24, 24], &body));
        assert_eq!(map.orientation(game.cx()), MapOrientation::Hexagonal);
        let drawn = Picture::of(&game.capture().unwrap());
        for way in 0..6 {
            let probe = (Vec2::from_angle(-(way as f32 * 60.0).to_radians()) * 9.0 + 12.0).as_ivec2();
            assert_eq!(drawn.at(probe.x, probe.y).x == 1.0, way == sixths, "{flags:x}, {way}");
        }
    }
}

#[test]
fn a_hexagons_side_may_lie_outside_its_tile() {
    let project = Project::new();
    for (side, pitch) in [(-6, 1), (-2, 3), (12, 10), (13, 11)] {
        for axis in ["y", "x"] {
            let attributes = format!(r#"orientation="hexagonal" hexsidelength="{side}" staggeraxis="{axis}""#);
            let size = if axis == "y" { [1, 3] } else { [3, 1] };
            let body = TILESET.to_owned() + &layer("", &[1, 0, 2]);
            let (mut game, map) = project.open(tmx(&attributes, size, [8, 8], &body));
            let [first, last] = if axis == "y" { [[0, 2 * pitch], [0, 0]] } else { [[0, 4], [2 * pitch, 4]] };
            let expected = crate::support::black().paste(&art(1), first[0], first[1]).paste(&art(2), last[0], last[1]);
            expected.assert_is(&game.capture().unwrap());
            for cell in [[0, 0], [1, 0], [0, 1], [3, 3]].map(IVec2::from) {
                assert_eq!(map.cell_at(game.cx(), map.cell_center(game.cx(), cell)), cell, "{attributes}");
            }
        }
    }
}
