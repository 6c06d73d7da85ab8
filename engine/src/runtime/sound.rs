//! Playing sound.

mod voice;

pub use voice::Voice;

use super::Ctx;
use super::audio::{Clip, PlayOptions, SoundGroup};
use crate::base::error::Result;
use crate::base::limits::SOUND_FILE_BYTES;
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

/// An effect or a piece of music. It is a counted value: clones are cheap, and what is playing outlives them all.
///
/// ```no_run
/// # use husk2d::{Ctx, Result, Sound};
/// # fn scene(cx: &mut Ctx) -> Result {
/// cx.play_music(&Sound::load(cx, "theme.ogg")?, 1.0);
///
/// let coin = Sound::load(cx, "coin.wav")?;
/// coin.play(cx);
/// # Ok(()) }
/// ```
#[derive(Clone)]
#[doc(alias = "AudioClip", alias = "AudioEngine", alias = "SimpleAudioEngine")]
pub struct Sound {
    clip: Arc<Clip>,
    not_send: PhantomData<Rc<()>>,
}

impl Sound {
    /// Loads a WAV, Ogg Vorbis or MP3 file, whatever its name ends in. While a sound from an equal file is alive or
    /// playing, this gives the same one.
    ///
    /// A short sound is decoded now. A long one stays as the file's bytes, and is decoded as it plays.
    ///
    /// # Errors
    /// If the file is missing, is in another format, has nothing that can be decoded, or is past a
    /// [limit](crate::limits).
    #[doc(alias = "preload", alias = "preloadEffect", alias = "preloadBackgroundMusic")]
    pub fn load(cx: &Ctx, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let clip = cx.audio.clip(cx.read_within(path, SOUND_FILE_BYTES)?).map_err(|error| error.in_file(path))?;
        cx.audio.wake();
        Ok(Self { clip, not_send: PhantomData })
    }

    /// Its length in seconds, at a pitch of 1.
    #[doc(alias = "getDuration")]
    pub fn duration(&self) -> f32 {
        self.clip.seconds()
    }

    /// Plays it once, as an effect, from the end of this frame.
    ///
    /// With 64 effects playing already, the oldest is stopped to make room. Those that loop go last.
    #[doc(alias = "playEffect", alias = "play2d", alias = "playOneShot")]
    pub fn play(&self, cx: &mut Ctx) -> Voice {
        self.play_with(cx, PlayOptions::new())
    }

    /// As [`play`](Self::play), with a volume, pitch, pan, loop or fade-in.
    pub fn play_with(&self, cx: &mut Ctx, options: PlayOptions) -> Voice {
        cx.audio.wake();
        Voice(cx.audio.mixer().play_effect(&self.clip, &options))
    }
}

/// Sounds are equal if they are the same one.
impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.clip, &other.clip)
    }
}

impl Eq for Sound {}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sound").field("duration", &self.duration()).finish_non_exhaustive()
    }
}

/// # Sound
///
/// Sounds and volumes belong to the game, and go on through scene changes.
impl Ctx {
    /// Makes `music` the game's one music, looping. It fades in over `fade` seconds, as the last one fades out.
    ///
    /// If it is the music already, it goes on from where it is, and is resumed if it was paused.
    #[doc(alias = "playBackgroundMusic", alias = "playMusic")]
    pub fn play_music(&mut self, music: &Sound, fade: f32) -> Voice {
        self.audio.wake();
        Voice(self.audio.mixer().play_music(&music.clip, fade))
    }

    /// The music, if one is playing or paused.
    #[doc(alias = "isBackgroundMusicPlaying")]
    pub fn music(&self) -> Option<Voice> {
        self.audio.mixer().music().map(Voice)
    }

    /// Fades the music out over `fade` seconds.
    #[doc(alias = "stopBackgroundMusic", alias = "stopMusic")]
    pub fn stop_music(&mut self, fade: f32) {
        self.stop_sounds(SoundGroup::Music, fade);
    }

    /// A group's own volume. It starts at 1.
    #[doc(alias = "getBackgroundMusicVolume", alias = "getEffectsVolume")]
    pub fn volume(&self, group: SoundGroup) -> f32 {
        self.audio.mixer().volume(group)
    }

    /// Sets a group's volume, linear from 0 to 1, for what is playing and what is to come.
    #[doc(alias = "setBackgroundMusicVolume", alias = "setEffectsVolume")]
    pub fn set_volume(&mut self, group: SoundGroup, volume: f32) {
        self.audio.mixer().set_volume(group, volume);
    }

    /// Pauses what the group is playing now. Later sounds, such as a pause menu's, play as usual.
    #[doc(alias = "pauseAll", alias = "pauseAllEffects", alias = "pauseBackgroundMusic")]
    pub fn pause_sounds(&mut self, group: SoundGroup) {
        self.audio.mixer().pause_group(group);
    }

    /// Undoes [`pause_sounds`](Self::pause_sounds). A voice that was [paused by itself](Voice::pause) stays so.
    #[doc(alias = "resumeAll", alias = "resumeAllEffects", alias = "resumeBackgroundMusic")]
    pub fn resume_sounds(&mut self, group: SoundGroup) {
        self.audio.mixer().resume_group(group);
    }

    /// Fades all of the group's sounds out over `fade` seconds.
    #[doc(alias = "stopAll", alias = "stopAllEffects")]
    pub fn stop_sounds(&mut self, group: SoundGroup, fade: f32) {
        self.audio.mixer().stop_group(group, fade);
    }
}
