//! The screens that are open, and which of them gets the keys.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::widgets::Widget;

use super::keys::{Action, Key};
use super::screens::{Help, Live, Notice, Reply, Report, Request, SaveState, Screen};
use super::theme::Theme;
use super::widgets::{Footer, Look, Message};
use crate::series::Series;

const LEAST_WIDTH: u16 = 40;
const LEAST_HEIGHT: u16 = 12;

pub struct App {
    /// Under all the other screens, if there is a live card at all.
    live: Option<Live>,
    above: Vec<Box<dyn Screen>>,
    animates: bool,
    /// Since the program started.
    now: Duration,
}

impl App {
    pub fn new(animates: bool) -> Self {
        Self { live: None, above: Vec::new(), animates, now: Duration::ZERO }
    }

    pub fn open(&mut self, screen: Box<dyn Screen>) {
        self.above.push(screen);
        self.advance_to(self.now);
    }

    pub(super) fn show_card(&mut self, series: Series, saved: SaveState) {
        self.live = Some(Live::new(series, saved, self.animates));
        self.return_to_card();
    }

    pub(super) fn return_to_card(&mut self) {
        self.above.clear();
    }

    /// The series on the live card.
    pub fn series(&self) -> Option<&Series> {
        self.live.as_ref().map(Live::series)
    }

    pub fn save_failure(&self) -> Option<&str> {
        self.live.as_ref()?.save_failure()
    }

    pub(super) fn live_mut(&mut self) -> Option<&mut Live> {
        self.live.as_mut()
    }

    pub fn notify(&mut self, notice: Notice) {
        self.report(Report::Notice(notice));
    }

    pub(super) fn report(&mut self, report: Report) {
        if let Some(screen) = self.top_mut() {
            screen.report(report);
        }
    }

    pub(super) fn press(&mut self, key: Key) -> Option<Request> {
        let now = self.now;
        let screen = self.top_mut()?;
        let context = screen.context();
        let reply = match context.action(key) {
            Action::Quit if !screen.is_locked() => return Some(Request::Quit),
            Action::Suspend if !screen.is_locked() => return Some(Request::Suspend),
            Action::Repaint => return Some(Request::Repaint),
            Action::Help => Reply::Open(Box::new(Help::new(context))),
            action => screen.update(action, now),
        };
        match reply {
            Reply::Stay => {}
            Reply::Ask(request) => return Some(request),
            Reply::Open(screen) => self.open(screen),
            Reply::Close => self.close(),
            Reply::CloseAndPassOn => {
                self.close();
                // Otherwise a ball keyed while the help was open would be lost.
                if self.top()?.context().action(key).is_ball() {
                    return self.press(key);
                }
            }
        }
        None
    }

    pub(super) fn paste(&mut self, text: &str) {
        if let Some(screen) = self.top_mut() {
            screen.paste(text);
        }
    }

    /// When the screen next changes by itself.
    pub(super) fn wake_at(&self) -> Option<Duration> {
        self.top()?.wake_at(self.now)
    }

    pub(super) fn advance_to(&mut self, now: Duration) {
        self.now = now;
        if let Some(screen) = self.top_mut() {
            screen.advance_to(now);
        }
    }

    pub(super) fn draw(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let Some(screen) = self.top() else { return };
        if area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT {
            let text = format!(
                "Needs {LEAST_WIDTH}x{LEAST_HEIGHT}. Keys still work. {}",
                screen.in_brief()
            );
            return Message { notice: &Notice::news(text), theme }.render(area, buffer);
        }
        let [body, footer] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        screen.draw(body, buffer, Look { theme, now: self.now });
        let hints = screen.context().bindings().filter(|binding| !binding.hint.is_empty());
        let offered =
            hints.filter(|binding| binding.action() != Action::Back || self.can_go_back(screen));
        Footer { hints: offered.filter_map(|binding| screen.hint(binding)).collect(), theme }
            .render(footer, buffer);
    }

    fn can_go_back(&self, screen: &dyn Screen) -> bool {
        screen.has_way_back() || self.depth() > 1
    }

    /// The last screen stays, because Esc never quits.
    fn close(&mut self) {
        if self.depth() > 1 {
            self.above.pop();
        }
    }

    fn depth(&self) -> usize {
        self.above.len() + usize::from(self.live.is_some())
    }

    fn top(&self) -> Option<&dyn Screen> {
        self.above.last().map(Box::as_ref).or(self.live.as_ref().map(|live| live as &dyn Screen))
    }

    fn top_mut(&mut self) -> Option<&mut dyn Screen> {
        match self.above.last_mut() {
            Some(screen) => Some(screen.as_mut()),
            None => self.live.as_mut().map(|live| live as &mut dyn Screen),
        }
    }
}
