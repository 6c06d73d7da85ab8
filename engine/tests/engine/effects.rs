//! Creator's `.effect` files: passes, properties, switches and blending.

use crate::picture::{Picture, over};
use crate::support::*;
use husk2d::glam::{Vec3, Vec4};
use husk2d::{
    Camera, Color, Ctx, Define, Dialect, Image, LayerColor, Material, ProgramSource, PropertyKind, RenderTexture,
    SwitchKind,
};

const GROUND: Color = Color::new(0.2, 0.4, 0.6, 1.0);
const SPRITE: &str = "texture(cc_spriteTexture, uv) * tint";

const CREATOR_2: &str = "CCEffect %{
  techniques:
  - passes:
    - vert: vs
      frag: fs
      blendState:
        targets:
        - blend: true
      properties:
        texture: { value: white }
}%
CCProgram vs %{
  #include <cc-global>
  #include <cc-local>
  in vec3 a_position; in vec2 a_uv0; in vec4 a_color; out vec2 at; out vec4 tint;
  void main() {
    at = a_uv0; tint = a_color;
    #if CC_USE_MODEL
    gl_Position = cc_matViewProj * cc_matWorld * vec4(a_position, 1);
    #else
    gl_Position = cc_matViewProj * vec4(a_position, 1);
    #endif
  }
}%
CCProgram fs %{
  #include <texture>
  in vec2 at; in vec4 tint;
  uniform sampler2D texture;
  uniform Unused { float nothing; }
  float neverCalled() { return undeclared; }
  void main() {
    vec4 color = tint;
    #if USE_TEXTURE && __VERSION__ == 300
    CCTexture(texture, at, color);
    #endif
    gl_FragColor = color;
  }
}%";

/// Draws `art` at (3, 2) over the background, with the material that `make` returns.
fn on_ground(art: &Image, make: impl FnOnce(&Ctx) -> Material) -> Image {
    draw(|cx| {
        cx.camera().set_clear_color(cx, GROUND);
        place(cx, art, 3, 2).set_material(cx, &make(cx));
        Ok(())
    })
}

fn ground() -> Picture {
    Picture::filled(WIDTH, HEIGHT, GROUND)
}

/// The image with straight alpha, as an effect reads it.
fn straight(art: &Image) -> Picture {
    let (width, height) = art.size().as_ivec2().into();
    Picture::from_fn(width, height, |x, y| {
        let Color { r, g, b, a } = art.pixel(x as u32, (height - 1 - y) as u32).unwrap();
        Vec4::new(r, g, b, a)
    })
}

#[test]
fn a_plain_effect_of_either_creator_draws_what_a_plain_sprite_does_and_batches() {
    let (art, tint) = (noise(8, 8, 1), Color::new(1.0, 0.5, 0.8, 0.6));
    let tinted = Picture::of(&art).map(|texel| texel * Vec4::new(1.0, 0.5, 0.8, 1.0) * 0.6);
    for (source, dialect) in [
        (ProgramSource::text("3", &effect(ALPHA_BLEND, "", SPRITE)), Dialect::Creator3),
        (ProgramSource::text("2", CREATOR_2), Dialect::Creator2),
        (ProgramSource::text("2.3.2", &CREATOR_2.replace("CCTexture(", "CCTexture2D(")), Dialect::Creator2),
        (ProgramSource::text("2", CREATOR_2).with_define("CC_USE_MODEL", true), Dialect::Creator2),
    ] {
        let mut game = empty_game();
        let cx = game.cx_mut();
        cx.camera().set_clear_color(cx, Color::TRANSPARENT);
        let (program, texture) = (source.load(cx).unwrap(), texture(cx, &art));
        for x in [3, 7] {
            let sprite = place_frame(cx, &texture, x, 2);
            sprite.set_material(cx, &Material::new(&program));
            sprite.set_color(cx, tint);
        }
        let clear = Picture::filled(WIDTH, HEIGHT, Color::TRANSPARENT);
        clear.paste(&tinted, 3, 2).paste(&tinted, 7, 2).assert_is(&game.capture().unwrap());
        assert_eq!((program.dialect(), game.cx().stats().draw_calls), (dialect, 1));
    }
}

