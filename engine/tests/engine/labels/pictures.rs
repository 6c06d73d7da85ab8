use super::blocks::{Blocks, words};
use super::{place_label, with_blocks};
use crate::picture::Picture;
use crate::support::*;
use husk2d::glam::Vec2;
use husk2d::{Align, Color, Config, Ctx, Font, Headless, Label, VerticalAlign};

/// A label at size 10, with its first baseline at y = 20.
fn sample(cx: &mut Ctx, text: &str, font: &Font) -> Label {
    let label = place_label(cx, text, font, 2, 28);
    label.set_font_size(cx, 10.0);
    label
}

#[track_caller]
fn assert_shows(text: &str, change: impl FnOnce(&mut Ctx, Label), blocks: &[[i32; 4]]) {
    let picture = draw(|cx| {
        let label = sample(cx, text, &Blocks::latin().font(cx));
        change(cx, label);
        Ok(())
    });
    with_blocks(black(), Color::WHITE, blocks).assert_is(&picture);
}

#[test]
fn glyphs_are_placed_kerned_and_joined_as_the_font_says() {
    assert_shows("aab ba", |_, _| {}, &[[3, 20, 3, 4], [8, 20, 3, 4], [11, 18, 2, 9], [18, 21, 6, 1]]);
}

#[test]
fn lines_are_aligned_and_spaced() {
    for (align, x) in [(Align::Left, 3), (Align::Center, 8), (Align::Right, 13)] {
        let first = [[3, 20, 3, 4], [8, 20, 3, 4], [13, 20, 3, 4]];
        assert_shows("aaa\r\na", |cx, it| it.set_align(cx, align), &[&first[..], &[[x, 10, 3, 4]]].concat());
    }
    assert_shows("a\na", |cx, it| it.set_line_height(cx, 14.0), &[[3, 18, 3, 4], [3, 4, 3, 4]]);
    assert_shows("aa", |cx, it| it.set_letter_spacing(cx, 2.0), &[[3, 20, 3, 4], [10, 20, 3, 4]]);
}

#[test]
fn text_is_aligned_within_a_fixed_box() {
    for (align, y) in [(VerticalAlign::Top, 20), (VerticalAlign::Center, 13), (VerticalAlign::Bottom, 6)] {
        let fix = |cx: &mut Ctx, label: Label| {
            label.set_wrap_width(cx, 30.0);
            label.set_box_height(cx, 24.0);
            label.set_align(cx, Align::Right);
            label.set_vertical_align(cx, align);
        };
        assert_shows("a", fix, &[[28, y, 3, 4]]);
    }
}

#[test]
fn an_axis_aligned_label_is_snapped_to_pixels() {
    assert_shows("a", |cx, it| it.set_position(cx, [2.4, 27.6]), &[[3, 20, 3, 4]]);
    assert_shows("a", |cx, it| it.set_position(cx, [2.7, 27.3]), &[[4, 19, 3, 4]]);
    let rotate = |cx: &mut Ctx, label: Label| {
        label.set_position(cx, [20.3, 19.8]);
        label.set_rotation(cx, 90.0);
    };
    assert_shows("a", rotate, &[[12, 16, 4, 3]]);
}

#[test]
fn edges_stay_hard_under_scale_zoom_and_pixel_ratio() {
    let wanted = with_blocks(black(), Color::WHITE, &[[3, 20, 3, 4], [6, 18, 2, 9]]);
    for (scale, zoom, ratio) in [(4.0, 1.0, 1.0), (1.0, 4.0, 1.0), (1.0, 1.0, 4.0), (2.0, 2.0, 2.0), (1.6, 1.25, 1.5)] {
        let larger: f32 = scale * zoom;
        let size = Vec2::new(WIDTH as f32, HEIGHT as f32) * larger;
        let config = Config::new("", size.x as u32, size.y as u32).with_pixel_ratio(ratio);
        let game = Headless::new(config, |cx| {
            let label = sample(cx, "ab", &Blocks::latin().font(cx));
            label.set_scale(cx, scale);
            label.set_position(cx, label.position(cx) * scale);
            cx.camera().set_zoom(cx, zoom);
            cx.camera().set_position(cx, size / zoom / 2.0);
            Ok(())
        });
        wanted.enlarged((larger * ratio) as i32).assert_is(&game.unwrap().capture().unwrap());
    }
}

