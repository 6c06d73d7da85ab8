use crate::picture::{Picture, over};
use crate::support::*;
use husk2d::glam::{Vec2, Vec4};
use husk2d::{
    Blend, Camera, Circle, ClippingNode, Color, Ctx, Headless, Image, LayerColor, Node, Outline, Rect, RenderTexture,
    Shape, Sprite,
};

fn backdrop() -> Picture {
    black().paste(&Picture::of(&screenful(1)), 0, 0)
}

fn screenful(seed: u32) -> Image {
    noise(WIDTH as u32, HEIGHT as u32, seed)
}

/// The picture with no clip.
fn covered() -> Picture {
    backdrop().paste(&Picture::of(&screenful(2)), 0, 0)
}

/// Gives `clip` a child that fills the screen, however the clip is placed.
fn fill_screen(cx: &mut Ctx, clip: ClippingNode) -> Sprite {
    place(cx, &screenful(1), 0, 0).set_z(cx, -1);
    let member = place(cx, &screenful(2), 0, 0);
    clip.add_child(cx, member);
    member.set_rotation(cx, -clip.rotation(cx));
    member.set_world_position(cx, Vec2::ZERO);
    member
}

fn boxed(cx: &mut Ctx, [x, y, width, height]: [f32; 4]) -> ClippingNode {
    let clip = ClippingNode::new(cx, [width, height]);
    clip.set_position(cx, [x, y]);
    clip
}

fn stenciled(cx: &mut Ctx) -> ClippingNode {
    let stencil = place(cx, &noise(20, 14, 3), 9, 6);
    ClippingNode::from_stencil(cx, stencil)
}

fn within(rect: [f32; 4], at: Vec2) -> f32 {
    Rect::from(rect).contains(at).into()
}

fn stencil_alpha(at: Vec2) -> f32 {
    within([9.0, 6.0, 20.0, 14.0], at) * Picture::of(&noise(20, 14, 3)).sample(at - Vec2::new(9.0, 6.0)).w
}

fn mixed(under: &Picture, top: &Picture, share: impl Fn(Vec2) -> f32) -> Picture {
    let share = |x, y| share(Vec2::new(x as f32, y as f32) + 0.5);
    Picture::from_fn(WIDTH, HEIGHT, |x, y| under.at(x, y).lerp(top.at(x, y), share(x, y)))
}

#[test]
fn an_upright_box_clips_to_whole_pixels_with_no_more_draw_calls() {
    let mut game = empty_game();
    let clip = boxed(game.cx_mut(), [5.0, 7.0, 19.8, 11.2]);
    fill_screen(game.cx_mut(), clip);
    place(game.cx_mut(), &noise(4, 4, 5), 40, 20);
    let later = |picture: Picture| picture.paste(&Picture::of(&noise(4, 4, 5)), 40, 20);
    later(mixed(&backdrop(), &covered(), |at| within([5.0, 7.0, 20.0, 11.0], at))).assert_is(&game.capture().unwrap());
    assert_eq!(game.cx().camera().stats(game.cx()).draw_calls, 3);
    clip.set_clipping(game.cx_mut(), false);
    later(covered()).assert_is(&game.capture().unwrap());
}

#[test]
fn a_turned_box_has_smooth_edges_on_either_side() {
    for inverted in [false, true] {
        let mut game = empty_game();
        let cx = game.cx_mut();
        let clip = boxed(cx, [5.0, 17.0, 40.0, 12.0]);
        clip.set_rotation(cx, 25.0);
        clip.set_inverted(cx, inverted);
        fill_screen(cx, clip);
        let share = |at| {
            let place = clip.world_to_node(cx, at);
            let inside = (place.min(clip.size(cx) - place) + 0.5).clamp(Vec2::ZERO, Vec2::ONE).element_product();
            if inverted { 1.0 - inside } else { inside }
        };
        mixed(&backdrop(), &covered(), share).assert_is(&game.capture().unwrap());
    }
}

