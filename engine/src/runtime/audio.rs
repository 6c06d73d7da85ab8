//! Sounds and their mixing.
//!
//! The game edits a `Mixer`, and a device's thread pulls samples from it. While nothing pulls, the frame loop moves it
//! on instead, so that sounds end on time with no device.
//!
//! kira carries the mix to the device, but the voices are our own. Its streams decode on threads of their own, which a
//! test cannot step, and its fades are linear in decibels, which leaves a hole in a cross-fade.

mod clip;
mod codebooks;
mod container;
mod decoder;
mod feed;
mod mixer;
mod options;
mod playback;
mod ramp;

pub use options::{PlayOptions, SoundGroup};

pub(crate) use clip::Clip;
pub(crate) use feed::Feed;
pub(crate) use mixer::VoiceId;
pub(crate) use playback::{Control, Playback};

use crate::base::error::Result;
use feed::Device;
use kira::Frame;
use mixer::Mixer;
use std::cell::{Cell, RefCell};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// The samples a second of each channel, where the choice is ours.
pub(crate) const MIX_RATE: u32 = 48_000;

pub(crate) struct Audio {
    mixer: Arc<Mutex<Mixer>>,
    /// `Headless` has none.
    device: Option<Device>,
    /// Until it is, a frame costs nothing.
    is_awake: Cell<bool>,
    /// Frames that are due, but have been neither mixed nor skipped.
    owed: f64,
    recording: Option<Vec<Frame>>,
    loaded: RefCell<Vec<Weak<Clip>>>,
}

impl Audio {
    /// For `Headless`.
    pub fn captured() -> Self {
        Self {
            mixer: Arc::default(),
            device: None,
            is_awake: Cell::new(false),
            owed: 0.0,
            recording: None,
            loaded: RefCell::default(),
        }
    }

    /// `open` is called when sound is first used, and must not block.
    pub fn with_device(open: impl FnOnce(Feed) + 'static) -> Self {
        let audio = Self::captured();
        Self { device: Some(Device::new(&audio.mixer, open)), ..audio }
    }

    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        lock(&self.mixer)
    }

    /// Opens the device, the first time.
    pub fn wake(&self) {
        self.is_awake.set(true);
        if let Some(device) = &self.device {
            device.open();
        }
    }

    /// Equal files give one clip, which is how the next scene's music is known to be the same.
    pub fn clip(&self, file: Vec<u8>) -> Result<Arc<Clip>> {
        let mut loaded = self.loaded.borrow_mut();
        loaded.retain(|clip| clip.strong_count() > 0);
        if let Some(found) = loaded.iter().filter_map(Weak::upgrade).find(|clip| clip.file() == file) {
            return Ok(found);
        }
        let clip = Arc::new(Clip::new(file.into())?);
        loaded.push(Arc::downgrade(&clip));
        Ok(clip)
    }

    /// Called after each frame's updates, with the unscaled time that passed.
    pub fn advance(&mut self, dt: f32) {
        if !self.is_awake.get() {
            return;
        }
        let unplayed = self.device.as_mut().map_or(f64::from(dt), |device| device.unplayed_seconds(dt.into()));
        let rate = f64::from(MIX_RATE);
        self.owed += unplayed * rate;
        let frames = self.owed.round();
        self.owed -= frames;

        let mut mixer = lock(&self.mixer);
        mixer.start_new();
        if let Some(recording) = &mut self.recording {
            let start = recording.len();
            recording.resize(start + frames as usize, Frame::ZERO);
            mixer.mix(&mut recording[start..], rate);
        } else {
            mixer.skip(frames as u64, rate);
        }
        mixer.drop_ended();
    }

    pub fn start_recording(&mut self) {
        self.wake();
        self.recording = Some(Vec::new());
    }

    /// Left and right, clipped as a device would.
    pub fn finish_recording(&mut self) -> Vec<[f32; 2]> {
        let frames = self.recording.take().unwrap_or_default();
        frames.into_iter().map(|frame| [frame.left.clamp(-1.0, 1.0), frame.right.clamp(-1.0, 1.0)]).collect()
    }
}

/// A panic on the device's thread must not take the game with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
