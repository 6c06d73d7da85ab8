//! Setting uniforms on a material, and the values that the engine supplies.

use crate::picture::Picture;
use crate::support::*;
use husk2d::glam::{IVec2, Mat2, Vec2, Vec4};
use husk2d::{Color, ErrorKind, LayerColor, Material, Program, ProgramSource, Uniform};

#[test]
fn the_declaration_decides_a_uniforms_type_and_short_values_are_padded() {
    let cases: [(&str, Uniform, &str); 10] = [
        ("float u", 3.into(), "u == 3.0"),
        ("int u", 3.0.into(), "u == 3"),
        ("bool u", true.into(), "u"),
        ("uint u", 4_000_000_000u32.into(), "u == 4000000000u"),
        ("ivec2 u", IVec2::new(-1, 2).into(), "u == ivec2(-1, 2)"),
        ("vec4 u", [1.0, 2.0].into(), "u == vec4(1, 2, 0, 0)"),
        ("vec3 u", Color::YELLOW.with_alpha(0.5).into(), "u == vec3(1, 1, 0)"),
        ("vec4 u", Color::YELLOW.with_alpha(0.5).into(), "u == vec4(1, 1, 0, 0.5)"),
        ("mat2 u", Mat2::from_cols_array(&[1.0, 2.0, 3.0, 4.0]).into(), "u[1] == vec2(3, 4)"),
        ("vec2 u[3]", [Vec2::X, Vec2::Y].into(), "u[0].x + u[1].y == 2.0 && u[2] == vec2(0)"),
    ];
    for (declaration, value, holds) in cases {
        let color = shade(|cx| {
            let material = material(cx, &format!("uniform {declaration};"), &format!("vec4({holds})"));
            material.try_set("u", value).unwrap();
            material
        });
        assert_eq!(color, [255; 4], "{declaration}");
    }
}

#[test]
fn try_set_names_the_type_that_a_value_does_not_fit() {
    let game = empty_game();
    let declarations = "uniform float f; uniform int i; uniform sampler2D s; uniform vec2 pair[2];";
    let material = material(game.cx(), declarations, "vec4(f)");
    let misfits: [(&str, Uniform, &str); 7] = [
        ("f", [1, 2].into(), "float"),
        ("f", f32::NAN.into(), "NaN"),
        ("f", Color::RED.into(), "colour"),
        ("i", 0.5.into(), "int"),
        ("s", 1.into(), "sampler2D"),
        ("pair", [0; 5].into(), "vec2[2]"),
        ("pairs", 0.into(), "did you mean `pair`"),
    ];
    for (name, value, cause) in misfits {
        assert_mentions(&material.try_set(name, value).unwrap_err(), &[name, cause]);
    }
}

#[test]
fn an_unset_uniform_has_its_initialiser_or_zero_whatever_was_drawn_before() {
    let white = solid(8, 8, Color::WHITE);
    let picture = draw(|cx| {
        let declarations = "uniform float red = 0.25 * 2.0; uniform float green; uniform int on[2] = int[2](0, 1);";
        let unset = material(cx, declarations, "vec4(red, green, on[1], 1)");
        let set = Material::new(&unset.program());
        place(cx, &white, 0, 0).set_material(cx, &set);
        place(cx, &white, 8, 0).set_material(cx, &unset);
        set.set("red", 1.0);
        set.set("green", 1.0);
        set.set("on", [0, 0]);
        Ok(())
    });
    let default = Picture::filled(8, 8, Color::new(0.5, 0.0, 1.0, 1.0));
    black().paste(&Picture::filled(8, 8, Color::YELLOW), 0, 0).paste(&default, 8, 0).assert_is(&picture);
}

#[test]
fn an_unset_sampler_reads_the_sprite_and_a_set_one_its_own_texture() {
    let (art, mask) = (noise(8, 8, 1), noise(8, 8, 2));
    let picture = draw(|cx| {
        let color = "texture2D(texture, v_texCoord) * texture2D(CC_Texture1, v_texCoord).a * textureSize.x / 8.0";
        let masked = material(cx, "uniform sampler2D texture; uniform vec2 textureSize;", color);
        masked.try_set("CC_Texture1", texture(cx, &mask))?;
        place(cx, &art, 2, 2).set_material(cx, &masked);
        Ok(())
    });
    black()
        .paste(&Picture::of(&art).combine(&Picture::of(&mask), 0, 0, |mask, art| art * mask.w), 2, 2)
        .assert_is(&picture);
}

#[test]
fn v_is_0_at_an_images_top_row() {
    let picture = draw(|cx| {
        place(cx, &noise(8, 8, 1), 0, 0).set_material(cx, &material(cx, "", "vec4(v_texCoord, 0, 1)"));
        Ok(())
    });
    let ramp = Picture::from_fn(8, 8, |x, y| Vec4::new((x as f32 + 0.5) / 8.0, (7.5 - y as f32) / 8.0, 0.0, 1.0));
    black().paste(&ramp, 0, 0).assert_is(&picture);
}

