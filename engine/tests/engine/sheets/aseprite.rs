//! Aseprite's exports that leave frames out, or pad them.

use super::*;
use crate::advice::warnings_of;

/// Loads frames with these names, and tags `idle` and `run` with these ranges.
fn export(version: &str, names: &[&str], [idle, run]: [[i32; 2]; 2]) -> SpriteSheet {
    let tag = |name, [from, to]: [i32; 2]| format!(r#"{{"name": "{name}", "from": {from}, "to": {to}}}"#);
    let file = strip(names, &[tag("idle", idle), tag("run", run)].join(","))
        .replace(r#""frameTags""#, &format!(r#""version": "{version}", "frameTags""#));
    load(empty_game().cx(), &packed(&noise(11, 8, 1), false), file).unwrap()
}

fn tagged(sheet: &SpriteSheet) -> [Option<Vec<f32>>; 2] {
    ["idle", "run"].map(|tag| sheet.tagged_animation(tag).ok().map(|animation| columns(&animation)))
}

#[test]
fn an_export_of_one_tag_plays_that_tag_and_no_other() {
    let sheet = export("1.3.7", &["imp #run 0.ase", "imp #run 1.ase", "imp #run 2.ase"], [[0, 1], [2, 4]]);
    assert_eq!(tagged(&sheet), [None, Some(vec![0.0, 1.0, 2.0])]);
    assert_mentions(&sheet.tagged_animation("idle").unwrap_err(), &["sheet.plist", "`idle`", "0 to 1", "export"]);
}

#[test]
fn split_tags_find_their_frames_without_the_untagged_ones() {
    let sheet = export("1.3.7", &["imp #idle.ase", "imp #run 0.ase", "imp #run 1.ase"], [[1, 1], [4, 5]]);
    assert_eq!(tagged(&sheet), [Some(vec![0.0]), Some(vec![1.0, 2.0])]);
}

#[test]
fn tags_skip_the_frames_that_ignore_empty_left_out() {
    let expected = [Some(vec![0.0, 1.0]), Some(vec![2.0])];
    let names = ["imp 0.ase", "imp 2.ase", "imp 3.ase", "imp 4.ase"];
    assert_eq!(tagged(&export("1.3.7", &names[..3], [[0, 2], [3, 3]])), expected);
    assert_eq!(tagged(&export("1.2.40-x64", &names, [[0, 2], [3, 3]])), expected);
    // Older versions adjusted the tags themselves.
    assert_eq!(tagged(&export("1.2.25-x64", &names, [[0, 1], [2, 2]])), expected);
    let emptied = export("", &["imp 1.ase", "imp 3.ase"], [[0, -1], [0, 1]]);
    assert_eq!(tagged(&emptied), [None, Some(vec![0.0, 1.0])]);
}

#[test]
fn a_whole_export_that_counts_from_1_keeps_its_tags() {
    let sheet = export("1.3.7", &["imp 1.ase", "imp 2.ase", "imp 3.ase"], [[0, 0], [1, 2]]);
    assert_eq!(tagged(&sheet), [Some(vec![0.0]), Some(vec![1.0, 2.0])]);
}

#[test]
fn an_export_of_a_range_warns_and_refuses_only_the_tags_that_pass_its_frames() {
    let warnings = warnings_of(|| {
        let sheet = export("1.3.7", &["imp 0.ase", "imp 1.ase", "imp 2.ase"], [[0, 1], [2, i32::MAX]]);
        assert_eq!(tagged(&sheet), [Some(vec![0.0, 1.0]), None]);
        assert_eq!(columns(&sheet.whole_animation()), [0.0, 1.0, 2.0]);
    });
    assert!(matches!(&warnings[..], [only] if only.contains("`run` runs past the 3 frames")), "{warnings:?}");
}

#[test]
fn inner_padding_does_not_move_the_art() {
    let art = noise(11, 8, 1);
    let padded = r#""frame": {"x": 5, "y": 3, "w": 15, "h": 12}"#;
    for (whole, [x, y]) in [(untrimmed(&art), [3, 2]), (art.clone(), [0, 0])] {
        let [w, h] = whole.size().to_array();
        let sizes =
            format!(r#""spriteSourceSize": {{"x":{x},"y":{y},"w":11,"h":8}}, "sourceSize": {{"w":{w},"h":{h}}}"#);
        assert_draws_as(&whole, &packed(&art, false), &json(&format!("{padded}, {sizes}")), |cx, sprite| {
            sprite.set_anchor(cx, [0.0, 0.0]);
        });
    }
}

#[test]
fn another_tools_wrong_size_is_not_taken_for_padding() {
    let art = noise(8, 8, 1);
    let folder = Folder::new();
    art.save_png(folder.path("sheet.png")).unwrap();
    for (app, side) in [("Aseprite", "0"), ("Aseprite", "\"4\""), ("TexturePacker", "4")] {
        let trim = format!(r#""spriteSourceSize": {{"x": 0, "y": 0, "w": {side}, "h": {side}}}"#);
        let frame = format!(r#"{{"frame": {{"x": 0, "y": 0, "w": 8, "h": 8}}, {trim}}}"#);
        let file = format!(r#"{{"frames": {{"hero.png": {frame}}}, "meta": {{"app": "{app}"}}}}"#);
        assert_draws_as(&art, &folder, &file, |_, _| {});
    }
}
