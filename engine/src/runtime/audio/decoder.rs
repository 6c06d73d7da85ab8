//! Turns a WAV, Ogg Vorbis or MP3 file into stereo frames: all at once, or as a stream if it is long.

use super::StereoFrame;
use crate::base::Budget;
use crate::base::limits::{SAMPLE_RATES, SOUND_CHANNELS};
use crate::{Error, ErrorKind, Result};
use std::f32::consts::FRAC_1_SQRT_2;
use std::fmt::Display;
use std::io::{Cursor, Read};
use std::iter;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;
use symphonia::default::formats::{MpaReader, OggReader, WavReader};

/// A sound of up to this many frames (4 MiB, or 11 s at 48 kHz) is decoded when it loads. A longer one is streamed.
const MAX_DECODED_FRAMES: u64 = 1 << 19;
/// A streamed sound is refused if none of this many packets at its start can be decoded.
const TRIAL_PACKETS: usize = 32;
/// A packet depends on those before it, so after a seek decoding starts this many frames early.
const PRE_ROLL_FRAMES: u64 = 16_384;
/// A floating-point file may exceed full scale. Its samples are clamped to this, so that a sum cannot overflow.
const MAX_AMPLITUDE: f32 = 16.0;
/// An entry can take 1 KB of decoding tables. A typical file has under 12,000 entries, and under 64,000 values.
const MAX_CODEBOOK_ENTRIES: usize = 1 << 18;
const MAX_CODEBOOK_VALUES: usize = 1 << 21;
const WAV_FORMAT_MP3: u16 = 0x55;

pub(crate) struct SoundClip {
    pub(super) file: Arc<[u8]>,
    pub(super) rate: u32,
    /// At least 1.
    pub(super) frames: u64,
    /// `None` for a streamed sound.
    pub(super) decoded: Option<Vec<StereoFrame>>,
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

struct SoundPacket {
    encoded: Packet,
    /// The decoded length, without the encoder's padding.
    frames: u64,
}

struct SoundDecoder {
    rate: u32,
    file: Arc<[u8]>,
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    /// The left and right gain of each of the file's channels.
    downmix: Vec<StereoFrame>,
    interleaved: Vec<f32>,
}

impl SoundDecoder {
    fn new(file: &Arc<[u8]>) -> Result<Self> {
        catch_panic(|| {
            let reader = open_reader(file)?;
            let audio = reader.first_track(TrackType::Audio);
            let audio = audio.and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)));
            let (track, params) = audio.ok_or_else(|| undecodable("it has no audio track"))?;
            let rate = params.sample_rate.unwrap_or(0);
            let channels = params.channels.clone().unwrap_or_default();
            check_rate_and_channels(rate, channels.count())?;
            if params.codec == CODEC_ID_VORBIS {
                check_codebooks(params.extra_data.as_deref().unwrap_or_default())?;
            }
            let codecs = symphonia::default::get_codecs();
            let codec = codecs.make_audio_decoder(params, &Default::default()).map_err(undecodable)?;
            let downmix = downmix_gains(&channels);
            Ok(Self { rate, file: Arc::clone(file), reader, codec, track, downmix, interleaved: Vec::new() })
        })
    }

    fn rewind(&mut self) -> Result {
        self.reader = open_reader(&self.file)?;
        self.codec.reset();
        Ok(())
    }

    /// A read error counts as the end, so a truncated file plays what it has.
    fn next_packet(&mut self) -> Option<SoundPacket> {
        let mut packets = iter::from_fn(|| self.reader.next_packet().ok()?);
        let encoded = catch_panic(|| Ok(packets.find(|packet| packet.track_id == self.track))).ok()??;
        let frames = if self.codec.codec_params().codec == CODEC_ID_MP3 {
            // Symphonia's MP3 reader counts the padding in `dur`.
            let untrimmed: u64 = if self.rate >= 32_000 { 1152 } else { 576 };
            untrimmed.saturating_sub(encoded.trim_start.get()).saturating_sub(encoded.trim_end.get())
        } else {
            encoded.dur.get()
        };
        Some(SoundPacket { encoded, frames })
    }

    /// Appends exactly `packet.frames` frames to `out`. They are silent if the packet is damaged.
    fn decode(&mut self, packet: &SoundPacket, out: &mut Vec<StereoFrame>) -> Result {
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

/// Detects the file's format from its content, and opens a reader of its packets.
fn open_reader(file: &Arc<[u8]>) -> Result<Box<dyn FormatReader>> {
    let source = |header: Vec<u8>, body: Range<usize>| {
        let mut cursor = Cursor::new(Arc::clone(file));
        cursor.set_position(body.start as u64);
        let bytes = Cursor::new(header).chain(cursor.take(body.len() as u64));
        // The source hides that it can seek. Otherwise the MP3 reader guesses a length, and cuts the sound there.
        MediaSourceStream::new(Box::new(ReadOnlySource::new(bytes)), Default::default())
    };
    let start = id3_tags_length(file);
    let mut body = start..file.len();
    if bytes_at(file, start) == Some(*b"RIFF") && bytes_at(file, start + 8) == Some(*b"WAVE") {
        let (fmt_chunk, samples) = wav_chunks(file, start)?;
        let u16_at = |at| bytes_at(fmt_chunk, at).map_or(0, u16::from_le_bytes);
        check_rate_and_channels(bytes_at(fmt_chunk, 4).map_or(0, u32::from_le_bytes), u16_at(2).into())?;
        if u16_at(0) != WAV_FORMAT_MP3 {
            let repaired = source(wav_header(fmt_chunk, samples.len()), samples);
            return Ok(Box::new(WavReader::try_new(repaired, Default::default()).map_err(undecodable)?));
        }
        body = samples;
    } else if bytes_at(file, start) == Some(*b"OggS") {
        return Ok(Box::new(OggReader::try_new(source(Vec::new(), body), Default::default()).map_err(undecodable)?));
    }
    // An MP3 has no magic number, and may start with junk, so the MP3 reader gets every other file.
    let reader = MpaReader::try_new(source(Vec::new(), body), Default::default());
    Ok(Box::new(reader.map_err(|_| undecodable("its format was not recognised"))?))
}

fn undecodable(cause: impl Display) -> Error {
    Error::malformed(format!(
        "the file is damaged, or is not a WAV, Ogg Vorbis or MP3 sound ({cause}); other formats, such as Opus, \
         FLAC and M4A, are not supported"
    ))
}

fn check_rate_and_channels(rate: u32, channels: usize) -> Result {
    let message = if !SAMPLE_RATES.contains(&rate) {
        format!("the sample rate is {rate} Hz; the limits are {} and {} Hz", SAMPLE_RATES.start(), SAMPLE_RATES.end())
    } else if !(1..=SOUND_CHANNELS).contains(&channels) {
        format!("the sound has {channels} channels; the limits are 1 and {SOUND_CHANNELS}")
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::Limit, message))
}

