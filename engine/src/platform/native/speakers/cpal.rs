//! Sound on Windows and macOS.

use crate::runtime::audio::Feed;
use kira::backend::cpal::{CpalBackend, CpalBackendSettings};
use std::thread;

/// Returns when the game ends, or the device fails.
pub(super) fn play(feed: &Feed, _title: &str) -> Result<(), String> {
    let settings = CpalBackendSettings::default();
    let _playing = super::start::<CpalBackend>(feed, settings).map_err(|cause| cause.to_string())?;
    while feed.is_wanted() {
        thread::sleep(super::RETRY_PERIOD);
        // kira follows a change of device, but stays idle for good once there has been none.
        if feed.is_down() {
            return Err("the device has gone".to_owned());
        }
    }
    Ok(())
}
