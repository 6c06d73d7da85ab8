use super::*;
use crate::support::{assert_mentions, black, place, solid};
use husk2d::glam::{Vec2, Vec4};
use husk2d::{Color, Filter, Outline, PixelArt, SceneFile};

#[test]
fn layers_are_children_that_sprites_go_between() {
    let body = layer(r#"name="low""#, &[1]) + r#"<objectgroup name="things"/>"# + &layer(r#"name="high""#, &[2]);
    let (mut game, map) = Project::new().open(orthogonal([1, 1], &body));
    let cx = game.cx_mut();
    let children: Vec<_> = map.children(cx).into_iter().map(|child| (child.name(cx).unwrap(), child.z(cx))).collect();
    assert_eq!(children, [("low", 0), ("things", 1), ("high", 2)]);
    assert_eq!((map.tile_layer(cx, "things"), map.as_tile_map(cx)), (None, Some(map)));

    let sprite = place(cx, &solid(4, 4, Color::RED), 2, 2);
    map.add_child(cx, sprite);
    sprite.set_z(cx, 1);
    let under = black().paste(&art(1), 0, 0).paste(&Picture::filled(4, 4, Color::RED), 2, 2);
    under.paste(&art(2), 0, 0).assert_is(&game.capture().unwrap());

    map.tile_layer(game.cx(), "high").unwrap().remove(game.cx_mut());
    game.step(0.1).unwrap();
    map.set_filter(game.cx_mut(), Filter::Linear);
    assert_eq!(map.tile_layer(game.cx(), "high"), None);
    under.assert_is(&game.capture().unwrap());
}

#[test]
fn groups_pass_on_offset_opacity_tint_and_visibility() {
    let inner = layer(r##"name="inner" offsetx="2" offsety="-1" opacity="0.5" tintcolor="#ff80ff""##, &[1]);
    let body = format!(
        r##"<group offsetx="10" offsety="-4" opacity="0.8" tintcolor="#80ffff00">{inner}</group>
        <group visible="0">{}</group>{}{}"##,
        layer("", &[2]),
        layer(r#"visible="0""#, &[3]),
        layer(r#"x="3" y="-2""#, &[4]),
    );
    let (mut game, map) = Project::new().open(orthogonal([1, 1], &body));
    assert!(map.tile_layer(game.cx(), "inner").is_some());
    let tinted = art(1).map(|pixel| pixel * Vec4::new(1.0, 0.5, 0.0, 1.0) * 0.2);
    black().paste(&tinted, 12, 5).paste(&art(4), 24, 16).assert_is(&game.capture().unwrap());
}

#[test]
fn a_layer_can_add_its_light() {
    let drawn = Project::new().draw(orthogonal([1, 1], &(layer("", &[1]) + &layer(r#"mode="add""#, &[2]))));
    black().paste(&art(1), 0, 0).combine(&art(2), 0, 0, |top, under| top + under).assert_is(&drawn);
}

#[test]
fn image_layers_hang_from_the_top_and_can_repeat() {
    let (image, project) = (noise(10, 6, 7), Project::new());
    let (picture, project) = (Picture::of(&image), project.with_image("sky.png", &image));
    let file = |attributes| {
        let empty = r#"<imagelayer/><imagelayer><image source=""/></imagelayer>"#;
        orthogonal([2, 3], &format!(r#"{empty}<imagelayer {attributes}><image source="sky.png"/></imagelayer>"#))
    };
    for attributes in [r#"offsetx="3" offsety="2""#, r#"x="3" y="2""#] {
        black().paste(&picture, 3, 16).assert_is(&project.draw(file(attributes)));
    }
    let row = (-1..5).fold(black(), |under, copy| under.paste(&picture, 3 + copy * 10, 18));
    row.assert_is(&project.draw(file(r#"offsetx="3" repeatx="1""#)));
}

#[test]
fn a_map_has_one_outline_around_its_layers() {
    let project = Project::new().with_image("tiles.png", &solid(8, 8, Color::RED));
    let (mut game, map) = project.open(orthogonal([2, 1], &(layer("", &[1, 0]) + &layer("", &[0, 1]))));
    map.set_position(game.cx_mut(), [10.0, 10.0]);
    map.set_outline(game.cx_mut(), Outline::new(2.0, Color::WHITE).with_pixel_art(PixelArt::Square));
    let band = black().paste(&Picture::filled(20, 12, Color::WHITE), 8, 8);
    band.paste(&Picture::filled(16, 8, Color::RED), 10, 10).assert_is(&game.capture().unwrap());
}

#[test]
fn a_scene_file_shows_a_map() {
    let project = Project::new().with_file("map.tmx", &orthogonal([1, 1], &layer("", &[3])));
    let build = |node: &str| {
        let scene = format!(r#"{{"size": [48, 32], "nodes": [{{"type": "tile_map", "name": "map", {node}}}]}}"#);
        let file = SceneFile::open(project.0.save("scene.json", scene))?;
        Headless::new(file.config(), |cx| file.build(cx))
    };
    let mut game = build(r#""file": "map.tmx", "filter": "linear", "position": [5, 6]"#).unwrap();
    let cx = game.cx();
    let map = cx.root().find(cx, "map").and_then(|node| node.as_tile_map(cx)).unwrap();
    assert_eq!((map.filter(cx), map.size(cx)), (Filter::Linear, Vec2::splat(8.0)));
    black().paste(&art(3), 5, 6).assert_is(&game.capture().unwrap());
    assert_mentions(&build(r#""file": "lost.tmx""#).err().unwrap(), &["scene.json", "lost.tmx"]);
    assert_mentions(&build(r#""filter": "nearest""#).err().unwrap(), &["scene.json", "file"]);
}
