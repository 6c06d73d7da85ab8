use super::blocks::{Blocks, words};
use super::place_label;
use super::strips::{Setting, strips};
use crate::support::*;
use husk2d::{ErrorKind, Font, Label};
use proptest::prelude::*;

#[test]
fn the_content_decides_the_format_and_equal_files_are_one_font() {
    let (game, folder, file) = (empty_game(), Folder::new(), Blocks::latin().file());
    let loaded = Font::load(game.cx(), folder.save("blocks.fnt", &file)).unwrap();
    assert_eq!(loaded, Font::decode(game.cx(), file).unwrap());
    assert_ne!(loaded, Font::builtin(game.cx()));
}

#[test]
fn a_collection_loads_the_face_that_is_asked_for() {
    let (mut game, folder) = (empty_game(), Folder::new());
    let path =
        folder.save("two.ttc", Blocks::collection([10, 20].map(|advance| Blocks::new(&[('a', advance, [0; 4])]))));
    let cx = game.cx_mut();
    let faces = [Font::load(cx, &path), Font::load_face(cx, &path, 1)];
    assert_eq!(faces.map(|font| Label::with_font(cx, "a", &font.unwrap()).size(cx).x), [24.0, 48.0]);
    assert_mentions(&Font::load_face(cx, &path, 2).unwrap_err(), &["two.ttc", "no face 2"]);
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_the_cause() {
    let (game, folder, whole) = (empty_game(), Folder::new(), Blocks::latin().file());
    let cases = [
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (whole[..20].to_vec(), "damaged"),
        (Blocks { units_per_em: 0, ..Blocks::latin() }.file(), "0 units"),
        (b"wOF2 and more".into(), "WOFF"),
        (b"<html><p>Not found</html>".into(), "not a TTF"),
        (b"\x89PNG\r\n".into(), "not a TTF"),
    ];
    for (file, cause) in cases {
        let error = Font::load(game.cx(), folder.save("font.ttf", file)).unwrap_err();
        assert_mentions(&error, &["font.ttf", cause]);
        assert_eq!(error.kind(), ErrorKind::Format, "{error}");
    }
    assert_mentions(&Font::decode(game.cx(), b"info size=8").unwrap_err(), &["not a TTF"]);
}

fn with_table(mut blocks: Blocks, tag: &'static [u8; 4], table: Vec<u8>) -> Blocks {
    blocks.more_tables.push((tag, table));
    blocks
}

/// A `cmap` table that maps one code to the first glyph.
fn character_map(platform: i32, encoding: i32, code: i32) -> Vec<u8> {
    words(&[0, 1, platform, encoding, 0, 12, 6, 12, 0, code, 1, 1])
}

#[test]
fn a_font_that_cannot_be_drawn_is_refused_with_the_cause() {
    let (game, folder) = (empty_game(), Folder::new());
    let blank = |tag, table| with_table(Blocks::new(&[('a', 5, [0; 4])]), tag, table).file();
    let renamed = |mut file: Vec<u8>, tag: &[u8; 4]| {
        let place = file.windows(4).position(|bytes| bytes == tag).unwrap();
        file[place + 3] += 1;
        file
    };
    let cases = [
        (blank(b"EBDT", words(&[2, 0])), "monochrome bitmaps"),
        (renamed(blank(b"EBDT", words(&[2, 0])), b"glyf"), "monochrome bitmaps"),
        (blank(b"SVG ", words(&[0, 0, 10, 0, 0, 0])), "SVG"),
        (blank(b"COLR", words(&[&[1][..], &[0; 16]].concat())), "COLR version 1"),
        (renamed(Blocks::latin().file(), b"cmap"), "`cmap`"),
        (renamed(Blocks::latin().file(), b"loca"), "outlines"),
        (with_table(Blocks::latin(), b"cmap", words(&[0, 0])).file(), "`cmap`"),
        (with_table(Blocks::latin(), b"cmap", character_map(3, 2, 0x61)).file(), "Unicode"),
    ];
    for (file, cause) in cases {
        assert_mentions(&Font::load(game.cx(), folder.save("font.ttf", file)).expect_err(cause), &["font.ttf", cause]);
    }
}

#[test]
fn a_glyph_that_cannot_be_drawn_comes_from_the_fallback() {
    let mut game = empty_game();
    let glyphs = [('a', 3, [0, 0, 1, 4]), ('b', 9, [0; 4]), (' ', 1, [0; 4])];
    let font = with_table(Blocks::new(&glyphs), b"EBDT", words(&[2, 0])).font(game.cx());
    let font = font.with_fallback(&Blocks::latin().font(game.cx()));
    assert_eq!(strips(&mut game, "a b", &font, Setting::default()), "#...##");

    let mut misnumbered = Blocks::new(&glyphs).file();
    let group = misnumbered.windows(8).position(|bytes| bytes == b"\0\0\0b\0\0\0b").unwrap();
    misnumbered[group + 8] = 1;
    let font = Font::decode(game.cx(), misnumbered).unwrap().with_fallback(&Blocks::latin().font(game.cx()));
    assert_eq!(strips(&mut game, "a b", &font, Setting::default()), "#...##");
}

#[test]
fn tables_may_be_listed_in_any_order() {
    let (mut game, folder) = (empty_game(), Folder::new());
    let collection = Blocks::collection([Blocks::latin(), Blocks::latin()]);
    for (file, directory) in [(Blocks::latin().file(), 0), (collection, 20)] {
        let count = usize::from(file[directory + 5]);
        for turn in 1..count {
            let mut file = file.clone();
            file[directory + 12..][..16 * count].rotate_left(16 * turn);
            let font = Font::load(game.cx(), folder.save("font.ttf", file)).unwrap();
            assert_eq!(strips(&mut game, "ab ba", &font, Setting::default()), ".#####", "{turn}");
        }
    }
}

#[test]
fn symbol_and_macintosh_character_maps_are_read() {
    let mut game = empty_game();
    for (map, text) in [(character_map(3, 0, 0xf061), "a\u{f061}"), (character_map(1, 0, 0x8e), "éé")] {
        let font = with_table(Blocks::new(&[('a', 4, [0, 0, 3, 4])]), b"cmap", map).font(game.cx());
        assert_eq!(strips(&mut game, text, &font, Setting::default()), "###.###");
    }
}

#[test]
fn a_glyph_that_claims_a_huge_size_is_left_out() {
    let picture = draw(|cx| {
        let font = Blocks { units_per_em: 16, ..Blocks::new(&[('a', 1, [-100, -100, 300, 300])]) }.font(cx);
        let label = place_label(cx, "a", &font, 0, 0);
        label.set_font_size(cx, 500.0);
        label.set_y(cx, label.size(cx).y * 0.8);
        Ok(())
    });
    black().assert_is(&picture);
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_mangled_font_loads_and_draws_or_is_refused(
        fonts in prop::collection::vec(prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4), 60),
    ) {
        let mut game = empty_game();
        for edits in fonts {
            let mut file = Blocks::latin().file();
            for (place, byte) in edits {
                *place.get_mut(&mut file) = byte;
            }
            match Font::decode(game.cx(), file) {
                Ok(font) => {
                    let label = place_label(game.cx_mut(), "ab ba\tc", &font, 2, 28);
                    prop_assert!(label.size(game.cx()).is_finite());
                }
                Err(error) => prop_assert_eq!(error.kind(), ErrorKind::Format),
            }
        }
        prop_assert!(game.capture().is_ok());
    }
}
