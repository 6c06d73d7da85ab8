//! The built-in chunks, and the search for a user's included files.

use crate::support::*;
use husk2d::Program;

fn holds(declarations: &str, condition: &str) -> bool {
    let near = "#define NEAR(a, b) (distance(a, b) < 0.0001)";
    shade(|cx| from_text(cx, &effect("", &format!("{near}\n{declarations}"), &format!("vec4({condition})"))))
        == [255; 4]
}

#[test]
fn each_chunk_gives_creators_results_under_its_old_and_new_names() {
    let cases: [(&[&str], &str); 7] = [
        (&["common", "common/common-define"], "NEAR(PI2, 4.0 * atan(1.0, 0.0)) && saturate(vec2(-1, 2)) == vec2(0, 1)"),
        (&["common-define"], "NEAR(lerp(2.0, 4.0, 0.25), 2.5) && NEAR(INV_PI4 * PI, 0.25) && equalf(1, 1.0)"),
        (
            &["gamma", "common/color/gamma"],
            "NEAR(SRGBToLinear(vec3(0.5)), vec3(0.25)) && NEAR(LinearToSRGB(0.04), 0.2)",
        ),
        (&["output", "legacy/output"], "CCFragOutput(vec4(0.25)) == vec4(0.25)"),
        (&["legacy/output-standard"], "NEAR(CCFragOutput(vec4(0.25)), vec4(0.5, 0.5, 0.5, 0.25))"),
        (&["unpack", "common/data/unpack"], "NEAR(unpackRGBE(packRGBE(vec3(3, 1, 0.5))), vec3(3, 1, 0.5))"),
        (&["packing", "common/data/packing"], "NEAR(unpackRGBAToDepth(packDepthToRGBA(0.37)), 0.37)"),
    ];
    for (names, condition) in cases {
        for name in names {
            assert!(holds(&format!("#include <{name}>"), condition), "{name}");
        }
    }
    assert!(!holds("#include <gamma>", "NEAR(LinearToSRGB(0.04), 0.04)"));
}

#[test]
fn every_chunk_compiles_alone() {
    let game = empty_game();
    let for_vertices = |name: &str| ["decode", "input", "vs"].iter().any(|part| name.contains(part));
    for chunk in husk2d_shaders::CHUNKS.iter().filter(|chunk| !chunk.name.contains('/')) {
        let (name, whole_stage) = (chunk.name, chunk.source.contains("gl_Position") || chunk.source.contains("vert()"));
        let own = if whole_stage { "" } else { "vec4 vert() { return vec4(0); }" };
        let (vertex, fragment) = if for_vertices(name) { (name, "cc-global") } else { ("cc-global", name) };
        let entry = if name == "vs" { "main" } else { "vert" };
        let text = format!(
            "CCEffect %{{ techniques: [{{ passes: [{{ vert: 'v:{entry}', frag: 'f:frag' }}] }}] }}%
            CCProgram v %{{\n#include <{vertex}>\n{own} }}% CCProgram f %{{\n#include <{fragment}>\nvec4 frag() {{ return vec4(1); }} }}%"
        );
        assert_eq!(Program::from_text(game.cx(), &text).err().map(|error| error.to_string()), None, "{name}");
    }
}

#[test]
fn the_alpha_test_discards_only_below_its_threshold_and_only_when_on() {
    let tested = "#include <builtin/internal/alpha-test>\nvec4 tested(vec4 color) { ALPHA_TEST(color); return color; }";
    let text = effect("properties: { alphaThreshold: { value: 0.5 } }", tested, "tested(vec4(1, 1, 1, float(ALPHA)))");
    for (on, alpha, is_drawn) in [(false, 0.25, true), (true, 0.25, false), (true, 0.5, true)] {
        let source =
            husk2d::ProgramSource::text("e", &text).with_define("USE_ALPHA_TEST", on).with_define("ALPHA", alpha);
        assert_eq!(shade(|cx| husk2d::Material::new(&source.load(cx).unwrap()))[3] > 0, is_drawn);
    }
}

#[test]
fn an_effects_own_helpers_win_over_a_chunks() {
    let own = "#include <common>\nfloat lerp(float a) { return 7.0; }\nfloat saturate(float a) { return 8.0; }";
    assert!(holds(own, "lerp(0.0) == 7.0 && saturate(0.0) == 8.0 && saturate(vec2(3)) == vec2(1)"));
    assert!(holds("#include <common>\nfloat PI = 3.0, a; float lerp = 0.5;", "lerp(0.0, PI, lerp) == 1.5"));
    assert!(holds(
        "#include <sprite-common>\nvec3 position; vec4 color;",
        "SpriteVertexData(tint, tint).color == tint"
    ));
    assert!(holds("const float PI = 3.0;", "PI == 3.0"));
}

#[test]
fn the_users_chunks_are_found_beside_the_effect_and_in_a_chunks_folder_above() {
    let folder = Folder::new();
    folder.save("effects/parts/red.chunk", "#include \"./green\"\nconst float RED = 0.2;");
    folder.save("effects/parts/green.inc", "const float GREEN = 0.4;");
    folder.save("chunks/blue.chunk", "const float BLUE = 0.6;");
    let includes =
        "#include \"./parts/red.chunk\"\n#include <parts/green>\n#include <blue>\n#if 0\n#include <gone>\n#endif";
    let path = folder.save("effects/mix.effect", effect("", includes, "vec4(RED, GREEN, BLUE, 1)"));
    assert_eq!(shade(|cx| husk2d::Material::new(&Program::load_file(cx, path).unwrap())), [51, 102, 153, 255]);
}

#[test]
fn the_texture_macros_answer_to_their_old_names_too() {
    for (name, alpha) in [("CCTexture", 0.0), ("CCTexture2D", 0.0), ("CCTextureRGB", 1.0), ("CCTexture2DRGB", 1.0)] {
        let text = effect(
            "properties: { image: { value: empty } }",
            &format!(
                "#include <texture>\nuniform sampler2D image; vec4 read() {{ vec4 c = vec4(1); {name}(image, uv, c) return c; }}"
            ),
            &format!("vec4(read() == vec4(0, 0, 0, {alpha:?}))"),
        );
        assert_eq!(shade(|cx| from_text(cx, &text)), [255; 4], "{name}");
    }
}
