//! Where each part of the live card goes, for painting and for clicks alike.

use bowling::Rack;
use ratatui::layout::{Position, Rect};

use super::panel::{Body, Panel};
use crate::card::{Card, Role, needs};
use crate::tui::keys::{Action, Context, Target};
use crate::tui::lane::{Lane, SaveState};
use crate::tui::notice::Notice;
use crate::tui::widgets::{
    Big, Buttons, Carve, Chances, Deck, Framed, Headline, Menu, Scorecard, cells,
};

/// One bowler between two borders.
const LEAST_CARD: u16 = 4;
const LEAST_STAGE: u16 = Headline::FRAMED_HEIGHT;
const LEAST_HEADLINE: u16 = 20;
const TALLEST_STAGE: u16 = 36;

/// Any of them may be empty.
pub struct Areas<'a> {
    pub whole: Rect,
    pub card: Rect,
    pub scorecard: Scorecard<'a>,
    pub notice: Rect,
    pub prompt: Rect,
    pub need: Option<(Notice, Rect)>,
    pub chances: Rect,
    pub deck: Option<(Deck, Rect)>,
    pub headline: Rect,
    /// A menu, a form or the standings.
    pub list: Rect,
    pub buttons: Rect,
    pub warning: Rect,
}

pub fn notice(lane: &Lane, panel: &Panel<'_>) -> Option<Notice> {
    // The box for names has the message inside it.
    if panel.names.is_some() {
        return None;
    }
    lane.notice.clone().or_else(|| panel.guidance.as_ref().map(Notice::news))
}

fn need(lane: &Lane, panel: &Panel<'_>, width: u16) -> Option<Notice> {
    if !matches!(panel.body, Body::Stage { .. }) {
        return None;
    }
    needs::sentence(lane.round(), width.saturating_sub(2).into()).map(Notice::alert)
}

pub fn warning(lane: &Lane) -> Option<Notice> {
    let why = lane.save_failure()?;
    Some(Notice::new(format!("! Not saved, and trying again at each change. {why}"), Role::Error))
}

pub fn menu(context: Context, area: Rect) -> Menu {
    Menu::new(context, Framed::inside(area).width, Menu::is_choice)
}

/// A form does without its frame in a window that is too small for both.
pub fn form_inside(area: Rect, rows: usize) -> Rect {
    if area.height < cells(rows) + Framed::EDGES { area } else { Framed::inside(area) }
}

impl<'a> Areas<'a> {
    pub fn of(whole: Rect, lane: &'a Lane, panel: &Panel<'a>) -> Self {
        let mut area = whole;
        let warning = area
            .take_bottom(warning(lane).map_or(0, |text| text.height(area.width, area.height / 10)));

        let (prompt, notice) = (panel.prompt.text(area.width), notice(lane, panel));
        let prompt_height = |width| prompt.height(width, if whole.height < 15 { 2 } else { 3 });
        let notice_height = |width| notice.as_ref().map_or(1, |notice| notice.height(width, 3));
        let need_height = |width| need(lane, panel, width).map_or(0, |need| need.height(width, 2));
        let messages =
            notice_height(area.width) + prompt_height(area.width) + need_height(area.width);
        let room = area.height.saturating_sub(messages);
        let (least, wanted) = rows_under_card(room, lane, panel);
        let most_height = room.saturating_sub(least);
        // The preferred height allows for short messages, so that a long one seldom reshapes the card.
        let preferred_height = area.height.saturating_sub(2 + wanted);
        let card = Card::of(lane.series(), lane.game(), panel.focus);
        let scorecard = Scorecard::new(card, area.width, preferred_height, most_height);

        let mut area = scorecard.columns(area);
        let mut areas = Self {
            whole,
            card: area.take_top(if most_height < LEAST_CARD { 0 } else { scorecard.height() }),
            notice: area.take_top(notice_height(area.width)),
            prompt: area.take_top(prompt_height(area.width)),
            need: need(lane, panel, area.width).map(|need| {
                let height = need.height(area.width, 2);
                (need, area.take_top(height))
            }),
            chances: Rect::ZERO,
            deck: None,
            headline: Rect::ZERO,
            list: Rect::ZERO,
            buttons: Rect::ZERO,
            warning,
            scorecard,
        };
        areas.place_body(area, lane, panel);
        areas
    }

