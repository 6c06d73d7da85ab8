use super::{RATE, assert_hears, assert_hears_within, game_with, load, sine, wav};
use crate::support::{assert_mentions, config, empty_game};
use husk2d::{ErrorKind, Headless, PlayOptions, Sound, SoundGroup};

/// The shortest change to a sound that is being heard.
const DECLICK: f64 = 0.005;

fn steady(game: &Headless, level: f64) -> Sound {
    load(game, &wav(RATE, 0.1, |_| level))
}

fn looping() -> PlayOptions {
    PlayOptions::new().with_looping(true)
}

/// Rises linearly from 0 to 1 over `seconds`.
fn rise(time: f64, seconds: f64) -> f64 {
    (time / seconds).min(1.0)
}

#[test]
fn a_sound_plays_once_and_ends_on_time() {
    let (mut game, sound) = game_with(&wav(RATE, 0.25, |time| sine(440.0, time)));
    assert_eq!(sound.duration(), 0.25);
    assert_hears(&mut game, 0.1, |_| 0.0);
    let voice = sound.play(game.cx_mut());
    drop(sound);
    assert_hears(&mut game, 0.2, |time| sine(440.0, time));
    assert!(voice.is_playing(game.cx()));
    assert_eq!(voice.time(game.cx()), Some(0.2));
    assert_hears(&mut game, 0.1, |time| if time < 0.05 { sine(440.0, time + 0.2) } else { 0.0 });
    assert!(!voice.is_playing(game.cx()));
    assert_eq!(voice.volume(game.cx()), None);
}

#[test]
fn the_end_of_a_sound_is_told_once_but_a_pause_is_no_end() {
    let mut game = Headless::new(config(), |_| Ok(Vec::<&str>::new())).unwrap();
    let sound = steady(&game, 0.1);
    let [_, paused, stopped] = ["played", "paused", "stopped"].map(|name| {
        let voice = sound.play(game.cx_mut());
        voice.on_end(game.cx_mut(), move |ended: &mut Vec<&str>, _| ended.push(name));
        voice
    });
    paused.pause(game.cx_mut());
    stopped.stop(game.cx_mut());
    game.advance_to(0.05).unwrap();
    assert_eq!(game.state::<Vec<&str>>(), &["stopped"]);
    game.advance_to(1.0).unwrap();
    assert_eq!(game.state::<Vec<&str>>(), &["stopped", "played"]);
}

#[test]
fn sounds_add_up_and_clip() {
    let (mut game, sound) = game_with(&wav(RATE, 0.1, |time| sine(100.0, time)));
    for _ in 0..3 {
        sound.play(game.cx_mut());
    }
    assert_hears(&mut game, 0.1, |time| (3.0 * sine(100.0, time)).clamp(-1.0, 1.0));
}

#[test]
fn volumes_multiply_and_reach_what_is_playing() {
    let mut game = empty_game();
    let (effect, music) = (steady(&game, 0.5), steady(&game, 0.25));
    let cx = game.cx_mut();
    effect.play_with(cx, looping().with_volume(0.8));
    cx.set_volume(SoundGroup::All, 0.5);
    cx.set_volume(SoundGroup::Effects, 0.25);
    cx.set_volume(SoundGroup::Music, 0.6);
    cx.play_music(&music, 0.0).set_volume(cx, 0.5);
    assert_eq!(cx.volume(SoundGroup::Music), 0.6);
    let (effect, music) = (0.5 * 0.8 * 0.5 * 0.25, 0.25 * 0.5 * 0.5 * 0.6);
    assert_hears(&mut game, 0.05, |_| effect + music);
    game.cx_mut().set_volume(SoundGroup::Music, 0.0);
    assert_hears(&mut game, 0.05, |time| effect + music * (1.0 - rise(time, DECLICK)));
}

#[test]
fn fades_are_straight_lines() {
    let mut game = empty_game();
    let voice = steady(&game, 0.8).play_with(game.cx_mut(), looping().with_fade_in(0.11));
    assert_hears(&mut game, 0.2, |time| 0.8 * rise(time, 0.11));
    voice.set_volume_over(game.cx_mut(), 0.5, 0.1);
    assert_eq!(voice.volume(game.cx()), Some(0.5));
    assert_hears(&mut game, 0.2, |time| 0.8 - 0.4 * rise(time, 0.1));
    voice.stop_over(game.cx_mut(), 0.2);
    assert!(!voice.is_playing(game.cx()));
    voice.stop_over(game.cx_mut(), 9.0);
    assert_hears(&mut game, 0.1, |time| 0.4 - 0.4 * rise(time, 0.2));
    voice.stop(game.cx_mut());
    assert_hears(&mut game, 0.1, |time| 0.2 - 0.2 * rise(time, DECLICK));
}

