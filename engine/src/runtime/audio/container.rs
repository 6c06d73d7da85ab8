//! Detects a sound file's format from its content, and opens a packet reader on it.

use crate::base::limits::{SAMPLE_RATES, SOUND_CHANNELS};
use crate::{Error, ErrorKind, Result};
use std::fmt::Display;
use std::io::{Cursor, Read};
use std::ops::Range;
use std::sync::Arc;
use symphonia::core::formats::FormatReader;
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::default::formats::{MpaReader, OggReader, WavReader};

const WAV_FORMAT_MP3: u16 = 0x55;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SoundFormat {
    Wav,
    Ogg,
    Mp3,
}

pub(super) struct SoundContainer {
    pub format: SoundFormat,
    file: Arc<[u8]>,
    /// A repaired header, which the reader sees instead of the bytes before `body`.
    header: Vec<u8>,
    body: Range<usize>,
}

impl SoundContainer {
    pub fn new(file: &Arc<[u8]>) -> Result<Self> {
        let start = id3_tags_length(file);
        let container = |format, header, body| Ok(Self { format, file: Arc::clone(file), header, body });
        let has_magic =
            |offset: usize, magic: &[u8]| file.get(start + offset..).is_some_and(|rest| rest.starts_with(magic));
        if has_magic(0, b"RIFF") && has_magic(8, b"WAVE") {
            let (fmt_chunk, samples) = wav_chunks(file, start)?;
            let u16_at = |at| bytes_at(fmt_chunk, at).map_or(0, u16::from_le_bytes);
            check_rate_and_channels(bytes_at(fmt_chunk, 4).map_or(0, u32::from_le_bytes), u16_at(2).into())?;
            if u16_at(0) == WAV_FORMAT_MP3 {
                return container(SoundFormat::Mp3, Vec::new(), samples);
            }
            container(SoundFormat::Wav, wav_header(fmt_chunk, samples.len()), samples)
        } else {
            // An MP3 has no magic number, and may start with junk, so the MP3 reader gets every other file.
            container(
                if has_magic(0, b"OggS") { SoundFormat::Ogg } else { SoundFormat::Mp3 },
                Vec::new(),
                start..file.len(),
            )
        }
    }

    pub fn reader(&self) -> Result<Box<dyn FormatReader>> {
        let mut body = Cursor::new(Arc::clone(&self.file));
        body.set_position(self.body.start as u64);
        let bytes = Cursor::new(self.header.clone()).chain(body.take(self.body.len() as u64));
        // The source hides that it can seek. Otherwise the MP3 reader guesses a length, and cuts the sound there.
        let source = MediaSourceStream::new(Box::new(ReadOnlySource::new(bytes)), Default::default());
        let unknown = |_| undecodable("its format was not recognised");
        Ok(match self.format {
            SoundFormat::Wav => Box::new(WavReader::try_new(source, Default::default()).map_err(undecodable)?),
            SoundFormat::Ogg => Box::new(OggReader::try_new(source, Default::default()).map_err(undecodable)?),
            SoundFormat::Mp3 => Box::new(MpaReader::try_new(source, Default::default()).map_err(unknown)?),
        })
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
