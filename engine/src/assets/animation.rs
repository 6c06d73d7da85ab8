//! Frames to be shown in turn.

use super::frame::SpriteFrame;
use std::rc::Rc;

/// Frames, each with the seconds that it is shown for. [`Action::animate`](crate::Action::animate) plays it.
///
/// Clones share the frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation(Rc<[Cel]>);

#[derive(Debug, PartialEq)]
struct Cel {
    frame: SpriteFrame,
    /// In seconds from the start.
    end: f64,
}

impl Animation {
    /// Shows each frame for the same time.
    pub fn new(frames: impl IntoIterator<Item = impl Into<SpriteFrame>>, seconds_each: f32) -> Self {
        Self::with_delays(frames.into_iter().map(|frame| (frame, seconds_each)))
    }

    /// Shows each frame for its own seconds. A time that is negative or not a number counts as 0.
    pub fn with_delays(frames: impl IntoIterator<Item = (impl Into<SpriteFrame>, f32)>) -> Self {
        let mut end = 0.0;
        let cel = |(frame, seconds): (_, f32)| {
            end += f64::from(seconds.max(0.0));
            Cel { frame: Into::into(frame), end }
        };
        Self(frames.into_iter().map(cel).collect())
    }

    /// The seconds that it takes once through.
    pub fn duration(&self) -> f32 {
        self.0.last().map_or(0.0, |cel| cel.end as f32)
    }

    /// Its frames, in order.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = &SpriteFrame> + DoubleEndedIterator {
        self.0.iter().map(|cel| &cel.frame)
    }

    /// The frame that shows `seconds` in: the last one after the end. `None` if it has no frames.
    pub fn frame_at(&self, seconds: f32) -> Option<&SpriteFrame> {
        // A frame starts on the step that reaches its time, whichever way the sum of the steps was rounded.
        let seconds = f64::from(seconds) * (1.0 + 1e-6);
        self.0.get(self.0.partition_point(|cel| cel.end <= seconds)).or(self.0.last()).map(|cel| &cel.frame)
    }

    /// The same frames and times, last first.
    #[must_use]
    pub fn reversed(&self) -> Self {
        let start = |index: usize| index.checked_sub(1).map_or(0.0, |before| self.0[before].end);
        let cels = self.0.iter().enumerate().rev();
        Self::with_delays(cels.map(|(index, cel)| (&cel.frame, (cel.end - start(index)) as f32)))
    }
}
