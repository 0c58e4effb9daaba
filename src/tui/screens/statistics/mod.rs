//! The statistics, one bowler at a time, with a filter and a way to merge two spellings.

mod filter_form;
mod view;

use std::collections::HashSet;

use ratatui::prelude::*;

use super::{Effect, Event, FileWork, Screen};
use crate::card::{Role, figures, text};
use crate::series::{Name, fold, label};
use crate::stats::{self, Figures, Filter};
use crate::store::Listed;
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::model::Model;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Carve, Framed, Message, PagedList, Title};
use filter_form::FilterForm;

const LIST_WIDTH: u16 = 18;

pub struct Statistics {
    /// Newest first.
    history: Vec<Listed>,
    filter: Filter,
    all: Vec<Figures>,
    chosen: usize,
    mode: Mode,
    notice: Option<Notice>,
    has_merged: bool,
}

enum Mode {
    Reading,
    Filtering(Box<FilterForm>),
    /// Choosing the spelling that this one is to become.
    Merging(Name),
    Confirming(Name, Name),
}

impl Statistics {
    /// It opens at the bowler whose name is most like `sought`.
    pub fn new(history: Vec<Listed>, sought: &str) -> Self {
        let mut statistics = Self {
            history,
            filter: Filter::default(),
            all: Vec::new(),
            chosen: 0,
            mode: Mode::Reading,
            notice: None,
            has_merged: false,
        };
        statistics.gather(sought);
        statistics
    }

    fn gather(&mut self, sought: &str) {
        self.all = stats::gather_with(
            self.history.iter().rev().flat_map(|listed| &listed.series),
            &self.filter,
        );
        let sought = fold(sought.trim());
        let unlikeness = |place: &usize| {
            let name = fold(label(self.all[*place].bowler.as_ref()));
            [name != sought, !name.starts_with(&sought), !name.contains(&sought)]
        };
        self.chosen = (0..self.all.len()).min_by_key(unlikeness).unwrap_or(0);
    }

    fn gather_again(&mut self) {
        let name = self.chosen_name().map(|name| name.to_string()).unwrap_or_default();
        self.gather(&name);
    }

    fn chosen_name(&self) -> Outcome<Name> {
        let name = self.all.get(self.chosen).and_then(|figures| figures.bowler.clone());
        name.ok_or_else(|| Notice::refusal("Choose a bowler who has a name."))
    }

    fn act(&mut self, action: Action) -> Outcome<Option<Effect>> {
        match (&mut self.mode, action) {
            (Mode::Reading, Action::Back) => return Ok(Some(Effect::Close)),
            (Mode::Filtering(form), Action::Confirm) => {
                self.filter = form.filter()?;
                self.mode = Mode::Reading;
                self.gather_again();
            }
            (Mode::Confirming(from, into), Action::Confirm) => {
                return Ok(Some(FileWork::Merge(from.clone(), into.clone()).into()));
            }
            (Mode::Confirming(..), _) | (_, Action::Back) => self.mode = Mode::Reading,
            (Mode::Filtering(form), _) => form.update(action)?,
            (Mode::Merging(from), Action::Confirm) => {
                let from = from.clone();
                return Ok(Some(FileWork::PreviewMerge(from, self.chosen_name()?).into()));
            }
            (_, Action::Up) => self.chosen = self.chosen.saturating_sub(1),
            (_, Action::Down) if self.chosen + 1 < self.all.len() => self.chosen += 1,
            (_, Action::Click(Target::Item(item))) => self.chosen = item,
            (_, Action::Filter) => {
                self.mode = Mode::Filtering(Box::new(FilterForm::of(&self.filter)))
            }
            (_, Action::Merge) => self.mode = Mode::Merging(self.chosen_name()?),
            (_, Action::Undo) => return Ok(Some(FileWork::UndoMerge.into())),
            _ => {}
        }
        Ok(None)
    }

    fn message(&self) -> Option<Notice> {
        self.notice.clone().or_else(|| match &self.mode {
            Mode::Filtering(form) => Some(form.help()),
            Mode::Merging(from) => {
                Some(Notice::alert(format!("Who is {from} really? Choose them, and press Enter.")))
            }
            Mode::Reading | Mode::Confirming(..) => None,
        })
    }

