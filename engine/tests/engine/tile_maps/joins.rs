//! Diamonds and hexagons, whose edges are in their art.

use super::orientations::{LAYOUTS, Layout};
use super::seams::views;
use super::*;
use crate::support::{black, seeded};
use husk2d::Color;
use husk2d::glam::Vec2;
use proptest::prelude::*;

/// Each pixel whose centre is in the cell, with red all around it in the tileset.
fn shaped_map(layout: &Layout, size: [u32; 2]) -> (Headless, TileMap, Picture) {
    let image = Image::from_fn(26, 18, |x, y| match (Vec2::new(x as f32, y as f32) + 0.5) / Vec2::new(13.0, 9.0) {
        _ if x % 25 == 0 || y % 17 == 0 => Color::RED,
        share if layout.holds((share - 1.0) * Vec2::new(13.0 / 12.0, 9.0 / 8.0), 1e-4) => Color::GREEN,
        _ => Color::TRANSPARENT,
    });
    let set = r#"<tileset firstgid="1" tilewidth="24" tileheight="16" margin="1"><image source="a.png"/></tileset>"#;
    let (image, body) = (image.unwrap(), set.to_owned() + &layer("", &vec![1; (size[0] * size[1]) as usize]));
    let file = tmx(&layout.attributes.replace(r#"length="4""#, r#"length="8""#), size, [24, 16], &body);
    let (game, map) = Project::new().with_image("a.png", &image).open(file);
    (game, map, part(&image, 1, 1, 24, 16))
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn no_view_shows_through_a_join(views in prop::collection::vec(views(0.4), 30)) {
        for layout in LAYOUTS {
            let (mut game, map, _) = shaped_map(&layout, [30, 30]);
            for view in &views {
                Picture::filled(48, 32, Color::GREEN).assert_is(&view.show(&mut game, map));
            }
        }
    }
}

#[test]
fn nothing_is_added_at_the_edge_or_under_a_faded_layer() {
    for (layout, opacity) in LAYOUTS.iter().flat_map(|layout| [(layout, 1.0), (layout, 0.5)]) {
        let (mut game, map, art) = shaped_map(layout, [2, 2]);
        let (cx, art) = (game.cx_mut(), art.map(|pixel| pixel * opacity));
        map.set_opacity(cx, opacity);
        let corners = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|cell| map.cell_rect(cx, cell).origin.as_ivec2());
        let wanted = corners.into_iter().fold(black(), |under, corner| under.paste(&art, corner.x, corner.y));
        wanted.assert_is(&game.capture().unwrap());
    }
}
