use super::*;
use crate::support::black;
use husk2d::glam::Vec2;
use husk2d::{MapObject, MapShape, Rect, Tile};

#[track_caller]
fn assert_points(object: &MapObject, wanted: &[[f32; 2]]) {
    let is_close = object.points().iter().zip(wanted).all(|(found, wanted)| found.abs_diff_eq((*wanted).into(), 1e-4));
    assert!(is_close && object.points().len() == wanted.len(), "{:?}", object.points());
}

#[test]
fn objects_are_measured_from_the_lower_left_of_the_map() {
    let body = r#"<group offsetx="100"><objectgroup name="things" offsety="-200">
        <object id="4" name="door" type="exit" x="8" y="4" width="6" height="10"/>
        <object class="pond" x="8" y="4" width="6" height="10" rotation="90" visible="0"><ellipse/></object>
        <object x="1" y="2"><point/></object>
        <object x="10" y="10"><polygon points="0,0  4,-6 -2.5,3 "/></object>
        <object x="10" y="10"><polyline points="0,0 4,0"/></object>
        <object x="0" y="0" width="20" height="5"><text wrap="1">Fish &amp; chips</text></object>
        </objectgroup></group><objectgroup name="more"><object name="key"/></objectgroup>"#;
    let (game, map) = Project::new().open(orthogonal([4, 4], body));
    let cx = game.cx();
    let [door, pond, spot, rock, path, sign] = map.objects(cx, "things").try_into().unwrap();
    assert_eq!((door.id(), door.name(), door.class(), door.shape()), (4, "door", "exit", MapShape::Rectangle));
    assert_eq!((door.position(), door.size()), (Vec2::new(108.0, 218.0), Vec2::new(6.0, 10.0)));
    assert_eq!((door.center(), door.bounding_box()), (Vec2::new(111.0, 223.0), Rect::new(108.0, 218.0, 6.0, 10.0)));

    assert_eq!(
        (pond.class(), pond.shape(), pond.rotation(), pond.is_visible()),
        ("pond", MapShape::Ellipse, 90.0, false)
    );
    assert_points(&pond, &[[98.0, 228.0], [98.0, 222.0], [108.0, 222.0], [108.0, 228.0]]);
    assert!(pond.position() == pond.points()[0] && pond.center().abs_diff_eq([103.0, 225.0].into(), 1e-4));

    assert_eq!((spot.shape(), spot.position(), spot.size()), (MapShape::Point, Vec2::new(101.0, 230.0), Vec2::ZERO));
    assert_eq!((rock.shape(), path.shape()), (MapShape::Polygon, MapShape::Polyline));
    assert_points(&rock, &[[110.0, 222.0], [114.0, 228.0], [107.5, 219.0]]);
    assert_eq!((sign.text(), sign.position()), (Some("Fish & chips"), Vec2::new(100.0, 227.0)));

    assert_eq!((map.object_by_id(cx, 4), map.object_by_id(cx, 0)), (Some(door), None));
    assert_eq!(map.object(cx, "key").unwrap().position(), Vec2::new(0.0, 32.0));
    assert_eq!((map.all_objects(cx).len(), map.objects(cx, "none").len()), (7, 0));
}

