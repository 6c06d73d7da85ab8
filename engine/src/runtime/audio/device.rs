//! Feeds a device that pulls samples from a thread of its own, as on the desktop.

use super::mixer::Mixer;
use super::{Audio, CHUNK_FRAMES, StereoFrame, decode_for_chunk, lock};
use crate::base::warn;
use std::cell::Cell;
use std::fmt::Display;
use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak};

/// Sounds wait this long for a device that is opening or stalled, and then advance without it.
const STALL_SECONDS: f64 = 0.5;
/// A stall this long counts as a failure. Wireless speakers take seconds to wake.
const FAILURE_SECONDS: f64 = 5.0;

impl Audio {
    /// `open` is called when the game first uses sound, and must not block.
    pub fn with_device(open: impl FnOnce(DeviceFeed) + 'static) -> Self {
        let mixer = Arc::default();
        let feed = DeviceFeed { mixer: Arc::downgrade(&mixer), status: Arc::default() };
        let device = Some(DeviceWatchdog { feed: feed.clone(), ..DeviceWatchdog::default() });
        Self { mixer, device, open_device: Cell::new(Some(Box::new(|| open(feed)))), ..Self::default() }
    }
}

/// The device thread's end of the connection: a back end gets samples from it, and reports failures to it.
#[derive(Clone, Default)]
pub(crate) struct DeviceFeed {
    mixer: Weak<Mutex<Mixer>>,
    status: Arc<DeviceStatus>,
}

#[derive(Default)]
struct DeviceStatus {
    pulled_this_game_frame: AtomicBool,
    is_down: AtomicBool,
    first_failure: OnceLock<String>,
}

impl DeviceFeed {
    pub fn is_game_running(&self) -> bool {
        self.mixer.strong_count() > 0
    }

    /// Marks the device as down. The frame loop then advances the sounds, until the next `fill`.
    pub fn fail(&self, cause: impl Display) {
        self.status.first_failure.get_or_init(|| cause.to_string());
        self.status.is_down.store(true, Ordering::Relaxed);
    }

    #[cfg(not(target_os = "linux"))]
    pub fn is_down(&self) -> bool {
        self.status.is_down.load(Ordering::Relaxed)
    }

    /// Writes the mix to interleaved `samples`. Mono gets the average of the sides, and extra channels get silence.
    pub fn fill(&self, samples: &mut [f32], channels: usize, rate: u32) {
        self.status.pulled_this_game_frame.store(true, Ordering::Relaxed);
        self.status.is_down.store(false, Ordering::Relaxed);
        samples.fill(0.0);
        let Some(mixer) = self.mixer.upgrade() else { return };
        for chunk in samples.chunks_mut(CHUNK_FRAMES * channels) {
            let mut mix = [StereoFrame::ZERO; CHUNK_FRAMES];
            let frames = chunk.len() / channels;
            decode_for_chunk(&mixer, frames, rate.into());
            lock(&mixer).mix(&mut mix[..frames], rate.into());
            for (out, frame) in chunk.chunks_exact_mut(channels).zip(mix) {
                match out {
                    [mono] => *mono = (frame.x + frame.y) / 2.0,
                    _ => frame.write_to_slice(out),
                }
            }
        }
    }
}

/// The game thread's end of the connection. It notices when the device stops pulling samples.
#[derive(Default)]
pub(super) struct DeviceWatchdog {
    pub feed: DeviceFeed,
    seconds_since_pull: f64,
    /// Time that has passed, but by which neither the device nor the frame loop has advanced the sounds.
    backlog_seconds: f64,
    has_warned: bool,
}

impl DeviceWatchdog {
    /// After a game frame of `dt`, returns the seconds that the device will not play, and the mixer must skip.
    pub fn unplayed_seconds(&mut self, dt: f64) -> f64 {
        let status = &self.feed.status;
        if status.pulled_this_game_frame.swap(false, Ordering::Relaxed) {
            (self.seconds_since_pull, self.backlog_seconds) = (0.0, 0.0);
            return 0.0;
        }
        self.seconds_since_pull += dt;
        self.backlog_seconds += dt;
        if self.seconds_since_pull >= FAILURE_SECONDS {
            self.feed.fail("the device does not answer");
        }
        if let Some(cause) = status.first_failure.get()
            && !mem::replace(&mut self.has_warned, true)
        {
            warn(format_args!("the game goes on without sound: {cause}"));
        }
        let is_down = self.seconds_since_pull >= STALL_SECONDS || status.is_down.load(Ordering::Relaxed);
        if is_down { mem::take(&mut self.backlog_seconds) } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stalled_device_is_waited_for_and_then_its_time_is_made_up() {
        let mut device = DeviceWatchdog::default();
        assert_eq!([0.25; 3].map(|dt| device.unplayed_seconds(dt)), [0.0, 0.5, 0.25]);
        assert!(!device.has_warned);
        assert_eq!(device.unplayed_seconds(5.0), 5.0);
        assert!(device.has_warned);
    }

    #[test]
    fn the_frame_loop_keeps_the_time_from_a_failure_until_the_next_pull() {
        let mut device = DeviceWatchdog::default();
        device.feed.fail("it was unplugged");
        assert_eq!(device.unplayed_seconds(0.125), 0.125);
        assert!(device.has_warned);
        device.feed.fill(&mut [], 2, 48_000);
        assert_eq!([0.125; 2].map(|dt| device.unplayed_seconds(dt)), [0.0, 0.0]);
    }
}
