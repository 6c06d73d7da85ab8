//! Tries a file operation again while another program holds the file.
//!
//! On Windows, a virus scanner, an indexer or a cloud folder opens each file that changes. Until it closes the file,
//! renaming, deleting and even opening it can fail.

use std::time::Duration;
use std::{io, thread};

/// `ERROR_ACCESS_DENIED`, `ERROR_SHARING_VIOLATION`, `ERROR_LOCK_VIOLATION` and `ERROR_USER_MAPPED_FILE`.
const WINDOWS_BUSY_CODES: [i32; 4] = [5, 32, 33, 1224];
/// Half a second in all. The game stands still meanwhile, and access may be denied for good.
const PAUSES_IN_MILLISECONDS: [u64; 11] = [1, 2, 4, 8, 15, 30, 40, 100, 100, 100, 100];

/// Calls `operation` until the file is no longer busy, or the time is up. Other systems have no busy files.
pub(super) fn while_busy<T>(operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry(if cfg!(windows) { &WINDOWS_BUSY_CODES } else { &[] }, thread::sleep, operation)
}

fn retry<T>(
    busy_codes: &[i32],
    mut sleep: impl FnMut(Duration),
    mut operation: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    for pause in PAUSES_IN_MILLISECONDS {
        match operation() {
            Err(error) if error.raw_os_error().is_some_and(|code| busy_codes.contains(&code)) => {
                sleep(Duration::from_millis(pause));
            }
            result => return result,
        }
    }
    operation()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fails with each code in turn, and then succeeds. Returns the outcome, and the milliseconds slept.
    fn on_windows(codes: impl IntoIterator<Item = i32>) -> (Result<(), Option<i32>>, u128) {
        let mut errors = codes.into_iter().map(io::Error::from_raw_os_error);
        let mut slept = Duration::ZERO;
        let result = retry(&WINDOWS_BUSY_CODES, |pause| slept += pause, || errors.next().map_or(Ok(()), Err));
        (result.map_err(|error| error.raw_os_error()), slept.as_millis())
    }

    #[test]
    fn a_file_that_is_held_for_a_moment_is_waited_for() {
        assert_eq!(on_windows([]), (Ok(()), 0));
        assert_eq!(on_windows([5, 32, 33]), (Ok(()), 7));
        assert_eq!(on_windows([32; 11]), (Ok(()), 500));
    }

    #[test]
    fn a_file_that_stays_busy_fails_after_half_a_second() {
        assert_eq!(on_windows(std::iter::repeat(5)), (Err(Some(5)), 500));
    }

    #[test]
    fn any_other_error_fails_at_once() {
        const DISK_FULL: i32 = 112;
        assert_eq!(on_windows([DISK_FULL]), (Err(Some(DISK_FULL)), 0));
        assert_eq!(on_windows([32, DISK_FULL]), (Err(Some(DISK_FULL)), 1));
    }

    /// Elsewhere, 5 means that the disk failed.
    #[test]
    fn only_windows_retries() {
        let mut errors = [io::Error::from_raw_os_error(5)].into_iter();
        assert_eq!(while_busy(|| errors.next().map_or(Ok(()), Err)).is_ok(), cfg!(windows));
    }
}
