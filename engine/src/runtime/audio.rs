//! Decodes sounds and mixes them.
//!
//! The game's thread edits a `Mixer`, and the sound device's thread pulls samples from it. When no device is pulling,
//! the frame loop advances the mixer instead, so that sounds still end on time.
//!
//! The mixer starts no threads, so a headless test hears the same samples on every run.

mod clip;
mod codebooks;
mod container;
mod decoder;
mod device;
mod mixer;
mod options;
mod playback;
mod ramp;

pub use options::{PlayOptions, SoundGroup};

pub(super) use clip::SoundClip;
pub(crate) use device::DeviceFeed;
pub(super) use playback::{Playback, VoiceId, VoiceParam};

use crate::Result;
use device::SoundDevice;
use mixer::Mixer;
use std::cell::{Cell, RefCell};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// The sample rate of the mix, in hertz, unless the device asks for another.
pub(crate) const MIX_RATE: u32 = 48_000;

/// One sample for each speaker: `x` is left and `y` is right. In this module "frame" means this, unless it is a
/// "game frame".
type StereoFrame = glam::Vec2;

/// A game's mixer, its loaded sounds and its output.
#[derive(Default)]
pub(crate) struct Audio {
    mixer: Arc<Mutex<Mixer>>,
    device: Option<SoundDevice>,
    /// False until the game first uses sound, so that a silent game pays nothing.
    is_awake: Cell<bool>,
    /// The fraction of a frame that rounding left over in the last `advance`.
    frame_remainder: f64,
    recording: Option<Vec<StereoFrame>>,
    loaded: RefCell<Vec<Weak<SoundClip>>>,
}

impl Audio {
    /// Audio with no device, which can only be recorded.
    pub fn captured() -> Self {
        Self::default()
    }

    /// `open` is called when the game first uses sound, and must not block.
    pub fn with_device(open: impl FnOnce(DeviceFeed) + 'static) -> Self {
        let audio = Self::default();
        Self { device: Some(SoundDevice::new(&audio.mixer, open)), ..audio }
    }

    pub(super) fn mixer(&self) -> MutexGuard<'_, Mixer> {
        lock(&self.mixer)
    }

    /// Starts keeping time, and opens the device if that has not been done.
    pub(super) fn wake(&self) {
        self.is_awake.set(true);
        if let Some(device) = &self.device {
            device.open();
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

        let mut mixer = lock(&self.mixer);
        mixer.start_new_voices();
        if let Some(recording) = &mut self.recording {
            let start = recording.len();
            recording.resize(start + frames as usize, StereoFrame::ZERO);
            mixer.mix(&mut recording[start..], rate);
        } else {
            mixer.skip(frames as u64, rate);
        }
        mixer.drop_ended_voices();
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

/// Ignores poisoning, so that a panic on the device's thread does not end the game.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
