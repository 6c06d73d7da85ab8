//! Stacks and offsets on flooded outlines, and outlines that a material paints.

use crate::picture::{Picture, over, premultiplied};
use crate::support::*;
use husk2d::glam::{Vec2, Vec4};
use husk2d::{
    Blend, Color, Config, Ctx, Headless, Image, Material, Outline, OutlineLayer, OutlinePlacement, OutlineUnits,
    PixelArt, Program, Rect, Sprite,
};

const INCLUDE: &str = "#include <husk2d/outline>\n";
const ART: Rect = Rect::new(18.0, 12.0, 10.0, 8.0);

/// A red block over [`ART`], flooded, on a clear screen.
fn flooded(outlines: impl FnOnce(&mut Ctx, Sprite) -> Vec<OutlineLayer>) -> Image {
    draw(|cx| {
        cx.camera().set_clear_color(cx, Color::TRANSPARENT);
        cx.set_outline_budget(0);
        let sprite = place(cx, &solid(10, 8, Color::RED), 18, 12);
        let outlines = outlines(cx, sprite);
        sprite.try_set_outlines(cx, outlines)
    })
}

fn stack(outlines: &[Outline]) -> Vec<OutlineLayer> {
    outlines.iter().cloned().map(Into::into).collect()
}

fn square(width: f32, color: Color) -> Outline {
    Outline::new(width, color).with_pixel_art(PixelArt::Square)
}

fn by_centre(pixel: impl Fn(Vec2) -> Vec4) -> Picture {
    Picture::from_fn(WIDTH, HEIGHT, |x, y| pixel(Vec2::new(x as f32, y as f32) + 0.5))
}

fn block(rect: Rect, color: Color) -> Picture {
    by_centre(|centre| premultiplied(color) * f32::from(rect.contains(centre)))
}

/// Whether the nearest point of the art is on a side. A flood cuts a hard corner by a fraction of a pixel.
fn is_beside(centre: Vec2) -> bool {
    (ART.nearest_point(centre) - centre).abs().min_element() == 0.0
}

#[track_caller]
fn assert_beside(found: &Image, tolerance: f32, wanted: impl Fn(Vec2) -> Option<Vec4>) {
    let found = Picture::of(found);
    let mut compared = 0;
    for (x, y) in (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y))) {
        let centre = Vec2::new(x as f32, y as f32) + 0.5;
        let is_off_corner = (ART.center() - centre).abs().cmplt(ART.size / 2.0 - 1.0).any();
        if let Some(wanted) = wanted(centre).filter(|_| is_beside(centre) && is_off_corner) {
            assert!(found.at(x, y).abs_diff_eq(wanted, tolerance), "({x}, {y}) is {}, not {wanted}", found.at(x, y));
            compared += 1;
        }
    }
    assert!(compared > 20);
}

#[test]
fn a_stack_has_its_first_outline_on_top_and_fades_with_the_art_as_one() {
    let (near, far) = (Color::WHITE.with_alpha(0.5), Color::BLUE);
    let inner = square(1.0, Color::GREEN).with_placement(OutlinePlacement::Inner).with_threshold(0.2);
    let picture = flooded(|cx, sprite| {
        sprite.set_opacity(cx, 0.6);
        stack(&[square(2.0, near), inner, square(5.0, far)])
    });
    let layers = [(2.0, near), (0.0, Color::GREEN), (-1.0, Color::RED)];
    let paste = |under: Picture, (width, color)| under.paste(&block(ART.grown(width), color), 0, 0);
    layers.into_iter().fold(block(ART.grown(5.0), far), paste).map(|pixel| pixel * 0.6).assert_is(&picture);
}

#[test]
fn round_and_pixel_art_outlines_stack_as_they_draw_alone() {
    let outlines =
        [Outline::new(1.5, Color::WHITE), square(3.0, Color::GREEN), Outline::new(8.0, Color::BLUE).with_softness(0.5)];
    let alone = outlines.iter().rev().map(|outline| Picture::of(&flooded(|_, _| vec![outline.clone().into()])));
    alone.reduce(|under, top| under.paste(&top, 0, 0)).unwrap().assert_is(&flooded(|_, _| stack(&outlines)));
}

