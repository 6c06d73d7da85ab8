//! A value that moves to its target in a straight line.

/// Rounding must not leave a ramp a sliver of a frame to go.
const SLIVER_SECONDS: f64 = 1e-7;

#[derive(Clone, Copy)]
pub(super) struct Ramp {
    value: f64,
    target: f32,
    seconds_left: f64,
}

impl Ramp {
    pub fn at(value: f32) -> Self {
        Self { value: value.into(), target: value, seconds_left: 0.0 }
    }

    pub fn value(&self) -> f64 {
        self.value
    }

    pub fn target(&self) -> f32 {
        self.target
    }

    pub fn seconds_left(&self) -> f64 {
        self.seconds_left
    }

    /// Whether it is at 0, and staying there.
    pub fn is_closed(&self) -> bool {
        self.target == 0.0 && self.seconds_left == 0.0
    }

    pub fn aim(&mut self, target: f32, seconds: f64) {
        *self =
            if seconds > SLIVER_SECONDS { Self { target, seconds_left: seconds, ..*self } } else { Self::at(target) };
    }

    /// At least 1, and `None` at rest.
    pub fn frames_left(&self, rate: f64) -> Option<u64> {
        (self.seconds_left > 0.0).then(|| ((self.seconds_left - SLIVER_SECONDS) * rate).ceil().max(1.0) as u64)
    }

    pub fn advance(&mut self, seconds: f64) {
        if self.seconds_left > 0.0 {
            self.value += (f64::from(self.target) - self.value) * (seconds / self.seconds_left);
            self.aim(self.target, self.seconds_left - seconds);
        }
    }
}
