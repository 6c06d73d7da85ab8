//! Records the sound of a headless game, for tests.

use crate::base::limits::LISTEN_SECONDS;
use crate::runtime::audio::MIX_RATE;
use crate::{Error, ErrorKind, Headless, Result};

impl Headless {
    /// The sample rate of [`listen`](Self::listen), in hertz.
    pub const SAMPLE_RATE: u32 = MIX_RATE;

    /// Runs the game for `seconds`, as [`advance_to`](Self::advance_to) does, and returns what a player would have
    /// heard: left and right samples, from -1 to 1.
    ///
    /// Outside this call, sounds still advance with the game, but are not mixed. No device is ever opened.
    ///
    /// # Errors
    /// If a callback fails, or `seconds` is negative, NaN or above 600.
    pub fn listen(&mut self, seconds: f64) -> Result<Vec<[f32; 2]>> {
        if seconds > LISTEN_SECONDS {
            let message = format!("cannot listen for {seconds} s; the limit is {LISTEN_SECONDS} s at a time");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        self.cx_mut().audio.start_recording();
        let result = self.advance_to(self.cx().time() + seconds);
        let heard = self.cx_mut().audio.finish_recording();
        result.map(|()| heard)
    }
}
