//! Wait, take all the input there is, save once, draw.

use std::io;
use std::mem::ManuallyDrop;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use crossterm::event::Event as TerminalEvent;

use super::events::{self, Event, HANG_UP};
use super::keys::Key;
use super::screens::Request;
use super::terminal::{self, Terminal};
use super::theme::Theme;
use super::{App, Errands};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Quit,
    Signal(u8),
}

/// Runs the program until it ends. Without `errands`, as in the demo, it touches no file.
pub fn run(app: &mut App, errands: Option<&mut Errands>) -> io::Result<Ending> {
    let events = events::listen()?;
    // Dropping ratatui's terminal prints, which panics if the real one has closed.
    let mut terminal = ManuallyDrop::new(terminal::open().inspect_err(|_| terminal::restore())?);
    let mut event_loop =
        EventLoop { app, errands, terminal: &mut terminal, started: Instant::now() };
    // A terminal that cannot be written to is one that has closed.
    let ending = event_loop.run(&events).unwrap_or(Ending::Signal(HANG_UP));
    if let Some(errands) = event_loop.errands {
        errands.save_for_the_last_time(event_loop.app);
    }
    terminal::restore();
    Ok(ending)
}

struct EventLoop<'a> {
    app: &'a mut App,
    errands: Option<&'a mut Errands>,
    terminal: &'a mut Terminal,
    started: Instant,
}

impl EventLoop<'_> {
    fn run(&mut self, events: &Receiver<Event>) -> io::Result<Ending> {
        let theme = if terminal::wants_colour() { Theme::COLOUR } else { Theme::PLAIN };
        loop {
            self.save();
            self.terminal.draw(|frame| self.app.draw(frame.area(), frame.buffer_mut(), theme))?;
            let first = match self.app.wake_at() {
                Some(moment) => events.recv_timeout(moment.saturating_sub(self.now())).ok(),
                None => Some(events.recv().unwrap_or(Event::Stop(HANG_UP))),
            };
            self.app.advance_to(self.now());
            for event in first.into_iter().chain(events.try_iter()) {
                if let Break(ending) = self.handle(event)? {
                    return Ok(ending);
                }
            }
        }
    }

    fn handle(&mut self, event: Event) -> io::Result<ControlFlow<Ending>> {
        match event {
            Event::Terminal(TerminalEvent::Paste(text)) => self.app.paste(&text),
            Event::Terminal(event) => {
                for key in event.as_key_press_event().into_iter().flat_map(Key::all_in) {
                    if let Some(request) = self.app.press(key)
                        && self.grant(request)?.is_break()
                    {
                        return Ok(Break(Ending::Quit));
                    }
                }
            }
            Event::Stop(signal) => return Ok(Break(Ending::Signal(signal))),
            #[cfg(unix)]
            Event::Suspend => drop(self.grant(Request::Suspend)?),
            #[cfg(unix)]
            Event::Continued => terminal::repaint(self.terminal)?,
        }
        Ok(Continue(()))
    }

    fn grant(&mut self, request: Request) -> io::Result<ControlFlow<()>> {
        self.save();
        match (request, &mut self.errands) {
            (Request::Quit, _) => return Ok(Break(())),
            (Request::Suspend, _) => terminal::suspend(self.terminal)?,
            (Request::Repaint, _) => terminal::repaint(self.terminal)?,
            (Request::Errand(errand), Some(errands)) => errands.run(errand, self.app),
            (Request::Errand(_), None) => {}
        }
        Ok(Continue(()))
    }

    fn save(&mut self) {
        if let Some(errands) = &mut self.errands {
            errands.save(self.app);
        }
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }
}
