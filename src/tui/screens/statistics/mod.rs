//! The statistics screen, which shows one bowler at a time. It can filter the games, and merge two
//! spellings of a name.
//!
//! Read this file first for the state and the keys. `view` draws one bowler's figures.

mod filter_form;
mod trend_chart;
mod view;

use std::collections::HashSet;

use ratatui::prelude::*;
use ratatui::widgets::{Block, Borders, Padding};

use super::{Effect, Event, FileWork, PAGE, Screen};
use crate::card::Role;
use crate::series::{Entry, Name, Person, Series, Tags, fold};
use crate::stats::{self, Figures, Filter};
use crate::store::Listed;
use crate::text::{self, SEPARATOR};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::model::Model;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Message, PagedList, Pages, Title, within_margins};
use crate::wording::table::Tables;
use crate::wording::{figures, squad};
use filter_form::FilterForm;
use view::Glance;

const LIST_WIDTH: u16 = 19;
const LEAST_FIGURES_WIDTH: u16 = 50;
/// From this height there is a blank row under the title.
const TALL: u16 = 26;

pub struct Statistics {
    /// The saved series, newest first.
    history: Vec<Listed>,
    filter: Filter,
    all: Vec<Figures>,
    chosen: usize,
    mode: Mode,
    notice: Option<Notice>,
    has_merged: bool,
    reads_history: bool,
    /// The scroll position of the full tables, while they are shown instead of the summary.
    tables: Option<Pages>,
    /// The scroll position of the squad's table, while that table fills the screen.
    squad: Option<Pages>,
}

enum Mode {
    Reading,
    Filtering(Box<FilterForm>),
    /// Choosing the person to merge this person into.
    Merging(Person),
    Confirming(Person, Person),
}

impl Statistics {
    /// Opens at the bowler whose name is most like `sought`. If `sought` is a tag, only the games
    /// with that tag are counted.
    pub fn new(history: Vec<Listed>, sought: &str) -> Self {
        let mut statistics = Self {
            filter: Filter { tags: tag_meant_by(sought, &history), ..Filter::default() },
            tables: None,
            squad: None,
            history,
            all: Vec::new(),
            chosen: 0,
            mode: Mode::Reading,
            notice: None,
            has_merged: false,
            reads_history: false,
        };
        statistics.gather(sought);
        statistics
    }

    /// Statistics of all the saved series. The screen reads the history itself once it is open.
    pub fn of_everything() -> Self {
        Self { reads_history: true, ..Self::new(Vec::new(), "") }
    }

    fn gather(&mut self, sought: &str) {
        self.all = stats::gather_with(
            self.history.iter().rev().flat_map(|listed| &listed.series),
            &self.filter,
        );
        let sought = fold(sought.trim());
        let unlikeness = |index: &usize| {
            let name = fold(&self.all[*index].label);
            [name != sought, !name.starts_with(&sought), !name.contains(&sought)]
        };
        self.chosen = (0..self.all.len()).min_by_key(unlikeness).unwrap_or(0);
    }

    fn gather_again(&mut self) {
        let label = self.all.get(self.chosen).map(|figures| figures.label.clone());
        self.gather(&label.unwrap_or_default());
    }

    fn chosen_person(&self) -> Outcome<Person> {
        let person = self.all.get(self.chosen).and_then(|figures| figures.person.clone());
        person.ok_or_else(|| Notice::refusal("Choose a bowler who has a name."))
    }

    fn act(&mut self, action: Action) -> Outcome<Option<Effect>> {
        match (&mut self.mode, action) {
            (Mode::Reading, Action::Standings) => {
                self.squad = self.squad.is_none().then(Pages::default);
            }
            (Mode::Reading, Action::Back) if self.squad.is_some() => self.squad = None,
            (Mode::Reading, _)
                if action != Action::Filter
                    && let Some(pages) = &mut self.squad =>
            {
                pages.scroll(action);
            }
            (Mode::Reading, Action::Back) if self.tables.is_some() => self.tables = None,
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
                return Ok(Some(FileWork::PreviewMerge(from, self.chosen_person()?).into()));
            }
            (_, Action::Left | Action::Right) => {
                self.tables = self.tables.is_none().then(Pages::default);
            }
            (_, Action::EarlierGame | Action::LaterGame) => {
                self.tables.get_or_insert_default().scroll(action);
            }
            (_, Action::Up | Action::Down)
                if self.all.len() == 1
                    && let Some(pages) = &mut self.tables =>
            {
                pages.scroll(action);
            }
            (_, Action::Up) => self.chosen = self.chosen.saturating_sub(1),
            (_, Action::Down) if self.chosen + 1 < self.all.len() => self.chosen += 1,
            (_, Action::Click(Target::Item(item))) => self.chosen = item,
            (_, Action::Filter) => {
                self.mode = Mode::Filtering(Box::new(FilterForm::of(&self.filter)));
            }
            (_, Action::Merge) => self.mode = Mode::Merging(self.chosen_person()?),
            (_, Action::Undo) => return Ok(Some(FileWork::UndoMerge.into())),
            _ => {}
        }
        Ok(None)
    }

    fn message(&self) -> Option<Notice> {
        self.notice.clone().or_else(|| match &self.mode {
            Mode::Filtering(form) => Some(form.help()),
            Mode::Merging(from) => Some(Notice::alert(format!(
                "Who is {} really? Choose them, and press Enter.",
                from.name()
            ))),
            Mode::Reading | Mode::Confirming(..) => None,
        })
    }

    fn areas(&self, area: Rect) -> Areas {
        let message = self.message().map_or(0, |notice| Message::height(&notice, area.width, 4));
        let rows = [
            Constraint::Length((area.height >= TALL).into()),
            Constraint::Fill(1),
            Constraint::Length(message),
        ];
        let [_, body, message] = area.layout(&Layout::vertical(rows));
        let has_list = self.squad.is_none()
            && self.all.len() > 1
            && area.width >= LIST_WIDTH + LEAST_FIGURES_WIDTH;
        let columns =
            [Constraint::Length(if has_list { LIST_WIDTH } else { 0 }), Constraint::Fill(1)];
        let [side, figures] = body.layout(&Layout::horizontal(columns));
        let list = PagedList {
            length: self.all.len(),
            cursor: self.chosen,
            area: beside_list().inner(side),
        };
        Areas { side, list, figures, message }
    }
}