#[test]
fn pan_turns_the_far_side_down() {
    let mut game = empty_game();
    let voice = steady(&game, 0.8).play_with(game.cx_mut(), looping().with_pan(-0.75));
    assert_hears_within(&mut game, 0.05, 1e-6, |_| [0.8, 0.2]);
    voice.set_pan_over(game.cx_mut(), 1.0, 0.175);
    // Gains are interpolated over a millisecond, which rounds the corner at the centre.
    assert_hears_within(&mut game, 0.2, 3e-3, |time| {
        let pan = -0.75 + 1.75 * rise(time, 0.175);
        [0.8 * (1.0 - pan).min(1.0), 0.8 * (1.0 + pan).min(1.0)]
    });
}

#[test]
fn any_rate_and_pitch_loops_without_a_seam() {
    for (rate, pitch) in [(48_000, 1.0), (8_000, 1.0), (22_050, 2.0), (44_100, 0.75), (96_000, 1.25), (48_000, 16.0)] {
        let (mut game, sound) = game_with(&wav(rate, 0.02, |time| sine(100.0, time)));
        sound.play_with(game.cx_mut(), looping().with_pitch(pitch as f32));
        // The first samples are interpolated with the silence before them.
        game.listen(0.001).unwrap();
        assert_hears(&mut game, 0.2, |time| sine(100.0 * pitch, time + 0.001));
    }
}

#[test]
fn a_glide_moves_through_the_sound_alike_heard_or_not() {
    let place = |time: f64| if time < 0.2 { time + 2.5 * time * time } else { 0.3 + 2.0 * (time - 0.2) };
    for is_heard in [true, false] {
        let (mut game, sound) = game_with(&wav(RATE, 1.0, |time| time));
        let voice = sound.play(game.cx_mut());
        voice.set_pitch_over(game.cx_mut(), 2.0, 0.2);
        if is_heard {
            assert_hears(&mut game, 0.25, place);
        } else {
            game.step(0.25).unwrap();
        }
        assert_hears(&mut game, 0.25, |time| place(time + 0.25));
        game.step(0.049).unwrap();
        assert!(voice.is_playing(game.cx()));
        game.step(0.002).unwrap();
        assert!(!voice.is_playing(game.cx()));
    }
}

#[test]
fn a_paused_sound_goes_on_from_where_it_was() {
    let (mut game, sound) = game_with(&wav(RATE, 1.0, |time| time));
    let voice = sound.play(game.cx_mut());
    game.step(0.25).unwrap();
    voice.pause_over(game.cx_mut(), 0.125);
    assert!(voice.is_paused(game.cx()) && !voice.is_playing(game.cx()));
    assert_hears(&mut game, 0.25, |time| (0.25 + time) * (1.0 - rise(time, 0.125)));
    game.step(100.0).unwrap();
    voice.resume(game.cx_mut());
    assert_hears(&mut game, 0.1, |time| (0.375 + time) * rise(time, DECLICK));
    voice.pause(game.cx_mut());
    game.step(0.1).unwrap();
    voice.stop_over(game.cx_mut(), 1.0);
    voice.resume(game.cx_mut());
    assert_hears(&mut game, 0.1, |_| 0.0);
}

#[test]
fn a_loop_can_be_let_go_and_jumped_in() {
    let (mut game, sound) = game_with(&wav(RATE, 0.25, |time| 0.5 + time));
    let voice = sound.play_with(game.cx_mut(), looping());
    voice.set_time(game.cx_mut(), 0.625);
    assert_hears(&mut game, 0.1, |time| 0.625 + time);
    game.listen(0.4).unwrap();
    voice.set_looping(game.cx_mut(), false);
    assert!(!voice.is_looping(game.cx()));
    assert_hears(&mut game, 0.25, |time| if time < 0.125 { 0.625 + time } else { 0.0 });
    assert!(!voice.is_playing(game.cx()));
}

#[test]
fn groups_pause_resume_and_stop() {
    let mut game = empty_game();
    let [effect, resting, click, music] = [0.1, 0.2, 0.01, 0.4].map(|level| steady(&game, level));
    let settles_at = |game: &mut Headless, level: f64| {
        game.step(0.01).unwrap();
        assert_hears(game, 0.02, |_| level);
    };
    let cx = game.cx_mut();
    effect.play_with(cx, looping());
    resting.play_with(cx, looping()).pause(cx);
    cx.play_music(&music, 0.0);
    settles_at(&mut game, 0.5);
    game.cx_mut().pause_sounds(SoundGroup::All);
    click.play_with(game.cx_mut(), looping());
    settles_at(&mut game, 0.01);
    game.cx_mut().resume_sounds(SoundGroup::Music);
    settles_at(&mut game, 0.41);
    game.cx_mut().resume_sounds(SoundGroup::All);
    settles_at(&mut game, 0.51);
    game.cx_mut().stop_sounds(SoundGroup::Effects, 0.0);
    settles_at(&mut game, 0.4);
}

