//! The options for playing a sound, and the groups that sounds belong to.

use super::playback::VoiceParam;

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
    /// The default options.
    pub fn new() -> Self {
        Self { volume: 1.0, pitch: 1.0, pan: 0.0, looping: false, fade_in: 0.0 }
    }

    /// Sets the volume, which is linear from 0 to 1.
    #[must_use]
    #[doc(alias = "gain")]
    pub fn with_volume(self, volume: f32) -> Self {
        Self { volume: VoiceParam::Volume.clamp(volume).unwrap_or(self.volume), ..self }
    }

    /// Sets the pitch, from 1/16 to 16. At 2 the sound is an octave higher, and twice as fast.
    #[must_use]
    pub fn with_pitch(self, pitch: f32) -> Self {
        Self { pitch: VoiceParam::Pitch.clamp(pitch).unwrap_or(self.pitch), ..self }
    }

    /// Sets the pan, from -1 (left only) to 1 (right only). The far speaker gets quieter, and the near one is unchanged.
    #[must_use]
    pub fn with_pan(self, pan: f32) -> Self {
        Self { pan: VoiceParam::Pan.clamp(pan).unwrap_or(self.pan), ..self }
    }

    /// Sets whether the sound repeats until it is stopped.
    #[must_use]
    pub fn with_looping(self, looping: bool) -> Self {
        Self { looping, ..self }
    }

    /// Fades the sound in from silence over `seconds`.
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

/// A set of sounds that share a volume, and can be paused or stopped together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SoundGroup {
    /// Every sound. This group's volume is the master volume, which multiplies those of the other two.
    #[doc(alias = "master")]
    All,
    /// The sounds that [`Ctx::play_music`](crate::Ctx::play_music) starts.
    Music,
    /// The sounds that [`Sound::play`](crate::Sound::play) starts.
    Effects,
}
