//! What the exact outline is drawn around, and how it meets the rest of the scene.

use crate::picture::{Picture, over, premultiplied};
use crate::support::*;
use husk2d::glam::{Vec2, Vec4};
use husk2d::{
    Blend, Camera, Color, Config, Ctx, ErrorKind, Filter, Headless, Image, LayerColor, Material, Node, Outline,
    OutlinePlacement, OutlineUnits, PixelArt, Program, ProgramSource, RenderTexture, Result, Sprite, SpriteFrame,
};

/// A rectangle of whole pixels.
#[derive(Clone, Copy)]
struct Block {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

const LEFT: Block = Block { x: 12, y: 10, width: 12, height: 10 };
const RIGHT: Block = Block { x: 20, y: 14, width: 14, height: 10 };

impl Block {
    fn sprite(self, cx: &mut Ctx, color: Color) -> Sprite {
        place(cx, &solid(self.width as u32, self.height as u32, color), self.x, self.y)
    }

    fn grown(self, by: i32) -> Self {
        Self { x: self.x - by, y: self.y - by, width: self.width + 2 * by, height: self.height + 2 * by }
    }

    fn holds(self, x: i32, y: i32) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    fn on(self, picture: Picture, color: Color) -> Picture {
        picture.paste(&Picture::filled(self.width, self.height, color), self.x, self.y)
    }

    /// With the band that [`square`] gives it.
    fn outlined_on(self, picture: Picture, color: Color, width: i32) -> Picture {
        self.on(self.grown(width).on(picture, Color::GREEN), color)
    }
}

/// Its band around a block is another block, so pictures can be compared whole.
fn square(width: i32) -> Outline {
    Outline::new(width as f32, Color::GREEN).with_pixel_art(PixelArt::Square)
}

fn round(width: f32) -> Outline {
    Outline::new(width, Color::GREEN)
}

fn clear() -> Picture {
    Picture::filled(WIDTH, HEIGHT, Color::TRANSPARENT)
}

fn holder(cx: &mut Ctx, members: &[Sprite]) -> Node {
    let node = Node::new(cx);
    members.iter().for_each(|member| node.add_child(cx, *member));
    node
}

fn pair_on(picture: Picture, width: i32) -> Picture {
    let band = RIGHT.grown(width).on(LEFT.grown(width).on(picture, Color::GREEN), Color::GREEN);
    RIGHT.on(LEFT.on(band, Color::RED), Color::BLUE)
}

fn pair(cx: &mut Ctx) -> Node {
    let members = [LEFT.sprite(cx, Color::RED), RIGHT.sprite(cx, Color::BLUE)];
    holder(cx, &members)
}

/// The picture with a cached field, then with no room for one.
fn on_both_paths(scene: impl Fn(&mut Ctx) -> Result) -> [Image; 2] {
    [1 << 20, 0].map(|budget| {
        draw(|cx| {
            cx.set_outline_budget(budget);
            scene(cx)
        })
    })
}

/// A row through the middle of [`LEFT`], from three pixels before it to five pixels in.
fn across_left_edge(picture: &Image) -> Vec<Vec4> {
    let picture = Picture::of(picture);
    (LEFT.x - 3..LEFT.x + 5).map(|x| picture.at(x, LEFT.y + LEFT.height / 2)).collect()
}

#[track_caller]
fn assert_row(found: &[Vec4], wanted: &[Vec4]) {
    assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff_eq(*b, 0.012)), "{found:?}\nis not\n{wanted:?}");
}

