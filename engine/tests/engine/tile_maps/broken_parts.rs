//! Tiled shows a map that has a broken part, and so does the engine, unless it would have to draw that part.

use super::*;
use crate::advice::warnings_of;
use crate::support::{assert_mentions, black};
use husk2d::glam::Vec2;
use husk2d::{ErrorKind, MapValue, Tile};

/// Opens a map of one cell, checks that it shows tile 2, and returns the warnings.
#[track_caller]
fn open_showing_a_tile(project: &Project, body: &str) -> (Headless, TileMap, String) {
    let mut opened = None;
    let warnings = warnings_of(|| opened = Some(project.open(orthogonal([1, 1], &(layer("", &[2]) + body)))));
    let (mut game, map) = opened.unwrap();
    black().paste(&art(2), 0, 0).assert_is(&game.capture().unwrap());
    (game, map, warnings.join("\n"))
}

fn tileset(attributes: &str, content: &str) -> String {
    format!(r#"<tileset firstgid="9" name="odd" {attributes}>{content}</tileset>"#)
}

#[test]
fn a_broken_tileset_is_a_warning_until_one_of_its_tiles_is_shown() {
    let project = Project::new()
        .with_file("cut.tsx", "<tileset tilewidth='8'\n tileheight='8'>\n<tile")
        .with_file("blind.tsx", "<tileset tilewidth='8' tileheight='8'><image source='lost.png'/></tileset>")
        .with_file("fake.png", "not a picture");
    let sized = r#"tilewidth="8" tileheight="8""#;
    let image = r#"<image source="tiles.png"/>"#;
    let cases = [
        (tileset(r#"source="lost.tsx""#, ""), "lost.tsx"),
        (tileset(r#"source="cut.tsx""#, ""), "cut.tsx:3:"),
        (tileset(r#"source="map.tmx""#, ""), "<tileset>"),
        (tileset(r#"source="blind.tsx""#, ""), "lost.png"),
        (tileset(sized, r#"<image source="fake.png"/>"#), "fake.png"),
        (tileset(sized, r#"<image><data encoding="base64">AAAA</data></image>"#), "<image>"),
        (tileset(r#"tilewidth="8""#, image), "width or height"),
        (tileset(r#"tilewidth="8" tileheight="8" margin="99""#, image), "32×16 px image of the tileset `odd`"),
        (tileset("", r#"<tile id="0"><image source="lost.png"/></tile>"#), "lost.png"),
        (tileset("", r#"<tile id="0" x="40"><image source="tiles.png"/></tile>"#), "outside"),
        (format!("<tileset {sized}>{image}</tileset>"), "`firstgid`"),
    ];
    let hidden = r#"<group visible="0"><layer><data encoding="csv">9</data></layer></group>
        <objectgroup><object gid="9" visible="0"/></objectgroup>"#;
    for (broken, cause) in cases {
        let (mut game, map, warnings) = open_showing_a_tile(&project, &(broken.clone() + hidden));
        assert!(warnings.contains("map.tmx") && warnings.contains(cause), "{warnings}");
        let ground = map.tile_layers(game.cx())[0];
        assert_mentions(&ground.try_set_tile(game.cx_mut(), [0, 0], Tile::new(9)).unwrap_err(), &[cause]);
        for user in [layer("", &[9]), r#"<objectgroup><object gid="9"/></objectgroup>"#.to_owned()] {
            assert_mentions(&project.refuse(orthogonal([1, 1], &(broken.clone() + &user))), &[cause]);
        }
    }
}

#[test]
fn the_tiles_beside_a_broken_one_are_shown() {
    let one_of_two = r#"<tile id="0"><image source="lost.png"/></tile>
        <tile id="1" width="8" height="8"><image source="tiles.png"/></tile>"#;
    let next = TILESET.replace(r#""1""#, r#""30""#);
    let body = format!(r#"{}<tileset firstgid="20" source="lost.tsx"/>{next}"#, tileset("", one_of_two));
    let picture = Project::new().draw(orthogonal([2, 1], &(body + &layer("", &[10, 32]))));
    black().paste(&art(1), 0, 0).paste(&art(3), 8, 0).assert_is(&picture);
}

#[test]
fn a_broken_tileset_still_ends_the_one_before_it() {
    let body = format!(r#"<tileset firstgid="5" source="lost.tsx"/>{}"#, layer("", &[6]));
    assert_eq!(Project::new().refuse(orthogonal([1, 1], &body)).kind(), ErrorKind::File);
}

#[test]
fn a_hidden_layer_keeps_its_tiles_data_without_their_image() {
    let wall = r#"<image source="lost.png"/><tile id="1" type="wall">
        <properties><property name="solid" value="true"/></properties></tile>"#;
    let body = tileset(r#"tilewidth="8" tileheight="8""#, wall) + &layer(r#"name="meta" visible="0""#, &[10]);
    let (game, map, _) = open_showing_a_tile(&Project::new(), &body);
    let cx = game.cx();
    let tile = map.tile_layer(cx, "meta").unwrap().tile(cx, [0, 0]).unwrap();
    assert!(map.tile_properties(cx, tile).is_true("solid") && map.tile_frame(cx, tile).is_none());
    assert_eq!((map.tile_class(cx, tile), map.tileset_tile(cx, "odd", 1)), ("wall", Some(tile)));
}

#[test]
fn an_image_layer_needs_its_image_only_if_it_is_visible() {
    let project = Project::new();
    let sky = |visible| format!(r#"<imagelayer visible="{visible}"><image source="lost.png"/></imagelayer>"#);
    assert!(open_showing_a_tile(&project, &sky(0)).2.contains("lost.png"));
    assert_mentions(&project.refuse(orthogonal([1, 1], &sky(1))), &["lost.png"]);
}

#[test]
fn a_bad_value_is_a_warning_with_its_line() {
    let project = Project::new().with_file("loop.tx", "<template><object template='loop.tx'/></template>");
    let in_tile = |content: &str| tileset("", &format!(r#"<tile id="0"><image source="tiles.png"/>{content}</tile>"#));
    let in_layer = |object: &str| format!("<objectgroup>{object}</objectgroup>");
    let cases = [
        (r#"<layer opacity="0,5"/>"#.to_owned(), r#"map.tmx:2: <layer> has opacity="0,5""#),
        (r#"<layer tintcolor="pale"/>"#.to_owned(), "a colour"),
        (r#"<layer width="-1"/>"#.to_owned(), r#"width="-1""#),
        ("<!-- one\ntwo -->\n<objectgroup draworder='indx'/>".to_owned(), "map.tmx:4:"),
        (tileset(r#"objectalignment="centre""#, ""), "did you mean `center`"),
        (tileset("", r#"<tile id="-1"/>"#), r#"id="-1""#),
        (in_tile(r#"<animation><frame tileid="x" duration="-5"/></animation>"#), r#"duration="-5""#),
        (in_tile(r#"<objectgroup><object><polygon points="0,0 1"/></object></objectgroup>"#), "x,y pairs"),
        (in_layer(r#"<object x="nan"/>"#), r#"x="nan""#),
        (in_layer(r#"<object gid="-1"/>"#), r#"gid="-1""#),
        (in_layer(r#"<object gid="99"/>"#), "99"),
        (in_layer(r#"<object template="lost.tx"/>"#), "lost.tx"),
        (in_layer(r#"<object template="loop.tx"/>"#), "loop.tx:1:"),
    ];
    for (body, cause) in cases {
        let (_, _, warnings) = open_showing_a_tile(&project, &body);
        assert!(warnings.contains(cause), "{body}: {warnings}");
    }
}

#[test]
fn a_map_full_of_bad_values_gives_only_a_few_warnings() {
    let body = format!("<objectgroup>{}</objectgroup>", "<object x='?'/>\n".repeat(1000));
    let (game, map, warnings) = open_showing_a_tile(&Project::new(), &body);
    assert_eq!((map.all_objects(game.cx()).len(), warnings.lines().count()), (1000, 9));
    assert!(warnings.contains("992 more"), "{warnings}");
}

#[test]
fn a_property_that_does_not_fit_its_type_is_kept_as_text() {
    let body = r#"<properties><property name="a" type="int" value="1.5"/><property name="b" type="bool" value="1"/>
        <property name="c" type="vector" value="1,2"/><property value="nameless"/></properties>
        <properties><property name="d" type="int" value=" 7 "/></properties>"#;
    let (game, map, warnings) = open_showing_a_tile(&Project::new(), body);
    let it = map.properties(game.cx());
    assert_eq!((it.int("a"), it.float("a"), it.bool("b"), it.text("c")), (None, Some(1.5), Some(true), Some("1,2")));
    assert_eq!(it.get("d"), Some(&MapValue::Int(7)));
    assert!(warnings.contains(r#"value="1.5""#), "{warnings}");
}

#[test]
fn an_object_whose_template_is_broken_keeps_its_own_values() {
    let template = r#"<template><tileset firstgid="1" source="lost.tsx"/><object gid="1"/></template>"#;
    let project = Project::new().with_file("blind.tx", template);
    for name in ["lost.tx", "tiles.png", ""] {
        let body = format!(r#"<objectgroup><object name="door" template="{name}" x="3" y="1"/></objectgroup>"#);
        let (game, map, _) = open_showing_a_tile(&project, &body);
        assert_eq!(map.object(game.cx(), "door").unwrap().position(), Vec2::new(3.0, 7.0));
    }
    let user = |visible| format!(r#"<objectgroup visible="{visible}"><object template="blind.tx"/></objectgroup>"#);
    assert!(open_showing_a_tile(&project, &user(0)).2.contains("lost.tsx"));
    assert_mentions(&project.refuse(orthogonal([1, 1], &user(1))), &["lost.tsx"]);
}

#[test]
fn a_templates_tileset_does_not_take_the_gids_of_a_broken_one() {
    let template = r#"<template><tileset firstgid="1" source="own.tsx"/><object gid="3"/></template>"#;
    let project = Project::new().with_file("own.tsx", TILESET).with_file("crate.tx", template);
    let body =
        r#"<tileset firstgid="9" source="lost.tsx"/><objectgroup><object template="crate.tx" y="8"/></objectgroup>"#;
    black().paste(&art(3), 0, 0).assert_is(&project.draw(orthogonal([1, 1], body)));
    assert_mentions(&project.refuse(orthogonal([1, 1], &(layer("", &[11]) + body))), &["lost.tsx"]);
}

#[test]
fn forms_that_tiled_reads_are_shown() {
    use base64::Engine;
    let project = Project::new();
    let clean = orthogonal([3, 1], &layer("", &[1, 0, 2]));
    let png = base64::engine::general_purpose::STANDARD.encode(std::fs::read(project.0.path("tiles.png")).unwrap());
    let embedded = format!("<image format=\"png\"><data encoding=\"base64\">\n{png}\n</data></image>");
    let forms: [Vec<u8>; 8] = [
        clean.replace("1,0,2", "1,,2").into(),
        clean.replace(r#"width="3""#, r#"width=" 3 ""#).into(),
        clean.replace(r#"tilewidth="8""#, r#"tilewidth="8.0""#).into(),
        clean.replace("<layer ", r#"<layer visible="2" opacity="" tintcolor="" "#).into(),
        clean.replace("<map ", r#"<map renderorder="" hexsidelength="x" staggeraxis="" "#).into(),
        clean
            .replace("</map>", r#"<layer><data encoding="csv"/></layer><layer><data><tile/></data></layer></map>"#)
            .into(),
        clean.replace(r#"<image source="tiles.png"/>"#, &embedded).into(),
        clean.replace(r#"name="main""#, r#"source="""#).into(),
    ];
    for form in forms {
        black().paste(&art(1), 0, 0).paste(&art(2), 16, 0).assert_is(&project.draw(form));
    }
    let overlapping = clean.replace(r#"name="main""#, r#"spacing="-2""#);
    black().paste(&art(1), 0, 0).paste(&part(&sheet(), 6, 0, 8, 8), 16, 0).assert_is(&project.draw(overlapping));
}
