use super::blocks::Blocks;
use super::place_label;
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
    let mut misnumbered = whole.clone();
    let group = whole.windows(8).position(|bytes| bytes == b"\0\0\0a\0\0\0a").unwrap();
    misnumbered[group + 8] = 1;
    let cases = [
        (misnumbered, "`cmap`"),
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
                Ok(font) => prop_assert!(place_label(game.cx_mut(), "ab ba\tc", &font, 2, 28).size(game.cx()).is_finite()),
                Err(error) => prop_assert_eq!(error.kind(), ErrorKind::Format),
            }
        }
        prop_assert!(game.capture().is_ok());
    }
}