#[test]
fn blend_factors_apply_to_straight_colour_and_alpha_stays_coverage() {
    type Mix = fn(Vec4, Vec3) -> Vec3;
    let cases: [(&str, Mix); 7] = [
        ("blend: false", |top, _| top.truncate()),
        ("blend: true", |top, _| top.truncate()),
        ("blend: true, blendSrc: SRC_ALPHA, blendDst: one", |top, under| top.truncate() * top.w + under),
        ("blend: true, blendSrc: dst_color, blendDstAlpha: zero", |top, under| top.truncate() * under),
        ("blend: true, blendDst: one, blendEq: max", |top, under| top.truncate().max(under)),
        ("blend: true, blendDst: one, blendEq: rev_sub", |top, under| (under - top.truncate()).max(Vec3::ZERO)),
        ("blendColorMask: ga", |top, under| under.with_y(top.y)),
    ];
    let art = noise(8, 8, 2);
    for (target, mix) in cases {
        let text = effect(&format!("blendState: {{ targets: [{{ {target} }}] }}"), "", SPRITE);
        let expected = ground().combine(&straight(&art), 3, 2, |top, under| mix(top, under.truncate()).extend(1.0));
        expected.assert_is(&on_ground(&art, |cx| from_text(cx, &text)));
    }
}

#[test]
fn other_images_and_render_textures_are_straight_too() {
    let (white, other) = (solid(8, 8, Color::WHITE), noise(8, 8, 3));
    let text = effect(ALPHA_BLEND, "uniform sampler2D other;", "texture(other, uv)");
    let given = on_ground(&white, |cx| {
        let material = from_text(cx, &text);
        material.try_set("other", texture(cx, &other)).unwrap();
        material
    });
    ground().paste(&Picture::of(&other), 3, 2).assert_is(&given);

    let rendered = draw(|cx| {
        let (camera, target, layer) = (Camera::new(cx), RenderTexture::new(cx), cx.layer("OFF")?);
        camera.set_priority(cx, -1);
        camera.set_target(cx, &target);
        camera.set_visibility(cx, layer);
        cx.camera().set_visibility(cx, husk2d::Layer::DEFAULT);
        cx.camera().set_clear_color(cx, GROUND);
        place(cx, &other, 3, 2).set_layer(cx, layer);
        place_frame(cx, &target, 0, 0).set_material(cx, &from_text(cx, &text));
        Ok(())
    });
    ground().paste(&Picture::of(&other), 3, 2).assert_is(&rendered);
}

#[test]
fn properties_give_defaults_and_names_for_the_parts_of_a_uniform() {
    let properties = "properties: { red: { value: 0.2, target: all.x }, rest: { value: [0.4, 0.6], target: all.gb }, \
        tone: { value: grey }, off: { value: 1 } }";
    let text = effect(properties, "uniform Block { vec4 all; }; uniform sampler2D tone;", "all * texture(tone, uv).a");
    type Change = fn(&Material);
    let cases: [(Change, [u8; 4]); 5] = [
        (|_| {}, [51, 102, 153, 255]),
        (|it| it.try_set("rest", [1.0]).unwrap(), [51, 255, 0, 255]),
        (|it| it.try_set("all", [0, 0, 1]).and(it.try_set("red", 1)).unwrap(), [255, 0, 255, 255]),
        (|it| it.try_set("red", 1).map(|()| it.unset("red")).unwrap(), [51, 102, 153, 255]),
        (|it| it.try_set("off", 0).unwrap(), [51, 102, 153, 255]),
    ];
    for (change, expected) in cases {
        assert_eq!(shade(|cx| Some(from_text(cx, &text)).inspect(change).unwrap()), expected);
    }
}

#[test]
fn a_samplers_default_and_its_wrap_are_kept() {
    for (name, texel) in [("white", [255; 3]), ("black", [0; 3]), ("grey", [119; 3]), ("normal", [127, 127, 255])] {
        let text = effect(
            &format!("properties: {{ map: {{ value: {name} }} }}"),
            "uniform sampler2D map;",
            "texture(map, uv)",
        );
        assert_eq!(shade(|cx| from_text(cx, &text))[..3], texel);
    }
    let art = noise(8, 8, 4);
    let keys = format!("{ALPHA_BLEND}, properties: {{ map: {{ sampler: {{ addressU: wrap }} }} }}");
    let text = effect(&keys, "uniform sampler2D map;", "texture(map, uv + vec2(0.5, 0))");
    let rolled = Picture::from_fn(8, 8, |x, y| Picture::of(&art).at((x + 4) % 8, y));
    ground().paste(&rolled, 3, 2).assert_is(&on_ground(&art, |cx| from_text(cx, &text)));
}

