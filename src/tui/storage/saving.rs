//! Saving the lanes.

use jiff::civil::DateTime;

use super::Storage;
use crate::store::SeriesFile;
use crate::tui::lane::{Lane, SaveState};
use crate::tui::model::{LaneId, Model};
use crate::tui::notice::{Notice, Outcome};

impl Storage {
    pub(in crate::tui) fn save_changes(&mut self, model: &mut Model) {
        let (now, is_desk) = (model.date, self.desk.is_some());
        for (id, lane) in model.lanes_mut() {
            // A desk's lane may not change again for an hour.
            if lane.take_changed() || (is_desk && lane.save_failure().is_some()) {
                self.save(id, lane, now);
            } else if self.has_switched_mode(id, lane) {
                self.remember_mode(id, lane);
            }
        }
        if is_desk {
            // If the folder went, it took the other lanes with it.
            if self.desk.as_ref().is_some_and(|(file, _)| file.has_vanished()) {
                self.make_sure_of_all(model);
            }
            self.save_desk(model);
        }
    }

    /// Makes sure that every lane is on the disk, lets go of the files, and tidies the folder.
    pub(in crate::tui) fn close(mut self, model: &mut Model) {
        self.make_sure_of_all(model);
        if self.desk.is_some() {
            self.save_desk(model);
        }
        self.files.clear();
        self.desk = None;
        if self.tidies {
            self.store.tidy();
        }
    }

    /// Refuses unless the lane's series is safe, so that another may take its place.
    pub(super) fn leave(&mut self, id: LaneId, model: &mut Model) -> Outcome {
        if model.lane(id).is_none() {
            return Ok(());
        }
        let now = model.date;
        let lane = &mut model[id];
        if !lane.series().has_begun() && lane.at_desk().is_some() {
            self.discard(id);
            return Ok(());
        }
        self.make_sure_of(id, lane, now);
        match lane.save_failure() {
            Some(_) => Err(Notice::refusal(
                "The card is not saved, so it must stay open. Quitting prints its scores.",
            )),
            None => Ok(()),
        }
    }

    fn make_sure_of_all(&mut self, model: &mut Model) {
        let now = model.date;
        for (id, lane) in model.lanes_mut() {
            self.make_sure_of(id, lane, now);
        }
    }

    /// A file may have gone, or been replaced, since it was saved.
    fn make_sure_of(&mut self, id: LaneId, lane: &mut Lane, now: DateTime) {
        let is_intact = self.files.get(&id).is_some_and(SeriesFile::is_intact);
        if lane.take_changed() || lane.save_failure().is_some() || !is_intact {
            self.save(id, lane, now);
        }
    }

    fn save(&mut self, id: LaneId, lane: &mut Lane, now: DateTime) {
        let existed = self.files.get(&id).is_some_and(SeriesFile::exists);
        // A desk keeps a party from its first name, since that has the lane already.
        let (has_party, has_begun) = (!lane.is_free(), lane.series().has_begun());
        // Names from the command line are easily given again, but typed ones are not.
        let has_typed_names = has_party && lane.undoable().can_undo();
        match lane.at_desk_mut() {
            Some(at_desk) if has_party => {
                at_desk.since.get_or_insert(now);
                at_desk.unread = None;
            }
            Some(at_desk) => {
                at_desk.since = None;
                lane.set_date(None);
                lane.save_state = SaveState::NothingYet;
                return self.discard(id);
            }
            None if existed || has_begun || has_typed_names => {}
            None => {
                lane.save_state = SaveState::NothingYet;
                return;
            }
        }
        if !existed {
            lane.set_date(Some(now));
        }
        let file = self.files.entry(id).or_insert_with(|| self.store.new_file(lane.series()));
        let old_path = file.path().to_owned();
        if let Err(error) = file.save(lane.series()) {
            lane.save_state = SaveState::Failed(error.cause_first());
            return;
        }
        lane.save_state = SaveState::Saved;
        if lane.at_desk().is_some() || self.looked_up.contains(&old_path) {
            self.store.point_away_from(file.path());
        } else {
            self.store.point_at(file.path());
        }
        let path = file.path().to_owned();
        self.remember_mode(id, lane);
        if existed && old_path != path {
            let path = path.display();
            lane.notice = Some(Notice::news(format!(
                "Something else changed the file, so this series is now in {path}."
            )));
        }
    }

    fn has_switched_mode(&self, id: LaneId, lane: &Lane) -> bool {
        self.files.get(&id).filter(|file| file.exists()).is_some_and(|file| {
            self.pin_entry_use.was_left_on_in(file.path()) != lane.keypad.is_pin_entry()
        })
    }

    fn remember_mode(&mut self, id: LaneId, lane: &Lane) {
        let Some(file) = self.path_of(id) else { return };
        let (round, is_on) = (lane.series().current(), lane.keypad.is_pin_entry());
        let before = self.pin_entry_use.clone();
        self.pin_entry_use.note(&file, round, is_on);
        if self.pin_entry_use != before {
            // A folder that cannot be written is reported by the series, which matters more.
            self.store.remember(|settings| settings.pin_entry.note(&file, round, is_on)).ok();
        }
    }

    fn discard(&mut self, id: LaneId) {
        if let Some(file) = self.files.remove(&id) {
            file.discard();
        }
    }
}
