//! Where each part of a broadcast goes.

use ratatui::layout::{Constraint, Layout, Rect, Size};

use crate::card::Card;
use crate::odds::Odds;
use crate::tui::widgets::{Chart, Focus, LanePicture, Scorecard, Section};

const LEAST_CHART: u16 = Section::HEIGHT + Chart::LEAST_HEIGHT + 1;
const TALLEST_CHART: u16 = 14;
/// One row for the commentary, and one for a remark under it.
const SENTENCES: u16 = 2;
/// In a window narrower than this, a sentence may take two rows.
const WIDE: u16 = 72;

/// The parts of a broadcast, from the top down. The lane's and the chart's areas may be empty.
pub struct Areas<'a> {
    pub scorecard: Scorecard<'a>,
    pub card: Rect,
    pub lane: Rect,
    pub sentences: Rect,
    pub chart: Rect,
    pub timeline: Rect,
}

/// The heights of the parts that share the window with the card.
#[derive(Clone, Copy)]
struct Company {
    lane: u16,
    chart: u16,
    sentences: u16,
}

impl<'a> Areas<'a> {
    /// Fits the parts into `area`. The card drops its boxes to make room for the chart, and its
    /// rules and totals to make room for the lane. `chances` go on the card if there is no chart.
    pub fn of(
        area: Rect,
        card: impl Fn() -> Card<'a>,
        focus: Focus<'a>,
        chances: &'a [Odds],
    ) -> Self {
        let sentences = if area.width < WIDE { 2 * SENTENCES } else { SENTENCES };
        let [tallest, tall, usual, least] = LanePicture::HEIGHTS;
        let with = |lane: u16, chart, sentences| {
            let company = Company { lane, chart, sentences };
            let room = Size::new(area.width, area.height.saturating_sub(company.height()));
            let chances = if chart == 0 { chances } else { &[] };
            let scorecard = Scorecard::with_chances(card(), focus, room, chances);
            let shows_everyone = room.height >= Scorecard::least_height(card().round);
            let is_wide_enough = match lane {
                0 => true,
                _ if lane == least => area.width >= LanePicture::LEAST_WIDTH,
                _ => LanePicture::has_front(Size::new(scorecard.columns(area).width, lane)),
            };
            (shows_everyone && is_wide_enough).then_some((scorecard, company))
        };
        let with_boxes =
            |lane| with(lane, LEAST_CHART, sentences).filter(|(card, _)| card.has_boxes());
        let with_rules =
            |lane, chart| with(lane, chart, sentences).filter(|(card, _)| card.has_rules());
        let (scorecard, company) = ([tallest, tall, usual].into_iter().find_map(with_boxes))
            .or_else(|| with_rules(usual, LEAST_CHART))
            .or_else(|| with_rules(usual, 0))
            .or_else(|| with_rules(least, LEAST_CHART))
            .or_else(|| with(least, 0, sentences / 2))
            .or_else(|| with_rules(0, LEAST_CHART))
            .or_else(|| with(0, 0, sentences))
            .unwrap_or_else(|| {
                let company = Company { lane: 0, chart: 0, sentences: sentences / 2 };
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
                Constraint::Length(company.lane),
                Constraint::Length(sentences),
                Constraint::Fill(1),
                Constraint::Length(chart),
                Constraint::Length(1),
            ]));
        Self { scorecard, card, lane, sentences, chart, timeline }
    }
}

impl Company {
    /// The total height of these parts and the timeline's row.
    fn height(self) -> u16 {
        self.lane + self.chart + self.sentences + 1
    }
}