    pub fn action_at(&self, panel: &Panel<'_>, position: Position) -> Option<Action> {
        if let Some(offer) =
            panel.names.as_ref().and_then(|names| names.offer_at(self.whole, position))
        {
            return offer.map(|item| Action::Click(Target::Item(item)));
        }
        let in_list = match &panel.body {
            &Body::Menu(context) => {
                menu(context, self.list).action_at(Framed::inside(self.list), position)
            }
            Body::Form { rows, .. } => {
                let mut lines = form_inside(self.list, rows.len()).rows().take(rows.len());
                lines
                    .position(|line| line.contains(position))
                    .map(|item| Action::Click(Target::Item(item)))
            }
            _ => None,
        };
        let pin = self.deck.as_ref().and_then(|(deck, area)| deck.pin_at(*area, position));
        let target = pin.map(Target::Pin).or_else(|| self.scorecard.target_at(self.card, position));
        in_list
            .or(target.map(Action::Click))
            .or_else(|| Buttons(&panel.buttons).action_at(self.buttons, position))
    }

    fn place_body(&mut self, mut area: Rect, lane: &Lane, panel: &Panel<'_>) {
        match &panel.body {
            Body::Nothing => {}
            &Body::Menu(context) => {
                let height = menu(context, area).height() + Framed::EDGES;
                if height <= area.height {
                    self.list = area.take_top(height);
                }
            }
            Body::Form { rows, .. } => self.list = area.take_top(cells(rows.len()) + Framed::EDGES),
            Body::Ending { standings, .. } => {
                self.list = area.take_top(standings.height());
                if area.height >= Big::LEAST_HEIGHT {
                    self.headline = area.take_top(TALLEST_STAGE);
                }
            }
            &Body::Stage { rack, .. } => self.place_stage(area, rack, lane, panel),
        }
    }

    fn place_stage(&mut self, mut area: Rect, rack: Option<Rack>, lane: &Lane, panel: &Panel<'_>) {
        let picked = lane.keypad.picked();
        let least = if picked.is_some() { Deck::LEAST_HEIGHT } else { Big::LEAST_HEIGHT };
        let chances = Chances::of(if rack.is_some() { lane.odds() } else { &[] });
        if !chances.is_empty() && picked.is_none() && area.height <= least {
            self.chances = area;
            return;
        }
        let buttons = match area.height.checked_sub(least) {
            _ if !Buttons(&panel.buttons).fit_in(area.width) => 0,
            Some(0) if picked.is_some() => 0,
            Some(0 | 9..) | None if area.height >= Buttons::BOXED_HEIGHT => Buttons::BOXED_HEIGHT,
            _ => 1,
        };
        self.buttons = area.take_bottom(buttons);
        if area.height < least {
            return;
        }
        area = area.take_top(TALLEST_STAGE);
        let for_chances = chances.width(area.height);
        let has_room =
            area.height >= LEAST_STAGE && Deck::width(area.height) + for_chances <= area.width;
        if let Some(rack) = rack
            && (picked.is_some() || has_room)
        {
            self.deck = Some((Deck { rack, picked }, area.take_left(Deck::width(area.height))));
        }
        if chances.is_empty() || area.width >= for_chances + LEAST_HEADLINE {
            self.headline = area.take_left(area.width - for_chances);
        }
        self.chances = area;
    }
}

/// How many of `room` rows the body must have, and how many it would like.
fn rows_under_card(room: u16, lane: &Lane, panel: &Panel<'_>) -> (u16, u16) {
    let usual = if room < 28 { LEAST_STAGE + 1 } else { LEAST_STAGE + 4 };
    match &panel.body {
        Body::Form { rows, .. } => (cells(rows.len()) + Framed::EDGES, usual),
        Body::Ending { standings, .. } => {
            // The card stays in view, at a line for each bowler if it must.
            let round = lane.round();
            let least_card = cells(round.entries().len() + round.teams().len() + 2);
            (
                standings.height().min(room.saturating_sub(least_card)),
                standings.height() + LEAST_STAGE,
            )
        }
        Body::Stage { .. } if lane.keypad.is_pin_entry() => {
            (Deck::LEAST_HEIGHT + if room < 14 { 0 } else { Framed::EDGES }, usual + 1)
        }
        Body::Stage { .. } if lane.save_state == SaveState::Watched => (0, usual),
        Body::Stage { .. } if lane.shows_chances => (if room >= 14 { 3 } else { 1 }, usual),
        _ => (u16::from(room >= 14), usual),
    }
}