#[test]
fn a_stencils_alpha_is_the_share_shown_in_any_blend_and_a_fade_counts_once() {
    let modes = [
        (Blend::Normal, over as fn(Vec4, Vec4) -> Vec4),
        (Blend::Add, |top, under| top + under),
        (Blend::Multiply, |top, under| (top * under + under * (1.0 - top.w)).with_w(1.0)),
    ];
    for ((blend, arithmetic), inverted) in modes.into_iter().flat_map(|mode| [(mode, false), (mode, true)]) {
        let picture = draw(|cx| {
            let clip = stenciled(cx);
            clip.set_inverted(cx, inverted);
            clip.set_opacity(cx, 0.6);
            fill_screen(cx, clip).set_blend(cx, blend);
            Ok(())
        });
        let unclipped = backdrop().combine(&Picture::of(&screenful(2)).map(|it| it * 0.6), 0, 0, arithmetic);
        mixed(&backdrop(), &unclipped, |at| (f32::from(inverted) - stencil_alpha(at)).abs()).assert_is(&picture);
    }
}

#[test]
fn a_stencil_can_be_hidden_replaced_and_removed() {
    let mut game = empty_game();
    let clip = stenciled(game.cx_mut());
    clip.set_size(game.cx_mut(), [8.0, 8.0]);
    fill_screen(game.cx_mut(), clip);
    let first = clip.stencil(game.cx()).unwrap();
    first.set_visible(game.cx_mut(), false);
    backdrop().assert_is(&game.capture().unwrap());

    let cx = game.cx_mut();
    let (shape, unseen) = (Shape::new(cx), cx.layer("UNSEEN").unwrap());
    shape.fill(cx, Rect::new(20.0, 4.0, 9.0, 9.0), Color::RED);
    shape.set_layer(cx, unseen);
    cx.camera().set_visibility(cx, husk2d::Layer::DEFAULT);
    clip.set_stencil(cx, shape);
    mixed(&backdrop(), &covered(), |at| within([20.0, 4.0, 9.0, 9.0], at)).assert_is(&game.capture().unwrap());

    shape.remove(game.cx_mut());
    game.step(0.0).unwrap();
    assert!(!first.exists(game.cx()) && clip.stencil(game.cx()).is_none());
    mixed(&backdrop(), &covered(), |at| within([0.0, 0.0, 8.0, 8.0], at)).assert_is(&game.capture().unwrap());
}

#[test]
fn nested_clips_multiply_and_so_does_a_clip_within_a_stencil() {
    let picture = draw(|cx| {
        let (outer, hole, inner) =
            (boxed(cx, [0.0, 0.0, 24.0, 30.0]), boxed(cx, [0.0, 0.0, 14.0, 10.0]), stenciled(cx));
        let (art, trimmed) = (inner.stencil(cx).unwrap(), boxed(cx, [0.0, 0.0, 48.0, 17.0]));
        trimmed.add_child(cx, art);
        inner.set_stencil(cx, trimmed);
        hole.set_inverted(cx, true);
        outer.add_child(cx, hole);
        hole.add_child(cx, inner);
        fill_screen(cx, inner);
        Ok(())
    });
    let share =
        |at| within([0.0, 0.0, 24.0, 17.0], at) * (1.0 - within([0.0, 0.0, 14.0, 10.0], at)) * stencil_alpha(at);
    mixed(&backdrop(), &covered(), share).assert_is(&picture);
}

#[test]
fn clips_past_the_depth_limit_clip_nothing() {
    let picture = draw(|cx| {
        let mut parent = boxed(cx, [0.0, 0.0, 48.0, 32.0]);
        for depth in 2..=5000 {
            let clip = boxed(cx, [0.0, 0.0, 48.0 - depth as f32, 32.0]);
            parent.add_child(cx, clip);
            parent = clip;
        }
        fill_screen(cx, parent);
        Ok(())
    });
    mixed(&backdrop(), &covered(), |at| within([0.0, 0.0, 32.0, 32.0], at)).assert_is(&picture);
}

fn square(cx: &mut Ctx, [x, y, width, height]: [f32; 4]) -> Node {
    let square = LayerColor::new(cx, Color::BLUE);
    square.set_position(cx, [x, y]);
    square.set_size(cx, [width, height]);
    square.into()
}

