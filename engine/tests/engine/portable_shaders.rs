//! Shaders that lean on what one driver happens to do draw the same picture on all.

use crate::support::*;
use husk2d::{Assets, Color, LayerColor, Material, ProgramSource};
use proptest::prelude::*;

const ORANGE: [u8; 4] = [255, 102, 0, 255];

/// `text` may use `orange`, which the compiler cannot know, so that nothing is worked out before the shader runs.
#[track_caller]
fn assert_orange(text: &str) {
    let color = shade(|cx| {
        let material = from_text(cx, &format!("uniform vec4 orange;\n{text}"));
        material.set("orange", [1.0, 0.4, 0.0, 1.0]);
        material
    });
    assert_eq!(color, ORANGE, "{text}");
}

#[test]
fn whatever_has_no_value_is_zero() {
    let inner = "struct Inner { float weights[3]; bool is_set; }; struct Outer { Inner inner[2]; vec4 sum; };";
    let sum_of = |name: &str| format!("{name}.sum + {name}.inner[1].weights[2] + float({name}.inner[0].is_set)");
    for text in [
        "void main() { vec4 sum; sum += orange; gl_FragColor = sum; }",
        "void main() { float a = 1.0, b, c = b + a; int i; uint u; bvec2 on; mat2 m; mat3x2 n;
            gl_FragColor = orange * c + float(i) + float(u) + float(any(on)) + m[1][0] + n[2][1]; }",
        "vec4 sum; void add() { sum += orange; } void main() { add(); gl_FragColor = sum; }",
        "void main() { gl_FragColor += orange; }",
        "void main() { gl_FragData[0] += orange; }",
        "out vec4 spare, color; void main() { color += orange; }",
        "out vec4 color, glow; void main() { glow += orange; color += glow; }",
        "void main() { gl_FragColor.rga = orange.rga; }",
        "void add(out vec4 sum) { sum += orange; } void main() { vec4 c = vec4(0.5); add(c); gl_FragColor = c; }",
        "void add(out vec4[2] v); void main() { vec4 c[2]; add(c); gl_FragColor = c[0] + c[1]; }
            void add(out vec4 parts[2]) { parts[1] += orange; }",
        "void main() { vec4 sum; for (int i; i < 4; i++) { vec4 tap; tap += orange / 4.0; sum += tap; } gl_FragColor = sum; }",
        "void main() { vec4 taps[40]; taps[int(orange.r) * 7] = orange; vec4 sum;
            for (int i = 0; i < 40; i++) sum += taps[i]; gl_FragColor = sum; }",
        "void main() { switch (int(orange.r)) { case 0: break; default: vec4 sum; sum += orange; gl_FragColor = sum; } }",
        "void main() { if (orange.r < 0.5) discard; else { struct { vec4 sum; } s; s.sum += orange; gl_FragColor = s.sum; } }",
        "float glow(float x) { if (x < 0.5) return 1.0; } void main() { gl_FragColor = orange + glow(orange.r); }",
        "float[2] glow(float x) { if (x < 0.5) return float[](x, x); } void main() { gl_FragColor = orange + glow(orange.r)[1]; }",
        "void main() { vec4 taps[int(3.0)]; taps[int(orange.r)] += orange; gl_FragColor = taps[1] + taps[2]; }",
        // Were the array zeroed by a loop, Mesa's CPU driver would cut the outer loop short.
        "float at(int i) { float m[64]; m[i % 64] = 1.0; return m[i % 64] + m[(i + 1) % 64]; }
            void main() { for (int i = 0; i < 2048; i++) gl_FragColor += orange * at(i) / 2048.0; }",
        &format!("{inner} void main() {{ Outer s; s.sum += orange; gl_FragColor = {}; }}", sum_of("s")),
        &format!(
            "{inner} Outer s[2]; vec4 first = orange + {}; void main() {{ gl_FragColor = first; }}",
            sum_of("s[1]")
        ),
        &format!(
            "{inner} void main() {{ for (Outer s; s.sum.a < 1.0; s.sum += orange) gl_FragColor = orange + {}; }}",
            sum_of("s")
        ),
    ] {
        assert_orange(text);
    }
}

