//! A league's weekly sheet, for any of its weeks.

use jiff::civil::Date;
use ratatui::prelude::*;

use super::{Effect, Event, PAGE, Screen, Sharing};
use crate::card::table::Tables;
use crate::card::{Role, league_notes, weekly};
use crate::league::{Results, Season};
use crate::store::Document;
use crate::tui::keys::{Action, Context};
use crate::tui::model::Model;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Pages, Title};

pub struct WeeklySheet {
    results: Results,
    nights: Vec<Option<Date>>,
    /// Through the week on show.
    season: Season,
    /// The season's, with the latest notice among the notes.
    tables: Tables,
    pages: Pages,
}

impl WeeklySheet {
    pub fn new(results: Results) -> Self {
        let season = Season::of(results.clone());
        let (nights, tables) = (season.nights(), tables_of(&season));
        Self { results, nights, season, tables, pages: Pages::default() }
    }

    /// The latest week has any pre-bowls too, as `bowling standings` has.
    fn through(&self, night: Option<Date>) -> Season {
        let results = self.results.clone();
        Season::of(if self.nights.last() == Some(&night) {
            results
        } else {
            results.through(night)
        })
    }

    fn week(&self) -> usize {
        self.season.nights().len()
    }
}

impl Screen for WeeklySheet {
    fn context(&self, _: &Model) -> Context {
        Context::Weekly
    }

    fn update(&mut self, action: Action, _: &mut Model) -> Vec<Effect> {
        self.tables.notes = league_notes::all(&self.season).collect();
        let night = match action {
            Action::Back => return vec![Effect::Close],
            Action::Export => {
                let season = Box::new(self.through(self.season.night()));
                return vec![Sharing::writing(Document::Standings(season))];
            }
            Action::Left => self.week().checked_sub(2).and_then(|place| self.nights.get(place)),
            Action::Right => self.nights.get(self.week()),
            _ => {
                self.pages.scroll(action);
                None
            }
        };
        if let Some(&night) = night {
            self.season = self.through(night);
            self.tables = tables_of(&self.season);
        }
        Vec::new()
    }

    fn receive(&mut self, event: Event, _: &mut Model) -> Vec<Effect> {
        if let Event::Notice(notice) = event {
            self.tables.notes =
                league_notes::all(&self.season).chain([notice.to_string()]).collect();
        }
        Vec::new()
    }

    fn title(&self, _: &Model) -> Title {
        Title::new(
            weekly::heading(&self.season),
            format!("{} of {}", self.week(), self.nights.len()),
            Role::Muted,
        )
    }

    fn largest_size(&self, _: &Model) -> Size {
        PAGE
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        self.pages.render_tables(&self.tables, area, buffer, theme);
    }
}

fn tables_of(season: &Season) -> Tables {
    Tables {
        heading: String::new(),
        tables: weekly::tables(season),
        notes: league_notes::all(season).collect(),
    }
}
