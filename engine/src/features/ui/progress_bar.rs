//! Health bars, loading bars and cool-down dials.

mod drawing;

pub use drawing::ProgressStyle;

use super::frame_art::{FrameArt, frame_art_methods};
use crate::runtime::nodes::drawing_kind;
use crate::tree::NodeData;
use crate::{Blend, Ctx, Filter, Node, SpriteFrame};
use drawing::ProgressData;

/// A [`Node`] that shows a fraction of a frame, as a bar or a dial. The picture is cropped, not squashed.
///
/// ```
/// # use husk2d::{Color, Config, Headless, Image, ProgressBar, ProgressStyle, Texture};
/// # Headless::new(Config::new("", 8, 8), |cx| {
/// # let frame = Texture::from_image(cx, Image::from_fn(64, 64, |_, _| Color::WHITE)?)?;
/// let cool_down = ProgressBar::new(cx, frame);
/// cool_down.set_style(cx, ProgressStyle::Clockwise);
/// cool_down.set_progress(cx, 0.25);
/// # Ok(()) })?;
/// # Ok::<(), husk2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "ProgressTimer", alias = "LoadingBar", alias = "FILLED")]
pub struct ProgressBar(Node);

drawing_kind!(ProgressBar, as_progress_bar, ProgressData);

impl ProgressBar {
    /// A full bar of its frame's size, anchored at its centre, which fills from the left.
    pub fn new(cx: &mut Ctx, frame: impl Into<SpriteFrame>) -> Self {
        let data = ProgressData { art: FrameArt::new(frame.into()), style: ProgressStyle::default(), progress: 1.0 };
        let size = data.art.frame.region(cx.tree.screen()).size;
        Self(Node(cx.tree.add(NodeData::drawing(data, size, [0.5, 0.5].into()))))
    }

    /// The fraction that it shows, from 0 to 1.
    #[track_caller]
    #[doc(alias = "getPercentage")]
    pub fn progress(self, cx: &Ctx) -> f32 {
        self.content(cx).progress
    }

    /// Sets the progress, clamped to between 0 and 1 (not 100). NaN, as from 0 of 0, counts as 0.
    #[track_caller]
    #[doc(alias = "setPercentage", alias = "setPercent", alias = "fillRange")]
    pub fn set_progress(self, cx: &mut Ctx, progress: f32) {
        self.content_mut(cx).progress = if progress.is_nan() { 0.0 } else { progress.clamp(0.0, 1.0) };
    }

    /// How it fills.
    #[track_caller]
    pub fn style(self, cx: &Ctx) -> ProgressStyle {
        self.content(cx).style
    }

    /// Sets the [`style`](Self::style).
    #[track_caller]
    #[doc(alias = "setType", alias = "setDirection")]
    pub fn set_style(self, cx: &mut Ctx, style: ProgressStyle) {
        self.content_mut(cx).style = style;
    }

    frame_art_methods!();
}
