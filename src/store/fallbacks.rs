//! What to do when a system, or a file system, refuses a call that usually works.

use std::io::{self, ErrorKind};
use std::thread;
use std::time::Duration;

/// The pauses between tries, in milliseconds. They add up to about half a second.
const PAUSES: [u64; 9] = [1, 2, 4, 8, 16, 32, 64, 128, 256];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum System {
    Windows,
    MacOs,
    Other,
}

impl System {
    pub const THIS: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_vendor = "apple") {
        Self::MacOs
    } else {
        Self::Other
    };

    /// On Windows, tries again while a virus scanner, a sync client or a board has the file open.
    pub fn patiently<T>(self, mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
        for pause in PAUSES {
            match call() {
                Err(error) if self.is_busy(&error) => thread::sleep(Duration::from_millis(pause)),
                outcome => return outcome,
            }
        }
        call()
    }

    /// Tries `call`, and then `plain` if the file system does not support `call`. If it supports
    /// neither, that counts as success.
    pub fn best_of(
        self,
        call: impl FnOnce() -> io::Result<()>,
        plain: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<()> {
        let unless_lacking = |outcome: io::Result<()>| {
            Some(outcome).filter(|outcome| !outcome.as_ref().is_err_and(|error| self.lacks(error)))
        };
        unless_lacking(call()).or_else(|| unless_lacking(plain())).unwrap_or(Ok(()))
    }

    /// Whether the error means that the file system has no such call, as a network's may not.
    pub fn lacks(self, error: &io::Error) -> bool {
        let codes: &[i32] = match self {
            // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
            Self::Windows => &[1, 50],
            // ENOTTY, ENOTSUP, ENOLCK and EOPNOTSUPP.
            Self::MacOs => &[25, 45, 77, 102],
            // ENOTTY and ENOLCK, on Linux.
            Self::Other => &[25, 37],
        };
        matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
            || error.raw_os_error().is_some_and(|code| codes.contains(&code))
    }

    fn is_busy(self, error: &io::Error) -> bool {
        // ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
        self == Self::Windows && matches!(error.raw_os_error(), Some(5 | 32 | 33))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failure(code: i32) -> io::Result<()> {
        Err(io::Error::from_raw_os_error(code))
    }

    /// Whether a call that gives these errors first gets through, and after how many tries.
    fn tries(system: System, codes: &[i32]) -> (bool, usize) {
        let mut tries = 0;
        let outcome = system.patiently(|| {
            tries += 1;
            codes.get(tries - 1).map_or(Ok(()), |&code| failure(code))
        });
        (outcome.is_ok(), tries)
    }

    #[test]
    fn windows_waits_briefly_for_a_file_that_is_open_elsewhere() {
        assert_eq!(tries(System::Windows, &[32, 5, 33]), (true, 4));
        assert_eq!(tries(System::Windows, &[32; 50]), (false, 10));
        // ERROR_DISK_FULL, and what 5 means elsewhere: EIO.
        assert_eq!(tries(System::Windows, &[112]), (false, 1));
        assert_eq!(tries(System::Other, &[5]), (false, 1));
    }

    #[test]
    fn a_share_that_lacks_a_call_gets_the_plain_one_whose_real_failures_count() {
        let code = |first, second| {
            System::MacOs
                .best_of(|| failure(first), || failure(second))
                .err()
                .and_then(|error| error.raw_os_error())
        };
        // ENOTSUP, and ENOSPC.
        assert_eq!([code(45, 45), code(45, 28), code(28, 45)], [None, Some(28), Some(28)]);
    }
}