#[test]
fn a_rotated_label_keeps_its_coverage_and_its_centroid() {
    let picture = Picture::of(&draw(|cx| {
        let label = sample(cx, "a", &Blocks::latin().font(cx));
        label.set_position(cx, [24.0, 28.0]);
        label.set_scale(cx, 2.0);
        label.set_rotation(cx, 30.0);
        Ok(())
    }));
    let pixels = (0..WIDTH * HEIGHT).map(|i| (i % WIDTH, i / WIDTH));
    let samples: Vec<_> = pixels.map(|(x, y)| (Vec2::new(x as f32, y as f32) + 0.5, picture.at(x, y).x)).collect();
    let coverage: f32 = samples.iter().map(|(_, coverage)| coverage).sum();
    let middle = samples.iter().map(|(place, coverage)| place * coverage).sum::<Vec2>() / coverage;
    let wanted = Vec2::new(24.0, 28.0) + Vec2::from_angle(-30f32.to_radians()).rotate(Vec2::new(5.0, -12.0));
    assert!((coverage - 48.0).abs() < 1.0 && middle.distance(wanted) < 0.1, "{coverage} around {middle}, not {wanted}");
}

#[test]
fn a_label_far_larger_than_any_raster_still_covers_its_place() {
    let magnify = |cx: &mut Ctx, label: Label| {
        label.set_anchor(cx, [0.5, 0.4]);
        label.set_scale(cx, 5000.0);
    };
    assert_shows("a", magnify, &[[0, 0, WIDTH, HEIGHT]]);
}

#[test]
fn right_to_left_text_starts_on_the_right_and_wraps_in_reading_order() {
    let hebrew = |cx: &mut Ctx, label: Label| {
        let letters = Blocks::new(&[('א', 3, [0, 0, 2, 2]), ('ב', 3, [0, 0, 2, 6])]);
        label.set_font(cx, &label.font(cx).with_fallback(&letters.font(cx)));
        label.set_wrap_width(cx, 20.0);
    };
    assert_shows("אב aa ב", hebrew, &[[3, 20, 3, 4], [8, 20, 3, 4], [15, 20, 2, 6], [18, 20, 2, 2], [2, 10, 2, 6]]);
}

#[test]
fn colour_tints_and_opacity_fades() {
    let picture = draw(|cx| {
        let label = sample(cx, "a", &Blocks::latin().font(cx));
        label.set_color(cx, Color::hex(0xff8020));
        label.set_opacity(cx, 0.5);
        Ok(())
    });
    with_blocks(black(), Color::hex(0xff8020).with_alpha(0.5), &[[3, 20, 3, 4]]).assert_is(&picture);
}

#[test]
fn a_layered_glyph_keeps_its_own_colours() {
    let mut blocks = Blocks::new(&[('😀', 8, [0; 4]), ('x', 8, [0, 0, 3, 4]), ('y', 8, [4, 0, 2, 2])]);
    let palette = [words(&[0, 2, 1, 2, 0, 14, 0]), vec![0, 0, 255, 255, 255, 0, 0, 128]].concat();
    blocks.more_tables = vec![(b"COLR", words(&[0, 1, 0, 14, 0, 20, 2, 1, 0, 2, 2, 0, 3, 1])), (b"CPAL", palette)];
    let picture = Picture::of(&draw(|cx| {
        sample(cx, "😀", &blocks.font(cx));
        Ok(())
    }));
    // The rasteriser's own blending is off by a few levels.
    let is = |x, y, rgb: [f32; 3]| picture.at(x, y).truncate().abs_diff_eq(rgb.into(), 0.02);
    assert!(is(3, 22, [1.0, 0.0, 0.0]) && is(6, 20, [0.0, 0.0, 0.5]) && is(5, 20, [0.0; 3]));
}