#[test]
fn editor_hints_reach_the_properties() {
    let properties = "properties: { \
        glow: { value: [1, 0.5, 0, 1], editor: { type: color, displayName: Glow, tooltip: The rim } }, \
        width: { value: 2, target: knobs.y, inspector: { range: [1, 9, 0.5] } } }";
    let text = effect(properties, "uniform Block { vec4 glow; vec4 knobs; };", "glow * knobs");
    let properties = from_text(empty_game().cx(), &text).program().properties();
    let named = |name| properties.iter().find(|property| property.name() == name).unwrap();
    let (glow, width) = (named("glow"), named("width"));
    assert_eq!((glow.kind(), glow.label(), glow.tooltip()), (PropertyKind::Color, "Glow", Some("The rim")));
    assert_eq!(glow.default_value(), [1.0, 0.5, 0.0, 1.0]);
    assert_eq!((width.type_name(), width.range(), width.step()), ("float", Some(1.0..=9.0), Some(0.5)));
    assert_eq!(width.default_value(), [2.0]);
    assert!(named("knobs").is_hidden() && named("cc_matViewProj").is_supplied() && !width.is_supplied());
}

#[test]
fn switches_are_off_until_defined_and_values_outlive_a_change_of_them() {
    let declarations = "#pragma define-meta LEVEL range([1, 4])\n#pragma define-meta PART options([g, r])
        #include <common>\nuniform Block { vec2 u; };\n#if BRIGHT\nconst float blue = 1.0;\n#else\nconst float blue = 0.0;\n#endif";
    let text = effect("", declarations, "vec4(u.PART, float(LEVEL) * 0.2, blue, 1)");
    let with = |defines: &[(&str, Define)]| {
        shade(|cx| {
            let material = from_text(cx, &text);
            material.try_set("u", [1.0, 0.4]).unwrap();
            defines.iter().for_each(|(name, value)| material.define(cx, name, value.clone()).unwrap());
            assert!(material.define(cx, "PART", "nonsense").is_err());
            material
        })
    };
    assert_eq!(with(&[]), [102, 51, 0, 255]);
    assert_eq!(with(&[("BRIGHT", true.into()), ("LEVEL", 3.into()), ("PART", "r".into())]), [255, 153, 255, 255]);
    let kinds: Vec<_> = ProgramSource::text("e", &text)
        .switches(&husk2d::Assets::default())
        .unwrap()
        .iter()
        .map(|it| it.kind().clone())
        .collect();
    assert_eq!(kinds, [SwitchKind::Flag, SwitchKind::Range(1..=4), SwitchKind::Options(vec!["g".into(), "r".into()])]);
}

#[test]
fn a_switch_has_one_default_for_both_stages() {
    let text = effect("", "#pragma define-meta FULL range([1, 2])", "vec4(tint.r, float(FIFTHS) * 0.2, 0, 1)")
        .replace("CCProgram corner %{", "CCProgram corner %{\n#pragma define-meta FIFTHS range([2, 5])\n")
        .replace("tint = a_color", "tint = vec4(FULL)");
    assert_eq!(shade(|cx| from_text(cx, &text)), [255, 102, 0, 255]);
}

#[test]
fn brackets_in_the_yaml_may_be_indented_anyhow() {
    for layout in [
        "{\n        value: 0.2\n        }",
        "{ value: [\n0.2,\n], editor: { tooltip: '}' }\n\t}",
        "&a {\n value: 0.2 }",
    ] {
        let text = format!(
            "CCEffect %{{\n  note: from [0 to 1, it's\n  techniques:\n  - passes:\n    - vert: corner:place\n      properties:
        u: {layout}\n      frag: paint:shade\n}}%\n{CORNER_PROGRAM}
            CCProgram paint %{{ uniform B {{ float u; }}; vec4 shade() {{ return vec4(u); }} }}%"
        );
        assert_eq!(shade(|cx| from_text(cx, &text)), [51, 51, 51, 255]);
    }
}

#[test]
fn pragma_macros_hold_everywhere_and_pragma_loops_unroll() {
    let declarations = "float sum() { float total = 0.0;
        #pragma for i in range(1, 4)
            float term_{i} = float({i});
            total += TENTH(term_{i});
        #pragma endFor
        return total; }
        #if 0\n#pragma define TENTH(x) (x) * \\\n 0.1\n#endif\n#pragma builtin(local)\n#pragma extension([GL_X, true, enable])";
    assert_eq!(shade(|cx| from_text(cx, &effect("", declarations, "vec4(sum(), 0, 0, 1)"))), [153, 0, 0, 255]);
}

