//! Draw stats, texture memory and the stats overlay.

use crate::support::*;
use husk2d::{
    BatchBreak, Blend, ClippingNode, Color, Config, Ctx, Filter, Headless, Image, Outline, RenderTexture,
    ResolutionPolicy, Sprite, Transition,
};

#[test]
fn each_new_draw_call_is_attributed_to_its_cause() {
    type Change = fn(&mut Ctx, Sprite);
    let changes: [(BatchBreak, usize, Change); 7] = [
        (BatchBreak::Texture, 2, |cx, sprite| sprite.set_frame(cx, texture(cx, &noise(600, 4, 1)))),
        (BatchBreak::Material, 2, |cx, sprite| sprite.set_material(cx, &material(cx, "", "vec4(1)"))),
        (BatchBreak::Blend, 2, |cx, sprite| sprite.set_blend(cx, Blend::Add)),
        (BatchBreak::Filter, 2, |cx, sprite| sprite.set_filter(cx, Filter::Nearest)),
        (BatchBreak::Outline, 1, |cx, sprite| {
            // So small a budget gives this field a page of its own size, and the next field another.
            cx.set_outline_budget(2 * 96 * 96);
            sprite.set_frame(cx, texture(cx, &solid(90, 1, Color::RED)));
            let next = place(cx, &solid(80, 1, Color::RED), 2, 2);
            [sprite, next].into_iter().for_each(|it| it.set_outline(cx, Outline::new(2.0, Color::RED)));
        }),
        (BatchBreak::Clip, 2, |cx, sprite| ClippingNode::new(cx, [8.0, 8.0]).add_child(cx, sprite)),
        (BatchBreak::Full, 1, |cx, sprite| (0..17_000).for_each(|_| _ = Sprite::new(cx, sprite.frame(cx)))),
    ];
    for (cause, count, change) in changes {
        let mut game = empty_game();
        let cx = game.cx_mut();
        let [_, middle] = [1, 2].map(|seed| place(cx, &noise(4, 4, seed), 2, 2));
        change(cx, middle);
        place(cx, &noise(4, 4, 3), 2, 2);
        game.draw().unwrap();
        let stats = game.cx().stats();
        let found: Vec<_> = BatchBreak::ALL.iter().map(|it| (*it, stats.breaks(*it))).filter(|it| it.1 > 0).collect();
        assert_eq!((found, stats.draw_calls), (vec![(cause, count)], count + 1));
    }
}

#[test]
fn texture_memory_counts_the_screen_large_images_and_render_textures() {
    let mut game = empty_game();
    game.draw().unwrap();
    let screen = (WIDTH * HEIGHT * 4) as usize;
    assert_eq!(game.cx().texture_memory(), screen);
    let cx = game.cx_mut();
    place(cx, &noise(600, 10, 1), 0, 0);
    place_frame(cx, RenderTexture::with_size(cx, [20, 30]).unwrap(), 0, 0);
    game.draw().unwrap();
    assert_eq!(game.cx().texture_memory(), screen + 600 * 10 * 4 + 20 * 30 * 4);
}

/// The size of the panel at the lower left of a red picture, and how many of its pixels are white text.
fn panel_in(picture: &Image) -> ([usize; 2], usize) {
    let (width, height) = picture.size().into();
    let is_covered = |x, y| picture.pixel(x, y) != Some(Color::RED);
    let size =
        [(0..width).filter(|x| is_covered(*x, height - 1)).count(), (0..height).filter(|y| is_covered(0, *y)).count()];
    let pixels = picture.bytes().as_chunks::<4>().0;
    assert_eq!(pixels.iter().filter(|pixel| **pixel != [255, 0, 0, 255]).count(), size[0] * size[1]);
    (size, pixels.iter().filter(|pixel| pixel[2] > 200).count())
}

fn in_red(cx: &mut Ctx) -> husk2d::Result {
    cx.camera().set_clear_color(cx, Color::RED);
    Ok(())
}

#[test]
fn the_overlay_is_at_the_windows_lower_left_gains_a_line_for_a_break_and_counts_for_nothing() {
    let plain = Config::new("test", 400, 300);
    let cropped = plain.clone().with_design_resolution(100, 100, ResolutionPolicy::NoBorder);
    for (config, line) in [(plain.clone(), 16), (plain.with_pixel_ratio(2.0), 32), (cropped, 16)] {
        let mut game = Headless::new(config, in_red).unwrap();
        game.cx_mut().set_stats_overlay(true);
        let ([width, height], text_pixels) = panel_in(&game.capture().unwrap());
        assert!(height / line == 8 && width > 10 * line && text_pixels > 200, "{width}×{height}, {text_pixels}");
        assert_eq!(game.cx().stats().draw_calls, 0);

        for filter in [Filter::Linear, Filter::Nearest] {
            place(game.cx_mut(), &solid(4, 4, Color::RED), 50, 50).set_filter(game.cx_mut(), filter);
        }
        assert_eq!(panel_in(&game.capture().unwrap()).0, [width, height + line]);
        game.cx_mut().set_stats_overlay(false);
        assert_eq!(panel_in(&game.capture().unwrap()), ([0, 0], 0));
    }
}

#[test]
fn the_overlay_stays_still_through_a_transition_and_on_in_the_next_scene() {
    let mut game = Headless::new(Config::new("test", 400, 300), in_red).unwrap();
    game.cx_mut().set_stats_overlay(true);
    let (size, _) = panel_in(&game.capture().unwrap());
    game.cx_mut().with_transition(Transition::slide(1.0, husk2d::Edge::Left)).replace_scene(in_red);
    for _ in 0..4 {
        game.step(0.4).unwrap();
        assert_eq!(panel_in(&game.capture().unwrap()).0, size);
    }
}

#[test]
fn a_group_that_shows_nothing_breaks_no_batch() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let [_, faded, _] = [1, 2, 3].map(|seed| place(cx, &noise(4, 4, seed), 2, 2));
    faded.set_outline(cx, Outline::new(2.0, Color::RED).with_group(true));
    faded.set_opacity(cx, 0.0);
    game.draw().unwrap();
    assert_eq!((game.cx().stats().draw_calls, game.cx().stats().quads), (1, 2));
}
