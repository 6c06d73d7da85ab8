use super::blocks::Blocks;
use super::strips::{Setting, assert_strips, strips, vector_font};
use super::{place_label, with_blocks};
use crate::picture::Picture;
use crate::support::*;
use husk2d::{Align, Color, Label};

const SPACED: Setting = Setting { wrap_width: 0.0, align: Align::Left, letter_spacing: 2.0 };

#[test]
fn it_goes_between_graphemes() {
    let cases =
        [("aa", "#....#"), ("a a", "#........#"), ("ab", "#...##"), ("कीकी", "#..##...#..##"), ("אב", "##...#")];
    assert_strips(SPACED, &cases);
}

#[test]
fn an_accent_stays_on_its_letter() {
    let picture = draw(|cx| {
        let font = Blocks::new(&[('q', 5, [0, 0, 4, 4]), ('\u{303}', 0, [-5, 6, 4, 1])]).font(cx);
        for (spacing, top) in [(0.0, 28), (6.0, 14)] {
            let label = place_label(cx, "q\u{303}q", &font, 2, top);
            label.set_font_size(cx, 10.0);
            label.set_letter_spacing(cx, spacing);
        }
        Ok(())
    });
    // The shaper centres an accent over its letter when the font does not say where it goes.
    let picture = Picture::of(&picture);
    let accent_columns = |y| (0..WIDTH).filter(|x| picture.at(*x, y).x > 0.1).collect::<Vec<_>>();
    assert!(!accent_columns(25).is_empty() || !accent_columns(26).is_empty());
    assert_eq!([25, 26].map(accent_columns), [11, 12].map(accent_columns));
    let letters = with_blocks(black(), Color::WHITE, &[[2, 6, 4, 4], [13, 6, 4, 4]]);
    assert!((0..WIDTH).all(|x| letters.at(x, 7).abs_diff_eq(picture.at(x, 7), 0.02)));
}

#[test]
fn characters_with_no_width_get_none() {
    for blank in ["\u{200b}", "\u{200c}", "\u{200d}", "\u{2060}", "\u{ad}", "\u{200e}", "\u{fe0f}", "\u{303}", "\u{7}"]
    {
        assert_strips(Setting { align: Align::Right, ..SPACED }, &[(&format!("a{blank}a{blank}"), "#....#")]);
    }
    let mut game = empty_game();
    let label = Label::new(game.cx_mut(), "\u{200b}");
    label.set_letter_spacing(game.cx_mut(), -5.0);
    assert_eq!(label.size(game.cx()).x, 0.0);
}

#[test]
fn none_ends_a_line() {
    assert_strips(Setting { wrap_width: 8.0, ..SPACED }, &[("aa aa", "#....#|#....#"), ("aaa", "#....#|#")]);
    let right = Setting { wrap_width: 10.0, align: Align::Right, ..SPACED };
    assert_strips(right, &[("aa  aa", "..#....#|..#....#"), ("אא  אא", "..#....#|..#....#")]);
}

#[test]
fn a_joining_script_is_spaced_only_between_its_words() {
    assert_strips(SPACED, &[("ببب", "##.##.##"), ("بب ب", "##.......##.##"), ("ب\u{ad}ب", "##.##")]);
}

#[test]
fn it_turns_off_optional_ligatures() {
    let mut game = empty_game();
    let font = vector_font(game.cx());
    assert_eq!(strips(&mut game, "ba", &font, Setting::default()), "#####");
    assert_eq!(strips(&mut game, "ba", &font, SPACED), "##...#");
}

#[test]
fn joining_scripts_and_emoji_keep_their_ligatures() {
    let mut game = empty_game();
    for (first, second, text) in [('ل', 'ا', "لا"), ('👍', '🏽', "👍🏽")] {
        let glyphs = vec![(second, 3, [0, 0, 1, 4]), (first, 3, [0, 0, 1, 4]), ('&', 6, [0, 0, 5, 4])];
        let font = Blocks { glyphs, ..Blocks::latin() }.font(game.cx());
        assert_eq!(strips(&mut game, text, &font, SPACED), "#####", "{text}");
    }
}
