//! Nodes that show text.

use super::drawing::{Align, LabelData, VerticalAlign};
use super::text::Fonts;
use crate::assets::{Blend, Filter};

use super::text::{Font, Layout, Style};
use crate::base::error::warn;
use crate::base::limits::{FONT_SIZE, LABEL_BYTES};
use crate::runtime::Ctx;
use crate::runtime::nodes::{Node, drawing_kind};
use crate::tree::NodeData;
use glam::Vec2;
use std::fmt::{Display, Write};
use std::ops::RangeInclusive;

/// A [`Node`] that shows text. It is white until [`set_color`](Node::set_color) tints it.
///
/// Its size follows its text at once. In a TrueType or OpenType font it is sharp at any scale, zoom and pixel ratio,
/// and labels that follow each other in the draw order share a draw call, whatever their fonts, sizes and colours.
///
/// ```
/// # use husk2d::{Align, Config, Headless, Label};
/// # Headless::new(Config::new("", 8, 8), |cx| {
/// let hint = Label::new(cx, "Collect every coin before the time runs out.");
/// hint.set_font_size(cx, 18.0);
/// hint.set_wrap_width(cx, 240.0);
/// hint.set_align(cx, Align::Center);
/// assert_eq!((hint.size(cx).x, hint.line_count(cx)), (240.0, 2));
/// # Ok(()) })?;
/// # Ok::<(), husk2d::Error>(())
/// ```
///
/// A length that is out of its range, or not a number, gives a warning and changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "LabelTTF", alias = "LabelBMFont", alias = "Text")]
pub struct Label(Node);

drawing_kind!(Label, as_label, LabelData);

impl Label {
    /// A label in the [built-in font](Font::builtin) at size 24, anchored at its centre.
    #[doc(alias = "createWithSystemFont")]
    pub fn new(cx: &mut Ctx, text: impl Display) -> Self {
        Self::with_font(cx, text, &Font::builtin(cx))
    }

    /// A label in this font, anchored at its centre.
    #[doc(alias = "createWithTTF", alias = "createWithBMFont")]
    pub fn with_font(cx: &mut Ctx, text: impl Display, font: &Font) -> Self {
        let data = LabelData::empty(Style::of(font.clone()), cx.shared::<Fonts>().atlas.clone());
        let label = Self(Node(cx.tree.add(NodeData::drawing(data, Vec2::ZERO, Vec2::splat(0.5)))));
        label.set_text(cx, text);
        label
    }

    /// What it says.
    #[track_caller]
    #[doc(alias = "getString")]
    pub fn text(self, cx: &Ctx) -> &str {
        &self.content(cx).text
    }

    /// Says something else: a string, a number, or `format_args!`. The same text again is not laid out anew.
    ///
    /// `\n`, `\r\n` and `\r` each start a line. Text past 256 KiB is cut off, with a warning.
    #[track_caller]
    #[doc(alias = "setString", alias = "set_string")]
    pub fn set_text(self, cx: &mut Ctx, text: impl Display) {
        let fonts = cx.shared::<Fonts>();
        let mut whole = fonts.spare_text.take();
        whole.clear();
        // A value that fails to format shows as far as it got.
        let _ = write!(whole, "{text}");
        let text = &whole[..whole.floor_char_boundary(LABEL_BYTES)];
        if text != self.text(cx) {
            if text.len() < whole.len() {
                warn(format!("a label's text is cut off at the limit of {} KiB", LABEL_BYTES >> 10));
            }
            text.clone_into(&mut self.content_mut(cx).text);
            self.lay_out(cx);
        }
        if whole.len() <= LABEL_BYTES {
            fonts.spare_text.set(whole);
        }
    }

    /// How many lines it shows, after wrapping. An empty text has none.
    #[track_caller]
    #[doc(alias = "getStringNumLines")]
    pub fn line_count(self, cx: &Ctx) -> usize {
        self.content(cx).layout.rows.len()
    }

    /// Its font.
    #[track_caller]
    pub fn font(self, cx: &Ctx) -> Font {
        self.content(cx).style.font.clone()
    }

    /// Changes the font. A font size that was set stays.
    #[track_caller]
    #[doc(alias = "setTTFConfig", alias = "setBMFontFilePath")]
    pub fn set_font(self, cx: &mut Ctx, font: &Font) {
        self.restyle(cx, |style| style.font = font.clone());
    }

    /// The units in an em. Until it is set it is 24, or the size that a BMFont was made at.
    #[track_caller]
    pub fn font_size(self, cx: &Ctx) -> f32 {
        self.content(cx).style.size()
    }

    /// Sets the [`font_size`](Self::font_size), from 0 to 16,384. To animate the size, scaling the node is cheaper.
    #[track_caller]
    #[doc(alias = "setBMFontSize", alias = "setSystemFontSize")]
    pub fn set_font_size(self, cx: &mut Ctx, size: f32) {
        if is_within("font size", Some(size), 0.0..=FONT_SIZE) {
            self.restyle(cx, |style| style.size = Some(size));
        }
    }

    /// The units from one baseline to the next.
    #[track_caller]
    pub fn line_height(self, cx: &Ctx) -> f32 {
        self.content(cx).style.line_height()
    }

    /// Sets the [`line_height`](Self::line_height), from 0 to 16,384. `None` is the font's own, at the font size.
    #[track_caller]
    #[doc(alias = "setLineSpacing")]
    pub fn set_line_height(self, cx: &mut Ctx, height: impl Into<Option<f32>>) {
        let height = height.into();
        if is_within("line height", height, 0.0..=FONT_SIZE) {
            self.restyle(cx, |style| style.line_height = height);
        }
    }

