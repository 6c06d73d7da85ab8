//! A bad shader is refused with its own file, its line and the cause.

use crate::support::*;
use husk2d::{Assets, Error, ErrorKind, Program, ProgramSource};

fn refusal(text: &str) -> Error {
    Program::from_text(empty_game().cx(), text).expect_err(text)
}

#[test]
fn a_fault_in_an_effect_shows_its_own_line_whoever_finds_it() {
    let plain = effect("", "", "tint");
    for (text, line, cause) in [
        (effect("", "\n\nvec4 typo() { return misspelt; }", "typo()"), 7, "misspelt"),
        (effect("", "#pragma define TWICE(x) \\\n (x + x)", "TWICE(misspelt)"), 7, "misspelt"),
        (effect("", "\n#include <nowhere>", "tint"), 6, "`nowhere` is not found"),
        (effect("", "\n#if 1", "tint"), 6, "no #endif"),
        (effect("properties: { a: [ }", "", "tint"), 2, "YAML is malformed"),
        (effect("frag: again", "", "tint"), 2, "stands twice"),
        (effect("properties: { a: { target: u.z } }", "uniform B { vec2 u; };", "u.xyxy"), 2, "no part `.z`"),
        (plain.replace("paint:shade", "paint:shad"), 2, "no `shad` function"),
        (plain.replace("paint:shade", "pain:shade"), 2, "did you mean `paint`"),
        (plain.replace("vec4 shade", "void shade"), 2, "must return a vec4"),
        (plain.replace("1.0); } }%", "1.0); }"), 3, "no closing `}%`"),
        (plain.trim_end_matches("}%").to_owned(), 4, "no closing `}%`"),
    ] {
        let error = refusal(&text);
        assert_eq!(error.line(), Some(line), "{error}");
        assert_mentions(&error, &[cause, &text.lines().nth(line as usize - 1).unwrap().trim()[..5]]);
    }
}

#[test]
fn a_fault_in_a_chunk_names_the_chunk_and_who_included_it() {
    let folder = Folder::new();
    let inner = folder.save("inner.chunk", "\u{feff}// 注释\r\nvec4 typo() {\r\n  return misspelt;\r\n}");
    folder.save("outer.chunk", "\n#include \"./inner\"");
    let path = folder.save("main.effect", effect("", "#include \"./outer\"", "typo()"));
    let error = Program::load_file(empty_game().cx(), path).unwrap_err();
    assert_eq!(
        (error.file().map(|file| file.canonicalize().unwrap()), error.line()),
        (inner.canonicalize().ok(), Some(3))
    );
    assert_mentions(&error, &["return misspelt;", "outer.chunk:2", "main.effect:5"]);
}

#[test]
fn a_fault_in_a_string_shows_the_hosts_line() {
    for text in [
        "const char* frag =\n\"void main() {\\n\\n\\n\"\n\"gl_FragColor = misspelt; }\";",
        "const char* frag = STRINGIFY(\nvoid main() { // no line break survives\ngl_FragColor = misspelt; }\n);",
        "var frag = \"\\n\\\nvoid main() {\\n\\\ngl_FragColor = misspelt; }\";",
        "\nmodule.exports = `void main() {\ngl_FragColor = misspelt; }`;",
    ] {
        assert_mentions(&refusal(text), &["shader:3", "gl_FragColor = misspelt;"]);
    }
}

#[test]
fn what_a_2d_engine_cannot_draw_is_refused_with_the_reason() {
    let needing = |attribute: &str| {
        effect("", "", "tint")
            .replace("in vec4 a_color;", &format!("in vec4 {attribute};"))
            .replace("a_color", attribute)
    };
    for (text, reason) in [
        (effect("", "#include <legacy/shading-standard-base>", "tint"), "3D lighting"),
        (effect("", "#include <cc-skinning>", "tint"), "skinned"),
        (effect("", "", "cc_mainLitColor"), "3D lighting"),
        (
            effect("", "#pragma rate depthTex pass\nuniform sampler2D depthTex;", "texture(depthTex, uv)"),
            "depth buffer",
        ),
        (effect("", "uniform samplerCube sky;", "texture(sky, uv.xyx)"), "samplerCube"),
        (effect("", "", "tint").replace("in vec4 a_color", "in ivec4 a_color"), "`a_color` holds floats"),
        ("out uvec4 color; void main() { color++; }".to_owned(), "cannot be `uvec4`"),
        (needing("a_normal"), "3D mesh"),
        (needing("a_weights"), "skinned mesh"),
        (needing("a_dark"), "custom assembler"),
        (["`void main() { gl_FragColor = vec4(1); }`"; 2].join(";\n"), "a second fragment shader"),
    ] {
        assert_mentions(&refusal(&text), &[reason, "shader:"]);
    }
    let technique = ProgramSource::text("e", &effect("", "", "tint")).with_technique("opaque");
    assert_mentions(&technique.translate(&Assets::default()).unwrap_err(), &["no technique `opaque`"]);
}