#[test]
fn music_cross_fades() {
    let mut game = empty_game();
    let (calm, fight) = (steady(&game, 0.2), steady(&game, 0.6));
    let first = game.cx_mut().play_music(&calm, 0.0);
    assert_hears(&mut game, 0.25, |_| 0.2);
    let second = game.cx_mut().play_music(&fight, 0.2);
    assert!(!first.is_playing(game.cx()));
    assert_eq!(game.cx().music(), Some(second));
    assert_hears(&mut game, 0.3, |time| 0.2 + 0.4 * rise(time, 0.2));
    game.cx_mut().stop_music(0.1);
    assert_eq!(game.cx().music(), None);
    assert_hears(&mut game, 0.2, |time| 0.6 - 0.6 * rise(time, 0.1));
}

#[test]
fn the_same_music_loaded_again_is_not_restarted() {
    let file = wav(RATE, 1.0, |time| time);
    let (mut game, music) = game_with(&file);
    let voice = game.cx_mut().play_music(&music, 0.0);
    drop(music);
    game.step(0.5).unwrap();
    let again = load(&game, &file);
    assert_eq!(game.cx_mut().play_music(&again, 1.0), voice);
    assert_hears(&mut game, 0.1, |time| 0.5 + time);
}

#[test]
fn too_many_effects_push_out_the_oldest_but_not_loops_or_music() {
    let mut game = empty_game();
    let sound = steady(&game, 0.01);
    let cx = game.cx_mut();
    let (music, engine) = (cx.play_music(&sound, 0.0), sound.play_with(cx, looping()));
    let shots: Vec<_> = (0..1000).map(|_| sound.play(cx)).collect();
    assert!(music.is_playing(cx) && engine.is_playing(cx));
    assert_eq!(shots.iter().position(|shot| shot.is_playing(cx)), Some(1000 - 63));
    assert_hears(&mut game, 0.01, |_| 0.65);
}

#[test]
fn wild_numbers_are_clamped_or_ignored() {
    let mut game = empty_game();
    let sound = load(&game, &wav(8000, 0.1, |time| sine(100.0, time)));
    for wild in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0, f32::MIN_POSITIVE] {
        let cx = game.cx_mut();
        let options = looping().with_volume(wild).with_pitch(wild).with_pan(wild).with_fade_in(wild);
        for voice in [sound.play_with(cx, options), sound.play(cx), cx.play_music(&sound, wild)] {
            let cx = game.cx_mut();
            voice.set_volume_over(cx, wild, wild);
            voice.set_pitch_over(cx, wild, wild);
            voice.set_pan_over(cx, wild, wild);
            assert!((0.0..=1.0).contains(&voice.volume(cx).unwrap()));
            assert!((0.0625..=16.0).contains(&voice.pitch(cx).unwrap()));
            assert!((-1.0..=1.0).contains(&voice.pan(cx).unwrap()));
            voice.set_time(cx, wild);
            voice.pause_over(cx, wild);
            voice.resume_over(cx, wild);
            cx.set_volume(SoundGroup::All, wild);
        }
        assert!(game.listen(0.02).unwrap().as_flattened().iter().all(|sample| sample.abs() <= 1.0));
        game.cx_mut().stop_sounds(SoundGroup::All, wild);
    }
    game.cx_mut().play_music(&sound, 0.0);
    game.step(86_400.0).unwrap();
    assert!(game.cx().music().is_some());
}

#[test]
fn hours_go_by_unmixed() {
    let (mut game, music) = game_with(&wav(1000, 7.0, |time| time / 7.0));
    game.cx_mut().play_music(&music, 0.0);
    game.step(86_400.0).unwrap();
    assert_hears(&mut game, 0.1, |time| (86_400.0 + time) % 7.0 / 7.0);
}

#[test]
fn listening_has_a_limit() {
    let mut game = empty_game();
    let error = game.listen(601.0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_mentions(&error, &["600"]);
    assert!(game.listen(-1.0).is_err() && game.listen(f64::NAN).is_err());
    assert!(game.listen(0.0).unwrap().is_empty());
}