#[test]
fn each_placement_meets_translucent_art_in_its_own_way() {
    let (art, ink, nothing) = (Color::RED.with_alpha(0.6), Color::GREEN.with_alpha(0.5), Vec4::ZERO);
    let (a, i) = (premultiplied(art), premultiplied(ink));
    let dyed = a.lerp(premultiplied(Color::GREEN) * 0.6, 0.5);
    let cases = [
        (OutlinePlacement::Outer, false, [nothing, i, i, over(a, i), over(a, i * 0.75), a, a, a]),
        (OutlinePlacement::Inner, false, [nothing, nothing, nothing, dyed, dyed, a, a, a]),
        (OutlinePlacement::Center, false, [nothing, nothing, i, over(i, a), a, a, a, a]),
        (OutlinePlacement::Outer, true, [nothing, i, i, nothing, nothing, nothing, nothing, nothing]),
        (OutlinePlacement::Inner, true, [nothing, nothing, nothing, i * 0.6, i * 0.6, nothing, nothing, nothing]),
    ];
    for (placement, knockout, wanted) in cases {
        for picture in on_both_paths(|cx| {
            cx.camera().set_clear_color(cx, Color::TRANSPARENT);
            // Half of the art's alpha, so that the edge is on the pixels' own.
            let outline = Outline::new(2.0, ink).with_threshold(0.3).with_placement(placement).with_knockout(knockout);
            LEFT.sprite(cx, art).set_outline(cx, outline);
            Ok(())
        }) {
            assert_row(&across_left_edge(&picture), &wanted);
        }
    }
}

#[test]
fn a_glow_fades_over_the_outer_share_of_its_width() {
    for picture in on_both_paths(|cx| {
        LEFT.sprite(cx, Color::RED).set_outline(cx, round(10.0).with_softness(0.5));
        Ok(())
    }) {
        let picture = Picture::of(&picture);
        let row: Vec<f32> = (1..12).map(|away| picture.at(LEFT.x - away, 15).y).collect();
        assert!(row[..5].iter().all(|green| *green > 0.99) && row[10] == 0.0, "{row:?}");
        assert!(row[4..].is_sorted_by(|a, b| a > b) && (row[7] - 0.5).abs() < 0.02, "{row:?}");
    }
}

#[test]
fn a_width_of_zero_draws_the_art_alone() {
    let art = noise(9, 7, 3);
    for outline in [round(0.0), square(0), round(0.0).with_placement(OutlinePlacement::Inner)] {
        for picture in on_both_paths(|cx| {
            place(cx, &art, 5, 5).set_outline(cx, outline.clone());
            Ok(())
        }) {
            black().paste(&Picture::of(&art), 5, 5).assert_is(&picture);
        }
    }
}

#[test]
fn the_art_is_where_it_is_without_an_outline_even_when_its_sides_are_on_pixel_centres() {
    for (flip, rotation) in [(false, 0.0), (true, 0.0), (false, 90.0), (true, 180.0)] {
        let scene = |cx: &mut Ctx, outline: Option<Outline>| {
            let sprite = Sprite::new(cx, texture(cx, &noise(9, 7, 3)));
            sprite.set_position(cx, [20.0, 16.0]);
            sprite.set_flipped_y(cx, flip);
            sprite.set_rotation(cx, rotation);
            sprite.set_outline(cx, outline);
            Ok(())
        };
        let plain = Picture::of(&draw(|cx| scene(cx, None)));
        for picture in on_both_paths(|cx| scene(cx, Some(Outline::new(5.0, Color::TRANSPARENT)))) {
            plain.assert_is(&picture);
        }
    }
}

#[test]
fn an_outline_is_drawn_at_its_place_in_the_order() {
    for picture in on_both_paths(|cx| {
        LEFT.sprite(cx, Color::RED).set_outline(cx, square(3));
        RIGHT.sprite(cx, Color::BLUE).set_outline(cx, square(1));
        Block { x: 0, y: 12, width: WIDTH, height: 2 }.sprite(cx, Color::WHITE);
        Ok(())
    }) {
        let both = RIGHT.outlined_on(LEFT.outlined_on(black(), Color::RED, 3), Color::BLUE, 1);
        Block { x: 0, y: 12, width: WIDTH, height: 2 }.on(both, Color::WHITE).assert_is(&picture);
    }
}

