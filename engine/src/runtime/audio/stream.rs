//! Decodes a long sound as it plays, a little ahead of the mixer.

use super::StereoFrame;
use super::decoder::{SoundClip, SoundDecoder};
use std::ops::Range;
use std::sync::Arc;

/// A packet depends on those before it, so after a seek decoding starts this many frames early.
const PRE_ROLL_FRAMES: u64 = 16_384;
/// A seek passes at most this many packets in one turn, so that the other sounds do not break up while it lasts.
const SKIPS_PER_TURN: usize = 256;

/// A window of decoded frames, which moves through a sound. Seeking backwards restarts from the start of the file.
///
/// A *position* keeps growing when a loop repeats. An *index* is the position within one repetition.
pub(super) struct SoundStream {
    clip: Arc<SoundClip>,
    /// Opened by the first turn.
    decoder: Option<SoundDecoder>,
    /// The index of the first frame of the decoder's next packet.
    next_index: u64,
    window: Vec<StereoFrame>,
    /// The position of the window's first frame.
    start: u64,
}

impl SoundStream {
    pub fn new(clip: &Arc<SoundClip>) -> Self {
        Self { clip: Arc::clone(clip), decoder: None, next_index: 0, window: Vec::new(), start: 0 }
    }

    pub fn holds(&self, positions: &Range<u64>) -> bool {
        self.start <= positions.start && positions.end <= self.end()
    }

    pub fn frame(&self, position: u64) -> Option<StereoFrame> {
        self.window.get(usize::try_from(position.checked_sub(self.start)?).ok()?).copied()
    }

    /// Takes one turn at moving the window over `wanted`. A long seek takes several.
    pub fn decode_toward(&mut self, wanted: Range<u64>) {
        if (self.start..=self.end()).contains(&wanted.start) {
            self.window.drain(..(wanted.start - self.start) as usize);
        } else {
            self.window.clear();
        }
        self.start = wanted.start;
        if self.extend_to(wanted.end).is_none() {
            // The file was read through when it loaded, so this is not expected. Silence keeps the voice moving.
            self.window.resize((wanted.end - self.start) as usize, StereoFrame::ZERO);
        }
    }

    fn end(&self) -> u64 {
        self.start + self.window.len() as u64
    }

    /// Stops early after [`SKIPS_PER_TURN`]. Returns `None` if the file cannot be read.
    fn extend_to(&mut self, end: u64) -> Option<()> {
        let mut skips = 0;
        while self.end() < end && skips < SKIPS_PER_TURN {
            let index = self.end() % self.clip.frames;
            let decoder = match &mut self.decoder {
                Some(decoder) => decoder,
                unopened => unopened.insert(SoundDecoder::new(&self.clip.file).ok()?),
            };
            if index < self.next_index {
                decoder.rewind().ok()?;
                self.next_index = 0;
            }
            let packet = decoder.next_packet()?;
            let early_frames = (index - self.next_index).min(packet.frames) as usize;
            self.next_index += packet.frames;
            if self.next_index + PRE_ROLL_FRAMES > index {
                let kept = self.window.len();
                // A damaged packet plays as silence.
                let _ = decoder.decode(&packet, &mut self.window);
                self.window.drain(kept..kept + early_frames);
            } else {
                skips += 1;
            }
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::packets::{PacketReader, SoundPacket, open_packets};
    use super::super::{Audio, CHUNK_FRAMES, DeviceFeed, MIX_RATE};
    use super::*;
    use crate::{PlayOptions, SoundGroup};
    use std::sync::mpsc::{self, Receiver, Sender};
    use std::thread;
    use symphonia::core::codecs::audio::AudioCodecParameters;

    /// An 8-bit WAV whose level is 1/128 in its first second, 2/128 in the next, and so on.
    fn stairs(seconds: u8) -> Vec<u8> {
        let format = [1, 1, MIX_RATE as u16, 0, 0, 0, 1, 8].map(u16::to_le_bytes).concat();
        let samples: Vec<_> = (1..=seconds).map(|second| vec![128 + second; MIX_RATE as usize]).collect();
        [b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0", &format[..], b"data\0\0\0\0", &samples.concat()].concat()
    }

    /// A game with a device, and music of 20 s that has just started.
    fn playing_music() -> (Audio, DeviceFeed) {
        let mut audio = Audio::with_device(drop);
        let feed = audio.device.as_ref().unwrap().feed.clone();
        let music = audio.load_clip(stairs(20)).unwrap();
        assert!(music.decoded.is_none());
        audio.wake();
        audio.mixer().play_music(&music, 0.0);
        audio.advance(0.0);
        (audio, feed)
    }

    /// Pulls one chunk, and returns its last level in 128ths.
    fn pull(feed: &DeviceFeed) -> f32 {
        let mut samples = [0.0; CHUNK_FRAMES];
        feed.fill(&mut samples, 1, MIX_RATE);
        samples[CHUNK_FRAMES - 1] * 128.0
    }

    fn seek_music(audio: &Audio, seconds: f32) {
        audio.mixer().live(SoundGroup::Music).next().unwrap().playhead.set_time(seconds);
    }

    /// Announces each read, and then blocks until the other end of `gate` is dropped.
    struct GatedPackets {
        packets: Box<dyn PacketReader>,
        reads: Sender<()>,
        gate: Receiver<()>,
    }

    impl PacketReader for GatedPackets {
        fn params(&self) -> &AudioCodecParameters {
            self.packets.params()
        }

        fn next_packet(&mut self) -> Option<SoundPacket> {
            self.reads.send(()).unwrap();
            self.gate.recv().unwrap_err();
            self.packets.next_packet()
        }
    }

    #[test]
    fn the_game_goes_on_while_a_decoder_is_stuck() {
        let (mut audio, feed) = playing_music();
        let (read_sender, reads) = mpsc::channel();
        let (gate_keeper, gate) = mpsc::channel();
        let mut jobs = audio.mixer().lend_streams(CHUNK_FRAMES, MIX_RATE.into());
        let file = Arc::clone(&jobs[0].stream.clip.file);
        let decoder = jobs[0].stream.decoder.insert(SoundDecoder::new(&file).unwrap());
        decoder.packets = Box::new(GatedPackets { packets: open_packets(&file).unwrap(), reads: read_sender, gate });
        audio.mixer().return_streams(jobs);

        let device = thread::spawn(move || [pull(&feed), pull(&feed)]);
        reads.recv().unwrap();
        assert!(audio.mixer.try_lock().is_ok(), "the decoder holds the mixer's lock");
        seek_music(&audio, 2.5);
        audio.advance(0.016);
        drop(gate_keeper);
        assert_eq!(device.join().unwrap(), [0.0, 3.0], "what was decoded before the seek is not played");
    }

    #[test]
    fn other_sounds_play_on_during_a_long_seek() {
        let (mut audio, feed) = playing_music();
        let effect = audio.load_clip(stairs(1)).unwrap();
        audio.mixer().play_effect(&effect, &PlayOptions::new());
        seek_music(&audio, 19.5);
        audio.advance(0.0);
        // The seek passes 898 packets.
        assert_eq!([(); 5].map(|()| pull(&feed)), [1.0, 1.0, 1.0, 21.0, 21.0]);
    }
}
