//! What the first release promised. Nothing in `released/version-1` may change, and no assertion here may weaken.

use crate::support::{Folder, config};
use husk2d::glam::Vec2;
use husk2d::*;
use serde::{Deserialize, Serialize};

const VERSION_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engine/released/version-1");

fn scene_after_a_second() -> Headless {
    let file = SceneFile::open(format!("{VERSION_1}/scene.json")).unwrap();
    let mut game = Headless::new(file.config(), |cx| file.build(cx)).unwrap();
    game.advance_to(1.0).unwrap();
    game
}

#[test]
fn a_scene_of_version_1_draws_the_same() {
    let picture = scene_after_a_second().capture().unwrap();
    for (what, [x, y], expected) in [
        ("a flipped image", [1, 1], [0, 255, 0]),
        ("a part of an image", [12, 4], [0, 0, 255]),
        ("a sheet's frame", [20, 4], [0, 255, 0]),
        ("a render texture's viewport", [26, 2], [255, 255, 0]),
        ("the rest of that texture", [35, 4], [0, 0, 0]),
        ("a map's top row", [41, 6], [0, 255, 0]),
        ("its bottom row", [41, 1], [0, 0, 255]),
        ("a shader's uniforms", [52, 4], [192, 128, 64]),
        ("an effect's technique", [60, 4], [0, 255, 255]),
        ("a post pass", [68, 4], [255, 128, 0]),
        ("a gradient, at 2.5 of 8", [74, 4], [80, 0, 0]),
        ("an outline", [91, 4], [255, 255, 0]),
        ("the clear colour, where a hidden layer is", [23, 30], [0, 0, 0]),
    ] {
        let drawn = picture.pixel(x, 31 - y).unwrap().to_bytes();
        assert!(drawn.iter().zip(expected).all(|(drawn, wanted)| drawn.abs_diff(wanted) <= 1), "{what}: {drawn:?}");
    }
}

#[test]
fn a_scene_of_version_1_has_the_same_properties() {
    let game = scene_after_a_second();
    let cx = game.cx();
    let find = |name| cx.root().find(cx, name).unwrap();

    let it = find("placed");
    let pairs = [it.position(cx), it.scale(cx), it.skew(cx), it.anchor(cx), it.size(cx)].map(<[f32; 2]>::from);
    assert_eq!(pairs, [[5.0, 6.0], [2.0, -3.0], [8.0, 9.0], [0.0, 1.0], [10.0, 11.0]]);
    assert_eq!((it.rotation(cx), it.z(cx), it.opacity(cx), it.color(cx).to_bytes()), (7.0, -2, 0.25, [0, 0, 255, 128]));
    assert!(!it.is_visible(cx) && !it.cascades_opacity(cx));
    let outline =
        Outline::new(5.0, Color::GREEN).with_placement(OutlinePlacement::Center).with_units(OutlineUnits::Screen);
    let outline = outline.with_threshold(0.25).with_softness(0.5).with_pixel_art(PixelArt::Diamond);
    assert_eq!(it.outline(cx), Some(outline.with_knockout(true).with_group(false)));

    let it = find("stamper").as_camera(cx).unwrap();
    assert_eq!((it.priority(cx), it.position(cx), it.zoom(cx), it.rotation(cx)), (-2, Vec2::new(3.0, 4.0), 2.0, 30.0));
    assert_eq!(it.outline(cx), Some(Outline::new(2.0, Color::WHITE)));

    let it = find("words").as_label(cx).unwrap();
    assert_eq!((it.text(cx), it.font_size(cx), it.wrap_width(cx)), ("1 狐", 8.0, Some(40.0)));
    assert_eq!((it.line_height(cx), it.letter_spacing(cx), it.align(cx)), (12.0, 2.0, Align::Right));
    assert_eq!(
        (it.vertical_align(cx), it.filter(cx), it.blend(cx)),
        (VerticalAlign::Bottom, Filter::Nearest, Blend::Screen)
    );
    assert_ne!(it.font(cx), Font::builtin(cx));

    let it = find("dots").as_particles(cx).unwrap();
    assert_eq!((it.seed(cx), it.emitter(cx).max_particles()), (7, 10));

    let it = find("actor").as_sprite(cx).unwrap();
    let others = Vec2::new(it.rotation(cx), it.opacity(cx));
    let acted = [it.position(cx), it.scale(cx), it.skew(cx), others];
    for (got, expected) in acted.into_iter().zip([[23.0, 33.0], [4.0, 6.0], [4.0, 5.0], [70.0, 0.75]]) {
        assert!(got.abs_diff_eq(expected.into(), 1e-3), "{got} is not {expected:?}");
    }
    assert_eq!((it.color(cx), it.frame(cx).rect()), (Color::RED, Some(Rect::new(0.0, 4.0, 4.0, 4.0))));
    assert!(it.is_visible(cx) && cx.root().find(cx, "gone").is_none());
}

#[test]
fn a_save_of_format_1_gives_back_the_engines_own_types() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Settings {
        spot: Vec2,
        room: Rect,
        reach: Circle,
        tint: Color,
        jump: Key,
        fire: MouseButton,
        dash: GamepadButton,
    }
    const SETTINGS: Save<Settings> = Save::new("settings");
    let expected = Settings {
        spot: Vec2::new(1.5, -2.0),
        room: Rect::new(1.0, 2.0, 3.0, 4.0),
        reach: Circle::new([5.0, 6.0], 7.0),
        tint: Color::new(1.0, 0.5, 0.25, 0.125),
        jump: Key::Space,
        fire: MouseButton::Right,
        dash: GamepadButton::South,
    };
    // A copy, because a save that fails to load is moved aside.
    let folder = Folder::new();
    folder.save("settings.json", std::fs::read(format!("{VERSION_1}/settings.json")).unwrap());
    let game = Headless::new(config().with_save_folder(folder.path("")), |_| Ok(())).unwrap();
    assert_eq!(SETTINGS.try_load(game.cx()).unwrap().as_ref(), Some(&expected));
    SETTINGS.store(game.cx(), &expected).unwrap();
    assert_eq!(SETTINGS.try_load(game.cx()).unwrap(), Some(expected));
}

/// A private field could take these away unseen, so the compiler checks them.
const _: () = {
    const fn crosses_threads<T: Send + Sync + Unpin>() {}
    crosses_threads::<(Error, Config, Assets, Image, SceneFile, Save<u32>, Event, Ease, Follow)>();
    crosses_threads::<(Node, Task, Voice, Figure, PlayOptions, SheetGrid, Property, Switch, TranslatedStage)>();
};
