//! A desk's lanes: bringing them back, saving their record, closing and reopening them.

use std::path::{Path, PathBuf};

use super::{Storage, saving};
use crate::evening::{DaySheet, Evening, Visit};
use crate::series::{LaneNumber, Lanes, Series};
use crate::store::{self, SeriesFile, Settings, StoreError, days, desk, settings};
use crate::tui::live_card::{AtDesk, CardKind, LiveCard, SaveState};
use crate::tui::model::{CardId, Model, desk_record};
use crate::tui::notice::{Notice, Outcome};

/// Restores the desk as it was left, and returns any notice for the user. If `lanes` is given,
/// it replaces the saved list of lanes, except that a lane with a party on it is kept.
pub(in crate::tui) fn open_desk(
    storage: &mut Storage,
    lanes: Option<Lanes>,
    model: &mut Model,
) -> Result<Option<Notice>, StoreError> {
    let file = desk::open(&storage.store)?;
    let (evening, notice) = match desk::evening(&storage.store) {
        Ok(Some(evening)) => (evening, None),
        Ok(None) if lanes.is_some() => (Evening::default(), None),
        Ok(None) => {
            let advice =
                "These are lanes 1 to 8. For others, quit and run: bowling desk --lanes 1-12";
            (Evening::default(), Some(Notice::news(advice)))
        }
        Err(error) if lanes.is_some() => {
            let copy = file.keep_damaged()?;
            let advice = format!(
                "{} The lanes start free, and that file is kept in {}.",
                error.cause_first(),
                copy.display()
            );
            (Evening::default(), Some(Notice::refusal(advice)))
        }
        Err(error) => return Err(error),
    };
    model.evening = Evening { lanes: lanes.unwrap_or(evening.lanes), ..evening };
    let settings = settings::read(&storage.store);
    for number in model.evening.all_lanes() {
        bring_back(storage, number, &settings, model);
    }
    let cards = model.evening.visits.iter().flat_map(|visit| &visit.cards);
    let files = cards.filter_map(|card| Some(storage.store.path(card.file.as_ref()?)));
    let put_away = files
        .filter(|path| storage.card_saved_at(path).is_none())
        .flat_map(|path| store::load(&path));
    model.put_away = put_away.map(|series| (series.id, series)).collect();
    storage.give_books_to_all(model);
    desk_record::count_games(model);
    storage.desk = Some(file);
    saving::save_changes(storage, model);
    Ok(notice)
}

/// Replaces the single card with the desk. The card stays if the desk cannot be opened.
pub(super) fn switch_to_desk(storage: &mut Storage, model: &mut Model) -> Outcome<Option<Notice>> {
    saving::leave(storage, CardId::FIRST, model)?;
    let (mut with_desk, files) = (model.without_cards(), std::mem::take(&mut storage.files));
    let notice = open_desk(storage, None, &mut with_desk).inspect_err(|_| storage.files = files)?;
    *model = with_desk;
    Ok(notice)
}

/// Frees a lane. The desk's record is saved first, so that a lane shown as closed cannot be
/// open again after a restart.
pub(super) fn close_lane(storage: &mut Storage, id: CardId, model: &mut Model) -> Outcome {
    if model[id].series().has_begun() {
        saving::leave(storage, id, model)?;
    }
    let (Some(file), Some(number)) = (&mut storage.desk, model[id].number()) else {
        return Ok(());
    };
    let mut evening = model.evening.clone();
    evening.close(number, model.clock);
    file.save(&evening).map_err(|error| {
        let why = error.cause_first();
        Notice::refusal(format!("The lane stays open, since its closing cannot be saved. {why}"))
    })?;
    model.evening = evening;
    saving::leave(storage, id, model)?;
    storage.seat(id, Series::blank(), None, model);
    Ok(())
}

