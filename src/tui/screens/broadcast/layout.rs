//! Where each part of a broadcast goes.

use ratatui::layout::{Constraint, Layout, Rect, Size};

use crate::card::Card;
use crate::odds::Odds;
use crate::tui::widgets::{Chart, Focus, Scale, Scorecard, Section};

const LEAST_CHART: u16 = Section::HEIGHT + Chart::LEAST_HEIGHT + 1;
const TALLEST_CHART: u16 = 14;
/// The commentary, and an aside under it.
const SENTENCES: u16 = 2;
/// In a window that is narrower, a sentence may take two rows.
const WIDE: u16 = 72;

/// From the top down. The lane and the chart may be empty.
pub struct Areas<'a> {
    pub scorecard: Scorecard<'a>,
    pub scale: Scale,
    pub card: Rect,
    pub lane: Rect,
    pub sentences: Rect,
    pub chart: Rect,
    pub timeline: Rect,
}

/// What goes with the card, in rows.
#[derive(Clone, Copy)]
struct Company {
    lane: Option<Scale>,
    chart: u16,
    sentences: u16,
}

impl<'a> Areas<'a> {
    /// The card gives up its boxes for the chart, and its rules and totals for the lane. `chances`
    /// go on the card if there is no chart.
    pub fn of(
        area: Rect,
        card: impl Fn() -> Card<'a>,
        focus: Focus<'a>,
        chances: &'a [Odds],
    ) -> Self {
        let sentences = if area.width < WIDE { 2 * SENTENCES } else { SENTENCES };
        let with = |lane, chart, sentences| {
            let company = Company { lane, chart, sentences };
            let room = Size::new(area.width, area.height.saturating_sub(company.height()));
            let chances = if chart == 0 { chances } else { &[] };
            let scorecard = Scorecard::with_chances(card(), focus, room, chances);
            let shows_everyone = room.height >= Scorecard::least_height(card().round);
            let is_wide_enough = lane.is_none_or(|scale| area.width >= scale.least_width());
            (shows_everyone && is_wide_enough).then_some((scorecard, company))
        };
        let (large, usual) = (Some(Scale::LARGE), Some(Scale::USUAL));
        let (scorecard, company) = with(large, LEAST_CHART, sentences)
            .filter(|(card, _)| card.has_boxes())
            .or_else(|| with(usual, LEAST_CHART, sentences).filter(|(card, _)| card.has_rules()))
            .or_else(|| with(usual, 0, sentences / 2))
            .or_else(|| with(None, LEAST_CHART, sentences).filter(|(card, _)| card.has_rules()))
            .or_else(|| with(None, 0, sentences))
            .unwrap_or_else(|| {
                let company = Company { lane: None, chart: 0, sentences: sentences / 2 };
                let room = Size::new(area.width, area.height - company.height());
                (Scorecard::with_chances(card(), focus, room, chances), company)
            });
        Self::arranged(area, scorecard, company, sentences)
    }

    /// Spare rows go to the sentences, then above the card, and then to the chart.
    fn arranged(
        area: Rect,
        scorecard: Scorecard<'a>,
        company: Company,
        most_sentences: u16,
    ) -> Self {
        let mut spare = area.height.saturating_sub(company.height() + scorecard.height());
        let mut take = |wanted: u16| {
            let rows = wanted.min(spare);
            spare -= rows;
            rows
        };
        let sentences = company.sentences + take(most_sentences - company.sentences);
        let over_card = take(1);
        let chart =
            if company.chart > 0 { company.chart + take(TALLEST_CHART - LEAST_CHART) } else { 0 };
        let [_, card, lane, sentences, _, chart, timeline] =
            scorecard.columns(area).layout(&Layout::vertical([
                Constraint::Length(over_card),
                Constraint::Length(scorecard.height()),
                Constraint::Length(company.lane.map_or(0, Scale::height)),
                Constraint::Length(sentences),
                Constraint::Fill(1),
                Constraint::Length(chart),
                Constraint::Length(1),
            ]));
        let scale = company.lane.unwrap_or(Scale::USUAL);
        Self { scorecard, scale, card, lane, sentences, chart, timeline }
    }
}

impl Company {
    /// With the timeline.
    fn height(self) -> u16 {
        self.lane.map_or(0, Scale::height) + self.chart + self.sentences + 1
    }
}
