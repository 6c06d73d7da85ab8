//! The sound device.

use crate::audio::Audio;

pub(crate) fn speakers(_title: &str) -> Audio {
    Audio
}