#[test]
fn a_varying_that_is_never_written_is_zero_and_so_is_an_effects_sum() {
    let vertex = "attribute vec4 a_position; varying vec4 never, partly[2];
        void main() { partly[1].r = 1.0; gl_Position = CC_PMatrix * a_position; }";
    let fragment = "varying vec4 never, partly[2];
        void main() { gl_FragColor = never + partly[0] + partly[1] + vec4(0, 0.4, 0, 1); }";
    let source = ProgramSource::text("f", fragment).with_vertex_text("v", vertex);
    assert_eq!(shade(|cx| Material::new(&source.load(cx).unwrap())), ORANGE);
    let sum = effect("", "vec4 sum() { vec4 c; c += tint * vec4(1, 0.4, 0, 1); return c; }", "sum()");
    assert_eq!(shade(|cx| from_text(cx, &sum)), ORANGE);
}

#[test]
fn names_and_overloads_mean_what_they_do_in_old_glsl() {
    for text in [
        "float max(float a, float b, float c) { return max(a, max(b, c)); }
            void main() { gl_FragColor = max(orange, 0.0) * max(0, orange.r, 0.5); }",
        "vec4 early() { return mix(vec4(0), orange, 1.0); } float mix(float a) { return a; }
            void main() { gl_FragColor = early() * mix(1); }",
        "mat2 inverse(mat2 m) { return mat2(1); } void main() { gl_FragColor = inverse(mat4(1)) * orange * inverse(mat2(4))[0].x; }",
        "void main() { float step = step(0.5, orange.r), length[2]; gl_FragColor = orange * step * step(0.5, step) * float(length.length() / 2); }",
        "float fade(float x) { return x; } void main() { float fade = fade(1.0); gl_FragColor = orange * fade(fade); }",
        "struct S { float length, a__b; }; float _f__() { return 1.0; }
            void main() { S distance = S(1, _f__()); gl_FragColor = orange * distance.length * distance.a__b; }",
        "void main() { uint[2] u = uint[2](1u, 0u); float uvec2 = float(u[0]), smooth; smooth = uvec2; gl_FragColor = orange * smooth; }",
        "vec2 pair() { return ivec2(1, 0); } float one(int i) { return i > 0 ? i : int(orange.g); }
            void main() { gl_FragColor = orange * pair().x * one(1); }",
        "vec4 part = orange / 2.0; vec4 parts[] = vec4[](part, part); void main() { gl_FragColor = parts[0] + parts[1]; }",
        "float sum(float a[1]) { return a[0]; } vec4 sum(float b[2]) { return orange * b[1]; }
            void main() { gl_FragColor = sum(float[](0, 1)) * sum(float[](1)); }",
        "void step(out int i) { i = 1; } void main() { struct cross { float x; }; cross c; step(c.x); gl_FragColor = orange * c.x; }",
        "vec4 get() { return orange; } vec4 a = get(), b = a * 1; void main() { gl_FragColor = b; }",
    ] {
        assert_orange(text);
    }
}

#[test]
fn what_glsl_es_or_webgl_lacks_is_rewritten() {
    include_str!("desktop_glsl.txt").replace('\r', "").split("\n\n").for_each(assert_orange);
}

#[test]
fn a_variable_index_chooses_among_samplers() {
    for (index, color) in [Color::RED, Color::GREEN, Color::BLUE].into_iter().enumerate() {
        let shown = shade(|cx| {
            let material = material(cx, "uniform sampler2D masks[3]; uniform int i;", "texture2D(masks[i], vec2(0))");
            material.set("i", index as i32);
            material.set(&format!("masks[{index}]"), texture(cx, &solid(1, 1, color)));
            material
        });
        assert_eq!(shown, color.to_bytes());
    }
}

