//! The state behind a `Voice`: its position in the clip, its volume, pitch and pan, and its fades.

use super::StereoFrame;
use super::clip::{Playhead, SoundClip};
use super::ramp::Ramp;
use crate::{PlayOptions, SoundGroup};
use std::sync::Arc;

/// A change to an audible voice takes at least this long, because a sudden change clicks.
const MIN_CHANGE_SECONDS: f64 = 0.005;
/// Mixing works in blocks of up to this many frames. Within a block, gain is interpolated and pitch is constant.
const BLOCK_FRAMES: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct VoiceId(pub(super) u64);

/// A value that a game may change while a sound plays.
#[derive(Clone, Copy)]
pub(crate) enum VoiceParam {
    Volume,
    Pitch,
    Pan,
}

impl VoiceParam {
    /// Clamps `value` to the parameter's range. Returns `None` for NaN.
    pub(super) fn clamp(self, value: f32) -> Option<f32> {
        let (min, max) = match self {
            Self::Volume => (0.0, 1.0),
            Self::Pitch => (1.0 / 16.0, 16.0),
            Self::Pan => (-1.0, 1.0),
        };
        (!value.is_nan()).then(|| value.clamp(min, max))
    }
}

/// Resuming a group must not resume a voice that was paused on its own.
#[derive(Clone, Copy, PartialEq)]
enum PausedBy {
    Voice,
    Group,
}

pub(crate) struct Playback {
    pub id: VoiceId,
    pub playhead: Playhead,
    pub(super) group: SoundGroup,
    /// False until the game frame ends, so that calls made right after `play` apply from the first sample.
    pub(super) has_started: bool,
    paused_by: Option<PausedBy>,
    /// Indexed by `VoiceParam`.
    params: [Ramp; 3],
    group_volume: Ramp,
    /// Rises to 1 in a fade-in, and falls to 0 when the voice is stopped.
    fade_gain: Ramp,
    /// Falls to 0 when the voice is paused, and rises to 1 when it is resumed.
    pause_gain: Ramp,
}

impl Playback {
    pub(super) fn new(
        id: VoiceId,
        clip: Arc<SoundClip>,
        options: &PlayOptions,
        group: SoundGroup,
        group_volume: f32,
    ) -> Self {
        let mut fade_gain = Ramp::constant(0.0);
        fade_gain.move_to(1.0, options.fade_in.into());
        Self {
            id,
            playhead: Playhead::new(clip, options.looping),
            group,
            has_started: false,
            paused_by: None,
            params: [options.volume, options.pitch, options.pan].map(Ramp::constant),
            group_volume: Ramp::constant(group_volume),
            fade_gain,
            pause_gain: Ramp::constant(1.0),
        }
    }

    /// False once the voice is stopped, even if it is still fading out, or has played to the end.
    pub(super) fn is_live(&self) -> bool {
        self.fade_gain.target > 0.0 && !self.playhead.is_at_end()
    }

    /// Whether the voice can never be heard again.
    pub(super) fn has_ended(&self) -> bool {
        let is_stopped_while_paused = self.pause_gain.has_settled_at_zero() && !self.is_live();
        self.playhead.is_at_end() || self.fade_gain.has_settled_at_zero() || is_stopped_while_paused
    }

    fn is_audible(&self) -> bool {
        self.has_started && !self.pause_gain.has_settled_at_zero()
    }

    pub fn is_paused(&self) -> bool {
        self.paused_by.is_some()
    }

    pub fn get(&self, param: VoiceParam) -> f32 {
        self.params[param as usize].target
    }

    pub fn set(&mut self, param: VoiceParam, value: f32, seconds: f32) {
        let seconds = self.change_seconds(seconds);
        if let Some(value) = param.clamp(value) {
            self.params[param as usize].move_to(value, seconds);
        }
    }

    pub(super) fn set_group_volume(&mut self, volume: f32) {
        self.group_volume.move_to(volume, self.change_seconds(0.0));
    }

    /// A second call can shorten the fade-out, but not lengthen it.
    pub fn stop(&mut self, seconds: f32) {
        let seconds = self.change_seconds(seconds);
        if self.is_live() || seconds < self.fade_gain.seconds_left {
            self.fade_gain.move_to(0.0, seconds);
        }
    }

    pub fn pause(&mut self, seconds: f32) {
        self.paused_by = Some(PausedBy::Voice);
        if !self.pause_gain.has_settled_at_zero() {
            self.pause_gain.move_to(0.0, self.change_seconds(seconds));
        }
    }

    pub fn resume(&mut self, seconds: f32) {
        if self.paused_by.take().is_some() {
            let min_seconds = if self.has_started { MIN_CHANGE_SECONDS } else { 0.0 };
            self.pause_gain.move_to(1.0, f64::from(seconds).max(min_seconds));
        }
    }

    pub fn pause_with_group(&mut self) {
        let earlier = self.paused_by;
        self.pause(0.0);
        self.paused_by = earlier.or(Some(PausedBy::Group));
    }

    pub fn resume_with_group(&mut self) {
        if self.paused_by == Some(PausedBy::Group) {
            self.resume(0.0);
        }
    }

    fn change_seconds(&self, requested: f32) -> f64 {
        f64::from(requested).max(if self.is_audible() { MIN_CHANGE_SECONDS } else { 0.0 })
    }

    fn ramps(&mut self) -> impl Iterator<Item = &mut Ramp> {
        self.params.iter_mut().chain([&mut self.group_volume, &mut self.fade_gain, &mut self.pause_gain])
    }

    fn gains(&self) -> StereoFrame {
        let [volume, _, pan] = self.params.map(|ramp| ramp.value);
        let level = volume * self.group_volume.value * self.fade_gain.value * self.pause_gain.value;
        StereoFrame::new((level * (1.0 - pan).min(1.0)) as f32, (level * (1.0 + pan).min(1.0)) as f32)
    }

    /// Advances by `frames` at `rate` hertz, and adds the sound to `out`. With no `out`, nothing is decoded, and the
    /// cost does not depend on `frames`.
    pub(super) fn advance(&mut self, frames: u64, rate: f64, mut out: Option<&mut [StereoFrame]>) {
        let max_block = if out.is_some() { BLOCK_FRAMES } else { u64::MAX };
        let pitch = |playback: &Self| playback.params[VoiceParam::Pitch as usize].value;
        let mut done = 0;
        while done < frames && self.is_audible() && !self.has_ended() {
            // A block also ends where any ramp ends, so each ramp is linear within it.
            let ramp_ends = self.ramps().filter_map(|ramp| ramp.frames_left(rate));
            let block = ramp_ends.fold(max_block.min(frames - done), u64::min);
            let mut gains = self.gains();
            let start_pitch = pitch(self);
            self.ramps().for_each(|ramp| ramp.advance(block as f64 / rate));
            let step = (start_pitch + pitch(self)) / 2.0 * f64::from(self.playhead.clip.rate) / rate;

            if let Some(out) = &mut out {
                let slope = (self.gains() - gains) / block as f32;
                for sum in &mut out[done as usize..][..block as usize] {
                    *sum += self.playhead.read(step) * gains;
                    gains += slope;
                }
            } else {
                self.playhead.skip(step * block as f64);
            }
            done += block;
        }
    }
}
