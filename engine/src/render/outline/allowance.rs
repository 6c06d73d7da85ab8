//! Spreads the building of distance fields over frames.
//!
//! A build is an `async` function, only so that it can stop in the middle of a loop and go on in the next frame.
//! It counts its work and never reads a clock, so a scene draws the same pictures on every machine.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// The work that may still be done in this frame. One unit takes about a nanosecond. Clones share the amount.
#[derive(Clone, Default)]
pub(super) struct Allowance {
    left: Rc<Cell<usize>>,
    /// Work is charged this many more times.
    surcharge: usize,
}

impl Allowance {
    /// The same allowance, for work that takes `factor` times as long as usual.
    pub fn slower(&self, factor: usize) -> Self {
        Self { left: self.left.clone(), surcharge: factor - 1 }
    }

    pub fn left(&self) -> usize {
        self.left.get()
    }

    /// Returns what was left.
    pub fn reset(&self, work: usize) -> usize {
        self.left.replace(work)
    }

    /// False if nothing is left. The last piece of work may be larger than what is left.
    pub fn try_spend(&self, work: usize) -> bool {
        self.reset(self.left().saturating_sub(work * (1 + self.surcharge))) > 0
    }

    /// Waits for a frame that has something left.
    pub fn spend(&self, work: usize) -> impl Future<Output = ()> {
        poll_fn(move |_| if self.try_spend(work) { Poll::Ready(()) } else { Poll::Pending })
    }
}

/// Runs `work` until it ends, or until its allowance is spent.
pub(super) fn resume<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Runs `work` to its end.
#[cfg(test)]
pub(super) fn at_once<T>(work: impl AsyncFnOnce(&Allowance) -> T) -> T {
    let allowance = Allowance::default();
    let mut work = std::pin::pin!(work(&allowance));
    loop {
        allowance.reset(usize::MAX);
        if let Some(result) = resume(work.as_mut()) {
            return result;
        }
    }
}
