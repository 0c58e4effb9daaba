//! Choosing which games the statistics count.

use jiff::civil::Date;

use crate::series::{Entry, Name, Person, Series, Tags};

/// The default lets every game through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// The bowlers to count. An empty list means everyone.
    pub bowlers: Vec<Name>,
    /// A game counts only if it has all of these tags.
    pub tags: Tags,
    /// The id of the only league whose games count.
    pub league: Option<Name>,
    /// How many of each bowler's latest games count, after the other filters are applied.
    pub last: Option<usize>,
    pub from: Option<Date>,
    pub through: Option<Date>,
}

impl Filter {
    /// Whether the series passes the league and date filters. A series with no date fails any date
    /// filter.
    pub(super) fn takes_series(&self, series: &Series) -> bool {
        let day = series.date.map(|date| date.date());
        self.league.as_ref().is_none_or(|league| series.league() == Some(league))
            && self.from.is_none_or(|from| day.is_some_and(|day| day >= from))
            && self.through.is_none_or(|through| day.is_some_and(|day| day <= through))
    }

    pub(super) fn takes_bowler(&self, entry: &Entry, series: &Series) -> bool {
        self.bowlers.is_empty() || self.bowlers.iter().any(|name| series.is_called(entry, name))
    }

    pub(super) fn takes_person(&self, person: &Person) -> bool {
        self.bowlers.is_empty() || self.bowlers.iter().any(|name| person.answers_to(name))
    }

    pub(super) fn has_tags_of(&self, entry: &Entry) -> bool {
        self.tags.iter().all(|tag| entry.tags().contains(tag))
    }
}
