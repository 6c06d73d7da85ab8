//! Decodes a sound file's packets into stereo frames.

use super::container::{SoundContainer, SoundFormat, check_rate_and_channels, undecodable};
use super::{StereoFrame, codebooks};
use crate::Result;
use std::f32::consts::FRAC_1_SQRT_2;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::packet::Packet;

/// A packet depends on those before it, so after a seek decoding starts this many frames early.
const PRE_ROLL_FRAMES: u64 = 16_384;
/// A floating-point file may exceed full scale. Its samples are clamped to this, so that a sum cannot overflow.
const MAX_AMPLITUDE: f32 = 16.0;

pub(super) struct SoundPacket {
    encoded: Packet,
    /// The decoded length, without the encoder's padding.
    pub frames: u64,
}

pub(super) struct SoundDecoder {
    pub rate: u32,
    container: SoundContainer,
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    /// The left and right gain of each of the file's channels.
    downmix: Vec<StereoFrame>,
    interleaved: Vec<f32>,
}

impl SoundDecoder {
    pub fn new(file: &Arc<[u8]>) -> Result<Self> {
        let container = SoundContainer::new(file)?;
        catch_panic(|| {
            let reader = container.reader()?;
            let audio = reader.first_track(TrackType::Audio);
            let audio = audio.and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)));
            let (track, params) = audio.ok_or_else(|| undecodable("it has no audio track"))?;
            let rate = params.sample_rate.unwrap_or(0);
            let channels = params.channels.clone().unwrap_or_default();
            check_rate_and_channels(rate, channels.count())?;
            if container.format == SoundFormat::Ogg {
                codebooks::check_size(params.extra_data.as_deref().unwrap_or_default())?;
            }
            let codecs = symphonia::default::get_codecs();
            let codec = codecs.make_audio_decoder(params, &Default::default()).map_err(undecodable)?;
            let downmix = downmix_gains(&channels);
            Ok(Self { rate, container, reader, codec, track, downmix, interleaved: Vec::new() })
        })
    }

    pub fn rewind(&mut self) -> Result {
        self.reader = self.container.reader()?;
        self.codec.reset();
        Ok(())
    }

    /// A read error counts as the end, so a truncated file plays what it has.
    pub fn next_packet(&mut self) -> Option<SoundPacket> {
        let mut packets = std::iter::from_fn(|| self.reader.next_packet().ok()?);
        let encoded = catch_panic(|| Ok(packets.find(|packet| packet.track_id == self.track))).ok()??;
        let frames = if self.container.format == SoundFormat::Mp3 {
            // Symphonia's MP3 reader counts the padding in `dur`.
            let untrimmed: u64 = if self.rate >= 32_000 { 1152 } else { 576 };
            untrimmed.saturating_sub(encoded.trim_start.get()).saturating_sub(encoded.trim_end.get())
        } else {
            encoded.dur.get()
        };
        Some(SoundPacket { encoded, frames })
    }

    /// Appends exactly `packet.frames` frames to `out`. They are silent if the packet is damaged.
    pub fn decode(&mut self, packet: &SoundPacket, out: &mut Vec<StereoFrame>) -> Result {
        let end = out.len() + packet.frames as usize;
        let result = catch_panic(|| {
            self.codec.decode(&packet.encoded).map_err(undecodable)?.copy_to_vec_interleaved(&mut self.interleaved);
            let frames = self.interleaved.chunks_exact(self.downmix.len());
            out.extend(frames.map(|samples| to_stereo(samples, &self.downmix)));
            Ok(())
        });
        out.resize(end, StereoFrame::ZERO);
        result
    }
}

/// In a debug build, a damaged file can overflow a codec's arithmetic. That panic must not end the game.
fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(undecodable("the decoder gave up")))
}

fn to_stereo(samples: &[f32], downmix: &[StereoFrame]) -> StereoFrame {
    let mut sum = StereoFrame::ZERO;
    for (sample, gains) in samples.iter().zip(downmix) {
        if sample.is_finite() {
            sum += *gains * sample.clamp(-MAX_AMPLITUDE, MAX_AMPLITUDE);
        }
    }
    sum
}

/// The usual downmix: centre and surround channels at -3 dB, and no subwoofer.
fn downmix_gains(channels: &Channels) -> Vec<StereoFrame> {
    let [left, right] = StereoFrame::AXES;
    let gains = |position| match position {
        Position::FRONT_LEFT | Position::FRONT_LEFT_CENTER => left,
        Position::FRONT_RIGHT | Position::FRONT_RIGHT_CENTER => right,
        Position::REAR_LEFT | Position::SIDE_LEFT => left * FRAC_1_SQRT_2,
        Position::REAR_RIGHT | Position::SIDE_RIGHT => right * FRAC_1_SQRT_2,
        Position::LFE1 | Position::LFE2 => StereoFrame::ZERO,
        _ => StereoFrame::splat(FRAC_1_SQRT_2),
    };
    match (channels.count(), channels) {
        (1, _) => vec![left + right],
        (3.., Channels::Positioned(positions)) => positions.iter().map(gains).collect(),
        (count, _) => [left, right].into_iter().cycle().take(count).collect(),
    }
}

/// Decodes a long sound as it plays, one packet at a time. Seeking backwards restarts from the start of the file.
pub(super) struct SoundStream {
    /// If this is `None`, the stream is silent.
    decoder: Option<SoundDecoder>,
    /// The current packet, decoded.
    frames: Vec<StereoFrame>,
    /// The index in the whole sound of the frame after `frames`.
    end: u64,
}

impl SoundStream {
    pub fn new(file: &Arc<[u8]>) -> Self {
        Self { decoder: SoundDecoder::new(file).ok(), frames: Vec::new(), end: 0 }
    }

    pub fn frame(&mut self, index: u64) -> Option<StereoFrame> {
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
            if self.end + PRE_ROLL_FRAMES > index {
                // A damaged packet plays as silence.
                let _ = decoder.decode(&packet, &mut self.frames);
            }
        }
        Some(self.frames[self.frames.len() - (self.end - index) as usize])
    }
}
