//! Saving the cards.

use jiff::civil::DateTime;

use super::Storage;
use crate::evening::Visit;
use crate::store::{DeskFile, SeriesFile, days, settings, tidying};
use crate::tui::live_card::{LiveCard, SaveState};
use crate::tui::model::{CardId, Model, desk_record};
use crate::tui::notice::{Notice, Outcome};

pub(in crate::tui) fn save_changes(storage: &mut Storage, model: &mut Model) {
    // If the desk's file has vanished, the lanes' files have probably gone too.
    if storage.desk.as_ref().is_some_and(DeskFile::has_vanished) {
        return make_sure_of_all(storage, model);
    }
    let mut due = Vec::new();
    for (id, card) in model.cards() {
        // A desk's lane may not change again for an hour, so a failed save is retried at each
        // key.
        if card.has_changed() || (storage.desk.is_some() && card.save_failure().is_some()) {
            due.push(id);
        } else if has_switched_mode(storage, id, card) {
            remember_mode(storage, id, card);
        }
    }
    save(storage, due, model);
}

/// Makes sure that every card is on the disk, lets go of the files, and tidies the folder.
pub(in crate::tui) fn close(mut storage: Storage, model: &mut Model) {
    make_sure_of_all(&mut storage, model);
    storage.files.clear();
    storage.desk = None;
    if storage.tidies {
        tidying::tidy(&storage.store);
    }
}

/// Saves the card's series so that another can replace it. Refuses if the save fails.
pub(super) fn leave(storage: &mut Storage, id: CardId, model: &mut Model) -> Outcome {
    let Some(card) = model.card(id) else { return Ok(()) };
    if !card.series().has_begun() && card.at_desk().is_some() {
        discard(storage, id);
        return Ok(());
    }
    if needs_saving(storage, id, card) {
        save(storage, vec![id], model);
    }
    match model[id].save_failure() {
        Some(_) => Err(Notice::refusal(
            "The card is not saved, so it must stay open. Quitting prints its scores.",
        )),
        None => Ok(()),
    }
}

fn make_sure_of_all(storage: &mut Storage, model: &mut Model) {
    let due = model.cards().filter(|&(id, card)| needs_saving(storage, id, card));
    save(storage, due.map(|(id, _)| id).collect(), model);
}

/// Even an unchanged card needs saving if its file has been deleted or replaced.
fn needs_saving(storage: &Storage, id: CardId, card: &LiveCard) -> bool {
    let is_intact = storage.files.get(&id).is_some_and(SeriesFile::is_intact);
    card.has_changed() || card.save_failure().is_some() || !is_intact
}

/// Saves these cards. The desk's record is written before the series, so that a crash cannot
/// leave a series that the desk does not know of, or a move half made. The record is written
/// again afterwards, with the new count of games.
fn save(storage: &mut Storage, mut card_ids: Vec<CardId>, model: &mut Model) {
    for &id in &card_ids {
        desk_record::update(model, id);
    }
    let now = model.clock.local;
    card_ids.retain(|&id| find_file_for(storage, id, &mut model[id], now).is_some());
    for &id in &card_ids {
        record_file(storage, id, model);
    }
    save_record(storage, model);
    for &id in &card_ids {
        write(storage, id, &mut model[id]);
        record_file(storage, id, model);
    }
    desk_record::count_games(model);
    save_record(storage, model);
}

/// Returns the card's file, first giving a new series its date and its file. Returns `None` if
/// there is nothing worth saving.
fn find_file_for<'a>(
    storage: &'a mut Storage,
    id: CardId,
    card: &mut LiveCard,
    now: DateTime,
) -> Option<&'a SeriesFile> {
    card.mark_as_taken_for_saving();
    let existed = storage.files.get(&id).is_some_and(SeriesFile::exists);
    let is_worth_saving = match card.at_desk() {
        // A desk saves a party as soon as it has a name, because the party already has the
        // lane.
        Some(_) => !card.is_free(),
        // Typed names are worth saving. Names from the command line are easily given again.
        None => {
            existed || card.series().has_begun() || !card.is_free() && card.undoable().can_undo()
        }
    };
    if !is_worth_saving {
        card.save_state = SaveState::NothingYet;
        if card.at_desk().is_some() {
            card.set_date(None);
            discard(storage, id);
        }
        return None;
    }
    if !existed {
        card.set_date(Some(now));
    }
    Some(storage.files.entry(id).or_insert_with(|| storage.store.new_file(card.series())))
}

fn write(storage: &mut Storage, id: CardId, card: &mut LiveCard) {
    let Some(file) = storage.files.get_mut(&id) else { return };
    let existed = file.exists();
    let old_path = file.path().to_owned();
    if let Err(error) = file.save(card.series()) {
        card.save_state = SaveState::Failed(error.cause_first());
        return;
    }
    card.save_state = SaveState::Saved;
    if card.at_desk().is_some() || storage.looked_up.contains(&old_path) {
        storage.store.point_away_from(file.path());
    } else {
        storage.store.point_at(file.path());
    }
    let path = file.path().to_owned();
    remember_mode(storage, id, card);
    if existed && old_path != path {
        let path = path.display();
        card.notice = Some(Notice::news(format!(
            "Something else changed the file, so this series is now in {path}."
        )));
    }
}

fn has_switched_mode(storage: &Storage, id: CardId, card: &LiveCard) -> bool {
    storage.files.get(&id).filter(|file| file.exists()).is_some_and(|file| {
        storage.pin_entry_use.was_left_on_in(file.path()) != card.keypad.is_pin_entry()
    })
}

fn remember_mode(storage: &mut Storage, id: CardId, card: &LiveCard) {
    let Some(file) = storage.path_of(id) else { return };
    let (round, is_on) = (card.series().current(), card.keypad.is_pin_entry());
    let before = storage.pin_entry_use.clone();
    storage.pin_entry_use.note(&file, round, is_on);
    if storage.pin_entry_use != before {
        // Ignore a failure. If the folder cannot be written, saving the series reports that.
        settings::remember(&storage.store, |settings| {
            settings.pin_entry.note(&file, round, is_on);
        })
        .ok();
    }
}

fn discard(storage: &mut Storage, id: CardId) {
    if let Some(file) = storage.files.remove(&id) {
        file.discard();
    }
}

/// Writes the path of a lane's file into the desk's record.
fn record_file(storage: &Storage, id: CardId, model: &mut Model) {
    let file = storage.files.get(&id).map(|file| storage.store.relative(file.path()).to_owned());
    let visit = model[id].number().and_then(|number| model.evening.on_lane_mut(number));
    if let Some(card) = visit.and_then(|visit| visit.cards.last_mut()) {
        card.file = file.or(card.file.take());
    }
}

/// Saves the desk's record. If that fails, a lane whose file is missing from the saved record
/// is marked as not saved, because its party would not be restored after a crash.
pub(super) fn save_record(storage: &mut Storage, model: &mut Model) {
    let Some(file) = &mut storage.desk else { return };
    days::file_away(&storage.store, &mut model.evening, model.clock.day());
    model.put_away.retain(|&series, _| model.evening.has_series(series));
    model.desk_failure = file.save(&model.evening).err().map(|error| error.cause_first());
    let Some(why) = model.desk_failure.clone() else { return };
    for (number, id) in model.desk_lanes() {
        if !model[id].is_free() && file.file_on(number) != model.visit(id).and_then(Visit::file) {
            model[id].save_state = SaveState::Failed(why.clone());
        }
    }
}
