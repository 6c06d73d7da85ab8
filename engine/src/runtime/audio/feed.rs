//! What passes between the game and a device's thread.

use super::lock;
use super::mixer::Mixer;
use crate::base::error::warn;
use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;
use std::cell::Cell;
use std::fmt::Display;
use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak};

/// Sounds wait this many seconds for a device that is opening or stalled, and then go on without it.
const PATIENCE: f64 = 0.5;
/// Wireless speakers take seconds to wake.
const SECONDS_BEFORE_WARNING: f64 = 5.0;

type Opener = Box<dyn FnOnce(Feed)>;

/// The device thread's end. As an effect on kira's main track, it writes the mix there.
#[derive(Clone)]
pub(crate) struct Feed {
    mixer: Weak<Mutex<Mixer>>,
    signals: Arc<Signals>,
}

#[derive(Default)]
struct Signals {
    pulled: AtomicBool,
    down: AtomicBool,
    first_failure: OnceLock<String>,
}

impl Feed {
    /// False once the game has ended.
    pub fn is_wanted(&self) -> bool {
        self.mixer.strong_count() > 0
    }

    /// Until the next pull, the frame loop keeps the time.
    pub fn fail(&self, cause: impl Display) {
        self.signals.first_failure.get_or_init(|| cause.to_string());
        self.signals.down.store(true, Ordering::Relaxed);
    }

    /// Whether nothing has pulled since a failure, or for seconds on end.
    #[cfg(not(target_os = "linux"))]
    pub fn is_down(&self) -> bool {
        self.signals.down.load(Ordering::Relaxed)
    }

    fn pull(&self, out: &mut [Frame], rate: f64) {
        self.signals.pulled.store(true, Ordering::Relaxed);
        self.signals.down.store(false, Ordering::Relaxed);
        if let Some(mixer) = self.mixer.upgrade() {
            lock(&mixer).mix(out, rate);
        }
    }
}

impl Effect for Feed {
    fn process(&mut self, out: &mut [Frame], seconds_per_frame: f64, _: &Info) {
        self.pull(out, seconds_per_frame.recip().round());
    }
}

/// The game's end.
pub(super) struct Device {
    feed: Feed,
    opener: Cell<Option<Opener>>,
    since_pull: f64,
    unplayed: f64,
    has_warned: bool,
}

impl Device {
    pub fn new(mixer: &Arc<Mutex<Mixer>>, open: impl FnOnce(Feed) + 'static) -> Self {
        let feed = Feed { mixer: Arc::downgrade(mixer), signals: Arc::default() };
        Self { feed, opener: Cell::new(Some(Box::new(open))), since_pull: 0.0, unplayed: 0.0, has_warned: false }
    }

    pub fn open(&self) {
        if let Some(open) = self.opener.take() {
            open(self.feed.clone());
        }
    }

    /// After a frame of `dt`, the seconds that the device is not going to play.
    pub fn unplayed_seconds(&mut self, dt: f64) -> f64 {
        let signals = &self.feed.signals;
        if signals.pulled.swap(false, Ordering::Relaxed) || self.opener.get_mut().is_some() {
            (self.since_pull, self.unplayed) = (0.0, 0.0);
            return 0.0;
        }
        self.since_pull += dt;
        self.unplayed += dt;
        if self.since_pull >= SECONDS_BEFORE_WARNING {
            self.feed.fail("the device does not answer");
        }
        if let Some(cause) = signals.first_failure.get()
            && !mem::replace(&mut self.has_warned, true)
        {
            warn(format_args!("the game goes on without sound: {cause}"));
        }
        let is_down = self.since_pull >= PATIENCE || signals.down.load(Ordering::Relaxed);
        if is_down { mem::take(&mut self.unplayed) } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn device() -> Device {
        Device::new(&Arc::default(), drop)
    }

    #[test]
    fn a_device_that_was_never_opened_is_not_missed() {
        let mut device = device();
        assert_eq!(device.unplayed_seconds(60.0), 0.0);
        assert!(!device.has_warned);
    }

    #[test]
    fn a_stalled_device_is_waited_for_and_then_its_time_is_made_up() {
        let mut device = device();
        device.open();
        assert_eq!([0.25; 3].map(|dt| device.unplayed_seconds(dt)), [0.0, 0.5, 0.25]);
        assert!(!device.has_warned);
        assert_eq!(device.unplayed_seconds(5.0), 5.0);
        assert!(device.has_warned);
    }

    #[test]
    fn the_frame_loop_keeps_the_time_from_a_failure_until_the_next_pull() {
        let mut device = device();
        device.open();
        device.feed.fail("it was unplugged");
        assert_eq!(device.unplayed_seconds(0.125), 0.125);
        assert!(device.has_warned);
        device.feed.pull(&mut [], 48_000.0);
        assert_eq!([0.125; 2].map(|dt| device.unplayed_seconds(dt)), [0.0, 0.0]);
    }
}
