//! Stacked and moved outlines on sprites that have distance fields.

use crate::picture::Picture;
use crate::support::*;
use husk2d::glam::{Vec2, Vec4};
use husk2d::{Color, Ctx, Filter, Headless, Image, Outline, OutlinePlacement, OutlineUnits, PixelArt, Sprite};

/// An L, which no flip or turn leaves as it is.
fn art() -> Image {
    Image::from_fn(9, 7, |x, y| Color::RED.with_alpha(f32::from(x < 4 || y > 3))).unwrap()
}

/// The sprite on a clear screen. It must take one draw call.
fn drawn(outlines: &[Outline], change: impl Fn(&mut Ctx, Sprite)) -> Image {
    let mut game = Headless::new(config(), |cx| {
        cx.camera().set_clear_color(cx, Color::TRANSPARENT);
        let sprite = place(cx, &art(), 18, 12);
        sprite.set_filter(cx, Filter::Nearest);
        sprite.set_outlines(cx, outlines.iter().cloned());
        change(cx, sprite);
        Ok(())
    })
    .unwrap();
    let picture = game.capture().unwrap();
    assert_eq!(game.cx().stats().draw_calls, 1);
    picture
}

fn alone(outline: Outline) -> Picture {
    Picture::of(&drawn(&[outline], |_, _| {}))
}

fn clear() -> Picture {
    Picture::filled(WIDTH, HEIGHT, Color::TRANSPARENT)
}

#[test]
fn the_first_outline_is_on_top_and_all_fade_with_the_art_as_one() {
    let near = Outline::new(2.0, Color::WHITE.with_alpha(0.7));
    let middle = Outline::new(4.0, Color::GREEN).with_pixel_art(PixelArt::Diamond);
    let far = Outline::new(20.0, Color::BLUE).with_softness(0.8).with_threshold(0.2);
    let wanted = alone(far.clone()).paste(&alone(middle.clone()), 0, 0).paste(&alone(near.clone()), 0, 0);
    for opacity in [1.0, 0.4] {
        let found = drawn(&[near.clone(), middle.clone(), far.clone()], |cx, sprite| sprite.set_opacity(cx, opacity));
        wanted.map(|pixel| pixel * opacity).assert_is(&found);
    }
}

#[test]
fn an_inner_outline_covers_the_art_wherever_it_is_in_the_stack_and_the_first_knockout_holds_for_all() {
    let square = |width, color| Outline::new(width, color).with_pixel_art(PixelArt::Square);
    let (outer, inner) = (square(2.0, Color::BLUE), square(1.0, Color::GREEN).with_placement(OutlinePlacement::Inner));
    let both = alone(outer.clone()).paste(&alone(inner.clone()), 0, 0);
    both.assert_is(&drawn(&[outer.clone(), inner.clone().with_knockout(true)], |_, _| {}));
    let bands = both.map(|pixel| if pixel.x > 0.5 { Vec4::ZERO } else { pixel });
    bands.assert_is(&drawn(&[outer.with_knockout(true), inner], |_, _| {}));
}

#[test]
fn a_moved_outline_is_a_filled_shadow() {
    let plain = Picture::of(&drawn(&[], |_, _| {}));
    for (width, shape) in [(3.0, None), (0.0, None), (2.0, Some(PixelArt::Square))] {
        let outline = Outline::new(width, Color::BLUE).with_pixel_art(shape);
        let shadow = alone(outline.clone()).map(|pixel| Vec4::new(0.0, 0.0, 1.0, 1.0) * pixel.w);
        for (x, y) in [(2, -1), (-22, 9)] {
            let found = drawn(&[outline.clone().with_offset([x as f32, y as f32])], |_, _| {});
            clear().paste(&shadow, x, y).paste(&plain, 0, 0).assert_is(&found);
        }
    }
}

#[test]
fn an_offset_is_in_the_outlines_units_and_a_flip_does_not_turn_it() {
    let pose = |cx: &mut Ctx, sprite: Sprite| {
        sprite.set_flipped_x(cx, true);
        sprite.set_rotation(cx, 90.0);
        sprite.set_scale(cx, 2.0);
        sprite.set_position(cx, [14.0, 26.0]);
    };
    let shadow = |units, width, offset: Vec2| {
        drawn(&[Outline::new(width, Color::BLUE).with_units(units).with_offset(offset).with_knockout(true)], pose)
    };
    let near = Picture::of(&shadow(OutlineUnits::Screen, 2.0, Vec2::new(1.0, 0.0)));
    let wanted = clear().paste(&near, 5, -2);
    wanted.assert_is(&shadow(OutlineUnits::Screen, 2.0, Vec2::new(6.0, -2.0)));
    wanted.assert_is(&shadow(OutlineUnits::Local, 1.0, Vec2::new(1.0, 3.0)));
}
