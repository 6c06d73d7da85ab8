use crate::support::*;
use husk2d::{Color, Error, ErrorKind, Node, Result, SceneFile};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::cell::RefCell;

fn build(text: &str) -> Result {
    SceneFile::from_text("level.json", text)?.build(empty_game().cx_mut())
}

fn refusal(rest: &str) -> Error {
    build(&format!("{{\"size\": [8, 8],\n{rest}}}")).unwrap_err()
}

#[test]
fn an_error_names_the_file_the_line_the_key_and_the_cause() {
    let cases: &[(&str, &[&str])] = &[
        (r#""nodes": [}"#, &["not valid JSON"]),
        ("\"size\": [4, 4],\n\"nodes\": []\n", &["`size` stands twice"]),
        (r#""version": 2, "new": 1"#, &["version", "2 is newer"]),
        (r##""clear": "#12345""##, &["clear", "#12345"]),
        (r#""nodes": {}"#, &["nodes", "expected a list, found an object"]),
        (r#""nodes": [{}, {"positon": [1, 2]}]"#, &["nodes[1].positon", "did you mean `position`"]),
        (r#""nodes": [{"children": [{"position": [1]}]}]"#, &["nodes[0].children[0].position", "[x, y]"]),
        (r#""nodes": [{"image": "a.png"}]"#, &["image", r#""type": "sprite""#]),
        (r#""nodes": [{"type": "sprit"}]"#, &["sprit", "`sprite`"]),
        (r#""nodes": [{"type": "精灵图片节点"}]"#, &["the choices are node, layer"]),
        (r#""nodes": [{"type": "sprite"}]"#, &["`image` or `render_texture`"]),
        (r#""nodes": [{"type": "sprite", "image": "gone.png"}]"#, &["image", "gone.png"]),
        (r#""nodes": [{"opacity": 255}]"#, &["opacity", "0 to 1", "255"]),
        (r#""nodes": [{"rotation": 1e300}]"#, &["rotation", "1e300"]),
        (r#""nodes": [{"z": 1.5}]"#, &["z", "whole number"]),
        (r#""nodes": [{"size": [-1, 2]}]"#, &["size", "negative"]),
        (r#""layers": ["OUTLINE"], "nodes": [{"layer": "OUTLNE"}]"#, &["OUTLNE", "`OUTLINE`"]),
        (r#""cameras": [{"target": "nowhere"}]"#, &["target", "nowhere"]),
        (r#""nodes": [{"outline": 3}]"#, &["outline", "expected an object"]),
        (r#""nodes": [{"outline": {}}]"#, &["outline", "`width` is missing"]),
        (r#""nodes": [{"outline": {"width": -1}}]"#, &["outline.width", "-1"]),
        (r#""nodes": [{"outline": {"width": 1, "placement": "centre"}}]"#, &["centre", "`center`"]),
        (r#""nodes": [{"outline": {"width": 1, "threshold": 128}}]"#, &["outline.threshold", "0 to 1"]),
        (r#""nodes": [{"outline": [{"width": 1}, 2]}]"#, &["outline[1]", "expected an object"]),
        (r#""nodes": [{"outline": [{}, {}, {}, {}, {}, {}, {}, {}, {}]}]"#, &["outline", "9 outlines", "limit of 8"]),
        (r#""nodes": [{"outline": {"width": 1, "offset": 3}}]"#, &["outline.offset", "[x, y]"]),
        (r#""nodes": [{"outline": {"width": 1, "material": {}}}]"#, &["outline.material", "`shader` is missing"]),
        (r#""cameras": [{"outline": [{"width": 1, "offset": [0, -600]}]}]"#, &["outline[0].offset", "512"]),
        (r#""cameras": [{"outline": {"width": 513}}]"#, &["cameras[0].outline.width", "limit of 512"]),
        (r#""cameras": [{"zoom": 0}]"#, &["zoom", "above 0"]),
        (r#""cameras": [{"viewport": [0, 0, 640, 360]}]"#, &["viewport", "fractions"]),
        (r#""cameras": [{"post": [{}]}]"#, &["post[0]", "`shader` is missing"]),
        (r#""render_textures": {"big": {"size": [20000, 1]}}"#, &["big.size", "16384"]),
        (
            r#""nodes": [{"material": {"shader": "builtin:ring-outline", "uniforms": {"outlineSize": [1, 2]}}}]"#,
            &["uniforms.outlineSize", "float"],
        ),
    ];
    for (rest, parts) in cases {
        let error = refusal(rest);
        assert_mentions(&error, &["level.json:2: "]);
        assert_mentions(&error, parts);
    }
}

#[test]
fn nodes_nest_32_deep_and_no_deeper() {
    let nested = |depth| {
        format!(r#"{{"size": [8, 8], "nodes": [{}{}]}}"#, r#"{"children": ["#.repeat(depth), "]}".repeat(depth))
    };
    build(&nested(32)).unwrap();
    for depth in [33, 50_000] {
        let error = build(&nested(depth)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert_mentions(&error, &["limit of 32"]);
    }
}

#[test]
fn too_many_nodes_are_refused_before_the_rest_is_read() {
    let family = format!(r#"{{"children": [{}{{}}]}},"#, "{},".repeat(999));
    let error = build(&format!(r#"{{"nodes": [{}"#, family.repeat(2000))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_mentions(&error, &["level.json:1", "2000000 nodes"]);
}

#[test]
fn a_file_that_is_too_large_or_not_text_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_mentions(&SceneFile::open(&file).unwrap_err(), &["empty"]);
    std::fs::write(&file, b"{\"size\": [8, 8], \"layers\": [\"caf\xe9\"]}").unwrap();
    assert_mentions(&SceneFile::open(&file).unwrap_err(), &["UTF-8"]);
    file.as_file().set_len((64 << 20) + 1).unwrap();
    assert_mentions(&SceneFile::open(&file).unwrap_err(), &["64 MiB"]);
}

#[test]
fn a_failed_build_leaves_the_scene_as_it_was() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    Node::new(cx);
    let before = cx.root().descendants(cx);
    let text =
        r##"{"size": [8, 8], "cameras": [{"clear": "#ff0000"}], "nodes": [{"z": -1}, {"children": [{"z": "top"}]}]}"##;
    assert!(SceneFile::from_text("level.json", text).unwrap().build(cx).is_err());
    assert_eq!((cx.root().descendants(cx), cx.camera().clear_color(cx)), (before, Some(Color::BLACK)));
}

fn any_value() -> impl Strategy<Value = Value> {
    let keys = "type name position rotation scale skew anchor size z visible color opacity layer material children \
        render_texture rect filter direction shader uniforms outlineSize zoom viewport target post visibility clear";
    let words = "sprite layer_color layer_gradient map DEFAULT #ff000080 builtin:ring-outline nearest \u{1b}[2J";
    let pick = |list: &str| prop::sample::select(list.split(' ').map(str::to_owned).collect::<Vec<_>>());
    let number = prop::sample::select(vec![0.0, 1.0, -1.0, 0.5, 3.0, 1e30, -1e30, 1e300, 1e-40]).prop_map(Value::from);
    let leaf =
        prop_oneof![Just(Value::Null), any::<bool>().prop_map(Value::from), number, pick(words).prop_map(Value::from)];
    let object = move |inner| prop::collection::vec((pick(keys), inner), 0..3).prop_map(Value::from_iter);
    let list = |inner| prop::collection::vec(inner, 0..5).prop_map(Value::Array);
    object(leaf.prop_recursive(3, 16, 4, move |inner| prop_oneof![list(inner.clone()), object(inner)]).boxed())
}

#[test]
fn any_node_or_camera_draws_or_gives_a_plain_error_with_a_line() {
    let game = RefCell::new(empty_game());
    proptest!(seeded(1024), |(value in any_value(), list in prop::sample::select(vec!["nodes", "cameras"]))| {
        let mut game = game.borrow_mut();
        let scene = json!({"size": [8, 8], "render_textures": {"map": {}}, list: [value]});
        match SceneFile::from_text("level.json", &format!("{scene:#}")).unwrap().build(game.cx_mut()) {
            Ok(()) => game.draw().unwrap(),
            Err(error) => prop_assert!(error.line() > Some(1) && !error.to_string().contains('\u{1b}'), "{error}"),
        }
        game.cx().root().remove_children(game.cx_mut());
        game.step(0.0).unwrap();
    });
}
