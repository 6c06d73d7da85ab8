//! A value that moves linearly to a target, for fades and pitch glides.

/// A ramp with less time left than this has finished. Otherwise rounding could add a frame to it.
const EPSILON_SECONDS: f64 = 1e-7;

#[derive(Clone, Copy)]
pub(super) struct Ramp {
    pub value: f64,
    pub target: f32,
    pub seconds_left: f64,
}

impl Ramp {
    pub fn constant(value: f32) -> Self {
        Self { value: value.into(), target: value, seconds_left: 0.0 }
    }

    pub fn has_settled_at_zero(&self) -> bool {
        self.target == 0.0 && self.seconds_left == 0.0
    }

    pub fn move_to(&mut self, target: f32, seconds: f64) {
        let is_gradual = seconds > EPSILON_SECONDS;
        *self = if is_gradual { Self { target, seconds_left: seconds, ..*self } } else { Self::constant(target) };
    }

    /// At least 1 while the value is moving, and `None` once it has arrived.
    pub fn frames_left(&self, rate: f64) -> Option<u64> {
        (self.seconds_left > 0.0).then(|| ((self.seconds_left - EPSILON_SECONDS) * rate).ceil().max(1.0) as u64)
    }

    pub fn advance(&mut self, seconds: f64) {
        if self.seconds_left > 0.0 {
            self.value += (f64::from(self.target) - self.value) * (seconds / self.seconds_left);
            self.move_to(self.target, self.seconds_left - seconds);
        }
    }
}
