//! The tones were made with SoX, oggenc and LAME:
//!
//! ```sh
//! sox -D -r 44100 -c 2 -n -b 16 tone.wav synth 0.5 sine 440 sine 660 vol 0.5
//! oggenc -q 4 -s 1 tone.wav -o tone.ogg
//! lame -V 4 tone.wav tone.mp3
//! sox -D -r 48000 -c 1 -n -b 16 long.wav synth 12 sine 251 vol 0.5
//! oggenc -q 2 -s 1 long.wav -o long.ogg
//! sox -D -r 48000 -c 1 -n -b 16 bare.wav synth 0.5 whitenoise vol 0.3 pad 0 0.5 : synth 0.5 sine 440 vol 0.5
//! lame -t -V 7 bare.wav bare.mp3
//! ```

use super::{
    FLOAT, PCM, RATE, assert_hears, assert_hears_within, game_with, heard, load, sine, try_load, wav, wav_of_bytes,
};
use crate::support::{assert_mentions, empty_game, seeded};
use husk2d::{ErrorKind, PlayOptions, SoundGroup};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;
use std::cell::RefCell;
use std::f64::consts::FRAC_1_SQRT_2;

const OGG: &[u8] = include_bytes!("tone.ogg");
const MP3: &[u8] = include_bytes!("tone.mp3");
const LONG_OGG: &[u8] = include_bytes!("long.ogg");
/// A variable-bit-rate MP3 with no header that states its length.
const BARE_MP3: &[u8] = include_bytes!("bare.mp3");
/// The error allowed for lossy encoding. One missing sample in a tone of 660 Hz would cause an error of 0.047.
const LOSSY: f64 = 0.04;

#[test]
fn ogg_and_mp3_keep_their_length_and_loop_without_a_gap() {
    for file in [OGG, MP3] {
        let (mut game, sound) = game_with(file);
        assert_eq!(sound.duration(), 0.5);
        game.cx_mut().play_music(&sound, 0.0);
        assert_hears_within(&mut game, 1.6, LOSSY, |time| [sine(440.0, time), sine(660.0, time)]);
    }
}

#[test]
fn a_long_ogg_streams_through_its_seam_and_jumps() {
    let (mut game, sound) = game_with(LONG_OGG);
    assert_eq!(sound.duration(), 12.0);
    let voice = game.cx_mut().play_music(&sound, 0.0);
    assert_hears_within(&mut game, 0.25, LOSSY, |time| [sine(251.0, time); 2]);
    game.step(11.5).unwrap();
    assert_hears_within(&mut game, 0.5, LOSSY, |time| [sine(251.0, time + 11.75); 2]);
    voice.set_time(game.cx_mut(), 5.125);
    assert_hears_within(&mut game, 0.25, LOSSY, |time| [sine(251.0, time + 5.125); 2]);
}

#[test]
fn a_stream_sounds_the_same_after_a_jump_as_played_through() {
    let long_wav = wav(RATE, 11.0, |time| sine(time, time));
    for file in [LONG_OGG, &BARE_MP3.repeat(8), &long_wav] {
        let through = heard(file, 1.5);
        let (mut game, sound) = game_with(file);
        let voice = sound.play(game.cx_mut());
        for start in [1.25, 0.375] {
            voice.set_time(game.cx_mut(), start);
            let expected = &through[(start * RATE as f32) as usize..][..RATE as usize / 4];
            assert!(expected.iter().any(|[left, _]| *left > 0.1));
            assert_hears_within(&mut game, 0.25, 1e-6, |time| {
                expected[(time * f64::from(RATE)).round() as usize].map(f64::from)
            });
        }
    }
}

#[test]
fn an_mp3_with_no_header_plays_to_its_end() {
    let seconds = load(&empty_game(), BARE_MP3).duration();
    assert!((1.5..1.56).contains(&seconds), "{seconds}");
    let peak = heard(BARE_MP3, 1.5)[71_000..].iter().map(|[left, _]| *left).fold(0.0, f32::max);
    assert!((peak - 0.5).abs() < 0.02, "{peak}");
}

#[test]
fn an_mp3_is_found_behind_tags_and_in_a_wav() {
    let tagged = [b"ID3\x03\0\0\0\0\x10\0", &BARE_MP3[..2048], &[0; 9], MP3, b"TAG", &[b' '; 125]].concat();
    for file in [tagged, wav_of_bytes(0x55, 44_100, 2, 0, MP3)] {
        assert!(heard(&file, 0.6) == heard(MP3, 0.6));
    }
}

