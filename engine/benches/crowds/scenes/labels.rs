//! Many short labels, and one long one.

use super::{SCREEN, grid_cell, oval, seeded};
use husk2d::{Color, Ctx, Label, Outline, Result, Sprite};

const OUTLINE: Outline = Outline::new(2.0, Color::hex(0xc03050));
const LINE: &str = "The quick brown fox jumps over the lazy dog";

fn score(cx: &mut Ctx, index: usize, count: usize, outline: Option<Outline>) -> Label {
    let label = Label::new(cx, index * 7919 % 100_000);
    label.set_font_size(cx, 14.0);
    label.set_position(cx, grid_cell(index, count));
    label.set_outline(cx, outline);
    label
}

fn scores(cx: &mut Ctx, count: usize, outline: Option<Outline>) -> Vec<Label> {
    (0..count).map(|index| score(cx, index, count, outline.clone())).collect()
}

fn changing_scores(cx: &mut Ctx, count: usize, outline: Option<Outline>) -> Result {
    let labels = scores(cx, count, outline);
    let mut random = seeded();
    cx.on_update(move |_: &mut (), cx| labels.iter().for_each(|label| label.set_text(cx, random.u32(..100_000))));
    Ok(())
}

pub fn still(cx: &mut Ctx, count: usize) -> Result {
    scores(cx, count, None);
    Ok(())
}

pub fn outlined(cx: &mut Ctx, count: usize) -> Result {
    scores(cx, count, Some(OUTLINE));
    Ok(())
}

pub fn changing(cx: &mut Ctx, count: usize) -> Result {
    changing_scores(cx, count, None)
}

pub fn changing_outlined(cx: &mut Ctx, count: usize) -> Result {
    changing_scores(cx, count, Some(OUTLINE))
}

pub fn on_panels(cx: &mut Ctx, count: usize) -> Result {
    let panel = oval(cx, 48, 22, Color::hex(0x4060a0))?;
    for index in 0..count {
        Sprite::new(cx, &panel).set_position(cx, grid_cell(index, count));
        score(cx, index, count, None);
    }
    Ok(())
}

/// A label that shows its last lines, as a chat or a console does.
fn log(cx: &mut Ctx) -> Label {
    let label = Label::new(cx, "");
    label.set_font_size(cx, 14.0);
    label.set_wrap_width(cx, SCREEN.x);
    label.set_anchor(cx, [0.0, 0.0]);
    label
}

fn numbered_lines(first: usize, count: usize) -> String {
    (first..first + count).map(|number| format!("{number}: {LINE}\n")).collect()
}

/// Each frame adds a letter to the last line, which starts again when it is full.
pub fn typing(cx: &mut Ctx, lines: usize) -> Result {
    let label = log(cx);
    let mut text = numbered_lines(0, lines - 1);
    let last_line_start = text.len();
    let mut random = seeded();
    cx.on_update(move |_: &mut (), cx| {
        if text.len() == last_line_start + LINE.len() {
            text.truncate(last_line_start);
        }
        text.push(random.lowercase());
        label.set_text(cx, &text);
    });
    Ok(())
}

/// Each frame has lines that no earlier frame had.
pub fn rewriting(cx: &mut Ctx, lines: usize) -> Result {
    let label = log(cx);
    let mut first = 0;
    cx.on_update(move |_: &mut (), cx| {
        label.set_text(cx, numbered_lines(first, lines));
        first += lines;
    });
    Ok(())
}
