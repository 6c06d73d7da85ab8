//! Times a rival's frames.

use crate::gl;
use std::time::{Duration, Instant};

const TIME_PER_WORKLOAD: Duration = Duration::from_secs(2);
const MIN_FRAMES: usize = 11;
/// The first frames are not timed, because they compile shaders and grow buffers.
const WARM_UP_FRAMES: usize = 2;

pub struct Run {
    pub timing: Timing,
    /// The last frame as RGBA, top row first.
    pub picture: Vec<u8>,
}

pub struct Timing {
    pub median: Duration,
    /// The number of frames drawn, including the warm-up.
    pub frames: usize,
    pub renderer: String,
}

/// `frame` must hand all of its drawing to the current GL context.
pub fn time_frames(mut frame: impl FnMut()) -> Timing {
    let mut timed_frame = || {
        let start = Instant::now();
        frame();
        gl::finish();
        start.elapsed()
    };
    for _ in 0..WARM_UP_FRAMES {
        timed_frame();
    }
    let start = Instant::now();
    let mut times = Vec::new();
    while times.len() < MIN_FRAMES || start.elapsed() < TIME_PER_WORKLOAD {
        times.push(timed_frame());
    }
    times.sort_unstable();
    Timing { median: times[times.len() / 2], frames: WARM_UP_FRAMES + times.len(), renderer: gl::renderer() }
}