    /// The list's frame, which is empty where the list is not shown, the figures and the message.
    fn areas(&self, mut area: Rect) -> (Rect, Rect, Rect) {
        let message = area.take_bottom(
            self.message().map_or(0, |notice| Message::height(&notice, area.width, 4)),
        );
        let has_list = self.all.len() > 1 && area.width >= LIST_WIDTH + view::TABLE_WIDTH;
        (area.take_left(if has_list { LIST_WIDTH } else { 0 }), area, message)
    }

    fn list(&self, frame: Rect) -> PagedList {
        PagedList { length: self.all.len(), cursor: self.chosen, area: Framed::inside(frame) }
    }
}

impl Screen for Statistics {
    fn context(&self, _: &Model) -> Context {
        match self.mode {
            Mode::Reading => Context::Statistics,
            Mode::Filtering(_) => Context::Filtering,
            Mode::Merging(_) => Context::Merging,
            Mode::Confirming(..) => Context::Question,
        }
    }

    fn update(&mut self, action: Action, _: &mut Model) -> Vec<Effect> {
        let outcome = self.act(action);
        self.notice = outcome.as_ref().err().cloned();
        outcome.into_iter().flatten().collect()
    }

    fn receive(&mut self, event: Event, _: &mut Model) -> Vec<Effect> {
        match (event, &mut self.mode) {
            (Event::MergePreview(preview), Mode::Merging(from)) => {
                let from = from.clone();
                self.mode =
                    self.chosen_name().map_or(Mode::Reading, |into| Mode::Confirming(from, into));
                self.notice = Some(Notice::alert(format!("{preview} Merge them?")));
            }
            (Event::Respelled(notice, mut history), _) => {
                let shown: HashSet<_> = self.history.drain(..).map(|listed| listed.path).collect();
                history.retain(|listed| shown.contains(&listed.path));
                self.history = history;
                self.gather_again();
                self.mode = Mode::Reading;
                self.notice = Some(notice);
                self.has_merged = true;
            }
            (Event::Pasted(text), Mode::Filtering(form)) => {
                self.notice = form.field().paste(&text).err()
            }
            (Event::Notice(notice), _) => self.notice = Some(notice),
            _ => {}
        }
        Vec::new()
    }

    fn title(&self, _: &Model) -> Title {
        let Filter { league, last, from, through, .. } = &self.filter;
        let parts = [
            Some("Statistics".to_owned()),
            league.as_ref().map(Name::to_string),
            last.map(|games| format!("last {games}")),
            from.map(|day| format!("from {day}")),
            through.map(|day| format!("through {day}")),
        ];
        let count = self.all.len();
        let heading = parts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        Title::new(heading, format!("{} of {count}", count.min(self.chosen + 1)), Role::Muted)
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let (frame, rest, message) = self.areas(area);
        let list = self.list(frame);
        Framed { name: "Averages", note: list.more() }.render(frame, buffer, theme);
        let row = |item: usize| {
            let name = text::fit(&figures::heading(&self.all[item]), usize::from(LIST_WIDTH) - 9);
            theme.span(format!("{name} {:>3}", self.all[item].average()), Role::Plain)
        };
        list.render(row, buffer, theme);
        match self.all.get(self.chosen) {
            Some(bowler) => view::render_figures(bowler, rest, buffer, theme),
            None => Message::new(&Notice::news(figures::none_for(&self.filter)), theme)
                .render(rest, buffer),
        }
        self.message().inspect(|notice| Message::new(notice, theme).render(message, buffer));
        if let Mode::Filtering(form) = &self.mode {
            form.render(area, buffer, theme);
        }
    }

    fn action_at(&self, _: &Model, area: Rect, position: Position) -> Option<Action> {
        let item = match self.mode {
            Mode::Filtering(_) => FilterForm::row_at(area, position),
            _ => self.list(self.areas(area).0).item_at(position),
        };
        item.map(|item| Action::Click(Target::Item(item)))
    }

    fn hint(&self, hint: Hint, _: &Model) -> Option<Hint> {
        let works = match hint.action {
            Action::Undo => self.has_merged,
            Action::Merge => self.all.len() > 1,
            _ => true,
        };
        works.then_some(hint)
    }
}
