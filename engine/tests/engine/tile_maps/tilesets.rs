use super::*;
use crate::support::{black, place_frame, solid};
use husk2d::glam::Vec4;
use husk2d::{Color, Tile};

fn one_row(tilesets: &str, gids: &[u32]) -> String {
    tmx(r#"orientation="orthogonal""#, [gids.len() as u32, 1], [8, 8], &(tilesets.to_owned() + &layer("", gids)))
}

#[test]
fn margin_and_spacing_go_by_the_real_image() {
    // The last column has no margin after it, and the file's sizes are all wrong.
    let image = noise(2 + 8 * 3 + 2, 24, 2);
    let set = r#"<tileset firstgid="1" tilewidth="8" tileheight="8" margin="2" spacing="1" tilecount="4000000000" columns="9">
        <image source="a.png" width="1" height="-4"/></tileset>"#;
    let drawn = Project::new().with_image("a.png", &image).draw(one_row(set, &[3, 5]));
    black().paste(&part(&image, 20, 2, 8, 8), 0, 0).paste(&part(&image, 11, 11, 8, 8), 8, 0).assert_is(&drawn);
}

#[test]
fn tilesets_of_each_kind_share_a_layer_and_a_draw_call() {
    let (outer, lone) = (noise(8, 8, 3), noise(12, 20, 4));
    let project = Project::new().with_image("sets/art/outer.png", &outer).with_image("lone.png", &lone).with_file(
        "sets/outer.tsx",
        r#"<tileset name="outer" tilewidth="8" tileheight="8"><tileoffset x="1" y="-3"/><image source="art/outer.png"/></tileset>"#,
    );
    // The second takes over numbers that the first's image could fill.
    let sets = format!(
        r#"{TILESET}<tileset firstgid="5" source="sets/outer.tsx"/>
        <tileset firstgid="1000" name="loose" tilewidth="12" tileheight="20">
        <tile id="7"><image source="lone.png"/></tile>
        <tile id="9" x="2" y="4" width="5" height="6"><image source="lone.png"/></tile></tileset>"#
    );
    let (mut game, map) = project.open(one_row(&sets, &[4, 5, 1007, 6, 1009]));
    let wanted = black().paste(&art(4), 0, 0).paste(&Picture::of(&outer), 9, 3).paste(&Picture::of(&lone), 16, 0);
    wanted.paste(&part(&lone, 2, 4, 5, 6), 32, 0).assert_is(&game.capture().unwrap());
    assert_eq!(game.cx().stats().draw_calls, 1);
    assert_eq!(map.tileset_tile(game.cx(), "loose", 7), Some(Tile::new(1007)));
    assert_eq!(map.tileset_tile(game.cx(), "main", 4), None);
}

#[test]
fn flips_swap_the_axes_first() {
    let (image, project) = (noise(8, 12, 5), Project::new());
    let project = project.with_image("tall.png", &image);
    let set = r#"<tileset firstgid="1" tilewidth="8" tileheight="12"><image source="tall.png"/></tileset>"#;
    for flags in (0..16).map(|flags| flags << 28) {
        let (width, height) = if flags & FLIP_DIAGONAL == 0 { (8, 12) } else { (12, 8) };
        let wanted = Picture::from_fn(width, height, |x, y| {
            let column = if flags & FLIP_X == 0 { x } else { width - 1 - x };
            let row = if flags & FLIP_Y == 0 { height - 1 - y } else { y };
            let (column, row) = if flags & FLIP_DIAGONAL == 0 { (column, row) } else { (row, column) };
            part(&image, column, row, 1, 1).at(0, 0)
        });
        black().paste(&wanted, 8, 0).assert_is(&project.draw(one_row(set, &[0, 1 | flags])));
    }
}

#[test]
fn a_colour_key_is_clear() {
    let image = Image::from_fn(8, 8, |x, _| if x < 4 { Color::hex(0xff00ff) } else { Color::hex(0xff00fe) }).unwrap();
    let set = r#"<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="a.png" trans="FF00ff"/></tileset>"#;
    let drawn = Project::new().with_image("a.png", &image).draw(one_row(set, &[1]));
    black().paste(&part(&image, 4, 0, 4, 8), 4, 0).assert_is(&drawn);
}

#[test]
fn tiles_can_be_drawn_at_the_size_of_the_grid() {
    let project = Project::new().with_image("a.png", &solid(32, 16, Color::RED));
    for (mode, height, bottom) in [("stretch", 8, 0), ("preserve-aspect-fit", 4, 2)] {
        let set = format!(
            r#"<tileset firstgid="1" tilewidth="32" tileheight="16" tilerendersize="grid" fillmode="{mode}">
            <image source="a.png"/></tileset>"#
        );
        black().paste(&Picture::filled(8, height, Color::RED), 0, bottom).assert_is(&project.draw(one_row(&set, &[1])));
    }
}

#[test]
fn animated_tiles_loop_in_layers_and_objects() {
    let frames = r#"<tile id="0"><animation><frame tileid="2" duration="100"/><frame tileid="3" duration="0"/>
        <frame tileid="5" duration="200"/></animation></tile>
        <tile id="1"><animation><frame tileid="7" duration="0"/></animation></tile></tileset>
        <objectgroup><object gid="1" x="16" y="8"/></objectgroup>"#;
    let (mut game, map) = Project::new().open(one_row(&TILESET.replace("</tileset>", frames), &[1, 2]));
    for (time, gid) in [(0.0, 3), (0.09, 3), (0.1, 6), (0.29, 6), (0.3, 3), (3.1, 6)] {
        game.advance_to(time).unwrap();
        black().paste(&art(gid), 0, 0).paste(&art(2), 8, 0).paste(&art(gid), 16, 0).assert_is(&game.capture().unwrap());
    }
    assert_eq!(map.tile_layers(game.cx())[0].tile(game.cx(), [0, 0]), Some(Tile::new(1)));
}

#[test]
fn an_hd_map_takes_the_hd_image_if_there_is_one() {
    let (red, file) = (solid(8, 8, Color::RED), one_row(TILESET, &[1]));
    let draw = |project: &Project, name| {
        crate::support::draw(|cx| TileMap::from_text(cx, project.0.path(name), &file).map(drop))
    };
    let project = Project::new().with_image("tiles-hd.png", &red);
    black().paste(&Picture::of(&red), 0, 0).assert_is(&draw(&project, "map-hd.tmx"));
    for name in ["map.tmx", "map-ipad.tmx"] {
        black().paste(&art(1), 0, 0).assert_is(&draw(&project, name));
    }
}

#[test]
fn an_hd_map_takes_the_hd_tileset_too() {
    let (project, red) = (Project::new(), solid(8, 8, Color::RED));
    red.save_png(project.0.path("red.png")).unwrap();
    project.0.save("set.tsx", r#"<tileset tilewidth="4" tileheight="4"><image source="red.png"/></tileset>"#);
    project.0.save("set-hd.tsx", r#"<tileset tilewidth="8" tileheight="8"><image source="red.png"/></tileset>"#);
    let file = one_row(r#"<tileset firstgid="1" source="set.tsx"/>"#, &[1]);
    let picture = crate::support::draw(|cx| TileMap::from_text(cx, project.0.path("map-hd.tmx"), &file).map(drop));
    black().paste(&Picture::of(&red), 0, 0).assert_is(&picture);
}

#[test]
fn a_tile_can_be_a_sprite() {
    let (mut game, map) = Project::new().open(one_row(TILESET, &[0]));
    let cx = game.cx_mut();
    place_frame(cx, map.tile_frame(cx, Tile::new(7)).unwrap(), 3, 4);
    assert_eq!(map.tile_frame(cx, Tile::new(9)), None);
    black().paste(&art(7), 3, 4).assert_is(&game.capture().unwrap());
}

#[test]
fn tiles_that_overflow_one_texture_are_all_kept() {
    let colors = [Color::RED, Color::GREEN, Color::BLUE];
    // Each needs a shelf of its own, and two shelves fill a texture.
    let wide = Image::from_rgba(2100, 1, [255; 4].repeat(2100)).unwrap();
    let mut project = Project::new().with_image("wide.png", &wide);
    let mut set = String::from(r#"<tileset firstgid="1" tilewidth="8" tileheight="8">"#);
    for (id, color) in colors.into_iter().enumerate() {
        project = project.with_image(&format!("{id}.png"), &solid(8, 4092, color));
        set += &format!(r#"<tile id="{id}"><image source="{id}.png"/></tile>"#);
    }
    set += r#"<tile id="3"><image source="wide.png"/></tile><tile id="4"><image source="wide.png"/></tile></tileset>"#;
    let (mut game, _) = project.open(one_row(&set, &[1, 2, 3, 5]));
    let column = |x: i32| colors.get(x as usize / 8).map(|color| crate::picture::premultiplied(*color));
    let wanted = Picture::from_fn(48, 32, |x, y| column(x).unwrap_or(if y == 0 { Vec4::ONE } else { Vec4::W }));
    wanted.assert_is(&game.capture().unwrap());
    assert_eq!(game.cx().stats().draw_calls, 2);
}
