use crate::picture::{Picture, over, premultiplied};
use crate::support::*;
use husk2d::glam::{Vec2, Vec4};
use husk2d::{Blend, Color, Filter, Headless, LayerColor, LayerGradient, Sprite, SpriteFrame};

#[test]
fn a_sprite_shows_its_texels_upright_or_flipped() {
    let (image, art) = (noise(9, 5, 1), Picture::of(&noise(9, 5, 1)));
    for (flip_x, flip_y) in [(false, false), (true, false), (false, true), (true, true)] {
        let picture = draw(|cx| {
            let sprite = place(cx, &image, 3, 7);
            sprite.set_flipped_x(cx, flip_x);
            sprite.set_flipped_y(cx, flip_y);
            Ok(())
        });
        let shown =
            Picture::from_fn(9, 5, |x, y| art.at(if flip_x { 8 - x } else { x }, if flip_y { 4 - y } else { y }));
        black().paste(&shown, 3, 7).assert_is(&picture);
    }
}

#[test]
fn a_frame_counts_from_the_images_top_left_and_set_frame_takes_its_size() {
    let image = noise(16, 12, 1);
    let picture = draw(|cx| {
        let frame = SpriteFrame::new(&texture(cx, &image), [3.0, 2.0, 9.0, 4.0])?;
        place(cx, &noise(2, 2, 2), 1, 1).set_frame(cx, frame);
        Ok(())
    });
    black().paste(&Picture::of(&image).crop(3, 6, 9, 4), 1, 1).assert_is(&picture);
}

#[test]
fn a_frame_must_lie_within_its_image() {
    let game = empty_game();
    let texture = texture(game.cx(), &noise(8, 8, 1));
    for rect in [[4.0, 4.0, 5.0, 4.0], [-1.0, 0.0, 2.0, 2.0], [0.0, 0.0, 0.0, 2.0], [f32::NAN, 0.0, 1.0, 1.0]] {
        assert_mentions(&SpriteFrame::new(&texture, rect).unwrap_err(), &["rect", "8×8"]);
    }
}

#[test]
fn a_turned_and_scaled_sprite_carries_its_child_from_its_lower_left() {
    let (body, dot) = (noise(10, 6, 1), noise(2, 2, 2));
    let picture = draw(|cx| {
        let (parent, child) = (Sprite::new(cx, texture(cx, &body)), place(cx, &dot, 1, 2));
        parent.add_child(cx, child);
        parent.set_position(cx, [20.0, 15.0]);
        parent.set_rotation(cx, 90.0);
        parent.set_scale(cx, 2.0);
        [parent, child].iter().for_each(|sprite| sprite.set_filter(cx, Filter::Nearest));
        Ok(())
    });
    let whole = Picture::of(&body).paste(&Picture::of(&dot), 1, 2);
    black().paste(&whole.enlarged(2).turned_clockwise(), 14, 5).assert_is(&picture);
}

#[test]
fn linear_filtering_mixes_premultiplied_texels_and_a_size_stretches() {
    let image = noise(6, 4, 3);
    let picture = draw(|cx| {
        cx.camera().set_clear_color(cx, Color::TRANSPARENT);
        place(cx, &image, 0, 0).set_size(cx, cx.screen_size());
        Ok(())
    });
    let art = Picture::of(&image);
    Picture::from_fn(WIDTH, HEIGHT, |x, y| art.sample((Vec2::new(x as f32, y as f32) + 0.5) / 8.0)).assert_is(&picture);
}

#[test]
fn colour_tints_one_node_and_opacity_fades_its_children_too() {
    let (image, tint) = (noise(8, 8, 1), Color::new(1.0, 0.5, 0.25, 0.5));
    let picture = draw(|cx| {
        let (parent, child) = (place(cx, &image, 0, 0), place(cx, &image, 10, 0));
        parent.add_child(cx, child);
        parent.set_color(cx, tint);
        parent.set_opacity(cx, 0.8);
        Ok(())
    });
    let faded = Picture::of(&image).map(|texel| texel * 0.8);
    black().paste(&faded.map(|texel| texel * premultiplied(tint)), 0, 0).paste(&faded, 10, 0).assert_is(&picture);
}

