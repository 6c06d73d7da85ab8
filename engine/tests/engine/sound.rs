//! Compares the sound that `Headless` records with computed waveforms.

mod files;
mod playing;
mod wavs;

use crate::support::{Folder, empty_game};
use husk2d::{Headless, Result, Sound};
use std::f64::consts::TAU;

const RATE: u32 = Headless::SAMPLE_RATE;
const PCM: u16 = 1;
const FLOAT: u16 = 3;

fn wav_of_bytes(tag: u16, rate: u32, channels: u16, bits: u16, samples: &[u8]) -> Vec<u8> {
    let block = channels.wrapping_mul(bits / 8);
    let length = samples.len() as u32;
    let parts: [&[u8]; 13] = [
        b"RIFF",
        &(36 + length).to_le_bytes(),
        b"WAVEfmt ",
        &16_u32.to_le_bytes(),
        &tag.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &rate.wrapping_mul(block.into()).to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &length.to_le_bytes(),
        samples,
    ];
    parts.concat()
}

/// `wave` returns the level at a time.
fn wav(rate: u32, seconds: f64, wave: impl Fn(f64) -> f64) -> Vec<u8> {
    let times = (0..(seconds * f64::from(rate)).round() as u32).map(|index| f64::from(index) / f64::from(rate));
    wav_of_bytes(FLOAT, rate, 1, 32, &times.flat_map(|time| (wave(time) as f32).to_le_bytes()).collect::<Vec<_>>())
}

fn sine(hertz: f64, time: f64) -> f64 {
    0.5 * (TAU * hertz * time).sin()
}

fn try_load(game: &Headless, file: &[u8]) -> Result<Sound> {
    Sound::load(game.cx(), Folder::new().save("noise.snd", file))
}

fn load(game: &Headless, file: &[u8]) -> Sound {
    try_load(game, file).unwrap()
}

fn game_with(file: &[u8]) -> (Headless, Sound) {
    let game = empty_game();
    let sound = load(&game, file);
    (game, sound)
}

#[test]
fn sound_plays_on_while_the_window_is_hidden() {
    let (mut game, sound) = game_with(&wav(RATE, 1.0, |time| sine(441.0, time)));
    sound.play(game.cx_mut());
    game.send(husk2d::Event::Hidden(true));
    let heard = game.listen(0.5).unwrap();
    assert_eq!(heard.len(), RATE as usize / 2);
    assert!((f64::from(heard[20_000][0]) - sine(441.0, 20_000.0 / f64::from(RATE))).abs() < 1e-3);
}

fn heard(file: &[u8], seconds: f64) -> Vec<[f32; 2]> {
    let (mut game, sound) = game_with(file);
    sound.play(game.cx_mut());
    game.listen(seconds).unwrap()
}

/// Listens for `seconds`. `expected` returns the left and right levels at a time, measured from now.
#[track_caller]
fn assert_hears_within(game: &mut Headless, seconds: f64, tolerance: f64, expected: impl Fn(f64) -> [f64; 2]) {
    let heard = game.listen(seconds).unwrap();
    assert_eq!(heard.len(), (seconds * f64::from(RATE)).round() as usize);
    for (index, sample) in heard.into_iter().enumerate() {
        let wanted = expected(index as f64 / f64::from(RATE));
        let is_near = |side: usize| (f64::from(sample[side]) - wanted[side]).abs() <= tolerance;
        assert!(is_near(0) && is_near(1), "sample {index} is {sample:?}, not {wanted:?}");
    }
}

/// Expects the same level on both sides, to within about one step of 16-bit sound.
#[track_caller]
fn assert_hears(game: &mut Headless, seconds: f64, expected: impl Fn(f64) -> f64) {
    assert_hears_within(game, seconds, 5e-5, |time| [expected(time); 2]);
}