#[test]
fn an_outline_within_a_clip_is_cut_and_one_on_it_follows_the_cut() {
    let outline = Outline::new(4.0, Color::RED);
    let unclipped = |rect| {
        Picture::of(&draw(|cx| {
            square(cx, rect).set_outline(cx, outline.clone());
            Ok(())
        }))
    };
    for (has_stencil, is_within) in [(false, false), (false, true), (true, false), (true, true)] {
        let picture = draw(|cx| {
            let (clip, member) = (boxed(cx, [0.0, 0.0, 20.0, 30.0]), square(cx, [10.0, 10.0, 25.0, 12.0]));
            if has_stencil {
                let stencil = square(cx, [0.0, 0.0, 20.0, 30.0]);
                clip.set_stencil(cx, stencil);
            }
            clip.add_child(cx, member);
            if is_within { member } else { *clip }.set_outline(cx, outline.clone());
            Ok(())
        });
        if is_within {
            mixed(&black(), &unclipped([10.0, 10.0, 25.0, 12.0]), |at| f32::from(at.x < 20.0)).assert_is(&picture);
        } else {
            unclipped([10.0, 10.0, 10.0, 12.0]).assert_is(&picture);
        }
    }
}

#[test]
fn clips_hold_in_a_viewport_a_render_texture_and_a_post_pass() {
    let whole = mixed(&backdrop(), &covered(), |at| stencil_alpha(at) * f32::from(at.x < 25.0));
    for (has_post, has_target) in [(false, false), (true, false), (false, true)] {
        let picture = draw(|cx| {
            let (outer, clip) = (boxed(cx, [0.0, 0.0, 25.0, 32.0]), stenciled(cx));
            outer.add_child(cx, clip);
            fill_screen(cx, clip);
            cx.camera().set_viewport(cx, [0.5, 0.25, 0.5, 0.5]);
            if has_post {
                cx.camera().add_post_pass(cx, &material(cx, "", "texture2D(CC_Texture0, v_texCoord)"));
            }
            if has_target {
                let (target, shown, camera) = (RenderTexture::new(cx), cx.layer("SHOWN")?, Camera::new(cx));
                cx.camera().set_target(cx, &target);
                cx.camera().set_visibility(cx, husk2d::Layer::DEFAULT);
                camera.set_visibility(cx, shown);
                place_frame(cx, target, 0, 0).set_layer(cx, shown);
            }
            Ok(())
        });
        Picture::filled(WIDTH, HEIGHT, Color::TRANSPARENT).paste(&whole.crop(12, 8, 24, 16), 24, 8).assert_is(&picture);
    }
}

#[test]
fn a_clip_follows_the_pixel_ratio_and_keeps_a_transparent_targets_alpha() {
    let mut game = Headless::new(config().with_pixel_ratio(2.0), |cx| {
        cx.camera().set_clear_color(cx, Color::TRANSPARENT);
        let (disc, member) = (Shape::new(cx), LayerColor::new(cx, Color::WHITE.with_alpha(0.2)));
        disc.fill(cx, Circle::new([20.0, 15.0], 9.0), Color::WHITE);
        ClippingNode::from_stencil(cx, disc).add_child(cx, member);
        Ok(())
    })
    .unwrap();
    let picture = Picture::of(&game.capture().unwrap());
    for (x, y) in (0..96).flat_map(|x| (0..64).map(move |y| (x, y))) {
        let inside = (18.5 - Vec2::new(x as f32 - 39.5, y as f32 - 29.5).length()).clamp(0.0, 1.0);
        assert!(picture.at(x, y).abs_diff_eq(Vec4::splat(inside * 0.2), 0.02), "({x}, {y})");
    }
}

#[test]
fn a_box_with_no_area_shows_nothing_or_if_inverted_all() {
    for (size, inverted) in [0.0, f32::NAN].into_iter().flat_map(|size| [(size, false), (size, true)]) {
        let picture = draw(|cx| {
            let (clip, member) = (boxed(cx, [0.0, 0.0, 0.0, 9.0]), square(cx, [0.0, 0.0, 48.0, 32.0]));
            clip.add_child(cx, member);
            clip.set_scale(cx, [size + 1.0, 1.0]);
            clip.set_inverted(cx, inverted);
            Ok(())
        });
        Picture::filled(WIDTH, HEIGHT, if inverted && size == 0.0 { Color::BLUE } else { Color::BLACK })
            .assert_is(&picture);
    }
}
