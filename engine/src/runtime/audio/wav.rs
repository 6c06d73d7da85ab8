//! Finds a WAV's format and samples, and cuts the samples into packets for Symphonia's codecs.
//!
//! Symphonia's own WAV reader refuses many headers that players accept, and drops a short last ADPCM block. Like
//! ffmpeg, this reads only the fields that decoding needs.

use super::packets::{PacketReader, SoundPacket, bytes_at, check_rate_and_channels, undecodable};
use crate::{Error, Result};
use std::iter;
use std::ops::Range;
use std::sync::Arc;
use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::well_known as codecs;
use symphonia::core::codecs::audio::{AudioCodecId, AudioCodecParameters};
use symphonia::core::packet::Packet;
use symphonia::core::units::Timestamp;

const PCM: u32 = 1;
const MS_ADPCM: u32 = 2;
const FLOAT: u32 = 3;
const A_LAW: u32 = 6;
const MU_LAW: u32 = 7;
const IMA_ADPCM: u32 = 0x11;
const MP3: u32 = 0x55;
/// The real format tag is further on, with a mask of the speakers.
const EXTENSIBLE: u32 = 0xfffe;

/// The usual mask of speakers for each number of channels, from 1.
const DEFAULT_SPEAKERS: [u32; 8] = [0x4, 0x3, 0x7, 0x33, 0x37, 0x3f, 0x70f, 0x63f];
/// A packet holds at least this many frames, unless it is the last.
const PACKET_FRAMES: usize = 1024;

pub(super) struct WavFile<'a> {
    format: RiffBytes<'a>,
    /// The place of the `data` chunk's body in the file.
    pub samples: Range<usize>,
}

impl<'a> WavFile<'a> {
    pub fn starts(bytes: &[u8]) -> bool {
        let is_riff = bytes_at(bytes, 0).is_some_and(|name| [b"RIFF", b"RIFX", b"RF64", b"BW64"].contains(&&name));
        is_riff && bytes_at(bytes, 8) == Some(*b"WAVE")
    }

    /// The WAV must [start](Self::starts) at `start`.
    pub fn parse(file: &'a [u8], start: usize) -> Result<Self> {
        let riff = RiffBytes { bytes: &file[start..], is_big_endian: file[start..].starts_with(b"RIFX") };
        let chunks = riff.find_chunk(b"fmt ").zip(riff.find_chunk(b"data"));
        let (format, mut samples) = chunks.ok_or_else(|| undecodable("a WAV needs a `fmt ` and a `data` chunk"))?;
        // A writer that cannot seek, or that was interrupted, leaves the length at 0.
        if samples.is_empty() && !riff.has_whole_chunk_at(samples.start) {
            samples.end = riff.bytes.len();
        }
        // RF64 keeps the length in a chunk of its own.
        if bytes_at(riff.bytes, 12) == Some(*b"ds64")
            && let length @ 1.. = riff.number::<4>(28)
        {
            samples.end = samples.start.saturating_add(length as usize).min(riff.bytes.len());
        }
        let format = RiffBytes { bytes: &riff.bytes[format], ..riff };
        Ok(Self { format, samples: start + samples.start..start + samples.end })
    }

    pub fn holds_mp3(&self) -> bool {
        self.tag() == MP3
    }

    fn tag(&self) -> u32 {
        match self.format.number::<2>(0) {
            EXTENSIBLE => self.format.number::<2>(24),
            tag => tag,
        }
    }

    fn speakers(&self, channels: usize) -> Channels {
        let mask = if self.format.number::<2>(0) == EXTENSIBLE { self.format.number::<4>(20) } else { 0 };
        let stated = Position::from_wave_channel_mask(mask).filter(|_| mask.count_ones() as usize == channels);
        let positions = stated.or(Position::from_wave_channel_mask(DEFAULT_SPEAKERS[channels - 1]));
        positions.map_or(Channels::Discrete(channels as u16), Channels::Positioned)
    }
}

#[derive(Clone, Copy)]
struct RiffBytes<'a> {
    bytes: &'a [u8],
    is_big_endian: bool,
}

impl RiffBytes<'_> {
    /// The number in the `N` bytes from `at`, or 0 past the end.
    fn number<const N: usize>(self, at: usize) -> u32 {
        let mut bytes = bytes_at(self.bytes, at).unwrap_or([0; N]);
        if !self.is_big_endian {
            bytes.reverse();
        }
        bytes.into_iter().fold(0, |number, byte| number << 8 | u32::from(byte))
    }

    /// Where the body of the chunk at `at` claims to be.
    fn stated_body(self, at: usize) -> Range<usize> {
        at + 8..(at + 8).saturating_add(self.number::<4>(at + 4) as usize)
    }

    fn has_whole_chunk_at(self, at: usize) -> bool {
        let is_name = |name: [u8; 4]| name.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b' ');
        bytes_at(self.bytes, at).is_some_and(is_name) && self.stated_body(at).end <= self.bytes.len()
    }

    /// The body of the first chunk with that name, as far as the file holds it.
    fn find_chunk(self, name: &[u8; 4]) -> Option<Range<usize>> {
        let length = self.bytes.len();
        let has_name = |at: &usize| bytes_at(self.bytes, *at) == Some(*name);
        let next = |at: &usize| {
            let body = self.stated_body(*at);
            Some(body.end.saturating_add(body.len() % 2))
        };
        let linked = iter::successors(Some(12), |at| next(at).filter(|next| *next < length)).find(has_name);
        // One wrong length, or a missing pad byte, breaks the chain of chunks.
        let at = linked.or_else(|| (12..length).filter(has_name).find(|at| self.has_whole_chunk_at(*at)))?;
        let body = self.stated_body(at);
        Some(body.start.min(length)..body.end.min(length))
    }
}

