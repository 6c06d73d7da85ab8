//! Fuzzes a sound. The engine reads a WAV's chunks itself.
#![no_main]

use husk2d::Sound;

husk2d_fuzz::target!(|input| {
    husk2d_fuzz::play(input, &["input.wav"], |cx| {
        let sound = Sound::load(cx, "input.wav")?;
        sound.play(cx);
        Ok(())
    });
});
