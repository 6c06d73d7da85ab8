//! One broken part of a sheet leaves the others usable.

use super::*;
use crate::advice::warnings_of;

/// `file` has a good frame `hero.png`, and a broken one, `hero2`.
#[track_caller]
fn assert_only_the_second_frame_fails(file: String, cause: &str) {
    let art = noise(11, 8, 1);
    let folder = packed(&art, true);
    assert_draws_as(&untrimmed(&art), &folder, &file, |_, _| {});
    let game = empty_game();
    let warnings = warnings_of(|| {
        let sheet = load(game.cx(), &folder, &file).unwrap();
        assert_eq!(sheet.names().collect::<Vec<_>>(), ["hero.png"]);
        assert_eq!((sheet.has_frame("hero2"), sheet.whole_animation().frames().len()), (false, 1));
        assert_mentions(&sheet.frame("hero2").unwrap_err(), &["sheet.plist", "`hero2`", cause]);
        assert_mentions(&sheet.animation("hero", 0.1).unwrap_err(), &["`hero2`", cause]);
    });
    assert!(matches!(&warnings[..], [only] if only.contains(cause)), "{warnings:?}");
}

#[test]
fn a_broken_plist_frame_fails_alone() {
    let polygon = |from, to| format!("<dict>{ROTATED_3}{}</dict>", POLYGON_3.replace(from, to));
    for (broken, cause) in [
        ("<true/>".to_owned(), "expected a dictionary"),
        ("<dict/>".to_owned(), "`textureRect` is missing"),
        (format!("<dict>{}</dict>", ROTATED_3.replace("{7,5}", "{70,5}")), "outside the 32×32"),
        (format!("<dict>{}</dict>", ROTATED_3.replace("{20,16}", "{20,99999}")), "16384"),
        (polygon("0 1 2", "0 1 3"), "`triangles`"),
        (polygon("11 2 3 10", "16000 2 3 16000"), "`vertices`"),
    ] {
        let file = plist(3, ROTATED_3, "").replace("<key>hero.png", &format!("<key>hero2</key>{broken}<key>hero.png"));
        assert_only_the_second_frame_fails(file, cause);
    }
}

#[test]
fn a_plist_may_have_the_flaws_that_cocos_passes_over() {
    let art = noise(11, 8, 1);
    for flaw in ["<string>Fire & Ice &amp; &#38;</string>", "<date>yesterday</date>", "<data>?</data>"] {
        let file = plist(3, ROTATED_3, &format!("<key>note</key>{flaw}")) + "\0";
        assert_draws_as(&untrimmed(&art), &packed(&art, true), &file, |_, _| {});
    }
}

#[test]
fn a_broken_json_frame_fails_alone() {
    for (broken, cause) in [
        ("null".to_owned(), "`frame` is missing"),
        (r#"{"frame": {"x": 0, "y": 0, "w": 1}}"#.to_owned(), "missing field `h`"),
        (r#"{"frame": {"x": 0, "y": 0, "w": -1, "h": 1}}"#.to_owned(), "outside"),
        (format!(r#"{{{ROTATED_JSON}, "pivot": "centre"}}"#), "`pivot`"),
        (format!("{{{ROTATED_JSON}, {}}}", POLYGON_JSON.replace("0,1,2", "0,1,7")), "`triangles`"),
    ] {
        let file = format!(r#"{{"frames": {{"hero2": {broken}, "hero.png": {{{ROTATED_JSON}}}}}}}"#);
        assert_only_the_second_frame_fails(file, cause);
    }
}

#[test]
fn a_broken_tag_fails_alone_and_a_broken_frame_keeps_its_place_in_the_tags() {
    let tags = r#"7, {"from": 0, "to": 0}, {"name": "odd", "from": 0, "to": 0, "direction": "sideways"},
        {"name": "open", "from": 0}, {"name": "all", "from": 0, "to": 2}, {"name": "end", "from": 1, "to": 2}"#;
    let file = strip(&["a", "b", "c"], tags).replacen(r#""w":1"#, r#""w":99"#, 1);
    let file = file.replace(r#""frameTags""#, r#""slices": [{"keys": 3}], "frameTags""#);
    let sheet = load(empty_game().cx(), &packed(&noise(11, 8, 1), false), file).unwrap();
    assert_eq!(columns(&sheet.tagged_animation("end").unwrap()), [1.0, 2.0]);
    for (tag, cause) in [("odd", "sideways"), ("open", "`to` is missing"), ("all", "the frame `a`")] {
        assert_mentions(&sheet.tagged_animation(tag).unwrap_err(), &["sheet.plist", cause]);
    }
}

#[test]
fn broken_aliases_and_metadata_only_warn() {
    let frame = ROTATED_3.replace("<string>ace</string>", "<dict/>");
    let file = plist(3, &frame, "<key>premultiplyAlpha</key><string>perhaps</string>");
    let art = noise(11, 8, 1);
    let warnings = warnings_of(|| assert_draws_as(&untrimmed(&art), &packed(&art, true), &file, |_, _| {}));
    assert!(matches!(&warnings[..], [a, b] if a.contains("perhaps") && b.contains("`aliases`")), "{warnings:?}");
}
