//! A desk's lanes: bringing them back, remembering them, closing and reopening them.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Leagues, Storage};
use crate::series::{LaneNumber, Lanes, Series};
use crate::store::{self, DeskPlan, Party, SeriesFile, StoreError};
use crate::tui::App;
use crate::tui::lane::{Closed, Lane, SaveState, Station};
use crate::tui::model::{LaneId, Model};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::Desk;

impl Storage {
    /// Shows the desk as it was left. `lanes` replace those that it ran, but one with a party stays.
    pub fn open_desk(&mut self, lanes: Option<Lanes>, app: &mut App) -> Result<(), StoreError> {
        let file = self.store.open_desk()?;
        let (mut plan, notice) = match self.store.desk_plan() {
            Ok(Some(plan)) => (plan, None),
            Ok(None) if lanes.is_some() => (DeskPlan::default(), None),
            Ok(None) => {
                let advice =
                    "These are lanes 1 to 8. For others, quit and run: bowling desk --lanes 1-12";
                (DeskPlan::default(), Some(Notice::news(advice)))
            }
            Err(error) if lanes.is_some() => {
                let advice = format!(
                    "The lanes were forgotten, but their series are in the history. {error}"
                );
                (DeskPlan::default(), Some(Notice::refusal(advice)))
            }
            Err(error) => return Err(error),
        };
        let lanes = lanes.unwrap_or(plan.lanes);
        let numbers: BTreeSet<LaneNumber> =
            lanes.iter().chain(plan.parties.keys().copied()).collect();
        for number in numbers {
            let station = Station {
                closed: plan.closed.remove(&number).and_then(closed_party),
                ..Station::new(number)
            };
            self.bring_back(station, plan.parties.remove(&number), &mut app.model);
        }
        let (mut leagues, today) = (Leagues::new(&self.store), app.model.date.date());
        app.model.lanes_mut().for_each(|(_, lane)| leagues.give_to(lane, today));
        self.desk = Some((file, lanes));
        self.save_desk(&mut app.model);
        app.open(Box::new(Desk::new(&app.model)));
        notice.into_iter().for_each(|notice| app.notify(notice));
        Ok(())
    }

    /// A party that this file does not name would not come back, so it counts as not saved.
    pub(super) fn save_desk(&mut self, model: &mut Model) {
        let Some((file, lanes)) = &mut self.desk else { return };
        let party_on = |id: LaneId, lane: &Lane| {
            let station = lane.station.as_ref()?;
            let saved = self.files.get(&id).filter(|file| file.exists()).zip(station.since);
            let party = saved.map(|(file, since)| Party { file: file.path().to_owned(), since });
            Some((station.number, party.or_else(|| station.unread.clone())?))
        };
        let parties = model.lanes().filter_map(|(id, lane)| party_on(id, lane)).collect();
        let closed_on = |lane: &Lane| {
            let station = lane.station.as_ref().filter(|_| lane.is_free())?;
            let Closed { file, since, .. } = station.closed.as_deref()?;
            Some((station.number, Party { file: file.clone()?, since: (*since)? }))
        };
        let closed = model.lanes().filter_map(|(_, lane)| closed_on(lane)).collect();
        let Err(error) = file.save(DeskPlan { lanes: lanes.clone(), parties, closed }) else {
            return;
        };
        for (id, lane) in model.lanes_mut().filter(|(_, lane)| !lane.is_free()) {
            if party_on(id, lane).is_some_and(|(number, party)| file.party(number) != Some(&party))
            {
                lane.save_state = SaveState::Failed(error.cause_first());
            }
        }
    }

    pub(super) fn close_lane(&mut self, id: LaneId, model: &mut Model) -> Outcome {
        self.leave(id, model)?;
        let closed = Closed {
            series: model[id].series().clone(),
            since: model[id].station.as_ref().and_then(|station| station.since),
            file: self.path_of(id),
        };
        self.seat(id, Lane::new(Series::blank(), SaveState::NothingYet), None, model);
        if let Some(station) = &mut model[id].station {
            station.closed = Some(Box::new(closed));
        }
        Ok(())
    }

    pub(super) fn reopen_lane(&mut self, id: LaneId, app: &mut App) -> Outcome {
        let closed = app.model[id].station.as_ref().and_then(|station| station.closed.as_deref());
        let closed = closed.ok_or_else(|| {
            Notice::refusal("There is no party to bring back here. Ctrl-O shows the history.")
        })?;
        // It may have been corrected elsewhere since.
        let (file, saved) = closed.file.as_deref().map(SeriesFile::open).transpose()?.unzip();
        let (series, since) =
            (saved.flatten().unwrap_or_else(|| closed.series.clone()), closed.since);
        self.seat(id, Lane::new(series, SaveState::Saved), file, &mut app.model);
        if let Some(station) = &mut app.model[id].station {
            station.since = since;
        }
        app.show_card(id);
        app.notify(Notice::news("Reopened, with its scores and its time."));
        Ok(())
    }

    pub(super) fn refuse_if_on_desk(&self, path: &Path) -> Outcome {
        match self.store.desk_lane_of(path) {
            Some(lane) => Err(Notice::refusal(format!(
                "This series is on lane {lane} at the desk. Close that lane first."
            ))),
            None => Ok(()),
        }
    }

    fn bring_back(&mut self, mut station: Station, party: Option<Party>, model: &mut Model) {
        let (mut lane, mut file) = (Lane::new(Series::blank(), SaveState::NothingYet), None);
        if let Some(party) = party {
            match SeriesFile::open(&party.file) {
                Ok((opened, Some(series))) => {
                    lane = Lane::new(series, SaveState::Saved);
                    file = Some(opened);
                    station.since = Some(party.since);
                }
                failed => {
                    let why = failed.err().map_or_else(
                        || format!("{} is not there.", party.file.display()),
                        |error| error.to_string(),
                    );
                    lane.notice = Some(Notice::refusal(format!(
                        "A ball or a name starts a new series here, and leaves the old file alone. {why}"
                    )));
                    station.unread = Some(party);
                }
            }
        }
        lane.station = Some(station);
        self.apply_settings(&mut lane, file.as_ref());
        let id = model.add(lane);
        self.files.extend(file.map(|file| (id, file)));
    }
}

fn closed_party(Party { file, since }: Party) -> Option<Box<Closed>> {
    Some(Box::new(Closed {
        series: store::load(&file).ok()?,
        since: Some(since),
        file: Some(file),
    }))
}
