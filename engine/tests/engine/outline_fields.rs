//! When the exact outline's distance fields are built, shared and freed.

use crate::picture::Picture;
use crate::support::*;
use husk2d::glam::Vec2;
use husk2d::{
    Color, Ctx, Filter, Headless, Image, LayerGradient, Outline, OutlinePlacement, OutlineUnits, PixelArt, Sprite,
    SpriteFrame, Texture,
};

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
        sprite.prepare_outline(game.cx(), &green(3.0)).unwrap();
        assert_eq!(game.capture().unwrap().pixel(9, HEIGHT as u32 - 4), Some(Color::GREEN));
        assert_eq!((game.cx().stats().draw_calls, game.cx().outline_cache().fields), (1, 1));
    }
}

#[test]
fn plain_quads_share_the_draw_call_and_look_as_they_do_alone() {
    let scene = |cx: &mut Ctx, outline: Option<Outline>| {
        LayerGradient::new(cx, Color::RED, Color::BLUE.with_alpha(0.3));
        for index in 0..12 {
            let sprite = place(cx, &noise(9, 7, index), 3 * index as i32, 2 * index as i32);
            sprite.set_color(cx, [Color::WHITE, Color::YELLOW.with_alpha(0.6)][index as usize % 2]);
            match index % 3 {
                1 => sprite.set_outline(cx, outline.clone()),
                _ => sprite.set_rotation(cx, index as f32 * 9.0),
            }
        }
        Ok(())
    };
    let plain = Picture::of(&draw(|cx| scene(cx, None)));
    let unseen = Outline::new(3.0, Color::TRANSPARENT);
    for outline in [unseen.clone(), unseen.with_offset([2.0, 1.0])] {
        let mut game = Headless::new(config(), |cx| scene(cx, Some(outline))).unwrap();
        plain.assert_is(&game.capture().unwrap());
        assert_eq!(game.cx().stats().draw_calls, 1);
    }
}

#[test]
fn a_large_field_is_built_over_several_frames_and_its_sprite_is_outlined_meanwhile() {
    let mut game = empty_game();
    game.draw().unwrap();
    let cx = game.cx_mut();
    place(cx, &solid(600, 600, Color::RED), 10, 10).set_outline(cx, green(2.0).with_pixel_art(PixelArt::Square));
    let wanted = black().paste(&Picture::filled(99, 99, Color::GREEN), 8, 8);
    let wanted = wanted.paste(&Picture::filled(99, 99, Color::RED), 10, 10);
    let mut frames = 0;
    while game.cx().outline_cache().built == 0 {
        wanted.assert_is(&game.capture().unwrap());
        frames += 1;
        assert!(frames < 20);
    }
    assert!(frames > 2, "{frames} frames");
    wanted.assert_is(&game.capture().unwrap());
    assert_eq!(game.cx().stats().draw_calls, 1);
}

#[test]
fn a_small_field_does_not_wait_for_a_large_one_and_preparing_waits_for_nothing() {
    let mut game = empty_game();
    game.draw().unwrap();
    let large = place(game.cx_mut(), &solid(700, 700, Color::RED), 10, 10);
    large.set_outline(game.cx_mut(), green(2.0));
    assert_eq!(built_after_drawing(&mut game), 0);
    place(game.cx_mut(), &noise(32, 32, 1), 0, 0).set_outline(game.cx_mut(), green(2.0));
    assert_eq!(built_after_drawing(&mut game), 1);
    large.prepare_outline(game.cx(), &green(2.0)).unwrap();
    assert_eq!(game.cx().outline_cache().built, 2);
}

/// An eighth of the frames of 30 characters, in an eighth of the default budget.
#[test]
fn frames_of_256_texels_fit_the_budget_and_a_coarser_field_draws_the_same() {
    let cover = |x: u32, y: u32| (127.7 - (Vec2::new(x as f32, y as f32) - 127.5).length()).clamp(0.0, 1.0);
    let disc = Image::from_fn(256, 256, |x, y| Color::RED.with_alpha(cover(x, y))).unwrap();
    for width in [3.0, 20.0] {
        let mut game = empty_game();
        game.cx_mut().set_outline_budget(8 << 20);
        let sprites: Vec<Sprite> = (0..45).map(|_| place(game.cx_mut(), &disc, -10, -15)).collect();
        sprites.iter().for_each(|sprite| sprite.prepare_outline(game.cx(), &green(width)).unwrap());
        assert_eq!(game.cx().outline_cache().fields, 45);

        sprites.iter().for_each(|sprite| sprite.set_visible(game.cx_mut(), false));
        let [first, last] = [sprites[0], sprites[44]].map(|sprite| {
            sprite.set_outline(game.cx_mut(), green(width));
            sprite.set_visible(game.cx_mut(), true);
            let picture = game.capture().unwrap();
            sprite.set_visible(game.cx_mut(), false);
            picture
        });
        assert!(first.bytes().chunks(4).any(|pixel| pixel == [0, 255, 0, 255]));
        assert!(first.bytes().iter().zip(last.bytes()).all(|(a, b)| a.abs_diff(*b) <= 12));
        assert_eq!(game.cx().outline_cache().built, 45);
    }
}

