//! The day's sheet or the leaderboard, at the desk.

use ratatui::prelude::*;

use crate::card::Role;
use crate::evening::DaySheet;
use crate::stats::Leaderboard;
use crate::store::{DayGames, Document};
use crate::tui::keys::{Action, Context};
use crate::tui::model::Model;
use crate::tui::screens::{Effect, Event, Job, PAGE, Screen, Sharing};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Pages, Title};
use crate::wording::evening;
use crate::wording::table::Tables;

pub struct Report {
    /// The name used for the file when the report is exported.
    name: &'static str,
    /// `None` until today's series have been read.
    tables: Option<Tables>,
    pages: Pages,
}

impl Report {
    pub fn day_sheet(sheet: &DaySheet) -> Self {
        Self { name: "day", tables: Some(evening::day_sheet(sheet)), pages: Pages::default() }
    }

    pub fn leaderboard() -> Self {
        Self { name: "leaderboard", tables: None, pages: Pages::default() }
    }
}

impl Screen for Report {
    fn context(&self, _: &Model) -> Context {
        Context::Report
    }

    fn update(&mut self, action: Action, _: &mut Model) -> Vec<Effect> {
        match (action, &self.tables) {
            (Action::Back, _) => vec![Effect::Close],
            (Action::Export, Some(tables)) => {
                vec![Sharing::writing(Document::Tables {
                    name: self.name.to_owned(),
                    tables: tables.clone(),
                })]
            }
            _ if self.pages.scroll(action) => Vec::new(),
            // Any other key closes the report. If the key is a ball, it is scored on the selected
            // lane.
            _ => vec![Effect::Close, Effect::PassKeyOn(Action::is_ball)],
        }
    }

    fn receive(&mut self, event: Event, model: &mut Model) -> Vec<Effect> {
        match event {
            Event::Opened if self.tables.is_none() => {
                return vec![Effect::Job(Job::GamesOn(model.clock.day()))];
            }
            Event::DayGames(DayGames { games, damaged }) => {
                let board = evening::leaderboard(&Leaderboard::of(games), Some(model.clock.day()));
                let tables = self.tables.insert(board);
                tables.notes.extend(damaged.iter().map(|listed| {
                    format!("{} cannot be read, and is left out.", listed.file_name())
                }));
            }
            Event::Notice(notice) => {
                let empty = || evening::leaderboard(&Leaderboard::default(), None);
                self.tables.get_or_insert_with(empty).notes.push(notice.to_string());
            }
            _ => {}
        }
        Vec::new()
    }

    fn title(&self, _: &Model) -> Title {
        Title::new(
            self.tables.as_ref().map_or("Leaderboard", |tables| &tables.heading),
            "",
            Role::Muted,
        )
    }

    fn largest_size(&self, _: &Model) -> Size {
        PAGE
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        if let Some(tables) = &self.tables {
            self.pages.render_tables(tables, area, buffer, theme);
        }
    }
}
