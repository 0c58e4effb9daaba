//! What plays while nobody is at the keys: simulated games and, if they are wanted, the house's
//! records and its best games between them.

use std::time::Duration;

use ratatui::prelude::*;

use super::assets;
use super::programme::{Programme, Scene};
use crate::card::Role;
use crate::stats::{HighGame, HouseRecords};
use crate::tui::model::Model;
use crate::tui::screens::broadcast::{Broadcast, Extras};
use crate::tui::screens::{Effect, Job};
use crate::tui::theme::Theme;
use crate::tui::widgets::{HighGames, Title};

const TIME_FOR_RECORDS: Duration = Duration::from_secs(15);
/// Narrower than this, the three lists are above one another.
const SIDE_BY_SIDE: u16 = 72;

pub struct Show {
    programme: Programme,
    speed: f64,
    title: String,
    is_simulated: bool,
    broadcast: Broadcast,
    /// `None` unless they are wanted, and until there is a game in them.
    house: Option<HouseRecords>,
    /// The records are on the screen until then.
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

    /// The first to come go straight on the screen.
    pub fn todays_leaders(&self) -> &[HighGame] {
        self.house.as_ref().map_or(&[], |house| &house.today)
    }

    pub fn set_house(&mut self, house: HouseRecords, now: Duration) {
        let is_first = self.house.is_none();
        self.house = Some(house).filter(|house| !house.ever.is_empty());
        if is_first || self.house.is_none() {
            self.show_records(now);
        }
    }

    /// Carries on after a break.
    pub fn resume(&mut self, now: Duration) {
        self.records_until = None;
        self.broadcast.play(now);
    }

    pub fn show_records(&mut self, now: Duration) {
        self.records_until =
            self.house.as_ref().map(|_| now + TIME_FOR_RECORDS.div_f64(self.speed));
    }

    /// Between games it asks for the records afresh. Without storage, no answer comes.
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
        has_ended.then(|| Effect::Job(Job::HouseRecords(model.date.date())))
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

    pub fn render(&self, model: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        if self.records_until.is_some()
            && let Some(house) = &self.house
        {
            return render_records(house, area, buffer, theme);
        }
        let extras = Extras {
            state: "Frame".to_owned(),
            lesson: Some(assets::lesson(self.broadcast.round())),
            notice: None,
        };
        self.broadcast.render(extras, model, area, buffer, theme);
    }

    /// Simulated games and the house's own take turns.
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
    let places = Layout::new(direction, lists.iter().map(|_| Constraint::Fill(1))).split(area);
    for ((name, games, date_format), &place) in lists.into_iter().zip(places.iter()) {
        HighGames { name, games, date_format, theme }.render(place, buffer);
    }
}