#[test]
fn an_animation_that_exceeds_the_budget_stops_building() {
    let mut game = empty_game();
    game.cx_mut().set_outline_budget(SMALL_BUDGET);
    let sprites = row_of_outlined(&mut game, 7);
    let mut built_after_a_loop = || {
        for shown in 0..sprites.len() {
            sprites.iter().enumerate().for_each(|(index, sprite)| sprite.set_visible(game.cx_mut(), index == shown));
            game.draw().unwrap();
        }
        game.cx().outline_cache().built
    };
    let built: Vec<u64> = (0..40).map(|_| built_after_a_loop()).collect();
    assert_eq!((built[1], built[39]), (10, 10));
}

#[test]
fn a_sprite_that_squashes_in_screen_units_stays_in_the_batch_with_a_few_fields() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let [_, sprite, _] = [1, 2, 3].map(|seed| place(cx, &noise(12, 12, seed), 14, 8));
    sprite.set_outline(cx, green(4.0).with_units(OutlineUnits::Screen));
    for step in 0..100 {
        let squash = 0.3 * (step as f32 / 5.0).sin();
        sprite.set_scale(game.cx_mut(), [1.0 + squash, 1.0 - squash]);
        sprite.set_rotation(game.cx_mut(), step as f32 / 3.0);
        game.draw().unwrap();
        assert_eq!(game.cx().stats().draw_calls, 1);
    }
    let built = game.cx().outline_cache().built;
    assert!((5..=11).contains(&built), "{built} fields");
}

#[test]
fn sprites_that_are_nearly_alike_look_together_as_they_do_alone() {
    type Change = fn(&mut Ctx, Sprite);
    const SHADOW: Outline = Outline::new(2.0, Color::BLUE).with_units(OutlineUnits::Screen);
    let changes: [Change; 13] = [
        |_, _| {},
        |cx, sprite| sprite.set_rotation(cx, 40.0),
        |cx, sprite| sprite.set_flipped_x(cx, true),
        |cx, sprite| sprite.set_flipped_y(cx, true),
        |cx, sprite| sprite.set_scale(cx, 0.5),
        |cx, sprite| sprite.set_size(cx, [12.0, 5.0]),
        |cx, sprite| sprite.set_opacity(cx, 0.5),
        |cx, sprite| sprite.set_filter(cx, Filter::Nearest),
        |cx, sprite| sprite.set_frame(cx, SpriteFrame::new(sprite.frame(cx).texture(), [1.0, 1.0, 4.0, 4.0]).unwrap()),
        |cx, sprite| sprite.set_outline(cx, green(2.0).with_softness(1.0)),
        |cx, sprite| sprite.set_outlines(cx, [green(2.0), SHADOW.with_offset([3.0, 0.0])]),
        |cx, sprite| {
            sprite.set_outlines(cx, [green(2.0), SHADOW.with_offset([3.0, 0.0])]);
            sprite.set_rotation(cx, 90.0);
        },
        |cx, sprite| sprite.set_material(cx, &material(cx, "", "vec4(1)")),
    ];
    let mut game = empty_game();
    let cx = game.cx_mut();
    cx.camera().set_clear_color(cx, Color::TRANSPARENT);
    let shared = texture(cx, &noise(6, 5, 1));
    let mut add = |x: i32, change: Change| {
        let sprite = place_frame(cx, &shared, x, 14);
        sprite.set_outline(cx, green(2.0));
        change(cx, sprite);
        sprite
    };
    let pairs: Vec<[Sprite; 2]> = changes
        .windows(2)
        .flat_map(|it| [[changes[0], it[1]], [it[0], it[1]]])
        .map(|[a, b]| [add(8, a), add(32, b)])
        .collect();
    let mut show = |shown: &[Sprite]| {
        pairs.as_flattened().iter().for_each(|it| it.set_visible(game.cx_mut(), shown.contains(it)));
        game.capture().unwrap()
    };
    for pair in &pairs {
        let [left, right] = pair.map(|sprite| Picture::of(&show(&[sprite])));
        left.paste(&right, 0, 0).assert_is(&show(pair));
    }
}
