//! What an import would do.

use crate::series::{Entry, Series};

#[derive(Default)]
pub struct Plan {
    pub steps: Vec<Step>,
    /// How many of the offered games are saved already.
    pub skipped: usize,
    /// How many games were added although their bowler already had a game of that number that day.
    pub added_beside: usize,
    /// How many undated games were skipped for matching saved ones, where that may be chance.
    pub undated_matches: usize,
    pub doubts: Vec<Doubt>,
}

/// One series that is added, changed or removed.
pub struct Step {
    /// The series' index in the archive, or `None` for a new series.
    pub series_index: Option<usize>,
    /// The series as it will be saved or, if it is removed, as it was.
    pub series: Series,
    pub is_removed: bool,
    /// How many games the series gains.
    pub added: usize,
    pub changes: Vec<Change>,
}

pub enum Change {
    Replaced {
        number: usize,
        old: Box<Entry>,
        new: Box<Entry>,
    },
    TakenOut {
        number: usize,
        old: Box<Entry>,
    },
    Reordered {
        number: usize,
        team: String,
    },
    /// The match's games had been saved as open play.
    JoinedLeague,
    NewOpponents,
    /// The card was abandoned in its first game and the sheet has its match, so it becomes open
    /// play.
    SetAside,
}

/// Something that the person importing may not have meant.
pub enum Doubt {
    /// The file is imported as open play, but has a different score for a game of this league
    /// match.
    IsLeagueGame(Series),
    /// The sheet differs from this team's saved match, which is kept. `differences` says where.
    LeftAsSaved { series: Series, team: String, differences: Vec<String> },
    /// This team has another match on the day of this one.
    SecondMatch { series: Series, team: String },
    /// The schedule gives these teams other opponents that week.
    NotScheduled(Series),
    /// The sheet has so few of this team's bowlers that it was not taken for the lineup.
    OnlySomeRows { series: Series, team: String },
}

impl Plan {
    pub fn added(&self) -> usize {
        self.steps.iter().map(|step| step.added).sum()
    }

    pub fn replaced(&self) -> usize {
        let changes = self.steps.iter().flat_map(|step| &step.changes);
        changes.filter(|change| matches!(change, Change::Replaced { .. })).count()
    }
}

impl Step {
    pub(super) fn new(series_index: Option<usize>, series: Series) -> Self {
        Self { series_index, series, is_removed: false, added: 0, changes: Vec::new() }
    }
}

impl Change {
    pub(super) fn replaced(number: usize, old: &Entry, new: &Entry) -> Self {
        Self::Replaced { number, old: Box::new(old.clone()), new: Box::new(new.clone()) }
    }

    pub(super) fn taken_out(number: usize, old: &Entry) -> Self {
        Self::TakenOut { number, old: Box::new(old.clone()) }
    }
}
