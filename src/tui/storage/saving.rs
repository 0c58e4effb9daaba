//! Saving the lanes.

use jiff::civil::DateTime;

use super::Storage;
use crate::store::{DeskFile, SeriesFile, settings, tidying};
use crate::tui::live_card::{LiveCard, SaveState};
use crate::tui::model::{CardId, Model};
use crate::tui::notice::{Notice, Outcome};

impl Storage {
    pub(in crate::tui) fn save_changes(&mut self, model: &mut Model) {
        // If the desk's file has vanished, the lanes' files have probably gone too.
        if self.desk.as_ref().is_some_and(DeskFile::has_vanished) {
            return self.make_sure_of_all(model);
        }
        let mut due = Vec::new();
        for (id, lane) in model.cards() {
            // A desk's lane may not change again for an hour, so a failed save is retried at each
            // key.
            if lane.has_changed() || (self.desk.is_some() && lane.save_failure().is_some()) {
                due.push(id);
            } else if self.has_switched_mode(id, lane) {
                self.remember_mode(id, lane);
            }
        }
        self.save(due, model);
    }

    /// Makes sure that every lane is on the disk, lets go of the files, and tidies the folder.
    pub(in crate::tui) fn close(mut self, model: &mut Model) {
        self.make_sure_of_all(model);
        self.files.clear();
        self.desk = None;
        if self.tidies {
            tidying::tidy(&self.store);
        }
    }

    /// Saves the lane's series so that another can replace it. Refuses if the save fails.
    pub(super) fn leave(&mut self, id: CardId, model: &mut Model) -> Outcome {
        let Some(lane) = model.card(id) else { return Ok(()) };
        if !lane.series().has_begun() && lane.at_desk().is_some() {
            self.discard(id);
            return Ok(());
        }
        if self.needs_saving(id, lane) {
            self.save(vec![id], model);
        }
        match model[id].save_failure() {
            Some(_) => Err(Notice::refusal(
                "The card is not saved, so it must stay open. Quitting prints its scores.",
            )),
            None => Ok(()),
        }
    }

    fn make_sure_of_all(&mut self, model: &mut Model) {
        let due = model.cards().filter(|&(id, lane)| self.needs_saving(id, lane));
        self.save(due.map(|(id, _)| id).collect(), model);
    }

    /// Even an unchanged lane needs saving if its file has been deleted or replaced.
    fn needs_saving(&self, id: CardId, card: &LiveCard) -> bool {
        let is_intact = self.files.get(&id).is_some_and(SeriesFile::is_intact);
        card.has_changed() || card.save_failure().is_some() || !is_intact
    }

    /// Saves these lanes. The desk's record is written before the series, so that a crash cannot
    /// leave a series that the desk does not know of, or a move half made. The record is written
    /// again afterwards, with the new count of games.
    fn save(&mut self, mut lanes: Vec<CardId>, model: &mut Model) {
        for &id in &lanes {
            model.keep_record(id);
        }
        let now = model.clock.local;
        lanes.retain(|&id| self.find_file_for(id, &mut model[id], now).is_some());
        for &id in &lanes {
            self.record_file(id, model);
        }
        self.save_record(model);
        for &id in &lanes {
            self.write(id, &mut model[id]);
            self.record_file(id, model);
        }
        model.count_games();
        self.save_record(model);
    }

    /// Returns the lane's file, first giving a new series its date and its file. Returns `None` if
    /// there is nothing worth saving.
    fn find_file_for(
        &mut self,
        id: CardId,
        card: &mut LiveCard,
        now: DateTime,
    ) -> Option<&SeriesFile> {
        card.mark_as_taken_for_saving();
        let existed = self.files.get(&id).is_some_and(SeriesFile::exists);
        let is_worth_saving = match card.at_desk() {
            // A desk saves a party as soon as it has a name, because the party already has the
            // lane.
            Some(_) => !card.is_free(),
            // Typed names are worth saving. Names from the command line are easily given again.
            None => {
                existed
                    || card.series().has_begun()
                    || !card.is_free() && card.undoable().can_undo()
            }
        };
        if !is_worth_saving {
            card.save_state = SaveState::NothingYet;
            if card.at_desk().is_some() {
                card.set_date(None);
                self.discard(id);
            }
            return None;
        }
        if !existed {
            card.set_date(Some(now));
        }
        Some(self.files.entry(id).or_insert_with(|| self.store.new_file(card.series())))
    }

    fn write(&mut self, id: CardId, card: &mut LiveCard) {
        let Some(file) = self.files.get_mut(&id) else { return };
        let existed = file.exists();
        let old_path = file.path().to_owned();
        if let Err(error) = file.save(card.series()) {
            card.save_state = SaveState::Failed(error.cause_first());
            return;
        }
        card.save_state = SaveState::Saved;
        if card.at_desk().is_some() || self.looked_up.contains(&old_path) {
            self.store.point_away_from(file.path());
        } else {
            self.store.point_at(file.path());
        }
        let path = file.path().to_owned();
        self.remember_mode(id, card);
        if existed && old_path != path {
            let path = path.display();
            card.notice = Some(Notice::news(format!(
                "Something else changed the file, so this series is now in {path}."
            )));
        }
    }

    fn has_switched_mode(&self, id: CardId, card: &LiveCard) -> bool {
        self.files.get(&id).filter(|file| file.exists()).is_some_and(|file| {
            self.pin_entry_use.was_left_on_in(file.path()) != card.keypad.is_pin_entry()
        })
    }

    fn remember_mode(&mut self, id: CardId, card: &LiveCard) {
        let Some(file) = self.path_of(id) else { return };
        let (round, is_on) = (card.series().current(), card.keypad.is_pin_entry());
        let before = self.pin_entry_use.clone();
        self.pin_entry_use.note(&file, round, is_on);
        if self.pin_entry_use != before {
            // Ignore a failure. If the folder cannot be written, saving the series reports that.
            settings::remember(&self.store, |settings| {
                settings.pin_entry.note(&file, round, is_on);
            })
            .ok();
        }
    }

    fn discard(&mut self, id: CardId) {
        if let Some(file) = self.files.remove(&id) {
            file.discard();
        }
    }
}
