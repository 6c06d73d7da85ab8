//! The handle of a sound that is playing.

use crate::runtime::Ctx;
use crate::runtime::audio::{Control, Playback, VoiceId};
use crate::runtime::callbacks::{Outcome, Phase};
use crate::runtime::tasks::Task;

/// One playing of a [`Sound`](crate::Sound). Dropping it does not stop the sound.
///
/// A sound ends in its own time, so an old handle is harmless: what reads gives `false` or `None`, and the rest does
/// nothing. Ranges are those of [`PlayOptions`](crate::PlayOptions); a value outside is clamped, and NaN is ignored.
/// Each `_over` method makes its change in a straight line, over that many seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "audioID", alias = "AudioSource")]
pub struct Voice(pub(super) VoiceId);

impl Voice {
    /// Whether it has not ended, and has not been told to stop or pause. A fade may be heard after this turns false.
    #[doc(alias = "getState")]
    pub fn is_playing(self, cx: &Ctx) -> bool {
        self.with(cx, |voice| !voice.is_paused()).unwrap_or(false)
    }

    /// Whether it is paused, by itself or with its group.
    pub fn is_paused(self, cx: &Ctx) -> bool {
        self.with(cx, |voice| voice.is_paused()).unwrap_or(false)
    }

    /// Ends it.
    #[doc(alias = "stopEffect")]
    pub fn stop(self, cx: &mut Ctx) {
        self.stop_over(cx, 0.0);
    }

    /// Fades it out, and ends it.
    #[doc(alias = "fade_out")]
    pub fn stop_over(self, cx: &mut Ctx, seconds: f32) {
        cx.audio.mixer().stop(self.0, seconds);
    }

    /// Holds it where it is, with any change that is under way.
    #[doc(alias = "pauseEffect")]
    pub fn pause(self, cx: &mut Ctx) {
        self.pause_over(cx, 0.0);
    }

    /// Fades it out, and holds it there.
    pub fn pause_over(self, cx: &mut Ctx, seconds: f32) {
        self.with(cx, |voice| voice.pause(seconds));
    }

    /// Goes on from where it was paused.
    #[doc(alias = "resumeEffect")]
    pub fn resume(self, cx: &mut Ctx) {
        self.resume_over(cx, 0.0);
    }

    /// Goes on from where it was paused, fading in.
    pub fn resume_over(self, cx: &mut Ctx, seconds: f32) {
        self.with(cx, |voice| voice.resume(seconds));
    }

    /// The volume that it was last given.
    pub fn volume(self, cx: &Ctx) -> Option<f32> {
        self.with(cx, |voice| voice.get(Control::Volume))
    }

    /// Linear, from 0 to 1. Its group's volume and the master volume multiply it.
    pub fn set_volume(self, cx: &mut Ctx, volume: f32) {
        self.set_volume_over(cx, volume, 0.0);
    }

    /// Fades to a volume.
    pub fn set_volume_over(self, cx: &mut Ctx, volume: f32, seconds: f32) {
        self.with(cx, |voice| voice.set(Control::Volume, volume, seconds));
    }

    /// The pitch that it was last given.
    pub fn pitch(self, cx: &Ctx) -> Option<f32> {
        self.with(cx, |voice| voice.get(Control::Pitch))
    }

    /// At 2 it is an octave higher, and twice as fast.
    pub fn set_pitch(self, cx: &mut Ctx, pitch: f32) {
        self.set_pitch_over(cx, pitch, 0.0);
    }

    /// Glides to a pitch.
    pub fn set_pitch_over(self, cx: &mut Ctx, pitch: f32, seconds: f32) {
        self.with(cx, |voice| voice.set(Control::Pitch, pitch, seconds));
    }

    /// The pan that it was last given.
    pub fn pan(self, cx: &Ctx) -> Option<f32> {
        self.with(cx, |voice| voice.get(Control::Pan))
    }

    /// From -1, left only, to 1, right only.
    pub fn set_pan(self, cx: &mut Ctx, pan: f32) {
        self.set_pan_over(cx, pan, 0.0);
    }

    /// Moves to a pan.
    pub fn set_pan_over(self, cx: &mut Ctx, pan: f32, seconds: f32) {
        self.with(cx, |voice| voice.set(Control::Pan, pan, seconds));
    }

    /// Whether it starts again at its end.
    #[doc(alias = "isLoop")]
    pub fn is_looping(self, cx: &Ctx) -> bool {
        self.with(cx, |voice| voice.playhead().is_looping()).unwrap_or(false)
    }

    /// Makes it repeat, or lets it end after this lap.
    #[doc(alias = "setLoop")]
    pub fn set_looping(self, cx: &mut Ctx, looping: bool) {
        self.with(cx, |voice| voice.playhead().set_looping(looping));
    }

    /// The seconds from the sound's start to where it has been mixed, which is a little ahead of what is heard.
    #[doc(alias = "getCurrentTime")]
    pub fn time(self, cx: &Ctx) -> Option<f32> {
        self.with(cx, |voice| voice.playhead().time())
    }

    /// Jumps to a time. Past the end, a loop wraps around, and anything else ends.
    #[doc(alias = "setCurrentTime", alias = "seek", alias = "rewindBackgroundMusic")]
    pub fn set_time(self, cx: &mut Ctx, seconds: f32) {
        self.with(cx, |voice| voice.playhead().set_time(seconds));
    }

    /// Calls `callback` once it has played out or been stopped. Like a timer, this belongs to the running scene.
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

    fn with<T>(self, cx: &Ctx, work: impl FnOnce(&mut Playback) -> T) -> Option<T> {
        cx.audio.mixer().voice(self.0).map(work)
    }
}
