//! On Windows, a program that is double-clicked gets a window that closes the moment it ends.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// The wait has a limit because a script may have started the program in a hidden window.
const LONGEST_WAIT: Duration = Duration::from_mins(10);

static WOULD_VANISH: AtomicBool = AtomicBool::new(false);

/// Records whether the window will close when the program ends. Call this before printing anything.
pub fn notice() {
    let is_attended = cfg!(windows) && io::stdin().is_terminal() && io::stdout().is_terminal();
    WOULD_VANISH.store(is_attended && is_new(crossterm::cursor::position()), Ordering::SeqCst);
}

/// If the window would close, waits for Enter so that the user can read what it shows.
pub fn hold() {
    if WOULD_VANISH.swap(false, Ordering::SeqCst) {
        wait_for_enter(io::stdin(), &mut io::stdout());
    }
}

/// Whether the window was opened just for this program. In any other window, a shell's prompt has
/// already moved the cursor from the top left corner.
fn is_new(cursor: io::Result<(u16, u16)>) -> bool {
    cursor.is_ok_and(|position| position == (0, 0))
}

fn wait_for_enter(mut keys: impl io::Read + Send + 'static, out: &mut impl Write) {
    write!(out, "\nPress Enter to close this window.").and_then(|()| out.flush()).ok();
    let (pressed, waiting) = mpsc::channel();
    thread::spawn(move || pressed.send(keys.read(&mut [0; 8]).ok()).ok());
    waiting.recv_timeout(LONGEST_WAIT).ok();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_empty_window_is_held_and_enter_lets_it_go() {
        assert!(
            is_new(Ok((0, 0))) && !is_new(Ok((0, 1))) && !is_new(Err(io::ErrorKind::Other.into()))
        );
        let mut shown = Vec::new();
        wait_for_enter(&b"\r\n"[..], &mut shown);
        assert!(String::from_utf8(shown).unwrap().contains("Press Enter"));
    }
}
