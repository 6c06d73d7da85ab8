//! Keeps the game and its window in agreement on full screen. Either the game or the player may change it.

use std::time::{Duration, Instant};

/// A request that the window system has not granted after this long counts as refused.
const ANSWER_TIME: Duration = Duration::from_secs(1);

pub(super) struct FullscreenSync {
    /// What the game believed at the last call of `settle`.
    believed: bool,
    /// When the game made a request that has yet to be granted.
    asked_at: Option<Instant>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Settlement {
    AskTheWindow(bool),
    TellTheGame(bool),
}

impl FullscreenSync {
    /// For a window that was opened with this request.
    pub fn new(is_fullscreen: bool, now: Instant) -> Self {
        Self { believed: is_fullscreen, asked_at: Some(now) }
    }

    pub fn settle(&mut self, in_game: bool, in_window: bool, now: Instant) -> Option<Settlement> {
        if in_game != self.believed {
            *self = Self::new(in_game, now);
            return Some(Settlement::AskTheWindow(in_game));
        }
        self.asked_at.take_if(|asked_at| in_window == in_game || now - *asked_at > ANSWER_TIME);
        if in_window == in_game || self.asked_at.is_some() {
            return None;
        }
        self.believed = in_window;
        Some(Settlement::TellTheGame(in_window))
    }
}

#[cfg(test)]
mod tests {
    use super::Settlement::*;
    use super::*;

    #[test]
    fn a_request_is_waited_for_and_the_players_change_is_followed_at_once() {
        let now = Instant::now();
        let mut sync = FullscreenSync::new(false, now);
        assert_eq!(sync.settle(true, false, now), Some(AskTheWindow(true)));
        assert_eq!(sync.settle(true, false, now), None);
        assert_eq!(sync.settle(true, true, now), None);
        assert_eq!(sync.settle(true, false, now), Some(TellTheGame(false)));
        assert_eq!(sync.settle(false, false, now), None);
    }

    #[test]
    fn a_refused_request_is_given_up() {
        let now = Instant::now();
        let mut sync = FullscreenSync::new(true, now);
        assert_eq!(sync.settle(true, false, now + ANSWER_TIME), None);
        assert_eq!(sync.settle(true, false, now + ANSWER_TIME * 2), Some(TellTheGame(false)));
    }
}