#[test]
fn isometric_objects_lie_on_their_cells() {
    let body =
        r#"<objectgroup><object x="16" y="8" width="8" height="8"/><object gid="1" x="24" y="16"/></objectgroup>"#;
    let (game, map) =
        Project::new().open(tmx(r#"orientation="isometric""#, [3, 2], [12, 8], &format!("{TILESET}{body}")));
    let [floor, post] = map.all_objects(game.cx()).try_into().unwrap();
    assert_eq!(floor.bounding_box(), map.cell_rect(game.cx(), [2, 1]));
    assert_points(&floor, &[[12.0, 4.0], [18.0, 0.0], [24.0, 4.0], [18.0, 8.0]]);
    assert_eq!(post.bounding_box(), Rect::new(14.0, 0.0, 8.0, 8.0));
}

#[test]
fn tile_objects_are_drawn_lowest_last() {
    let file = |order| {
        let objects = format!(
            r#"<objectgroup draworder="{order}" offsetx="1"><object gid="1" x="0" y="32"/><object gid="2" x="3" y="30"/>
            <object name="big" gid="3" x="20" y="8" width="16" height="16" rotation="90"/>
            <object gid="{}" x="0" y="8" opacity="0.5"/><object gid="5" x="38" y="8" visible="0"/></objectgroup>"#,
            4 | FLIP_X
        );
        orthogonal([4, 4], &objects)
    };
    let mirrored = art(4);
    let mirrored = Picture::from_fn(8, 8, |x, y| mirrored.at(7 - x, y) * 0.5);
    let others = black().paste(&art(3).enlarged(2).turned_clockwise(), 21, 8).paste(&mirrored, 1, 24);
    others.paste(&art(1), 1, 0).paste(&art(2), 4, 2).assert_is(&Project::new().draw(file("index")));
    let (mut game, map) = Project::new().open(file("topdown"));
    others.paste(&art(2), 4, 2).paste(&art(1), 1, 0).assert_is(&game.capture().unwrap());
    assert_eq!(map.find(game.cx(), "big").unwrap().size(game.cx()), Vec2::splat(16.0));
}

#[test]
fn a_template_fills_in_what_an_object_leaves_out() {
    let (crate_art, lamp_art) = (noise(8, 8, 8), noise(8, 8, 9));
    let set = |name, alignment| {
        format!(
            r#"<tileset tilewidth="8" tileheight="8" objectalignment="{alignment}"><image source="{name}.png"/>
            <tile id="0" type="{name}"><properties><property name="mass" value="5"/><property name="hp" value="1"/>
            </properties></tile></tileset>"#
        )
    };
    let project = Project::new()
        .with_image("crate.png", &crate_art)
        .with_image("lamp.png", &lamp_art)
        .with_file("crate.tsx", &set("crate", "bottomleft"))
        .with_file("lamp.tsx", &set("lamp", "center"))
        .with_file(
            "kit/lamp.tx",
            r#"<template><tileset firstgid="3" source="../lamp.tsx"/><object gid="3"/></template>"#,
        )
        .with_file(
            "kit/crate.tx",
            r#"<template><tileset firstgid="1" source="../crate.tsx"/><object name="box" type="loot" gid="1">
            <properties><property name="hp" value="2"/><property name="gold" value="3"/>
            <property name="sound" type="file" value="thud.ogg"/></properties></object></template>"#,
        );
    let body = r#"<tileset firstgid="20" source="crate.tsx"/><objectgroup>
        <object template="kit/crate.tx" class="trap" x="0" y="32"><properties><property name="gold" value="9"/></properties></object>
        <object template="kit/crate.tx" x="10" y="32"/><object template="kit/lamp.tx" x="30" y="20"/></objectgroup>"#;
    let (mut game, map) = project.open(orthogonal([4, 4], body));
    let [trap, loot, lamp] = map.all_objects(game.cx()).try_into().unwrap();
    assert_eq!([trap.name(), trap.class(), loot.class(), lamp.class()], ["box", "trap", "loot", "lamp"]);
    assert_eq!(trap.tile(), Some(Tile::new(20)));
    assert_eq!(["mass", "hp", "gold"].map(|name| trap.properties().int(name)), [5, 2, 9].map(Some));
    assert_eq!(trap.properties().iter().count(), 4);
    assert_eq!(loot.properties().file("sound"), Some(&*project.0.path("kit/thud.ogg")));
    let crates = black().paste(&Picture::of(&crate_art), 0, 0).paste(&Picture::of(&crate_art), 10, 0);
    crates.paste(&Picture::of(&lamp_art), 26, 8).assert_is(&game.capture().unwrap());
}