/// Closes every lane and clears the waiting list. Returns the day sheet, which is for an
/// earlier day if the lanes were left open overnight.
pub(in crate::tui) fn close_house(storage: &mut Storage, model: &mut Model) -> Outcome<DaySheet> {
    let day = model.evening.open_visits().map(Visit::day).max().unwrap_or(model.clock.day());
    for (_, id) in model.desk_lanes() {
        if model.visit(id).is_some() {
            close_lane(storage, id, model)?;
        }
    }
    model.evening.waiting.0.clear();
    saving::save_record(storage, model);
    Ok(days::day_sheet(&storage.store, day, model.clock)?)
}

pub(super) fn reopen_lane(storage: &mut Storage, id: CardId, model: &mut Model) -> Outcome {
    let nobody = || Notice::refusal("There is no party to bring back here.");
    let number = model[id].number().ok_or_else(nobody)?;
    let closed = model.evening.last_closed_on(number).ok_or_else(nobody)?;
    let card = closed.cards.last().ok_or_else(nobody)?;
    let path = card.file.as_ref().map(|file| storage.store.path(file));
    if let Some(path) = &path {
        refuse_if_on_desk(storage, path)?;
    }
    // The file is read again, because it may have been corrected elsewhere since.
    let (file, saved) = path.as_deref().map(SeriesFile::open).transpose()?.unzip();
    let unsaved = model.put_away.get(&card.series).filter(|series| !series.has_begun());
    let series = saved.flatten().or(unsaved.cloned()).ok_or_else(nobody)?;
    model.evening.reopen(number, model.clock);
    storage.seat(id, series, file, model);
    Ok(())
}

pub(super) fn refuse_if_on_desk(storage: &Storage, path: &Path) -> Outcome {
    match desk::desk_lane_of(&storage.store, path) {
        Some(lane) => Err(Notice::refusal(format!(
            "This series is on lane {lane} at the desk. Close that lane first."
        ))),
        None => Ok(()),
    }
}

fn bring_back(
    storage: &mut Storage,
    number: LaneNumber,
    settings: &Result<Settings, StoreError>,
    model: &mut Model,
) {
    if let Some(visit) = model.evening.on_lane_mut(number) {
        // The program may have been killed after recording a new series but before saving it.
        let is_saved = |file: &PathBuf| storage.store.path(file).exists();
        visit.cards.pop_if(|card| card.games.end == 0 && !card.file.as_ref().is_some_and(is_saved));
    }
    let visit = model.evening.on_lane(number);
    let opened = visit.map_or(Ok(None), |visit| open_series_of(storage, visit));
    let refusal = opened.as_ref().err().map(|why| {
        Notice::refusal(format!(
            "A ball or a name starts a new series here, and leaves the old file alone. {why}"
        ))
    });
    let (file, series) = opened.ok().flatten().unzip();
    let series = series.unwrap_or_else(Series::blank);
    let mut at_desk = AtDesk::new(number, &series);
    at_desk.is_unread = refusal.is_some();
    at_desk.is_rematch = file.is_some() && visit.is_some_and(Visit::is_in_later_series);
    let mut card = LiveCard::new(series, CardKind::Desk(at_desk));
    card.notice = refusal;
    if file.is_some() {
        card.save_state = SaveState::Saved;
        // The program may have been killed after recording a move to this lane, but before
        // saving the new lane number in the series.
        if card.series().lane().is_none_or(|marked| marked.as_str() != number.to_string()) {
            card.note_change();
        }
    }
    storage.apply_settings(settings, &mut card, file.as_ref());
    let id = model.add(card);
    storage.files.extend(file.map(|file| (id, file)));
    desk_record::update(model, id);
}

/// Opens the visit's current series. Returns `None` if the visit has no file.
fn open_series_of(
    storage: &Storage,
    visit: &Visit,
) -> Result<Option<(SeriesFile, Series)>, String> {
    let Some(path) = visit.file().map(|file| storage.store.path(file)) else { return Ok(None) };
    match SeriesFile::open(&path).map_err(|error| error.to_string())? {
        (file, Some(series)) => Ok(Some((file, series))),
        _ => Err(format!("{} is not there.", path.display())),
    }
}
