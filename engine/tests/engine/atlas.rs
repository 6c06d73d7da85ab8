//! Packing small images into shared pages, and trimming their transparent margins.

use crate::picture::Picture;
use crate::support::*;
use husk2d::glam::{Vec2, Vec4};
use husk2d::*;
use proptest::prelude::*;
use std::cell::RefCell;

const PAGE_BYTES: usize = 2048 * 2048 * 4;

/// Packs red images around where the next one will go. The images stay packed while the returned node lives.
fn crowd_in_red(game: &mut Headless, size: [u32; 2]) -> Node {
    let (cx, red) = (game.cx_mut(), solid(size[0], size[1], Color::RED));
    let crowd = Node::new(cx);
    crowd.set_visible(cx, false);
    for _ in 0..2048 / (size[0] + 2) + 2 {
        let sprite = place(cx, &red, 0, 0);
        crowd.add_child(cx, sprite);
    }
    game.draw().unwrap();
    crowd
}

#[test]
fn no_neighbour_bleeds_in_at_any_scale_angle_or_filter() {
    let mut game = empty_game();
    let (mut arts, blue) = (Vec::new(), |[width, height]: [u32; 2]| solid(width, height, Color::BLUE));
    for size in [[1, 1], [7, 5], [500, 6], [512, 512]] {
        crowd_in_red(&mut game, size);
        let cx = game.cx_mut();
        let art = texture(cx, &blue(size));
        arts.extend([Node::from(place_frame(cx, &art, 0, 0)), ProgressBar::new(cx, &art).into()]);
        arts.last().and_then(|bar| bar.as_progress_bar(cx)).unwrap().set_progress(cx, 1.0);
        game.draw().unwrap();
        crowd_in_red(&mut game, size);
    }
    let game = RefCell::new(game);
    let side = || (-8.0..12.0_f32).prop_map(f32::exp2);
    let (angle, filter) =
        (prop_oneof![Just(0.0), 0.0..360.0_f32], prop::sample::select(vec![Filter::Linear, Filter::Nearest]));
    // Offsets near a pixel's centre, where a thin quad shows and where rounding decides the texel.
    let offset = || prop_oneof![Just(0.5), 0.49..0.51_f32, 0.0..1.0_f32];
    proptest!(seeded(400), |(size in [side(), side()], offset in [offset(), offset()], angle in angle, filter in filter)| {
        let mut game = game.borrow_mut();
        for (index, art) in arts.iter().enumerate() {
            let cx = game.cx_mut();
            art.set_size(cx, size);
            art.set_position(cx, Vec2::from(offset) + Vec2::new(4.0 * index as f32 + 4.0, 12.0));
            art.set_rotation(cx, angle);
            art.as_sprite(cx).inspect(|sprite| sprite.set_filter(cx, filter));
        }
        let picture = game.capture().unwrap();
        let is_clean = |pixel: &[u8; 4]| matches!(pixel, [0, 0, 0 | 255, 255]);
        prop_assert_eq!(picture.bytes().as_chunks().0.iter().find(|pixel| !is_clean(pixel)), None);
        prop_assert_eq!(game.cx().stats().quads > 0, true);
    });
}

#[test]
fn a_packed_image_is_filtered_as_one_of_its_own_is_whatever_its_margins() {
    let game = RefCell::new(empty_game());
    crowd_in_red(&mut game.borrow_mut(), [10, 10]);
    proptest!(seeded(48), |(seed: u32, margins in [0..4_u32, 0..4, 0..4, 0..4], scale in 0.6..3.0_f32, flip: bool)| {
        let (mut game, noise) = (game.borrow_mut(), noise(10, 10, seed));
        let is_visible = |x, y| (margins[0]..10 - margins[1]).contains(&x) && (margins[2]..10 - margins[3]).contains(&y);
        let color = |x, y| noise.pixel(x, y).filter(|_| is_visible(x, y)).unwrap_or(Color::GREEN.with_alpha(0.0));
        let (art, side) = (Image::from_fn(10, 10, color).unwrap(), (10.0 * scale).round());
        let (cx, original) = (game.cx_mut(), Picture::of(&art));
        let sprite = place(cx, &art, 3, 1);
        sprite.set_size(cx, [side; 2]);
        sprite.set_flipped_x(cx, flip);
        let stretched = Picture::from_fn(side as i32, side as i32, |x, y| {
            let point = (Vec2::new(x as f32, y as f32) + 0.5) * 10.0 / side;
            original.sample(if flip { point.with_x(10.0 - point.x) } else { point })
        });
        black().paste(&stretched, 3, 1).assert_is(&game.capture().unwrap());
        sprite.remove(game.cx_mut());
    });
}

