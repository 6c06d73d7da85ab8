//! Survives a panic in another crate's parser, as a damaged font or sound can cause.

/// Returns `None` if `work` panics. The caller must then drop whatever `work` was changing.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).ok()
}

/// WebAssembly cannot unwind, so a panic ends in a trap, which JavaScript can catch. No destructor within `work` runs:
/// its memory leaks, and it must hold no lock and no `RefCell`.
#[cfg(target_arch = "wasm32")]
#[inline(never)] // A trap leaves the stack pointer too low, until this function's own frame ends and resets it.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    let mut work = Some(work);
    let mut result = None;
    super::host::contain_panic(&mut || result = work.take().map(|work| work()));
    result
}
