//! Shows a series after storage has put it on a card, with a notice such as "Resumed the series".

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
use crate::tui::storage::{desk, saving};

/// Shows a new series, to be saved in `file` or else in the data folder.
pub fn start(app: &mut App, storage: &mut Storage, series: Series, file: Option<SeriesFile>) {
    let card_id = storage.seat(CardId::FIRST, series, file, &mut app.model);
    app.show_card(card_id);
}

pub fn resume(app: &mut App, storage: &mut Storage, series: Series, file: SeriesFile) {
    let card_id = storage.seat(CardId::FIRST, series, Some(file), &mut app.model);
    show_seated(app, card_id, Seating::Resumed);
}

pub fn resume_match(app: &mut App, storage: &mut Storage, path: &Path) -> Outcome {
    let (card_id, _) = storage.open(CardId::FIRST, path, &mut app.model)?;
    show_seated(app, card_id, Seating::ResumedMatch);
    Ok(())
}

/// Opens the desk. If `lanes` is given, it replaces the desk's saved list of lanes, except that
/// a lane with a party on it is kept.
pub fn open_desk(
    app: &mut App,
    storage: &mut Storage,
    lanes: Option<Lanes>,
) -> Result<(), StoreError> {
    let notice = desk::open_desk(storage, lanes, &mut app.model)?;
    app.show_desk(notice);
    Ok(())
}

/// Closes every lane of an open desk without showing a screen, and releases the desk's files.
pub fn close_house(mut app: App, mut storage: Storage) -> Outcome<DaySheet> {
    let sheet = desk::close_house(&mut storage, &mut app.model);
    saving::close(storage, &mut app.model);
    sheet
}

/// Handles the answer to an effect. The app deals with answers that change which screens are
/// open, and passes the rest to the screen that asked.
pub(super) fn answer(app: &mut App, asker: ScreenId, event: Event) {
    // A file that has been written cannot be taken back, so the letters that asked for it can no
    // longer be undone as a word.
    if matches!(event, Event::Exported(_)) {
        app.end_word();
    }
    match event {
        Event::Seated(card_id, how) => show_seated(app, card_id, how),
        Event::DeskOpened(notice) => app.show_desk(notice),
        Event::NightStarted { card_ids, week, refusals } => {
            for &card_id in card_ids.iter().rev() {
                app.show_card(card_id);
            }
            let cards = text::count(card_ids.len(), "card");
            app.notify(match refusals[..] {
                [] => Notice::news(format!("Week {week} is on the lanes: {cards}.")),
                _ => Notice::refusal(format!("Started {cards}. {}", refusals.join(" "))),
            });
        }
        Event::Exported(outcome) if !app.is_open(asker) => {
            app.notify(Sharing::news_of(outcome));
        }
        event => app.send(asker, event),
    }
}

fn show_seated(app: &mut App, card_id: CardId, how: Seating) {
    app.show_card(card_id);
    let news = match how {
        Seating::New | Seating::Resumed
            if app.model[card_id].series().occasion().tournament().is_some() =>
        {
            "This card counts for the tournament. Ctrl-T goes back to it."
        }
        Seating::New => "A new series. Earlier ones are in the history: press h.",
        Seating::NewMatch => {
            "Someone missing? Press b for a substitute or a blind. P prints a sheet."
        }
        Seating::Resumed => &resumed(app.model[card_id].series()),
        Seating::ResumedMatch => "This match has scores already, so this is its card.",
        Seating::Reopened => "Reopened, with its scores and its time.",
        Seating::AlreadyThere => return,
    };
    app.notify(Notice::news(news));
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
