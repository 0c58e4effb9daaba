//! The event loop's access to the outside world: the terminal, the clock and threads. Files go
//! through `Storage` instead.

use std::io;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;
use crossterm::execute;
use ratatui::Frame;

use super::input::{self, HANG_UP, Input};
use super::terminal::{self, Terminal};
use super::{console_font, scripts};
use crate::clock::Moment;

pub trait Console {
    /// Waits for the next input. Returns `None` if the program's running time reaches `deadline`
    /// first.
    fn wait(&mut self, deadline: Option<Duration>) -> Option<Input>;

    /// Returns an input that has already arrived, without waiting.
    fn waiting(&mut self) -> Option<Input>;

    fn draw(&mut self, paint: impl FnOnce(&mut Frame<'_>)) -> io::Result<()>;

    fn repaint(&mut self) -> io::Result<()>;

    fn suspend(&mut self) -> io::Result<()>;

    #[cfg(unix)]
    fn resume(&mut self) -> io::Result<()>;

    /// Runs slow work without delaying the keys. The job's result arrives later as an input.
    fn in_background(&mut self, job: impl FnOnce() -> Input + Send + 'static);

    fn open_in_browser(&mut self, page: &Path) -> io::Result<()>;

    /// Asks the terminal to put text on the clipboard. Some terminals ignore the request, and no
    /// terminal says whether it worked.
    fn copy(&mut self, text: &str) -> io::Result<()>;

    /// How long the program has run.
    fn elapsed(&self) -> Duration;

    /// The date and time of day, to the second.
    fn clock(&self) -> Moment;
}

/// The real terminal, which is taken over for as long as this lives.
pub struct Tty {
    inputs: Receiver<Input>,
    answers: Sender<Input>,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix takes the terminal again"))]
    takes_mouse: bool,
    has_console_font: bool,
    /// This is never dropped. Dropping ratatui's terminal prints, and printing panics if the real
    /// terminal has closed.
    terminal: ManuallyDrop<Terminal>,
    started: Instant,
}

impl Tty {
    pub fn open(takes_mouse: bool) -> io::Result<Self> {
        let (answers, inputs) = mpsc::channel();
        input::listen(answers.clone())?;
        let terminal = terminal::open(takes_mouse).inspect_err(|_| terminal::restore())?;
        Ok(Self {
            inputs,
            answers,
            takes_mouse,
            has_console_font: console_font::is_in_use(),
            terminal: ManuallyDrop::new(terminal),
            started: Instant::now(),
        })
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
        if !terminal::is_taken_over() {
            return Ok(());
        }
        let drawn = self.terminal.draw(|frame| {
            paint(frame);
            if self.has_console_font {
                console_font::simplify(frame.buffer_mut());
            }
            scripts::pin_columns(frame.buffer_mut());
        });
        drawn.map(drop)
    }

    fn repaint(&mut self) -> io::Result<()> {
        terminal::repaint(&mut self.terminal)
    }

    fn suspend(&mut self) -> io::Result<()> {
        terminal::suspend()
    }

    #[cfg(unix)]
    fn resume(&mut self) -> io::Result<()> {
        terminal::resume(&mut self.terminal, self.takes_mouse)
    }

    fn in_background(&mut self, job: impl FnOnce() -> Input + Send + 'static) {
        let answers = self.answers.clone();
        thread::spawn(move || answers.send(job()).ok());
    }

    fn open_in_browser(&mut self, page: &Path) -> io::Result<()> {
        open::that_detached(page)
    }

    fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }

    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn clock(&self) -> Moment {
        Moment::now()
    }
}