#[test]
fn an_include_cycle_is_refused() {
    let folder = Folder::new();
    folder.save("a.chunk", "#include \"./b\"");
    folder.save("b.chunk", "#include \"./sub/../a.chunk\"");
    folder.save("sub/keep", "");
    let path = folder.save("main.effect", effect("", "#include <a>", "tint"));
    assert_mentions(&Program::load_file(empty_game().cx(), path).unwrap_err(), &["cycle", "b.chunk:1"]);
    assert_mentions(&refusal(&effect("", "#include <paint>", "tint")), &["cycle", "shader:5"]);
}

#[test]
fn an_effect_that_would_blow_up_is_refused() {
    let aliases: String = (0..30).map(|level| format!("a{}: &a{0} [*a{level}, *a{level}], ", level + 1)).collect();
    let doubling: String = (0..60).map(|level| format!("#pragma define M{} M{level} M{level}\n", level + 1)).collect();
    let (long, keys) = ("a".repeat(500_000), String::from_iter((0..99).map(|key| format!("p{key}: 1, "))));
    let calls: String =
        (0..30).map(|level| format!("vec4 f{}() {{ return f{level}() + f{level}(); }}", level + 1)).collect();
    let pass = "{ vert: 'corner:place', frag: 'paint:shade' }, ";
    for (text, limit) in [
        (effect(&format!("a0: &a0 1, {aliases}"), "", "tint"), "100000 values"),
        (effect(&format!("a: {}{}", "[".repeat(100), "]".repeat(100)), "", "tint"), "32 deep"),
        (effect(&format!("a: &a {long}, b: [{}]", "*a, ".repeat(99)), "", "tint"), "100000 values"),
        (effect(&format!("properties: {{ {keys} __metadata__: {{ value: {long} }} }}"), "", "tint"), "100000 values"),
        (effect("", &format!("vec4 f0() {{ return tint; }} {calls}"), "f30()"), "limit of 10000"),
        (effect("", &doubling, "M60"), "4 MiB"),
        (
            effect(
                "",
                "uniform sampler2D s[9]; int i;",
                &format!("{}uv{}", "texture(s[i], ".repeat(9), ").xy".repeat(9)),
            ),
            "too many samplers",
        ),
        (effect("", "#pragma for i in range(0, 2000000000)\n#pragma endFor", "tint"), "4 MiB"),
        (
            effect("", &format!("#pragma for i in range(0, 1)\na{}\n#pragma endFor", "{i}".repeat(9000)), "tint"),
            "4 MiB",
        ),
        (effect("", &format!("uniform sampler2D {long}[1000];"), "tint"), "1024 characters"),
        (effect("", "uniform mat4 a[4096], b[4096], c[4096], d[4096], e[4096];", "tint"), "262144 numbers"),
        (effect("", &"#include <gone>\n".repeat(600), "tint"), "512 includes"),
        (effect("", "", "tint").replace("passes: [", &format!("passes: [{}", pass.repeat(16))), "limit of 16"),
    ] {
        assert_mentions(&refusal(&text), &[limit]);
    }
}

#[test]
fn text_past_the_size_limit_is_refused() {
    let error = refusal(&" ".repeat(husk2d::limits::SHADER_BYTES + 1));
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_mentions(&error, &["shader:", "1 MiB"]);
    let define = ProgramSource::text("a", "void main() {}").with_define("LONG", "+".repeat(13 << 20).as_str());
    assert_eq!(define.translate(&Assets::default()).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn included_comments_count_towards_the_expanded_size() {
    let folder = Folder::new();
    let include = |index| {
        folder.save(&format!("{index}.glsl"), format!("//{}", " ".repeat(1_000_000)));
        format!("#include \"{index}.glsl\"\n")
    };
    let shader = folder.save("all.fsh", String::from_iter((0..13).map(include)));
    assert_mentions(&ProgramSource::file(shader).translate(&Assets::default()).unwrap_err(), &["all.fsh:13", "4 MiB"]);
}
