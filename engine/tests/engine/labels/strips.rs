//! One typeface as both a vector font and a BMFont, and a way to read a label's picture back as text.
//!
//! A strip is the row of pixels just above a line's baseline, with `#` for a lit pixel and `.` for a dark one.

use super::blocks::Blocks;
use super::place_label;
use crate::picture::Picture;
use crate::support::*;
use husk2d::{Align, Color, Ctx, Font, Headless};

/// Each glyph's character, advance, and width. `ab` is kerned by -1, and in the vector font `ba` is the ligature `&`.
#[rustfmt::skip]
const GLYPHS: &[(char, i32, i32)] = &[
    ('a', 3, 1), ('b', 3, 2), ('&', 6, 5), (' ', 2, 0), ('-', 4, 3), ('\u{ad}', 5, 5), ('!', 3, 1), ('(', 3, 1),
    (')', 3, 2), ('好', 5, 4), ('\u{3000}', 5, 0), ('א', 3, 1), ('ב', 3, 2), ('ب', 3, 2), ('ी', 3, 2), ('क', 3, 1),
    ('\u{303}', 0, 0),
];

pub fn vector_font(cx: &Ctx) -> Font {
    let glyphs = GLYPHS.iter().map(|&(character, advance, width)| (character, advance, [0, 0, width, 4]));
    Blocks { glyphs: glyphs.collect(), ..Blocks::latin() }.font(cx)
}

pub fn bitmap_font(cx: &Ctx) -> Font {
    let mut file = "info size=10\ncommon lineHeight=10 base=8\npage id=0 file=white.png\n".to_owned();
    for &(character, advance, width) in GLYPHS {
        let id = character as u32;
        file += &format!("char id={id} x=1 y=1 width={width} height=4 xoffset=0 yoffset=4 xadvance={advance}\n");
    }
    let folder = Folder::new();
    solid(8, 8, Color::WHITE).save_png(folder.path("white.png")).unwrap();
    Font::load(cx, folder.save("font.fnt", file + "kerning first=97 second=98 amount=-1")).unwrap()
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Setting {
    pub wrap_width: f32,
    pub align: Align,
    pub letter_spacing: f32,
}

/// Returns the strip of each line, without its trailing dark pixels, joined by `|`. At most three lines are in view.
pub fn strips(game: &mut Headless, text: &str, font: &Font, setting: Setting) -> String {
    let cx = game.cx_mut();
    let label = place_label(cx, text, font, 0, 30);
    label.set_font_size(cx, 10.0);
    label.set_wrap_width(cx, setting.wrap_width);
    label.set_align(cx, setting.align);
    label.set_letter_spacing(cx, setting.letter_spacing);
    let line_count = label.line_count(cx) as i32;
    let picture = Picture::of(&game.capture().unwrap());
    label.set_visible(game.cx_mut(), false);
    let strip = |line: i32| {
        let pixels = (0..WIDTH).map(|x| if line < 3 && picture.at(x, 22 - line * 10).x > 0.5 { '#' } else { '.' });
        pixels.collect::<String>().trim_end_matches('.').to_owned()
    };
    (0..line_count).map(strip).collect::<Vec<_>>().join("|")
}

/// Checks each text's strips, in both kinds of font.
#[track_caller]
pub fn assert_strips(setting: Setting, cases: &[(&str, &str)]) {
    let mut game = empty_game();
    for font in [vector_font(game.cx()), bitmap_font(game.cx())] {
        for (text, wanted) in cases {
            assert_eq!(strips(&mut game, text, &font, setting), *wanted, "{text:?} in {font:?} with {setting:?}");
        }
    }
}
