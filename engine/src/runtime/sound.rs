//! The public API for loading sounds, playing them, and controlling music and groups.

mod voice;

pub use voice::Voice;

use super::audio::{Playback, SoundClip};
use crate::base::limits::SOUND_FILE_BYTES;
use crate::{Ctx, PlayOptions, Result, SoundGroup};
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

/// An effect or a piece of music. It is reference-counted, so clones are cheap. Dropping it does not stop its voices.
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
    clip: Arc<SoundClip>,
    not_send: PhantomData<Rc<()>>,
}

impl Sound {
    /// Loads a WAV, Ogg Vorbis or MP3 file, whatever its extension. If a sound with the same bytes is still loaded or
    /// playing, this returns that sound.
    ///
    /// A short sound is decoded now. A long one stays in memory as the file's bytes, and is decoded as it plays.
    ///
    /// # Errors
    /// If the file is missing, is in another format, has nothing that can be decoded, or is past a
    /// [limit](crate::limits).
    #[doc(alias = "preload", alias = "preloadEffect", alias = "preloadBackgroundMusic")]
    pub fn load(cx: &Ctx, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let clip = cx.audio.load_clip(cx.read_within(path, SOUND_FILE_BYTES)?).map_err(|error| error.in_file(path))?;
        cx.audio.wake();
        Ok(Self { clip, not_send: PhantomData })
    }

    /// The length in seconds, at a pitch of 1.
    #[doc(alias = "getDuration")]
    pub fn duration(&self) -> f32 {
        self.clip.seconds()
    }

    /// Plays the sound once, as an effect, starting at the end of this frame.
    ///
    /// If 64 effects are already playing, the oldest is stopped to make room. Looping effects are stopped last.
    #[doc(alias = "playEffect", alias = "play2d", alias = "playOneShot")]
    pub fn play(&self, cx: &mut Ctx) -> Voice {
        self.play_with(cx, PlayOptions::new())
    }

    /// Like [`play`](Self::play), with a volume, pitch, pan, loop or fade-in.
    pub fn play_with(&self, cx: &mut Ctx, options: PlayOptions) -> Voice {
        cx.audio.wake();
        Voice(cx.audio.mixer().play_effect(&self.clip, &options))
    }
}

/// Two sounds are equal if they share the same loaded data, as clones do.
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
/// Sounds and volumes belong to the game, so they carry on through scene changes.
impl Ctx {
    /// Loops `music`, cross-fading from the previous music over `fade` seconds. Only one music plays at a time.
    ///
    /// If `music` is already the current music, it continues from where it is, and is resumed if it was paused.
    #[doc(alias = "playBackgroundMusic", alias = "playMusic")]
    pub fn play_music(&mut self, music: &Sound, fade: f32) -> Voice {
        self.audio.wake();
        Voice(self.audio.mixer().play_music(&music.clip, fade))
    }

    /// The voice of the current music, whether playing or paused.
    #[doc(alias = "isBackgroundMusicPlaying")]
    pub fn music(&self) -> Option<Voice> {
        self.audio.mixer().live(SoundGroup::Music).next().map(|music| Voice(music.id))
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

    /// Sets a group's volume, linear from 0 to 1, for its current and future sounds.
    #[doc(alias = "setBackgroundMusicVolume", alias = "setEffectsVolume")]
    pub fn set_volume(&mut self, group: SoundGroup, volume: f32) {
        self.audio.mixer().set_volume(group, volume);
    }

    /// Pauses the group's current sounds. Sounds started later, such as a pause menu's, play as usual.
    #[doc(alias = "pauseAll", alias = "pauseAllEffects", alias = "pauseBackgroundMusic")]
    pub fn pause_sounds(&mut self, group: SoundGroup) {
        self.audio.mixer().members(group).for_each(Playback::pause_with_group);
    }

    /// Undoes [`pause_sounds`](Self::pause_sounds). A voice that was [paused on its own](Voice::pause) stays paused.
    #[doc(alias = "resumeAll", alias = "resumeAllEffects", alias = "resumeBackgroundMusic")]
    pub fn resume_sounds(&mut self, group: SoundGroup) {
        self.audio.mixer().members(group).for_each(Playback::resume_with_group);
    }

    /// Fades all of the group's sounds out over `fade` seconds.
    #[doc(alias = "stopAll", alias = "stopAllEffects")]
    pub fn stop_sounds(&mut self, group: SoundGroup, fade: f32) {
        self.audio.mixer().members(group).for_each(|voice| voice.stop(fade));
    }
}
