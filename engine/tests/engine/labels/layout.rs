use super::blocks::Blocks;
use super::strips::{bitmap_font, vector_font};
use crate::support::*;
use husk2d::glam::Vec2;
use husk2d::{Action, Ctx, Font, Label, Node};
use proptest::prelude::*;

fn sample(cx: &mut Ctx, text: &str) -> Label {
    let chinese = Blocks::new(&[('好', 10, [1, 0, 8, 8]), ('。', 10, [1, 0, 2, 2])]).font(cx);
    let label = Label::with_font(cx, text, &Blocks::latin().font(cx).with_fallback(&chinese));
    label.set_font_size(cx, 10.0);
    label
}

#[test]
fn a_new_label_is_centred_and_in_the_built_in_font() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let label = Label::new(cx, String::from("Ωmega Жук"));
    assert_eq!((label.text(cx), label.font_size(cx), label.anchor(cx)), ("Ωmega Жук", 24.0, Vec2::splat(0.5)));
    assert_eq!((label.font(cx), label.as_label(cx)), (Font::builtin(cx), Some(label)));
    assert_eq!(Node::new(cx).as_label(cx), None);
}

#[test]
fn the_size_follows_every_setter_at_once() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let label = sample(cx, "");
    assert_eq!((label.size(cx), label.line_count(cx)), (Vec2::ZERO, 0));
    let mut assert_makes = |change: &dyn Fn(&mut Ctx), size: [f32; 2]| {
        change(cx);
        assert!(label.size(cx).abs_diff_eq(size.into(), 1e-3), "{} is not {size:?}", label.size(cx));
    };
    assert_makes(&|cx| label.set_text(cx, "aa a"), [18.0, 10.0]);
    assert_makes(&|cx| label.set_font_size(cx, 20.0), [36.0, 20.0]);
    assert_makes(&|cx| label.set_letter_spacing(cx, 1.0), [39.0, 20.0]);
    assert_makes(&|cx| label.set_wrap_width(cx, 30.0), [30.0, 40.0]);
    assert_makes(&|cx| label.set_line_height(cx, 25.0), [30.0, 50.0]);
    assert_makes(&|cx| label.set_box_height(cx, 7.0), [30.0, 7.0]);
    assert_makes(&|cx| label.set_box_height(cx, None), [30.0, 50.0]);
    assert_makes(&|cx| label.set_wrap_width(cx, 0.0), [39.0, 25.0]);
    let wide = Blocks::new(&[('a', 9, [0; 4]), (' ', 9, [0; 4])]);
    assert_makes(&|cx| label.set_font(cx, &wide.font(cx)), [75.0, 25.0]);
}

#[test]
fn every_way_to_resize_a_label_wraps_its_text() {
    let ways: [fn(&mut Ctx, Label); 4] = [
        |cx, label| label.set_size(cx, [12.0, 30.0]),
        |cx, label| Node::from(label).set_size(cx, [12.0, 30.0]),
        |cx, label| _ = label.run(cx, Action::resize_to(0.1, [12.0, 30.0])),
        |cx, label| _ = label.run(cx, Action::resize_by(0.1, [-11.0, 20.0])),
    ];
    let mut game = empty_game();
    for resize in ways {
        let label = sample(game.cx_mut(), "aa aa");
        resize(game.cx_mut(), label);
        (0..3).for_each(|_| game.step(0.1).unwrap());
        let cx = game.cx_mut();
        assert_eq!((label.wrap_width(cx), label.box_height(cx), label.line_count(cx)), (Some(12.0), Some(30.0), 2));
        label.set_text(cx, "aa aa aa");
        assert_eq!((label.size(cx), label.line_count(cx)), (Vec2::new(12.0, 30.0), 3));
        Node::from(label).set_size(cx, Vec2::ZERO);
        assert_eq!((label.size(cx), label.wrap_width(cx), label.box_height(cx)), (Vec2::new(36.0, 10.0), None, None));
    }
}

