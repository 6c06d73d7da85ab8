//! The game's saves: the best score and the sound setting.

use husk2d::{Ctx, Result, Save, SoundGroup};
use serde::{Deserialize, Serialize};

const RECORDS: Save<Records> = Save::new("records");
const SOUND_IS_ON: Save<bool> = Save::new("sound");

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Records {
    best: u32,
}

pub fn best_score(cx: &Ctx) -> u32 {
    RECORDS.load(cx).best
}

/// Stores `score` if it is a new best. Returns whether it is.
pub fn record_score(cx: &Ctx, score: u32) -> Result<bool> {
    let is_best = score > best_score(cx);
    if is_best {
        RECORDS.store(cx, &Records { best: score })?;
    }
    Ok(is_best)
}

pub fn restore_sound(cx: &mut Ctx) {
    cx.set_volume(SoundGroup::All, SOUND_IS_ON.load_or(cx, true).into());
}

pub fn is_sound_on(cx: &Ctx) -> bool {
    cx.volume(SoundGroup::All) > 0.0
}

pub fn toggle_sound(cx: &mut Ctx) {
    let is_on = !is_sound_on(cx);
    cx.set_volume(SoundGroup::All, is_on.into());
    if let Err(error) = SOUND_IS_ON.store(cx, &is_on) {
        crate::print_error(format!("warning: {error}"));
    }
}
