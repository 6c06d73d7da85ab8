//! Decides when a window counts as hidden.
//!
//! A window goes out of sight for a moment while it opens or enters full screen, and on Wayland a hidden window looks
//! just like a slow compositor. So it counts as hidden only once it has stayed out of sight for a while.

use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(200);
/// For a window that has the keyboard, or has just opened. It is more likely to be late than hidden.
const LONG_DELAY: Duration = Duration::from_secs(2);

pub(super) struct Visibility {
    opened: Instant,
    out_of_sight_since: Option<Instant>,
    is_hidden: bool,
    pub is_focused: bool,
}

impl Visibility {
    pub fn new(now: Instant) -> Self {
        Self { opened: now, out_of_sight_since: None, is_hidden: false, is_focused: false }
    }

    pub fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    /// The window is out of sight, or is waiting for a Wayland compositor to ask for a frame.
    pub fn out_of_sight(&mut self, now: Instant) {
        self.out_of_sight_since.get_or_insert(now);
        self.is_hidden |= self.is_overdue(now);
    }

    pub fn in_sight(&mut self) {
        self.out_of_sight_since = None;
        self.is_hidden = false;
    }

    /// A Wayland compositor asked for a frame. Some ask a hidden window too, once a second or when it is resized, so
    /// only a prompt answer to the previous frame shows that the window is back.
    pub fn frame_wanted(&mut self, now: Instant) {
        self.is_hidden &= self.is_overdue(now);
        self.out_of_sight_since = None;
    }

    fn is_overdue(&self, now: Instant) -> bool {
        let delay = if self.is_focused { LONG_DELAY } else { DELAY };
        self.out_of_sight_since.is_some_and(|since| now - since >= delay) && now - self.opened >= LONG_DELAY
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Notification = fn(&mut Visibility, Instant);

    /// Whether the window is hidden after each of the calls, which are made at these milliseconds from its opening.
    fn hidden_after<const N: usize>(is_focused: bool, calls: [(Notification, u64); N]) -> [bool; N] {
        let opened = Instant::now();
        let mut window = Visibility { is_focused, ..Visibility::new(opened) };
        calls.map(|(call, milliseconds)| {
            call(&mut window, opened + Duration::from_millis(milliseconds));
            window.is_hidden()
        })
    }

    const OUT: fn(&mut Visibility, Instant) = Visibility::out_of_sight;
    const IN: fn(&mut Visibility, Instant) = |window, _| window.in_sight();
    const FRAME: fn(&mut Visibility, Instant) = Visibility::frame_wanted;

    #[test]
    fn a_moment_out_of_sight_is_not_hiding() {
        let calls = [(OUT, 5000), (OUT, 5150), (IN, 5160), (OUT, 5300), (OUT, 5500), (IN, 9000)];
        assert_eq!(hidden_after(false, calls), [false, false, false, false, true, false]);
    }

    #[test]
    fn a_new_or_focused_window_gets_longer() {
        assert_eq!(hidden_after(false, [(OUT, 0), (OUT, 1900), (OUT, 2000)]), [false, false, true]);
        assert_eq!(hidden_after(true, [(OUT, 5000), (OUT, 6900), (OUT, 7000)]), [false, false, true]);
    }

    #[test]
    fn a_frame_each_second_does_not_show_a_hidden_window() {
        let calls = [(OUT, 5000), (OUT, 5200), (FRAME, 6000), (OUT, 6000), (FRAME, 7000), (OUT, 7000), (FRAME, 7016)];
        assert_eq!(hidden_after(false, calls), [false, true, true, true, true, true, false]);
    }
}
