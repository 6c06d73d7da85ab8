//! Detects a sound file's format, and reads its packets, which are still encoded.

use super::wav::{WavFile, WavPackets};
use crate::base::limits::{SAMPLE_RATES, SOUND_CHANNELS};
use crate::{Error, ErrorKind, Result};
use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{Cursor, Read};
use std::ops::Range;
use std::sync::Arc;
use std::{iter, mem};
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::errors::Error::ResetRequired;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;
use symphonia::default::formats::{MpaReader, OggReader};

/// How far past any tags the start of a WAV or an Ogg is looked for.
const MAX_JUNK_BYTES: usize = 4096;
/// An encoder's padding fills at most three MP3 packets, and a picture in a tag at the end may pass for a few more.
const MP3_PADDING_PACKETS: usize = 8;
/// The reference encoder pads only the last packet.
const OGG_PADDING_PACKETS: usize = 2;

pub(super) struct SoundPacket {
    pub encoded: Packet,
    /// The decoded length, without the encoder's padding.
    pub frames: u64,
}

pub(super) trait PacketReader: Send {
    fn params(&self) -> &AudioCodecParameters;

    /// A read error counts as the end, so a truncated file plays what it has.
    fn next_packet(&mut self) -> Option<SoundPacket>;
}

pub(super) fn open_packets(file: &Arc<[u8]>) -> Result<Box<dyn PacketReader>> {
    let mut body = id3_tags_length(file)..file.len();
    for start in body.clone().take(MAX_JUNK_BYTES) {
        if file[start..].starts_with(b"OggS\0\x02") {
            let packets = OggPackets::new(byte_source(file, start..file.len()))?;
            return Ok(Box::new(PaddingCheck::new(packets, OGG_PADDING_PACKETS)));
        }
        if WavFile::starts(&file[start..]) {
            let wav = WavFile::parse(file, start)?;
            if !wav.holds_mp3() {
                return Ok(Box::new(WavPackets::new(file, &wav)?));
            }
            body = wav.samples;
            break;
        }
    }
    // An MP3 has no magic number, and may start with junk, so the MP3 reader gets every other file.
    Ok(Box::new(PaddingCheck::new(Mp3Packets::new(byte_source(file, body))?, MP3_PADDING_PACKETS)))
}

fn byte_source(file: &Arc<[u8]>, range: Range<usize>) -> MediaSourceStream<'static> {
    let mut cursor = Cursor::new(Arc::clone(file));
    cursor.set_position(range.start as u64);
    // The source hides that it can seek. Otherwise the MP3 reader guesses a length, and cuts the sound there.
    MediaSourceStream::new(Box::new(ReadOnlySource::new(cursor.take(range.len() as u64))), Default::default())
}

/// The MP3 reader must not see these tags, because a cover picture in one can look like MP3 frames.
fn id3_tags_length(file: &[u8]) -> usize {
    let mut length = 0;
    while let Some([b'I', b'D', b'3', _, _, flags, size @ ..]) = bytes_at::<10>(file, length) {
        let footer = if flags & 0x10 == 0 { 0 } else { 10 };
        let end = length + 10 + footer + size.iter().fold(0, |size, byte| size << 7 | usize::from(byte & 0x7f));
        if end > file.len() {
            break;
        }
        length = end;
    }
    length
}

/// The id and the parameters of the first audio track.
fn audio_track(reader: &impl FormatReader) -> Result<(u32, AudioCodecParameters)> {
    let track = reader.first_track(TrackType::Audio);
    let audio = track.and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?.clone())));
    audio.ok_or_else(|| undecodable("it has no audio track"))
}

struct OggPackets {
    reader: OggReader<'static>,
    /// `None` once the sound has ended.
    track: Option<u32>,
    params: AudioCodecParameters,
}

impl OggPackets {
    fn new(source: MediaSourceStream<'static>) -> Result<Self> {
        let reader = OggReader::try_new(source, Default::default()).map_err(undecodable)?;
        let (track, params) = audio_track(&reader)?;
        Ok(Self { reader, track: Some(track), params })
    }
}

impl PacketReader for OggPackets {
    fn params(&self) -> &AudioCodecParameters {
        &self.params
    }

    fn next_packet(&mut self) -> Option<SoundPacket> {
        while let Some(track) = self.track {
            match self.reader.next_packet() {
                Ok(Some(encoded)) if encoded.track_id == track => {
                    return Some(SoundPacket { frames: encoded.dur.get(), encoded });
                }
                Ok(Some(_)) => {}
                // The next link of a chained file. The same codec can play it only if it has the same headers.
                Err(ResetRequired) => {
                    let next = audio_track(&self.reader).ok();
                    self.track = next.filter(|(_, next)| next.extra_data == self.params.extra_data).map(|(id, _)| id);
                }
                Ok(None) | Err(_) => self.track = None,
            }
        }
        None
    }
}

