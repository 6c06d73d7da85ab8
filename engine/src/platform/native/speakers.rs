//! Plays the mix on the system's sound device. The back end has its own thread, because opening a device can block.

#[cfg(not(target_os = "linux"))]
mod cpal;
#[cfg(target_os = "linux")]
mod pulse;

#[cfg(not(target_os = "linux"))]
use self::cpal::play;
#[cfg(target_os = "linux")]
use self::pulse::play;
use crate::Ctx;
use crate::runtime::audio::Audio;
use std::thread;
use std::time::Duration;

/// A device may be plugged in, or a sound server restarted, while the game runs.
const RETRY_PERIOD: Duration = Duration::from_secs(2);

/// `title` is the game's name in the system's volume controls.
pub(crate) fn connect_speakers(cx: &mut Ctx, title: &str) {
    let title = title.to_owned();
    cx.audio = Audio::with_device(move |feed| {
        let thread_feed = feed.clone();
        let spawned = thread::Builder::new().name("sound".into()).spawn(move || {
            while thread_feed.is_game_running() {
                if let Err(cause) = play(&thread_feed, &title) {
                    thread_feed.fail(cause);
                    thread::sleep(RETRY_PERIOD);
                }
            }
        });
        if let Err(cause) = spawned {
            feed.fail(cause);
        }
    });
}
