//! The sound back end for Windows and macOS, through cpal.

use crate::runtime::audio::DeviceFeed;
use cpal::ErrorKind::{DeviceNotAvailable, StreamInvalidated};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

const POLL_PERIOD: Duration = Duration::from_millis(500);

/// Plays on the default device. Returns `Ok` when the game ends, or when the caller should reopen the device at once.
pub(super) fn play(feed: &DeviceFeed, _title: &str) -> Result<(), cpal::Error> {
    let device = cpal::default_host().default_output_device().ok_or(DeviceNotAvailable)?;
    let config = device.default_output_config()?.config();
    let stream_feed = feed.clone();
    let fill = move |samples: &mut [f32], _: &_| stream_feed.fill(samples, config.channels.into(), config.sample_rate);
    let (error_sender, errors) = mpsc::channel();
    let stream = device.build_output_stream(config, fill, move |error| drop(error_sender.send(error)), None)?;
    stream.play()?;

    let opened = Instant::now();
    while feed.is_game_running() {
        thread::sleep(POLL_PERIOD);
        // When the default device changes, macOS moves the stream by itself, and Windows invalidates it.
        let is_lost = errors.try_iter().any(|error| matches!(error.kind(), DeviceNotAvailable | StreamInvalidated));
        if is_lost || feed.is_down() && opened.elapsed() >= super::RETRY_PERIOD {
            break;
        }
    }
    Ok(())
}