#[test]
fn a_node_and_its_outline_fade_and_blend_as_one_and_only_the_art_is_tinted() {
    let own = LEFT.outlined_on(clear(), Color::RED, 2).map(|pixel| pixel * 0.2);
    let grey = Color::hex(0x404040);
    for picture in on_both_paths(|cx| {
        cx.camera().set_clear_color(cx, grey);
        let sprite = LEFT.sprite(cx, Color::WHITE);
        sprite.set_color(cx, Color::RED.with_alpha(0.5));
        sprite.set_blend(cx, Blend::Add);
        sprite.set_outline(cx, square(2));
        holder(cx, &[sprite]).set_opacity(cx, 0.4);
        Ok(())
    }) {
        Picture::filled(WIDTH, HEIGHT, grey).combine(&own, 0, 0, |top, under| top + under).assert_is(&picture);
    }
}

#[test]
fn a_group_is_one_silhouette_and_fades_as_one() {
    let picture = draw(|cx| {
        let group = pair(cx);
        group.set_outline(cx, square(2));
        group.set_opacity(cx, 0.3);
        Ok(())
    });
    black().paste(&pair_on(clear(), 2).map(|pixel| pixel * 0.3), 0, 0).assert_is(&picture);
}

#[test]
fn members_blend_with_the_backdrop_as_they_do_with_no_outline() {
    let additive = "blendState: { targets: [{ blend: true, blendSrc: src_alpha, blendDst: one }] }";
    let scene = |cx: &mut Ctx, blend: Option<Blend>| {
        cx.camera().set_clear_color(cx, Color::hex(0x808040));
        let sprite = LEFT.sprite(cx, Color::hex(0x4080c0));
        sprite.set_blend(cx, blend.unwrap_or_default());
        sprite.set_material(cx, blend.is_none().then(|| from_text(cx, &effect(additive, "", "vec4(0.3)"))).as_ref());
        let inner = holder(cx, &[sprite]);
        let outer = Node::new(cx);
        outer.add_child(cx, inner);
        [inner, outer, *cx.camera()]
    };
    for blend in [Some(Blend::Multiply), Some(Blend::Add), None] {
        let plain = Picture::of(&draw(|cx| {
            scene(cx, blend);
            Ok(())
        }));
        let core = |by: i32| plain.crop(LEFT.x + by, LEFT.y + by, LEFT.width - 2 * by, LEFT.height - 2 * by);
        let nested = draw(|cx| {
            scene(cx, blend).into_iter().for_each(|node| node.set_outline(cx, square(1).with_threshold(0.1)));
            Ok(())
        });
        let wanted = LEFT.grown(3).on(plain.clone(), Color::GREEN).paste(&core(1), LEFT.x + 1, LEFT.y + 1);
        // The band laps one texel under the art, and is blended with there.
        let is_lap = |x: i32, y: i32| LEFT.holds(x, y) && !LEFT.grown(-1).holds(x, y);
        wanted.assert_is_where(&nested, |x, y| !is_lap(x, y));

        let centered = draw(|cx| {
            scene(cx, blend)[0].set_outline(cx, square(4).with_threshold(0.1).with_placement(OutlinePlacement::Center));
            Ok(())
        });
        LEFT.grown(2).on(plain.clone(), Color::GREEN).paste(&core(2), LEFT.x + 2, LEFT.y + 2).assert_is(&centered);
    }
}

#[test]
fn opacity_that_children_do_not_inherit_neither_fades_them_nor_ends_the_outline() {
    let family = |cx: &mut Ctx| {
        let (parent, child) = (LEFT.sprite(cx, Color::RED), RIGHT.sprite(cx, Color::BLUE));
        parent.add_child(cx, child);
        child.set_position(cx, [8.0, 4.0]);
        parent.set_outline(cx, square(2).with_group(true));
        parent
    };
    let beside_and_within = |change: fn(&mut Ctx, Sprite)| {
        let picture = Picture::of(&draw(|cx| {
            let parent = family(cx);
            change(cx, parent);
            Ok(())
        }));
        [picture.at(LEFT.x - 1, 12), picture.at(LEFT.x + 3, 12), picture.at(RIGHT.x + 8, 20)]
    };
    let [red, green, blue] = [Vec4::X, Vec4::Y, Vec4::Z];
    let found = beside_and_within(|cx, parent| parent.set_color(cx, Color::WHITE.with_alpha(0.2)));
    assert_row(&found, &[green, red * 0.2, blue].map(|color| color + Vec4::W));
    let found = beside_and_within(|cx, parent| {
        parent.set_cascades_opacity(cx, false);
        parent.set_opacity(cx, 0.2);
    });
    assert_row(&found, &[green * 0.2, red * 0.2, blue].map(|color| color + Vec4::W));
    let found = beside_and_within(|cx, parent| {
        parent.set_cascades_opacity(cx, false);
        parent.set_opacity(cx, 0.0);
    });
    assert_row(&found, &[Vec4::W, Vec4::W, blue + Vec4::W]);
}

