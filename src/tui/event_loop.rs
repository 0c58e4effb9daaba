//! The main loop. Each turn waits, takes all the input that has arrived, saves once and draws.

use std::io;

use crossterm::event::{Event as TerminalEvent, MouseButton, MouseEventKind};

use super::console::{Console, Tty};
use super::following::Following;
use super::input::{HANG_UP, Input};
use super::jobs::Jobs;
use super::keys::{Action, Key};
use super::notice::Notice;
use super::screens::{Effect, Event};
use super::theme::Theme;
use super::{App, Storage, scripts, seating, terminal};
use crate::tui::storage::saving;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Quit,
    Signal(u8),
}

impl From<io::Error> for Ending {
    /// If the terminal cannot be written to, it has closed, so the program ends as on a hang-up.
    fn from(_: io::Error) -> Self {
        Self::Signal(HANG_UP)
    }
}

/// Runs the program until it ends. Without `storage`, as in the demo, it touches no file.
pub fn run(app: App, storage: Option<Storage>, takes_mouse: bool) -> io::Result<(App, Ending)> {
    let mut event_loop = EventLoop::new(app, storage, Tty::open(takes_mouse)?, terminal::theme());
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

/// The loop's state. Its methods return `Err` when the program should end.
pub(super) struct EventLoop<C> {
    pub app: App,
    pub storage: Option<Storage>,
    pub console: C,
    pub theme: Theme,
    /// Background jobs start only after a frame is drawn, so that they never delay the frame.
    jobs: Jobs,
    following: Option<Following>,
}

impl<C: Console> EventLoop<C> {
    pub fn new(mut app: App, mut storage: Option<Storage>, console: C, theme: Theme) -> Self {
        app.model.shows_chances_in_replays =
            storage.as_ref().is_none_or(Storage::shows_chances_in_replays);
        if let Some(mistake) = storage.as_ref().and_then(Storage::mistake) {
            app.notify(mistake);
        }
        let following =
            storage.as_mut().and_then(|storage| storage.watcher.take()).map(Following::new);
        Self { app, storage, console, theme, jobs: Jobs::default(), following }
    }

    pub fn turn(&mut self) -> Result<(), Ending> {
        let mut next = self.wait();
        self.app.advance_to(self.console.elapsed(), self.console.clock());
        while let Some(input) = next {
            self.take(input)?;
            next = self.console.waiting();
        }
        self.show()
    }

    pub fn show(&mut self) -> Result<(), Ending> {
        self.carry_out_effects()?;
        self.save();
        self.console.draw(|frame| {
            self.app.draw(frame.area(), frame.buffer_mut(), self.theme);
            scripts::reveal(frame.buffer_mut());
        })?;
        if let Some(storage) = &self.storage {
            for (asker, kind, job) in self.jobs.start() {
                let work = storage.prepare(job);
                self.console.in_background(move || Input::Answer(asker, kind, work()));
            }
        }
        Ok(())
    }

    pub fn finish(&mut self) {
        if let Some(storage) = self.storage.take() {
            saving::close(storage, &mut self.app.model);
        }
    }

    /// Waits for input, or until a screen needs drawing. A board checks its files while it waits,
    /// but a check that finds no change does not end the wait.
    fn wait(&mut self) -> Option<Input> {
        let due = self.app.wake_at();
        let Some(following) = &mut self.following else { return self.console.wait(due) };
        loop {
            if let Some(news) = following.advance(&mut self.console) {
                return Some(Input::ForBoard(news));
            }
            let check_due = following.due();
            match self.console.wait(due.into_iter().chain(check_due).min()) {
                Some(Input::Looked(watcher, seen)) => {
                    if let Some(news) = following.take_look(watcher, seen, self.console.elapsed()) {
                        return Some(Input::ForBoard(news));
                    }
                }
                None if check_due.is_some_and(|check_due| check_due <= self.console.elapsed()) => {}
                other => return other,
            }
        }
    }

    fn take(&mut self, input: Input) -> Result<(), Ending> {
        match input {
            Input::Terminal(TerminalEvent::Paste(text)) => {
                self.app.paste(text);
            }
            Input::Terminal(TerminalEvent::Mouse(mouse)) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    self.app.click((mouse.column, mouse.row).into());
                }
                MouseEventKind::ScrollUp => self.app.scroll(Action::Up),
                MouseEventKind::ScrollDown => self.app.scroll(Action::Down),
                _ => {}
            },
            Input::Looked(watcher, seen) => {
                if let Some(following) = &mut self.following
                    && let Some(news) = following.take_look(watcher, seen, self.console.elapsed())
                {
                    self.app.send_to_top(news);
                }
            }
            Input::ForBoard(news) => self.app.send_to_top(news),
            Input::Answer(asker, kind, event) => {
                self.jobs.finish(kind);
                seating::answer(&mut self.app, asker, event);
            }
            Input::Terminal(event) => {
                if let Some(key) = event.as_key_press_event().and_then(Key::of) {
                    self.app.press(key);
                }
            }
            Input::Stop(signal) => return Err(Ending::Signal(signal)),
            #[cfg(unix)]
            Input::Suspend => self.suspend()?,
            #[cfg(unix)]
            Input::Continued => self.console.resume()?,
        }
        self.carry_out_effects()
    }

    fn carry_out_effects(&mut self) -> Result<(), Ending> {
        while let Some((asker, effect)) = self.app.next_effect() {
            match effect {
                Effect::Open(screen) => self.app.open(screen),
                Effect::Close => self.app.close(asker),
                Effect::PassKeyOn(is_wanted) => self.app.repeat_key(is_wanted),
                Effect::Browse(page) => {
                    let notice = match self.console.open_in_browser(&page) {
                        Ok(()) => Notice::news("The file is being opened."),
                        Err(_) => {
                            Notice::refusal("No program could open the file. Open it yourself.")
                        }
                    };
                    self.app.send(asker, Event::Notice(notice));
                }
                Effect::Copy(text) => self.console.copy(&text)?,
                Effect::Job(wanted) => self.jobs.request(asker, wanted),
                Effect::Quit => return Err(Ending::Quit),
                Effect::Suspend => self.suspend()?,
                Effect::Repaint => self.console.repaint()?,
                Effect::File(work) => {
                    self.save();
                    if let Some(storage) = &mut self.storage
                        && let Some(event) = storage.carry_out(work, &mut self.app.model)
                    {
                        seating::answer(&mut self.app, asker, event);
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
            saving::save_changes(storage, &mut self.app.model);
        }
    }
}