/// A pair of stages that draws orange, and then runs this code. The vertex stage declares `a_normal`, which a quad lacks.
fn with_normal(vertex: &str, fragment: &str) -> ProgramSource {
    let head = "attribute vec3 a_normal, a_position; varying vec3 v_normal; varying float v_one;
        struct Corner { vec3 position, normal; };
        vec3 inner(vec3 v) { return v; } vec3 same(vec3 v) { return inner(v); }
        const bool LIT = false; void dim() { v_one = 0.5; } void uncalled() { v_one = a_normal.x; } void set(out float x) { x = 0.0; }
        void split(Corner c, out vec3 position, inout vec3 normal) { position = c.position; normal += c.normal; }";
    let vertex = format!(
        "{head} void main() {{ vec3 p = a_position; v_one = 1.0; {vertex} gl_Position = CC_PMatrix * vec4(p, 1); }}"
    );
    let fragment = format!(
        "varying vec3 v_normal; varying float v_one; float lit() {{ return v_normal.z; }}
        void main() {{ gl_FragColor = vec4(1, 0.4, 0, 1) * v_one; {fragment} }}"
    );
    ProgramSource::text("f", &fragment).with_vertex_text("v", &vertex)
}

#[test]
fn a_missing_attribute_is_refused_only_if_it_can_reach_the_picture() {
    for (vertex, fragment) in [
        ("", ""),
        ("v_normal = a_normal;", ""),
        ("v_normal = a_normal;", "float unused = lit();"),
        ("v_normal = same(a_normal); p = same(p);", ""),
        ("Corner c = Corner(p, a_normal); p = c.position; v_normal = c.normal;", ""),
        ("Corner c; c.normal = a_normal; c.position = p; split(c, p, v_normal);", ""),
        ("if (a_normal.z > 0.0) v_normal.x = 1.0; { vec3 a_normal = p; p = a_normal; }", ""),
        ("p = LIT ? a_normal : p; if (LIT) p = a_normal;", ""),
        ("if (0 == 1) p += a_normal; else if (true) p *= 1.0; else p = a_normal;", ""),
    ] {
        let source = with_normal(vertex, fragment);
        let stages = source.translate(&Assets::default()).unwrap_or_else(|error| panic!("{vertex}: {error}"));
        assert!(!stages[0].glsl.contains("in vec3 a_normal"), "{}", stages[0].glsl);
        assert_eq!(shade(|cx| Material::new(&source.load(cx).unwrap())), ORANGE, "{vertex}");
    }
    // The translator ignores the order of statements, so it leaves this one to the linker.
    let overwritten = with_normal("v_one = a_normal.x; v_one = 1.0;", "");
    assert_eq!(shade(|cx| Material::new(&overwritten.load(cx).unwrap())), ORANGE);

    let game = empty_game();
    for (vertex, fragment) in [
        ("p += a_normal;", ""),
        ("for (int i = 0; i < 4; i++) { if (float(i) > a_normal.x) break; v_one *= 0.5; }", ""),
        ("do v_one *= 0.5; while (v_one > a_normal.x);", ""),
        ("if (a_normal.x > 0.0) dim();", ""),
        ("a_normal.x > 0.0 ? v_one = 0.5 : 0.0;", ""),
        ("set(p[int(a_normal.x)]);", ""),
        ("v_normal = a_normal;", "if (lit() > 0.0) return; gl_FragColor.g = 1.0;"),
        ("v_one = same(a_normal).z;", ""),
        ("if (a_normal.z > 0.0) v_one = 0.5;", ""),
        ("p[int(a_normal.x)] = 0.0;", ""),
        ("v_normal = a_normal;", "gl_FragColor.r = lit();"),
        ("v_normal = a_normal;", "if (lit() < 0.0) discard;"),
        ("split(Corner(p, a_normal), p, v_normal);", "gl_FragColor.rgb += v_normal;"),
    ] {
        let error = with_normal(vertex, fragment).load(game.cx()).expect_err(vertex);
        assert_mentions(&error, &["v:1", "a_normal", "3D mesh"]);
    }
}

