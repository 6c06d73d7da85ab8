//! Holds the voices that are playing, and sums them.

use super::StereoFrame;
use super::clip::SoundClip;
use super::playback::{Playback, VoiceId, VoiceParam};
use crate::base::limits::EFFECT_VOICES;
use crate::{PlayOptions, SoundGroup};
use std::sync::Arc;

/// Bounds the mixing work, since stopped voices that are still fading out do not count toward `EFFECT_VOICES`.
const MAX_VOICES: usize = 2 * EFFECT_VOICES;

pub(crate) struct Mixer {
    /// Oldest first.
    voices: Vec<Playback>,
    last_id: VoiceId,
    /// Indexed by `SoundGroup`.
    volumes: [f32; 3],
}

impl Default for Mixer {
    fn default() -> Self {
        Self { voices: Vec::new(), last_id: VoiceId(0), volumes: [1.0; 3] }
    }
}

impl Mixer {
    pub fn play_effect(&mut self, clip: &Arc<SoundClip>, options: &PlayOptions) -> VoiceId {
        // Loops are stopped last: a player would notice a missing loop more than the cut end of a one-shot.
        if self.live(SoundGroup::Effects).count() >= EFFECT_VOICES
            && let Some(oldest) = self.live(SoundGroup::Effects).min_by_key(|voice| voice.playhead.is_looping())
        {
            oldest.stop(0.0);
        }
        self.add(clip, options, SoundGroup::Effects)
    }

    pub fn play_music(&mut self, clip: &Arc<SoundClip>, fade: f32) -> VoiceId {
        if let Some(music) = self.live(SoundGroup::Music).next() {
            if Arc::ptr_eq(&music.playhead.clip, clip) {
                music.resume(fade);
                return music.id;
            }
            music.stop(fade);
        }
        self.add(clip, &PlayOptions::new().with_looping(true).with_fade_in(fade), SoundGroup::Music)
    }

    fn add(&mut self, clip: &Arc<SoundClip>, options: &PlayOptions, group: SoundGroup) -> VoiceId {
        self.drop_ended_voices();
        if self.voices.len() >= MAX_VOICES
            && let Some(fading) = self.voices.iter().position(|voice| !voice.is_live())
        {
            self.voices.remove(fading);
        }
        self.last_id.0 += 1;
        let group_volume = combined_volume(self.volumes, group);
        self.voices.push(Playback::new(self.last_id, Arc::clone(clip), options, group, group_volume));
        self.last_id
    }

    pub fn volume(&self, group: SoundGroup) -> f32 {
        self.volumes[group as usize]
    }

    pub fn set_volume(&mut self, group: SoundGroup, volume: f32) {
        let Some(volume) = VoiceParam::Volume.clamp(volume) else { return };
        self.volumes[group as usize] = volume;
        let volumes = self.volumes;
        self.members(group).for_each(|voice| voice.set_group_volume(combined_volume(volumes, voice.group)));
    }

    /// The group's voices, including those that were stopped and are fading out.
    pub fn members(&mut self, group: SoundGroup) -> impl Iterator<Item = &mut Playback> {
        self.voices.iter_mut().filter(move |voice| group == SoundGroup::All || group == voice.group)
    }

    /// The group's voices that have been neither stopped nor played to the end.
    pub fn live(&mut self, group: SoundGroup) -> impl Iterator<Item = &mut Playback> {
        self.members(group).filter(|voice| voice.is_live())
    }

    pub(super) fn start_new_voices(&mut self) {
        self.voices.iter_mut().for_each(|voice| voice.has_started = true);
    }

    /// Adds the voices to `out`, which must start silent, and clips the sum at full scale.
    pub(super) fn mix(&mut self, out: &mut [StereoFrame], rate: f64) {
        self.voices.iter_mut().for_each(|voice| voice.advance(out.len() as u64, rate, Some(out)));
        out.iter_mut().for_each(|frame| *frame = frame.clamp(StereoFrame::NEG_ONE, StereoFrame::ONE));
    }

    /// Advances the voices without decoding or mixing them.
    pub(super) fn skip(&mut self, frames: u64, rate: f64) {
        self.voices.iter_mut().for_each(|voice| voice.advance(frames, rate, None));
    }

    /// Called only on the game's thread, because freeing a long clip would stall the device's thread.
    pub(super) fn drop_ended_voices(&mut self) {
        self.voices.retain(|voice| !voice.has_ended());
    }
}

/// The group's volume times the master volume.
fn combined_volume(volumes: [f32; 3], group: SoundGroup) -> f32 {
    volumes[SoundGroup::All as usize] * volumes[group as usize]
}
