//! The handle of a sound that is playing.

use crate::runtime::audio::{Playback, VoiceId, VoiceParam};
use crate::runtime::callbacks::Phase;
use crate::{Ctx, Outcome, SoundGroup, Task};

/// A handle to one playback of a [`Sound`](crate::Sound). Dropping the handle does not stop the sound.
///
/// The handle is safe to use after the sound has ended: getters return `false` or `None`, and other methods do
/// nothing. Ranges are those of [`PlayOptions`](crate::PlayOptions); a value out of range is clamped, and NaN is ignored.
/// Each `_over` method makes its change linearly over `seconds`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "audioID", alias = "AudioSource")]
pub struct Voice(pub(super) VoiceId);

impl Voice {
    /// False once the sound has ended, or has been told to stop or pause, even if it is still fading out.
    #[doc(alias = "getState")]
    pub fn is_playing(self, cx: &Ctx) -> bool {
        self.with(cx, |voice| !voice.is_paused()).unwrap_or(false)
    }

    /// Whether the sound is paused, on its own or with its group.
    pub fn is_paused(self, cx: &Ctx) -> bool {
        self.with(cx, |voice| voice.is_paused()).unwrap_or(false)
    }

    /// Stops the sound for good.
    #[doc(alias = "stopEffect")]
    pub fn stop(self, cx: &mut Ctx) {
        self.stop_over(cx, 0.0);
    }

    /// Fades the sound out, and then stops it.
    #[doc(alias = "fade_out")]
    pub fn stop_over(self, cx: &mut Ctx, seconds: f32) {
        // Unlike `with`, this reaches a voice that is already fading out, to shorten the fade.
        if let Some(voice) = cx.audio.mixer().members(SoundGroup::All).find(|voice| voice.id == self.0) {
            voice.stop(seconds);
        }
    }

    /// Pauses the sound, along with any fade or glide in progress.
    #[doc(alias = "pauseEffect")]
    pub fn pause(self, cx: &mut Ctx) {
        self.pause_over(cx, 0.0);
    }

    /// Fades the sound out, and then pauses it.
    pub fn pause_over(self, cx: &mut Ctx, seconds: f32) {
        self.with(cx, |voice| voice.pause(seconds));
    }

    /// Continues from where the sound was paused.
    #[doc(alias = "resumeEffect")]
    pub fn resume(self, cx: &mut Ctx) {
        self.resume_over(cx, 0.0);
    }

    /// Continues from where the sound was paused, fading in.
    pub fn resume_over(self, cx: &mut Ctx, seconds: f32) {
        self.with(cx, |voice| voice.resume(seconds));
    }

    /// The volume last set. During a fade, this is the target.
    pub fn volume(self, cx: &Ctx) -> Option<f32> {
        self.with(cx, |voice| voice.get(VoiceParam::Volume))
    }

    /// Sets the volume, linear from 0 to 1. The group's volume and the master volume multiply it.
    pub fn set_volume(self, cx: &mut Ctx, volume: f32) {
        self.set_volume_over(cx, volume, 0.0);
    }

    /// Fades to a volume.
    pub fn set_volume_over(self, cx: &mut Ctx, volume: f32, seconds: f32) {
        self.with(cx, |voice| voice.set(VoiceParam::Volume, volume, seconds));
    }

    /// The pitch last set. During a glide, this is the target.
    pub fn pitch(self, cx: &Ctx) -> Option<f32> {
        self.with(cx, |voice| voice.get(VoiceParam::Pitch))
    }

    /// Sets the pitch. At 2 the sound is an octave higher, and twice as fast.
    pub fn set_pitch(self, cx: &mut Ctx, pitch: f32) {
        self.set_pitch_over(cx, pitch, 0.0);
    }

    /// Glides to a pitch.
    pub fn set_pitch_over(self, cx: &mut Ctx, pitch: f32, seconds: f32) {
        self.with(cx, |voice| voice.set(VoiceParam::Pitch, pitch, seconds));
    }

    /// The pan last set. During a change, this is the target.
    pub fn pan(self, cx: &Ctx) -> Option<f32> {
        self.with(cx, |voice| voice.get(VoiceParam::Pan))
    }

    /// Sets the pan, from -1 (left only) to 1 (right only).
    pub fn set_pan(self, cx: &mut Ctx, pan: f32) {
        self.set_pan_over(cx, pan, 0.0);
    }

    /// Changes the pan gradually.
    pub fn set_pan_over(self, cx: &mut Ctx, pan: f32, seconds: f32) {
        self.with(cx, |voice| voice.set(VoiceParam::Pan, pan, seconds));
    }

    /// Whether the sound starts again when it reaches its end.
    #[doc(alias = "isLoop")]
    pub fn is_looping(self, cx: &Ctx) -> bool {
        self.with(cx, |voice| voice.playhead.is_looping()).unwrap_or(false)
    }

    /// Makes the sound repeat, or lets it end after the current repetition.
    #[doc(alias = "setLoop")]
    pub fn set_looping(self, cx: &mut Ctx, looping: bool) {
        self.with(cx, |voice| voice.playhead.set_looping(looping));
    }

    /// The position in the sound, in seconds. This is the mixer's position, which is a little ahead of what is heard.
    #[doc(alias = "getCurrentTime")]
    pub fn time(self, cx: &Ctx) -> Option<f32> {
        self.with(cx, |voice| voice.playhead.time())
    }

    /// Jumps to a time. If that is past the end, a looping sound wraps around, and any other sound ends.
    #[doc(alias = "setCurrentTime", alias = "seek", alias = "rewindBackgroundMusic")]
    pub fn set_time(self, cx: &mut Ctx, seconds: f32) {
        self.with(cx, |voice| voice.playhead.set_time(seconds));
    }

    /// Calls `callback` when the sound finishes or is stopped. Like a timer, the callback belongs to the running scene.
    #[track_caller]
    #[doc(alias = "setFinishCallback")]
    pub fn on_end<State: 'static, R: Outcome>(
        self,
        cx: &mut Ctx,
        callback: impl FnOnce(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        let mut callback = Some(callback);
        cx.register(cx.tree.root(), Phase::Timer, move |state, cx, call| {
            let Some(callback) = callback.take_if(|_| self.with(cx, |_| ()).is_none()) else { return Ok(()) };
            call.task.cancel(cx);
            callback(state, cx).into_result()
        })
    }

    /// Returns `None` if the voice has ended or been stopped.
    fn with<T>(self, cx: &Ctx, work: impl FnOnce(&mut Playback) -> T) -> Option<T> {
        cx.audio.mixer().live(SoundGroup::All).find(|voice| voice.id == self.0).map(work)
    }
}
