//! Wait, take all the input there is, save once, draw.

use std::io;

use crossterm::event::Event as TerminalEvent;

use super::console::{Console, Tty};
use super::input::{HANG_UP, Input};
use super::keys::Key;
use super::screens::{Effect, Event};
use super::theme::Theme;
use super::{App, Storage, terminal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Quit,
    Signal(u8),
}

impl From<io::Error> for Ending {
    /// A terminal that cannot be written to is one that has closed.
    fn from(_: io::Error) -> Self {
        Self::Signal(HANG_UP)
    }
}

/// Runs the program until it ends. Without `storage`, as in the demo, it touches no file.
pub fn run(app: App, storage: Option<Storage>) -> io::Result<(App, Ending)> {
    let theme = if terminal::wants_colour() { Theme::COLOUR } else { Theme::PLAIN };
    let mut event_loop = EventLoop { app, storage, console: Tty::open()?, theme };
    let mut outcome = event_loop.show();
    let ending = loop {
        match outcome {
            Ok(()) => outcome = event_loop.turn(),
            Err(ending) => break ending,
        }
    };
    event_loop.finish();
    Ok((event_loop.app, ending))
}

/// Each step gives `Err` when the program is to end.
pub(super) struct EventLoop<C> {
    pub app: App,
    pub storage: Option<Storage>,
    pub console: C,
    pub theme: Theme,
}

impl<C: Console> EventLoop<C> {
    pub fn turn(&mut self) -> Result<(), Ending> {
        let mut next = self.console.wait(self.app.wake_at());
        self.app.advance_to(self.console.elapsed());
        while let Some(input) = next {
            self.take(input)?;
            next = self.console.waiting();
        }
        self.show()
    }

    pub fn show(&mut self) -> Result<(), Ending> {
        self.carry_out_effects()?;
        self.save();
        Ok(self
            .console
            .draw(|frame| self.app.draw(frame.area(), frame.buffer_mut(), self.theme))?)
    }

    pub fn finish(&mut self) {
        if let Some(storage) = self.storage.take() {
            storage.close(&mut self.app, || self.console.date());
        }
    }

    fn take(&mut self, input: Input) -> Result<(), Ending> {
        match input {
            Input::Terminal(TerminalEvent::Paste(text)) => {
                self.app.send_to_top(Event::Pasted(text))
            }
            Input::Terminal(event) => {
                for key in event.as_key_press_event().into_iter().flat_map(Key::all_in) {
                    self.app.press(key);
                    self.carry_out_effects()?;
                }
            }
            Input::Stop(signal) => return Err(Ending::Signal(signal)),
            #[cfg(unix)]
            Input::Suspend => self.suspend()?,
            #[cfg(unix)]
            Input::Continued => self.console.repaint()?,
        }
        self.carry_out_effects()
    }

    fn carry_out_effects(&mut self) -> Result<(), Ending> {
        while let Some((asker, effect)) = self.app.next_effect() {
            match effect {
                Effect::Open(screen) => self.app.open(screen),
                Effect::Close => self.app.close(asker),
                Effect::PassBallOn => self.app.repeat_ball(),
                Effect::Quit => return Err(Ending::Quit),
                Effect::Suspend => self.suspend()?,
                Effect::Repaint => self.console.repaint()?,
                Effect::File(work) => {
                    self.save();
                    if let Some(storage) = &mut self.storage
                        && let Some(event) =
                            storage.carry_out(work, &mut self.app, || self.console.date())
                    {
                        self.app.send(asker, event);
                    }
                }
            }
        }
        Ok(())
    }

    fn suspend(&mut self) -> io::Result<()> {
        self.save();
        self.console.suspend()
    }

    fn save(&mut self) {
        if let Some(storage) = &mut self.storage {
            storage.save_changes(&mut self.app, || self.console.date());
        }
    }
}
