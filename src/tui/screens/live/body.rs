//! The part of the live card that lies between its messages and its buttons.

use ratatui::prelude::*;

use super::offers::Offers;
use super::panels::Panels;
use super::race;
use crate::series::{BowlerId, MatchScore, Round};
use crate::tui::keys::{Action, Context, Target};
use crate::tui::live_card::LiveCard;
use crate::tui::theme::Theme;
use crate::tui::widgets::{
    Celebration, Chances, Deck, FormRow, MARGIN, MatchTable, Menu, PagedList, Section, Standings,
    cells, form_lines,
};
use bowling::Rack;

pub enum Body<'a> {
    Nothing,
    /// The panels that show how the game and the night stand. Any that do not fit are left out.
    Panels(&'a LiveCard),
    /// The pins to pick, with the panels beside them.
    Pins(Deck, &'a LiveCard),
    /// A menu that lists the keys of a context.
    Menu(Context),
    Form {
        name: &'static str,
        rows: Vec<FormRow<'a>>,
        cursor: usize,
    },
    Offers(Offers<'a>),
    Choices {
        rows: Vec<String>,
        cursor: usize,
    },
    /// The night's standings, with a chart of this game under them if there is room.
    Standings(Standings, &'a Round),
    Match(MatchTable<'a>),
}

impl<'a> Body<'a> {
    /// What to show under the card: the pins to pick during pin entry, and otherwise the match's table
    /// or the panels.
    pub fn for_ball(bowler: BowlerId, rack: Option<Rack>, card: &'a LiveCard) -> Self {
        match card.keypad.picked().zip(rack) {
            Some((picked, rack)) => Self::Pins(Deck { rack, picked, bowler }, card),
            None => Self::of_match(card).unwrap_or(Self::Panels(card)),
        }
    }

    /// The match's table, if the series is a match. The table shows each side's chance of winning
    /// until the match is decided.
    pub fn of_match(card: &'a LiveCard) -> Option<Self> {
        let score = MatchScore::of(card.series())?;
        let is_open = score.awaits(card.round()) && !card.shows_earlier_game();
        Some(Self::Match(MatchTable { chances: if is_open { card.odds() } else { &[] }, score }))
    }

    /// How many rows the body must have, even if the card then cannot show every bowler.
    pub fn needed_rows(&self) -> u16 {
        match self {
            Self::Pins(..) => Deck::LEAST_HEIGHT,
            Self::Form { rows, .. } => cells(rows.len()),
            Self::Choices { rows, .. } => cells(rows.len()),
            Self::Panels(card) => card.shows_chances.into(),
            Self::Offers(offers) => offers.needed_rows(),
            Self::Nothing | Self::Menu(_) | Self::Standings(..) | Self::Match(_) => 0,
        }
    }

    /// How many rows the body would like. The card drops its boxes and lines to make this room.
    pub fn wanted_rows(&self, width: u16) -> u16 {
        match self {
            &Self::Menu(context) => menu(context, width.saturating_sub(2 * MARGIN)).height(),
            Self::Form { .. } => self.needed_rows() + Section::HEIGHT,
            Self::Panels(card) if card.shows_chances => {
                Chances::of(card.odds()).rows_in_a_strip(width)
            }
            Self::Standings(standings, _) => {
                standings.least_height_in(width.saturating_sub(2 * MARGIN))
            }
            Self::Match(_) => MatchTable::HEIGHT,
            _ => self.needed_rows(),
        }
    }

    pub fn action_at(&self, area: Rect, position: Position) -> Option<Action> {
        match self {
            Self::Pins(..) => {
                Deck::pin_at(area, position).map(|pin| Action::Click(Target::Pin(pin)))
            }
            &Self::Menu(context) => menu_in(context, area)?.action_at(area, position),
            Self::Form { rows, .. } => {
                let mut lines = fields_in(area, rows.len()).rows().take(rows.len());
                lines
                    .position(|line| line.contains(position))
                    .map(|item| Action::Click(Target::Item(item)))
            }
            &Self::Choices { ref rows, cursor } => {
                let item = PagedList { length: rows.len(), cursor, area }.item_at(position)?;
                Some(Action::Click(Target::Item(item)))
            }
            Self::Offers(offers) => offers.action_at(area, position),
            Self::Nothing | Self::Panels(_) | Self::Standings(..) | Self::Match(_) => None,
        }
    }

    pub fn render(
        &self,
        cheer: Option<Celebration>,
        area: Rect,
        buffer: &mut Buffer,
        theme: Theme,
    ) {
        match self {
            Self::Nothing => {}
            Self::Panels(card) => Panels { card, cheer, theme }.render(area, buffer),
            Self::Pins(deck, card) => {
                let columns = [Constraint::Length(Deck::width(area)), Constraint::Fill(1)];
                let [_, beside] = area.layout(&Layout::horizontal(columns).spacing(5 * MARGIN));
                deck.render(area, buffer, theme);
                Panels { card, cheer, theme }.render(beside, buffer);
            }
            &Self::Menu(context) => {
                if let Some(menu) = menu_in(context, area) {
                    Text::from(menu.lines(theme)).render(area, buffer);
                }
            }
            Self::Form { name, rows, cursor } => {
                let fields = fields_in(area, rows.len());
                if fields != area {
                    Section::named(name).render(area, buffer, theme);
                }
                Text::from(form_lines(rows, *cursor, fields.width, theme)).render(fields, buffer);
            }
            &Self::Choices { ref rows, cursor } => {
                let row = |item: usize| format!(" {}", rows[item]).into();
                PagedList { length: rows.len(), cursor, area }.render(row, buffer, theme);
            }
            Self::Offers(offers) => offers.render(area, buffer, theme),
            Self::Match(table) => table.render(area, buffer, theme),
            Self::Standings(standings, round) => {
                standings.render(area, buffer, theme);
                let [_, below] = area.layout(&Layout::vertical([
                    Constraint::Length(standings.height()),
                    Constraint::Fill(1),
                ]));
                match cheer.filter(|cheer| cheer.fits(below)) {
                    Some(cheer) => cheer.render(below, buffer),
                    None => race::render(round, below, buffer, theme),
                }
            }
        }
    }
}

fn menu(context: Context, width: u16) -> Menu {
    Menu::new(context, width, Menu::is_choice)
}

/// The menu, if all of it fits. Half of a menu would mislead, and the footer has its keys too.
fn menu_in(context: Context, area: Rect) -> Option<Menu> {
    Some(menu(context, area.width)).filter(|menu| menu.height() <= area.height)
}

/// A form does without its heading in a window that is too small for both.
fn fields_in(area: Rect, fields: usize) -> Rect {
    if area.height > cells(fields) { Section::inside(area) } else { area }
}
