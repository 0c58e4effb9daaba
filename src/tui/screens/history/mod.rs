//! The history screen, which lists the saved series to search, replay, resume, export or delete.
//!
//! Read this file first for the state and the keys. `view` draws the screen.

mod view;

use std::path::PathBuf;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use tui_input::Input;

use super::statistics::Statistics;
use super::{Effect, Event, FileWork, Job, PAGE, Replay, Screen, Sharing};
use crate::card::Role;
use crate::series::{Name, Note, Series, Team, fold};
use crate::store::{Listed, Listing};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::model::{CardId, Model};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::theme::Theme;
use crate::tui::typing;
use crate::tui::widgets::Title;

const PAGE_OF_ROWS: isize = 10;

pub struct History {
    /// The card on which a series opens when it is resumed or bowled again.
    card_id: CardId,
    listing: Vec<Listed>,
    /// Whether the older series are still being read.
    is_waiting: bool,
    filter: Input,
    /// The indexes in `listing` of the series that match the filter.
    matches: Vec<usize>,
    /// The index in `matches` of the selected series.
    cursor: usize,
    mode: Mode,
    replays_paused: bool,
    notice: Option<Notice>,
    /// Whether the list must be read again, because names may have been merged in the statistics.
    may_be_stale: bool,
    /// The paths in the trash of the series that were deleted on this screen, latest last.
    trashed: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Browsing,
    Chosen,
    Deleting,
}

impl History {
    pub fn new(card_id: CardId, replays_paused: bool) -> Self {
        Self {
            replays_paused,
            card_id,
            matches: Vec::new(),
            listing: Vec::new(),
            is_waiting: false,
            filter: Input::default(),
            cursor: 0,
            mode: Mode::Browsing,
            notice: None,
            may_be_stale: false,
            trashed: Vec::new(),
        }
    }

    /// Starts with `text` already typed in the filter.
    pub fn seeking(self, text: &str) -> Self {
        Self { filter: text.into(), ..self }
    }

    fn listed(&self) -> impl DoubleEndedIterator<Item = &Listed> {
        self.matches.iter().map(|&index| &self.listing[index])
    }

    fn selected(&self) -> Option<&Listed> {
        self.matches.get(self.cursor).map(|&index| &self.listing[index])
    }

    fn apply_filter(&mut self) {
        let wanted = fold(self.filter.value().trim());
        let mentions = |series: &Series| {
            let names = series
                .bowlers()
                .into_iter()
                .flat_map(|entry| [entry.name(), entry.team().map(Team::name)]);
            names
                .chain([series.title.as_ref()])
                .flatten()
                .chain(series.entries().flat_map(|entry| entry.tags().iter()))
                .map(Name::as_str)
                .chain(series.note.as_ref().map(Note::as_str))
                .any(|text| fold(text).contains(&wanted))
        };
        let passes =
            |listed: &Listed| wanted.is_empty() || listed.series.as_ref().is_ok_and(mentions);
        self.matches =
            (0..self.listing.len()).filter(|&index| passes(&self.listing[index])).collect();
        self.move_cursor(0);
    }

    /// Replaces the list. The cursor stays on the same series, if that series is still listed.
    fn take_listing(&mut self, listing: Vec<Listed>) {
        let selected = self.selected().map(|listed| listed.path.clone());
        (self.listing, self.is_waiting) = (listing, false);
        self.apply_filter();
        let index = self.listed().position(|listed| Some(&listed.path) == selected.as_ref());
        self.cursor = index.unwrap_or(self.cursor);
    }

    fn edit_filter(&mut self, edit: impl FnOnce(&mut Input) -> Outcome) {
        self.notice = edit(&mut self.filter).err();
        self.cursor = 0;
        self.apply_filter();
    }

    fn move_cursor(&mut self, step: isize) {
        self.cursor =
            self.cursor.saturating_add_signed(step).min(self.matches.len().saturating_sub(1));
    }

    fn browse(&mut self, action: Action) -> Option<Effect> {
        match action {
            Action::Back if self.filter.value().is_empty() => return Some(Effect::Close),
            Action::Back => {
                self.filter.reset();
                self.apply_filter();
            }
            Action::Edit(request) => self.edit_filter(|filter| typing::edit(filter, request)),
            Action::Up => self.move_cursor(-1),
            Action::Down => self.move_cursor(1),
            Action::EarlierGame => self.move_cursor(-PAGE_OF_ROWS),
            Action::LaterGame => self.move_cursor(PAGE_OF_ROWS),
            Action::Click(Target::Item(item)) if item != self.cursor => self.cursor = item,
            Action::Confirm | Action::Click(_) if self.selected().is_some() => {
                self.mode = Mode::Chosen;
            }
            Action::Statistics => {
                self.may_be_stale = true;
                return Some(Effect::open(Statistics::new(
                    self.listed().cloned().collect(),
                    self.filter.value(),
                )));
            }
            Action::Restore => return Some(FileWork::Restore(self.trashed.last()?.clone()).into()),
            _ => {}
        }
        None
    }

