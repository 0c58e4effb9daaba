//! Where each part of the live card goes.

use ratatui::layout::Rect;

use super::panel::{Body, Panel};
use crate::card::{Card, Role};
use crate::tui::lane::Lane;
use crate::tui::notice::Notice;
use crate::tui::widgets::{Carve, Deck, Scorecard, cells};

/// One bowler between two borders.
const LEAST_CARD: u16 = 4;

/// From the top down. Any of them may be empty.
pub struct Areas<'a> {
    pub title: Rect,
    pub card: Rect,
    pub scorecard: Scorecard<'a>,
    pub notice: Rect,
    pub prompt: Rect,
    pub body: Rect,
    pub warning: Rect,
}

pub fn notice(lane: &Lane, panel: &Panel<'_>) -> Option<Notice> {
    lane.notice.clone().or_else(|| panel.guidance.map(Notice::news))
}

pub fn warning(lane: &Lane) -> Option<Notice> {
    let why = lane.save_failure()?;
    Some(Notice::new(format!("! Not saved, and trying again at each change. {why}"), Role::Error))
}

impl<'a> Areas<'a> {
    pub fn of(mut area: Rect, lane: &'a Lane, panel: &Panel<'a>) -> Self {
        let title = area.take_top(1);
        let warning_height =
            warning(lane).map_or(0, |text| text.height(area.width, area.height / 10));
        let warning = area.take_bottom(warning_height);

        let (prompt, notice) = (panel.prompt.text(area.width), notice(lane, panel));
        let most_prompt = if area.height < 16 { 2 } else { 3 };
        let prompt_height = |width| prompt.height(width, most_prompt);
        let notice_height = |width| notice.as_ref().map_or(1, |notice| notice.height(width, 3));
        let least_body = match &panel.body {
            Body::Form { rows, .. } => cells(rows.len()),
            _ if lane.keypad.is_pin_entry() => Deck::LEAST_HEIGHT,
            _ => 0,
        };
        let room = area
            .height
            .saturating_sub(prompt_height(area.width) + notice_height(area.width) + least_body);
        let scorecard =
            Scorecard::new(Card::of(lane.series(), lane.game(), panel.focus), area.width, room);

        let mut area = scorecard.columns(area);
        Self {
            title: scorecard.columns(title),
            card: area.take_top(if room < LEAST_CARD { 0 } else { scorecard.height() }),
            notice: area.take_top(notice_height(area.width)),
            prompt: area.take_top(prompt_height(area.width)),
            body: area,
            warning,
            scorecard,
        }
    }
}
