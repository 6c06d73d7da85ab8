use super::*;
use crate::support::{assert_mentions, black, texture};
use husk2d::glam::{IVec2, Vec2};
use husk2d::{ErrorKind, RenderTexture, Tile};

#[test]
fn a_map_can_be_made_and_changed_in_code() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let map = TileMap::new(cx, &texture(cx, &sheet()), [8, 8], [3, 2]).unwrap();
    let (low, high) = (map.add_tile_layer(cx, "low"), map.add_tile_layer(cx, "high"));
    assert_eq!((map.tile_layers(cx), low.z(cx), high.z(cx)), (vec![low, high], 0, 1));
    high.set_tile(cx, [2, 0], Tile::new(8));
    low.set_tile(cx, [2, 0], Tile::new(1));
    low.set_tile(cx, [0, 1], Tile::new(2).with_flipped_diagonally(true).with_flipped_x(true));
    let corner = black().paste(&art(2).turned_clockwise(), 0, 0);
    corner.paste(&art(1), 16, 8).paste(&art(8), 16, 8).assert_is(&game.capture().unwrap());

    let cx = game.cx_mut();
    assert_eq!(high.tile_at_point(cx, [16.0, 8.0]), Some(Tile::new(8)));
    high.set_tile(cx, [2, 0], None);
    low.set_tile(cx, [2, 0], Tile::new(0));
    assert_mentions(&low.try_set_tile(cx, [3, 0], Tile::new(1)).unwrap_err(), &["outside", "3×2"]);
    assert_mentions(&low.try_set_tile(cx, [0, 1], Tile::new(9)).unwrap_err(), &["no tileset has the tile 9"]);
    corner.assert_is(&game.capture().unwrap());
}

#[test]
fn a_map_made_in_code_is_checked() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let (tiles, target) = (texture(cx, &sheet()), RenderTexture::new(cx));
    let mut kind =
        |tiles, tile_size: [u32; 2], size: [u32; 2]| TileMap::new(cx, tiles, tile_size, size).unwrap_err().kind();
    assert_eq!(kind(&tiles, [0, 8], [1, 1]), ErrorKind::Invalid);
    assert_eq!(kind(&tiles, [8, 17], [1, 1]), ErrorKind::Invalid);
    assert_eq!(kind(&target, [8, 8], [1, 1]), ErrorKind::Invalid);
    assert_eq!(kind(&tiles, [8, 8], [u32::MAX, 1]), ErrorKind::Limit);
    assert_eq!(kind(&tiles, [8, 8], [100_000, 100_000]), ErrorKind::Limit);
}

#[test]
fn text_is_read_as_if_it_were_a_file() {
    let (project, mut game) = (Project::new(), empty_game());
    TileMap::from_text(game.cx_mut(), project.0.path("made.tmx"), &orthogonal([1, 1], &layer("", &[4]))).unwrap();
    black().paste(&art(4), 0, 0).assert_is(&game.capture().unwrap());
}

#[test]
fn tiles_in_a_rect_overlap_it() {
    let (game, map) = Project::new().open(orthogonal([3, 3], &layer("", &[1, 2, 3, 4, 5, 0, 7, 8, 1])));
    let (cx, ground) = (game.cx(), map.tile_layers(game.cx())[0]);
    let gids = |rect: [f32; 4]| ground.tiles_in(cx, rect).map(|(_, tile)| tile.gid()).collect::<Vec<_>>();
    assert_eq!(gids([8.0, 8.0, 8.0, 8.0]), [5]);
    assert_eq!(gids([7.9, 8.0, 100.0, 8.1]), [1, 2, 3, 4, 5]);
    assert_eq!(gids([4.0, 4.0, -2.0, -2.0]), [7]);
    assert_eq!(gids([-1e30, -1e30, 2e30, 2e30]).len(), 8);
    assert!(gids([f32::NAN, 0.0, 8.0, 8.0]).is_empty());
    assert_eq!(ground.tiles_in(cx, [17.0, 1.0, 1.0, 1.0]).next(), Some((IVec2::new(2, 2), Tile::new(1))));
}

#[test]
fn wild_numbers_find_nothing_and_draw_without_harm() {
    let sky = r#"<imagelayer repeatx="1" repeaty="1"><image source="tiles.png"/></imagelayer>"#;
    for layout in orientations::LAYOUTS {
        let body = format!("{TILESET}{sky}{}", layer("", &[1; 4]));
        let (mut game, map) = Project::new().open(tmx(layout.attributes, [2, 2], [12, 8], &body));
        let ground = map.tile_layers(game.cx())[0];
        for wild in [f32::NAN, f32::INFINITY, f32::MIN, 1e12, -1e-12] {
            let cx = game.cx_mut();
            assert_eq!(ground.tile_at_point(cx, [wild, wild - 50.0]), None);
            assert_eq!(ground.tiles_in(cx, [wild, wild - 50.0, 1.0, 1.0]).count(), 0);
            map.set_scale(cx, wild);
            game.draw().unwrap();
        }
        for cell in [IVec2::MIN, IVec2::MAX] {
            assert_eq!(ground.tile(game.cx(), cell), None);
            assert!(Vec2::is_finite(map.cell_center(game.cx(), cell)));
        }
    }
}
