#![allow(unsafe_code)]

use crate::picture::Picture;
use crate::support::*;
use glow::HasContext;
use husk2d::glam::UVec2;
use husk2d::{
    Camera, Canvas, Color, ErrorKind, Headless, LayerColor, Node, Outline, PixelRect, Program, RenderTexture, Result,
};

/// Live textures, framebuffers and programs.
type Census = [usize; 3];

fn census(canvas: &Canvas<'_>) -> Census {
    let names = || (1..2000).filter_map(std::num::NonZeroU32::new);
    // SAFETY: the canvas's context is current, and these calls only ask about names.
    unsafe {
        let gl = glow::Context::from_loader_function_cstr(|name| canvas.gl_function(name));
        [
            names().filter(|name| gl.is_texture(glow::NativeTexture(*name))).count(),
            names().filter(|name| gl.is_framebuffer(glow::NativeFramebuffer(*name))).count(),
            names().filter(|name| gl.is_program(glow::NativeProgram(*name))).count(),
        ]
    }
}

fn draw_until_spare_targets_go(game: &mut Headless) {
    (0..60).for_each(|_| game.draw().unwrap());
}

#[test]
fn gl_objects_go_when_the_last_node_that_uses_them_does() {
    let mut game = Headless::new(config(), |cx| {
        // The plain programs stay once they are used: one for tinted batches, and one for white ones.
        LayerColor::new(cx, Color::RED);
        place(cx, &noise(600, 4, 2), 0, 0);
        cx.on_overlay(|counts: &mut Vec<Census>, _, canvas| counts.push(census(canvas)));
        Ok(Vec::<Census>::new())
    })
    .unwrap();
    game.draw().unwrap();

    let cx = game.cx_mut();
    let (group, camera, sprite) = (Node::new(cx), Camera::new(cx), place(cx, &noise(600, 4, 1), 0, 0));
    group.add_child(cx, camera);
    group.add_child(cx, sprite);
    camera.set_target(cx, &RenderTexture::new(cx));
    camera.add_post_pass(cx, &material(cx, "", "vec4(1)"));
    game.draw().unwrap();

    group.remove(game.cx_mut());
    game.step(0.0).unwrap();
    draw_until_spare_targets_go(&mut game);
    let [before, during, .., after] = game.state::<Vec<Census>>()[..] else { panic!("frames were drawn") };
    assert_eq!(during, [before[0] + 3, before[1] + 2, before[2] + 1]);
    assert_eq!(after, before);
}

#[test]
fn outlines_keep_their_targets_while_they_move_and_free_them_when_they_go() {
    let mut game = Headless::new(config(), |cx| {
        cx.on_overlay(|counts: &mut Vec<Census>, _, canvas| counts.push(census(canvas)));
        Ok(Vec::<Census>::new())
    })
    .unwrap();
    let sprites = [false, true].map(|group| {
        let sprite = place(game.cx_mut(), &noise(8, 8, 1), 9, 9);
        game.draw().unwrap();
        sprite.set_outline(game.cx_mut(), Outline::new(3.0, Color::RED).with_group(group));
        sprite
    });
    for step in 0..20 {
        sprites.iter().for_each(|sprite| sprite.set_rotation(game.cx_mut(), step as f32 * 7.0));
        game.draw().unwrap();
    }
    sprites.iter().for_each(|sprite| sprite.remove(game.cx_mut()));
    game.step(0.0).unwrap();
    draw_until_spare_targets_go(&mut game);
    let [before, _, ref later @ .., after] = game.state::<Vec<Census>>()[..] else { panic!("frames were drawn") };
    let moving = &later[..20];
    // The picture, two floods, a page of kept floods, and the composite.
    assert!(moving.iter().all(|census| *census == moving[0]) && moving[0][1] == before[1] + 5, "{moving:?}");
    assert_eq!(after[..2], [before[0] - 1, before[1]]);
}

#[test]
fn post_passes_do_not_hold_a_target_for_every_size_of_viewport() {
    let mut game = Headless::new(config(), |cx| {
        for width in 1..=WIDTH {
            let camera = Camera::new(cx);
            camera.set_viewport(cx, [0.0, 0.0, width as f32 / WIDTH as f32, 1.0]);
            camera.add_post_pass(cx, &material(cx, "", "vec4(1)"));
        }
        cx.on_overlay(|count: &mut Census, _, canvas| *count = census(canvas));
        Ok(Census::default())
    })
    .unwrap();
    Picture::filled(WIDTH, HEIGHT, Color::WHITE).assert_is(&game.capture().unwrap());
    let [_, framebuffers, _] = *game.state::<Census>();
    assert!((2..=17).contains(&framebuffers), "{framebuffers}");
}

#[test]
fn engines_on_one_thread_share_assets_and_do_not_disturb_each_other() {
    let (art, mut first, mut second) = (noise(8, 8, 1), empty_game(), empty_game());
    let (shared, copy) = (texture(first.cx(), &art), material(first.cx(), "", "texture2D(CC_Texture0, v_texCoord)"));
    for (game, x) in [(&mut first, 0), (&mut second, 20)] {
        place_frame(game.cx_mut(), &shared, x, 0).set_material(game.cx_mut(), &copy);
        game.draw().unwrap();
    }
    black().paste(&Picture::of(&art), 0, 0).assert_is(&first.last_frame().unwrap());
    second.draw().unwrap();
    drop(first);
    black().paste(&Picture::of(&art), 20, 0).assert_is(&second.capture().unwrap());
}

#[test]
fn the_errors_of_an_overlay_or_of_a_refused_shader_do_not_fail_the_frame() {
    let art = noise(8, 8, 1);
    let mut game = Headless::new(config(), |cx| {
        place(cx, &art, 0, 0);
        cx.on_overlay(|_: &mut (), cx, canvas| -> Result {
            // SAFETY: the canvas's context is current, and GL refuses a negative size.
            let call_wrongly = || unsafe {
                glow::Context::from_loader_function_cstr(|name| canvas.gl_function(name)).viewport(0, 0, -1, -1);
            };
            call_wrongly();
            let refused = Program::from_text(cx, "void main() { gl_FragColor = misspelt; }");
            assert_eq!(refused.unwrap_err().kind(), ErrorKind::Shader);
            call_wrongly();
            canvas.read(PixelRect { origin: UVec2::ZERO, size: UVec2::ONE })?;
            call_wrongly();
            Ok(())
        });
        Ok(())
    })
    .unwrap();
    (0..2).for_each(|_| black().paste(&Picture::of(&art), 0, 0).assert_is(&game.capture().unwrap()));
}