fn bytes_at<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

/// The reader must not see these tags, because a cover picture in one can look like MP3 frames.
fn id3_tags_length(file: &[u8]) -> usize {
    let mut length = 0;
    while let Some([b'I', b'D', b'3', _, _, flags, size @ ..]) = bytes_at::<10>(file, length) {
        let footer = if flags & 0x10 == 0 { 0 } else { 10 };
        length += 10 + footer + size.iter().fold(0, |size, byte| size << 7 | usize::from(byte & 0x7f));
    }
    length.min(file.len())
}

/// Returns the `fmt ` chunk and the range of the `data` chunk. Editors leave wrong lengths and broken tags in the rest.
fn wav_chunks(file: &[u8], start: usize) -> Result<(&[u8], Range<usize>)> {
    let mut fmt_chunk = None;
    let mut samples = None;
    let mut at = start + 12;
    while let (Some(name), Some(length)) = (bytes_at(file, at), bytes_at(file, at + 4).map(u32::from_le_bytes)) {
        let body = at + 8..(at + 8).saturating_add(length as usize).min(file.len());
        at = body.end + body.len() % 2;
        match &name {
            b"fmt " => fmt_chunk = fmt_chunk.or(Some(&file[body])),
            b"data" => samples = samples.or(Some(body)),
            _ => {}
        }
    }
    fmt_chunk.zip(samples).ok_or_else(|| undecodable("a WAV needs a `fmt ` and a `data` chunk"))
}

/// A header with only the two chunks that the reader needs.
fn wav_header(fmt_chunk: &[u8], sample_bytes: usize) -> Vec<u8> {
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let padding = &[0][..fmt_chunk.len() % 2];
    let start = b"RIFF\xff\xff\xff\xffWAVEfmt ";
    [start, &length(fmt_chunk.len())[..], fmt_chunk, padding, b"data", &length(sample_bytes)].concat()
}

/// Symphonia limits the size of each Vorbis codebook, but not their sum, so a file of 7 KB could take 4 GB.
///
/// Each codebook starts, at any bit offset, with a 24-bit sync pattern, 16 bits of dimensions and 24 bits of entries
/// (Vorbis I specification, section 3.2.1). Searching for the pattern finds every codebook without parsing any.
fn check_codebooks(headers: &[u8]) -> Result {
    let mut entry_budget = Budget::new("the sound's codebooks", MAX_CODEBOOK_ENTRIES, "entries");
    let mut value_budget = Budget::new("the sound's codebooks", MAX_CODEBOOK_VALUES, "values");
    let mut last_nine_bytes = 0_u128;
    for byte in headers {
        last_nine_bytes = last_nine_bytes >> 8 | u128::from(*byte) << 64;
        for offset in 0..8 {
            let bits = (last_nine_bytes >> offset) as u64;
            let (dimensions, entries) = (bits >> 24 & 0xffff, bits >> 40);
            // Symphonia refuses a larger codebook itself. Ignoring those keeps a chance match from counting.
            if bits & 0xff_ffff == 0x56_4342 && dimensions <= 32 && entries <= 1 << 17 {
                entry_budget.spend(entries as usize)?;
                value_budget.spend((dimensions * entries) as usize)?;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A setup header with `count` codebooks that each unpack to 2¹⁶ × 16 values.
    fn headers(count: u32) -> Vec<u8> {
        let shape = [(0x56_4342, 24), (16, 16), (1 << 16, 24)];
        let lengths = [(1, 1), (15, 5), (1 << 16, 17)];
        let lookup = [(1, 4), (0, 32), (0, 32), (0, 4), (0, 1), (0, 2)];
        let fields = [vec![(count - 1, 8)], [&shape[..], &lengths, &lookup].concat().repeat(count as usize)].concat();
        let bits: Vec<u8> =
            fields.iter().flat_map(|(value, width)| (0..*width).map(move |at| (value >> at & 1) as u8)).collect();
        bits.chunks(8).map(|byte| byte.iter().rfold(0, |sum, bit| sum << 1 | bit)).collect()
    }

    #[test]
    fn small_codebooks_that_unpack_to_too_much_are_refused() {
        check_codebooks(&headers(2)).unwrap();
        assert_eq!(check_codebooks(&headers(3)).unwrap_err().kind(), ErrorKind::Limit);
    }
}
