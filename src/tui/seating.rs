//! Shows a series after storage has put it on a lane, with a notice such as "Resumed the series".

use std::path::Path;

use jiff::civil::Time;

use super::app::ScreenId;
use super::model::CardId;
use super::notice::{Notice, Outcome};
use super::screens::{Event, Seating, Sharing};
use super::{App, Storage};
use crate::evening::DaySheet;
use crate::series::{Lanes, Series};
use crate::store::{SeriesFile, StoreError};
use crate::text;

impl App {
    /// Shows a new series, to be saved in `file` or else in the data folder.
    pub fn start(&mut self, storage: &mut Storage, series: Series, file: Option<SeriesFile>) {
        let lane = storage.seat(CardId::FIRST, series, file, &mut self.model);
        self.show_card(lane);
    }

    pub fn resume(&mut self, storage: &mut Storage, series: Series, file: SeriesFile) {
        let lane = storage.seat(CardId::FIRST, series, Some(file), &mut self.model);
        self.show_seated(lane, Seating::Resumed);
    }

    pub fn resume_match(&mut self, storage: &mut Storage, path: &Path) -> Outcome {
        let (lane, _) = storage.open(CardId::FIRST, path, &mut self.model)?;
        self.show_seated(lane, Seating::ResumedMatch);
        Ok(())
    }

    /// Opens the desk. If `lanes` is given, it replaces the desk's saved list of lanes, except that
    /// a lane with a party on it is kept.
    pub fn open_desk(
        &mut self,
        storage: &mut Storage,
        lanes: Option<Lanes>,
    ) -> Result<(), StoreError> {
        let notice = storage.open_desk(lanes, &mut self.model)?;
        self.show_desk(notice);
        Ok(())
    }

    /// Closes every lane of an open desk without showing a screen, and releases the desk's files.
    pub fn close_house(mut self, mut storage: Storage) -> Outcome<DaySheet> {
        let sheet = storage.close_house(&mut self.model);
        storage.close(&mut self.model);
        sheet
    }

    /// Handles the answer to an effect. The app deals with answers that change which screens are
    /// open, and passes the rest to the screen that asked.
    pub(super) fn answer(&mut self, asker: ScreenId, event: Event) {
        // A written file cannot be taken back, so the letters that asked for it must stand.
        if matches!(event, Event::Exported(_)) {
            self.end_word();
        }
        match event {
            Event::Seated(lane, how) => self.show_seated(lane, how),
            Event::DeskOpened(notice) => self.show_desk(notice),
            Event::NightStarted { lanes, week, refusals } => {
                for &lane in lanes.iter().rev() {
                    self.show_card(lane);
                }
                let cards = text::count(lanes.len(), "card");
                self.notify(match refusals[..] {
                    [] => Notice::news(format!("Week {week} is on the lanes: {cards}.")),
                    _ => Notice::refusal(format!("Started {cards}. {}", refusals.join(" "))),
                });
            }
            Event::Exported(outcome) if !self.is_open(asker) => {
                self.notify(Sharing::news_of(outcome));
            }
            event => self.send(asker, event),
        }
    }

    fn show_seated(&mut self, lane: CardId, how: Seating) {
        self.show_card(lane);
        let news = match how {
            Seating::New | Seating::Resumed
                if self.model[lane].series().occasion().tournament().is_some() =>
            {
                "This card counts for the tournament. Ctrl-T goes back to it."
            }
            Seating::New => "A new series. Earlier ones are in the history: press h.",
            Seating::NewMatch => {
                "Someone missing? Press b for a substitute or a blind. P prints a sheet."
            }
            Seating::Resumed => &resumed(self.model[lane].series()),
            Seating::ResumedMatch => "This match has scores already, so this is its card.",
            Seating::Reopened => "Reopened, with its scores and its time.",
            Seating::AlreadyThere => return,
        };
        self.notify(Notice::news(news));
    }
}

fn resumed(series: &Series) -> String {
    let began = match series.date {
        Some(date) if date.time() == Time::MIN => date.strftime(" of %-d %B").to_string(),
        Some(date) => date.strftime(" of %-d %B, %R").to_string(),
        None => String::new(),
    };
    let advice = if !series.has_begun() {
        "For a new one, press n. To add a bowler, press a."
    } else if series.current().is_over() {
        "For a new one, press n twice."
    } else {
        "For a new one, press n."
    };
    format!("Resumed the series{began}. {advice}")
}
