//! When the exact outline's distance fields are built, shared and freed.

use crate::picture::Picture;
use crate::support::*;
use husk2d::{Color, Headless, Image, Outline, OutlinePlacement, PixelArt, Sprite, SpriteFrame, Texture};

fn green(width: f32) -> Outline {
    Outline::new(width, Color::GREEN)
}

fn built_after_drawing(game: &mut Headless) -> u64 {
    game.draw().unwrap();
    game.cx().outline_cache().built
}

#[test]
fn a_thousand_styles_of_one_texture_share_a_draw_call() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let atlas = texture(cx, &noise(16, 4, 1));
    for index in 0..1000usize {
        let frame = SpriteFrame::new(&atlas, [(index % 4 * 4) as f32, 0.0, 4.0, 4.0]).unwrap();
        let outline = Outline::new((index % 41) as f32, Color::hex(index as u32 * 9973))
            .with_placement([OutlinePlacement::Outer, OutlinePlacement::Inner, OutlinePlacement::Center][index % 3])
            .with_pixel_art([None, None, None, Some(PixelArt::Square), Some(PixelArt::Diamond)][index % 5])
            .with_threshold([0.2, 0.5][index / 500])
            .with_softness((index % 7) as f32 / 6.0)
            .with_knockout(index % 11 == 0);
        place_frame(cx, frame, 20, 12).set_outline(cx, outline);
    }
    game.draw().unwrap();
    assert_eq!((game.cx().stats().draw_calls, game.cx().stats().quads), (1, 1000));
}

#[test]
fn one_prepared_field_serves_every_narrower_width_and_every_colour() {
    let mut game = empty_game();
    let sprite = place(game.cx_mut(), &noise(8, 8, 1), 20, 12);
    sprite.prepare_outline(game.cx(), &green(60.0)).unwrap();
    assert_eq!(game.cx().outline_cache().built, 1);
    for step in 0..=60 {
        let cx = game.cx_mut();
        sprite.set_outline(cx, Outline::new(step as f32, Color::hex(step * 77)).with_softness(step as f32 / 60.0));
        sprite.set_rotation(cx, step as f32);
        sprite.set_flipped_x(cx, step % 2 == 0);
        assert_eq!(built_after_drawing(&mut game), 1);
    }
}

#[test]
fn a_growing_width_builds_a_field_only_when_it_doubles_and_the_old_one_goes() {
    let mut game = empty_game();
    let sprite = place(game.cx_mut(), &noise(8, 8, 1), 20, 12);
    for width in (1..=64).chain(1..=64) {
        sprite.set_outline(game.cx_mut(), green(width as f32));
        game.draw().unwrap();
    }
    let cache = game.cx().outline_cache();
    assert_eq!((cache.built, cache.fields), (3, 1));
}

#[test]
fn a_sprite_out_of_view_builds_none() {
    let mut game = empty_game();
    place(game.cx_mut(), &noise(8, 8, 1), -20, 12).set_outline(game.cx_mut(), green(4.0));
    assert_eq!(built_after_drawing(&mut game), 0);
}

#[test]
fn a_field_goes_with_its_texture() {
    let mut game = empty_game();
    let sprite = place(game.cx_mut(), &noise(8, 8, 1), 20, 12);
    sprite.set_outline(game.cx_mut(), green(4.0));
    game.draw().unwrap();
    assert!(game.cx().outline_cache().bytes > 0);
    sprite.remove(game.cx_mut());
    game.step(0.0).unwrap();
    game.draw().unwrap();
    let cache = game.cx().outline_cache();
    assert_eq!((cache.fields, cache.bytes), (0, 0));
}

#[test]
fn a_saved_image_gets_a_new_field() {
    let (folder, mut game) = (Folder::new(), empty_game());
    let half = |left: bool| Image::from_fn(8, 4, |x, _| Color::RED.with_alpha(f32::from((x < 4) == left))).unwrap();
    half(true).save_png(folder.path("a.png")).unwrap();
    let cx = game.cx_mut();
    cx.set_hot_reload(true);
    let outline = green(2.0).with_pixel_art(PixelArt::Square);
    place_frame(cx, Texture::load(cx, folder.path("a.png")).unwrap(), 10, 10).set_outline(cx, outline);
    let outlined_at = |x| {
        let band = black().paste(&Picture::filled(8, 8, Color::GREEN), x - 2, 8);
        band.paste(&Picture::filled(4, 4, Color::RED), x, 10)
    };
    outlined_at(10).assert_is(&game.capture().unwrap());

    half(false).save_png(folder.path("a.png")).unwrap();
    (0..2).for_each(|_| game.step(0.0).unwrap());
    outlined_at(14).assert_is(&game.capture().unwrap());
    let cache = game.cx().outline_cache();
    assert_eq!((cache.built, cache.fields), (2, 1));
}

/// Room for four fields of a 20×20 frame.
const SMALL_BUDGET: usize = 128 * 128 * 2;

fn row_of_outlined(game: &mut Headless, count: u32) -> Vec<Sprite> {
    let cx = game.cx_mut();
    let sprites: Vec<Sprite> = (0..count).map(|seed| place(cx, &noise(20, 20, seed), seed as i32 * 3, 6)).collect();
    sprites.iter().for_each(|sprite| sprite.set_outline(cx, green(2.0).with_pixel_art(PixelArt::Diamond)));
    sprites
}

#[test]
fn the_field_unused_for_longest_makes_way() {
    let mut game = empty_game();
    game.cx_mut().set_outline_budget(SMALL_BUDGET);
    let sprites = row_of_outlined(&mut game, 5);
    let mut show_only = |shown: usize| {
        sprites.iter().enumerate().for_each(|(index, sprite)| sprite.set_visible(game.cx_mut(), index == shown));
        let built = built_after_drawing(&mut game);
        assert!(game.cx().outline_cache().bytes <= SMALL_BUDGET);
        built
    };
    assert_eq!([0, 1, 2, 3, 0, 4, 0, 2, 1].map(&mut show_only), [1, 2, 3, 4, 4, 5, 5, 5, 6]);
}

#[test]
fn sprites_past_the_budget_look_the_same_and_do_not_evict_those_in_use() {
    let mut game = empty_game();
    row_of_outlined(&mut game, 9);
    let unlimited = Picture::of(&game.capture().unwrap());
    game.cx_mut().set_outline_budget(SMALL_BUDGET);
    assert_eq!(game.cx().outline_cache().bytes, 0);
    for _ in 0..3 {
        unlimited.assert_is(&game.capture().unwrap());
        let cache = game.cx().outline_cache();
        assert_eq!((cache.built, cache.fields, cache.bytes), (9 + 4, 4, SMALL_BUDGET));
    }
}

#[test]
fn a_frame_wider_than_a_page_and_a_hugely_magnified_one_still_get_a_field() {
    for (image, scale) in [(solid(2100, 3, Color::RED), 1.0), (solid(8, 8, Color::RED), 3000.0)] {
        let mut game = empty_game();
        let sprite = place(game.cx_mut(), &image, 5, 5);
        sprite.set_scale(game.cx_mut(), scale);
        sprite.set_outline(game.cx_mut(), green(3.0));
        assert_eq!(game.capture().unwrap().pixel(9, HEIGHT as u32 - 4), Some(Color::GREEN));
        assert_eq!((game.cx().stats().draw_calls, game.cx().outline_cache().fields), (1, 1));
    }
}
