//! Infinite maps whose chunks lie far apart.

use super::*;
use crate::support::{black, seeded};
use husk2d::Tile;
use husk2d::glam::{IVec2, Vec2};
use proptest::prelude::*;

const FAR: i32 = 100_000;

fn chunk(x: i32, y: i32, side: i32, gids: &[u32]) -> String {
    format!(r#"<chunk x="{x}" y="{y}" width="{side}" height="{side}">{}</chunk>"#, csv(gids))
}

fn infinite(attributes: &str, size: [u32; 2], layers: &[&str]) -> String {
    let layers = layers.iter().map(|chunks| format!(r#"<layer><data encoding="csv">{chunks}</data></layer>"#));
    let body = TILESET.to_owned() + &layers.collect::<String>();
    tmx(&format!(r#"{attributes} infinite="1""#), size, [8, 8], &body)
}

#[test]
fn empty_cells_between_chunks_cost_nothing() {
    let chunks = chunk(-FAR, FAR, 2, &[0, 2, 3, 0]) + &chunk(FAR, -FAR, 2, &[4, 0, 0, 0]);
    let file = infinite(r#"orientation="orthogonal""#, [FAR as u32; 2], &[&*chunks; 5]);
    let (mut game, map) = Project::new().open(file);
    // The art is translucent, so only one layer is left to compare.
    map.tile_layers(game.cx())[..4].iter().for_each(|below| below.set_visible(game.cx_mut(), false));
    black().paste(&art(3), 0, 0).paste(&art(2), 8, 8).assert_is(&game.capture().unwrap());

    let cx = game.cx_mut();
    assert_eq!(map.map_size(cx).to_array(), [200_001, 200_002]);
    let top = map.tile_layers(cx)[4];
    top.try_set_tile(cx, [7, -7], Tile::new(1)).unwrap();
    top.try_set_tile(cx, [1 - FAR, FAR], None).unwrap();
    let expected = [([FAR, -FAR], 4), ([7, -7], 1), ([-FAR, FAR + 1], 3)].map(|(at, gid)| (at.into(), Tile::new(gid)));
    assert_eq!(top.tiles(cx), expected);
    assert_eq!(top.tiles_in(cx, [-1e9, -1e9, 2e9, 2e9]).collect::<Vec<_>>(), expected);
    assert_eq!((top.tile(cx, [7, -7]), top.tile(cx, [8, -7])), (Some(Tile::new(1)), None));
    for scale in [Vec2::splat(1e-5), Vec2::new(1e-5, 1e5)] {
        map.set_scale(game.cx_mut(), scale);
        game.draw().unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn far_chunks_change_neither_the_tiles_in_a_rect_nor_their_order(gids in prop::collection::vec(0..3_u32, 36)) {
        let (project, mut game) = (Project::new(), empty_game());
        let near = chunk(-3, -3, 6, &gids);
        let with_far = near.clone() + &chunk(5000, 5000, 1, &[1]);
        let layouts = orientations::LAYOUTS.map(|layout| layout.attributes);
        for attributes in layouts.into_iter().chain([r#"orientation="orthogonal" renderorder="left-up""#]) {
            let cx = game.cx_mut();
            let map = project.load(cx, infinite(attributes, [1, 1], &[&near, &with_far])).unwrap();
            // Each rectangle cuts through the near chunk. The large one covers millions of empty cells.
            let corner = map.cell_rect(cx, IVec2::new(-1, -1)).origin;
            for side in [20.0, 15_000.0] {
                let rect = [corner.x, corner.y - side, side, side];
                let found = [0, 1].map(|index| map.tile_layers(cx)[index].tiles_in(cx, rect).collect::<Vec<_>>());
                prop_assert!(!found[0].is_empty());
                prop_assert_eq!(&found[0], &found[1], "{}", attributes);
            }
        }
    }
}
