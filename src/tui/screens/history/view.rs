//! The history's layout: the filter, the list, and a preview or a menu below.

use ratatui::prelude::*;

use super::{History, Mode, Notice};
use crate::card::{Card, Role};
use crate::series::Series;
use crate::store::Listed;
use crate::text::{self, SEPARATOR};
use crate::tui::keys::{Action, Context, Target};
use crate::tui::theme::Theme;
use crate::tui::widgets::{
    Focus, Menu, Message, PagedList, Scorecard, Section, TakeStrips, cells, field, within_margins,
};
use crate::wording::summary;

pub(super) struct Areas {
    filter: Rect,
    section: Rect,
    list: PagedList,
    /// The area for the menu if there is one, and otherwise for a preview of the series.
    below: Rect,
    menu: Option<Menu>,
    notice: Rect,
}

impl Areas {
    pub fn action_at(&self, position: Position) -> Option<Action> {
        let choices = Section::inside(self.below);
        let in_menu = self.menu.as_ref().and_then(|menu| menu.action_at(choices, position));
        in_menu
            .or_else(|| self.list.item_at(position).map(|item| Action::Click(Target::Item(item))))
    }
}

pub(super) fn areas(history: &History, mut area: Rect) -> Areas {
    let notice = area
        .take_bottom(message(history).map_or(0, |notice| Message::height(&notice, area.width, 3)));
    let menu = (history.mode == Mode::Chosen)
        .then(|| Menu::new(Context::Chosen, within_margins(area).width, Menu::is_choice));
    let below = match &menu {
        Some(menu) => menu.height() + Section::HEIGHT,
        None if area.height < 12 || history.matches.is_empty() => 0,
        None => area.height * 3 / 5,
    };
    let filter = area.take_top(u16::from(menu.is_none()));
    let rows = if history.matches.is_empty() { 3 } else { cells(history.matches.len()) };
    let rows = rows.saturating_add(Section::HEIGHT);
    let section = within_margins(area.take_top(area.height.saturating_sub(below + 1).min(rows)));
    area.take_top(1);
    let list = PagedList {
        length: history.matches.len(),
        cursor: history.cursor,
        area: Section::inside(section),
    };
    let below = if menu.is_some() { within_margins(area.take_top(below)) } else { area };
    Areas { filter, section, list, below, menu, notice }
}

pub(super) fn render(history: &History, area: Rect, buffer: &mut Buffer, theme: Theme) {
    let Areas { filter, section, list, below, menu, notice } = areas(history, area);
    field("  Type a name or a tag: ", &history.filter, filter.width, theme).render(filter, buffer);
    if let Some(message) = message(history) {
        Message::new(&message, theme).render(notice, buffer);
    }
    let mut in_view = list.page().flat_map(|item| &history.listing[history.matches[item]].series);
    let star = if in_view.any(is_unfinished) { "* under ten frames  " } else { "" };
    Section { name: "Saved series", note: format!("{star}{}", list.more()).trim_end() }
        .render(section, buffer, theme);
    let Some(selected) = history.selected() else {
        if history.is_waiting {
            return;
        }
        let text = if history.listing.is_empty() {
            "Nothing is saved yet. Run bowling and key in a ball: every series is saved by itself."
        } else {
            "No series has that name or tag. Esc clears the filter."
        };
        return Message::new(&Notice::news(text), theme).render(list.area, buffer);
    };
    let row = |item: usize| {
        let listed = &history.listing[history.matches[item]];
        let line = text::clip(&describe(listed, area.width < 60), usize::from(list.area.width) - 1);
        theme.span(line, if listed.series.is_ok() { Role::Plain } else { Role::Error })
    };
    list.render(row, buffer, theme);

    match (menu, &selected.series) {
        (Some(menu), _) => {
            let inside = Section::named("With this series").render(below, buffer, theme);
            Text::from(menu.lines(theme)).render(inside, buffer);
        }
        (None, Ok(_)) if below.height < 3 => {}
        (None, Ok(series)) => {
            let last_bowled = series.begun_rounds().next_back().map_or(0, |(game, _)| game);
            let card = Card::of(series, last_bowled);
            let mut below = below;
            if let Some(jotted) = summary::tags_and_note(series).map(Notice::news) {
                let rows = below.take_bottom(Message::height(&jotted, below.width, 2));
                Message::new(&jotted, theme).render(rows, buffer);
            }
            Scorecard::new(card, Focus::Nothing, below.as_size()).render(below, buffer, theme);
        }
        (None, Err(why)) => {
            let notice = Notice::refusal(format!("{}: {why}", selected.path.display()));
            Message::new(&notice, theme).render(below, buffer);
        }
    }
}

fn message(history: &History) -> Option<Notice> {
    let question = || Notice::new("Delete this series? It goes to the trash folder.", Role::Error);
    history.notice.clone().or((history.mode == Mode::Deleting).then(question))
}

fn is_unfinished(series: &Series) -> bool {
    series.scored_entries().any(|entry| !entry.is_complete())
}

fn describe(listed: &Listed, is_narrow: bool) -> String {
    let [date, title, mut scores] = listed.outline();
    if let Some(teams) = listed.series.as_ref().ok().and_then(teams_and_pins) {
        scores = teams + SEPARATOR + &scores;
    }
    let date = text::fit(
        date.get(..if is_narrow { 10 } else { 16 }).unwrap_or(&date),
        if is_narrow { 10 } else { 16 },
    );
    if title.is_empty() {
        format!("{date}  {scores}")
    } else {
        format!("{date}  {title}: {scores}")
    }
}

/// Each team's pins with handicap, such as "Owls 1204 v Foxes 1187".
fn teams_and_pins(series: &Series) -> Option<String> {
    let tally = series.tally();
    let teams = series.current().teams().into_iter();
    let teams: Vec<String> =
        teams.map(|team| format!("{team} {}", tally.team(team).with_handicap)).collect();
    (!teams.is_empty()).then(|| teams.join(" v "))
}