#[test]
fn margins_are_drawn_for_a_material_and_for_a_blend_that_needs_them() {
    let art = Image::from_fn(8, 8, |x, y| Color::RED.with_alpha(f32::from(x == 4 && y == 4))).unwrap();
    let picture = draw(|cx| {
        cx.camera().set_clear_color(cx, Color::BLUE);
        let shared = texture(cx, &art);
        place_frame(cx, &shared, 0, 0).set_material(cx, &material(cx, "", "vec4(v_texCoord, 0, 1)"));
        place_frame(cx, &shared, 10, 0).set_blend(cx, Blend::Factors(BlendFactor::One, BlendFactor::Zero));
        place_frame(cx, &shared, 20, 0);
        Ok(())
    });
    let uvs = Picture::from_fn(8, 8, |x, y| Vec4::new((x as f32 + 0.5) / 8.0, (7.5 - y as f32) / 8.0, 0.0, 1.0));
    let (blue, art) = (Picture::filled(WIDTH, HEIGHT, Color::BLUE), Picture::of(&art));
    blue.paste(&uvs, 0, 0).combine(&art, 10, 0, |top, _| top.with_w(1.0)).paste(&art, 20, 0).assert_is(&picture);
}

#[test]
fn small_images_their_frames_and_colour_layers_share_a_call_and_a_large_image_does_not() {
    let mut game = empty_game();
    let (cx, mut expected) = (game.cx_mut(), black());
    for seed in 0..200 {
        let (noise, x, y) = (noise(5 + seed % 9, 9, seed), seed as i32 % 40, seed as i32 % 23);
        let art = Image::from_fn(5 + seed % 9, 9, |x, y| noise.pixel(x, y).unwrap().with_alpha(1.0)).unwrap();
        place_frame(cx, SpriteFrame::new(&texture(cx, &art), [1.0, 0.0, 4.0, 9.0]).unwrap(), x, y);
        expected = expected.paste(&Picture::of(&art).crop(1, 0, 4, 9), x, y);
    }
    LayerColor::new(cx, Color::BLUE).set_size(cx, [2.0, 2.0]);
    expected.paste(&Picture::filled(2, 2, Color::BLUE), 0, 0).assert_is(&game.capture().unwrap());
    assert_eq!(game.cx().stats().draw_calls, 1);
    for (side, calls) in [(512, 1), (513, 2)] {
        place(game.cx_mut(), &solid(side, 1, Color::RED), 0, 0);
        game.draw().unwrap();
        assert_eq!(game.cx().stats().draw_calls, calls);
    }
}

#[test]
fn the_space_of_images_that_were_dropped_is_used_again() {
    let mut game = empty_game();
    let kept = noise(8, 8, 1);
    place(game.cx_mut(), &kept, 0, 0);
    game.draw().unwrap();
    let one_page = game.cx().texture_memory();
    for round in 0..60 {
        let color = Color::hex(round * 0x040302);
        let sprite = place(game.cx_mut(), &solid(500 - round * 5, 200 + round * 5, color), 20, 0);
        let expected = black().paste(&Picture::of(&kept), 0, 0).paste(&Picture::filled(WIDTH, HEIGHT, color), 20, 0);
        expected.assert_is(&game.capture().unwrap());
        assert_eq!((game.cx().texture_memory(), game.cx().stats().draw_calls), (one_page, 1));
        sprite.remove(game.cx_mut());
        game.step(0.0).unwrap();
    }
}

