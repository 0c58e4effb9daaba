//! The Standings tab: the weekly sheet of any week, and the printing of it.

use jiff::civil::Date;
use ratatui::prelude::*;

use super::{Open, Request, Tab};
use crate::league::{Results, Season, Span, paper, progress};
use crate::store::Document;
use crate::tui::keys::Action;
use crate::tui::screens::{Effect, Sharing};
use crate::tui::theme::Theme;
use crate::tui::widgets::Pages;
use crate::wording::table::Tables;
use crate::wording::{league_notes, weekly};

pub struct Sheet {
    /// The night on show, if it is an earlier one.
    earlier: Option<Date>,
    view: View,
    /// The tables, or `None` until they are drawn. Every score changes them and they are seldom
    /// looked at, so they are made only when needed.
    tables: Option<Tables>,
    pages: Pages,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    CurrentPart,
    Other(Span),
    Final,
}

impl Default for Sheet {
    fn default() -> Self {
        Self { earlier: None, view: View::CurrentPart, tables: None, pages: Pages::default() }
    }
}

impl Sheet {
    pub fn heading(&self, season: &Season) -> String {
        self.tables
            .as_ref()
            .map_or_else(|| weekly::heading(season), |tables| tables.heading.clone())
    }

    pub(super) fn update(&mut self, action: Action, results: &Results, season: &Season) -> Request {
        let nights: Vec<Date> = season.nights().into_iter().flatten().collect();
        let shown = self.earlier.or(nights.last().copied());
        match action {
            Action::Left => {
                self.earlier =
                    nights.iter().copied().rfind(|&night| Some(night) < shown).or(self.earlier);
            }
            Action::Right => {
                self.earlier = nights
                    .iter()
                    .copied()
                    .find(|&night| Some(night) > shown)
                    .filter(|night| Some(night) != nights.last());
            }
            Action::NextPart => {
                self.view = match self.view {
                    View::Other(Span::Season) => View::CurrentPart,
                    View::Other(Span::Part(part)) if part < season.league.parts.count() => {
                        View::Other(Span::Part(part + 1))
                    }
                    View::Other(Span::Part(_)) => View::Other(Span::Season),
                    View::CurrentPart | View::Final => View::Other(Span::Part(1)),
                };
            }
            Action::FinalSheet => {
                self.view = if self.view == View::Final { View::CurrentPart } else { View::Final }
            }
            _ => {
                self.pages.scroll(action);
                return Request::Nothing;
            }
        }
        self.tables = Some(self.tables_of(&self.season_shown(results)));
        Request::Nothing
    }

    pub fn render(&mut self, season: &Season, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let tables = self.tables.take().unwrap_or_else(|| self.tables_of(season));
        self.pages.render_tables(self.tables.insert(tables), area, buffer, theme);
    }

    fn season_shown(&self, results: &Results) -> Season {
        Season::of(
            self.earlier
                .into_iter()
                .fold(results.clone(), |results, night| results.through(Some(night))),
        )
    }

    fn tables_of(&self, season: &Season) -> Tables {
        let span = match self.view {
            View::Final => return weekly::final_sheet(season),
            View::CurrentPart => Span::Part(season.current_part()),
            View::Other(span) => span,
        };
        Tables {
            heading: weekly::heading(season),
            tables: weekly::tables(season, span),
            notes: league_notes::all(season).collect(),
        }
    }
}

/// Writes the weekly sheet with the next week's blank score sheets, or the final sheet if that
/// is on show.
pub(super) fn print(open: &Open, tab: Tab) -> Effect {
    let season = open.sheet.season_shown(&open.results);
    if tab == Tab::Standings && open.sheet.view == View::Final {
        return Sharing::writing(Document::Tables {
            name: "final-averages".to_owned(),
            tables: weekly::final_sheet(&season),
        });
    }
    let mut blank_sheets = Vec::new();
    if let Some(week) = season.week_after(season.night()).filter(|_| open.saved.is_some()) {
        for booking in progress::bookings(&season, week)
            .iter()
            .filter(|booking| !progress::has_begun(&season, week, booking))
        {
            blank_sheets.extend(paper::blank_card(&season, week, booking));
        }
    }
    Sharing::writing(Document::WeeklySheets(Box::new(season), blank_sheets))
}