#[test]
fn a_label_takes_a_material() {
    let picture = draw(|cx| {
        let green = material(cx, "", "vec4(0.0, 1.0, 0.0, 1.0) * texture2D(CC_Texture0, v_texCoord).a");
        sample(cx, "a", &Blocks::latin().font(cx)).set_material(cx, &green);
        Ok(())
    });
    with_blocks(black(), Color::GREEN, &[[3, 20, 3, 4]]).assert_is(&picture);
}

#[test]
fn labels_of_any_font_size_and_colour_share_a_draw_call() {
    let mut game = Headless::new(Config::new("", 320, 200), |cx| {
        let fonts = [Font::builtin(cx), Blocks::latin().font(cx)];
        for index in 0..200 {
            let label = place_label(cx, &format!("a b {index}"), &fonts[index as usize % 2], index, 200 - index / 2);
            label.set_font_size(cx, 10.0 + (index % 5) as f32);
            label.set_color(cx, Color::hex(index as u32 * 0x01_0203));
        }
        Ok(())
    })
    .unwrap();
    game.capture().unwrap();
    assert_eq!(game.cx().stats().draw_calls, 1);
}

#[test]
fn the_picture_is_the_same_while_the_atlas_is_replaced_and_after() {
    let mut game = Headless::new(config(), |cx| {
        let font = Blocks::latin().font(cx);
        sample(cx, "a", &font);
        // Each of these fills much of the first page, but only the blank left of its glyph is in view.
        for size in [440.0, 470.0, 500.0] {
            place_label(cx, "aW", &font, 10, 300).set_font_size(cx, size);
            place_label(cx, "M", &font, 40, 300).set_font_size(cx, size);
        }
        sample(cx, " a", &font).set_y(cx, 18.0);
        Ok(())
    })
    .unwrap();
    let wanted = with_blocks(black(), Color::WHITE, &[[3, 20, 3, 4], [6, 10, 3, 4]]);
    let mut calls = Vec::new();
    for _ in 0..4 {
        wanted.assert_is(&game.capture().unwrap());
        calls.push(game.cx().stats().draw_calls);
    }
    assert!(calls[0] > 1 && calls[3] == 1, "{calls:?}");
}

#[test]
fn a_glyph_that_is_new_in_a_later_frame_is_shown() {
    let mut game = Headless::new(config(), |cx| Ok(sample(cx, "a", &Blocks::latin().font(cx)))).unwrap();
    game.capture().unwrap();
    let label = *game.state::<Label>();
    label.set_text(game.cx_mut(), "ab");
    with_blocks(black(), Color::WHITE, &[[3, 20, 3, 4], [6, 18, 2, 9]]).assert_is(&game.capture().unwrap());
}

#[test]
fn new_glyphs_reach_both_a_plain_label_and_one_with_a_creator_effect() {
    let mut game = Headless::new(config(), |cx| {
        let labels = [28.0, 14.0].map(|top| {
            let label = sample(cx, "a", &Blocks::latin().font(cx));
            label.set_y(cx, top);
            label
        });
        let straight = effect(ALPHA_BLEND, "uniform sampler2D cc_spriteTexture;", "texture(cc_spriteTexture, uv)");
        labels[1].set_material(cx, &from_text(cx, &straight));
        Ok(labels)
    })
    .unwrap();
    for (text, [x, y, width, height]) in [("a", [3, 20, 3, 4]), ("b", [2, 18, 2, 9]), ("&", [2, 21, 6, 1])] {
        for label in *game.state::<[Label; 2]>() {
            label.set_text(game.cx_mut(), text);
        }
        let blocks = [[x, y, width, height], [x, y - 14, width, height]];
        with_blocks(black(), Color::WHITE, &blocks).assert_is(&game.capture().unwrap());
    }
}

#[test]
fn a_character_that_no_font_has_shows_the_built_in_box() {
    let show = |text: &str| {
        draw(|cx| {
            sample(cx, text, &Blocks::latin().font(cx));
            Ok(())
        })
    };
    assert!(show("a你a") == show("a□a") && show("a你a") != show("a a"));
}
