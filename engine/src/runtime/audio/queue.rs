//! Feeds a device that plays from a queue, as in a browser, where only the game's own thread can mix.
//!
//! The queue is long, so that it outlasts a slow game frame. When the game changes a sound, all but the start of the
//! queue is replaced, so that the change is still heard soon.

#[cfg(test)]
mod tests;

use super::mixer::Mixer;
use super::mixer::lookahead::Lookahead;
use super::{Audio, MIX_RATE, StereoFrame, lock};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

const FULL_SECONDS: f64 = 0.25;
/// A shorter queue is topped up. So the sound outlasts a game frame of nearly this length.
const LOW_SECONDS: f64 = 0.2;
/// The queue ends in a fade of this length, which is heard, in place of a click, only if the queue runs out.
const FADE_SECONDS: f64 = 0.005;

#[derive(Clone, Copy)]
pub(crate) struct QueueClock {
    /// In hertz. It never changes.
    pub rate: f64,
    /// The first of the device's frames that there is still time to replace.
    pub frame: u64,
}

pub(crate) trait SoundQueue {
    /// Calls `work` as soon as the game frame has been drawn.
    fn after_frame(&self, work: Box<dyn FnOnce()>);

    /// The first call opens the device. `None` while it cannot play, and then the queue is empty.
    fn clock(&self) -> Option<QueueClock>;

    /// Drops whatever is queued from frame `start` on, and queues `mix` there.
    fn replace(&self, start: u64, mix: &[StereoFrame]);
}

impl Audio {
    pub fn with_queue(queue: Rc<dyn SoundQueue>) -> Self {
        Self { queue: Some(QueueFeeder { queue, state: Rc::default() }), ..Self::default() }
    }
}

pub(super) struct QueueFeeder {
    queue: Rc<dyn SoundQueue>,
    state: Rc<RefCell<QueueState>>,
}

impl QueueFeeder {
    /// `dt` is the length of the game frame, by which sounds advance if the device cannot play.
    pub fn feed_after_frame(&self, mixer: &Arc<Mutex<Mixer>>, dt: f64) {
        let mixer = Arc::clone(mixer);
        let queue = Rc::clone(&self.queue);
        let state = Rc::clone(&self.state);
        self.queue.after_frame(Box::new(move || match queue.clock() {
            Some(clock) => state.borrow_mut().feed(&mut lock(&mixer), &*queue, clock),
            None => state.borrow_mut().skip(&mut lock(&mixer), dt),
        }));
    }
}

/// Positions are the device's frames.
#[derive(Default)]
struct QueueState {
    lookahead: Lookahead,
    /// Where the sound started, or started again after the queue ran out. It fades in from here.
    start: u64,
    /// The mixer's voices stand here.
    splice: u64,
    /// Equal to `splice` while nothing is queued.
    end: u64,
}

impl QueueState {
    fn feed(&mut self, mixer: &mut Mixer, queue: &dyn SoundQueue, QueueClock { rate, frame }: QueueClock) {
        let [full, low, fade] = [FULL_SECONDS, LOW_SECONDS, FADE_SECONDS].map(|seconds| (seconds * rate) as u64);
        let has_run_out = frame + fade > self.end || self.splice == self.end;
        // After running out, the sound goes on from where it stopped.
        let splice = frame.max(if has_run_out { self.end } else { self.splice });
        let has_changed = self.lookahead.advance(mixer, (splice.min(self.end) - self.splice) as usize, rate);
        self.splice = splice;
        if has_run_out {
            self.start = splice;
        }

        let first = if has_changed || has_run_out {
            splice
        } else if self.end < splice + low {
            self.end - fade
        } else {
            return;
        };
        self.end = splice + full;
        let mut mix = self.lookahead.mix((first - splice) as usize..full as usize, rate);
        for (frame, sample) in (first..).zip(&mut mix) {
            let from_edge = (frame - self.start).min(self.end - frame);
            if from_edge < fade {
                *sample *= from_edge as f32 / fade as f32;
            }
        }
        queue.replace(first, &mix);
    }

    fn skip(&mut self, mixer: &mut Mixer, seconds: f64) {
        let rate = f64::from(MIX_RATE);
        self.lookahead.skip(mixer, (seconds * rate).round() as u64, rate);
        self.end = self.splice;
    }
}
