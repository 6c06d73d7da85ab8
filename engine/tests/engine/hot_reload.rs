use crate::picture::Picture;
use crate::support::*;
use husk2d::{Color, Ctx, Headless, LayerColor, Material, Program, Result, SceneFile, Texture};
use serde_json::json;
use std::path::Path;

fn live(scene: impl FnOnce(&mut Ctx) -> Result) -> Headless {
    let reloading = |cx: &mut Ctx| {
        cx.set_hot_reload(true);
        scene(cx)
    };
    Headless::new(config(), reloading).unwrap()
}

fn filled_by(shader: &Path) -> (Headless, Material) {
    let mut game = live(|_| Ok(()));
    let material = Material::new(&Program::load_file(game.cx(), shader).unwrap());
    LayerColor::new(game.cx_mut(), Color::WHITE).set_material(game.cx_mut(), &material);
    (game, material)
}

fn poll_twice(game: &mut Headless) {
    (0..2).for_each(|_| game.step(0.1).unwrap());
}

fn color_after_reload(game: &mut Headless) -> Color {
    poll_twice(game);
    game.capture().unwrap().pixel(0, 0).unwrap()
}

fn errors(game: &Headless) -> Vec<String> {
    game.cx().reload_errors().map(ToString::to_string).collect()
}

fn shader(declarations: &str, color: &str) -> String {
    format!("{declarations}\nvoid main() {{ gl_FragColor = vec4({color}, 1); }}")
}

#[test]
fn a_saved_shader_shows_with_the_values_it_had_however_it_was_saved() {
    let folder = Folder::new();
    let path = folder.save("a.fsh", shader("uniform float u;", "u, 0, 0"));
    let (mut game, material) = filled_by(&path);
    material.set("u", 1.0);
    assert_eq!(color_after_reload(&mut game), Color::RED);

    std::fs::write(&path, shader("uniform float before, u;", "before, u, 0")).unwrap();
    assert_eq!(color_after_reload(&mut game), Color::GREEN);
    folder.save("a.fsh", shader("", "1, 1, 1"));
    assert_eq!(color_after_reload(&mut game), Color::WHITE);

    std::fs::remove_file(&path).unwrap();
    assert_eq!((color_after_reload(&mut game), errors(&game).len()), (Color::WHITE, 1));
    folder.save("a.fsh", shader("uniform vec2 u;", "0, u.y, u.x"));
    assert_eq!((color_after_reload(&mut game), errors(&game).len()), (Color::BLUE, 0));
}

#[test]
fn a_broken_save_keeps_the_picture_and_is_listed_as_an_error_until_it_is_fixed() {
    let folder = Folder::new();
    let (mut game, _) = filled_by(&folder.save("a.fsh", shader("", "1, 0, 0")));
    for broken in [shader("", "misspelt"), shader("", "(")] {
        folder.save("a.fsh", broken);
        assert_eq!(color_after_reload(&mut game), Color::RED);
        assert!(matches!(&errors(&game)[..], [only] if only.contains("a.fsh:2")), "{:?}", errors(&game));
    }
    folder.save("a.fsh", shader("", "0, 1, 0"));
    assert_eq!((color_after_reload(&mut game), errors(&game).len()), (Color::GREEN, 0));
}

#[test]
fn a_save_in_progress_is_left_to_finish() {
    let (folder, text) = (Folder::new(), shader("", "0, 1, 0"));
    let path = folder.save("a.fsh", shader("", "1, 0, 0"));
    let (mut game, _) = filled_by(&path);
    for written in [0, 10, 20] {
        std::fs::write(&path, &text[..written]).unwrap();
        game.step(0.1).unwrap();
        assert_eq!(errors(&game), [""; 0]);
    }
    folder.save("a.fsh", text);
    assert_eq!(color_after_reload(&mut game), Color::GREEN);
}

#[test]
fn nothing_reloads_while_it_is_off() {
    let folder = Folder::new();
    let (mut game, _) = filled_by(&folder.save("a.fsh", shader("", "1, 0, 0")));
    game.cx_mut().set_hot_reload(false);
    folder.save("a.fsh", shader("", "0, 1, 0"));
    assert_eq!(color_after_reload(&mut game), Color::RED);
    game.cx_mut().set_hot_reload(true);
    assert_eq!(color_after_reload(&mut game), Color::GREEN);
}