#[test]
fn each_blend_mode_follows_its_formula_and_keeps_alpha_as_coverage() {
    let (image, ground) = (noise(12, 12, 1), Color::new(0.2, 0.5, 0.7, 1.0));
    for blend in [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen] {
        let picture = draw(|cx| {
            cx.camera().set_clear_color(cx, ground);
            place(cx, &image, 2, 2).set_blend(cx, blend);
            Ok(())
        });
        let formula = |top: Vec4, under: Vec4| match blend {
            Blend::Add => top + under,
            Blend::Multiply => top * under + under * (1.0 - top.w),
            Blend::Screen => top + under - top * under,
            _ => over(top, under),
        };
        Picture::filled(WIDTH, HEIGHT, ground).combine(&Picture::of(&image), 2, 2, formula).assert_is(&picture);
    }
}

#[test]
fn a_dense_screen_has_more_pixels_for_the_same_units() {
    let image = noise(10, 6, 1);
    let mut game = Headless::new(config().with_pixel_ratio(2.0), |cx| Ok(place(cx, &image, 7, 5))).unwrap();
    let sprite = *game.state::<Sprite>();
    sprite.set_scale(game.cx_mut(), 0.5);
    black().enlarged(2).paste(&Picture::of(&image), 14, 10).assert_is(&game.capture().unwrap());
}

#[test]
fn nodes_with_no_finite_area_draw_nothing_and_harm_no_other() {
    let image = noise(4, 4, 1);
    let picture = draw(|cx| {
        let texture = texture(cx, &image);
        for scale in [0.0, f32::NAN, f32::INFINITY] {
            place_frame(cx, &texture, 5, 5).set_scale(cx, scale);
        }
        place_frame(cx, &texture, 5, 5).set_x(cx, 1e30);
        place_frame(cx, &texture, 20, 20);
        Ok(())
    });
    black().paste(&Picture::of(&image), 20, 20).assert_is(&picture);
}

#[test]
fn a_colour_layer_fills_the_screen_through_a_resize_unless_it_has_a_size() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    LayerColor::new(cx, Color::BLUE);
    let patch = LayerColor::new(cx, Color::RED.with_alpha(0.5));
    patch.set_size(cx, [10.0, 6.0]);
    patch.set_position(cx, [5.0, 7.0]);
    game.resize(60, 20).unwrap();
    let patch = Picture::filled(10, 6, Color::RED.with_alpha(0.5));
    Picture::filled(60, 20, Color::BLUE).paste(&patch, 5, 7).assert_is(&game.capture().unwrap());
}

#[test]
fn a_gradient_reaches_both_colours_in_any_direction() {
    type EndShare = fn(Vec2) -> f32;
    let shares: [(Vec2, EndShare); 4] = [
        (Vec2::NEG_Y, |at| 1.0 - at.y),
        (Vec2::X * 5.0, |at| at.x),
        (Vec2::new(1.0, 3.0), |at| (at.x + 3.0 * at.y) / 4.0),
        (Vec2::ZERO, |_| 0.5),
    ];
    for (direction, end_share) in shares {
        let picture = draw(|cx| {
            LayerGradient::new(cx, Color::RED, Color::BLUE).set_direction(cx, direction);
            Ok(())
        });
        let share_at = |x, y| end_share((Vec2::new(x as f32, y as f32) + 0.5) / Vec2::new(48.0, 32.0));
        Picture::from_fn(WIDTH, HEIGHT, |x, y| {
            premultiplied(Color::RED).lerp(premultiplied(Color::BLUE), share_at(x, y))
        })
        .assert_is(&picture);
    }
}
