//! Everything that the event loop needs from outside, but for files.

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
    /// The next input, or `None` once the program has run for `deadline`.
    fn wait(&mut self, deadline: Option<Duration>) -> Option<Input>;

    /// Input that has already come.
    fn waiting(&mut self) -> Option<Input>;

    fn draw(&mut self, paint: impl FnOnce(&mut Frame<'_>)) -> io::Result<()>;

    fn repaint(&mut self) -> io::Result<()>;

    fn suspend(&mut self) -> io::Result<()>;

    #[cfg(unix)]
    fn resume(&mut self) -> io::Result<()>;

    /// Does slow work without holding up a key. Its result comes as input.
    fn in_background(&mut self, job: impl FnOnce() -> Input + Send + 'static);

    fn open_in_browser(&mut self, page: &Path) -> io::Result<()>;

    /// Terminals that do not let a program set the clipboard ignore it, and none answers.
    fn copy(&mut self, text: &str) -> io::Result<()>;

    /// How long the program has run.
    fn elapsed(&self) -> Duration;

    /// By the clock on the wall, to the second.
    fn clock(&self) -> Moment;
}

/// The real terminal, which is taken over for as long as this lives.
pub struct Tty {
    inputs: Receiver<Input>,
    answers: Sender<Input>,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix takes the terminal again"))]
    takes_mouse: bool,
    has_console_font: bool,
    /// Dropping ratatui's terminal prints, which panics if the real one has closed.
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
