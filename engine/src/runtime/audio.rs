//! Connects the game, the mixer and the sound device. The submodules decode sounds and mix them.
//!
//! The game's thread edits a `Mixer`, and the sound device's thread pulls samples from it. When no device is pulling,
//! the frame loop advances the mixer instead, so that sounds still end on time.
//!
//! Whoever pulls samples also decodes the long sounds, but outside the mixer's lock, so the game never waits for a
//! decoder. Nothing here starts a thread, so a headless test hears the same samples on every run.

mod decoder;
mod mixer;
mod packets;
mod stream;
mod wav;

pub(super) use decoder::SoundClip;
pub(super) use mixer::{Playback, VoiceParam};

use crate::Result;
use crate::base::warn;
use mixer::Mixer;
use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

/// The sample rate of the mix, in hertz, unless the device asks for another.
pub(crate) const MIX_RATE: u32 = 48_000;
/// Sounds wait this long for a device that is opening or stalled, and then advance without it.
const STALL_SECONDS: f64 = 0.5;
/// A stall this long counts as a failure. Wireless speakers take seconds to wake.
const FAILURE_SECONDS: f64 = 5.0;
/// The mixer is locked to mix at most this many [`StereoFrame`]s at a time.
const CHUNK_FRAMES: usize = 128;

/// One sample for each speaker: `x` is left and `y` is right. In this module "frame" means this, unless it is a
/// "game frame".
type StereoFrame = glam::Vec2;

/// A game's mixer, its loaded sounds and its output. By default it has no device, as in a headless game.
#[derive(Default)]
pub(crate) struct Audio {
    mixer: Arc<Mutex<Mixer>>,
    device: Option<DeviceWatchdog>,
    /// Called once, by `wake`.
    open_device: Cell<Option<Box<dyn FnOnce()>>>,
    /// False until the game first uses sound, so that a silent game pays nothing.
    is_awake: Cell<bool>,
    /// The fraction of a frame that rounding left over in the last `advance`.
    frame_remainder: f64,
    recording: Option<Vec<StereoFrame>>,
    loaded: RefCell<Vec<Weak<SoundClip>>>,
}

impl Audio {
    /// `open` is called when the game first uses sound, and must not block.
    pub fn with_device(open: impl FnOnce(DeviceFeed) + 'static) -> Self {
        let mixer = Arc::default();
        let feed = DeviceFeed { mixer: Arc::downgrade(&mixer), status: Arc::default() };
        let device = Some(DeviceWatchdog { feed: feed.clone(), ..DeviceWatchdog::default() });
        Self { mixer, device, open_device: Cell::new(Some(Box::new(|| open(feed)))), ..Self::default() }
    }

    pub(super) fn mixer(&self) -> MutexGuard<'_, Mixer> {
        lock(&self.mixer)
    }

    /// Starts keeping time, and opens the device if that has not been done.
    pub(super) fn wake(&self) {
        self.is_awake.set(true);
        if let Some(open) = self.open_device.take() {
            open();
        }
    }

    /// Files with equal bytes share one clip. That is how `play_music` recognises the music that is already playing.
    pub(super) fn load_clip(&self, file: Vec<u8>) -> Result<Arc<SoundClip>> {
        let mut loaded = self.loaded.borrow_mut();
        loaded.retain(|clip| clip.strong_count() > 0);
        if let Some(found) = loaded.iter().filter_map(Weak::upgrade).find(|clip| *clip.file == *file) {
            return Ok(found);
        }
        let clip = Arc::new(SoundClip::new(file.into())?);
        loaded.push(Arc::downgrade(&clip));
        Ok(clip)
    }

    /// Called after each game frame's updates, with the unscaled seconds that passed.
    pub fn advance(&mut self, dt: f32) {
        if !self.is_awake.get() {
            return;
        }
        let unplayed = self.device.as_mut().map_or(f64::from(dt), |device| device.unplayed_seconds(dt.into()));
        let rate = f64::from(MIX_RATE);
        let due = self.frame_remainder + unplayed * rate;
        let frames = due.round();
        self.frame_remainder = due - frames;
        self.mixer().start_new_voices();
        if let Some(recording) = &mut self.recording {
            let start = recording.len();
            recording.resize(start + frames as usize, StereoFrame::ZERO);
            for chunk in recording[start..].chunks_mut(CHUNK_FRAMES) {
                // A recording is in no hurry, so no voice is left waiting for its stream.
                while decode_for_chunk(&self.mixer, chunk.len(), rate) {}
                lock(&self.mixer).mix(chunk, rate);
            }
        } else {
            self.mixer().skip(frames as u64, rate);
        }
        self.mixer().drop_ended_voices();
    }

    /// Starts a sound at once, for the tests of the Linux back end.
    #[cfg(all(test, target_os = "linux"))]
    pub fn play_for_test(&mut self, file: &[u8], options: &crate::PlayOptions) {
        self.wake();
        let clip = self.load_clip(file.to_vec()).unwrap();
        self.mixer().play_effect(&clip, options);
        self.advance(0.0);
    }

    pub fn start_recording(&mut self) {
        self.wake();
        self.recording = Some(Vec::new());
    }

    /// Returns the left and right samples mixed since `start_recording`.
    pub fn finish_recording(&mut self) -> Vec<[f32; 2]> {
        self.recording.take().unwrap_or_default().into_iter().map(Into::into).collect()
    }
}

/// Gives a turn to each stream that is not ready for the next `frames`. Returns whether there were any.
fn decode_for_chunk(mixer: &Mutex<Mixer>, frames: usize, rate: f64) -> bool {
    let mut jobs = lock(mixer).lend_streams(frames, rate);
    if jobs.is_empty() {
        return false;
    }
    for job in &mut jobs {
        job.stream.decode_toward(job.wanted.clone());
    }
    lock(mixer).return_streams(jobs);
    true
}

/// Ignores poisoning, so that a panic on the device's thread does not end the game.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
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
struct DeviceWatchdog {
    feed: DeviceFeed,
    seconds_since_pull: f64,
    /// Time that has passed, but by which neither the device nor the frame loop has advanced the sounds.
    backlog_seconds: f64,
    has_warned: bool,
}

impl DeviceWatchdog {
    /// After a game frame of `dt`, returns the seconds that the device will not play, and the mixer must skip.
    fn unplayed_seconds(&mut self, dt: f64) -> f64 {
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