struct Mp3Packets {
    reader: MpaReader<'static>,
    params: AudioCodecParameters,
    /// The [`mp3_stream_kind`] of the first packet.
    kind: Option<[u8; 3]>,
}

impl Mp3Packets {
    fn new(source: MediaSourceStream<'static>) -> Result<Self> {
        let reader = MpaReader::try_new(source, Default::default());
        let reader = reader.map_err(|_| undecodable("its format was not recognised"))?;
        let (_, params) = audio_track(&reader)?;
        Ok(Self { reader, params, kind: None })
    }
}

impl PacketReader for Mp3Packets {
    fn params(&self) -> &AudioCodecParameters {
        &self.params
    }

    fn next_packet(&mut self) -> Option<SoundPacket> {
        // Skips junk that only looks like a packet.
        let mut encoded = iter::from_fn(|| self.reader.next_packet().ok()?).find(|packet| {
            let kind = mp3_stream_kind(packet);
            kind == *self.kind.get_or_insert(kind)
        })?;
        // Symphonia's MP3 reader counts the padding in `dur`, and may trim more than a packet holds.
        let is_half_length = self.params.codec == CODEC_ID_MP3 && self.params.sample_rate < Some(32_000);
        let whole: u64 = if is_half_length { 576 } else { 1152 };
        let after_start = whole.saturating_sub(encoded.trim_start.get());
        encoded.trim_end = encoded.trim_end.min(after_start.into());
        Some(SoundPacket { frames: after_start - encoded.trim_end.get(), encoded })
    }
}

/// What every packet of a stream has in common: the version and layer, the sample rate, and whether it is mono.
fn mp3_stream_kind(packet: &Packet) -> [u8; 3] {
    let [_, version_and_layer, rates, mode] = bytes_at(&packet.data, 0).unwrap_or_default();
    [version_and_layer & 0x1e, rates & 0x0c, u8::from(mode >> 6 == 3)]
}

/// Symphonia trims whatever lies past a file's stated length, as padding. This undoes a trim that is too long to be
/// padding: the length is wrong when files were joined, or when the encoder could not seek back to write it.
struct PaddingCheck<R> {
    packets: R,
    max_padding_packets: usize,
    read_ahead: VecDeque<SoundPacket>,
    /// Whether the current run of trimmed packets is too long.
    is_overruling: bool,
}

impl<R> PaddingCheck<R> {
    fn new(packets: R, max_padding_packets: usize) -> Self {
        Self { packets, max_padding_packets, read_ahead: VecDeque::new(), is_overruling: false }
    }
}

impl<R: PacketReader> PacketReader for PaddingCheck<R> {
    fn params(&self) -> &AudioCodecParameters {
        self.packets.params()
    }

    fn next_packet(&mut self) -> Option<SoundPacket> {
        let is_trimmed = |packet: &SoundPacket| packet.encoded.trim_end != Duration::ZERO;
        let mut packet = self.read_ahead.pop_front().or_else(|| self.packets.next_packet())?;
        self.is_overruling &= is_trimmed(&packet);
        while is_trimmed(self.read_ahead.back().unwrap_or(&packet))
            && !self.is_overruling
            && let Some(later) = self.packets.next_packet()
        {
            self.is_overruling = is_trimmed(&later) && self.read_ahead.len() + 2 > self.max_padding_packets;
            self.read_ahead.push_back(later);
        }
        if self.is_overruling {
            packet.frames += mem::replace(&mut packet.encoded.trim_end, Duration::ZERO).get();
        }
        Some(packet)
    }
}

pub(super) fn undecodable(cause: impl Display) -> Error {
    Error::malformed(format!(
        "the file is damaged, or is not a WAV, Ogg Vorbis or MP3 sound ({cause}); other formats, such as Opus, \
         FLAC and M4A, are not supported"
    ))
}

pub(super) fn check_rate_and_channels(rate: u32, channels: usize) -> Result {
    let message = if !SAMPLE_RATES.contains(&rate) {
        format!("the sample rate is {rate} Hz; the limits are {} and {} Hz", SAMPLE_RATES.start(), SAMPLE_RATES.end())
    } else if !(1..=SOUND_CHANNELS).contains(&channels) {
        format!("the sound has {channels} channels; the limits are 1 and {SOUND_CHANNELS}")
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::Limit, message))
}

pub(super) fn bytes_at<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}
