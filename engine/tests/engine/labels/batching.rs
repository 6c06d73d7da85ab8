//! Text shares the sprites' atlas, and so their draw calls.

use super::blocks::Blocks;
use super::{place_label, with_blocks};
use crate::picture::Picture;
use crate::support::*;
use husk2d::{Color, Ctx, Headless, Label};

/// Panels and labels that take turns, and their picture.
fn panels_and_text(cx: &mut Ctx) -> Picture {
    let font = Blocks::latin().font(cx);
    (0..4).fold(black(), |under, index| {
        let panel = noise(9, 12, index as u32 + 1);
        let left = 2 + 7 * index;
        place(cx, &panel, left, 17);
        place_label(cx, "ab", &font, left + 2, 28).set_font_size(cx, 10.0);
        let under = under.paste(&Picture::of(&panel), left, 17);
        with_blocks(under, Color::WHITE, &[[left + 3, 20, 3, 4], [left + 6, 18, 2, 9]])
    })
}

/// A label whose glyphs are rasterised, though they are just out of view.
fn hidden_label(cx: &mut Ctx) -> Label {
    let font = Blocks::latin().font(cx);
    place_label(cx, "a&", &font, WIDTH + 2, 2 * HEIGHT)
}

fn calls_for(game: &mut Headless, wanted: &Picture) -> usize {
    wanted.assert_is(&game.capture().unwrap());
    game.cx().stats().draw_calls
}

#[test]
fn text_and_panels_that_take_turns_share_a_call() {
    let mut game = empty_game();
    let wanted = panels_and_text(game.cx_mut());
    assert_eq!(calls_for(&mut game, &wanted), 1);
}

#[test]
fn a_steady_stream_of_new_glyphs_never_breaks_the_batch() {
    let mut game = empty_game();
    let growing = hidden_label(game.cx_mut());
    let wanted = panels_and_text(game.cx_mut());
    let bytes = |game: &Headless| game.cx().texture_memory();
    game.draw().unwrap();
    let before = bytes(&game);
    // Each load of the font is a new face, with new glyphs. Together they would fill the largest page.
    for frame in 0..1200 {
        let font = Blocks::new(&[('a', 5 + frame % 2, [0, 0, 10, 10])]).font(game.cx());
        growing.set_font(game.cx_mut(), &font);
        growing.set_text(game.cx_mut(), "a");
        growing.set_font_size(game.cx_mut(), 60.0);
        assert_eq!(calls_for(&mut game, &wanted), 1, "in frame {frame}");
    }
    assert_eq!(bytes(&game), before);
}

#[test]
fn text_returns_to_the_shared_page_after_a_burst_of_large_glyphs() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let font = Blocks::new(&[('a', 10, [0, 0, 10, 10])]).font(cx);
    let large = [380.0, 400.0, 420.0, 440.0, 460.0, 480.0].map(|size| {
        let label = place_label(cx, "a", &font, WIDTH + 4, 300);
        label.set_font_size(cx, size);
        label
    });
    let wanted = panels_and_text(cx);
    assert!(calls_for(&mut game, &wanted) > 1);
    large.iter().for_each(|label| label.set_visible(game.cx_mut(), false));
    let calls: Vec<_> = (0..100).map(|_| calls_for(&mut game, &wanted)).collect();
    assert_eq!(calls[95..], [1; 5]);
}

#[test]
fn a_long_label_shows_the_right_lines_wherever_it_is_scrolled() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let text = (0..1000).map(|line| "a".repeat(1 + line % 7)).collect::<Vec<_>>().join("\n");
    let label = place_label(cx, &text, &Blocks::latin().font(cx), 2, 0);
    label.set_font_size(cx, 10.0);
    for top in [-3, 5, 28, 5004, 9990, 10_001, 10_003, 10_050] {
        label.set_y(game.cx_mut(), top as f32);
        let glyphs = (0..1000).flat_map(|line| (0..=line % 7).map(move |at| [3 + 5 * at, top - 8 - 10 * line, 3, 4]));
        let blocks: Vec<_> = glyphs.filter(|[_, y, ..]| (-4..HEIGHT).contains(y)).collect();
        with_blocks(black(), Color::WHITE, &blocks).assert_is(&game.capture().unwrap());
    }
}
