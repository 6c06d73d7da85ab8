//! The choices that a game makes about a sound.

use super::playback::Control;

/// How a [`Sound`](crate::Sound) starts. The default plays it once, as it was recorded.
///
/// A value out of range is clamped, and NaN is ignored.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "AudioProfile")]
pub struct PlayOptions {
    pub(super) volume: f32,
    pub(super) pitch: f32,
    pub(super) pan: f32,
    pub(super) looping: bool,
    pub(super) fade_in: f32,
}

impl PlayOptions {
    /// The default.
    pub fn new() -> Self {
        Self { volume: 1.0, pitch: 1.0, pan: 0.0, looping: false, fade_in: 0.0 }
    }

    /// Linear, from 0 to 1.
    #[must_use]
    #[doc(alias = "gain")]
    pub fn with_volume(self, volume: f32) -> Self {
        Self { volume: Control::Volume.fit(volume).unwrap_or(self.volume), ..self }
    }

    /// From 1/16 to 16. At 2 it is an octave higher, and twice as fast.
    #[must_use]
    pub fn with_pitch(self, pitch: f32) -> Self {
        Self { pitch: Control::Pitch.fit(pitch).unwrap_or(self.pitch), ..self }
    }

    /// From -1, left only, to 1, right only. The far side is turned down, and the near side stays as it is.
    #[must_use]
    pub fn with_pan(self, pan: f32) -> Self {
        Self { pan: Control::Pan.fit(pan).unwrap_or(self.pan), ..self }
    }

    /// Whether it repeats until it is stopped.
    #[must_use]
    pub fn with_looping(self, looping: bool) -> Self {
        Self { looping, ..self }
    }

    /// The seconds over which it rises from silence.
    #[must_use]
    pub fn with_fade_in(self, seconds: f32) -> Self {
        Self { fade_in: seconds, ..self }
    }
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// Sounds that are turned down, paused or stopped together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SoundGroup {
    /// Everything. Its volume is the master volume, which multiplies the other two.
    #[doc(alias = "master")]
    All,
    /// What [`Ctx::play_music`](crate::Ctx::play_music) starts.
    Music,
    /// What [`Sound::play`](crate::Sound::play) starts.
    Effects,
}

impl SoundGroup {
    pub(super) fn includes(self, other: Self) -> bool {
        self == Self::All || self == other
    }
}
