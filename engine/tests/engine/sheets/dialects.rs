//! The JSON of Phaser 3 and of PixiJS.

use super::*;
use crate::advice::warnings_of;
use husk2d::{Insets, NineSlice, ProgressBar};

#[test]
fn a_phaser_multi_pack_cuts_each_frame_from_its_own_texture_and_survives_a_missing_one() {
    let art = noise(11, 8, 1);
    let folder = packed(&art, true);
    solid(32, 32, Color::BLUE).save_png(folder.path("blue.png")).unwrap();
    let page = |name| {
        format!(r#"{{"image": "{name}.png", "scale": 1, "frames": [{{"filename": "{name}", {ROTATED_JSON}}}]}}"#)
    };
    let file = format!(r#"{{"textures": [{}], "meta": {{}}}}"#, ["gone", "sheet", "blue"].map(page).join(","));
    assert_draws_as(&untrimmed(&art), &folder, &file, |_, _| {});

    let game = empty_game();
    let sheet = load(game.cx(), &folder, &file).unwrap();
    let blue = sheet.frame("blue").unwrap();
    assert_eq!(shown(20, |_| blue.clone(), |_, _| {}).pixel(8, 8), Some(Color::BLUE));
    assert_mentions(&sheet.frame("gone").unwrap_err(), &["sheet.plist", "gone.png"]);
    let reskinned = SpriteSheet::load_with_texture(game.cx(), folder.path("sheet.plist"), blue.texture());
    assert_mentions(&reskinned.unwrap_err(), &["one texture"]);
}

fn scaled(scale: &str) -> String {
    format!(r#"{{"frames": {{"hero.png": {{{ROTATED_JSON}}}}}, "meta": {{"scale": {scale}}}}}"#)
}

#[test]
fn pixis_scale_divides_a_frames_size() {
    let art = noise(11, 8, 1);
    let folder = packed(&art, true);
    for scale in ["0.5", r#""0.5""#] {
        let picture = shown(
            40,
            |cx| load(cx, &folder, scaled(scale)).unwrap().frames()[0].clone(),
            |cx, sprite| sprite.set_filter(cx, Filter::Nearest),
        );
        let doubled = Picture::of(&untrimmed(&art)).enlarged(2);
        Picture::filled(40, 40, Color::BLACK).paste(&doubled, 0, 4).assert_is(&picture);
    }
    let mut game = empty_game();
    let cx = game.cx_mut();
    let frame = load(cx, &folder, scaled("2")).unwrap().frame("hero.png").unwrap();
    assert_eq!([frame.size(cx), ProgressBar::new(cx, &frame).size(cx)], [Vec2::new(10.0, 8.0); 2]);
}

#[test]
fn a_nine_slices_corners_follow_the_scale() {
    let folder = packed(&noise(11, 8, 1), true);
    let panel = |scale: &str, size: [f32; 2], zoom: f32| {
        draw(|cx| {
            let panel = NineSlice::new(cx, load(cx, &folder, scaled(scale))?.frame("hero.png")?, Insets::all(6.0));
            panel.set_anchor(cx, [0.0, 0.0]);
            panel.set_size(cx, size);
            panel.set_scale(cx, zoom);
            Ok(())
        })
    };
    Picture::of(&panel("1", [24.0, 16.0], 2.0)).assert_is(&panel("0.5", [48.0, 32.0], 1.0));
}

#[test]
fn a_scale_that_is_not_applied_gets_a_warning() {
    let folder = packed(&noise(11, 8, 1), true);
    let game = empty_game();
    for (file, warning) in [
        (format!(r#"{{"textures": [{{"scale": 0.5, "frames": [{{{ROTATED_JSON}}}]}}]}}"#), "as in Phaser"),
        (format!(r#"{{"frames": [{{{ROTATED_JSON}}}], "meta": {{"scale": "0.5"}}}}"#), "as in Phaser"),
        (scaled("0"), "`scale`"),
        (scaled(r#""big""#), "`scale`"),
    ] {
        let warnings = warnings_of(|| {
            assert_eq!(load(game.cx(), &folder, file).unwrap().frames()[0].size(game.cx()), Vec2::new(20.0, 16.0));
        });
        assert!(matches!(&warnings[..], [only] if only.contains(warning)), "{warnings:?}");
    }
}

#[test]
fn pixis_animations_are_tags_and_a_missing_frame_points_to_the_other_packs() {
    let more = r#""animations": {"walk": ["c", "a", "c"], "far": ["a", "z"], "odd": 3},
        "meta": {"related_multi_packs": ["sheet-1.json"], "#;
    let file = strip(&["a", "b", "c"], "").replace(r#""meta": {"#, more);
    let sheet = load(empty_game().cx(), &packed(&noise(11, 8, 1), false), file).unwrap();
    assert_eq!(columns(&sheet.tagged_animation("walk").unwrap()), [2.0, 0.0, 2.0]);
    assert_mentions(&sheet.tagged_animation("far").unwrap_err(), &["`far`", "`z`"]);
    assert_mentions(&sheet.tagged_animation("odd").unwrap_err(), &["`odd`", "expected a sequence"]);
    assert_mentions(&sheet.frame("z").unwrap_err(), &["sheet-1.json"]);
}