#[test]
fn a_moved_outline_is_a_filled_shadow_even_of_art_out_of_view() {
    let moved = |x: f32, y: f32| Rect { origin: ART.origin + Vec2::new(x, y), ..ART };
    let picture = flooded(|_, _| stack(&[square(2.0, Color::BLUE).with_offset([6.8, -5.2])]));
    block(moved(7.0, -5.0).grown(2.0), Color::BLUE).paste(&block(ART, Color::RED), 0, 0).assert_is(&picture);

    let picture = flooded(|cx, sprite| {
        sprite.set_x(cx, -282.0);
        stack(&[Outline::new(3.0, Color::BLUE).with_offset([300.25, 0.0])])
    });
    let shadow = moved(0.25, 0.0);
    let cover = |centre: Vec2| (3.5 - shadow.nearest_point(centre).distance(centre)).clamp(0.0, 1.0);
    assert_beside(&picture, 0.02, |centre| Some(premultiplied(Color::BLUE) * cover(centre)));
}

#[test]
fn an_offset_turns_with_the_node_only_in_local_units() {
    for (units, offset) in [(OutlineUnits::Local, Vec2::new(-12.0, 0.0)), (OutlineUnits::Screen, Vec2::new(12.0, 0.0))]
    {
        let picture = flooded(|cx, sprite| {
            sprite.set_position(cx, ART.max());
            sprite.set_rotation(cx, 180.0);
            stack(&[square(0.0, Color::BLUE).with_offset([12.0, 0.0]).with_units(units)])
        });
        let shadow = block(Rect { origin: ART.origin + offset, ..ART }, Color::BLUE);
        shadow.paste(&block(ART, Color::RED), 0, 0).assert_is(&picture);
    }
}

#[test]
fn members_that_blend_go_between_the_outer_and_the_inner_outlines() {
    let picture = flooded(|cx, sprite| {
        sprite.set_blend(cx, Blend::Add);
        let inner = square(1.0, Color::GREEN).with_placement(OutlinePlacement::Inner);
        stack(&[square(2.0, Color::BLUE).with_offset([5.0, 0.0]).with_group(true), inner])
    });
    let shadow = block(Rect { origin: ART.origin + Vec2::X * 5.0, ..ART }.grown(2.0), Color::BLUE);
    let lit = shadow.combine(&block(ART, Color::RED), 0, 0, |top, under| top + under);
    let rim =
        by_centre(|it| premultiplied(Color::GREEN) * f32::from(ART.contains(it) && !ART.grown(-1.0).contains(it)));
    lit.paste(&rim, 0, 0).assert_is(&picture);
}

#[test]
fn a_sprites_shader_in_either_dialect_paints_the_outlines_own_colour() {
    let outline = Outline::new(4.0, Color::hex(0x40c080).with_alpha(0.6)).with_softness(0.5);
    let plain = Picture::of(&flooded(|_, _| vec![outline.clone().into()]));
    let classic = "varying vec4 v_fragmentColor; varying vec2 v_texCoord;
        void main() { gl_FragColor = texture2D(CC_Texture0, v_texCoord) * v_fragmentColor; }";
    let creator = effect(ALPHA_BLEND, INCLUDE, "tint * step(outlineDistance(uv), 9.0)");
    for text in [classic, &creator] {
        plain.assert_is(&flooded(|cx, _| vec![outline.clone().with_material(&from_text(cx, text))]));
    }
}

/// The block with an outline of width 6 that `color` paints.
fn painted(outline: Outline, color: &str) -> Image {
    flooded(|cx, _| vec![outline.with_material(&material(cx, INCLUDE, &format!("vec4({color}, 1)")))])
}

#[test]
fn a_material_is_given_upright_uvs_and_the_distance_and_direction_to_the_edge() {
    let outline = || Outline::new(6.0, Color::WHITE);
    let away = |centre: Vec2| ART.nearest_point(centre).distance(centre);
    let assert_band = |color: &str, wanted: &dyn Fn(Vec2) -> [f32; 3]| {
        let in_band = |centre: Vec2| (0.1..5.6).contains(&away(centre));
        let wanted = |centre| in_band(centre).then(|| husk2d::glam::Vec3::from(wanted(centre)).extend(1.0));
        assert_beside(&painted(outline(), color), 0.012, wanted);
    };
    assert_band("v_texCoord, outlineSize().x / 44.0", &|centre| {
        let uv = (centre - ART.grown(6.0).origin) / ART.grown(6.0).size;
        [uv.x, 1.0 - uv.y, 0.5]
    });
    assert_band("outlineDistance(v_texCoord) / 8.0, outlineFraction(v_texCoord), outlineWidth() / 8.0", &|centre| {
        [away(centre) / 8.0, away(centre) / 6.0, 0.75]
    });
    assert_band("outlineDirection(v_texCoord) * 0.5 + 0.5, 0", &|centre| {
        let direction = (ART.nearest_point(centre) - centre).normalize() * 0.5;
        [0.5 + direction.x, 0.5 - direction.y, 0.0]
    });
    let nearer = "v_texCoord + outlineDirection(v_texCoord) * 1.25 / outlineSize()";
    assert_band(&format!("outlineDistance({nearer}) / 8.0 + 0.25, 0, 0"), &|centre| {
        [(away(centre) - 1.25) / 8.0 + 0.25, 0.0, 0.0]
    });
    assert_band("gl_FragCoord.xy / 64.0, 0", &|centre| [centre.x / 64.0, centre.y / 64.0, 0.0]);
}

