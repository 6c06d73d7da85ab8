//! Everything that is playing.

use super::clip::Clip;
use super::options::{PlayOptions, SoundGroup};
use super::playback::{Control, Playback};
use crate::base::limits::EFFECT_VOICES;
use kira::Frame;
use std::sync::Arc;

/// Stopped voices that are still fading count only toward this.
const MOST_PLAYBACKS: usize = 2 * EFFECT_VOICES;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct VoiceId(u64);

struct Slot {
    id: VoiceId,
    playback: Playback,
}

pub(crate) struct Mixer {
    /// Oldest first.
    slots: Vec<Slot>,
    last_id: VoiceId,
    /// Indexed by `SoundGroup`.
    volumes: [f32; 3],
}

impl Default for Mixer {
    fn default() -> Self {
        Self { slots: Vec::new(), last_id: VoiceId::default(), volumes: [1.0; 3] }
    }
}

impl Mixer {
    pub fn play_effect(&mut self, clip: &Arc<Clip>, options: &PlayOptions) -> VoiceId {
        // A loop is missed for longer than the tail of a shot is.
        if self.live(SoundGroup::Effects).count() >= EFFECT_VOICES
            && let Some(oldest) = self.live(SoundGroup::Effects).min_by_key(|slot| slot.playback.is_looping())
        {
            oldest.playback.stop(0.0);
        }
        self.add(clip, options, SoundGroup::Effects)
    }

    pub fn play_music(&mut self, clip: &Arc<Clip>, fade: f32) -> VoiceId {
        if let Some(Slot { id, playback }) = self.live(SoundGroup::Music).next() {
            if playback.is_of(clip) {
                playback.resume(fade);
                return *id;
            }
            playback.stop(fade);
        }
        self.add(clip, &PlayOptions::new().with_looping(true).with_fade_in(fade), SoundGroup::Music)
    }

    fn add(&mut self, clip: &Arc<Clip>, options: &PlayOptions, group: SoundGroup) -> VoiceId {
        self.drop_ended();
        if self.slots.len() >= MOST_PLAYBACKS
            && let Some(fading) = self.slots.iter().position(|slot| !slot.playback.is_live())
        {
            self.slots.remove(fading);
        }
        self.last_id.0 += 1;
        let playback = Playback::new(Arc::clone(clip), options, group, heard_volume(self.volumes, group));
        self.slots.push(Slot { id: self.last_id, playback });
        self.last_id
    }

    pub fn music(&mut self) -> Option<VoiceId> {
        self.live(SoundGroup::Music).next().map(|slot| slot.id)
    }

    /// `None` once it is stopped or played out.
    pub fn voice(&mut self, id: VoiceId) -> Option<&mut Playback> {
        self.live(SoundGroup::All).find(|slot| slot.id == id).map(|slot| &mut slot.playback)
    }

    pub fn stop(&mut self, id: VoiceId, seconds: f32) {
        if let Some(slot) = self.slots.iter_mut().find(|slot| slot.id == id) {
            slot.playback.stop(seconds);
        }
    }

    pub fn volume(&self, group: SoundGroup) -> f32 {
        self.volumes[group as usize]
    }

    pub fn set_volume(&mut self, group: SoundGroup, volume: f32) {
        let Some(volume) = Control::Volume.fit(volume) else { return };
        self.volumes[group as usize] = volume;
        let volumes = self.volumes;
        self.members(group).for_each(|member| member.set_group_volume(heard_volume(volumes, member.group)));
    }

    pub fn pause_group(&mut self, group: SoundGroup) {
        self.members(group).for_each(Playback::pause_with_group);
    }

    pub fn resume_group(&mut self, group: SoundGroup) {
        self.members(group).for_each(Playback::resume_with_group);
    }

    pub fn stop_group(&mut self, group: SoundGroup, seconds: f32) {
        self.members(group).for_each(|member| member.stop(seconds));
    }

    pub(super) fn start_new(&mut self) {
        self.members(SoundGroup::All).for_each(|member| member.has_started = true);
    }

    pub(super) fn mix(&mut self, out: &mut [Frame], rate: f64) {
        self.members(SoundGroup::All).for_each(|member| member.run(out.len() as u64, rate, Some(out)));
    }

    pub(super) fn skip(&mut self, frames: u64, rate: f64) {
        self.members(SoundGroup::All).for_each(|member| member.run(frames, rate, None));
    }

    /// For the game's thread: freeing a long clip would hold up the device's.
    pub(super) fn drop_ended(&mut self) {
        self.slots.retain(|slot| !slot.playback.has_ended());
    }

    fn members(&mut self, group: SoundGroup) -> impl Iterator<Item = &mut Playback> {
        self.slots.iter_mut().map(|slot| &mut slot.playback).filter(move |playback| group.includes(playback.group))
    }

    fn live(&mut self, group: SoundGroup) -> impl Iterator<Item = &mut Slot> {
        self.slots.iter_mut().filter(move |slot| group.includes(slot.playback.group) && slot.playback.is_live())
    }
}

fn heard_volume(volumes: [f32; 3], group: SoundGroup) -> f32 {
    volumes[SoundGroup::All as usize] * volumes[group as usize]
}
