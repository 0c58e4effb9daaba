//! What a series was bowled for. It is settled once, and saved with the series.

use std::sync::Arc;

use super::{Name, Team};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// Practice or a party, on the day of the series.
    OpenPlay,
    Match(Arc<Match>),
    Tournament(Arc<TournamentPart>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TournamentPart {
    /// The tournament's id.
    pub tournament: Name,
    /// The stage's number, from 1.
    pub stage: usize,
    /// In a stepladder or a knockout, the match's number, from 1.
    pub match_number: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// The league's id.
    pub league: Name,
    /// The week that the match counts for, whichever day it was bowled on. Without a week, it
    /// counts for that day.
    pub week: Option<usize>,
    pub home: Team,
    pub opponent: Opponent,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// The opposing team, whose scores may not have been entered yet.
    Team(Team),
    Bye,
    /// The opponent was not recorded, so it is worked out from the lanes and the schedule.
    Unknown,
}

/// What a sheet has in place of an opponent for a team that had none.
pub const BYE: &str = "Bye";

impl Occasion {
    pub fn week(&self) -> Option<usize> {
        if let Self::Match(league_match) = self { league_match.week } else { None }
    }

    pub fn league(&self) -> Option<&Name> {
        match self {
            Self::OpenPlay | Self::Tournament(_) => None,
            Self::Match(league_match) => Some(&league_match.league),
        }
    }

    pub fn tournament(&self) -> Option<&TournamentPart> {
        if let Self::Tournament(part) = self { Some(part) } else { None }
    }

    /// The id of the league or the tournament.
    pub fn competition(&self) -> Option<&Name> {
        self.league().or(self.tournament().map(|part| &part.tournament))
    }
}

impl From<Match> for Occasion {
    fn from(league_match: Match) -> Self {
        Self::Match(Arc::new(league_match))
    }
}

impl Opponent {
    /// Reads the opponent from a score sheet's cell. An empty cell means that it is unknown.
    pub fn named(name: Option<&Name>) -> Self {
        match name {
            Some(name) if name.as_str().eq_ignore_ascii_case(BYE) => Self::Bye,
            Some(name) => Self::Team(name.clone().into()),
            None => Self::Unknown,
        }
    }

    pub fn team(&self) -> Option<&Team> {
        if let Self::Team(team) = self { Some(team) } else { None }
    }

    pub fn is_known(&self) -> bool {
        *self != Self::Unknown
    }

    /// Whether both opponents are known, and they differ.
    pub fn contradicts(&self, other: &Self) -> bool {
        self.is_known()
            && other.is_known()
            && self.team().map(Team::id) != other.team().map(Team::id)
    }
}
