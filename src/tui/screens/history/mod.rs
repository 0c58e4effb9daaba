//! The saved series.

mod view;

use std::path::PathBuf;
use std::time::Duration;

use ratatui::{buffer::Buffer, layout::Rect};
use tui_input::Input;

use super::statistics::Statistics;
use super::{Errand, Notice, Replay, Reply, Report, Screen, typing};
use crate::series::{Series, fold};
use crate::stats;
use crate::store::Listed;
use crate::tui::keys::{Action, Binding, Context};
use crate::tui::widgets::{Hint, Look};

const PAGE: isize = 10;

pub struct History {
    listing: Vec<Listed>,
    filter: Input,
    /// The places in `listing` that the filter lets through.
    matches: Vec<usize>,
    /// A place in `matches`.
    cursor: usize,
    mode: Mode,
    replays_paused: bool,
    notice: Option<Notice>,
    /// Where the series deleted here went, latest last.
    trashed: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Browsing,
    Chosen,
    Deleting,
}

impl History {
    pub fn new(listing: Vec<Listed>, replays_paused: bool) -> Self {
        Self {
            replays_paused,
            matches: (0..listing.len()).collect(),
            listing,
            filter: Input::default(),
            cursor: 0,
            mode: Mode::Browsing,
            notice: None,
            trashed: Vec::new(),
        }
    }

    fn listed(&self) -> impl DoubleEndedIterator<Item = &Listed> {
        self.matches.iter().map(|&place| &self.listing[place])
    }

    fn selected(&self) -> Option<&Listed> {
        self.matches.get(self.cursor).map(|&place| &self.listing[place])
    }

    fn apply_filter(&mut self) {
        let wanted = fold(self.filter.value().trim());
        let mentions = |series: &Series| {
            let names = series.bowlers().into_iter().flat_map(|entry| [&entry.name, &entry.team]);
            names.chain([&series.title]).flatten().any(|name| fold(name.as_str()).contains(&wanted))
        };
        let passes =
            |listed: &Listed| wanted.is_empty() || listed.series.as_ref().is_ok_and(mentions);
        self.matches =
            (0..self.listing.len()).filter(|&place| passes(&self.listing[place])).collect();
        self.move_cursor(0);
    }

    fn edit_filter(&mut self, edit: impl FnOnce(&mut Input) -> Result<(), Notice>) {
        self.notice = edit(&mut self.filter).err();
        self.cursor = 0;
        self.apply_filter();
    }

    fn move_cursor(&mut self, step: isize) {
        self.cursor =
            self.cursor.saturating_add_signed(step).min(self.matches.len().saturating_sub(1));
    }

    fn browse(&mut self, action: Action) -> Reply {
        match action {
            Action::Back if self.filter.value().is_empty() => return Reply::Close,
            Action::Back => {
                self.filter.reset();
                self.apply_filter();
            }
            Action::Edit(request) => self.edit_filter(|filter| typing::edit(filter, request)),
            Action::Up => self.move_cursor(-1),
            Action::Down => self.move_cursor(1),
            Action::EarlierGame => self.move_cursor(-PAGE),
            Action::LaterGame => self.move_cursor(PAGE),
            Action::Confirm if self.selected().is_some() => self.mode = Mode::Chosen,
            Action::Statistics => {
                let oldest_first = self.listed().rev().flat_map(|listed| &listed.series);
                return Reply::Open(Box::new(Statistics::new(stats::gather(oldest_first))));
            }
            Action::Restore => {
                return self
                    .trashed
                    .last()
                    .map_or(Reply::Stay, |path| Errand::Restore(path.clone()).into());
            }
            _ => {}
        }
        Reply::Stay
    }

    fn act_on(&mut self, Listed { path, series }: Listed, action: Action) -> Reply {
        let (mode, reply) = match (self.mode, action, series) {
            (_, Action::Back, _) => (Mode::Browsing, Reply::Stay),
            (Mode::Deleting, Action::Confirm, _) => (Mode::Browsing, Errand::Delete(path).into()),
            (_, Action::Delete, _) => (Mode::Deleting, Reply::Stay),
            (_, Action::Confirm, Ok(series)) => {
                (Mode::Browsing, Reply::Open(Box::new(Replay::new(series, self.replays_paused))))
            }
            (_, Action::Resume, Ok(_)) => (Mode::Browsing, Errand::Resume(path).into()),
            (_, Action::Rematch, Ok(series)) => {
                (Mode::Browsing, Errand::Start(series.rematch()).into())
            }
            (_, Action::Export, Ok(series)) => (Mode::Browsing, Errand::Export(series).into()),
            (Mode::Chosen, _, Err(why)) => {
                self.notice = Some(Notice::refusal(why));
                (Mode::Chosen, Reply::Stay)
            }
            (mode, ..) => (mode, Reply::Stay),
        };
        self.mode = mode;
        reply
    }
}

impl Screen for History {
    fn context(&self) -> Context {
        match self.mode {
            Mode::Browsing => Context::Browsing,
            Mode::Chosen => Context::Chosen,
            Mode::Deleting => Context::Question,
        }
    }

    fn update(&mut self, action: Action, _: Duration) -> Reply {
        self.notice = None;
        match self.selected().filter(|_| self.mode != Mode::Browsing) {
            Some(listed) => self.act_on(listed.clone(), action),
            None => self.browse(action),
        }
    }

    fn paste(&mut self, text: &str) {
        if self.mode == Mode::Browsing {
            self.edit_filter(|filter| typing::paste(filter, text));
        }
    }

    fn report(&mut self, report: Report) {
        let (listing, news) = match report {
            Report::Notice(notice) => return self.notice = Some(notice),
            Report::Deleted { trashed, listing } => {
                let news = format!("Deleted. Ctrl-R brings it back from {}", trashed.display());
                self.trashed.push(trashed);
                (listing, news)
            }
            Report::Restored { listing } => {
                self.trashed.pop();
                (listing, "Restored.".to_owned())
            }
        };
        (self.listing, self.notice) = (listing, Some(Notice::news(news)));
        self.apply_filter();
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer, look: Look) {
        self.render(area, buffer, look.theme);
    }

    fn hint(&self, binding: &Binding) -> Option<Hint> {
        let works = match binding.action() {
            Action::Restore => !self.trashed.is_empty(),
            Action::Up | Action::Confirm | Action::Statistics => self.selected().is_some(),
            _ => true,
        };
        works.then(|| Hint::of(binding))
    }

    fn has_way_back(&self) -> bool {
        self.mode != Mode::Browsing || !self.filter.value().is_empty()
    }
}