#[test]
fn junk_and_bad_tags_in_an_mp3_are_skipped() {
    let expected = heard(BARE_MP3, 1.6);
    // A frame of layer 2, at 32 kHz.
    let false_frame = [&b"\xff\xfd\x18\xc0"[..], &[0; 200]].concat();
    let files = [
        ("junk first", [&[0x55; 5000], BARE_MP3].concat()),
        ("a tag longer than the file", [b"ID3\x03\0\0\x7f\x7f\x7f\x7f", BARE_MP3].concat()),
        ("a false frame", [BARE_MP3, &false_frame].concat()),
    ];
    let game = empty_game();
    for (what, file) in files {
        assert_eq!(load(&game, &file).duration(), load(&game, BARE_MP3).duration(), "{what}");
        assert!(heard(&file, 1.6) == expected, "{what}");
    }
}

#[test]
fn an_mp3_plays_on_past_the_length_in_its_header() {
    let count = MP3.windows(4).position(|word| word == b"Xing").unwrap() + 8;
    let uncounted = [&MP3[..count], &[0; 4], &MP3[count + 4..]].concat();
    for (file, seconds) in [(uncounted, 0.5), (MP3.repeat(2), 1.0)] {
        let duration = load(&empty_game(), &file).duration();
        assert!((seconds..seconds + 0.1).contains(&duration), "{duration}");
        let last_tenth = &heard(&file, seconds.into())[(seconds * RATE as f32) as usize - 4800..];
        assert!(last_tenth.iter().any(|[left, _]| (left - 0.5).abs() < 0.02));
    }
}

#[test]
fn an_ogg_is_found_behind_junk_and_plays_through_a_chain() {
    assert!(heard(&[&[0; 99], OGG].concat(), 0.6) == heard(OGG, 0.6));
    let (mut game, sound) = game_with(&OGG.repeat(2));
    assert_eq!(sound.duration(), 1.0);
    sound.play(game.cx_mut());
    assert_hears_within(&mut game, 0.99, LOSSY, |time| [sine(440.0, time), sine(660.0, time)]);
    assert_eq!(load(&game, &[OGG, LONG_OGG].concat()).duration(), 0.5, "the second link has other headers");
}

#[test]
fn mpeg_layer_2_plays() {
    // A silent packet of 1,152 frames at 24 kHz.
    let packet = [&b"\xff\xf5\x44\xc0"[..], &[0; 188]].concat();
    assert_eq!(load(&empty_game(), &packet.repeat(125)).duration(), 6.0);
}

/// Edits each page of an Ogg file, and corrects its checksum.
fn with_pages(mut file: &[u8], mut edit: impl FnMut(&mut [u8])) -> Vec<u8> {
    let mut edited = Vec::new();
    while !file.is_empty() {
        let segments = &file[27..27 + usize::from(file[26])];
        let length = 27 + segments.len() + segments.iter().copied().map(usize::from).sum::<usize>();
        let mut page = file.split_off(..length).unwrap().to_vec();
        edit(&mut page);
        page[22..26].fill(0);
        let shift = |sum: u32, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7);
        let checksum = page.iter().fold(0, |sum, byte| (0..8).fold(sum ^ (u32::from(*byte) << 24), shift));
        page[22..26].copy_from_slice(&checksum.to_le_bytes());
        edited.extend(page);
    }
    edited
}

#[test]
fn an_ogg_plays_with_a_bad_comment_or_without_time_stamps() {
    let bad_comment = with_pages(OGG, |page| {
        if let Some(at) = page.windows(7).position(|word| word == b"\x03vorbis") {
            page[at + 7..at + 11].fill(0x7f);
        }
    });
    assert!(bad_comment != OGG && heard(&bad_comment, 0.6) == heard(OGG, 0.6));
    let unstamped = with_pages(LONG_OGG, |page| page[6..14].fill(0));
    let seconds = load(&empty_game(), &unstamped).duration();
    assert!((12.0..12.05).contains(&seconds), "{seconds}");
    assert!(heard(&unstamped, 0.5) == heard(LONG_OGG, 0.5));
}

#[test]
fn wavs_of_each_depth_have_the_same_level() {
    let halves: [(u16, u16, &[u8]); 6] = [
        (PCM, 8, &[0xc0]),
        (PCM, 16, &[0, 0x40]),
        (PCM, 24, &[0, 0, 0x40]),
        (PCM, 32, &[0, 0, 0, 0x40]),
        (FLOAT, 32, &0.5_f32.to_le_bytes()),
        (FLOAT, 64, &0.5_f64.to_le_bytes()),
    ];
    for (tag, bits, half) in halves {
        assert_eq!(heard(&wav_of_bytes(tag, RATE, 1, bits, &half.repeat(4800)), 0.1), [[0.5; 2]; 4800]);
    }
}

#[test]
fn surround_sound_is_folded_to_stereo() {
    let frame = [0.01_f32, 0.02, 0.04, 0.08, 0.16, 0.32].map(f32::to_le_bytes).concat();
    let (mut game, sound) = game_with(&wav_of_bytes(FLOAT, RATE, 6, 32, &frame.repeat(4800)));
    sound.play(game.cx_mut());
    let sides = [0.01 + (0.04 + 0.16) * FRAC_1_SQRT_2, 0.02 + (0.04 + 0.32) * FRAC_1_SQRT_2];
    assert_hears_within(&mut game, 0.1, 1e-6, |_| sides);
}

