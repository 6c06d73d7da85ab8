//! A loaded sound, and the playhead that resamples it.

use super::StereoFrame;
use super::decoder::{SoundDecoder, SoundStream};
use crate::{Error, Result};
use std::iter;
use std::sync::Arc;

/// A sound of up to this many frames (4 MiB, or 11 s at 48 kHz) is decoded when it loads. A longer one is streamed.
const MAX_DECODED_FRAMES: u64 = 1 << 19;
/// A streamed sound is refused if none of this many packets at its start can be decoded.
const TRIAL_PACKETS: usize = 32;

pub(crate) struct SoundClip {
    pub(super) file: Arc<[u8]>,
    pub(super) rate: u32,
    /// At least 1.
    frames: u64,
    /// `None` for a streamed sound.
    decoded: Option<Vec<StereoFrame>>,
}

impl SoundClip {
    pub(super) fn new(file: Arc<[u8]>) -> Result<Self> {
        let mut decoder = SoundDecoder::new(&file)?;
        // The length in a header can be wrong or missing, so add up the packets. That needs no decoding.
        let frames: u64 = iter::from_fn(|| decoder.next_packet()).map(|packet| packet.frames).sum();
        if frames == 0 {
            return Err(Error::malformed("the sound has no samples; it may be cut short"));
        }
        decoder.rewind()?;

        let is_short = frames <= MAX_DECODED_FRAMES;
        let mut decoded = Vec::with_capacity(if is_short { frames as usize } else { 0 });
        let packets = if is_short { usize::MAX } else { TRIAL_PACKETS };
        let results = iter::from_fn(|| decoder.next_packet().map(|packet| decoder.decode(&packet, &mut decoded)));
        // One good packet is enough.
        results.take(packets).reduce(Result::or).transpose()?;
        Ok(Self { file, rate: decoder.rate, frames, decoded: is_short.then_some(decoded) })
    }

    pub fn seconds(&self) -> f32 {
        (self.frames as f64 / f64::from(self.rate)) as f32
    }
}

/// Reads a clip at fractional positions.
///
/// Positions are in the clip's frames, and keep growing when a loop repeats, so the seam needs no special case.
pub(crate) struct Playhead {
    pub(super) clip: Arc<SoundClip>,
    /// For a streamed clip. It is opened by the first read.
    stream: Option<Box<SoundStream>>,
    position: f64,
    /// The position at which playing ends, or `None` while looping.
    end: Option<u64>,
    /// The four frames before position `next_tap`, which are the inputs of the interpolation.
    taps: [StereoFrame; 4],
    next_tap: u64,
}

impl Playhead {
    pub(super) fn new(clip: Arc<SoundClip>, looping: bool) -> Self {
        let end = (!looping).then_some(clip.frames);
        Self { clip, stream: None, position: 0.0, end, taps: [StereoFrame::ZERO; 4], next_tap: 0 }
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.end.is_some_and(|end| self.position >= end as f64)
    }

    pub fn is_looping(&self) -> bool {
        self.end.is_none()
    }

    pub fn set_looping(&mut self, looping: bool) {
        let repeats = self.position as u64 / self.clip.frames + 1;
        self.end = (!looping).then_some(repeats * self.clip.frames);
    }

    pub fn time(&self) -> f32 {
        (self.position % self.clip.frames as f64 / f64::from(self.clip.rate)) as f32
    }

    pub fn set_time(&mut self, seconds: f32) {
        if !seconds.is_nan() {
            self.end = self.end.map(|_| self.clip.frames);
            self.jump_to((f64::from(seconds.clamp(0.0, f32::MAX)) * f64::from(self.clip.rate)).round());
        }
    }

    pub(super) fn skip(&mut self, frames: f64) {
        self.jump_to(self.position + frames);
    }

    fn jump_to(&mut self, position: f64) {
        self.position = self.end.map_or(position % self.clip.frames as f64, |end| position.min(end as f64));
        self.taps = [StereoFrame::ZERO; 4];
        self.next_tap = (self.position as u64).saturating_sub(1);
    }

    /// Returns the sound at the current position, and then advances by `step` frames.
    pub(super) fn read(&mut self, step: f64) -> StereoFrame {
        if self.is_at_end() {
            return StereoFrame::ZERO;
        }
        let whole = self.position as u64;
        while self.next_tap <= whole + 2 {
            self.taps = [self.taps[1], self.taps[2], self.taps[3], self.frame(self.next_tap).unwrap_or_default()];
            self.next_tap += 1;
        }
        let fraction = self.position - whole as f64;
        self.position += step;
        catmull_rom(self.taps, fraction as f32)
    }

    fn frame(&mut self, position: u64) -> Option<StereoFrame> {
        if self.end.is_some_and(|end| position >= end) {
            return None;
        }
        let index = position % self.clip.frames;
        match &self.clip.decoded {
            Some(frames) => frames.get(index as usize).copied(),
            None => self.stream.get_or_insert_with(|| Box::new(SoundStream::new(&self.clip.file))).frame(index),
        }
    }
}

/// The cubic that runs from `from` at `t = 0` to `to` at `t = 1`, with slopes taken from their neighbours.
fn catmull_rom([before, from, to, after]: [StereoFrame; 4], t: f32) -> StereoFrame {
    let rise = to - from;
    let start_slope = (to - before) * 0.5;
    let cubic = start_slope + (after - from) * 0.5 - rise * 2.0;
    from + (start_slope + (rise - start_slope - cubic + cubic * t) * t) * t
}