#[test]
fn a_sprite_takes_in_its_children_only_when_asked() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let (parent, child) = (LEFT.sprite(cx, Color::RED), RIGHT.sprite(cx, Color::BLUE));
    parent.add_child(cx, child);
    child.set_position(cx, [8.0, 4.0]);
    parent.set_outline(cx, square(2));
    RIGHT.on(LEFT.outlined_on(black(), Color::RED, 2), Color::BLUE).assert_is(&game.capture().unwrap());
    parent.set_outline(game.cx_mut(), square(2).with_group(true));
    pair_on(black(), 2).assert_is(&game.capture().unwrap());
    parent.set_outline(game.cx_mut(), None);
    pair_on(black(), 0).assert_is(&game.capture().unwrap());
}

#[test]
fn a_group_leaves_out_what_the_camera_does_not_see() {
    let picture = draw(|cx| {
        let (group, unseen) = (pair(cx), cx.layer("UNSEEN")?);
        group.set_outline(cx, square(2));
        let (hidden, elsewhere) = (LEFT.grown(6).sprite(cx, Color::WHITE), RIGHT.grown(6).sprite(cx, Color::WHITE));
        hidden.set_visible(cx, false);
        elsewhere.set_layer(cx, unseen);
        group.add_child(cx, hidden);
        group.add_child(cx, elsewhere);
        cx.camera().set_visibility(cx, husk2d::Layer::DEFAULT);
        Ok(())
    });
    pair_on(black(), 2).assert_is(&picture);
}

#[test]
fn groups_nest_up_to_their_limit() {
    let dot = Block { x: 0, y: 0, width: 2, height: 2 };
    let picture = draw(|cx| {
        let mut inner = *dot.sprite(cx, Color::RED);
        for _ in 0..10_000 {
            let outer = Node::new(cx);
            outer.add_child(cx, inner);
            outer.set_outline(cx, square(1));
            inner = outer;
        }
        Ok(())
    });
    dot.outlined_on(black(), Color::RED, husk2d::limits::OUTLINED_GROUP_DEPTH as i32).assert_is(&picture);
}

#[test]
fn more_groups_than_are_flooded_ahead_keep_their_order() {
    let blocks = || (0..150).map(|i| Block { x: 1 + i * 7 % 44, y: 1 + i * 5 % 28, width: 2, height: 2 });
    let picture = draw(|cx| {
        blocks().for_each(|block| block.sprite(cx, Color::RED).set_outline(cx, square(1).with_group(true)));
        Ok(())
    });
    blocks().fold(black(), |picture, block| block.outlined_on(picture, Color::RED, 1)).assert_is(&picture);
}

#[test]
fn a_camera_outlines_all_that_it_draws_but_not_its_clear_colour() {
    for has_post_pass in [false, true] {
        let picture = draw(|cx| {
            pair(cx);
            cx.camera().set_viewport(cx, [0.25, 0.0, 0.5, 1.0]);
            cx.camera().set_outline(cx, square(3));
            if has_post_pass {
                cx.camera().add_post_pass(cx, &material(cx, "", "texture2D(CC_Texture0, v_texCoord)"));
            }
            Ok(())
        });
        clear().paste(&pair_on(black(), 3).crop(12, 0, 24, HEIGHT), 12, 0).assert_is(&picture);
    }
}

