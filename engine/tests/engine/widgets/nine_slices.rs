use super::{ODD_NUMBERS, art, frames};
use crate::picture::Picture;
use crate::support::*;
use husk2d::glam::Vec2;
use husk2d::{Color, Ctx, Filter, Image, Insets, NineSlice, SpriteFrame};

const INSETS: Insets = Insets { left: 2.0, right: 4.0, top: 1.0, bottom: 3.0 };

fn panel(cx: &mut Ctx, frame: impl Into<SpriteFrame>, insets: Insets, size: [f32; 2]) -> NineSlice {
    let panel = NineSlice::new(cx, frame, insets);
    panel.set_anchor(cx, Vec2::ZERO);
    panel.set_size(cx, size);
    panel
}

#[test]
fn the_middle_stretches_and_the_corners_do_not() {
    let mut game = empty_game();
    for (frame, art) in frames(game.cx()) {
        let panel = panel(game.cx_mut(), frame, INSETS, [36.0, 22.0]);
        panel.set_filter(game.cx_mut(), Filter::Nearest);
        // The middle, of 6×6 texels, is five times as wide and three times as high.
        let source = |at: i32, low: i32, times: i32| match at - low {
            ..0 => at,
            past if past < 6 * times => low + past / times,
            _ => at - 6 * (times - 1),
        };
        let stretched = Picture::from_fn(36, 22, |x, y| art.at(source(x, 2, 5), source(y, 3, 3)));
        black().paste(&stretched, 0, 0).assert_is(&game.capture().unwrap());
        assert_eq!(game.cx().camera().stats(game.cx()).draw_calls, 1);
        panel.remove(game.cx_mut());
    }
}

#[test]
fn at_its_frames_size_it_is_a_sprite_whatever_the_insets() {
    for insets in
        [INSETS, Insets::all(50.0), Insets::symmetric(6.0, 0.0)].into_iter().chain(ODD_NUMBERS.map(Insets::all))
    {
        let picture = draw(|cx| {
            NineSlice::new(cx, texture(cx, &art()), insets).set_position(cx, [10.0, 10.0]);
            Ok(())
        });
        black().paste(&Picture::of(&art()), 4, 5).assert_is(&picture);
    }
}

#[test]
fn the_filter_does_not_smear_the_border_over_the_middle() {
    let framed = |width, height| {
        let is_middle = move |x, y| (2..width - 2).contains(&x) && (2..height - 2).contains(&y);
        Image::from_fn(width, height, |x, y| if is_middle(x, y) { Color::BLUE } else { Color::RED }).unwrap()
    };
    let picture = draw(|cx| {
        let panel = panel(cx, texture(cx, &art()), Insets::all(2.0), [40.0, 30.0]);
        panel.set_frame(cx, texture(cx, &framed(6, 5)));
        Ok(())
    });
    black().paste(&Picture::of(&framed(40, 30)), 0, 0).assert_is(&picture);
}

#[test]
fn corners_with_too_little_room_shrink_on_both_axes() {
    let art = Picture::of(&art());
    let picture = draw(|cx| {
        let panel = panel(cx, texture(cx, &super::art()), Insets::all(4.0), [4.0, 5.0]);
        panel.set_filter(cx, Filter::Nearest);
        panel.set_scale(cx, 2.0);
        Ok(())
    });
    black().paste(&Picture::from_fn(8, 10, |x, y| art.at(if x < 4 { x } else { x + 4 }, y)), 0, 0).assert_is(&picture);
}

#[test]
fn a_turned_translucent_panel_has_no_seams() {
    let gray = Color::WHITE.with_alpha(0.5);
    for degrees in [0.0, 17.0, 45.0, 201.3] {
        let picture = draw(|cx| {
            let panel = NineSlice::new(cx, texture(cx, &solid(64, 64, gray)), Insets::all(31.3));
            panel.set_size(cx, [77.7, 81.1]);
            panel.set_position(cx, [24.3, 16.5]);
            panel.set_rotation(cx, degrees);
            Ok(())
        });
        black().paste(&Picture::filled(WIDTH, HEIGHT, gray), 0, 0).assert_is(&picture);
    }
}

#[test]
fn a_size_of_nothing_or_nonsense_draws_nothing() {
    let picture = draw(|cx| {
        for size in [[0.0, 9.0], [0.0, 0.0], [f32::NAN, 9.0]] {
            panel(cx, texture(cx, &art()), INSETS, size);
        }
        Ok(())
    });
    black().assert_is(&picture);
}
