//! Keeping a tournament up to date on a screen, while cards and desks in other programs score it.

use std::sync::Arc;
use std::time::Duration;

use crate::stats::Records;
use crate::store::{Revision, SavedTournament};
use crate::tournament::{Chances, Progress};
use crate::tui::model::Model;
use crate::tui::notice::Notice;
use crate::tui::screens::{Effect, Event, Job};

/// The files are read whether or not they seem to have changed, because a network folder may send
/// no change notices and may show stale times.
const BETWEEN_READINGS: Duration = Duration::from_secs(1);

pub struct Feed {
    pub saved: SavedTournament,
    pub progress: Progress,
    /// The chances are worked out in the background, so they follow a moment after each score.
    pub chances: Chances,
    /// The error from the latest attempt to read the files, if that attempt failed.
    pub trouble: Option<Notice>,
    records: Arc<Records>,
    /// This number goes up with each change, so that chances worked out before the change are
    /// dropped.
    version: u64,
    next_reading: Duration,
}

impl Feed {
    pub fn start(saved: SavedTournament, model: &Model) -> (Self, Vec<Effect>) {
        let id = saved.tournament.id.clone();
        let feed = Self {
            progress: saved.progress(),
            saved,
            chances: Chances::default(),
            trouble: None,
            records: Arc::default(),
            version: 0,
            next_reading: model.now + BETWEEN_READINGS,
        };
        (feed, vec![Effect::Job(Job::RecordsOutside(id))])
    }

    pub fn wake_at(&self) -> Duration {
        self.next_reading
    }

    /// Applies revisions that this program has just saved, without reading the files again.
    pub fn follow(&mut self, revisions: &[Revision]) -> Vec<Effect> {
        for revision in revisions {
            self.saved.follow(revision);
        }
        self.refresh()
    }

    pub fn read_again(&self) -> Effect {
        Effect::Job(Job::Tournament(self.saved.tournament.id.clone(), self.version))
    }

    pub fn receive(&mut self, event: Event, model: &Model) -> Vec<Effect> {
        match event {
            Event::TimePassed if model.now >= self.next_reading => {
                self.next_reading = model.now + BETWEEN_READINGS;
                return vec![self.read_again()];
            }
            Event::TournamentReadAgain(version, reading) if version == self.version => {
                self.trouble = reading.as_ref().as_ref().err().cloned();
                if let Ok(saved) = *reading
                    && saved != self.saved
                {
                    self.saved = saved;
                    return self.refresh();
                }
            }
            Event::Records(records) => {
                self.records = Arc::new(records);
                return self.ask_for_chances();
            }
            Event::CutChances(version, chances) if version == self.version => {
                self.chances = chances;
            }
            _ => {}
        }
        Vec::new()
    }

    fn refresh(&mut self) -> Vec<Effect> {
        let before = std::mem::replace(&mut self.progress, self.saved.progress());
        if before.open_stage() != self.progress.open_stage() {
            self.chances = Chances::default();
        }
        self.ask_for_chances()
    }

    fn ask_for_chances(&mut self) -> Vec<Effect> {
        self.version += 1;
        vec![Effect::Job(Job::CutChances(
            Box::new(self.progress.clone()),
            Arc::clone(&self.records),
            self.version,
        ))]
    }
}
