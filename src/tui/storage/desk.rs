//! A desk's lanes: bringing them back, remembering them, closing and reopening them.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Leagues, Storage};
use crate::series::{LaneNumber, Lanes, Series};
use crate::store::{self, DeskPlan, Party, SeriesFile, StoreError};
use crate::tui::lane::{AtDesk, Closed, Lane, LaneKind, SaveState};
use crate::tui::model::{LaneId, Model};
use crate::tui::notice::{Notice, Outcome};

impl Storage {
    /// Brings back the desk as it was left, and returns anything to say of it.
    /// `lanes` replace those that it ran, but one with a party stays.
    pub(in crate::tui) fn open_desk(
        &mut self,
        lanes: Option<Lanes>,
        model: &mut Model,
    ) -> Result<Option<Notice>, StoreError> {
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
            let at_desk = AtDesk {
                closed: plan.closed.remove(&number).and_then(closed_party),
                ..AtDesk::new(number)
            };
            self.bring_back(at_desk, plan.parties.remove(&number), model);
        }
        let (mut leagues, today) = (Leagues::new(&self.store), model.date.date());
        model.lanes_mut().for_each(|(_, lane)| leagues.give_to(lane, today));
        self.desk = Some((file, lanes));
        self.save_desk(model);
        Ok(notice)
    }

    /// A party that this file does not name would not come back, so it counts as not saved.
    pub(super) fn save_desk(&mut self, model: &mut Model) {
        let Some((file, lanes)) = &mut self.desk else { return };
        let party_on = |id: LaneId, lane: &Lane| {
            let at_desk = lane.at_desk()?;
            let saved = self.files.get(&id).filter(|file| file.exists()).zip(at_desk.since);
            let party = saved.map(|(file, since)| Party { file: file.path().to_owned(), since });
            Some((at_desk.number, party.or_else(|| at_desk.unread.clone())?))
        };
        let parties = model.lanes().filter_map(|(id, lane)| party_on(id, lane)).collect();
        let closed_on = |lane: &Lane| {
            let at_desk = lane.at_desk().filter(|_| lane.is_free())?;
            let Closed { file, since, .. } = at_desk.closed.as_deref()?;
            Some((at_desk.number, Party { file: file.clone()?, since: (*since)? }))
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
            since: model[id].at_desk().and_then(|at_desk| at_desk.since),
            file: self.path_of(id),
        };
        self.seat(id, Series::blank(), None, model);
        if let Some(at_desk) = model[id].at_desk_mut() {
            at_desk.closed = Some(Box::new(closed));
        }
        Ok(())
    }

    pub(super) fn reopen_lane(&mut self, id: LaneId, model: &mut Model) -> Outcome {
        let closed = model[id].at_desk().and_then(|at_desk| at_desk.closed.as_deref());
        let closed =
            closed.ok_or_else(|| Notice::refusal("There is no party to bring back here."))?;
        // It may have been corrected elsewhere since.
        let (file, saved) = closed.file.as_deref().map(SeriesFile::open).transpose()?.unzip();
        let (series, since) =
            (saved.flatten().unwrap_or_else(|| closed.series.clone()), closed.since);
        self.seat(id, series, file, model);
        if let Some(at_desk) = model[id].at_desk_mut() {
            at_desk.since = since;
        }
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

    fn bring_back(&mut self, mut at_desk: AtDesk, party: Option<Party>, model: &mut Model) {
        let (mut lane, mut file) = (Lane::new(Series::blank(), LaneKind::Solo), None);
        if let Some(party) = party {
            match SeriesFile::open(&party.file) {
                Ok((opened, Some(series))) => {
                    lane = Lane::new(series, LaneKind::Solo);
                    lane.save_state = SaveState::Saved;
                    file = Some(opened);
                    at_desk.since = Some(party.since);
                }
                failed => {
                    let why = failed.err().map_or_else(
                        || format!("{} is not there.", party.file.display()),
                        |error| error.to_string(),
                    );
                    lane.notice = Some(Notice::refusal(format!(
                        "A ball or a name starts a new series here, and leaves the old file alone. {why}"
                    )));
                    at_desk.unread = Some(party);
                }
            }
        }
        lane.kind = LaneKind::Desk(at_desk);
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