#[test]
fn wrong_lengths_and_broken_tags_in_a_wav_do_no_harm() {
    let clean = wav(RATE, 0.1, |time| sine(440.0, time));
    let with_word = |at: usize, word: u32| [&clean[..at], &word.to_le_bytes(), &clean[at + 4..]].concat();
    let broken_tag = [&clean[..36], b"LIST\x0d\0\0\0INFOINAM\xff\xff\xff\x7fa\0", &clean[36..]].concat();
    for file in [with_word(4, 0), with_word(4, 100), with_word(40, u32::MAX), with_word(40, 1 << 30), broken_tag] {
        assert!(heard(&file, 0.2) == heard(&clean, 0.2));
    }
}

#[test]
fn a_file_that_is_cut_short_plays_what_it_has() {
    let game = empty_game();
    assert_eq!(load(&game, &wav(8000, 1.0, |_| 0.5)[..44 + 4 * 2000 + 1]).duration(), 0.25);
    let seconds = load(&game, &LONG_OGG[..LONG_OGG.len() * 3 / 4]).duration();
    assert!((4.0..9.0).contains(&seconds), "{seconds}");
}

#[test]
fn samples_that_are_not_numbers_are_silent() {
    let (mut game, sound) = game_with(&wav(RATE, 0.1, |time| if time < 0.05 { f64::NAN } else { f64::INFINITY }));
    sound.play(game.cx_mut());
    assert_hears(&mut game, 0.1, |_| 0.0);
}

#[test]
fn bad_files_are_refused_by_name_and_cause() {
    let game = empty_game();
    let cases: [(&[u8], ErrorKind, &str); 10] = [
        (b"", ErrorKind::Format, "not a WAV, Ogg Vorbis or MP3"),
        (b"version https://git-lfs.github.com/spec/v1", ErrorKind::Format, "not a WAV"),
        (b"\0\0\0\x20ftypM4A ", ErrorKind::Format, "M4A"),
        (&[&OGG[..28], b"OpusHead"].concat(), ErrorKind::Format, "Opus"),
        (&OGG[..100], ErrorKind::Format, "damaged"),
        (b"RIFF\0\0\0\0WAVE", ErrorKind::Format, "`data`"),
        (&wav(RATE, 0.0, |_| 0.0), ErrorKind::Format, "no samples"),
        (&wav_of_bytes(0x31, RATE, 1, 16, &[0; 8]), ErrorKind::Format, "not supported"),
        (&wav_of_bytes(PCM, 0, 1, 16, &[0; 8]), ErrorKind::Limit, "0 Hz"),
        (&wav_of_bytes(PCM, RATE, 60_000, 16, &[0; 8]), ErrorKind::Limit, "60000 channels"),
    ];
    for (file, kind, cause) in cases {
        let error = try_load(&game, file).unwrap_err();
        assert_mentions(&error, &["noise.snd", cause]);
        assert_eq!(error.kind(), kind, "{error}");
    }
}

#[test]
fn a_small_ogg_with_huge_codebooks_is_refused() {
    // tone.ogg with 32 more codebooks, each of 131,072 entries of 31 values.
    let error = try_load(&empty_game(), include_bytes!("codebooks.ogg")).unwrap_err();
    assert_mentions(&error, &["noise.snd", "codebooks"]);
    assert_eq!(error.kind(), ErrorKind::Limit);
}

#[test]
fn a_mangled_file_plays_or_is_refused() {
    let game = RefCell::new(empty_game());
    let short_wav = wav_of_bytes(PCM, 8000, 2, 16, &[7; 64]);
    let edits = prop::collection::vec((any::<Index>(), any::<u8>()), 1..8);
    let outcome = TestRunner::new(seeded(200)).run(&(0..3_usize, edits, any::<Index>()), |(which, edits, cut)| {
        let game = &mut *game.borrow_mut();
        let mut file = [&short_wav, OGG, MP3][which].to_vec();
        for (place, byte) in edits {
            *place.get_mut(&mut file) = byte;
        }
        file.truncate(cut.index(3 * file.len()));
        match try_load(game, &file) {
            Ok(sound) => {
                sound.play_with(game.cx_mut(), PlayOptions::new().with_looping(true).with_pitch(8.0));
                prop_assert!(game.listen(0.02).unwrap().as_flattened().iter().all(|sample| sample.abs() <= 1.0));
                game.cx_mut().stop_sounds(SoundGroup::All, 0.0);
            }
            Err(error) => {
                prop_assert!(matches!(error.kind(), ErrorKind::Format | ErrorKind::Limit));
                prop_assert!(!error.to_string().contains("gave up"), "the decoder panicked");
            }
        }
        Ok(())
    });
    outcome.unwrap();
}
