//! Everything that the event loop needs from outside, but for files.

use std::io;
use std::mem::ManuallyDrop;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use jiff::{ZonedDateTime, civil::DateTime};
use ratatui::Frame;

use super::input::{self, HANG_UP, Input};
use super::terminal::{self, Terminal};

pub trait Console {
    /// The next input, or `None` once the program has run for `deadline`.
    fn wait(&mut self, deadline: Option<Duration>) -> Option<Input>;

    /// Input that has already come.
    fn waiting(&mut self) -> Option<Input>;

    fn draw(&mut self, paint: impl FnOnce(&mut Frame<'_>)) -> io::Result<()>;

    fn repaint(&mut self) -> io::Result<()>;

    fn suspend(&mut self) -> io::Result<()>;

    /// How long the program has run.
    fn elapsed(&self) -> Duration;

    /// By the clock on the wall, to the second.
    fn date(&self) -> DateTime;
}

/// The real terminal, which is taken over for as long as this lives.
pub struct Tty {
    inputs: Receiver<Input>,
    /// Dropping ratatui's terminal prints, which panics if the real one has closed.
    terminal: ManuallyDrop<Terminal>,
    started: Instant,
}

impl Tty {
    pub fn open() -> io::Result<Self> {
        let inputs = input::listen()?;
        let terminal = terminal::open().inspect_err(|_| terminal::restore())?;
        Ok(Self { inputs, terminal: ManuallyDrop::new(terminal), started: Instant::now() })
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        terminal::restore();
    }
}

impl Console for Tty {
    fn wait(&mut self, deadline: Option<Duration>) -> Option<Input> {
        match deadline {
            Some(deadline) => {
                self.inputs.recv_timeout(deadline.saturating_sub(self.elapsed())).ok()
            }
            None => Some(self.inputs.recv().unwrap_or(Input::Stop(HANG_UP))),
        }
    }

    fn waiting(&mut self) -> Option<Input> {
        self.inputs.try_recv().ok()
    }

    fn draw(&mut self, paint: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        self.terminal.draw(paint).map(drop)
    }

    fn repaint(&mut self) -> io::Result<()> {
        terminal::repaint(&mut self.terminal)
    }

    fn suspend(&mut self) -> io::Result<()> {
        terminal::suspend(&mut self.terminal)
    }

    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn date(&self) -> DateTime {
        let now = ZonedDateTime::now().datetime();
        now.date().at(now.hour(), now.minute(), now.second(), 0)
    }
}
