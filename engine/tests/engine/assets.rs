use crate::support::*;
use husk2d::{Assets, Color, Headless, Image, Program, SceneFile, Texture};

const SCENE: &str = r#"{"size": [48, 32], "nodes": [{"type": "sprite", "image": "..\\Art/RED.png", "position": [0, 32],
    "material": {"shader": "../shaders/swap.frag"}}]}"#;
const SWAP: &str = "#include \"swap.glsl\"\nvarying vec2 v_texCoord;
    void main() { gl_FragColor = swap(texture2D(CC_Texture0, v_texCoord)); }";

fn files() -> Vec<(&'static str, &'static [u8])> {
    let folder = Folder::new();
    solid(4, 4, Color::RED).save_png(folder.path("red.png")).unwrap();
    let png = std::fs::read(folder.path("red.png")).unwrap().leak();
    let include = b"vec4 swap(vec4 it) { return it.grba; }";
    vec![
        ("scenes/a.json", SCENE.as_bytes()),
        ("art/red.png", png),
        ("shaders/swap.frag", SWAP.as_bytes()),
        ("shaders/swap.glsl", include),
    ]
}

#[test]
fn embedded_files_and_a_folder_serve_what_files_name_too() {
    let folder = Folder::new();
    files().into_iter().for_each(|(name, bytes)| drop(folder.save(name, bytes)));
    for assets in [Assets::embedded(files()), Assets::folder(folder.path(""))] {
        let mut game =
            Headless::new(config().with_assets(assets), |cx| SceneFile::load(cx, "scenes/a.json")?.build(cx)).unwrap();
        assert_eq!(game.capture().unwrap().pixel(0, 0), Some(Color::GREEN));
        let load = |path| Texture::load(game.cx(), path).unwrap();
        assert_eq!(load("art/red.png"), load("./scenes/../art/Red.png"));
        assert_eq!(game.cx().read_file("shaders/swap.frag").unwrap(), SWAP.as_bytes());
    }
}

#[test]
fn an_embedded_game_does_not_fall_back_on_the_working_folder() {
    let game = Headless::new(config().with_assets(Assets::embedded(files())), |_| Ok(())).unwrap();
    assert_mentions(&game.cx().read_file("Cargo.toml").unwrap_err(), &["Cargo.toml", "not among the embedded"]);
    assert_mentions(
        &Program::load_file(game.cx(), "shaders/swop.frag").unwrap_err(),
        &["did you mean `shaders/swap.frag`"],
    );
    assert!(game.cx().read_file(std::path::absolute("Cargo.toml").unwrap()).is_ok());
}

#[test]
fn the_macro_embeds_a_folder_and_those_within_it() {
    let assets = husk2d::embed!("$CARGO_MANIFEST_DIR/../assets/game");
    let game = Headless::new(config().with_assets(assets), |_| Ok(())).unwrap();
    assert_eq!(Image::load(game.cx(), "spark.png").unwrap(), Image::open("../assets/game/spark.png").unwrap());
    assert!(game.cx().read_file("sounds/win.ogg").unwrap().starts_with(b"OggS"));
}

#[test]
fn a_live_scene_is_built_again_when_its_sheet_is_saved() {
    let folder = Folder::new();
    Image::from_fn(2, 1, |x, _| [Color::RED, Color::BLUE][x as usize]).unwrap().save_png(folder.path("a.png")).unwrap();
    let sheet = |x| {
        format!(
            r#"{{"frames": {{"it": {{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}}}}}, "meta": {{"image": "a.png"}}}}"#
        )
    };
    folder.save("a.json", sheet(0));
    folder.save("scene.json", r#"{"size": [48, 32], "nodes": [{"type": "sprite", "sheet": "a.json", "frame": "it", "scale": 99, "filter": "nearest"}]}"#);
    let mut game = Headless::new(config().with_assets(Assets::folder(folder.path(""))), |cx| {
        cx.set_hot_reload(true);
        SceneFile::build_live(cx, "scene.json").map(drop)
    })
    .unwrap();
    assert_eq!(game.capture().unwrap().pixel(0, 0), Some(Color::RED));
    folder.save("a.json", sheet(1));
    (0..2).for_each(|_| game.step(0.0).unwrap());
    assert_eq!(game.capture().unwrap().pixel(0, 0), Some(Color::BLUE));
}

#[test]
fn a_file_that_is_reached_by_backslashes_finds_its_own_neighbours() {
    let folder = Folder::new();
    solid(8, 8, Color::RED).save_png(folder.path("a.png")).unwrap();
    solid(8, 8, Color::GREEN).save_png(folder.path("in/a.png")).unwrap();
    let map = r#"<map version="1.0" orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="a.png"/></tileset>
        <layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    let font = "info size=8\ncommon lineHeight=8 base=8 pages=1\npage id=0 file=\"a.png\"
char id=65 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8";
    let sheet = r#"{"frames": {"it": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}}, "meta": {"image": "a.png"}}"#;
    for (name, contents, keys) in [
        ("a.tmx", map, r#""type": "tile_map", "file""#),
        ("a.fnt", font, r#""type": "label", "text": "A", "font""#),
        ("b.json", sheet, r#""type": "sprite", "frame": "it", "sheet""#),
    ] {
        folder.save(&format!("in/{name}"), contents);
        let scene = format!(r#"{{"size": [48, 32], "nodes": [{{"anchor": [0, 0], {keys}: "in\\{name}"}}]}}"#);
        let file = SceneFile::from_text(folder.path("scene.json"), &scene).unwrap();
        assert_eq!(draw(|cx| file.build(cx)).pixel(4, 28), Some(Color::GREEN), "{name}");
    }
}
