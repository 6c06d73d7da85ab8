use super::strips::{Setting, assert_strips, bitmap_font, strips, vector_font};
use crate::support::*;
use husk2d::{Align, Font, Label};
use proptest::prelude::*;

fn left(wrap_width: f32) -> Setting {
    Setting { wrap_width, ..Setting::default() }
}

fn right(wrap_width: f32) -> Setting {
    Setting { align: Align::Right, ..left(wrap_width) }
}

#[test]
fn every_mandatory_break_starts_one_line() {
    for newline in ["\n", "\r\n", "\r", "\u{b}", "\u{c}", "\u{85}", "\u{2028}", "\u{2029}"] {
        assert_strips(left(0.0), &[(&["a", "", "b"].join(newline), "#||##")]);
    }
    assert_strips(left(0.0), &[("a\n\rb", "#||##"), ("a\r\r\nb", "#||##"), ("a\u{1c}\0a", "#..#")]);
}

#[test]
fn spaces_hang_at_a_wrap() {
    let many = " ".repeat(700);
    for spaces in [" ", "  ", &many, "\t", "\t\t", "\u{3000}", " \u{3000} \t", "\u{2003}", " \u{200b} ", "\u{200b} "] {
        let text = format!("aa{spaces}aa");
        assert_strips(left(6.0), &[(&text, "#..#|#..#")]);
        assert_strips(right(10.0), &[(&text, "....#..#|....#..#")]);
        assert_strips(Setting { align: Align::Center, ..left(10.0) }, &[(&text, "..#..#|..#..#")]);
    }
}

#[test]
fn spaces_that_end_a_paragraph_count_as_far_as_they_fit() {
    assert_strips(right(10.0), &[("aa ", "..#..#"), ("aa \na", "..#..#|.......#"), ("aa          ", "#..#")]);
    assert_strips(left(6.0), &[("aa   \na", "#..#|#"), ("          ", ""), (" a", "..#")]);
    assert_strips(left(1.0), &[("a \u{200e}", "#")]);
}

#[test]
fn no_break_characters_keep_their_neighbours_together() {
    let cases = [
        ("a a\u{a0}a", "#|#....#"),
        ("a 好\u{2060}好", "#|####.####"),
        ("a 好\u{feff}好", "#|####.####"),
        ("a 好好", "#....####|####"),
        ("a a !", "#|#....#"),
        ("a aאא", "#|#..#..#"),
    ];
    assert_strips(left(11.0), &cases);
}

#[test]
fn a_no_break_space_does_not_hang() {
    assert_strips(right(10.0), &[("aa\u{a0} aa", "..#..#|....#..#")]);
}

#[test]
fn a_zero_width_space_allows_a_break_and_shows_nothing() {
    assert_strips(left(10.0), &[("aa\u{200b}aa", "#..#|#..#"), ("a\u{200b}a", "#..#"), ("\u{200b}aaaa", "#..#..#|#")]);
}

#[test]
fn a_soft_hyphen_shows_only_at_a_break() {
    let cases = [
        ("a\u{ad}a", "#..#"),
        ("a\u{ad}b", "#.##"),
        ("aa\u{ad}", "#..#"),
        ("aa\u{ad}aa", "#..#..###|#..#"),
        ("aa\u{ad} aa", "#..#|#..#"),
        // After the third letter there is no room for the hyphen.
        ("aa\u{ad}a\u{ad}a", "#..#..###|#..#"),
        // The kerning, and the ligature, would span the break.
        ("aa\u{ad}bb", "#..#..###|##.##"),
        ("bb\u{ad}aa", "##.##.###|#..#"),
        ("אא\u{ad}בב", "###.#..#|##.##"),
    ];
    assert_strips(left(10.0), &cases);
    assert_strips(right(11.0), &[("aa\u{ad}aa", ".#..#..###|.....#..#")]);
}

#[test]
fn kerning_ends_with_the_line() {
    assert_strips(right(7.0), &[("aa\u{200b}bb", ".#..#|.##.##"), ("aab", ".#..#|....##")]);
}

#[test]
fn a_long_word_is_split_between_graphemes() {
    assert_strips(left(10.0), &[("कीकी", "#..##|#..##")]);
    assert_strips(left(2.0), &[("की a", "#..##|#")]);
}

#[test]
fn right_to_left_lines_hang_their_spaces_on_the_left() {
    assert_strips(left(10.0), &[("אב   בא", "##.#|#..##"), ("אב aa  aa", "##.#|#..#|#..#"), ("(ב", "##.##")]);
    assert_strips(right(10.0), &[("אב\t\u{3000}בא", "....##.#|....#..##")]);
    assert_strips(left(12.0), &[("a אב  אב", "#....##.#|##.#")]);
}

#[test]
fn a_tab_reaches_the_next_stop_of_its_own_line() {
    assert_strips(left(0.0), &[("a\ta", "#.......#"), ("\t\ta", "................#")]);
    assert_strips(left(0.0), &[("aa\ta", "#..#....#"), ("a  \ta", "#...............#")]);
    assert_strips(left(12.0), &[("aaaa a\ta", "#..#..#..#|#.......#")]);
}

#[test]
fn a_very_long_word_keeps_its_kerning() {
    let mut game = empty_game();
    let font = vector_font(game.cx());
    let text = "!".repeat(511) + "ab";
    let label = Label::with_font(game.cx_mut(), text, &font);
    label.set_font_size(game.cx_mut(), 10.0);
    assert!((label.size(game.cx()).x - (513.0 * 3.0 - 1.0)).abs() < 0.01);
}

#[test]
fn a_bmfont_shows_a_non_breaking_hyphen_as_its_hyphen() {
    let mut game = empty_game();
    let font = bitmap_font(game.cx());
    assert_eq!(strips(&mut game, "a a\u{2011}a", &font, left(12.0)), "#|#..###.#");
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn wrapping_at_its_own_width_changes_nothing(
        cases in prop::collection::vec((r"[abAV.f\-> \t\n好אבب\u{ad}\u{303}]{1,30}", 5.0f32..90.0, -4.0f32..9.0), 150),
    ) {
        let mut game = empty_game();
        let cx = game.cx_mut();
        let fonts = [Font::builtin(cx), vector_font(cx), bitmap_font(cx)];
        for ((text, size, spacing), font) in cases.into_iter().zip(fonts.iter().cycle()) {
            let label = Label::with_font(cx, &text, font);
            label.set_font_size(cx, size);
            label.set_letter_spacing(cx, spacing);
            let measured = label.size(cx);
            label.set_wrap_width(cx, measured.x);
            prop_assert_eq!(label.size(cx), measured, "{:?}", text);
        }
    }
}
