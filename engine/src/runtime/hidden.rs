//! What a game does while its window is hidden: it gets its events, and its clock stands still.

use crate::{Ctx, Event, Result};
use std::any::Any;

/// The longest that the frame which hides or shows the window lasts. The player saw nothing of the time before it.
const LONGEST_STEP: f64 = 1.0 / 60.0;

/// # A hidden window
impl Ctx {
    /// Whether the window is [hidden](Event::Hidden).
    #[doc(alias = "isMinimized")]
    pub fn is_window_hidden(&self) -> bool {
        self.input.is_window_hidden
    }

    /// The time that a frame with these events ends at, if `time` is due. `None` if the window is hidden throughout.
    ///
    /// The frame that hides the window is a whole one, so that updates see the keys come up.
    pub(super) fn end_of_frame(&self, time: f64, events: &[Event]) -> Option<f64> {
        let is_hidden = self.is_window_hidden();
        if events.contains(&Event::Hidden(!is_hidden)) {
            Some(time.min(self.time + LONGEST_STEP))
        } else {
            (!is_hidden).then_some(time)
        }
    }

    /// Delivers events and messages, and runs nothing else. Sound goes on for `seconds`.
    #[cfg_attr(not(feature = "sound"), expect(unused_variables))]
    pub(super) fn update_while_hidden(&mut self, state: &mut dyn Any, seconds: f32, events: &[Event]) -> Result {
        self.dt = 0.0;
        self.callbacks.unscaled_dt = 0.0;
        self.callbacks.admit_new();
        self.input.begin_frame();
        for event in events {
            match event {
                // A gamepad has no focus, and the player is using it for something else.
                Event::GamepadDown(..) => self.input.hold(event),
                _ => self.deliver_event(state, event)?,
            }
        }
        self.deliver_messages(state)?;
        #[cfg(feature = "sound")]
        self.audio.advance(seconds);
        self.tree.free_removed();
        Ok(())
    }
}
