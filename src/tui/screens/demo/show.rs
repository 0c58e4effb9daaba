//! What plays while nobody is at the keys: simulated games, with the house's records and replays of
//! its best games in between.

use std::time::Duration;

use ratatui::prelude::*;

use super::assets;
use super::programme::{Programme, Scene};
use crate::card::Role;
use crate::series::Name;
use crate::stats::{HighGame, HouseRecords};
use crate::tui::model::Model;
use crate::tui::screens::broadcast::{Broadcast, Extras, view};
use crate::tui::screens::{Effect, Job};
use crate::tui::theme::Theme;
use crate::tui::widgets::{HighGames, TakeStrips, Title, within_margins};
use crate::wording::summary;

const LEAST_WITH_TICKER: u16 = 16;
const TIME_FOR_RECORDS: Duration = Duration::from_secs(15);
/// In a window narrower than this, the three lists of records are stacked.
const SIDE_BY_SIDE: u16 = 72;

pub struct Show {
    programme: Programme,
    speed: f64,
    title: String,
    is_simulated: bool,
    broadcast: Broadcast,
    /// The house's records. This is `None` until they have been read and have a game in them.
    house: Option<HouseRecords>,
    /// While the records are on the screen, the time at which they come down.
    records_until: Option<Duration>,
    replays_shown: usize,
}

impl Show {
    pub fn new(seed: u64, speed: f64) -> Self {
        let mut programme = Programme::new(seed);
        let Scene { title, series, averages } = programme.next_scene();
        Self {
            programme,
            speed,
            title: title.to_owned(),
            is_simulated: true,
            broadcast: Broadcast::new(series, 0, speed, averages),
            house: None,
            records_until: None,
            replays_shown: 0,
        }
    }

    pub fn todays_leaders(&self) -> &[HighGame] {
        self.house.as_ref().map_or(&[], |house| &house.today)
    }

    pub fn set_house(&mut self, house: HouseRecords) {
        self.house = Some(house).filter(|house| !house.ever.is_empty());
        self.records_until = self.records_until.filter(|_| self.house.is_some());
    }

    /// Carries on after a break.
    pub fn resume(&mut self, now: Duration) {
        self.records_until = None;
        self.broadcast.play(now);
    }

    fn show_records(&mut self, now: Duration) {
        self.records_until =
            self.house.as_ref().map(|_| now + TIME_FOR_RECORDS.div_f64(self.speed));
    }

    /// Moves the show on. Between games, it returns a job that reads the house's records again.
    /// Without storage, that job is never answered.
    pub fn advance(&mut self, model: &Model) -> Option<Effect> {
        match self.records_until {
            Some(until) if model.now < until => return None,
            Some(_) => self.resume(model.now),
            None => self.broadcast.advance_to(model.now),
        }
        if self.broadcast.is_playing() {
            return None;
        }
        let has_ended = self.broadcast.is_at_end();
        if has_ended {
            self.start_next_game();
            self.show_records(model.now);
        }
        self.broadcast.play(model.now);
        has_ended.then(|| Effect::Job(Job::HouseRecords(model.clock.day())))
    }

    pub fn wake_at(&self, model: &Model) -> Option<Duration> {
        self.records_until.or_else(|| self.broadcast.wake_at(model))
    }

    pub fn title(&self) -> Title {
        match (self.records_until, self.is_simulated) {
            (Some(_), _) => Title::new("High games of the house", "", Role::Muted),
            (None, true) => Title::new(&self.title, " DEMO, simulated ", Role::Pointer),
            (None, false) => Title::new(&self.title, " REPLAY ", Role::Pointer),
        }
    }

    pub fn render(&self, model: &Model, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
        if self.records_until.is_some()
            && let Some(house) = &self.house
        {
            return render_records(house, area, buffer, theme);
        }
        if let Some(house) = self.house.as_ref().filter(|_| area.height > LEAST_WITH_TICKER) {
            let row = within_margins(area.take_bottom(1));
            // The ticker moves with each ball, so it needs no timer of its own.
            let line = ticker(house, self.broadcast.at().balls, row.width.into());
            theme.span(line, Role::Accent).render(row, buffer);
        }
        let extras = Extras {
            state: "Frame".to_owned(),
            lesson: Some(assets::lesson(self.broadcast.round())),
            notice: None,
        };
        view::render(&self.broadcast, extras, model, area, buffer, theme);
    }

    /// Starts the next game. Simulated games alternate with replays of the house's best.
    fn start_next_game(&mut self) {
        let replays = self.house.iter().flat_map(|house| &house.replays);
        let replay = replays.clone().cycle().nth(self.replays_shown % replays.count().max(1));
        match replay {
            Some((best, series)) if self.is_simulated => {
                let day = series.date.map(|date| date.strftime(", %-d %B %Y").to_string());
                self.title = format!("High game of {best}{}", day.unwrap_or_default());
                self.broadcast = Broadcast::new(series.clone(), 0, self.speed, Vec::new());
                self.is_simulated = false;
                self.replays_shown += 1;
            }
            _ => {
                let Scene { title, series, averages } = self.programme.next_scene();
                self.title = title.to_owned();
                self.broadcast = Broadcast::new(series, 0, self.speed, averages);
                self.is_simulated = true;
            }
        }
    }
}

/// As many of the house's best scores as fit, starting further along at each step.
fn ticker(house: &HouseRecords, step: usize, width: usize) -> String {
    let lists = [("today", &house.today), ("this month", &house.this_month), ("ever", &house.ever)];
    let item = |when: &str, rank: usize, game: &HighGame| {
        let bowler = game.bowler.as_ref().map_or("", Name::as_str);
        format!("{} {when}: {bowler} {}", ["Best", "2nd", "3rd"][rank], game.score)
    };
    let mut items: Vec<String> = lists
        .iter()
        .flat_map(|(when, games)| {
            games.iter().take(3).enumerate().map(|(rank, game)| item(when, rank, game))
        })
        .collect();
    let first = step % items.len().max(1);
    items.rotate_left(first);
    summary::as_many_as_fit(&items, width)
}

fn render_records(house: &HouseRecords, area: Rect, buffer: &mut Buffer, theme: Theme) {
    let lists = [
        ("Today", &house.today, None),
        ("This month", &house.this_month, Some("%-d %b")),
        ("Ever", &house.ever, Some("%b %Y")),
    ];
    let lists: Vec<_> = lists.into_iter().filter(|(_, games, _)| !games.is_empty()).collect();
    let direction =
        if area.width < SIDE_BY_SIDE { Direction::Vertical } else { Direction::Horizontal };
    let area = area.centered_vertically(Constraint::Max(30));
    let list_areas = Layout::new(direction, lists.iter().map(|_| Constraint::Fill(1))).split(area);
    for ((name, games, date_format), &list_area) in lists.into_iter().zip(list_areas.iter()) {
        HighGames { name, games, date_format, theme }.render(list_area, buffer);
    }
}