struct Areas {
    /// The column for the list of bowlers. It is empty when the list is not shown.
    side: Rect,
    list: PagedList,
    figures: Rect,
    message: Rect,
}

fn beside_list() -> Block<'static> {
    Block::new().borders(Borders::RIGHT).padding(Padding::horizontal(1))
}

/// The tag that `text` stands for: an exact match, or else the only tag that contains it. There is
/// none if a bowler's name contains the text.
fn tag_meant_by(text: &str, history: &[Listed]) -> Tags {
    let text = fold(text.trim());
    let has_text = |name: &Name| fold(name.as_str()).contains(&text);
    let entries = || history.iter().flat_map(|listed| &listed.series).flat_map(Series::entries);
    if text.is_empty() || entries().filter_map(Entry::name).any(has_text) {
        return Tags::default();
    }
    let tags: Tags = entries()
        .flat_map(|entry| entry.tags().iter())
        .filter(|tag| has_text(tag))
        .cloned()
        .collect();
    let whole = tags.iter().find(|tag| fold(tag.as_str()) == text);
    match (whole, tags.iter().count()) {
        (Some(tag), _) => Tags::from_iter([tag.clone()]),
        (None, 1) => tags,
        (None, _) => Tags::default(),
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
            (Event::Opened, _) if self.reads_history => return vec![FileWork::List.into()],
            (Event::Listed(history), _) => *self = Self::new(history, ""),
            (Event::MergePreview(preview), Mode::Merging(from)) => {
                let from = from.clone();
                self.mode =
                    self.chosen_person().map_or(Mode::Reading, |into| Mode::Confirming(from, into));
                self.notice = Some(Notice::alert(format!("{preview} Merge them?")));
            }
            (Event::PeopleMerged(notice, mut history), _) => {
                let shown: HashSet<_> = self.history.drain(..).map(|listed| listed.path).collect();
                history.retain(|listed| shown.contains(&listed.path));
                self.history = history;
                self.gather_again();
                self.mode = Mode::Reading;
                self.notice = Some(notice);
                self.has_merged = true;
            }
            (Event::Pasted(text), Mode::Filtering(form)) => {
                self.notice = form.field().paste(&text).err();
            }
            (Event::Notice(notice), _) => self.notice = Some(notice),
            _ => {}
        }
        Vec::new()
    }

    fn title(&self, _: &Model) -> Title {
        let bowler = self.all.get(self.chosen).filter(|_| self.squad.is_none());
        let parts = [
            Some("Statistics".to_owned()),
            bowler.map(figures::heading),
            Some(figures::scope(&self.filter)),
        ];
        let heading = parts.into_iter().flatten().collect::<Vec<_>>().join(SEPARATOR);
        Title::new(heading, bowler.map(figures::extent).unwrap_or_default(), Role::Muted)
    }

    fn largest_size(&self, _: &Model) -> Size {
        PAGE
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let Areas { side, list, figures: rest, message } = self.areas(area);
        beside_list().border_style(theme.style(Role::Border)).render(side, buffer);
        let row = |item: usize| {
            let name = text::fit(
                &figures::heading(&self.all[item]),
                usize::from(list.area.width).saturating_sub(" > 300".len()),
            );
            let average = self.all[item].average_of_last(usize::MAX).map(|pins| pins.to_string());
            theme.span(format!(" {name} {:>3}", average.unwrap_or_default()), Role::Plain)
        };
        list.render(row, buffer, theme);
        match (self.all.get(self.chosen), &mut self.tables) {
            _ if let Some(pages) = &mut self.squad => {
                let tables = Tables {
                    heading: String::new(),
                    tables: vec![squad::table(&self.all)],
                    notes: Vec::new(),
                };
                pages.render_tables(&tables, rest, buffer, theme);
            }
            (Some(bowler), Some(pages)) => {
                pages.render_tables(&figures::tables(bowler), rest, buffer, theme);
            }
            (Some(bowler), None) => Glance { bowler, theme }.render(within_margins(rest), buffer),
            (None, _) => Message::new(&Notice::news(figures::none_for(&self.filter)), theme)
                .render(rest, buffer),
        }
        if let Some(notice) = self.message() {
            Message::new(&notice, theme).render(message, buffer);
        }
        if let Mode::Filtering(form) = &self.mode {
            form.render(area, buffer, theme);
        }
    }

    fn action_at(&self, _: &Model, area: Rect, position: Position) -> Option<Action> {
        let item = match self.mode {
            Mode::Filtering(_) => FilterForm::row_at(area, position),
            _ => self.areas(area).list.item_at(position),
        };
        item.map(|item| Action::Click(Target::Item(item)))
    }

    fn hint(&self, hint: Hint, _: &Model) -> Option<Hint> {
        let works = match hint.action {
            Action::EarlierGame => self.tables.is_some(),
            Action::Undo => self.has_merged,
            Action::Merge | Action::Left if self.squad.is_some() => false,
            Action::Merge | Action::Up | Action::Standings => self.all.len() > 1,
            _ => true,
        };
        works.then_some(hint)
    }
}
