//! One bowler's figures at a time.

use ratatui::prelude::*;

use super::{Effect, Screen};
use crate::card::{Role, figures, text};
use crate::stats::Figures;
use crate::tui::keys::{Action, Context};
use crate::tui::model::Model;
use crate::tui::notice::Notice;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Carve, Chart, Message, TitleBar, Trace, cells};

const LIST_WIDTH: u16 = 18;
const TABLE_WIDTH: u16 = 34;
const WIDEST: u16 = 150;

pub struct Statistics {
    all: Vec<Figures>,
    chosen: usize,
}

impl Statistics {
    pub fn new(all: Vec<Figures>) -> Self {
        Self { all, chosen: 0 }
    }

    fn render_list(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let first = (self.chosen + 1).saturating_sub(area.height.into());
        for ((index, bowler), row) in self.all.iter().enumerate().skip(first).zip(area.rows()) {
            let (pointer, role) =
                if index == self.chosen { ('▶', Role::Pointer) } else { (' ', Role::Plain) };
            let name = text::fit(&figures::heading(bowler), usize::from(LIST_WIDTH) - 7);
            theme
                .span(format!("{pointer}{name} {:>3}", bowler.average()), role)
                .render(row, buffer);
        }
    }
}

fn render_figures(bowler: &Figures, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
    let table = figures::table(bowler).map(|(name, value)| {
        Line::from(vec![
            theme.span(format!(" {name:<13}"), Role::Muted),
            theme.span(value, Role::Strong),
        ])
    });
    let mut beside = area.take_top(cells(table.len()));
    let table_width = if beside.width < TABLE_WIDTH + 14 { beside.width } else { TABLE_WIDTH };
    Text::from_iter(table).render(beside.take_left(table_width), buffer);
    theme.span("Commonest leaves", Role::Muted).render(beside.take_top(2), buffer);
    Text::from_iter(figures::leaves(bowler, beside.width.into())).render(beside, buffer);

    area.take_top(1);
    let values = bowler.trend(usize::from(area.width) / 2);
    if area.height >= Chart::LEAST_HEIGHT && values.len() > 1 {
        let (low, high) = figures::extremes(&values);
        let range = [(low / 10.0).floor() * 10.0, (high / 10.0).floor() * 10.0 + 10.0];
        let label = format!("{:.0}", values.last().unwrap_or(&0.0));
        let last_step = values.len() - 1;
        let chart = Chart {
            traces: vec![Trace { label, values }],
            last_step,
            range,
            caption: "scores, oldest to newest",
            theme,
        };
        chart.render(Rect { height: area.height.min(30), ..area }, buffer);
    }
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
            _ => {}
        }
        Vec::new()
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let mut area = area.centered_horizontally(Constraint::Max(WIDEST));
        let Some(bowler) = self.all.get(self.chosen) else {
            return Message { notice: &Notice::news(figures::NO_GAMES), theme }
                .render(area, buffer);
        };
        let (title, place) = (
            format!("Statistics · {}", figures::heading(bowler)),
            format!("{} of {}", self.chosen + 1, self.all.len()),
        );
        TitleBar { title: &title, state: (&place, Role::Muted), theme }
            .render(area.take_top(1), buffer);
        area.take_top(u16::from(area.height > 12));
        if area.width >= LIST_WIDTH + TABLE_WIDTH {
            self.render_list(area.take_left(LIST_WIDTH), buffer, theme);
        }
        render_figures(bowler, area, buffer, theme);
    }
}
