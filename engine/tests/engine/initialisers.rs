//! A uniform's initialiser gives its default, though GLSL ES has no initialisers.

use crate::support::*;
use husk2d::{Material, Program, ProgramSource};

/// The default of each of the fragment stage's uniforms. None of them is used, so the driver may drop them all.
fn defaults(declarations: &str) -> Vec<Vec<f64>> {
    let game = empty_game();
    let properties = from_text(game.cx(), &format!("{declarations}\nvoid main() {{}}")).program().properties();
    properties.iter().filter(|it| !it.is_supplied()).map(|it| it.default_value().to_vec()).collect()
}

#[test]
fn every_type_keeps_every_bit() {
    let floats = [0.1_f32, -3.0e38, 1.5e-30].map(f64::from).to_vec();
    assert_eq!(defaults("uniform vec3 a = vec3(0.1, -3e38, 1.5e-30), b;"), [floats, vec![0.0; 3]]);
    assert_eq!(defaults("uniform ivec3 a = ivec3(-1, 32768, -2147483647);"), [[-1.0, 32768.0, -2147483647.0]]);
    assert_eq!(defaults("uniform uint a = 0xfffffffeu; uniform bool b = 2 > 1;"), [[4294967294.0], [1.0]]);
    let counted = Vec::from_iter((1..=8).map(f64::from));
    assert_eq!(defaults("uniform mat2 a[] = mat2[](mat2(1, 2, 3, 4), transpose(mat2(5, 7, 6, 8)));"), [counted]);
}

#[test]
fn any_constant_expression_will_do() {
    let text = "const int N = 7 / 2; struct Lamp { vec2 place; int sample; }; const Lamp FIRST = Lamp(vec2(N, 4), 9);
        float scratch[N]; float helper() { return 1.0; }
        uniform Lamp lamps[2] = Lamp[2](FIRST, Lamp(FIRST.place.yx, scratch.length()));
        uniform float reach = N > 2 ? length(FIRST.place) : 0;";
    assert_eq!(defaults(text), [&[3.0, 4.0][..], &[9.0], &[4.0, 3.0], &[3.0], &[5.0]]);
}

#[test]
fn a_long_table_is_read_in_order() {
    let numbers = Vec::from_iter((0..600).map(f64::from));
    let rows =
        Vec::from_iter(numbers.chunks(4).map(|row| format!("vec4({}, {}, {}, {})", row[0], row[1], row[2], row[3])));
    let text = format!("uniform vec4 table[150] = vec4[]({}); uniform float after = -1;", rows.join(",\n"));
    assert_eq!(defaults(&text), [numbers, vec![-1.0]]);
}

#[test]
fn either_stage_may_give_the_value_and_an_effects_property_wins() {
    let vertex = "attribute vec4 a_position; noperspective varying float v; varying int unread;
        uniform float red = 1; uniform float green;
        void main() { v = green; unread = 1; gl_Position = CC_PMatrix * a_position; }";
    let fragment = "noperspective varying float v; uniform float red; uniform float green = 0.4;
        void main() { gl_FragColor = vec4(red, v, 0, 1); }";
    let source = ProgramSource::text("f", fragment).with_vertex_text("v", vertex);
    assert_eq!(shade(|cx| Material::new(&source.load(cx).unwrap())), [255, 102, 0, 255]);

    let text =
        effect("properties: { red: { value: 1 } }", "uniform float red = 0.0, green = 0.4;", "vec4(red, green, 0, 1)");
    assert_eq!(shade(|cx| from_text(cx, &text)), [255, 102, 0, 255]);
}

#[test]
fn a_fault_in_or_after_an_initialiser_shows_its_own_line() {
    for (text, line) in [
        ("uniform vec2 a = vec2(1,\nmisspelt);\nvoid main() {}", 2),
        ("uniform vec2 a = vec2(1,\n2\n);\nvoid main() {\nmisspelt; }", 5),
        ("uniform float a;\nuniform float b = a;\nvoid main() {}", 2),
    ] {
        let error = Program::from_text(empty_game().cx(), text).unwrap_err();
        assert_eq!(error.line(), Some(line), "{error}");
    }
}

#[test]
fn the_listed_glsl_keeps_its_initialisers() {
    let game = empty_game();
    let stages = material(game.cx(), "uniform float a = 2;", "vec4(a)").program().stages();
    assert!(stages[1].glsl.starts_with("#version 330 core\n") && stages[1].glsl.contains("uniform float a = 2.0;"));
}