/// The bytes of a `uint` expression of the uniforms `v` and `bits`, for each of `inputs`.
fn evaluate(expression: &str, inputs: &[([f32; 4], u32)]) -> Vec<u32> {
    let text = format!(
        "uniform vec4 v; uniform uvec2 halves; uniform int byte;
        void main() {{ uint bits = halves.x | (halves.y << 16);
        gl_FragColor = vec4(float((({expression}) >> (8 * byte)) & 255u) / 255.0, 0, 0, 1); }}"
    );
    let picture = draw(|cx| {
        let program = from_text(cx, &text).program();
        for (x, (v, bits)) in (0..).zip(inputs) {
            for byte in 0..4 {
                let material = Material::new(&program);
                material.set("v", *v);
                material.set("halves", [(bits & 0xffff) as f32, (bits >> 16) as f32]);
                material.set("byte", byte);
                place(cx, &solid(1, 1, Color::WHITE), x, HEIGHT - 1 - byte).set_material(cx, &material);
            }
        }
        Ok(())
    });
    let word = |x| u32::from_le_bytes([0, 1, 2, 3].map(|y| picture.pixel(x, y).unwrap().to_bytes()[0]));
    (0..inputs.len() as u32).map(word).collect()
}

fn half_to_float(half: u32) -> f32 {
    let (exponent, mantissa) = ((half >> 10 & 31) as i32, (half & 1023) as f32 / 1024.0);
    let magnitude = match exponent {
        0 => mantissa * 2_f32.powi(-14),
        31 => f32::INFINITY,
        _ => (1.0 + mantissa) * 2_f32.powi(exponent - 15),
    };
    if half & 0x8000 == 0 { magnitude } else { -magnitude }
}

/// The nearest half float, or the even one of two, by trying them all.
fn float_to_half(value: f32) -> u32 {
    let value_of = |half| if half == 0x7c00 { 65536.0 } else { f64::from(half_to_float(half)) };
    let miss = |half: &u32| ((value_of(*half) - f64::from(value.abs())).abs().to_bits(), half % 2);
    (0..=0x7c00).min_by_key(miss).unwrap() | u32::from(value < 0.0) << 15
}

#[test]
fn half_floats_pack_and_unpack_to_the_bit() {
    let values = [0.0, 1.0, -2.5, 0.1, 1e-8, 4e-8, 3e-5, 6.103e-5, 1.000_488_3, 1.001_464_8, 65504.0, 65520.0, -1e9];
    let inputs = values.map(|value| ([value, -0.3, 0.0, 0.0], float_to_half(value) << 16 | 0x3555));
    let packed = values.map(|value| float_to_half(value) | float_to_half(-0.3) << 16);
    assert_eq!(evaluate("packHalf2x16(v.xy)", &inputs), packed);
    let unpacked = inputs.map(|(_, bits)| half_to_float(bits >> 16).to_bits());
    assert_eq!(evaluate("floatBitsToUint(unpackHalf2x16(bits).y)", &inputs), unpacked);
    assert_eq!(evaluate("floatBitsToUint(unpackHalf2x16(bits).x)", &inputs[..1]), [half_to_float(0x3555).to_bits()]);
}