#[test]
fn passes_draw_in_order_for_each_sprite_and_a_technique_can_be_chosen() {
    let text = format!(
        "CCEffect %{{
  base: &base {{ vert: 'corner:place', {ALPHA_BLEND} }}
  techniques:
  - passes:
    - {{ <<: *base, frag: 'paint:ink' }}
    - {{ <<: *base, frag: 'paint:ink', switch: TWICE }}
    - {{ <<: *base, frag: 'paint:art' }}
  - name: bare
    passes: [{{ <<: *base, frag: 'paint:art' }}]
}}%\n{CORNER_PROGRAM}
CCProgram paint %{{ in vec2 uv; in vec4 tint; vec4 ink() {{ return vec4(1, 0, 0, 0.5); }} vec4 art() {{ return {SPRITE}; }} }}%"
    );
    let (art, source) = (noise(8, 8, 5), ProgramSource::text("two.effect", &text));
    for (source, ink) in
        [(source.clone(), 0.5), (source.clone().with_define("TWICE", 1), 0.75), (source.with_technique("bare"), 0.0)]
    {
        let picture = draw(|cx| {
            let (material, texture) = (Material::new(&source.load(cx)?), texture(cx, &art));
            assert_eq!(material.program().techniques(), ["0", "bare"]);
            [3, 6].into_iter().for_each(|x| place_frame(cx, &texture, x, 2).set_material(cx, &material));
            Ok(())
        });
        let one = Picture::of(&art).map(|texel| over(texel, Vec4::new(ink, 0.0, 0.0, ink)));
        black().paste(&one, 3, 2).paste(&one, 6, 2).assert_is(&picture);
    }
}

#[test]
fn creators_uniforms_give_the_time_the_viewport_and_the_camera() {
    let holds = "cc_time.x == 1.5 && cc_time.z == 90.0 && cc_screenSize == cc_nativeSize \
        && distance(cc_screenSize, vec4(48, 32, 1.0 / 48.0, 1.0 / 32.0)) < 1e-6 && cc_cameraPos.xy == vec2(24, 16) \
        && distance(cc_matProj * cc_matView * vec4(5, 7, 0, 1), cc_matViewProj * vec4(5, 7, 0, 1)) < 1e-5 \
        && distance(cc_matViewProjInv * vec4(1, 1, 0, 1), vec4(48, 32, 0, 1)) < 1e-3";
    let picture = draw(|cx| {
        cx.set_shader_time(1.5);
        LayerColor::new(cx, Color::WHITE).set_material(cx, &from_text(cx, &effect("", "", &format!("vec4({holds})"))));
        Ok(())
    });
    Picture::filled(WIDTH, HEIGHT, Color::WHITE).assert_is(&picture);
}

#[test]
fn a_post_effect_reads_the_camera_with_v_up_and_its_blend_state_is_ignored() {
    let text = "CCEffect %{
  techniques:
  - passes:
    - { vert: vs, frag: lift, pass: post-process, blendState: { targets: [{ blend: true, blendSrc: zero }] } }
}%
CCProgram lift %{
  #include <builtin/uniforms/cc-global>
  #pragma rate inputTexture pass
  uniform sampler2D inputTexture;
  in vec2 v_uv;
  layout(location = 0) out vec4 fragColor;
  void main() { fragColor = texture(inputTexture, v_uv - vec2(1, 4) * cc_nativeSize.zw); }
}%";
    let art = noise(8, 8, 6);
    let picture = draw(|cx| {
        let lift = from_text(cx, text);
        assert!(lift.program().is_post_effect());
        cx.camera().set_clear_color(cx, Color::TRANSPARENT);
        cx.camera().add_post_pass(cx, &lift);
        place(cx, &art, 3, 2);
        Ok(())
    });
    Picture::filled(WIDTH, HEIGHT, Color::TRANSPARENT).paste(&Picture::of(&art), 4, 6).assert_is(&picture);
}

#[test]
fn what_creator_lets_pass_loads_with_a_warning_at_its_line() {
    for (keys, cause) in [
        ("blendState: { targets: [{ blend: true, blendDst: one_src_alpha }] }", "one_src_alpha"),
        ("depathStencilState: {}", "did you mean `depthStencilState`"),
        ("depthStencilState: { stencilTest: true }", "stencil test is ignored"),
        ("properties: { u: { value: [1, 2] } }", "does not fit"),
    ] {
        let warnings =
            from_text(empty_game().cx(), &effect(keys, "uniform B { float u; };", "vec4(u)")).program().warnings();
        assert!(matches!(&warnings[..], [only] if only.contains(cause) && only.contains("shader:2")), "{warnings:?}");
    }
}

#[test]
fn creator_2_1s_trial_format_runs() {
    let text = "%{\n techniques: [{ passes: [{\n vert: vs\n frag: fs\n blend: true\n }] }]
 properties: {\n level: { type: float, value: 0.2 }\n }\n%}
%% vs {\n attribute vec3 a_position;\n uniform mat4 cc_matViewProj;
 void main() { gl_Position = cc_matViewProj * vec4(a_position, 1); }\n}
%% fs {\n uniform float level;\n void main() { gl_FragColor = vec4(level, 0, 0, 1); }\n}";
    assert_eq!(shade(|cx| from_text(cx, text)), [51, 0, 0, 255]);
}