#[test]
fn art_off_screen_casts_its_outline_in_and_the_screens_edge_is_no_edge() {
    let (outside, across) =
        (Block { x: -9, y: 4, width: 6, height: 6 }, Block { x: 40, y: -90, width: 200, height: 200 });
    for picture in on_both_paths(|cx| {
        outside.sprite(cx, Color::RED).set_outline(cx, square(5));
        across.sprite(cx, Color::RED).set_outline(cx, round(2.0).with_placement(OutlinePlacement::Inner));
        Ok(())
    }) {
        across.grown(-2).outlined_on(outside.outlined_on(black(), Color::RED, 5), Color::RED, 2).assert_is(&picture);
    }
}

#[test]
fn a_material_is_outlined_by_what_it_draws_and_sees_the_same_screen() {
    let picture = draw(|cx| {
        let layer = LayerColor::new(cx, Color::WHITE);
        layer.set_position(cx, [6.0, 4.0]);
        let lit = "all(lessThan(abs(gl_FragCoord.xy - vec2(18, 15)), vec2(6, 5))) && cc_nativeSize.x == 48.0";
        layer.set_material(
            cx,
            &material(cx, "uniform vec4 cc_nativeSize;", &format!("vec4(1, 0, 0, 1) * float({lit})")),
        );
        layer.set_outline(cx, square(3));
        Ok(())
    });
    LEFT.outlined_on(black(), Color::RED, 3).assert_is(&picture);
}

#[test]
fn a_vertex_shader_may_draw_outside_the_quad() {
    let folder = Folder::new();
    let shifted =
        "attribute vec4 a_position; void main() { gl_Position = CC_PMatrix * (a_position + vec4(20, 0, 0, 0)); }";
    let source = ProgramSource::text("red", "void main() { gl_FragColor = vec4(1, 0, 0, 1); }");
    let picture = draw(|cx| {
        let program: Program = source.with_vertex_file(folder.save("shift.vert", shifted)).load(cx)?;
        let sprite = LEFT.sprite(cx, Color::WHITE);
        sprite.set_material(cx, &Material::new(&program));
        sprite.set_outline(cx, square(2));
        Ok(())
    });
    Block { x: LEFT.x + 20, ..LEFT }.outlined_on(black(), Color::RED, 2).assert_is(&picture);
}

#[test]
fn a_sprite_of_a_render_texture_is_outlined_by_what_it_holds() {
    let picture = draw(|cx| {
        let (layer, target, camera) = (cx.layer("INSET")?, RenderTexture::new(cx), Camera::new(cx));
        LEFT.sprite(cx, Color::RED).set_layer(cx, layer);
        camera.set_visibility(cx, layer);
        camera.set_target(cx, &target);
        camera.set_priority(cx, -1);
        cx.camera().set_visibility(cx, husk2d::Layer::DEFAULT);
        place_frame(cx, &target, 0, 0).set_outline(cx, square(2));
        Ok(())
    });
    LEFT.outlined_on(black(), Color::RED, 2).assert_is(&picture);
}

#[test]
fn a_magnified_frame_is_blind_to_its_neighbours() {
    let dot = |x: u32, y: u32| Color::RED.with_alpha(f32::from(x == 1 && y == 2));
    let alone = Image::from_fn(4, 4, dot).unwrap();
    let is_within = |place: u32| (1..5).contains(&place);
    let atlas = Image::from_fn(6, 6, |x, y| if is_within(x) && is_within(y) { dot(x - 1, y - 1) } else { Color::BLUE })
        .unwrap();
    let scene = |cx: &mut Ctx, image: &Image, corner: f32| {
        let sprite = place_frame(cx, SpriteFrame::new(&texture(cx, image), [corner, corner, 4.0, 4.0])?, 10, 4);
        sprite.set_scale(cx, 6.0);
        sprite.set_outline(cx, round(0.5).with_threshold(0.1));
        Ok(())
    };
    for (alone, packed) in
        on_both_paths(|cx| scene(cx, &alone, 0.0)).iter().zip(on_both_paths(|cx| scene(cx, &atlas, 1.0)))
    {
        assert!(alone.bytes().chunks(4).any(|pixel| pixel == [0, 255, 0, 255]));
        Picture::of(alone).assert_is(&packed);
    }
}

