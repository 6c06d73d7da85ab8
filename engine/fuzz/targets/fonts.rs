//! Fuzzes a BMFont `.fnt` file, as text, XML or binary, and lays out a label with the font.
#![no_main]

use husk2d::{Font, Label};

husk2d_fuzz::target!(|input| {
    husk2d_fuzz::play(input, &["input.fnt"], |cx| {
        let font = Font::load(cx, "input.fnt")?;
        let label = Label::with_font(cx, "AB A中\nBA\tAB", &font);
        label.set_wrap_width(cx, 20.0);
        Ok(())
    });
});
