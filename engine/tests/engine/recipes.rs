use crate::picture::{Picture, premultiplied};
use crate::support::*;
use husk2d::glam::{Vec2, Vec4};
use husk2d::{CameraOutline, Color, Config, Filter, Headless, Image, Sprite};

const GREEN: Vec4 = Vec4::new(0.0, 1.0, 0.0, 1.0);
const SQUARE: [(i32, i32); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A soft-edged disc with a thin stalk, 32 px square.
fn cherry() -> Image {
    let color = |x: u32, y: u32| {
        let disc = (7.0 - Vec2::new(x as f32 - 13.0, y as f32 - 18.0).length()).clamp(0.0, 1.0);
        let stalk = (x + y == 31 || x + y == 32) && (14..26).contains(&x);
        Color::new(0.9, x as f32 / 64.0, y as f32 / 32.0, if stalk { 1.0 } else { disc })
    };
    Image::from_fn(32, 32, color).unwrap()
}

fn on_a_clear_screen(
    scale: i32,
    outline: impl FnOnce(&mut husk2d::Ctx, Sprite) -> husk2d::Result<husk2d::Material>,
) -> Image {
    let scene = |cx: &mut husk2d::Ctx| {
        cx.camera().set_clear_color(cx, Color::TRANSPARENT);
        let sprite = place(cx, &cherry(), 0, 0);
        sprite.set_scale(cx, scale as f32);
        outline(cx, sprite)
    };
    Headless::new(Config::new("", 32 * scale as u32, 32 * scale as u32), scene).unwrap().capture().unwrap()
}

#[test]
fn set_ring_outline_paints_where_one_of_12_taps_meets_the_art() {
    let art = Picture::of(&cherry());
    for (width, scale) in [(3.0, 3), (5.5, 1)] {
        let at = |x: i32, y: i32| (Vec2::new(x as f32, y as f32) + 0.5) / scale as f32;
        let taps = |x, y| (0..12).map(move |tap| at(x, y) + width * Vec2::from_angle((tap as f32 * 30.0).to_radians()));
        let reach = |x, y| taps(x, y).map(|tap| art.sample(tap).w).fold(0.0, f32::max);
        let expected = Picture::from_fn(32 * scale, 32 * scale, |x, y| match art.sample(at(x, y)) {
            own if own.w < 0.5 && reach(x, y) >= 0.5 => GREEN,
            own => own,
        });
        // Drivers filter with 8 bits of fraction, so an alpha this near the threshold may fall on either side.
        let sure = |x, y| [art.sample(at(x, y)).w, reach(x, y)].iter().all(|alpha| (alpha - 0.5).abs() > 0.01);
        let picture = on_a_clear_screen(scale, |cx, sprite| sprite.set_ring_outline(cx, width, Color::GREEN));
        expected.assert_is_where(&picture, sure);
    }
}

#[test]
fn set_inner_outline_recolours_where_one_of_8_taps_is_clear() {
    let (art, tint) = (Picture::of(&cherry()), Color::new(1.0, 0.5, 0.5, 0.8));
    let picture = on_a_clear_screen(1, |cx, sprite| {
        sprite.set_color(cx, tint);
        sprite.set_inner_outline(cx, 2.0, Color::GREEN)
    });
    let near_edge = |x, y| SQUARE.iter().any(|(dx, dy)| art.at(x + 2 * dx, y + 2 * dy).w == 0.0);
    let expected = Picture::from_fn(32, 32, |x, y| if near_edge(x, y) { GREEN * art.at(x, y).w } else { art.at(x, y) });
    expected.map(|pixel| pixel * premultiplied(tint)).assert_is(&picture);
}

fn edge_of(mask: &Picture, width: i32, ink: Vec4) -> Picture {
    let grows = |x, y| SQUARE.iter().any(|(dx, dy)| mask.at(x + width * dx, y + width * dy).w > mask.at(x, y).w);
    Picture::from_fn(mask.width, mask.height, |x, y| if grows(x, y) { ink } else { Vec4::ZERO })
}

#[test]
fn a_camera_outline_follows_the_layer_the_screens_size_and_its_density() {
    let art = Picture::of(&cherry());
    for ratio in [1, 2] {
        let mut game = Headless::new(config().with_pixel_ratio(ratio as f32), |_| Ok(())).unwrap();
        let cx = game.cx_mut();
        let outline = CameraOutline::new(cx, cx.camera(), 2.0, Color::GREEN).unwrap();
        let sprites = [0, 8, 16].map(|x| place(cx, &cherry(), x, 0));
        sprites.iter().for_each(|sprite| sprite.set_scale(cx, 1.0 / ratio as f32));
        for (width, height, outlined) in [(48, 32, &[1][..]), (71, 45, &[1]), (71, 45, &[0, 1]), (48, 32, &[])] {
            game.resize(width, height).unwrap();
            for (index, sprite) in (0..).zip(sprites) {
                sprite.set_layer(game.cx_mut(), outlined.contains(&index).then_some(outline.layer()));
            }
            let group = |ground, members: &[i32]| {
                let screen = Picture::filled(width as i32 * ratio, height as i32 * ratio, ground);
                members.iter().fold(screen, |under, index| under.paste(&art, 8 * index * ratio, 0))
            };
            let edge = edge_of(&group(Color::TRANSPARENT, outlined), 2 * ratio, GREEN);
            // Where two soft edges overlap, which alpha is the greater hangs on rounding.
            let soft = |x, y, index: &i32| art.at(x - 8 * index * ratio, y).w.fract() > 0.0;
            let sure = |x, y| outlined.len() < 2 || !outlined.iter().all(|index| soft(x, y, index));
            group(Color::BLACK, &[0, 1, 2]).paste(&edge, 0, 0).assert_is_where(&game.capture().unwrap(), sure);
        }
    }
}

#[test]
fn a_camera_outline_follows_its_cameras_moves_zoom_and_viewport_until_it_is_removed() {
    let (block, ink, mut game) = (solid(4, 2, Color::RED), Color::GREEN.with_alpha(0.5), empty_game());
    let cx = game.cx_mut();
    let (camera, sprite) = (cx.camera(), place(cx, &block, 100, 100));
    let outline = CameraOutline::new(cx, camera, 1.0, Color::WHITE).unwrap();
    sprite.set_filter(cx, Filter::Nearest);
    sprite.set_layer(cx, outline.layer());
    camera.set_viewport(cx, [0.5, 0.0, 0.5, 1.0]);
    camera.set_position(cx, [100.0, 100.0]);
    camera.set_rotation(cx, -90.0);
    camera.set_zoom(cx, 2.0);
    outline.set_width(3.0);
    outline.set_color(ink);

    let clear = Picture::filled(WIDTH, HEIGHT, Color::TRANSPARENT);
    let mask = clear.paste(&Picture::filled(4, 8, Color::RED), 36, 8);
    let plain = clear.paste(&Picture::filled(24, 32, Color::BLACK), 24, 0).paste(&mask, 0, 0);
    plain.paste(&edge_of(&mask, 3, premultiplied(ink)), 0, 0).assert_is(&game.capture().unwrap());
    assert_eq!(game.cx().stats().draw_calls, 4);
    outline.remove(game.cx_mut());
    game.step(0.0).unwrap();
    plain.assert_is(&game.capture().unwrap());
    assert_eq!(game.cx().stats().draw_calls, 1);
}