#[test]
fn the_width_is_in_the_nodes_units_or_the_screens() {
    type Setup = fn(&mut Ctx, Sprite);
    let band_pixels = |units, setup: Setup| {
        let mut game = Headless::new(Config::new("", 64, 64).with_pixel_ratio(2.0), |cx| {
            let sprite = Sprite::new(cx, texture(cx, &solid(4, 4, Color::RED)));
            sprite.set_position(cx, [32.0, 32.0]);
            sprite.set_outline(cx, round(3.0).with_units(units));
            setup(cx, sprite);
            Ok(())
        })
        .unwrap();
        let picture = Picture::of(&game.capture().unwrap());
        let side = |pixel: &dyn Fn(i32) -> Vec4| ((0..128).map(|at| pixel(at).y).sum::<f32>() / 2.0).round();
        [side(&|x| picture.at(x, 64)), side(&|y| picture.at(64, y))]
    };
    let cases: [(Setup, [f32; 2]); 5] = [
        (|_, _| {}, [6.0, 6.0]),
        (|cx, _| cx.camera().set_zoom(cx, 3.0), [18.0, 18.0]),
        (|cx, sprite| sprite.set_scale(cx, [4.0, -2.0]), [24.0, 12.0]),
        (|cx, sprite| sprite.set_size(cx, [20.0, 20.0]), [6.0, 6.0]),
        (|cx, sprite| sprite.set_size(cx, [40.0, 8.0]), [6.0, 6.0]),
    ];
    for (setup, local) in cases {
        assert_eq!(band_pixels(OutlineUnits::Local, setup), local);
        assert_eq!(band_pixels(OutlineUnits::Screen, setup), [6.0, 6.0]);
    }
}

#[test]
fn wild_transforms_neither_fail_nor_hang() {
    let scales = [0.0, 1e-20, 1e-4, 0.03, 500.0, 1e9, 1e30, f32::INFINITY, f32::NAN];
    let mut game = empty_game();
    let sprite = LEFT.sprite(game.cx_mut(), Color::RED);
    sprite.set_filter(game.cx_mut(), Filter::Nearest);
    for scale in scales.into_iter().flat_map(|scale| [Vec2::splat(scale), Vec2::new(scale, 1.0)]) {
        for outline in [round(4.0), round(40.0).with_units(OutlineUnits::Screen), square(4)] {
            for group in [false, true] {
                sprite.set_scale(game.cx_mut(), scale);
                sprite.set_outline(game.cx_mut(), outline.clone().with_group(group));
                game.draw().unwrap_or_else(|error| panic!("{scale}, {outline:?}: {error}"));
            }
        }
    }
}

#[test]
fn a_bad_outline_is_refused_and_changes_nothing() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let sprite = LEFT.sprite(cx, Color::RED);
    sprite.try_set_outline(cx, round(512.0)).unwrap();
    let cases = [
        (round(-1.0), ErrorKind::Invalid, "width is -1"),
        (round(f32::NAN), ErrorKind::Invalid, "width is NaN"),
        (round(f32::INFINITY), ErrorKind::Invalid, "width is inf"),
        (round(512.5), ErrorKind::Limit, "limit of 512"),
        (round(1.0).with_threshold(1.5), ErrorKind::Invalid, "threshold is 1.5"),
        (round(1.0).with_softness(f32::NAN), ErrorKind::Invalid, "softness is NaN"),
        (round(1.0).with_color(Color::RED.with_alpha(f32::NAN)), ErrorKind::Invalid, "colour"),
    ];
    for (outline, kind, words) in cases {
        for error in
            [sprite.prepare_outline(cx, &outline), sprite.try_set_outline(cx, outline.clone())].map(Result::unwrap_err)
        {
            assert_eq!(error.kind(), kind);
            assert_mentions(&error, &[words]);
        }
        sprite.set_outline(cx, outline);
        assert_eq!(sprite.outline(cx), Some(round(512.0)));
    }
}