#[test]
fn an_effect_follows_its_defaults_and_its_chunks_even_one_not_yet_written() {
    let folder = Folder::new();
    let text = |chunk: &str, green: u8| {
        let declarations = format!("#include \"./{chunk}\"\nuniform B {{ float green; }};");
        effect(&format!("properties: {{ green: {{ value: {green} }} }}"), &declarations, "vec4(RED, green, 0, 1)")
    };
    folder.save("old.chunk", "const float RED = 0.0;");
    let (mut game, _) = filled_by(&folder.save("a.effect", text("old", 0)));
    folder.save("old.chunk", "const float RED = 1.0;");
    assert_eq!(color_after_reload(&mut game), Color::RED);
    folder.save("a.effect", text("new", 1));
    assert_eq!((color_after_reload(&mut game), errors(&game).len()), (Color::RED, 1));
    folder.save("chunks/new.chunk", "const float RED = 1.0;");
    assert_eq!((color_after_reload(&mut game), errors(&game).len()), (Color::YELLOW, 0));
}

#[test]
fn a_saved_image_shows_at_its_new_size_and_a_damaged_one_does_not() {
    let (folder, larger) = (Folder::new(), noise(9, 7, 2));
    let path = folder.path("a.png");
    noise(4, 4, 1).save_png(&path).unwrap();
    let mut game = live(|cx| Texture::load(cx, &path).map(|texture| _ = place_frame(cx, texture, 3, 2)));
    game.draw().unwrap();
    larger.save_png(&path).unwrap();
    for failures in [0, 1] {
        poll_twice(&mut game);
        black().paste(&Picture::of(&larger), 3, 2).assert_is(&game.capture().unwrap());
        assert_eq!(errors(&game).len(), failures);
        folder.save("a.png", "not a picture");
    }
}

#[test]
fn a_live_scene_is_built_again_and_waits_for_a_file_that_it_lacks() {
    let folder = Folder::new();
    let scene =
        |node| json!({"size": [WIDTH, HEIGHT], "nodes": [node], "cameras": [{"clear": "#0000ff"}, {}]}).to_string();
    let path = folder.save("scene.json", scene(json!({"type": "layer_color", "color": "#ff0000"})));
    let mut game = live(|cx| SceneFile::build_live(cx, &path).map(drop));
    let nodes = |game: &Headless| game.cx().root().children(game.cx()).len();
    let at_first = nodes(&game);

    folder.save("scene.json", scene(json!({})));
    assert_eq!(color_after_reload(&mut game), Color::BLUE);
    for broken in ["{".to_owned(), scene(json!({"type": "layer_color", "material": {"shader": "new.fsh"}}))] {
        folder.save("scene.json", broken);
        assert_eq!((color_after_reload(&mut game), errors(&game).len()), (Color::BLUE, 1));
    }
    folder.save("new.fsh", shader("", "0, 1, 0"));
    assert_eq!((color_after_reload(&mut game), errors(&game).len(), nodes(&game)), (Color::GREEN, 0, at_first));
}

#[test]
fn a_scene_that_does_not_fit_its_shader_is_fixed_by_saving_the_shader() {
    let folder = Folder::new();
    let scene = |value| {
        let fill = json!({"type": "layer_color", "material": {"shader": "a.fsh", "uniforms": {"u": value}}});
        json!({"size": [WIDTH, HEIGHT], "nodes": [fill]}).to_string()
    };
    folder.save("a.fsh", shader("uniform float u;", "u, 0, 0"));
    let mut game = live(|cx| SceneFile::build_live(cx, folder.save("scene.json", scene(json!(1)))).map(drop));
    folder.save("scene.json", scene(json!([0, 1])));
    assert_eq!((color_after_reload(&mut game), errors(&game).len()), (Color::RED, 1));
    folder.save("a.fsh", shader("uniform vec2 u;", "u, 0"));
    assert_eq!((color_after_reload(&mut game), errors(&game).len()), (Color::GREEN, 0));
}