    fn act_on(&mut self, Listed { path, series }: Listed, action: Action) -> Option<Effect> {
        let effect = match (self.mode, action, series) {
            (_, Action::Back, _) => None,
            (_, Action::Click(Target::Item(item)), _) => {
                self.cursor = item;
                None
            }
            (Mode::Deleting, Action::Confirm, _) => Some(FileWork::Delete(path).into()),
            (_, Action::Delete, _) => {
                self.mode = Mode::Deleting;
                return None;
            }
            (_, Action::Confirm, Ok(series)) => {
                Some(Effect::open(Replay::new(series, self.replays_paused)))
            }
            (_, Action::Resume, Ok(_)) => Some(FileWork::Resume(self.card_id, path).into()),
            (_, Action::Rematch, Ok(series)) => {
                Some(FileWork::Start(self.card_id, series.rematch()).into())
            }
            (_, Action::Export, Ok(series)) => {
                Some(Sharing::offering(&series, series.last_index()))
            }
            (Mode::Chosen, _, Err(why)) => {
                self.notice = Some(Notice::refusal(why));
                return None;
            }
            _ => return None,
        };
        self.mode = Mode::Browsing;
        effect
    }
}

impl Screen for History {
    fn context(&self, _: &Model) -> Context {
        match self.mode {
            Mode::Browsing => Context::Browsing,
            Mode::Chosen => Context::Chosen,
            Mode::Deleting => Context::Question,
        }
    }

    fn update(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        self.notice =
            model.refuse_if_taken(self.card_id).err().filter(|_| action == Action::Rematch);
        if self.notice.is_some() {
            return Vec::new();
        }
        // Statistics of only the newest series would be wrong, so read the rest first.
        if action == Action::Statistics && std::mem::take(&mut self.is_waiting) {
            return vec![FileWork::List.into(), Effect::PassKeyOn(|_| true)];
        }
        let effect = match self.selected() {
            Some(listed) if self.mode != Mode::Browsing => self.act_on(listed.clone(), action),
            _ => self.browse(action),
        };
        effect.into_iter().collect()
    }

    fn receive(&mut self, event: Event, _: &mut Model) -> Vec<Effect> {
        let list_again = vec![FileWork::List.into()];
        match event {
            Event::Opened => return vec![FileWork::ListNewest.into()],
            Event::ListedNewest(Listing { series, is_whole }) => {
                self.take_listing(series);
                self.is_waiting = !is_whole;
                if self.is_waiting {
                    return vec![Effect::Job(Job::List)];
                }
            }
            Event::ListedAll(listing) if self.is_waiting => self.take_listing(listing),
            Event::Uncovered if std::mem::take(&mut self.may_be_stale) => return list_again,
            Event::Listed(listing) => self.take_listing(listing),
            Event::Deleted { trashed } => {
                self.notice = Some(Notice::news(format!(
                    "Deleted. Ctrl-R brings it back from {}",
                    trashed.display()
                )));
                self.trashed.push(trashed);
                return list_again;
            }
            Event::Restored => {
                self.notice = Some(Notice::news("Restored."));
                self.trashed.pop();
                return list_again;
            }
            Event::Pasted(text) if self.mode == Mode::Browsing => {
                self.edit_filter(|filter| typing::paste(filter, &text));
            }
            Event::Notice(notice) => self.notice = Some(notice),
            _ => {}
        }
        Vec::new()
    }

    fn title(&self, _: &Model) -> Title {
        Title::new(
            "History",
            if self.is_waiting {
                "reading older series".to_owned()
            } else {
                format!("{} of {}", self.matches.len(), self.listing.len())
            },
            Role::Muted,
        )
    }

    fn action_at(&self, _: &Model, area: Rect, position: Position) -> Option<Action> {
        view::areas(self, area).action_at(position)
    }

    fn largest_size(&self, _: &Model) -> Size {
        PAGE
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        view::render(self, area, buffer, theme);
    }

    fn hint(&self, hint: Hint, _: &Model) -> Option<Hint> {
        let works = match hint.action {
            Action::Restore => !self.trashed.is_empty(),
            Action::Up | Action::Confirm | Action::Statistics => self.selected().is_some(),
            _ => true,
        };
        works.then_some(hint)
    }

    fn has_way_back(&self, _: &Model) -> bool {
        self.mode != Mode::Browsing || !self.filter.value().is_empty()
    }
}
