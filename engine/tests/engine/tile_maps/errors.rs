use super::encodings::{FORMS, encoded_layer};
use super::*;
use crate::support::{assert_mentions, seeded};
use husk2d::ErrorKind;
use proptest::prelude::*;
use proptest::sample::Index;

#[test]
fn a_damaged_map_says_what_is_wrong_and_where() {
    let project = Project::new();
    let user = layer("", &[9]);
    let set =
        |attributes, content| format!(r#"<tileset firstgid="9" name="odd" {attributes}>{content}</tileset>{user}"#);
    let (sized, image) = (r#"tilewidth="8" tileheight="8""#, r#"<image source="tiles.png"/>"#);
    let cases = [
        (r#"<layer><data encoding="csv">x</data></layer>"#.to_owned(), "`x` is not a tile's id"),
        (r#"<layer><data encoding="hex">1</data></layer>"#.to_owned(), "`hex`"),
        (r#"<layer><data encoding="base64">!!</data></layer>"#.to_owned(), "base64"),
        (r#"<layer><data encoding="base64" compression="lzma">AAAA</data></layer>"#.to_owned(), "`lzma`"),
        (r#"<layer><data encoding="base64" compression="gzip">AAAA</data></layer>"#.to_owned(), "gzip"),
        (r#"<layer></group>"#.to_owned(), "XML"),
        (set(r#"tilewidth="0" tileheight="8""#, image), "width or height"),
        (set(r#"tilewidth="8" tileheight="8" margin="4294967295""#, image), "32×16 px image of the tileset `odd`"),
        (set(sized, r#"<tile id="0" x="40"><image source="tiles.png"/></tile>"#), "outside"),
    ];
    for (body, cause) in cases {
        let error = project.refuse(orthogonal([1, 1], &body));
        assert_eq!((error.kind(), error.line()), (ErrorKind::Format, Some(2)), "{error}");
        assert_mentions(&error, &[cause]);
    }
    let whole: [(Vec<u8>, _); 9] = [
        (Vec::new(), "no XML"),
        (br#"{"type": "map"}"#.into(), "TMX"),
        (TILESET.into(), "<map>"),
        (b"<map name='\xfc'/>".into(), "UTF-8"),
        (b"<map><text>\xfc</text></map>".into(), "UTF-8"),
        (b"<map><layer>".into(), "cut short"),
        (tmx(r#"orientation="round""#, [1, 1], [8, 8], "").into(), "isometric"),
        (tmx(r#"orientation="isometric""#, [1, 1], [8, 0], "").into(), "8×0"),
        (tmx(r#"orientation="hexagonal" hexsidelength="-8""#, [1, 1], [8, 8], "").into(), "hexsidelength"),
    ];
    whole.into_iter().for_each(|(file, cause)| assert_mentions(&project.refuse(file), &[cause]));
}

#[test]
fn an_error_in_a_linked_file_names_both() {
    let project = Project::new()
        .with_file("bad.tsx", "<tileset>\n\n<tile id='0' x='99'><image source='tiles.png'/></tile></tileset>")
        .with_file("blind.tsx", "<tileset tilewidth='8' tileheight='8'><image source='lost.png'/></tileset>");
    let with_set = |source| {
        project.refuse(orthogonal([1, 1], &format!(r#"<tileset firstgid="9" source="{source}"/>{}"#, layer("", &[9]))))
    };
    assert_mentions(&with_set("bad.tsx"), &["bad.tsx:3:", "outside its image"]);
    assert_mentions(&with_set("blind.tsx"), &["blind.tsx", "lost.png"]);
    assert_mentions(&with_set("map.tmx"), &["<tileset>"]);
    assert_eq!(with_set("lost.tsx").kind(), ErrorKind::File);
}

#[test]
fn a_tileset_and_its_image_are_looked_for_beside_the_files_that_name_them() {
    let set = r#"<tileset tilewidth="8" tileheight="8"><image source="C:\art\far.png"/></tileset>"#;
    let project = Project::new().with_file("sets/far.tsx", set).with_image("sets/far.png", &sheet());
    let project = project.with_file("near.tsx", &set.replace("far", "tiles"));
    let clean = project.draw(orthogonal([1, 1], &layer("", &[2])));
    for source in [r"sets\far.tsx", r"D:\sets\near.tsx"] {
        let body = format!(r#"<tileset firstgid="9" source="{source}"/>{}"#, layer("", &[10]));
        assert_eq!(project.draw(orthogonal([1, 1], &body)), clean);
    }
}

#[test]
fn a_small_file_cannot_claim_a_huge_map() {
    let heavy = format!("<template><object name='{}'/></template>", "a".repeat(1 << 20));
    let dots = Image::from_rgba(600, 600, vec![0; 600 * 600 * 4]).unwrap();
    let project = Project::new().with_file("heavy.tx", &heavy).with_image("dots.png", &dots);
    let project = project.with_file("empty.tsx", "<tileset tilewidth='8' tileheight='8'/>");
    let chunk = |at| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>"#);
    let column = |x| format!(r#"<chunk x="{x}" y="0" width="1" height="2000000"/>"#);
    let cases = [
        (orthogonal([100_000, 100_000], ""), "cells"),
        (orthogonal([u32::MAX, 1], ""), "a side"),
        (orthogonal([1_000_000, 1], ""), "a side"),
        (orthogonal([8000, 8000], &"<layer/>".repeat(2)), "cells"),
        (orthogonal([1, 1], &format!("<layer><data>{}</data></layer>", chunk(900_000))), "a side"),
        (orthogonal([1, 1], &format!("<layer><data>{}</data></layer>", [0, 1000, 2000].map(column).concat())), "cells"),
        (
            orthogonal([1, 1], &"<imagelayer visible='0'><image source='empty.tsx'/></imagelayer>".repeat(300)),
            "damaged",
        ),
        (orthogonal([1, 1], &"<group>".repeat(100_000)), "nesting"),
        (
            orthogonal([1, 1], &format!("<a {}/>", String::from_iter((0..60_000).map(|it| format!("a{it}='' "))))),
            "attributes",
        ),
        (orthogonal([1, 1], &"<group/>".repeat(1_000_000)), "elements"),
        (orthogonal([1, 1], &"<tileset firstgid='9' source='empty.tsx'/>".repeat(17_000)), "files"),
        (orthogonal([1, 1], &"<object template='heavy.tx'/>".repeat(70)), "bytes"),
        (
            orthogonal(
                [1, 1],
                "<tileset firstgid='9' tilewidth='1' tileheight='1'><image source='dots.png'/></tileset>",
            ),
            "tiles",
        ),
    ];
    for (file, what) in cases {
        let error = project.refuse(file);
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
        assert_mentions(&error, &["limit", what]);
    }
}

#[test]
fn a_declared_entity_is_never_expanded() {
    let map = orthogonal([1, 1], r#"<layer name="&long;"/>"#);
    let error = Project::new().refuse(format!("<!DOCTYPE map [\n<!ENTITY long \"text\">\n]>\n{map}"));
    assert_mentions(&error, &["map.tmx:5:", "entity", "long"]);
}

#[test]
fn lines_are_counted_through_comments_and_text_before_the_map() {
    let map = orthogonal([1, 1], "<!-- one\ntwo -->\n<layer><data encoding='hex'>1</data></layer>");
    assert_mentions(&Project::new().refuse(format!("\n\n<?xml?>\n{map}")), &["map.tmx:7:", "`hex`"]);
}

fn rich_map(attributes: &str) -> String {
    let notes = r#"<tileoffset x="1" y="2"/><tile id="1"><animation><frame tileid="2" duration="5"/></animation></tile>
        <tile id="9" x="1" y="1" width="4" height="4"><image source="tiles.png"/></tile></tileset>"#;
    let set = TILESET.replace("</tileset>", notes).replace("name", r#"margin="0" spacing="0" name"#);
    let layers: String = FORMS.iter().map(|form| encoded_layer(form, &[1, 2, 0, 10 | FLIP_DIAGONAL])).collect();
    let others = r#"<layer x="1" y="1" width="2" height="2"><data><chunk x="0" y="0" width="1" height="1">1</chunk></data></layer>
        <group offsetx="1"><imagelayer repeatx="1"><image source="tiles.png"/></imagelayer><objectgroup opacity="1">
        <object gid="2" x="1" y="9" width="4" height="4" rotation="3"/><object><polygon points="0,0 1,2"/></object>
        </objectgroup></group>"#;
    tmx(attributes, [2, 2], [12, 8], &(set + &layers + others))
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn a_mangled_map_is_drawn_or_refused(edits in prop::collection::vec(any::<(Index, [Index; 4], u8)>(), 300)) {
        const NUMBERS: [&str; 10] = ["0", "1", "-1", "3", "900", "999999999", "-2147483648", "4294967295", "1e-30", ""];
        let (project, mut game, mut loaded) = (Project::new(), empty_game(), 0);
        for (layout, [first, second, a, b], byte) in edits {
            let mut file = rich_map(layout.get(&orientations::LAYOUTS).attributes);
            for (place, number) in [(first, a), (second, b)] {
                let values = file.match_indices("=\"").map(|(at, _)| at + 2);
                let start = *place.get(&values.filter(|at| file.as_bytes()[*at].is_ascii_digit()).collect::<Vec<_>>());
                if byte % 3 != 0 {
                    file.replace_range(start..start + file[start..].find('"').unwrap(), NUMBERS[number.index(NUMBERS.len())]);
                }
            }
            let mut file = file.into_bytes();
            if byte % 3 == 0 {
                *first.get_mut(&mut file) = byte / 2;
            }
            match project.load(game.cx_mut(), file) {
                Ok(map) => {
                    loaded += 1;
                    game.draw().unwrap();
                    map.remove(game.cx_mut());
                    game.step(0.1).unwrap();
                }
                Err(error) => assert_mentions(&error, &["map.tmx"]),
            }
        }
        prop_assert!((30..290).contains(&loaded), "{} loaded", loaded);
    }
}
