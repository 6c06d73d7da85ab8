//! Telling a sound file's format by its content, and finding the sound in it.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{SAMPLE_RATES, SOUND_CHANNELS};
use std::fmt::Display;
use std::io::{Cursor, Read};
use std::ops::Range;
use std::sync::Arc;
use symphonia::core::formats::FormatReader;
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::default::formats::{MpaReader, OggReader, WavReader};

const WAV_TAG_OF_MP3: u16 = 0x55;
const ADVICE: &str = "convert it to WAV, Ogg Vorbis or MP3";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Wav,
    Ogg,
    Mp3,
}

pub(super) struct Container {
    pub format: Format,
    file: Arc<[u8]>,
    /// Read in place of all that comes before `body`.
    header: Vec<u8>,
    body: Range<usize>,
}

impl Container {
    pub fn new(file: &Arc<[u8]>) -> Result<Self> {
        let start = length_of_id3_tags(file);
        let of = |format, header, body| Ok(Self { format, file: Arc::clone(file), header, body });
        let holds = |offset: usize, mark: &[u8]| file.get(start + offset..).is_some_and(|rest| rest.starts_with(mark));
        let others: [(usize, &[u8], &str); 7] = [
            (28, b"OpusHead", "Opus"),
            (0, b"fLaC", "FLAC"),
            (4, b"ftyp", "MP4 or M4A"),
            (0, b"caff", "CAF"),
            (0, b"FORM", "AIFF"),
            (0, b"MThd", "MIDI"),
            (0, b"\x30\x26\xb2\x75", "WMA"),
        ];
        if let Some((.., name)) = others.iter().find(|(offset, mark, _)| holds(*offset, mark)) {
            Err(Error::malformed(format!("the sound is {name}, which is not supported; {ADVICE}")))
        } else if holds(0, b"RIFF") && holds(8, b"WAVE") {
            let (description, samples) = wav_chunks(file, start)?;
            let word = |at| bytes_at(description, at).map_or(0, u16::from_le_bytes);
            check_shape(bytes_at(description, 4).map_or(0, u32::from_le_bytes), word(2).into())?;
            if word(0) == WAV_TAG_OF_MP3 {
                return of(Format::Mp3, Vec::new(), samples);
            }
            of(Format::Wav, wav_header(description, samples.len()), samples)
        } else {
            // An MP3 has no mark, and may start with anything.
            of(if holds(0, b"OggS") { Format::Ogg } else { Format::Mp3 }, Vec::new(), start..file.len())
        }
    }

    pub fn reader(&self) -> Result<Box<dyn FormatReader>> {
        let mut body = Cursor::new(Arc::clone(&self.file));
        body.set_position(self.body.start as u64);
        let bytes = Cursor::new(self.header.clone()).chain(body.take(self.body.len() as u64));
        // Given a source that can seek, the MP3 reader guesses a length from the bit rate, and cuts the sound there.
        let source = MediaSourceStream::new(Box::new(ReadOnlySource::new(bytes)), Default::default());
        let unknown = |_| Error::malformed("the file is not a WAV, Ogg Vorbis or MP3 sound");
        Ok(match self.format {
            Format::Wav => Box::new(WavReader::try_new(source, Default::default()).map_err(undecodable)?),
            Format::Ogg => Box::new(OggReader::try_new(source, Default::default()).map_err(undecodable)?),
            Format::Mp3 => Box::new(MpaReader::try_new(source, Default::default()).map_err(unknown)?),
        })
    }
}

pub(super) fn undecodable(cause: impl Display) -> Error {
    Error::malformed(format!("the sound is damaged, or in a form that is not supported ({cause})"))
}

pub(super) fn check_shape(rate: u32, channels: usize) -> Result {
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

/// A tag's cover picture can look like MP3 frames.
fn length_of_id3_tags(file: &[u8]) -> usize {
    let mut length = 0;
    while let Some([b'I', b'D', b'3', _, _, flags, size @ ..]) = bytes_at::<10>(file, length) {
        let footer = if flags & 0x10 == 0 { 0 } else { 10 };
        length += 10 + footer + size.iter().fold(0, |size, byte| size << 7 | usize::from(byte & 0x7f));
    }
    length.min(file.len())
}

/// The `fmt ` chunk, and the place of the `data` chunk. Editors leave wrong lengths and broken tags around these.
fn wav_chunks(file: &[u8], start: usize) -> Result<(&[u8], Range<usize>)> {
    let (mut description, mut samples) = (None, None);
    let mut at = start + 12;
    while let (Some(name), Some(length)) = (bytes_at(file, at), bytes_at(file, at + 4).map(u32::from_le_bytes)) {
        let body = at + 8..(at + 8).saturating_add(length as usize).min(file.len());
        at = body.end + body.len() % 2;
        match &name {
            b"fmt " => description = description.or(Some(&file[body])),
            b"data" => samples = samples.or(Some(body)),
            _ => {}
        }
    }
    description.zip(samples).ok_or_else(|| undecodable("a WAV needs a `fmt ` and a `data` chunk"))
}

fn wav_header(description: &[u8], sample_bytes: usize) -> Vec<u8> {
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let padding = &[0][..description.len() % 2];
    let start = b"RIFF\xff\xff\xff\xffWAVEfmt ";
    [start, &length(description.len())[..], description, padding, b"data", &length(sample_bytes)].concat()
}
