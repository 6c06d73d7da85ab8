use crate::picture::Picture;
use crate::support::*;
use husk2d::glam::Vec4;
use husk2d::{Camera, Color, Layers};

const INPUT: &str = "texture2D(CC_Texture0, v_texCoord)";

#[test]
fn passes_run_in_order_on_what_the_camera_drew_over_its_clear_colour() {
    let image = noise(20, 12, 1);
    let picture = draw(|cx| {
        place(cx, &image, 3, 4);
        cx.camera().set_clear_color(cx, Color::BLUE);
        for color in [format!("{INPUT}.gbra"), format!("{INPUT} * vec4(0.5, 1, 1, 1)"), format!("{INPUT}.bgra")] {
            cx.camera().add_post_pass(cx, &material(cx, "", &color));
        }
        Ok(())
    });
    let drawn = Picture::filled(WIDTH, HEIGHT, Color::BLUE).paste(&Picture::of(&image), 3, 4);
    drawn.map(|it| Vec4::new(it.x, it.z, it.y * 0.5, it.w)).assert_is(&picture);
}

#[test]
fn the_last_pass_replaces_with_a_clear_colour_and_blends_without() {
    let veil = Picture::filled(24, 16, Color::RED.with_alpha(0.5));
    for clear in [Some(Color::WHITE), None] {
        let picture = draw(|cx| {
            let camera = Camera::new(cx);
            camera.set_viewport(cx, [0.25, 0.5, 0.5, 0.5]);
            camera.set_clear_color(cx, clear);
            camera.add_post_pass(cx, &material(cx, "", "vec4(0.5, 0, 0, 0.5)"));
            Ok(())
        });
        if clear.is_some() { black().combine(&veil, 12, 16, |top, _| top) } else { black().paste(&veil, 12, 16) }
            .assert_is(&picture);
    }
}

#[test]
fn a_pass_measures_from_the_viewports_lower_left() {
    for place in ["v_texCoord", "gl_FragCoord.xy * cc_nativeSize.zw"] {
        let picture = draw(|cx| {
            let camera = Camera::new(cx);
            camera.set_viewport(cx, [0.25, 0.5, 0.5, 0.5]);
            camera.add_post_pass(cx, &material(cx, "uniform vec4 cc_nativeSize;", &format!("vec4({place}, 0, 1)")));
            Ok(())
        });
        let ramp =
            Picture::from_fn(24, 16, |x, y| Vec4::new((x as f32 + 0.5) / 24.0, (y as f32 + 0.5) / 16.0, 0.0, 1.0));
        black().paste(&ramp, 12, 16).assert_is(&picture);
    }
}

#[test]
fn a_pass_that_discards_leaves_nothing_of_an_earlier_pass() {
    let picture = draw(|cx| {
        cx.camera().set_visibility(cx, Layers::NONE);
        let discarding = material(cx, "", "vec4(1); if (gl_FragCoord.x > 10.0) discard");
        for pass in [material(cx, "", "vec4(1, 0, 0, 1)"), discarding, material(cx, "", INPUT)] {
            cx.camera().add_post_pass(cx, &pass);
        }
        Ok(())
    });
    Picture::filled(WIDTH, HEIGHT, Color::TRANSPARENT)
        .paste(&Picture::filled(10, 32, Color::WHITE), 0, 0)
        .assert_is(&picture);
}
