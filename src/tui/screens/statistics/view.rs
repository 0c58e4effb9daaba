//! One bowler at a glance. A panel that would be empty, or has no room, is left out.

use ratatui::prelude::*;

use super::trend_chart;
use crate::card::{Role, deck};
use crate::stats::{Advice, Figures, Trend, Weakness};
use crate::text;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Big, Section, cells, digits};
use crate::wording::figures::{self, Headline};
use crate::wording::practice;

/// A headline has rows for its name, its large digits and a remark.
const HEADLINES_HEIGHT: u16 = Big::HEIGHT + 2;
/// The practice panel has rows for its heading, the pins and their captions.
const PRACTICE_HEIGHT: u16 = Section::HEIGHT + deck::ROWS as u16 + 4;
const AVERAGE_WIDTH: u16 = 30;
const LEAST_HEADLINE: u16 = 11;
const TALLEST_CHART: u16 = 16;
const MOST_TAGS: usize = 4;
const LEAVE_WIDTH: u16 = 18;
const RATE_NAME_WIDTH: usize = 12;
const LEAST_RATES: u16 = 17;
const GAP: u16 = 3;

pub struct Glance<'a> {
    pub bowler: &'a Figures,
    pub theme: Theme,
}

impl Widget for Glance<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (trend, tag_lines) = (Trend::of(self.bowler), self.tag_lines(area.width));
        // The panels claim their rows in order of importance. Each gets a blank row above it if one
        // is spare.
        let mut spare = area.height.saturating_sub(HEADLINES_HEIGHT);
        let mut claim = |least: u16, most: u16| {
            let rows = if least <= spare { most.min(spare) } else { 0 };
            spare -= rows;
            rows
        };
        let practice =
            if self.bowler.has_balls() { claim(PRACTICE_HEIGHT - 3, PRACTICE_HEIGHT) } else { 0 };
        let tags = claim(cells(tag_lines.len()), cells(tag_lines.len()));
        let [over_practice, over_tags] = [practice, tags].map(|rows| claim(1, rows.min(1)));
        let chart =
            if trend.is_some() { claim(trend_chart::LEAST_HEIGHT + 1, TALLEST_CHART) } else { 0 };

        let rows = [
            HEADLINES_HEIGHT,
            chart.min(1),
            chart.saturating_sub(1),
            over_tags,
            tags,
            over_practice,
            practice,
        ];
        let [headlines, _, chart, _, tags, _, practice] = area.layout(&Layout::vertical(rows));
        self.render_headlines(headlines, buffer);
        if let Some(trend) = trend {
            trend_chart::render(&trend, chart, buffer, self.theme);
        }
        Text::from(tag_lines).render(tags, buffer);
        let [rates, advice] = practice.layout(
            &Layout::horizontal([
                Constraint::Fill(1),
                Constraint::Length(advice_width(area.width)),
            ])
            .spacing(GAP),
        );
        self.render_rates(rates, buffer);
        self.render_advice(advice, buffer);
    }
}

/// Three fifths of the width, or enough for two leaves if the rates can spare it.
fn advice_width(whole: u16) -> u16 {
    let wanted = (whole * 3 / 5).max(2 * LEAVE_WIDTH - GAP);
    wanted.min(whole.saturating_sub(LEAST_RATES + GAP))
}

impl Glance<'_> {
    fn render_headlines(&self, area: Rect, buffer: &mut Buffer) {
        // The average gets the widest column, because it has the longest remark.
        let high = Constraint::Length(
            LEAST_HEADLINE.max(area.width.saturating_sub(AVERAGE_WIDTH) / 2).min(area.width / 3),
        );
        let columns = [Constraint::Fill(1), high, high];
        let areas: [Rect; 3] = area.layout(&Layout::horizontal(columns).spacing(1));
        for (Headline { name, figure, remark }, column) in
            figures::headlines(self.bowler).into_iter().zip(areas)
        {
            let mut lines = vec![self.theme.span(name, Role::Muted)];
            lines.extend(digits::lines(figure).map(|line| self.theme.span(line, Role::Accent)));
            lines.push(self.theme.span(text::clip(&remark, column.width.into()), Role::Muted));
            Text::from_iter(lines).render(column, buffer);
        }
    }

    /// A table of the tags that have the most games, followed by a verdict on them if there is one.
    fn tag_lines(&self, width: u16) -> Vec<Line<'static>> {
        let mut table = practice::tags_table(self.bowler);
        if table.rows.is_empty() {
            return Vec::new();
        }
        let note = if table.rows.len() > MOST_TAGS { "→ more" } else { "" };
        table.rows.truncate(MOST_TAGS);
        let mut lines = vec![Section { name: &table.title, note }.line(width, self.theme)];
        let roles = [Role::Muted].into_iter().chain(std::iter::repeat(Role::Plain));
        let rows = table.lines(width.into()).into_iter().zip(roles);
        lines.extend(rows.map(|(line, role)| self.theme.span(line, role).into()));
        if let Some(verdict) = practice::verdicts(self.bowler).first() {
            lines.push(self.theme.span(text::clip(verdict, width.into()), Role::Strong).into());
        }
        lines
    }

    fn render_rates(&self, area: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let inside = Section::named("Rates").render(area, buffer, theme);
        let bar = usize::from(inside.width).saturating_sub(RATE_NAME_WIDTH + " 100%".len());
        for ((name, share), row) in figures::rates(self.bowler).into_iter().zip(inside.rows()) {
            let filled = (share * bar as f64).round() as usize;
            Line::from(vec![
                theme.span(text::fit(name, RATE_NAME_WIDTH), Role::Muted),
                theme.span("━".repeat(filled), Role::Accent),
                theme.span("─".repeat(bar - filled), Role::Border),
                theme.span(format!(" {:>4}", text::percent(share)), Role::Strong),
            ])
            .render(row, buffer);
        }
    }

    fn render_advice(&self, area: Rect, buffer: &mut Buffer) {
        let advice = Advice::of(self.bowler);
        let note = if advice.weaknesses().is_empty() { "" } else { "pins to win back" };
        let inside = Section { name: "Practise these", note }.render(area, buffer, self.theme);
        if let Some(why) = practice::why_no_advice(&advice) {
            let lines = text::wrap(why, inside.width.into()).into_iter();
            Text::from_iter(lines.map(|line| self.theme.span(line, Role::Muted)))
                .render(inside, buffer);
        }
        let columns = vec![
            Constraint::Length(LEAVE_WIDTH - GAP);
            ((inside.width + GAP) / LEAVE_WIDTH).max(1).into()
        ];
        let columns = Layout::horizontal(columns).spacing(GAP).split(inside);
        for (weakness, &column) in advice.weaknesses().iter().zip(columns.iter()) {
            Text::from(self.weakness(weakness)).render(column, buffer);
        }
    }

    fn weakness(&self, weakness: &Weakness) -> Vec<Line<'static>> {
        let pin = |sign: char| {
            self.theme
                .span(sign.to_string(), if sign == deck::UP { Role::Accent } else { Role::Border })
        };
        let mut lines = Vec::from(
            deck::drawing(weakness.leave.pins)
                .map(|row| row.chars().map(pin).collect::<Line<'_>>()),
        );
        let [name, rest @ ..] = practice::captions(weakness);
        lines.push(self.theme.span(name, Role::Strong).into());
        lines.extend(rest.map(|caption| self.theme.span(caption, Role::Muted).into()));
        lines
    }
}
