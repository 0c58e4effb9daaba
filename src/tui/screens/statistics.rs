//! One bowler's figures at a time. A panel that would be empty is left out.

use ratatui::prelude::*;

use super::{Effect, Screen};
use crate::card::{Role, deck, figures, text};
use crate::stats::Figures;
use crate::tui::keys::{Action, Context, Target};
use crate::tui::model::Model;
use crate::tui::notice::Notice;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Carve, Chart, Framed, Message, PagedList, Title, Trace, cells};

const LIST_WIDTH: u16 = 18;
const TABLE_WIDTH: u16 = 33;
const CALENDAR_WIDTH: u16 = 29;
const LEAST_PANEL_WIDTH: u16 = 18;
const TALLEST_CHART: u16 = 32;

pub struct Statistics {
    all: Vec<Figures>,
    chosen: usize,
}

impl Statistics {
    pub fn new(all: Vec<Figures>) -> Self {
        Self { all, chosen: 0 }
    }

    /// The list's frame, which is empty where the list is not shown, and the rest.
    fn areas(&self, mut area: Rect) -> (Rect, Rect) {
        let has_list = self.all.len() > 1 && area.width >= LIST_WIDTH + TABLE_WIDTH;
        (area.take_left(if has_list { LIST_WIDTH } else { 0 }), area)
    }

    fn list(&self, frame: Rect) -> PagedList {
        PagedList { length: self.all.len(), cursor: self.chosen, area: Framed::inside(frame) }
    }
}

fn render_figures(bowler: &Figures, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
    let known = figures::table(bowler).into_iter().filter(|(_, value)| value != figures::NO_DATA);
    let table: Text<'_> = known
        .map(|(name, value)| {
            Line::from(vec![
                theme.span(format!("{name:<13}"), Role::Muted),
                theme.span(value, Role::Strong),
            ])
        })
        .collect();
    let calendar = figures::calendar(bowler);
    let beside = area.width.saturating_sub(TABLE_WIDTH);
    let has_leaves = !bowler.commonest_leaves().is_empty() && beside >= LEAST_PANEL_WIDTH;
    let calendar_width = CALENDAR_WIDTH + if has_leaves { 3 * LEAST_PANEL_WIDTH } else { 0 };
    let has_calendar = !calendar.is_empty() && beside >= calendar_width;
    let rows = [
        table.height(),
        if has_leaves { deck::ROWS + 2 } else { 0 },
        if has_calendar { calendar.len().min(usize::from(area.height) * 2 / 5) } else { 0 },
    ];
    let mut top = area.take_top(cells(rows.into_iter().max().unwrap_or(0)) + Framed::EDGES);
    let left = top.take_left(if has_leaves || has_calendar { TABLE_WIDTH } else { top.width });
    table.render(Framed::named(&figures::heading(bowler)).render(left, buffer, theme), buffer);
    if has_calendar {
        let frame = top.take_left(if has_leaves { CALENDAR_WIDTH } else { top.width });
        Text::from_iter(calendar)
            .render(Framed::named("By month").render(frame, buffer, theme), buffer);
    }
    if has_leaves {
        let inside =
            Framed { name: "Commonest leaves", note: deck::KEY }.render(top, buffer, theme);
        Text::from_iter(figures::leaves(bowler, inside.width.into())).render(inside, buffer);
    }
    if bowler.scores.len() > 1 && area.height >= Chart::LEAST_HEIGHT + Framed::EDGES {
        render_trend(bowler, area.take_top(TALLEST_CHART), buffer, theme);
    }
}

fn render_trend(bowler: &Figures, area: Rect, buffer: &mut Buffer, theme: Theme) {
    let values = bowler.trend(usize::from(area.width) / 2);
    let (low, high) = figures::extremes(&values);
    let label = format!("{:.0}", values.last().unwrap_or(&0.0));
    let chart = Chart {
        last_step: values.len() - 1,
        traces: vec![Trace { label, role: Role::News, values }],
        range: [(low / 10.0).floor() * 10.0, (high / 10.0).floor() * 10.0 + 10.0],
        caption: "oldest to newest",
        theme,
    };
    chart.render(Framed::named("Scores").render(area, buffer, theme), buffer);
}

impl Screen for Statistics {
    fn context(&self, _: &Model) -> Context {
        Context::Statistics
    }

    fn update(&mut self, action: Action, _: &mut Model) -> Vec<Effect> {
        match action {
            Action::Back => return vec![Effect::Close],
            Action::Up => self.chosen = self.chosen.saturating_sub(1),
            Action::Down if self.chosen + 1 < self.all.len() => self.chosen += 1,
            Action::Click(Target::Item(item)) => self.chosen = item,
            _ => {}
        }
        Vec::new()
    }

    fn title(&self, _: &Model) -> Title {
        let count = self.all.len();
        Title::new("Statistics", format!("{} of {count}", count.min(self.chosen + 1)), Role::Muted)
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let Some(bowler) = self.all.get(self.chosen) else {
            return Message { notice: &Notice::news(figures::NO_GAMES), theme }
                .render(area, buffer);
        };
        let (frame, rest) = self.areas(area);
        let list = self.list(frame);
        Framed { name: "Averages", note: list.more() }.render(frame, buffer, theme);
        let row = |item: usize| {
            let name = text::fit(&figures::heading(&self.all[item]), usize::from(LIST_WIDTH) - 9);
            theme.span(format!("{name} {:>3}", self.all[item].average()), Role::Plain)
        };
        list.render(row, buffer, theme);
        render_figures(bowler, rest, buffer, theme);
    }

    fn action_at(&self, _: &Model, area: Rect, position: Position) -> Option<Action> {
        self.list(self.areas(area).0)
            .item_at(position)
            .map(|item| Action::Click(Target::Item(item)))
    }
}