#[test]
fn pages_that_are_left_nearly_empty_are_packed_into_one_and_the_last_goes_too() {
    let mut game = empty_game();
    game.draw().unwrap();
    let (no_page, color) = (game.cx().texture_memory(), |index: usize| Color::hex(0x050401 * index as u32));
    let sprites: Vec<Sprite> =
        (0..48).map(|index| place(game.cx_mut(), &solid(500, 500, color(index)), index as i32, 0)).collect();
    game.draw().unwrap();
    assert_eq!(game.cx().texture_memory() - no_page, 3 * PAGE_BYTES);

    let cx = game.cx_mut();
    sprites.iter().enumerate().filter(|(index, _)| index % 16 != 0).for_each(|(_, sprite)| sprite.remove(cx));
    sprites[16].set_outline(cx, Outline::new(0.0, Color::RED));
    sprites[16].prepare_outline(cx, &Outline::new(0.0, Color::RED)).unwrap();
    game.step(0.0).unwrap();
    let stripe = |index: usize| Picture::filled(WIDTH, HEIGHT, color(index));
    stripe(0).paste(&stripe(16), 16, 0).paste(&stripe(32), 32, 0).assert_is(&game.capture().unwrap());
    // The outline's record takes a few kilobytes too.
    assert_eq!((game.cx().texture_memory() - no_page - game.cx().outline_cache().bytes) / PAGE_BYTES, 1);

    [0, 16, 32].into_iter().for_each(|index| sprites[index].remove(game.cx_mut()));
    game.step(0.0).unwrap();
    game.draw().unwrap();
    assert_eq!(game.cx().texture_memory(), no_page);
}

#[test]
fn a_reloaded_image_shows_with_its_new_margins_and_leaves_the_others_as_they_were() {
    let (folder, mut game, other) = (Folder::new(), empty_game(), noise(8, 8, 2));
    let speck = Image::from_fn(8, 8, |x, y| Color::RED.with_alpha(f32::from(x == 4 && y == 4))).unwrap();
    speck.save_png(folder.path("a.png")).unwrap();
    let cx = game.cx_mut();
    cx.set_hot_reload(true);
    place_frame(cx, Texture::load(cx, folder.path("a.png")).unwrap(), 0, 0);
    place(cx, &other, 20, 0);
    game.draw().unwrap();

    let saved = noise(8, 8, 1);
    saved.save_png(folder.path("a.png")).unwrap();
    (0..2).for_each(|_| game.step(0.1).unwrap());
    black().paste(&Picture::of(&saved), 0, 0).paste(&Picture::of(&other), 20, 0).assert_is(&game.capture().unwrap());
}

#[test]
fn pixel_art_between_pixels_looks_the_same_wherever_it_is_packed() {
    let (mut game, art) = (empty_game(), noise(15, 15, 1));
    let expected = black().paste(&Picture::of(&art), 12, 8);
    for _ in 0..6 {
        let cx = game.cx_mut();
        let sprite = place(cx, &art, 0, 0);
        sprite.set_filter(cx, Filter::Nearest);
        sprite.set_position(cx, [12.5, 8.5]);
        expected.assert_is(&game.capture().unwrap());
        sprite.set_visible(game.cx_mut(), false);
        crowd_in_red(&mut game, [301, 15]);
    }
}

#[test]
fn a_frame_that_scrolls_shows_all_its_visible_texels() {
    let (mut game, noise) = (empty_game(), noise(60, 12, 1));
    let color = |x, y| noise.pixel(x, y).unwrap().with_alpha(f32::from(y > 3 + x / 10 && x % 30 > 14));
    let art = Image::from_fn(60, 12, color).unwrap();
    let texture = texture(game.cx(), &art);
    let sprite = place_frame(game.cx_mut(), &texture, 0, 0);
    for left in (0..40).chain(0..40) {
        sprite.set_frame(game.cx_mut(), SpriteFrame::new(&texture, [left as f32, 0.0, 20.0, 12.0]).unwrap());
        black().paste(&Picture::of(&art).crop(left, 0, 20, 12), 0, 0).assert_is(&game.capture().unwrap());
    }
}
