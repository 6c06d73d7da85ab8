//! A newcomer's slips, and the words that lead to each one's fix.

use crate::support::*;
use husk2d::{Action, Color, Node, Program, Texture};
use std::cell::RefCell;

thread_local! {
    static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

struct Recorder;

impl log::Log for Recorder {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        WARNINGS.with_borrow_mut(|warnings| warnings.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

pub fn warnings_of(work: impl FnOnce()) -> Vec<String> {
    let _ = log::set_logger(&Recorder);
    log::set_max_level(log::LevelFilter::Warn);
    WARNINGS.take();
    work();
    WARNINGS.take()
}

#[test]
fn a_change_of_scene_that_is_lost_to_another_kind_gets_a_warning() {
    let mut game = empty_game();
    for _ in 0..2 {
        game.cx_mut().on_update(|(), cx| cx.push_scene(|_| Ok(())));
    }
    game.cx_mut().on_update(|(), cx| cx.pop_scene());
    assert_eq!(
        warnings_of(|| game.step(0.1).unwrap()),
        ["`pop_scene` is ignored, because another callback has called `push_scene` in this frame"]
    );
}

#[test]
fn a_bad_number_in_an_emitter_gets_a_warning() {
    let (game, folder) = (empty_game(), Folder::new());
    let keys = "<key>maxParticles</key><real>1</real><key>speed</key><real>1,5</real>";
    let path = folder.save("fx.plist", format!("<plist><dict>{keys}</dict></plist>"));
    assert_eq!(
        warnings_of(|| _ = husk2d::Emitter::load(game.cx(), &path).unwrap()),
        [format!("{}: `speed`: expected a number, found `1,5`; it is read as 1", path.display())]
    );
}

#[test]
fn a_slip_in_a_shader_gets_its_likely_fix() {
    let game = empty_game();
    for (text, advice) in [
        ("varying vec2 v_texcoord; void main() { gl_FragColor = v_texcoord.xyxy; }", "did you mean `v_texCoord`?"),
        ("void main() { gl_FragColor = CC_time; }", "did you mean `CC_Time`?"),
        ("void main() { gl_FragColor = texture2d(CC_Texture0, vec2(0)); }", "did you mean `texture2D`?"),
        ("void main() {\n float a = 1.0 // one\n\n vec4 b = vec4(a);\n gl_FragColor = b; }", "at the end of line 2?"),
        (&effect("", "\n#include <cc-globals>", "tint"), "did you mean `cc-global`?"),
        ("shaders/shine.fsh", "`Program::load_file`"),
    ] {
        assert_mentions(&Program::from_text(game.cx(), text).unwrap_err(), &[advice]);
    }
    let after_a_condition = Program::from_text(game.cx(), "void main() {\n if (true)\n = 1.0; }").unwrap_err();
    assert!(!after_a_condition.to_string().contains("missing"), "{after_a_condition}");
}

#[test]
fn a_misspelt_property_gets_a_warning_but_one_that_is_switched_off_does_not() {
    let (game, uniforms) = (empty_game(), "uniform B { vec4 glow; };\n#if MORE\nuniform C { vec4 glow2; };\n#endif");
    let warnings = |keys| from_text(game.cx(), &effect(keys, uniforms, "glow")).program().warnings();
    assert_eq!(warnings("properties: { glwo: {} }"), ["shader:2: no uniform is named `glwo`; did you mean `glow`?"]);
    assert_eq!(warnings("properties: { glow2: {}, leftOver: {} }"), [""; 0]);
}

#[test]
fn a_missing_file_says_where_it_was_looked_for() {
    let (game, folder) = (empty_game(), Folder::new());
    folder.save("art/hero.png", "");
    let refusal = |name| Texture::load(game.cx(), folder.path(name)).unwrap_err();
    assert_mentions(&refusal("art/heor.png"), &["heor.png", "it is not in", "did you mean `hero.png`?"]);
    assert_mentions(&refusal("pictures/hero.png"), &["there is no folder", "pictures"]);
}

#[test]
fn values_of_0_to_255_get_one_warning_and_an_overshoot_none() {
    let slips: [fn(&mut husk2d::Ctx, Node); 3] = [
        |cx, node| node.set_opacity(cx, 128.0),
        |cx, node| node.set_color(cx, Color::new(0.0, 128.0, 0.0, 255.0)),
        |cx, node| _ = node.run(cx, Action::fade_to(0.0, 128.0)),
    ];
    for slip in slips {
        let mut game = empty_game();
        let node = Node::new(game.cx_mut());
        assert_eq!(warnings_of(|| node.set_opacity(game.cx_mut(), 2.3)), [""; 0]);
        let warnings = warnings_of(|| {
            (0..2).for_each(|_| slip(game.cx_mut(), node));
            game.advance_by(0.1).unwrap();
        });
        assert!(matches!(&warnings[..], [only] if only.contains("128 counts as 1")), "{warnings:?}");
    }
}

#[test]
fn a_material_on_a_node_that_draws_nothing_gets_a_warning() {
    let mut game = empty_game();
    let cx = game.cx_mut();
    let (red, group, sprite) = (material(cx, "", "vec4(1)"), Node::new(cx), place(cx, &noise(2, 2, 1), 0, 0));
    assert_eq!(warnings_of(|| sprite.set_material(cx, &red)).len(), 0);
    assert_eq!(warnings_of(|| (0..2).for_each(|_| group.set_material(cx, &red))).len(), 1);
}

#[test]
#[should_panic = "the scene's state is a `()`, not a `u32`"]
fn asking_for_the_wrong_state_names_both() {
    empty_game().state::<u32>();
}
