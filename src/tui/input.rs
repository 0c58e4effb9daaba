//! Everything that can wake the program, on one channel.
//!
//! crossterm spins for ever on a closed terminal, so it reads on one thread while another thread
//! watches for the hang-up. Both threads end with the process.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event;

use super::app::ScreenId;
use super::jobs::JobKind;
use super::screens::Event;
use super::windows_keys::{BURST_GAP, WindowsKeys};
use crate::store::{Sight, Watcher};

pub enum Input {
    /// The result of a background job, for the screen that asked for it.
    Answer(ScreenId, JobKind, Event),
    /// A board has checked its files. The `Sight` has all of their contents, if any file changed.
    Looked(Box<Watcher>, Option<Sight>),
    /// News for the board from those checks.
    ForBoard(Event),
    Terminal(event::Event),
    /// The program must end, as if killed by the signal with this number.
    Stop(u8),
    #[cfg(unix)]
    Suspend,
    #[cfg(unix)]
    Continued,
}

pub const HANG_UP: u8 = 1;

/// Starts the threads that send input. Call this before taking over the terminal, so that a signal
/// cannot kill the program and leave the terminal in raw mode.
pub fn listen(sender: Sender<Input>) -> io::Result<()> {
    #[cfg(unix)]
    {
        unix::watch_signals(sender.clone())?;
        unix::watch_for_hang_up(sender.clone());
    }
    // crossterm watches for resizes only from its first poll, which must precede the first frame.
    event::poll(Duration::ZERO)?;
    thread::spawn(move || read_terminal(&sender));
    Ok(())
}

fn read_terminal(sender: &Sender<Input>) {
    let mut windows_keys = WindowsKeys::default();
    let mut read = || {
        if cfg!(windows) {
            read_burst().map(|burst| windows_keys.translate(burst))
        } else {
            Ok(vec![event::read()?])
        }
    };
    while let Ok(events) = read()
        && events.into_iter().all(|event| sender.send(Input::Terminal(event)).is_ok())
    {}
    sender.send(Input::Stop(HANG_UP)).ok();
}

fn read_burst() -> io::Result<Vec<event::Event>> {
    let mut burst = vec![event::read()?];
    // A mouse that keeps moving must not hold up a key.
    while burst.last().is_some_and(event::Event::is_key) && event::poll(BURST_GAP)? {
        burst.push(event::read()?);
    }
    Ok(burst)
}

#[cfg(unix)]
mod unix {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
    use signal_hook::iterator::Signals;

    use super::{HANG_UP, Input, Sender, io, thread};

    pub fn watch_signals(sender: Sender<Input>) -> io::Result<()> {
        // With SIGXFSZ caught, a limit on file size fails the save and does not kill the program.
        let mut signals =
            Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGXFSZ])?;
        thread::spawn(move || {
            signals.forever().filter(|&signal| signal != SIGXFSZ).try_for_each(|signal| {
                sender
                    .send(match signal {
                        SIGTSTP => Input::Suspend,
                        SIGCONT => Input::Continued,
                        fatal => Input::Stop(fatal as u8),
                    })
                    .ok()
            })
        });
        Ok(())
    }

    pub fn watch_for_hang_up(sender: Sender<Input>) {
        thread::spawn(move || {
            let terminal = io::stdout();
            let mut watched = [PollFd::new(&terminal, PollFlags::HUP)];
            while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
            // macOS cannot poll some terminals and returns NVAL. There, SIGHUP reports the hang-up.
            if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
                sender.send(Input::Stop(HANG_UP)).ok();
            }
        });
    }
}