#[test]
fn normalised_numbers_pack_and_unpack_as_glsl_es_says() {
    let inputs =
        [([0.2, -0.6, 7.0, -7.0], 0x8000_7fff), ([1.0, 0.0, -0.21, 0.81], 0x80ff_017f), ([-1.0; 4], 0x1234_fedc)];
    for (name, swizzle, is_signed) in
        [("Unorm2x16", "xy", false), ("Snorm2x16", "xy", true), ("Unorm4x8", "xyzw", false), ("Snorm4x8", "xyzw", true)]
    {
        let width = 32 / swizzle.len();
        let mask = (1_u32 << width) - 1;
        let scale = (mask >> u32::from(is_signed)) as f32;
        let least = if is_signed { -1.0 } else { 0.0 };
        let field = |value: f32| (value.clamp(least, 1.0) * scale).round() as i32 as u32 & mask;
        let packed = inputs.map(|(v, _)| (0..swizzle.len()).map(|i| field(v[i]) << (width * i)).sum::<u32>());
        assert_eq!(evaluate(&format!("pack{name}(v.{swizzle})"), &inputs), packed, "{name}");

        for index in 0..swizzle.len() {
            let words = evaluate(&format!("floatBitsToUint(unpack{name}(bits)[{index}])"), &inputs);
            for (word, (_, bits)) in words.into_iter().zip(inputs) {
                let field = bits >> (width * index) & mask;
                let number = field as f32 - if is_signed && field > mask / 2 { mask as f32 + 1.0 } else { 0.0 };
                assert!((f32::from_bits(word) - (number / scale).max(-1.0)).abs() < 1e-6, "{name} of {bits:#x}");
            }
        }
    }
}

#[derive(Clone, Debug)]
struct Number {
    glsl: String,
    value: f64,
    is_float: bool,
}

/// Expressions that mix integers and floats. Integer division shows a conversion that is made too early.
fn number() -> impl Strategy<Value = Number> {
    let leaf = (1..6, 0..4_usize).prop_map(|(value, form)| {
        let glsl = [format!("{value}"), format!("{value}.0"), format!("whole[{value}]"), format!("real({value}).y")];
        Number { glsl: glsl[form].clone(), value: f64::from(value), is_float: form % 2 == 1 }
    });
    leaf.prop_recursive(3, 8, 2, |inner| {
        (inner.clone(), inner, 0..7).prop_map(|(a, b, form)| {
            let is_float = a.is_float || b.is_float;
            let half = |value: f64| if is_float { value / 2.0 } else { (value / 2.0).floor() };
            let (x, y) = (&a.glsl, &b.glsl);
            let (glsl, value) = match form {
                0 => (format!("({x} + {y} * 2)"), a.value + b.value * 2.0),
                1 => (format!("(({x} + {y}) / 2)"), half(a.value + b.value)),
                2 => (format!("max({x}, {y})"), a.value.max(b.value)),
                3 => (format!("({x} < {y} ? {x} : {y})"), a.value.min(b.value)),
                4 => (format!("halved({x} + {y})"), half(a.value + b.value)),
                5 => (format!("abs(-{x} - {y})"), a.value + b.value),
                _ => return Number { glsl: format!("floor({x})"), value: a.value.floor(), is_float: true },
            };
            Number { glsl, value, is_float }
        })
    })
}

#[test]
fn integers_turn_into_floats_where_desktop_glsl_would_turn_them() {
    const HEAD: &str = "const int whole[6] = int[](0, 1, 2, 3, 4, 5); vec2 real(int i) { return ivec2(0, i); }
        int halved(int i) { return i / 2; } float halved(float x) { return x / 2; }";
    let game = std::cell::RefCell::new(empty_game());
    let layer = LayerColor::new(game.borrow_mut().cx_mut(), Color::WHITE);
    proptest!(seeded(48), |(Number { glsl, value, .. } in number())| {
        let game = &mut *game.borrow_mut();
        let material = material(game.cx(), HEAD, &format!("vec4({glsl} == {value:?}, 0, 0, 1)"));
        layer.set_material(game.cx_mut(), &material);
        prop_assert_eq!(game.capture().unwrap().pixel(0, 0).unwrap().to_bytes(), [255, 0, 0, 255]);
    });
}
