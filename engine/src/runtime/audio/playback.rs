//! One playing of a clip.

use super::clip::{Clip, Playhead};
use super::options::{PlayOptions, SoundGroup};
use super::ramp::Ramp;
use kira::Frame;
use std::sync::Arc;

/// A change to what is being heard takes at least this many seconds, or it would click.
const SHORTEST_CHANGE: f64 = 0.005;
/// Gains are interpolated, and the pitch is held, over this many frames.
const BLOCK_FRAMES: u64 = 64;

/// What a game may change while a sound plays.
#[derive(Clone, Copy)]
pub(crate) enum Control {
    Volume,
    Pitch,
    Pan,
}

impl Control {
    /// The nearest value in its range, or `None` for NaN.
    pub(super) fn fit(self, value: f32) -> Option<f32> {
        let (least, most) = match self {
            Self::Volume => (0.0, 1.0),
            Self::Pitch => (1.0 / 16.0, 16.0),
            Self::Pan => (-1.0, 1.0),
        };
        (!value.is_nan()).then(|| value.clamp(least, most))
    }
}

/// Who paused it. Resuming a group leaves alone what was paused by itself.
#[derive(Clone, Copy, PartialEq)]
enum Pause {
    Own,
    Group,
}

pub(crate) struct Playback {
    pub(super) group: SoundGroup,
    /// It waits for the frame's end, so that the calls after `play` apply from its first sample.
    pub(super) has_started: bool,
    playhead: Playhead,
    pause: Option<Pause>,
    /// Indexed by `Control`.
    controls: [Ramp; 3],
    group_volume: Ramp,
    /// Rises in a fade-in, and falls when it is stopped.
    life: Ramp,
    /// Falls when it is paused.
    gate: Ramp,
}

impl Playback {
    pub(super) fn new(clip: Arc<Clip>, options: &PlayOptions, group: SoundGroup, group_volume: f32) -> Self {
        let mut life = Ramp::at(0.0);
        life.aim(1.0, options.fade_in.into());
        Self {
            group,
            has_started: false,
            playhead: Playhead::new(clip, options.looping),
            pause: None,
            controls: [options.volume, options.pitch, options.pan].map(Ramp::at),
            group_volume: Ramp::at(group_volume),
            life,
            gate: Ramp::at(1.0),
        }
    }

    pub fn playhead(&mut self) -> &mut Playhead {
        &mut self.playhead
    }

    pub(super) fn is_of(&self, clip: &Arc<Clip>) -> bool {
        Arc::ptr_eq(self.playhead.clip(), clip)
    }

    pub(super) fn is_looping(&self) -> bool {
        self.playhead.is_looping()
    }

    /// Neither stopped nor played out. A stopped one may still be fading.
    pub(super) fn is_live(&self) -> bool {
        self.life.target() > 0.0 && !self.playhead.is_at_end()
    }

    pub(super) fn has_ended(&self) -> bool {
        self.playhead.is_at_end() || self.life.is_closed() || self.gate.is_closed() && !self.is_live()
    }

    pub fn is_paused(&self) -> bool {
        self.pause.is_some()
    }

    pub fn get(&self, control: Control) -> f32 {
        self.controls[control as usize].target()
    }

    pub fn set(&mut self, control: Control, value: f32, seconds: f32) {
        let seconds = self.change_time(seconds);
        if let Some(value) = control.fit(value) {
            self.controls[control as usize].aim(value, seconds);
        }
    }

    pub(super) fn set_group_volume(&mut self, volume: f32) {
        self.group_volume.aim(volume, self.change_time(0.0));
    }

    /// A second stop may hasten the first, but not put it off.
    pub fn stop(&mut self, seconds: f32) {
        let seconds = self.change_time(seconds);
        if self.is_live() || seconds < self.life.seconds_left() {
            self.life.aim(0.0, seconds);
        }
    }

    pub fn pause(&mut self, seconds: f32) {
        self.pause = Some(Pause::Own);
        if !self.gate.is_closed() {
            self.gate.aim(0.0, self.change_time(seconds));
        }
    }

    pub fn resume(&mut self, seconds: f32) {
        if self.pause.take().is_some() {
            self.gate.aim(1.0, f64::from(seconds).max(if self.has_started { SHORTEST_CHANGE } else { 0.0 }));
        }
    }

    pub(super) fn pause_with_group(&mut self) {
        let earlier = self.pause;
        self.pause(0.0);
        self.pause = earlier.or(Some(Pause::Group));
    }

    pub(super) fn resume_with_group(&mut self) {
        if self.pause == Some(Pause::Group) {
            self.resume(0.0);
        }
    }

    fn change_time(&self, asked_for: f32) -> f64 {
        let is_heard = self.has_started && !self.gate.is_closed();
        f64::from(asked_for).max(if is_heard { SHORTEST_CHANGE } else { 0.0 })
    }

    fn ramps(&mut self) -> impl Iterator<Item = &mut Ramp> {
        self.controls.iter_mut().chain([&mut self.group_volume, &mut self.life, &mut self.gate])
    }

    fn gains(&self) -> Frame {
        let [volume, _, pan] = self.controls.map(|ramp| ramp.value());
        let level = volume * self.group_volume.value() * self.life.value() * self.gate.value();
        Frame::new((level * (1.0 - pan).min(1.0)) as f32, (level * (1.0 + pan).min(1.0)) as f32)
    }

    /// Moves on by `frames` at `rate` a second, and adds them to `out`. Without `out`, any length takes a few steps.
    pub(super) fn run(&mut self, frames: u64, rate: f64, mut out: Option<&mut [Frame]>) {
        let longest_span = if out.is_some() { BLOCK_FRAMES } else { u64::MAX };
        let pitch = |playback: &Self| playback.controls[Control::Pitch as usize].value();
        let mut done = 0;
        while done < frames && self.has_started && !self.gate.is_closed() && !self.has_ended() {
            let ramp_ends = self.ramps().filter_map(|ramp| ramp.frames_left(rate));
            let span = ramp_ends.fold(longest_span.min(frames - done), u64::min);
            let (first_gains, first_pitch) = (self.gains(), pitch(self));
            self.ramps().for_each(|ramp| ramp.advance(span as f64 / rate));
            let step = (first_pitch + pitch(self)) / 2.0 * f64::from(self.playhead.clip().rate()) / rate;

            if let Some(out) = &mut out {
                let (mut gains, slope) = (first_gains, (self.gains() - first_gains) / span as f32);
                for sum in &mut out[done as usize..][..span as usize] {
                    let frame = self.playhead.read(step);
                    *sum += Frame::new(frame.left * gains.left, frame.right * gains.right);
                    gains += slope;
                }
            } else {
                self.playhead.skip(step * span as f64);
            }
            done += span;
        }
    }
}
