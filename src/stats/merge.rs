//! What merging two people would do.

use std::collections::BTreeMap;
use std::fmt;

use crate::series::{Merge, Name, Person, Series};

pub struct MergePreview {
    from: Games,
    into: Games,
}

/// One person's games in the history.
struct Games {
    person: Person,
    label: String,
    series: usize,
    games: usize,
    pins: usize,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    #[error("No saved series has a bowler called {0}.")]
    Nobody(Name),
    #[error("Several people are called {0}. Say which, in quotes: {1}.")]
    Several(Name, String),
    #[error("{0} and {1} are one bowler already.")]
    Same(Name, Name),
    #[error("{0} and {1} were in the same game{2}, so they are two people.")]
    Together(String, String, String),
    #[error("There is no such merge to undo.")]
    NothingToUndo,
}

/// Finds the person that a typed name means. That is the person known by the name, if the history
/// has them. Otherwise it is the only guest or namesake with that name or full label.
pub fn find_person(typed: &Person, history: &[Series]) -> Result<Person, MergeError> {
    let (name, mut found) = (typed.as_recorded().name(), BTreeMap::new());
    for series in history {
        for entry in series.entries() {
            match entry.person() {
                Some(_) if entry.is_for(typed) => return Ok(typed.clone()),
                Some(person) if series.is_called(entry, name) => {
                    found.entry(person.id()).or_insert_with(|| (person, series.full_label(entry)));
                }
                _ => {}
            }
        }
    }
    let mut found = Vec::from_iter(found.into_values());
    found.sort_by(|(_, first), (_, second)| first.cmp(second));
    match &found[..] {
        [] => Err(MergeError::Nobody(name.clone())),
        [(only, _)] => Ok((*only).clone()),
        _ => {
            let labels: Vec<String> = found.iter().map(|(_, label)| format!("{label:?}")).collect();
            Err(MergeError::Several(name.clone(), labels.join(", ")))
        }
    }
}

impl MergePreview {
    /// Previews merging `from` into `into`. If `into` has no games, the merge is a change of name.
    pub fn of(from: &Person, into: &Person, history: &[Series]) -> Result<Self, MergeError> {
        let is_one_person = from.id() == into.id();
        if is_one_person && from.name() == into.name() {
            return Err(MergeError::Same(from.as_recorded().name().clone(), into.name().clone()));
        }
        let others = if is_one_person { &[] } else { history };
        let preview = Self { from: Games::of(from, history), into: Games::of(into, others) };
        let has_both = |series: &&Series| {
            series.rounds().iter().any(|round| {
                [from, into].iter().all(|person| round.entries().any(|entry| entry.is_for(person)))
            })
        };
        if let Some(series) = others.iter().find(has_both) {
            let day = series.day().map(|day| format!(" on {day}")).unwrap_or_default();
            return Err(MergeError::Together(preview.from.label, preview.into.label, day));
        }
        Ok(preview)
    }

    pub fn into_merge(self) -> Merge {
        let now = |person: Person| Person::with_id(person.id(), person.name().clone());
        Merge { from: now(self.from.person), into: now(self.into.person) }
    }
}

impl Games {
    fn of(person: &Person, history: &[Series]) -> Self {
        let appearances =
            || history.iter().filter_map(|series| Some((series, series.latest_entry_for(person)?)));
        let first = appearances().next();
        let entries = history.iter().flat_map(Series::entries);
        let counted = entries.filter(|entry| entry.is_for(person) && entry.counts_for_bowler());
        let scores: Vec<usize> = counted.map(|entry| entry.score().into()).collect();
        Self {
            person: first.and_then(|(_, entry)| entry.person()).unwrap_or(person).clone(),
            label: first.map_or_else(
                || person.name().to_string(),
                |(series, entry)| series.full_label(entry),
            ),
            series: appearances().count(),
            games: scores.len(),
            pins: scores.iter().sum(),
        }
    }
}

impl fmt::Display for MergePreview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let figures = |games: usize, pins: usize| match games {
            0 => "no finished game".to_owned(),
            1 => format!("1 game of {pins}"),
            _ => format!("{games} games, average {}", pins / games),
        };
        let Self { from, into } = self;
        write!(
            f,
            "{} ({}) becomes {} ({}) in {} series. Together: {}.",
            from.label,
            figures(from.games, from.pins),
            into.label,
            figures(into.games, into.pins),
            from.series,
            figures(from.games + into.games, from.pins + into.pins)
        )
    }
}
