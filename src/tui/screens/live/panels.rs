//! The panels under a game in play. They use the room that is left, and are hidden if there is
//! none.

use ratatui::prelude::*;

use crate::card::{Role, facts};
use crate::series::Entry;
use crate::stats::{self, Figures, Rate};
use crate::text;
use crate::tui::live_card::{CardKind, LiveCard};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Celebration, Chances, Section, Standings, cells};
use crate::wording::practice;

const NARROWEST: u16 = 32;
const GAP: u16 = 6;
/// A list of figures is no wider than this, or its names and figures drift apart.
const WIDEST_LIST: u16 = 44;
/// A heading over one line is not worth drawing.
const LEAST_HEIGHT: u16 = Section::HEIGHT + 2;

pub struct Panels<'a> {
    pub card: &'a LiveCard,
    /// A celebration, which replaces the last panel for a moment.
    pub cheer: Option<Celebration>,
    pub theme: Theme,
}

/// Names on the left, and a figure for each on the right.
type List = Vec<(String, String)>;

impl Widget for Panels<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let has_room = area.height >= LEAST_HEIGHT && area.width >= NARROWEST;
        match self.card.lone_bowler() {
            _ if !has_room => self.render_chances(area, buffer),
            Some(bowler) => self.render_alone(bowler, area, buffer),
            None => self.render_in_company(area, buffer),
        }
    }
}

impl Panels<'_> {
    fn render_in_company(&self, mut area: Rect, buffer: &mut Buffer) {
        let series = self.card.series();
        let for_table = area.width.saturating_sub(GAP + NARROWEST);
        if series.last_index() > 0 && for_table >= NARROWEST {
            let table = Standings::so_far(series);
            if table.least_height() <= area.height {
                let [left, right] = side_by_side(area, table.width(for_table));
                table.render(left, buffer, self.theme);
                area = right;
            }
        }
        match self.cheer.filter(|cheer| cheer.fits(area)) {
            Some(cheer) => cheer.render(area, buffer),
            None if self.card.shows_chances => self.render_chances(area, buffer),
            None => self.render_facts(area, buffer),
        }
    }

    fn render_chances(&self, area: Rect, buffer: &mut Buffer) {
        if self.card.shows_chances && !area.is_empty() {
            Chances::of(self.card.odds()).render(area, buffer, self.theme);
        }
    }

    fn render_facts(&self, area: Rect, buffer: &mut Buffer) {
        let (facts, theme) = (facts::of_game(self.card.round()), self.theme);
        if facts.is_empty() {
            return;
        }
        let inside = Section::named("This game").render(area, buffer, theme);
        for ((entry, words), row) in facts.into_iter().zip(inside.rows()) {
            let name = text::clip(entry.label(), usize::from(row.width) / 2);
            let room = usize::from(row.width) - text::width(&name);
            let words = text::clip(&format!(" {words}"), room);
            Line::from(vec![theme.span(name, Role::Bowler(entry.id())), words.into()])
                .render(row, buffer);
        }
    }

    fn render_alone(&self, bowler: &Entry, area: Rect, buffer: &mut Buffer) {
        let figures = stats::so_far(self.card.series(), bowler.id());
        let tonight = self.tonight(bowler, &figures);
        let [first, second] = if area.width >= 2 * NARROWEST + GAP {
            side_by_side(area, WIDEST_LIST.min((area.width - GAP) / 2))
        } else {
            let rows =
                [Constraint::Length(Section::HEIGHT + cells(tonight.len())), Constraint::Fill(1)];
            area.layout(&Layout::vertical(rows).spacing(1))
        };
        self.render_list("Tonight", tonight, first, buffer);
        match self.cheer.filter(|cheer| cheer.fits(second)) {
            Some(cheer) => cheer.render(second, buffer),
            None if bowler.name().is_some()
                && !self.card.series().has_begun()
                && !self.card.keypad.is_pin_entry()
                && matches!(self.card.kind, CardKind::Solo) =>
            {
                self.render_practice_keys(second, buffer);
            }
            None => self.render_list("Missed", missed(&figures), second, buffer),
        }
    }

    fn render_practice_keys(&self, area: Rect, buffer: &mut Buffer) {
        let keys = [("Enter the pins left", "p"), ("Tag the ball or the oil", "g")];
        let list = keys.map(|(what, key)| (what.to_owned(), key.to_owned())).into();
        self.render_list("Practising?", list, area, buffer);
    }

    fn tonight(&self, bowler: &Entry, figures: &Figures) -> List {
        let rate =
            |rate: Rate| (rate.chances > 0).then(|| format!("{} of {}", rate.made, rate.chances));
        let is_worth_saying = bowler.has_bowled() || self.card.shows_chances;
        let pace = if is_worth_saying { self.card.odds().first() } else { None };
        let average = bowler.person().and_then(|person| self.card.records().recent_average(person));
        let known = [
            ("On pace for", pace.map(|odds| format!("{:.0}", odds.projected))),
            ("Your average", average.map(|average| average.to_string())),
            ("Strikes", rate(figures.strikes)),
            ("Spares", rate(figures.spares)),
            ("Single pins", rate(figures.single_pins)),
        ];
        known.into_iter().filter_map(|(name, figure)| Some((name.to_owned(), figure?))).collect()
    }

    fn render_list(&self, heading: &str, list: List, area: Rect, buffer: &mut Buffer) {
        if list.is_empty() || area.height <= Section::HEIGHT {
            return;
        }
        let area = Rect { width: area.width.min(WIDEST_LIST), ..area };
        let inside = Section::named(heading).render(area, buffer, self.theme);
        for ((name, figure), row) in list.into_iter().zip(inside.rows()) {
            self.theme.span(name, Role::Muted).render(row, buffer);
            self.theme.span(figure, Role::Strong).into_right_aligned_line().render(row, buffer);
        }
    }
}

fn missed(figures: &Figures) -> List {
    let row = |(pins, misses): (bowling::PinSet, u64)| {
        let times = match misses {
            1 => "once".to_owned(),
            2 => "twice".to_owned(),
            _ => format!("{misses} times"),
        };
        (practice::leave_name(pins), times)
    };
    figures.missed_leaves().into_iter().map(row).collect()
}

fn side_by_side(area: Rect, left: u16) -> [Rect; 2] {
    area.layout(&Layout::horizontal([Constraint::Length(left), Constraint::Fill(1)]).spacing(GAP))
}
