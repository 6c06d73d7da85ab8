use super::*;
use husk2d::{Color, MapValue, Rect, Tile};

#[test]
fn properties_keep_their_types() {
    let body = r##"<properties><property name="on" type="bool" value="true"/><property name="lives" type="int" value="-3"/>
        <property name="speed" type="float" value="1.5"/><property name="sky" type="color" value="#80ff0000"/>
        <property name="unset" type="color" value=""/><property name="next" type="file" value="maps\two.tmx"/>
        <property name="boss" type="object" value="7"/><property name="story">One
&lt;two&gt;</property><property name="pace" type="class" propertytype="Pace"><properties>
        <property name="top" type="int" value="9"/></properties></property>
        <property name="waves" type="list"><item type="int" value="1"/><item value="x"/></property></properties>"##;
    let project = Project::new();
    let (game, map) =
        project.open(tmx(r##"orientation="orthogonal" backgroundcolor="#102030""##, [1, 1], [8, 8], body));
    let it = map.properties(game.cx());
    assert_eq!((it.bool("on"), it.int("lives"), it.float("speed")), (Some(true), Some(-3), Some(1.5)));
    assert_eq!((it.float("lives"), it.int("speed"), it.text("on"), it.get("none")), (Some(-3.0), None, None, None));
    assert_eq!((it.color("sky"), it.color("unset")), (Some(Color::from_bytes([255, 0, 0, 128])), None));
    assert_eq!(it.file("next"), Some(&*project.0.path("maps/two.tmx")));
    assert_eq!((it.object_id("boss"), it.text("story")), (Some(7), Some("One\n<two>")));
    assert!(matches!(it.get("pace"), Some(MapValue::Class(pace)) if pace.int("top") == Some(9)));
    assert_eq!(it.get("waves"), Some(&MapValue::List(vec![MapValue::Int(1), MapValue::Text("x".into())])));
    assert_eq!(map.background_color(game.cx()), Some(Color::hex(0x102030)));
}

#[test]
fn getters_read_the_text_of_old_maps() {
    let words = ["True", "NO", "1", " 2.0 ", "0.5", "maybe", "#00ff00", "inf"];
    let list: String = words.iter().map(|word| format!(r#"<property name="{word}" value="{word}"/>"#)).collect();
    let (game, map) = Project::new().open(orthogonal([1, 1], &format!("<properties>{list}</properties>")));
    let it = map.properties(game.cx());
    assert_eq!(words.map(|word| it.bool(word))[..4], [Some(true), Some(false), Some(true), None]);
    assert_eq!(words.map(|word| it.int(word))[2..6], [Some(1), Some(2), None, None]);
    assert_eq!(words.map(|word| it.float(word))[4..], [Some(0.5), None, None, None]);
    assert_eq!((it.color("#00ff00"), it.is_true("True"), it.is_true("maybe")), (Some(Color::GREEN), true, false));
}

#[test]
fn layers_tilesets_and_tiles_have_their_own() {
    let mark = |value| format!(r#"<properties><property name="mark" value="{value}"/></properties>"#);
    let shapes = r#"<objectgroup><object x="1" y="2" width="4" height="3"/></objectgroup>"#;
    let set = TILESET.replace(
        "</tileset>",
        &format!(r#"{}<tile id="2" class="wall">{}{shapes}</tile></tileset>"#, mark(1), mark(2)),
    );
    let body = format!(r#"{set}<group name="back">{}<layer name="ground">{}</layer></group>"#, mark(3), mark(4));
    let (game, map) = Project::new().open(tmx(r#"orientation="orthogonal""#, [1, 1], [8, 8], &body));
    let (cx, wall) = (game.cx(), Tile::new(3 | FLIP_Y));
    let found = [
        map.tileset_properties(cx, "main"),
        map.tile_properties(cx, wall),
        map.layer_properties(cx, "back"),
        map.tile_layer(cx, "ground").unwrap().properties(cx),
        map.tile_properties(cx, Tile::new(99)),
    ];
    assert_eq!(found.map(|it| it.int("mark")), [Some(1), Some(2), Some(3), Some(4), None]);
    assert_eq!(map.tile_class(cx, wall), "wall");
    assert_eq!(map.tile_shapes(cx, wall)[0].bounding_box(), Rect::new(1.0, 3.0, 4.0, 3.0));
}