#[test]
fn every_kind_of_newline_starts_one_line() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    for newline in ["\n", "\r\n", "\r", "\u{2028}", "\u{2029}"] {
        let label = sample(cx, &["\u{feff}aa", "", "a\0", ""].join(newline));
        assert_eq!(label.size(cx), Vec2::new(10.0, 40.0), "{newline:?}");
    }
}

#[test]
fn lines_break_at_spaces_between_ideographs_and_last_within_words() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    #[rustfmt::skip]
    let cases = [
        ("aa aa", 23.0, 1), ("aa aa", 22.0, 2), ("aaaaa", 10.0, 3), ("aaa", 1.0, 3),
        ("好好好好", 20.0, 2), ("好好。好", 20.0, 3), ("a aa\u{a0}aa", 25.0, 2),
    ];
    for (text, width, lines) in cases {
        let label = sample(cx, text);
        label.set_wrap_width(cx, width);
        assert_eq!(label.line_count(cx), lines, "{text} in {width}");
    }
}

#[test]
fn fallbacks_are_tried_in_order_and_then_the_built_in_font() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let font = |advance, characters: &str| {
        Blocks::new(&characters.chars().map(|character| (character, advance, [0; 4])).collect::<Vec<_>>()).font(cx)
    };
    let (first, second, third) = (font(10, "a"), font(20, "ab"), font(30, "abc"));
    let chain = first.with_fallback(&second).with_fallback(&third);
    assert_eq!(chain, first.with_fallback(&second.with_fallback(&third)).with_fallback(&first));
    let mut width = |text, font: &Font| Label::with_font(cx, text, font).size(cx).x;
    assert_eq!(["a", "b", "c"].map(|text| width(text, &chain)), [24.0, 48.0, 72.0]);
    assert_eq!(width("c", &first.with_fallback(&third).with_fallback(&second)), 72.0);
    let last_resort = width("d", &chain);
    assert_eq!(last_resort, Label::new(cx, "d").size(cx).x);
}

#[test]
fn a_length_out_of_range_changes_nothing() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let label = sample(cx, "aa");
    for wrong in [f32::NAN, f32::INFINITY, -1e9] {
        label.set_font_size(cx, wrong);
        label.set_line_height(cx, wrong);
        label.set_letter_spacing(cx, wrong);
        label.set_wrap_width(cx, wrong);
        label.set_box_height(cx, wrong);
        label.set_size(cx, [wrong; 2]);
        assert_eq!(label.size(cx), Vec2::splat(10.0));
    }
}

#[test]
fn text_past_the_limit_is_cut_between_characters() {
    let mut game = empty_game();
    let label = Label::new(game.cx_mut(), "\u{feff}".repeat(100_000));
    assert_eq!(label.text(game.cx()).len(), (256 << 10) / 3 * 3);
}

const AWKWARD_TEXT: &str =
    r"[ab \t\n\r好。אבمر\x00-\x1f\u{85}\u{ad}\u{3000}❤\u{fe0f}\u{300}\u{200b}-\u{202e}\u{2066}-\u{2069}😀]{0,24}";

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_text_at_any_size_has_a_finite_size_and_draws(
        texts in prop::collection::vec(AWKWARD_TEXT, 20),
        sizes in prop::collection::vec(prop::sample::select(&[0.0, 1e-30, 0.3, 17.0, 16_384.0][..]), 23),
    ) {
        let mut game = empty_game();
        let cx = game.cx_mut();
        let fonts = [Font::builtin(cx), bitmap_font(cx), bitmap_font(cx).with_fallback(&vector_font(cx))];
        for ((text, sizes), font) in texts.iter().zip(sizes.windows(4)).zip(fonts.iter().cycle()) {
            let label = Label::with_font(cx, text, font);
            label.set_font_size(cx, sizes[0]);
            label.set_wrap_width(cx, sizes[1]);
            label.set_letter_spacing(cx, -sizes[2]);
            label.set_scale(cx, sizes[3].powi(9));
            prop_assert!(label.size(cx).is_finite() && label.size(cx).min_element() >= 0.0);
        }
        prop_assert!(game.capture().is_ok());
    }
}
