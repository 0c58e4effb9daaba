//! Where each part of a broadcast goes.

use ratatui::layout::{Rect, Size};

use crate::card::Card;
use crate::tui::widgets::{Carve, Chances, Chart, Focus, Framed, Scorecard, cells};

const LEAST_LANE: u16 = 4;
/// From here the card may have its small boxes.
const TALL: u16 = 28;
const TALLEST_STAGE: u16 = 34;
const LEAST_CHART: u16 = Chart::LEAST_HEIGHT + Framed::EDGES;
/// From here a caption takes one line, and the lane has the chances beside it.
const WIDE: u16 = 78;

/// Any of them may be empty.
pub struct Areas<'a> {
    pub scorecard: Scorecard<'a>,
    pub card: Rect,
    /// Holds the three that follow, or else the ending.
    pub stage: Rect,
    pub lane: Rect,
    pub chances: Rect,
    pub chart: Rect,
    pub commentary: Rect,
    pub aside: Rect,
}

pub fn timeline(mut whole: Rect) -> Rect {
    whole.take_bottom(1)
}

impl<'a> Areas<'a> {
    pub fn of(whole: Rect, card: Card<'a>, focus: Focus<'a>, chances: &Chances<'_>) -> Self {
        let mut area = whole;
        area.take_bottom(timeline(whole).height);
        let caption = if area.width < WIDE { 2 } else { 1 };
        let room = area.height.saturating_sub(2 * caption);
        let preferred_height = room.saturating_sub((chances.height() + LEAST_CHART).max(room / 2));
        let most_height = most_for_card(&card, room, chances).max(preferred_height);
        let scorecard = Scorecard::new(card, focus, Size::new(area.width, most_height));
        let card = area.take_top(scorecard.height());
        let stage = area.take_top(area.height.saturating_sub(2 * caption).min(TALLEST_STAGE));
        let mut areas = Self {
            scorecard,
            card,
            stage,
            lane: Rect::ZERO,
            chances: Rect::ZERO,
            chart: Rect::ZERO,
            commentary: area.take_top(caption),
            aside: area.take_top(caption),
        };
        areas.divide_stage(chances);
        areas
    }

    fn divide_stage(&mut self, chances: &Chances<'_>) {
        let mut stage = self.stage;
        let beside_lane = [chances.height(), chances.rows()];
        let bars = beside_lane.into_iter().find(|bars| bars + LEAST_LANE <= stage.height);
        match bars {
            _ if stage.height < LEAST_LANE => self.chances = stage,
            _ if stage.width < WIDE => {
                self.chances = stage.take_bottom(bars.unwrap_or(1));
                self.lane = stage;
            }
            Some(bars) if stage.height >= bars + 3 * LEAST_CHART / 2 => {
                self.lane = stage.take_left(stage.width / 2);
                self.chances = stage.take_top(bars);
                self.chart = stage;
            }
            Some(bars) if stage.height >= LEAST_CHART => {
                self.lane = stage.take_left(stage.width / 2);
                self.chances = self.lane.take_bottom(bars);
                self.chart = stage;
            }
            _ if stage.height >= LEAST_CHART && stage.width >= 3 * WIDE / 2 => {
                self.lane = stage.take_left(stage.width / 4);
                self.chances = stage.take_left(chances.width(stage.height).min(stage.width / 2));
                self.chart = stage;
            }
            _ => {
                self.lane = stage.take_left(stage.width * 3 / 8);
                self.chances = stage;
            }
        }
    }
}

/// Everyone gets a line of the card, and running totals if that leaves room for the rest.
fn most_for_card(card: &Card<'_>, room: u16, chances: &Chances<'_>) -> u16 {
    let bowlers = cells(card.round.entries().len());
    let one_line = Scorecard::least_height(card.round);
    let two_lines = one_line.saturating_add(bowlers - 1);
    let spare = room.saturating_sub(LEAST_CHART.max(chances.rows().saturating_add(LEAST_LANE)));
    if room >= TALL {
        (room * 2 / 3).min(spare).max(one_line).min(room - LEAST_CHART)
    } else if two_lines <= spare {
        two_lines
    } else {
        one_line.min(if room >= 3 * LEAST_LANE { room - LEAST_LANE } else { room })
    }
}
