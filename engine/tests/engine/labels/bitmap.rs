use super::blocks::Blocks;
use super::{place_label, with_blocks};
use crate::picture::Picture;
use crate::support::*;
use husk2d::glam::Vec2;
use husk2d::{Align, Color, Ctx, ErrorKind, Filter, Font, Headless, Image, Label, SceneFile};
use proptest::prelude::*;

pub const TEXT: &str = r#"info face="A size=9 face" size=-8 bold=0 padding=0,0,0,0
common lineHeight=9 base=7 scaleW=16 scaleH=12 pages=2 packed=0
page id=0 file="art/first page.png"
page id=1 file="second.png"
chars count=4
char id=-1 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0 chnl=15
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15 letter=" "
char id=65 letter=""" x=1   y=2   width=4 height=5 xoffset=1 yoffset=2 xadvance=6 page=0 chnl=15
char id=128512 x=7 y=3 width=3 height=8 xoffset=-1 yoffset=-1 xadvance=5 page=1 chnl=15
kernings count=1
kerning first=65 second=128512 amount=1"#;

const XML: &str = r#"<?xml version="1.0"?>
<font>
  <info face="A &amp; B" size="8"/><common lineHeight="9" base="7"/>
  <pages><page id="0" file="art/first&#32;page.png"/><page id='1' file='second.png'></page></pages>
  <chars>
    <char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="3"/>
    <char id="65" x="1" y="2" width="4" height="5" xoffset="1" yoffset="2" xadvance="6" page="0" letter="A"/>
    <char id="128512" x="7" y="3" width="3" height="8" xoffset="-1" yoffset="-1" xadvance="5" page="1"/>
  </chars>
  <kernings><kerning first="65" second="128512" amount="1"/></kernings>
</font>"#;

fn binary() -> Vec<u8> {
    let shorts = |numbers: &[i16]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>();
    let glyph = |id: u32, numbers: [i16; 8]| [id.to_le_bytes().into(), shorts(&numbers)].concat();
    let glyphs = [
        glyph(32, [0, 0, 0, 0, 0, 0, 3, 0]),
        glyph(65, [1, 2, 4, 5, 1, 2, 6, 0]),
        glyph(128_512, [7, 3, 3, 8, -1, -1, 5, 1]),
    ];
    let blocks = [
        [shorts(&[-8, 0, 100, 0, 0, 0, 0]), b"face\0".into()].concat(),
        [shorts(&[9, 7, 16, 12, 2]), vec![0; 5]].concat(),
        b"art/first page.png\0second.png\0".into(),
        glyphs.concat(),
        [65u32.to_le_bytes().into(), 128_512u32.to_le_bytes().into(), shorts(&[1])].concat(),
    ];
    let framed = blocks.into_iter().zip(1..).map(|(it, kind)| [vec![kind], (it.len() as u32).to_le_bytes().into(), it]);
    b"BMF\x03".iter().copied().chain(framed.flatten().flatten()).collect()
}

pub fn folder_of_pages() -> Folder {
    let folder = Folder::new();
    noise(16, 12, 1).save_png(folder.path("art/first page.png")).unwrap();
    noise(16, 12, 2).save_png(folder.path("second.png")).unwrap();
    folder
}

/// Paints the glyph of `A`, with the pen at `left` and the top of the line at `top`.
fn with_letter(under: Picture, left: i32, top: i32) -> Picture {
    under.paste(&Picture::of(&noise(16, 12, 1)).crop(1, 5, 4, 5), left + 1, top - 7)
}

fn with_emoji(under: Picture, left: i32, top: i32) -> Picture {
    under.paste(&Picture::of(&noise(16, 12, 2)).crop(7, 1, 3, 8), left - 1, top - 7)
}

fn show(file: impl AsRef<[u8]>, text: &str, change: impl FnOnce(&mut Ctx, Label)) -> Image {
    let folder = folder_of_pages();
    draw(|cx| {
        let label = place_label(cx, text, &Font::load(cx, folder.save("font.fnt", file))?, 2, 28);
        change(cx, label);
        Ok(())
    })
}

#[test]
fn every_form_of_the_file_draws_texel_for_texel() {
    let wanted = with_letter(with_letter(with_emoji(with_letter(black(), 2, 28), 9, 28), 17, 28), 2, 19);
    let utf16 = format!("\u{feff}{TEXT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved_on_windows = format!("\u{feff}{}\r\n", TEXT.replace('\n', "\r\n").replace('/', "\\"));
    let texts = [TEXT, XML, &saved_on_windows, &TEXT.to_uppercase(), &TEXT.replace('\n', "\r")];
    for file in texts.map(Vec::from).into_iter().chain([binary(), utf16]) {
        let check_size =
            |cx: &mut Ctx, it: Label| assert_eq!((it.size(cx), it.font_size(cx)), ([21.0, 18.0].into(), 8.0));
        wanted.assert_is(&show(file, "A😀 A\nA", check_size));
    }
}

#[test]
fn xml_that_is_not_well_formed_loads_as_tools_write_it() {
    let wanted = show(XML, "A😀", |_, _| {});
    let letters = ["\"", "<", ">", "&", "'", "/", "\u{1}"].map(|letter| XML.replace("\"A\"", &format!("\"{letter}\"")));
    let others = [
        format!("\n<!DOCTYPE font>{XML}\0"),
        XML.replace("&amp;", "&"),
        XML.replace("</chars>", "<!-- -- <char id='65'/> --><!-- \" --><!-- > --></chars >"),
        XML.replace("x=\"1\" y=", "x = \"1\"y="),
        XML.replace("</font>", "").replace("</pages>", "</page>"),
    ];
    for file in letters.iter().chain(&others) {
        assert!(show(file, "A😀", |_, _| {}) == wanted, "{file}");
    }
}

#[test]
fn keys_are_found_by_name_and_numbers_read_as_far_as_they_go() {
    let wanted = with_emoji(with_letter(black(), 2, 28), 9, 28);
    let changes = [
        ("128512 x", "128512x"),
        ("128512 amount", "128512amount"),
        ("xoffset=-1 yoffset=-1 xadvance=5 page", "xoffset=-1yoffset=-1xadvance=5page"),
        ("face\" size", "face\"size"),
        ("second.png\"", "second.png\"count=1"),
        ("letter=\"\"\" x", "letter= x"),
        ("letter=\"\"\" x", "letter== x"),
        ("id=65 ", "id=65.0, "),
        ("x=1   y=2   width=4", "x=+1,y= 2;width=4px"),
        ("lineHeight=9 base", "lineHeight=9base"),
    ];
    for (from, to) in changes {
        assert!(TEXT.contains(from));
        wanted.assert_is(&show(TEXT.replace(from, to), "A😀", |_, _| {}));
    }
    wanted.assert_is(&show(XML.replace("\"65\"", "\"65.0\"").replace("\"4\"", "\"4px\""), "A😀", |_, _| {}));
}

/// Fonts in which `A` is whole and `😀` is not, each with what the error for `😀` mentions.
fn partly_broken_files() -> Vec<(Vec<u8>, &'static str)> {
    let mut renamed_page = binary();
    let place = renamed_page.windows(6).position(|bytes| bytes == b"second").unwrap();
    renamed_page[place..][..6].copy_from_slice(b"absent");
    vec![
        (TEXT.replace("width=3", "width=wide").into(), "`width` is `wide`"),
        (TEXT.replace(" xadvance=5", "").into(), "has no `xadvance`"),
        (TEXT.replace("page=1", "page=7").into(), "page 7"),
        (TEXT.replace("second.png", "absent.png").into(), "absent.png"),
        (TEXT.replace("second.png", "font.fnt").into(), "page 1"),
        (XML.replace("height=\"8\"", "height=\"1e9\"").into(), "`height` is `1e9`"),
        (XML.replace("file='second.png'", "").into(), "has no `file`"),
        (renamed_page, "absent.png"),
    ]
}

#[test]
fn a_broken_part_does_not_sink_the_rest() {
    let bad_lines =
        ["char id=what", "char id=65 x=", "kerning first=65", "kerning first=A second=65 amount=1", "page id=x"];
    let mut files: Vec<_> = partly_broken_files().into_iter().map(|(file, _)| file).collect();
    files.extend(bad_lines.map(|line| format!("{TEXT}\n{line}").into()));
    files.push(XML.replace("amount=\"1\"", "amount=\"\"").into());
    files.extend([&b"\r\n"[..], &[0; 7], b"\x05\x03\0\0\0odd"].map(|tail| [&binary(), tail].concat()));
    for file in files {
        with_letter(black(), 2, 28).assert_is(&show(file, "A", |_, _| {}));
    }
}

#[test]
fn a_scene_file_that_asks_for_a_broken_glyph_is_refused() {
    let folder = folder_of_pages();
    for (file, cause) in partly_broken_files() {
        folder.save("font.fnt", file);
        let open = |text: &str| {
            let scene =
                format!(r#"{{"size": [8, 8], "nodes": [{{"type": "label", "font": "font.fnt", "text": "{text}"}}]}}"#);
            let scene = SceneFile::open(folder.save("scene.json", scene)).unwrap();
            Headless::new(config(), |cx| scene.build(cx)).map(drop)
        };
        open("A?").unwrap();
        assert_mentions(&open("A😀").unwrap_err(), &["scene.json", "font.fnt", "😀", cause]);
    }
}

#[test]
fn a_font_for_a_dense_screen_prefers_the_pages_with_its_own_suffix() {
    for suffix in ["-hd", "-ipad", "-ipadhd", "-iphone5hd", "-HD"] {
        let folder = folder_of_pages();
        solid(2, 2, Color::RED).save_png(folder.path("second.png")).unwrap();
        noise(16, 12, 2).save_png(folder.path(&format!("second{suffix}.png"))).unwrap();
        let picture = draw(|cx| {
            place_label(cx, "A😀", &Font::load(cx, folder.save(&format!("font{suffix}.fnt"), TEXT))?, 2, 28);
            Ok(())
        });
        with_emoji(with_letter(black(), 2, 28), 9, 28).assert_is(&picture);
    }
}

#[test]
fn centring_never_blurs_it() {
    let picture = show(TEXT, "A A\nA", |cx, label| {
        label.set_anchor(cx, Vec2::splat(0.5));
        label.set_position(cx, [20.0, 20.0]);
        label.set_align(cx, Align::Center);
    });
    with_letter(with_letter(with_letter(black(), 13, 29), 22, 29), 18, 20).assert_is(&picture);
}

#[test]
fn it_wraps_and_leaves_out_what_it_lacks() {
    let picture = show(TEXT, "A?A A", |cx, label| label.set_wrap_width(cx, 12.0));
    with_letter(with_letter(with_letter(black(), 2, 28), 8, 28), 2, 19).assert_is(&picture);
}

#[test]
fn a_font_size_scales_it() {
    let picture = show(TEXT, "A😀", |cx, label| {
        label.set_font_size(cx, 16.0);
        label.set_filter(cx, Filter::Nearest);
    });
    with_emoji(with_letter(black(), 1, 14), 8, 14).enlarged(2).crop(0, 0, WIDTH, HEIGHT).assert_is(&picture);
}

#[test]
fn a_bmfont_and_a_vector_font_fall_back_to_each_other_on_one_baseline() {
    let blocks = Blocks::new(&[('a', 5, [0, 0, 5, 5]), ('A', 10, [0, 0, 5, 5])]);
    let first = show(TEXT, "AaA", |cx, label| label.set_font(cx, &label.font(cx).with_fallback(&blocks.font(cx))));
    with_blocks(with_letter(with_letter(black(), 2, 28), 12, 28), Color::WHITE, &[[8, 21, 4, 4]]).assert_is(&first);
    let second = show(TEXT, "A😀", |cx, label| {
        label.set_font(cx, &blocks.font(cx).with_fallback(&label.font(cx)));
        label.set_font_size(cx, 8.0);
    });
    with_blocks(with_emoji(black(), 10, 29), Color::WHITE, &[[2, 22, 4, 4]]).assert_is(&second);
}

#[test]
fn a_glyph_that_reaches_off_its_page_is_cropped() {
    let picture = show(TEXT.replace("x=1   y=2", "x=-1 y=9"), "A", |_, _| {});
    black().paste(&Picture::of(&noise(16, 12, 1)).crop(0, 0, 3, 3), 4, 23).assert_is(&picture);
}

#[test]
fn a_page_of_white_on_black_is_read_as_coverage() {
    let folder = folder_of_pages();
    solid(16, 12, Color::hex(0x404040)).save_png(folder.path("art/first page.png")).unwrap();
    let picture = draw(|cx| {
        cx.camera().set_clear_color(cx, Color::BLUE);
        let font = Font::load(cx, folder.save("font.fnt", TEXT.replace("packed=0", "packed=0 alphaChnl=0")))?;
        place_label(cx, "A😀", &font, 2, 28);
        Ok(())
    });
    let letter =
        with_blocks(Picture::filled(WIDTH, HEIGHT, Color::BLUE), Color::WHITE.with_alpha(0.25), &[[3, 21, 4, 5]]);
    with_emoji(letter, 9, 28).assert_is(&picture);
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_the_cause() {
    let (game, folder) = (empty_game(), folder_of_pages());
    let changed = |from: &str, to: &str| TEXT.replace(from, to).into_bytes();
    let many_pages = (0..300).map(|id| format!("page id={id} file=\"second.png\"\n")).collect::<String>();
    let cases = [
        (Vec::new(), ErrorKind::Format, "not a TTF, OTF, TTC or BMFont"),
        (changed("width=", "width=w"), ErrorKind::Format, "font.fnt:6: the font is damaged: `width` is `w1`"),
        (changed("width=", "width=NaN "), ErrorKind::Format, "`width` is `NaN`"),
        (changed(" xadvance", " other"), ErrorKind::Format, "has no `xadvance`"),
        (changed("common", "rare"), ErrorKind::Format, "no `common`"),
        (changed("lineHeight=9", "lineHeight=0"), ErrorKind::Format, "`lineHeight` is 0"),
        (changed("char ", "other "), ErrorKind::Format, "no characters"),
        (changed("page=", "page=7"), ErrorKind::Format, "page 70"),
        (changed(" x=", " x=99"), ErrorKind::Format, "outside its 16×12 px page"),
        (changed("packed=0", "packed=1"), ErrorKind::Format, "colour channels"),
        (changed(".png", "-absent.png"), ErrorKind::File, "absent.png"),
        (XML.replace("file=", "name=").into(), ErrorKind::Format, "font.fnt:4:"),
        (XML[..XML.find("amount").unwrap()].into(), ErrorKind::Format, "cut short"),
        (many_pages.into(), ErrorKind::Limit, "256 pages"),
        (b"BMF\x02".into(), ErrorKind::Format, "version 2"),
        (b"BMF\x03\x04\xff\xff\xff\xff".into(), ErrorKind::Format, "cut short"),
    ];
    for (file, kind, cause) in cases {
        let error = Font::load(game.cx(), folder.save("font.fnt", file)).unwrap_err();
        assert_mentions(&error, &["font.fnt", cause]);
        assert_eq!(error.kind(), kind, "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_mangled_file_loads_and_draws_or_is_refused(
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>(), any::<bool>()), 60),
    ) {
        let (mut game, folder, forms) = (empty_game(), folder_of_pages(), [TEXT.into(), XML.into(), binary()]);
        for (form, (place, byte, cuts)) in forms.iter().cycle().zip(edits) {
            let mut file: Vec<u8> = form.clone();
            let place = place.index(file.len());
            file[place] = byte;
            file.truncate(if cuts { place + 1 } else { usize::MAX });
            let path = folder.save("font.fnt", file);
            match Font::load(game.cx(), &path) {
                Ok(font) => prop_assert!(place_label(game.cx_mut(), "A😀 A", &font, 2, 28).size(game.cx()).is_finite()),
                Err(error) => prop_assert_eq!(error.file(), Some(&*path)),
            }
        }
        prop_assert!(game.capture().is_ok());
    }
}
