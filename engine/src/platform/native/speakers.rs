//! The sound device. It lives on a thread of its own, since opening one can block.

#[cfg_attr(target_os = "linux", path = "speakers/pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "speakers/cpal.rs")]
mod system;

use crate::runtime::audio::{Audio, Feed};
use kira::backend::Backend;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Capacities};
use std::thread;
use std::time::Duration;

/// A device may be plugged in, or a sound server restarted, while the game runs.
const RETRY_PERIOD: Duration = Duration::from_secs(2);
/// The mixer is locked for this many frames at a time.
const CHUNK_FRAMES: usize = 128;

pub(crate) fn speakers(title: &str) -> Audio {
    let title = title.to_owned();
    Audio::with_device(move |feed| {
        let threads_feed = feed.clone();
        let spawned = thread::Builder::new().name("sound".into()).spawn(move || keep_playing(&threads_feed, &title));
        if let Err(cause) = spawned {
            feed.fail(cause);
        }
    })
}

fn keep_playing(feed: &Feed, title: &str) {
    while feed.is_wanted() {
        if let Err(cause) = system::play(feed, title) {
            feed.fail(cause);
            thread::sleep(RETRY_PERIOD);
        }
    }
}

fn start<B: Backend>(feed: &Feed, backend_settings: B::Settings) -> Result<AudioManager<B>, B::Error> {
    AudioManager::new(AudioManagerSettings {
        capacities: Capacities::default(),
        main_track_builder: MainTrackBuilder::new().with_built_effect(Box::new(feed.clone())),
        internal_buffer_size: CHUNK_FRAMES,
        backend_settings,
    })
}