#[test]
fn the_fraction_crosses_the_band_in_any_placement_and_in_pixel_art() {
    let inside = |centre: Vec2| (ART.size / 2.0 - (centre - ART.center()).abs()).min_element();
    let cases = [
        (Outline::new(3.0, Color::WHITE).with_placement(OutlinePlacement::Inner), 1.0 / 3.0, 0.0, 0.0..3.0),
        (Outline::new(4.0, Color::WHITE).with_placement(OutlinePlacement::Center), -0.25, 0.5, -2.0..2.0),
        (square(4.0, Color::WHITE), -0.25, 0.0, -4.0..0.0),
    ];
    for (outline, scale, bias, band) in cases {
        assert_beside(&painted(outline, "outlineFraction(v_texCoord), 0, 0"), 0.012, |centre| {
            band.contains(&inside(centre)).then(|| Vec4::new(inside(centre) * scale + bias, 0.0, 0.0, 1.0))
        });
    }
}

#[test]
fn distances_are_in_the_nodes_units_and_a_painted_shadow_stacks_and_fades() {
    let picture = flooded(|cx, sprite| {
        sprite.set_size(cx, [5.0, 4.0]);
        sprite.set_scale(cx, 2.0);
        sprite.set_opacity(cx, 0.5);
        let ramp = material(cx, INCLUDE, "vec4(0, 0, max(outlineDistance(v_texCoord), 0.0) / 4.0, 1)");
        let shadow = Outline::new(3.0, Color::WHITE).with_offset([0.5, 0.0]).with_material(&ramp);
        vec![Outline::new(1.0, Color::GREEN.with_alpha(0.5)).into(), shadow]
    });
    let shadow = Rect { origin: ART.origin + Vec2::X, ..ART };
    assert_beside(&picture, 0.012, |centre| {
        let [from_art, from_shadow] = [ART, shadow].map(|it| it.nearest_point(centre).distance(centre));
        let near = premultiplied(Color::GREEN.with_alpha(0.5)) * f32::from(from_art < 2.0);
        let is_sure =
            from_art > 0.0 && from_shadow < 5.6 && (centre.x - shadow.center().x).abs() != 4.5 && centre.x != 18.5;
        is_sure.then(|| over(near, Vec4::new(0.0, 0.0, from_shadow / 8.0, 1.0)) * 0.5)
    });
}

#[test]
fn outlines_with_one_program_are_painted_in_one_call_and_not_flooded_again() {
    let mut game = Headless::new(Config::new("", 400, 40), |cx| {
        let program = Program::from_text(cx, include_str!("../../../shaders/outlines/gradient.frag"))?;
        assert!(program.properties().iter().all(|property| !property.name().contains("outline")));
        for index in 0..20 {
            let gradient = Material::new(&program);
            gradient.set("u_farColor", Color::new(index as f32 / 20.0, 0.0, 0.0, 1.0));
            let outline = Outline::new(2.0 + (index % 3) as f32, Color::BLACK).with_material(&gradient);
            place(cx, &solid(8, 8, Color::BLUE), 6 + index * 20, 16).set_outlines(cx, [outline]);
        }
        Ok(())
    })
    .unwrap();
    game.draw().unwrap();
    let picture = Picture::of(&game.capture().unwrap());
    assert_eq!((game.cx().stats().draw_calls, game.cx().outline_cache().floods), (5, 20));
    for index in 0..20 {
        let wanted = index as f32 / 20.0 * 1.5 / (2.0 + (index % 3) as f32);
        assert!((picture.at(4 + index * 20, 20).x - wanted).abs() < 0.01, "{index}");
    }
}