    /// The units that are added between letters.
    #[track_caller]
    pub fn letter_spacing(self, cx: &Ctx) -> f32 {
        self.content(cx).style.letter_spacing
    }

    /// Sets the [`letter_spacing`](Self::letter_spacing), within ±16,384.
    #[track_caller]
    #[doc(alias = "setAdditionalKerning", alias = "spacingX")]
    pub fn set_letter_spacing(self, cx: &mut Ctx, spacing: f32) {
        if is_within("letter spacing", Some(spacing), -FONT_SIZE..=FONT_SIZE) {
            self.restyle(cx, |style| style.letter_spacing = spacing);
        }
    }

    /// The width at which its lines wrap, if they do.
    #[track_caller]
    pub fn wrap_width(self, cx: &Ctx) -> Option<f32> {
        self.content(cx).style.wrap_width
    }

    /// Makes the label this wide, and wraps its lines to fit. With `None`, or 0 as in Cocos, it is as wide as its text.
    ///
    /// Lines break where Unicode allows, and within a word only if that is too long for a line of its own.
    #[track_caller]
    #[doc(alias = "setMaxLineWidth", alias = "setWidth", alias = "setDimensions")]
    pub fn set_wrap_width(self, cx: &mut Ctx, width: impl Into<Option<f32>>) {
        let width = width.into().filter(|width| *width != 0.0);
        if is_within("wrap width", width, 0.0..=f32::MAX) {
            self.restyle(cx, |style| style.wrap_width = width);
        }
    }

    /// Sets both the [`wrap_width`](Self::wrap_width) and the [`box_height`](Self::box_height). A side of 0 follows the
    /// text.
    #[track_caller]
    pub fn set_size(self, cx: &mut Ctx, size: impl Into<Vec2>) {
        let size = size.into();
        self.set_wrap_width(cx, size.x);
        self.set_box_height(cx, size.y);
    }

    /// Its height, if that is fixed.
    #[track_caller]
    pub fn box_height(self, cx: &Ctx) -> Option<f32> {
        self.content(cx).box_height
    }

    /// Makes the label this high. With `None`, or 0 as in Cocos, it is as high as its text.
    ///
    /// Lines that do not fit are still drawn.
    #[track_caller]
    #[doc(alias = "setHeight", alias = "setDimensions")]
    pub fn set_box_height(self, cx: &mut Ctx, height: impl Into<Option<f32>>) {
        let height = height.into().filter(|height| *height != 0.0);
        if is_within("box height", height, 0.0..=f32::MAX) {
            self.content_mut(cx).box_height = height;
            self.fit_size(cx);
        }
    }

    /// Where its lines stand within its width.
    #[track_caller]
    pub fn align(self, cx: &Ctx) -> Align {
        self.content(cx).align
    }

    /// Sets where its lines stand within its width. To put the label's own edge at its position, set the anchor.
    #[track_caller]
    #[doc(alias = "setAlignment", alias = "setHorizontalAlignment")]
    pub fn set_align(self, cx: &mut Ctx, align: Align) {
        self.content_mut(cx).align = align;
    }

    /// Where its lines stand within its [`box_height`](Self::box_height).
    #[track_caller]
    pub fn vertical_align(self, cx: &Ctx) -> VerticalAlign {
        self.content(cx).vertical_align
    }

    /// Sets the [`vertical_align`](Self::vertical_align).
    #[track_caller]
    #[doc(alias = "setVerticalAlignment")]
    pub fn set_vertical_align(self, cx: &mut Ctx, align: VerticalAlign) {
        self.content_mut(cx).vertical_align = align;
    }

    /// How its glyphs are read.
    #[track_caller]
    pub fn filter(self, cx: &Ctx) -> Filter {
        self.content(cx).filter
    }

    /// Sets the [`filter`](Self::filter). [`Filter::Nearest`] keeps a magnified pixel-art BMFont square.
    #[track_caller]
    pub fn set_filter(self, cx: &mut Ctx, filter: Filter) {
        self.content_mut(cx).filter = filter;
    }

    /// How it combines with what is under it.
    #[track_caller]
    pub fn blend(self, cx: &Ctx) -> Blend {
        self.content(cx).blend
    }

    /// Sets the [`blend`](Self::blend).
    #[track_caller]
    #[doc(alias = "setBlendFunc")]
    pub fn set_blend(self, cx: &mut Ctx, blend: Blend) {
        self.content_mut(cx).blend = blend;
    }

    #[track_caller]
    fn restyle(self, cx: &mut Ctx, change: impl FnOnce(&mut Style)) {
        let mut style = self.content(cx).style.clone();
        change(&mut style);
        if style != self.content(cx).style {
            self.content_mut(cx).style = style;
            self.lay_out(cx);
        }
    }

    fn lay_out(self, cx: &mut Ctx) {
        let data = self.content_mut(cx);
        data.layout = Layout::new(&data.text, &data.style);
        self.fit_size(cx);
    }

    fn fit_size(self, cx: &mut Ctx) {
        self.0.set_size(cx, self.content(cx).size());
    }
}

/// Warns if it is not.
fn is_within(what: &str, length: Option<f32>, range: RangeInclusive<f32>) -> bool {
    let Some(wrong) = length.filter(|length| !range.contains(length)) else { return true };
    warn(format!(
        "a label's {what} must be from {:?} to {:?}, not {wrong:?}; it stays as it was",
        range.start(),
        range.end()
    ));
    false
}
