//! A loaded sound, and a place in it.

use super::decoder::{Decoder, Stream};
use crate::base::error::{Error, Result};
use kira::{Frame, interpolate_frame};
use std::iter;
use std::sync::Arc;

/// A sound of up to this many frames (4 MiB, or 11 s at 48 kHz) is decoded when it loads. A longer one is streamed.
const DECODED_FRAMES: u64 = 1 << 19;
/// A streamed sound must have a good packet among this many at its start.
const TRIAL_PACKETS: usize = 32;

pub(crate) struct Clip {
    file: Arc<[u8]>,
    rate: u32,
    /// At least 1.
    frames: u64,
    decoded: Option<Vec<Frame>>,
}

impl Clip {
    pub(super) fn new(file: Arc<[u8]>) -> Result<Self> {
        let mut decoder = Decoder::new(&file)?;
        // Headers lie, and an MP3 may have none. Counting needs no decoding.
        let frames: u64 = iter::from_fn(|| decoder.next_packet()).map(|packet| packet.frames).sum();
        if frames == 0 {
            return Err(Error::malformed("the sound has no samples; it may be cut short"));
        }
        decoder.rewind()?;

        let is_short = frames <= DECODED_FRAMES;
        let mut decoded = Vec::with_capacity(if is_short { frames as usize } else { 0 });
        let (mut is_sound, mut failure) = (false, None);
        for _ in 0..if is_short { usize::MAX } else { TRIAL_PACKETS } {
            let Some(packet) = decoder.next_packet() else { break };
            match decoder.decode(&packet, &mut decoded) {
                Ok(()) => is_sound = true,
                Err(error) => failure = Some(error),
            }
        }
        if let Some(error) = failure.filter(|_| !is_sound) {
            return Err(error);
        }
        Ok(Self { file, rate: decoder.rate(), frames, decoded: is_short.then_some(decoded) })
    }

    pub(super) fn file(&self) -> &[u8] {
        &self.file
    }

    pub(super) fn rate(&self) -> u32 {
        self.rate
    }

    pub fn seconds(&self) -> f32 {
        (self.frames as f64 / f64::from(self.rate)) as f32
    }
}

/// Reads a clip between its frames. Places count on through each lap of a loop, so that the seam is like any other.
pub(crate) struct Playhead {
    clip: Arc<Clip>,
    /// Made when it is first heard.
    stream: Option<Box<Stream>>,
    place: f64,
    /// `None` while it loops.
    end: Option<u64>,
    /// The frames before `next_tap`.
    taps: [Frame; 4],
    next_tap: u64,
}

impl Playhead {
    pub(super) fn new(clip: Arc<Clip>, looping: bool) -> Self {
        let end = (!looping).then_some(clip.frames);
        Self { clip, stream: None, place: 0.0, end, taps: [Frame::ZERO; 4], next_tap: 0 }
    }

    pub(super) fn clip(&self) -> &Arc<Clip> {
        &self.clip
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.end.is_some_and(|end| self.place >= end as f64)
    }

    pub fn is_looping(&self) -> bool {
        self.end.is_none()
    }

    pub fn set_looping(&mut self, looping: bool) {
        let laps = self.place as u64 / self.clip.frames + 1;
        self.end = (!looping).then_some(laps * self.clip.frames);
    }

    pub fn time(&self) -> f32 {
        (self.place % self.clip.frames as f64 / f64::from(self.clip.rate)) as f32
    }

    pub fn set_time(&mut self, seconds: f32) {
        if !seconds.is_nan() {
            self.end = self.end.map(|_| self.clip.frames);
            self.jump_to((f64::from(seconds.clamp(0.0, f32::MAX)) * f64::from(self.clip.rate)).round());
        }
    }

    pub(super) fn skip(&mut self, frames: f64) {
        self.jump_to(self.place + frames);
    }

    fn jump_to(&mut self, place: f64) {
        self.place = self.end.map_or(place % self.clip.frames as f64, |end| place.min(end as f64));
        (self.taps, self.next_tap) = ([Frame::ZERO; 4], (self.place as u64).saturating_sub(1));
    }

    /// The sound at its place, which then moves on by `step` frames.
    pub(super) fn read(&mut self, step: f64) -> Frame {
        if self.is_at_end() {
            return Frame::ZERO;
        }
        let whole = self.place as u64;
        while self.next_tap <= whole + 2 {
            self.taps = [self.taps[1], self.taps[2], self.taps[3], self.frame(self.next_tap)];
            self.next_tap += 1;
        }
        let ([before, at, next, after], fraction) = (self.taps, self.place - whole as f64);
        self.place += step;
        interpolate_frame(before, at, next, after, fraction as f32)
    }

    fn frame(&mut self, place: u64) -> Frame {
        if self.end.is_some_and(|end| place >= end) {
            return Frame::ZERO;
        }
        let index = place % self.clip.frames;
        match &self.clip.decoded {
            Some(frames) => frames.get(index as usize).copied(),
            None => self.stream.get_or_insert_with(|| Box::new(Stream::new(&self.clip.file))).frame(index),
        }
        .unwrap_or_default()
    }
}
