//! A desk's lanes: bringing them back, remembering them, closing and reopening them.

use std::collections::BTreeSet;
use std::path::Path;

use super::Storage;
use crate::evening::{Visit, day_of};
use crate::series::{LaneNumber, Lanes, Series};
use crate::store::{self, DeskPlan, Party, SeriesFile, Settings, StoreError};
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
                let copy = file.keep_damaged()?;
                let advice = format!(
                    "{} The lanes start free, and that file is kept in {}.",
                    error.cause_first(),
                    copy.display()
                );
                (DeskPlan::default(), Some(Notice::refusal(advice)))
            }
            Err(error) => return Err(error),
        };
        let lanes = lanes.unwrap_or(plan.lanes);
        let numbers: BTreeSet<LaneNumber> =
            lanes.iter().chain(plan.parties.keys().copied()).collect();
        let settings = self.store.settings();
        for number in numbers {
            let at_desk = AtDesk {
                closed: plan.closed.remove(&number).and_then(closed_party),
                is_out_of_order: plan.out_of_order.contains(&number),
                ..AtDesk::new(number)
            };
            self.bring_back(at_desk, plan.parties.remove(&number), &settings, model);
        }
        self.give_books_to_all(model);
        model.evening = plan.evening;
        self.desk = Some((file, lanes));
        self.save_desk(model);
        Ok(notice)
    }

    /// The card stays as it is if the desk cannot be opened.
    pub(super) fn switch_to_desk(&mut self, model: &mut Model) -> Outcome<Option<Notice>> {
        self.leave(LaneId::FIRST, model)?;
        let (mut with_desk, files) = (model.without_lanes(), std::mem::take(&mut self.files));
        let notice = self.open_desk(None, &mut with_desk).inspect_err(|_| self.files = files)?;
        *model = with_desk;
        Ok(notice)
    }

    /// A party that this file does not name would not come back, so it counts as not saved.
    pub(super) fn save_desk(&mut self, model: &mut Model) {
        self.store.file_away(&mut model.evening.visits, day_of(model.date));
        let Some(plan) = self.plan_of(model) else { return };
        let Some((file, _)) = &mut self.desk else { return };
        let parties = plan.parties.clone();
        model.desk_failure = file.save(plan).err().map(|error| error.cause_first());
        let Some(why) = model.desk_failure.clone() else { return };
        for (_, lane) in model.lanes_mut().filter(|(_, lane)| !lane.is_free()) {
            if lane.number().is_some_and(|number| file.party(number) != parties.get(&number)) {
                lane.save_state = SaveState::Failed(why.clone());
            }
        }
    }

    /// The desk's file is saved first, so a lane is never shown as closed and then found open.
    pub(super) fn close_lane(&mut self, id: LaneId, model: &mut Model) -> Outcome {
        let series = model[id].series().clone();
        if series.has_begun() {
            self.leave(id, model)?;
        }
        let (Some(mut plan), Some(at_desk)) = (self.plan_of(model), model[id].at_desk()) else {
            return Ok(());
        };
        let closed = Closed { series, since: at_desk.since, file: self.path_of(id) };
        plan.closed.extend(plan.parties.remove_entry(&at_desk.number));
        plan.evening
            .visits
            .extend(model[id].visit().map(|visit| Visit { until: Some(model.date), ..visit }));
        let evening = plan.evening.clone();
        if let Some((file, _)) = &mut self.desk {
            let refusal = |error: StoreError| {
                format!(
                    "The lane stays open, since its closing cannot be saved. {}",
                    error.cause_first()
                )
            };
            file.save(plan).map_err(|error| Notice::refusal(refusal(error)))?;
        }
        model.evening = evening;
        self.leave(id, model)?;
        self.seat(id, Series::blank(), None, model);
        if let Some(at_desk) = model[id].at_desk_mut() {
            at_desk.closed = Some(Box::new(closed));
        }
        Ok(())
    }

    fn plan_of(&self, model: &Model) -> Option<DeskPlan> {
        let (_, lanes) = self.desk.as_ref()?;
        let mut plan = DeskPlan {
            lanes: lanes.clone(),
            evening: model.evening.clone(),
            ..DeskPlan::default()
        };
        for (id, lane) in model.lanes() {
            let Some(at_desk) = lane.at_desk() else { continue };
            let saved = self.files.get(&id).filter(|file| file.exists()).zip(at_desk.since);
            let party = saved.map(|(file, since)| Party { file: file.path().to_owned(), since });
            if let Some(party) = party.or_else(|| at_desk.unread.clone()) {
                plan.parties.insert(at_desk.number, party);
            }
            if let Some(Closed { file: Some(file), since: Some(since), .. }) =
                at_desk.closed.as_deref()
                && lane.is_free()
            {
                plan.closed.insert(at_desk.number, Party { file: file.clone(), since: *since });
            }
            if at_desk.is_out_of_order {
                plan.out_of_order.insert(at_desk.number);
            }
        }
        Some(plan)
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
        let number = model[id].number();
        let visits = &mut model.evening.visits;
        if let Some(own) = visits
            .iter()
            .rposition(|visit| (Some(visit.lane), Some(visit.since)) == (number, since))
        {
            visits.remove(own);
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

    fn bring_back(
        &mut self,
        mut at_desk: AtDesk,
        party: Option<Party>,
        settings: &Result<Settings, StoreError>,
        model: &mut Model,
    ) {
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
        self.apply_settings(settings, &mut lane, file.as_ref());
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
