//! Measures frame times for the stats overlay, averaged over half a second so that they can be read.

use crate::render::FrameTimes;
use std::time::{Duration, Instant};

const PERIOD: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct FrameTimer {
    shown: FrameTimes,
    has_whole_period: bool,
    totals: FrameTimes,
    frames: u32,
    last_end: Option<Instant>,
}

impl FrameTimer {
    pub fn add_update(&mut self, time: Duration) {
        self.totals.update += time;
    }

    /// Records a frame that was drawn from `start` to `end`. Returns the means of the last whole period, or of the
    /// frames so far during the first period.
    pub fn end_frame(&mut self, start: Instant, end: Instant) -> FrameTimes {
        let totals = &mut self.totals;
        let frame = self.last_end.replace(end).map_or(end - start + totals.update, |last_end| end - last_end);
        totals.frame += frame;
        totals.slowest_frame = totals.slowest_frame.max(frame);
        totals.draw += end - start;
        self.frames += 1;

        let is_whole = totals.frame >= PERIOD;
        if is_whole || !self.has_whole_period {
            let [frame, update, draw] = [totals.frame, totals.update, totals.draw].map(|total| total / self.frames);
            self.shown = FrameTimes { frame, update, draw, ..*totals };
        }
        if is_whole {
            (self.totals, self.frames, self.has_whole_period) = (FrameTimes::default(), 0, true);
        }
        self.shown
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_returns_the_means_of_the_last_whole_period() {
        let (mut timer, mut now, ms) = (FrameTimer::default(), Instant::now(), Duration::from_millis);
        let mut frame = |length, update, draw| {
            now += ms(length);
            timer.add_update(ms(update));
            timer.end_frame(now - ms(draw), now)
        };
        assert_eq!(
            frame(100, 60, 40),
            FrameTimes { frame: ms(100), slowest_frame: ms(100), update: ms(60), draw: ms(40) }
        );
        let first = FrameTimes { frame: ms(250), slowest_frame: ms(400), update: ms(40), draw: ms(25) };
        assert_eq!(frame(400, 20, 10), first);
        assert_eq!(frame(300, 1, 2), first);
        assert_eq!(frame(200, 3, 4), FrameTimes { frame: ms(250), slowest_frame: ms(300), update: ms(2), draw: ms(3) });
    }
}