#[test]
fn shaders_see_the_time_as_in_cocos2d_x() {
    let mut game = empty_game();
    let clock = material(game.cx(), "", "vec4(CC_Time.x, CC_Time.w / 8.0, CC_SinTime.w, 1)");
    LayerColor::new(game.cx_mut(), Color::WHITE).set_material(game.cx_mut(), &clock);
    game.advance_to(1.23).unwrap();
    Picture::filled(WIDTH, HEIGHT, Color::new(0.123, 0.615, 1.23f32.sin(), 1.0)).assert_is(&game.capture().unwrap());
}

#[test]
fn a_vertex_shader_puts_sprites_in_the_same_place_with_either_matrix() {
    let image = noise(6, 6, 1);
    for matrix in ["CC_PMatrix", "CC_MVPMatrix", "CC_PMatrix * CC_MVMatrix", "CC_MVMatrix[3].w * CC_PMatrix"] {
        let vertex = format!(
            "attribute vec4 a_position; attribute vec2 a_texCoord; varying vec2 uv;
            void main() {{ gl_Position = {matrix} * a_position; uv = a_texCoord; }}"
        );
        let fragment = "varying vec2 uv; void main() { gl_FragColor = texture2D(CC_Texture0, uv); }";
        let mut game = empty_game();
        let cx = game.cx_mut();
        let (material, texture) = (
            Material::new(&ProgramSource::text("f", fragment).with_vertex_text("v", &vertex).load(cx).unwrap()),
            texture(cx, &image),
        );
        [3, 20].into_iter().for_each(|x| place_frame(cx, &texture, x, 9).set_material(cx, &material));
        black()
            .paste(&Picture::of(&image), 3, 9)
            .paste(&Picture::of(&image), 20, 9)
            .assert_is(&game.capture().unwrap());
        assert_eq!(game.cx().stats().draw_calls, 1, "{matrix}");
    }
}

#[test]
fn a_vertex_shader_may_move_up_to_1024_in_z() {
    for (z, alpha) in [(-1000, 255), (1000, 255), (1100, 0)] {
        let vertex = format!(
            "attribute vec4 a_position; void main() {{ gl_Position = CC_PMatrix * (a_position + vec4(0, 0, {z}, 0)); }}"
        );
        let fragment = "void main() { gl_FragColor = vec4(1); }";
        assert_eq!(
            shade(|cx| Material::new(
                &ProgramSource::text("f", fragment).with_vertex_text("v", &vertex).load(cx).unwrap()
            ))[3],
            alpha,
            "{z}"
        );
    }
}

#[test]
fn the_driver_survives_the_longest_statement_and_a_long_table_is_no_long_statement() {
    let sum = format!("vec4({}1.0)", "u + ".repeat(1990));
    assert_eq!(shade(|cx| material(cx, "uniform float u;", &sum)), [255; 4]);
    let table = format!("const float T[3000] = float[3000]({}1.0);", "-1.0, ".repeat(2999));
    assert_eq!(shade(|cx| material(cx, &table, "vec4(T[2999])")), [255; 4]);
}

#[test]
fn a_link_error_names_both_files() {
    let (game, folder) = (empty_game(), tempfile::tempdir().unwrap());
    let (vertex, fragment) = (folder.path().join("a.vert"), folder.path().join("b.frag"));
    std::fs::write(&vertex, "vec4 undefined(); void main() { gl_Position = undefined(); }").unwrap();
    std::fs::write(&fragment, "void main() { gl_FragColor = vec4(1); }").unwrap();
    assert_mentions(&Program::load(game.cx(), vertex, fragment).unwrap_err(), &["a.vert", "b.frag"]);
}

#[test]
fn names_that_glsl_330_took_keep_working_and_stay_settable() {
    let color = shade(|cx| {
        let declarations = "#ifdef GL_ES\nprecision lowp float;\n#endif\nuniform float filter, smooth; float precision;
            float round(float flat) { float fragColor = flat; return fragColor * 0.5; }";
        let material = material(cx, declarations, "vec4(round(filter), smooth, 0, 1)");
        material.try_set("filter", 0.4).unwrap();
        material.try_set("smooth", 1.0).unwrap();
        material
    });
    assert_eq!(color, [51, 255, 0, 255]);
}

#[test]
fn a_compile_error_shows_the_users_file_and_line_however_the_file_was_saved() {
    let (game, folder) = (empty_game(), tempfile::tempdir().unwrap());
    let text = "/* 两\n行 */\n#define INK(x) \\\n vec4(x)\nvoid main() {\n  gl_FragColor = INK(misspelt);\n}";
    let saved = [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n")), text.replace('\n', "\r")];
    for text in saved {
        let path = folder.path().join("typo.frag");
        std::fs::write(&path, text).unwrap();
        let error = Program::load_file(game.cx(), &path).unwrap_err();
        assert_eq!((error.kind(), error.file(), error.line()), (ErrorKind::Shader, Some(&*path), Some(6)));
        assert_mentions(&error, &["typo.frag:6", "INK(misspelt)"]);
    }
}

#[test]
fn equal_text_gives_one_program_and_each_material_its_own_values() {
    let game = empty_game();
    let [a, b] = [(); 2].map(|()| Program::builtin(game.cx(), "ring-outline").unwrap());
    assert_eq!(a, b);
    assert_ne!(Material::new(&a), Material::new(&b));
    assert_mentions(&Program::builtin(game.cx(), "ring_outline").unwrap_err(), &["did you mean `ring-outline`"]);
}