/// The packets of a WAV. A block is the least that can be decoded alone: in PCM, one frame.
pub(super) struct WavPackets {
    file: Arc<[u8]>,
    unread: Range<usize>,
    params: AudioCodecParameters,
    block_bytes: usize,
    blocks_per_packet: usize,
    channels: usize,
}

impl WavPackets {
    pub fn new(file: &Arc<[u8]>, wav: &WavFile<'_>) -> Result<Self> {
        let channels = wav.format.number::<2>(2) as usize;
        let rate = wav.format.number::<4>(4);
        check_rate_and_channels(rate, channels)?;
        let stated_block_bytes = wav.format.number::<2>(12) as usize;
        let bits = match wav.format.number::<2>(14) as usize {
            0 => stated_block_bytes / channels * 8,
            bits => bits,
        };
        let mut params = AudioCodecParameters::new();
        // Some writers state the size that a companded sample has once it is decoded.
        let mut sample_bytes = if matches!(wav.tag(), A_LAW | MU_LAW) { 1 } else { bits.div_ceil(8) };
        // `arecord` writes 24 bits in the low three bytes of four.
        if wav.tag() == PCM && bits == 24 && stated_block_bytes == 4 * channels {
            sample_bytes = 4;
            params.with_bits_per_coded_sample(24);
        }
        let (codec, block_bytes) = match wav.tag() {
            MS_ADPCM if bits == 4 => (codecs::CODEC_ID_ADPCM_MS, stated_block_bytes),
            IMA_ADPCM if bits == 4 => (codecs::CODEC_ID_ADPCM_IMA_WAV, stated_block_bytes),
            // The stated block size is often wrong, and PCM does not need it.
            tag => {
                let codec = pcm_codec(tag, sample_bytes, wav.format.is_big_endian);
                (codec.ok_or_else(|| unsupported_encoding(tag, bits))?, sample_bytes * channels)
            }
        };
        params.for_codec(codec).with_sample_rate(rate).with_channels(wav.speakers(channels));

        let unread = wav.samples.clone();
        let mut packets = Self { file: Arc::clone(file), unread, params, block_bytes, blocks_per_packet: 1, channels };
        let block_frames = packets.frames_in_block(block_bytes);
        if block_frames == 0 {
            return Err(Error::malformed(format!("the WAV's blocks of {block_bytes} bytes are too small for ADPCM")));
        }
        packets.blocks_per_packet = PACKET_FRAMES.div_ceil(block_frames);
        packets.params.with_frames_per_block(block_frames as u64);
        packets.params.with_max_frames_per_packet((block_frames * packets.blocks_per_packet) as u64);
        Ok(packets)
    }

    /// The frames in the first `bytes` of a block. An ADPCM block has a header for each channel, and then nibbles.
    fn frames_in_block(&self, bytes: usize) -> usize {
        let after_headers = |header_bytes: usize| bytes.checked_sub(header_bytes * self.channels);
        match self.params.codec {
            // The channels take turns, four bytes at a time.
            codecs::CODEC_ID_ADPCM_IMA_WAV => after_headers(4).map_or(0, |rest| 1 + rest / (4 * self.channels) * 8),
            codecs::CODEC_ID_ADPCM_MS => after_headers(7).map_or(0, |rest| 2 + rest * 2 / self.channels),
            _ => bytes / self.block_bytes,
        }
    }
}

impl PacketReader for WavPackets {
    fn params(&self) -> &AudioCodecParameters {
        &self.params
    }

    fn next_packet(&mut self) -> Option<SoundPacket> {
        let length = self.unread.len().min(self.block_bytes * self.blocks_per_packet);
        let block_frames = self.frames_in_block(self.block_bytes);
        let frames = length / self.block_bytes * block_frames + self.frames_in_block(length % self.block_bytes);
        if frames == 0 {
            return None;
        }
        let mut data = self.file[self.unread.start..][..length].to_vec();
        self.unread.start += length;
        // The codecs take only whole blocks. What they decode past `frames` is dropped.
        let blocks = length.div_ceil(self.block_bytes);
        data.resize(blocks * self.block_bytes, 0);
        let encoded = Packet::new(0, Timestamp::ZERO, ((blocks * block_frames) as u64).into(), data);
        Some(SoundPacket { encoded, frames: frames as u64 })
    }
}

fn pcm_codec(tag: u32, sample_bytes: usize, is_big_endian: bool) -> Option<AudioCodecId> {
    let by_byte_order = match (tag, sample_bytes) {
        (PCM, 1) => [codecs::CODEC_ID_PCM_U8; 2],
        (PCM, 2) => [codecs::CODEC_ID_PCM_S16LE, codecs::CODEC_ID_PCM_S16BE],
        (PCM, 3) => [codecs::CODEC_ID_PCM_S24LE, codecs::CODEC_ID_PCM_S24BE],
        (PCM, 4) => [codecs::CODEC_ID_PCM_S32LE, codecs::CODEC_ID_PCM_S32BE],
        (FLOAT, 4) => [codecs::CODEC_ID_PCM_F32LE, codecs::CODEC_ID_PCM_F32BE],
        (FLOAT, 8) => [codecs::CODEC_ID_PCM_F64LE, codecs::CODEC_ID_PCM_F64BE],
        (A_LAW, 1) => [codecs::CODEC_ID_PCM_ALAW; 2],
        (MU_LAW, 1) => [codecs::CODEC_ID_PCM_MULAW; 2],
        _ => return None,
    };
    Some(by_byte_order[usize::from(is_big_endian)])
}

fn unsupported_encoding(tag: u32, bits: usize) -> Error {
    Error::malformed(format!(
        "the WAV's encoding (format {tag:#06x}, {bits} bits a sample) is not supported; save it as 16-bit PCM"
    ))
}
