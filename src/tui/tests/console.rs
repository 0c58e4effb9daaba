//! A console whose keys are queued by a test, and whose clock moves only when a test lets it.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::{Frame, Terminal};

use crate::clock::Moment;
use crate::tui::console::Console;
use crate::tui::input::Input;

pub struct TestConsole {
    terminal: Terminal<TestBackend>,
    /// What the last frame drew.
    pub buffer: Buffer,
    pub inputs: VecDeque<Input>,
    pub now: Duration,
    /// The test's clock never moves past this time while the program waits for input.
    pub horizon: Duration,
    pub suspensions: usize,
    /// While this is `Some`, the results of background work collect here and do not reach the
    /// program.
    pub held_up: Option<Vec<Input>>,
    pub browsed: Vec<PathBuf>,
    pub clipboard: String,
}

impl TestConsole {
    pub fn new((width, height): (u16, u16)) -> Self {
        Self {
            terminal: Terminal::new(TestBackend::new(width, height)).unwrap(),
            buffer: Buffer::default(),
            inputs: VecDeque::new(),
            now: Duration::ZERO,
            horizon: Duration::ZERO,
            suspensions: 0,
            held_up: None,
            browsed: Vec::new(),
            clipboard: String::new(),
        }
    }

    pub fn resize(&mut self, (width, height): (u16, u16)) {
        self.terminal.backend_mut().resize(width, height);
        self.inputs.push_back(Input::Terminal(Event::Resize(width, height)));
    }
}

impl Console for TestConsole {
    fn wait(&mut self, deadline: Option<Duration>) -> Option<Input> {
        if self.inputs.is_empty() {
            self.now = deadline.unwrap_or(Duration::MAX).clamp(self.now, self.horizon);
        }
        self.waiting()
    }

    fn waiting(&mut self) -> Option<Input> {
        self.inputs.pop_front()
    }

    fn draw(&mut self, paint: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        let Ok(frame) = self.terminal.draw(paint);
        self.buffer.clone_from(frame.buffer);
        Ok(())
    }

    fn repaint(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn suspend(&mut self) -> io::Result<()> {
        self.suspensions += 1;
        Ok(())
    }

    #[cfg(unix)]
    fn resume(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn in_background(&mut self, job: impl FnOnce() -> Input + Send + 'static) {
        match &mut self.held_up {
            Some(answers) => answers.push(job()),
            None => self.inputs.push_back(job()),
        }
    }

    fn open_in_browser(&mut self, page: &Path) -> io::Result<()> {
        self.browsed.push(page.to_owned());
        Ok(())
    }

    fn copy(&mut self, text: &str) -> io::Result<()> {
        text.clone_into(&mut self.clipboard);
        Ok(())
    }

    fn elapsed(&self) -> Duration {
        self.now
    }

    fn clock(&self) -> Moment {
        let start: Timestamp = "2026-03-24T19:05:00Z".parse().unwrap();
        Moment::in_zone(start + self.now, &TimeZone::UTC)
    }
}

/// Turns words into key events. A word is a key's name, such as `Enter`, or else characters to
/// type.
pub fn keys(words: &str) -> Vec<KeyEvent> {
    let keys_of = |word: &str| {
        let code = match word {
            "Enter" => KeyCode::Enter,
            "Esc" => KeyCode::Esc,
            "Tab" => KeyCode::Tab,
            "BackTab" => KeyCode::BackTab,
            "Backspace" => KeyCode::Backspace,
            "Delete" => KeyCode::Delete,
            "Up" => KeyCode::Up,
            "Down" => KeyCode::Down,
            "Left" => KeyCode::Left,
            "Right" => KeyCode::Right,
            "Home" => KeyCode::Home,
            "End" => KeyCode::End,
            "PageUp" => KeyCode::PageUp,
            "PageDown" => KeyCode::PageDown,
            "Space" => KeyCode::Char(' '),
            _ if let Some(Ok(number)) = word.strip_prefix('F').map(str::parse) => {
                KeyCode::F(number)
            }
            _ => {
                let (text, held) = match word.strip_prefix("Ctrl-") {
                    Some(letter) => (letter, KeyModifiers::CONTROL),
                    None => (word, KeyModifiers::NONE),
                };
                return text
                    .chars()
                    .map(|letter| KeyEvent::new(KeyCode::Char(letter), held))
                    .collect();
            }
        };
        vec![KeyEvent::from(code)]
    };
    words.split_whitespace().flat_map(keys_of).collect()
}
