//! Saving the lanes, and the other work on files that screens ask for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use jiff::civil::DateTime;

use super::App;
use super::lane::{Lane, SaveState};
use super::model::LaneId;
use super::notice::{Notice, Outcome};
use super::screens::{Event, FileWork, Recall};
use crate::series::Series;
use crate::stats::Records;
use crate::store::{self, SeriesFile, Store, StoreError};

pub struct Storage {
    store: Store,
    /// Where pages to print are written.
    pub(super) page_folder: PathBuf,
    /// Where each lane is saved. A new series gets its file, and its date, when it begins.
    files: BTreeMap<LaneId, SeriesFile>,
    /// Series from other nights that were opened from the history. `bowling` does not resume them.
    looked_up: BTreeSet<PathBuf>,
    tidies: bool,
}

/// Tells the date. It is asked only when a series begins, since the first answer reads the disk.
pub(super) trait Calendar: Fn() -> DateTime {}

impl<F: Fn() -> DateTime> Calendar for F {}

impl From<StoreError> for Notice {
    fn from(error: StoreError) -> Self {
        Self::refusal(error.cause_first())
    }
}

impl Storage {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            page_folder: ".".into(),
            files: BTreeMap::new(),
            looked_up: BTreeSet::new(),
            tidies: true,
        }
    }

    /// For a screen that scores nothing, and so leaves the folder as it finds it.
    pub fn for_reading(store: Store) -> Self {
        Self { tidies: false, ..Self::new(store) }
    }

    /// Shows a new series on a lane's card, to be saved in `file` or else in the data folder.
    pub fn start(&mut self, lane: LaneId, series: Series, file: Option<SeriesFile>, app: &mut App) {
        let lane = app.model.put(lane, self.new_lane(series, SaveState::NothingYet));
        self.files.remove(&lane);
        self.files.extend(file.map(|file| (lane, file)));
        app.show_card(lane);
    }

    /// Shows a saved series on a lane's card.
    pub fn resume(&mut self, lane: LaneId, series: Series, file: SeriesFile, app: &mut App) {
        let began =
            series.date.map(|date| date.strftime(" of %-d %B, %R").to_string()).unwrap_or_default();
        let keys = if series.current().is_over() { "n twice" } else { "n" };
        let lane = app.model.put(lane, self.new_lane(series, SaveState::Saved));
        self.files.insert(lane, file);
        app.show_card(lane);
        app.notify(Notice::news(format!(
            "Resumed the series{began}. For a new one, press {keys}."
        )));
    }

    /// The slow work of reading the history.
    pub(super) fn recall(&self, wanted: Recall) -> Box<dyn FnOnce() -> Records + Send> {
        let store = self.store.clone();
        match wanted {
            Recall::ForLane(lane) => {
                let own = self.files.get(&lane).map(|file| file.path().to_owned());
                Box::new(move || store.records_except(own.as_deref()))
            }
            Recall::Before(series) => Box::new(move || store.records_before(&series)),
        }
    }

    fn new_lane(&self, series: Series, save_state: SaveState) -> Lane {
        let mut lane = Lane::new(series, save_state);
        lane.shows_chances = self.store.settings().chances;
        lane
    }

    pub(super) fn save_changes(&mut self, app: &mut App, calendar: impl Calendar) {
        for (id, lane) in app.model.lanes_mut() {
            if lane.take_changed() {
                self.save(id, lane, &calendar);
            }
        }
    }

    /// Makes sure that every lane is on the disk, lets go of the files, and tidies the folder.
    pub(super) fn close(mut self, app: &mut App, calendar: impl Calendar) {
        for (id, lane) in app.model.lanes_mut() {
            self.save_for_the_last_time(id, lane, &calendar);
        }
        self.files.clear();
        if self.tidies {
            self.store.tidy();
        }
    }

    /// Returns the answer for the screen that asked, unless that has made way for a card.
    pub(super) fn carry_out(
        &mut self,
        work: FileWork,
        app: &mut App,
        calendar: impl Calendar,
    ) -> Option<Event> {
        self.try_to(work, app, &calendar).unwrap_or_else(|refusal| Some(Event::Notice(refusal)))
    }

    fn try_to(
        &mut self,
        work: FileWork,
        app: &mut App,
        calendar: &impl Calendar,
    ) -> Outcome<Option<Event>> {
        let answer = match work {
            FileWork::List => Event::Listed(self.store.list()?),
            FileWork::Start(lane, series) => {
                self.leave(lane, app, calendar)?;
                self.start(lane, series, None, app);
                app.notify(Notice::news("A new series. Earlier ones are in the history: press h."));
                return Ok(None);
            }
            FileWork::Resume(lane, path) => {
                return self.open(lane, &path, app, calendar).map(|()| None);
            }
            FileWork::Delete(path) if self.lane_of(&path).is_some() => {
                return Err(Notice::refusal(
                    "This series is on the card. Start a new one before deleting it.",
                ));
            }
            FileWork::Delete(path) => Event::Deleted { trashed: self.store.delete(&path)? },
            FileWork::Restore(trashed) => self.store.restore(&trashed).map(|_| Event::Restored)?,
            FileWork::ExportLane(lane) => {
                Event::Exported(self.store.export(app.model[lane].series(), &self.page_folder)?)
            }
            FileWork::RememberChances(shown) => {
                self.store.remember(|settings| settings.chances = shown)?;
                return Ok(None);
            }
            FileWork::Export(series) => {
                Event::Exported(self.store.export(&series, &self.page_folder)?)
            }
        };
        Ok(Some(answer))
    }

    fn open(
        &mut self,
        lane: LaneId,
        path: &Path,
        app: &mut App,
        calendar: &impl Calendar,
    ) -> Outcome {
        if let Some(open) = self.lane_of(path) {
            app.show_card(open);
            return Ok(());
        }
        self.leave(lane, app, calendar)?;
        let (file, series) = SeriesFile::open(path)?;
        let series = series
            .ok_or_else(|| Notice::refusal(format!("{} is no longer there.", path.display())))?;
        if !store::is_tonights(&series, calendar()) {
            self.looked_up.insert(file.path().to_owned());
        }
        self.resume(lane, series, file, app);
        Ok(())
    }

    /// Refuses unless the lane's series is safe, so that another may take its place.
    fn leave(&mut self, id: LaneId, app: &mut App, calendar: &impl Calendar) -> Outcome {
        if app.model.lane(id).is_some() {
            self.save_for_the_last_time(id, &mut app.model[id], calendar);
        }
        match app.save_failure(id) {
            Some(_) => Err(Notice::refusal(
                "The card is not saved, so it must stay open. Quitting prints its scores.",
            )),
            None => Ok(()),
        }
    }

    /// A file may have gone, or been replaced, since it was saved.
    fn save_for_the_last_time(&mut self, id: LaneId, lane: &mut Lane, calendar: &impl Calendar) {
        let is_intact = self.files.get(&id).is_some_and(SeriesFile::is_intact);
        if lane.take_changed() || lane.save_failure().is_some() || !is_intact {
            self.save(id, lane, calendar);
        }
    }

    fn save(&mut self, id: LaneId, lane: &mut Lane, calendar: &impl Calendar) {
        let existed = self.files.get(&id).is_some_and(SeriesFile::exists);
        if !existed {
            if !lane.series().has_begun() {
                lane.save_state = SaveState::NothingYet;
                return;
            }
            lane.begin_at(calendar());
        }
        let file = self.files.entry(id).or_insert_with(|| self.store.new_file(lane.series()));
        let old_path = file.path().to_owned();
        if let Err(error) = file.save(lane.series()) {
            lane.save_state = SaveState::Failed(error.cause_first());
            return;
        }
        lane.save_state = SaveState::Saved;
        match self.looked_up.contains(&old_path) {
            true => self.store.point_away_from(file.path()),
            false => self.store.point_at(file.path()),
        }
        if existed && old_path != file.path() {
            let path = file.path().display();
            lane.notice = Some(Notice::news(format!(
                "Something else changed the file, so this series is now in {path}."
            )));
        }
    }

    fn lane_of(&self, path: &Path) -> Option<LaneId> {
        self.files.iter().find(|(_, file)| file.path() == path).map(|(&lane, _)| lane)
    }
}
