//! Everything that can wake the program, on one channel.
//!
//! crossterm spins for ever on a closed terminal, so it reads on a thread of its own while
//! another watches for the hang-up. The threads end with the process.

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
    /// From work done in the background, for the screen that asked.
    Answer(ScreenId, JobKind, Event),
    /// A board has looked at what it follows, and has everything if any of it has changed.
    Looked(Box<Watcher>, Option<Sight>),
    /// What such looks have to tell the board.
    ForBoard(Event),
    Terminal(event::Event),
    /// End, as if killed by the signal with this number.
    Stop(u8),
    #[cfg(unix)]
    Suspend,
    #[cfg(unix)]
    Continued,
}

pub const HANG_UP: u8 = 1;

/// Call it before taking over the terminal, so that no signal finds it in raw mode unwatched.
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
        // Catching SIGXFSZ turns a limit on file size into a failed save, rather than death.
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
            // macOS cannot poll some terminals, and says so with NVAL; SIGHUP serves there.
            if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
                sender.send(Input::Stop(HANG_UP)).ok();
            }
        });
    }
}
