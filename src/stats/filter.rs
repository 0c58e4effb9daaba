//! Which games the figures are over.

use jiff::civil::Date;

use crate::series::{Entry, Name, Person, Series, Tags};

/// The default lets every game through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Only these bowlers, or everyone if it is empty.
    pub bowlers: Vec<Name>,
    /// A game must have all of them.
    pub tags: Tags,
    /// Only this league, by its id.
    pub league: Option<Name>,
    /// Only this many of each bowler's latest games, after the other filters.
    pub last: Option<usize>,
    pub from: Option<Date>,
    pub through: Option<Date>,
}

impl Filter {
    /// A series with no date is within no dates.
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
