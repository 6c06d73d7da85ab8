//! A file's packets, as stereo frames.

use super::codebooks;
use super::container::{Container, Format, check_shape, undecodable};
use crate::base::error::Result;
use kira::Frame;
use std::f32::consts::FRAC_1_SQRT_2;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::formats::{FormatReader, TrackType};

/// A packet leans on those before it, so after a jump decoding starts this many frames early.
const RUN_UP_FRAMES: u64 = 16_384;
/// Floating-point files may pass full scale, but not so far that a sum overflows.
const LOUDEST: f32 = 16.0;

pub(super) struct Packet {
    coded: symphonia::core::packet::Packet,
    /// Without the encoder's padding.
    pub frames: u64,
}

pub(super) struct Decoder {
    container: Container,
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    /// How much of each channel goes left and right.
    shares: Vec<Frame>,
    interleaved: Vec<f32>,
}

impl Decoder {
    pub fn new(file: &Arc<[u8]>) -> Result<Self> {
        let container = Container::new(file)?;
        contained(|| {
            let reader = container.reader()?;
            let audio = reader.first_track(TrackType::Audio);
            let audio = audio.and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)));
            let (track, parameters) = audio.ok_or_else(|| undecodable("it has no audio track"))?;
            let (rate, channels) =
                (parameters.sample_rate.unwrap_or(0), parameters.channels.clone().unwrap_or_default());
            check_shape(rate, channels.count())?;
            if container.format == Format::Ogg {
                codebooks::check(parameters.extra_data.as_deref().unwrap_or_default())?;
            }
            let codec = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default());
            let (codec, shares) = (codec.map_err(undecodable)?, stereo_shares(&channels));
            Ok(Self { container, reader, codec, track, rate, shares, interleaved: Vec::new() })
        })
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    pub fn rewind(&mut self) -> Result {
        self.reader = self.container.reader()?;
        self.codec.reset();
        Ok(())
    }

    /// A file that is cut short ends there, as it does in any player.
    pub fn next_packet(&mut self) -> Option<Packet> {
        loop {
            let coded = contained(|| Ok(self.reader.next_packet().ok().flatten())).ok()??;
            if coded.track_id != self.track {
                continue;
            }
            let frames = if self.container.format == Format::Mp3 {
                // This reader leaves the padding in `dur`.
                let whole: u64 = if self.rate >= 32_000 { 1152 } else { 576 };
                whole.saturating_sub(coded.trim_start.get()).saturating_sub(coded.trim_end.get())
            } else {
                coded.dur.get()
            };
            return Some(Packet { coded, frames });
        }
    }

    /// Adds exactly the packet's length to `out`, in silence if it is damaged.
    pub fn decode(&mut self, packet: &Packet, out: &mut Vec<Frame>) -> Result {
        let end = out.len() + packet.frames as usize;
        let result = contained(|| {
            self.codec.decode(&packet.coded).map_err(undecodable)?.copy_to_vec_interleaved(&mut self.interleaved);
            out.extend(self.interleaved.chunks_exact(self.shares.len()).map(|samples| fold(samples, &self.shares)));
            Ok(())
        });
        out.resize(end, Frame::ZERO);
        result
    }
}

/// In a debug build, a damaged file can overflow a codec's arithmetic. That must not end the game.
fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(undecodable("the decoder gave up")))
}

fn fold(samples: &[f32], shares: &[Frame]) -> Frame {
    let mut sum = Frame::ZERO;
    for (sample, share) in samples.iter().zip(shares) {
        if sample.is_finite() {
            sum += *share * sample.clamp(-LOUDEST, LOUDEST);
        }
    }
    sum
}

/// The usual downmix: centre and surround channels at -3 dB, and no subwoofer.
fn stereo_shares(channels: &Channels) -> Vec<Frame> {
    let (left, right) = (Frame::new(1.0, 0.0), Frame::new(0.0, 1.0));
    let share = |position| match position {
        Position::FRONT_LEFT | Position::FRONT_LEFT_CENTER => left,
        Position::FRONT_RIGHT | Position::FRONT_RIGHT_CENTER => right,
        Position::REAR_LEFT | Position::SIDE_LEFT => left * FRAC_1_SQRT_2,
        Position::REAR_RIGHT | Position::SIDE_RIGHT => right * FRAC_1_SQRT_2,
        Position::LFE1 | Position::LFE2 => Frame::ZERO,
        _ => Frame::from_mono(FRAC_1_SQRT_2),
    };
    match (channels.count(), channels) {
        (1, _) => vec![left + right],
        (3.., Channels::Positioned(positions)) => positions.iter().map(share).collect(),
        (count, _) => [left, right].into_iter().cycle().take(count).collect(),
    }
}

/// Holds one packet's frames at a time. Going back means starting again.
pub(super) struct Stream {
    /// `None` is silence.
    decoder: Option<Decoder>,
    frames: Vec<Frame>,
    /// The index of the frame after `frames`.
    end: u64,
}

impl Stream {
    pub fn new(file: &Arc<[u8]>) -> Self {
        Self { decoder: Decoder::new(file).ok(), frames: Vec::new(), end: 0 }
    }

    pub fn frame(&mut self, index: u64) -> Option<Frame> {
        let decoder = self.decoder.as_mut()?;
        if index < self.end - self.frames.len() as u64 {
            decoder.rewind().ok()?;
            self.frames.clear();
            self.end = 0;
        }
        while index >= self.end {
            let packet = decoder.next_packet()?;
            self.frames.clear();
            self.end += packet.frames;
            if self.end + RUN_UP_FRAMES > index {
                // A damaged packet is a moment's silence.
                let _ = decoder.decode(&packet, &mut self.frames);
            }
        }
        Some(self.frames[self.frames.len() - (self.end - index) as usize])
    }
}
