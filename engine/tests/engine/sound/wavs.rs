//! WAVs as real writers leave them. The tests build each from its chunks.

use super::{FLOAT, PCM, RATE, heard, load, try_load};
use crate::support::{assert_mentions, empty_game, seeded};
use proptest::prelude::*;

const MS_ADPCM: u16 = 2;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const EXTENSIBLE: u16 = 0xfffe;

fn chunk_of_length(name: &[u8; 4], length: u32, body: &[u8]) -> Vec<u8> {
    [name, &length.to_le_bytes(), body].concat()
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [chunk_of_length(name, body.len() as u32, body), vec![0; body.len() % 2]].concat()
}

fn riff(chunks: &[&[u8]]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

/// The usual 16 bytes of a `fmt ` chunk. The byte rate is left at 0.
fn fmt(tag: u16, channels: u16, block_align: u16, bits: u16) -> Vec<u8> {
    [tag, channels, RATE as u16, 0, 0, 0, block_align, bits].map(u16::to_le_bytes).concat()
}

fn extensible(tag: u16, channels: u16, bits: u16, valid_bits: u16, speakers: u16) -> Vec<u8> {
    let extension = [22, valid_bits, speakers, 0, tag].map(u16::to_le_bytes).concat();
    let rest_of_guid = b"\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71".to_vec();
    [fmt(EXTENSIBLE, channels, channels * bits / 8, bits), extension, rest_of_guid].concat()
}

fn wav(format: &[u8], samples: &[u8]) -> Vec<u8> {
    riff(&[&chunk(b"fmt ", format), &chunk(b"data", samples)])
}

/// Every frame of the sound.
#[track_caller]
fn frames_of(file: &[u8]) -> Vec<[f32; 2]> {
    heard(file, load(&empty_game(), file).duration().into())
}

/// 16-bit samples of 0, 1/128, 2/128 and so on, and how they sound.
fn ramp() -> (Vec<u8>, Vec<[f32; 2]>) {
    ((0..100).flat_map(|step| [0, step]).collect(), (0..100).map(|step| [step as f32 / 128.0; 2]).collect())
}

#[test]
fn the_samples_are_found_whatever_surrounds_them() {
    let (samples, expected) = ramp();
    let format = &chunk(b"fmt ", &fmt(PCM, 1, 2, 16));
    let data = &chunk(b"data", &samples);
    let tag = &chunk(b"LIST", b"INFOmetadata");
    let unmeasured = |length| chunk_of_length(b"data", length, &samples);
    let sizes = chunk(b"ds64", &[0, 200, 100].map(u64::to_le_bytes).concat());
    let files = [
        ("lengths of 0", [b"RIFF\0\0\0\0WAVE", &format[..], &unmeasured(0)].concat()),
        ("a padded odd chunk", riff(&[format, &chunk(b"JUNK", b"odd"), data])),
        ("an unpadded odd chunk", riff(&[&chunk_of_length(b"JUNK", 3, b"odd"), format, tag, data])),
        ("a tag that is too long", riff(&[format, &chunk_of_length(b"LIST", 9999, b"INFOmetadata"), data])),
        ("a tag that is too short", riff(&[format, &chunk_of_length(b"id3 ", 2, b"ID3 and more"), data, tag])),
        ("stray bytes", riff(&[format, b"\0\0", data])),
        ("samples before the format", riff(&[data, format])),
        ("junk at the end", [riff(&[format, data]), vec![0xff; 99]].concat()),
        ("padding after a tag", [b"ID3\x03\0\0\0\0\0\0\0\0\0", &riff(&[format, data])[..]].concat()),
        ("RF64", [b"RF64\xff\xff\xff\xffWAVE", &sizes[..], format, &unmeasured(u32::MAX), tag].concat()),
    ];
    for (what, file) in files {
        assert!(frames_of(&file) == expected, "{what}");
    }
}

#[test]
fn a_tag_after_an_empty_data_chunk_is_not_played() {
    let file = riff(&[&chunk(b"fmt ", &fmt(PCM, 1, 2, 16)), &chunk(b"data", &[]), &chunk(b"LIST", b"INFO")]);
    assert_mentions(&try_load(&empty_game(), &file).unwrap_err(), &["no samples"]);
}

#[test]
fn a_format_chunk_may_have_any_length() {
    let cases: [(u16, u16, &[u8], f32); 4] = [
        (PCM, 16, &[0, 0x40], 0.5),
        (FLOAT, 32, &0.5_f32.to_le_bytes(), 0.5),
        (A_LAW, 8, &[0xaa], 32_256.0 / 32_768.0),
        (MU_LAW, 8, &[0x80], 32_124.0 / 32_768.0),
    ];
    for (tag, bits, sample, level) in cases {
        for extra in [0, 1, 4, 34] {
            let format = [fmt(tag, 1, bits / 8, bits), vec![7; extra]].concat();
            assert_eq!(frames_of(&wav(&format, &sample.repeat(10))), [[level; 2]; 10], "{tag}, {extra}");
        }
    }
}

#[test]
fn a_companded_sample_is_one_byte_whatever_the_header_says() {
    assert_eq!(frames_of(&wav(&fmt(MU_LAW, 1, 1, 16), &[0x80; 10])), [[32_124.0 / 32_768.0; 2]; 10]);
}

#[test]
fn a_sample_has_its_level_however_its_size_is_stated() {
    let half = 0.5_f32.to_le_bytes();
    let cases: [(&str, Vec<u8>, &[u8]); 10] = [
        ("no block size", fmt(PCM, 2, 0, 16), &[0, 0x40, 0, 0x40]),
        ("one channel's block size", fmt(PCM, 2, 2, 16), &[0, 0x40, 0, 0x40]),
        ("no bits", fmt(PCM, 1, 1, 0)[..14].to_vec(), &[0xc0]),
        ("12 bits", fmt(PCM, 1, 2, 12), &[0, 0x40]),
        ("20 bits", fmt(PCM, 1, 3, 20), &[0, 0, 0x40]),
        ("24 bits in four bytes, from arecord", fmt(PCM, 1, 4, 24), &[0, 0, 0x40, 0]),
        ("24 valid bits of 32", extensible(PCM, 1, 32, 24, 4), &[0, 0, 0, 0x40]),
        ("no valid bits", extensible(FLOAT, 1, 32, 0, 4), &half),
        ("too many valid bits", extensible(PCM, 1, 16, 24, 4), &[0, 0x40]),
        ("too many speakers", extensible(PCM, 2, 8, 8, 0xffff), &[0xc0, 0xc0]),
    ];
    for (what, format, frame) in cases {
        assert_eq!(frames_of(&wav(&format, &frame.repeat(10))), [[0.5; 2]; 10], "{what}");
    }
}

#[test]
fn a_big_endian_wav_plays() {
    let format = [PCM, 1, 0, RATE as u16, 0, 0, 2, 16].map(u16::to_be_bytes).concat();
    let file = [b"RIFX\0\0\0\x28WAVEfmt \0\0\0\x10", &format[..], b"data\0\0\0\x04\x40\0\xe0\0"].concat();
    assert_eq!(frames_of(&file), [[0.5; 2], [-0.25; 2]]);
}

#[test]
fn the_channel_mask_places_each_channel() {
    let level = |format: &[u8], frame: &[u8]| frames_of(&wav(format, &frame.repeat(4)))[0];
    let quieter = 0.5 * std::f32::consts::FRAC_1_SQRT_2;
    assert_eq!(level(&extensible(PCM, 3, 8, 8, 0b0111), &[0x80, 0x80, 0xc0]), [quieter; 2], "centre");
    assert_eq!(level(&extensible(PCM, 3, 8, 8, 0b1011), &[0x80, 0x80, 0xc0]), [0.0; 2], "subwoofer");
    assert_eq!(level(&fmt(PCM, 4, 4, 8), &[0x80, 0x80, 0x80, 0xc0]), [0.0, quieter], "rear right");
}

#[test]
fn a_short_last_adpcm_block_is_played() {
    // Each header starts at a quarter of full scale, where a nibble of 0 keeps the level.
    let cases: [(u16, u16, &[u8], usize, usize); 4] = [
        (IMA_ADPCM, 1, &[0, 0x20, 0, 0], 1 + 60 * 2, 1 + 20 * 2),
        (IMA_ADPCM, 2, &[0, 0x20, 0, 0, 0, 0x20, 0, 0], 1 + 56, 1 + 16),
        (MS_ADPCM, 1, &[0, 16, 0, 0, 0x20, 0, 0x20], 2 + 57 * 2, 2 + 17 * 2),
        (MS_ADPCM, 2, &[0, 0, 16, 0, 16, 0, 0, 0x20, 0, 0x20, 0, 0x20, 0, 0x20], 2 + 50, 2 + 10),
    ];
    for (tag, channels, header, in_64_bytes, in_24_bytes) in cases {
        let block = [header, &[0; 64][header.len()..]].concat();
        for (whole_blocks, rest, frames) in [(0, 24, in_24_bytes), (40, 24, in_24_bytes), (2, 3, 0)] {
            let file = wav(&fmt(tag, channels, 64, 4), &[&block.repeat(whole_blocks), &block[..rest]].concat());
            assert!(frames_of(&file) == vec![[0.25; 2]; whole_blocks * in_64_bytes + frames], "{tag}, {channels}");
        }
    }
}

#[test]
fn an_encoding_that_is_not_read_is_named() {
    let game = empty_game();
    let cases = [
        (fmt(0x31, 1, 65, 0), "0x0031"),
        (fmt(PCM, 1, 8, 64), "64 bits"),
        (fmt(IMA_ADPCM, 1, 256, 3), "3 bits"),
        (fmt(IMA_ADPCM, 2, 6, 4), "6 bytes"),
    ];
    for (format, cause) in cases {
        assert_mentions(&try_load(&game, &wav(&format, &[0; 520])).unwrap_err(), &["noise.snd", cause]);
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn any_header_is_read_or_refused(headers in prop::collection::vec((0..7_usize, 0..4_u16, 0..40_u16, 0..9_u16, 0..41_usize), 100)) {
        let game = empty_game();
        for (tag, channels, block_align, nibbles, length) in headers {
            let tag = [PCM, MS_ADPCM, FLOAT, A_LAW, IMA_ADPCM, EXTENSIBLE, 0x55][tag];
            let format = [fmt(tag, channels, block_align, nibbles * 4), [1, 0].repeat(12)].concat();
            match try_load(&game, &wav(&format[..length], &[0; 99])) {
                Ok(sound) => prop_assert!((1.0..200.0).contains(&(sound.duration() * RATE as f32).round())),
                Err(error) => prop_assert!(!error.to_string().contains("gave up"), "the decoder panicked"),
            }
        }
    }
}
