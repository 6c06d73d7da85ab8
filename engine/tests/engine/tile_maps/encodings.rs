use super::*;
use crate::support::{assert_mentions, black, seeded};
use base64::Engine;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use husk2d::Tile;
use proptest::prelude::*;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use std::io::Read;

pub const FORMS: [&str; 6] = ["csv", "xml", "", "gzip", "zlib", "zstd"];

/// `<data>`'s attributes, and its content.
pub fn encode(form: &str, gids: &[u32]) -> (String, String) {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut packed = Vec::new();
    let element = |gid: &u32| if *gid == 0 { "<tile/>\n".to_owned() } else { format!("<tile gid=\"{gid}\"/>\n") };
    match form {
        "csv" => return (r#"encoding="csv""#.to_owned(), csv(gids)),
        "xml" => return (String::new(), gids.iter().map(element).collect()),
        "gzip" => drop(GzEncoder::new(&*bytes, Compression::fast()).read_to_end(&mut packed).unwrap()),
        "zlib" => drop(ZlibEncoder::new(&*bytes, Compression::fast()).read_to_end(&mut packed).unwrap()),
        "zstd" => packed = compress_to_vec(&*bytes, CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    let text = base64::engine::general_purpose::STANDARD.encode(packed);
    (format!(r#"encoding="base64" compression="{form}""#), format!("\n  {}\n{}\n", &text[..3], &text[3..]))
}

pub fn encoded_layer(form: &str, gids: &[u32]) -> String {
    let (attributes, content) = encode(form, gids);
    format!(r#"<layer name="ground"><data {attributes}>{content}</data></layer>"#)
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn every_encoding_gives_the_same_tiles(cells in prop::collection::vec((0..=8u32, 0..16u32), 12)) {
        let gids: Vec<u32> = cells.iter().map(|(gid, flags)| gid | flags << 28).collect();
        let (project, mut game) = (Project::new(), empty_game());
        let cx = game.cx_mut();
        for form in FORMS {
            let map = project.load(cx, orthogonal([4, 3], &encoded_layer(form, &gids))).unwrap();
            let ground = map.tile_layer(cx, "ground").unwrap();
            for (index, gid) in (0..).zip(&gids) {
                let wanted = Some(Tile::new(*gid)).filter(|tile| tile.gid() != 0);
                prop_assert_eq!(ground.tile(cx, [index % 4, index / 4]), wanted, "{}", form);
            }
        }
    }
}

#[test]
fn data_of_the_wrong_length_is_refused_in_every_encoding() {
    let project = Project::new();
    for form in FORMS {
        // Tiled takes a short list of `<tile>`s.
        if form != "xml" {
            let short = project.refuse(orthogonal([2, 2], &encoded_layer(form, &[1; 3])));
            assert_mentions(&short, &["map.tmx:2:", "`ground`", "3 tiles", "2×2"]);
        }
        assert_mentions(&project.refuse(orthogonal([2, 2], &encoded_layer(form, &[1; 50_000]))), &["holds more than"]);
    }
}

#[test]
fn an_infinite_map_grows_to_hold_its_chunks() {
    for form in FORMS {
        let chunk =
            |x, y, gids| format!(r#"<chunk x="{x}" y="{y}" width="2" height="2">{}</chunk>"#, encode(form, gids).1);
        let chunks = chunk(-2, -2, &[0, 0, 0, 3]) + &chunk(2, 0, &[0, 0, 5, 0]);
        let body = format!(r#"{TILESET}<layer name="a"><data {}>{chunks}</data></layer>"#, encode(form, &[0]).0);
        let (mut game, map) =
            Project::new().open(tmx(r#"orientation="orthogonal" infinite="1""#, [2, 2], [8, 8], &body));
        black().paste(&art(3), 0, 16).paste(&art(5), 24, 0).assert_is(&game.capture().unwrap());
        let cx = game.cx_mut();
        assert_eq!((map.first_cell(cx), map.map_size(cx)), ([-1, -1].into(), [4, 3].into()));

        let layer = map.tile_layer(cx, "a").unwrap();
        layer.try_set_tile(cx, [-100, 70], Tile::new(1)).unwrap();
        let tiles = [([-1, -1], 3), ([2, 1], 5), ([-100, 70], 1)].map(|(cell, gid)| (cell.into(), Tile::new(gid)));
        assert_eq!(layer.tiles(cx), tiles);
        for far in [[300_000, 0], [i32::MAX, 0], [0, i32::MIN]] {
            assert_eq!(layer.try_set_tile(cx, far, Tile::new(1)).unwrap_err().kind(), husk2d::ErrorKind::Limit);
        }
    }
}

#[test]
fn sloppy_xml_is_read() {
    let project = Project::new();
    let properties =
        r#"<properties><property name="a" value="x<y"/><property name="b">x[y[0]]>1</property></properties>"#;
    let clean = orthogonal([2, 1], &(layer(r#"name="ground""#, &[1, 2]) + properties));
    let forms: [Vec<u8>; 7] = [
        format!("\n  <?xml encoding='UTF-8'?>{clean}").into(),
        format!("<!DOCTYPE map [<!ENTITY unused 'text'>]>{clean}\0\0</map>").into(),
        clean.replace("<layer", "<!---- don't -- <edit> ---><layer").into(),
        clean.replace("1,2", "1,<!-- 3, -->2").into(),
        clean.replace("<layer ", r#"<tool:layer/><layer tool:name="other" "#).into(),
        clean.replace("\" ", "\"").into(),
        [b"<!-- gr\xfcn -->", clean.as_bytes()].concat(),
    ];
    for form in forms {
        let (game, map) = project.open(form);
        let cx = game.cx();
        assert_eq!(map.tile_layers(cx), [map.tile_layer(cx, "ground").unwrap()]);
        assert_eq!(map.tile_layers(cx)[0].tile(cx, [1, 0]), Some(Tile::new(2)));
        assert_eq!(["a", "b"].map(|name| map.properties(cx).text(name).unwrap().to_owned()), ["x<y", "x[y[0]]>1"]);
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let project = Project::new().with_image("art/tiles.png", &sheet());
    let clean = orthogonal([2, 1], &layer(r#"name="grün""#, &[1, 2]));
    let prologue = "<?xml version=\"1.0\"?>\n<!DOCTYPE map SYSTEM \"map.dtd\">\n<!-- a note -->\n";
    let forms: [Vec<u8>; 5] = [
        format!("\u{feff}{prologue}{clean}").replace('\n', "\r\n").into(),
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.replace("tiles.png", r"Art\Tiles.PNG").into(),
        clean.replace("1,2", "<![CDATA[1,]]>&#13;\n2,\n").into(),
        clean.replace('"', "'").into(),
    ];
    for form in forms {
        let (mut game, map) = project.open(form);
        assert!(map.tile_layer(game.cx(), "grün").is_some());
        black().paste(&art(1), 0, 0).paste(&art(2), 8, 0).assert_is(&game.capture().unwrap());
    }
}
