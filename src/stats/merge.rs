//! What merging two spellings of a name would do.

use std::fmt;

use crate::series::{Aliases, Name, Series};

pub struct NameMerge {
    pub from: Spelling,
    pub into: Spelling,
}

/// A name as it is spelled in the history, with how many games it has and their pins.
pub struct Spelling {
    pub name: Name,
    series: usize,
    games: usize,
    pins: usize,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    #[error("No saved series has a bowler called {0}.")]
    Nobody(Name),
    #[error("{0} and {1} are one bowler already.")]
    Same(Name, Name),
    #[error("{0} and {1} were in the same game{2}, so they are two people.")]
    Together(Name, Name, String),
    #[error("There is no such merge to undo.")]
    NothingToUndo,
}

impl NameMerge {
    /// `into` may be a new spelling, which makes it a correction.
    pub fn of(
        from: &Name,
        into: &Name,
        history: &[Series],
        aliases: &Aliases,
    ) -> Result<Self, MergeError> {
        let (from, into) = (aliases.resolve(from), aliases.resolve(into));
        if from.matches(into) {
            return Err(MergeError::Same(from.clone(), into.clone()));
        }
        let has_both = |series: &&Series| {
            series.rounds().iter().any(|round| {
                [from, into].iter().all(|name| round.entries().any(|entry| entry.is_named(name)))
            })
        };
        if let Some(series) = history.iter().find(has_both) {
            let day = series.date.map(|date| format!(" on {}", date.date())).unwrap_or_default();
            return Err(MergeError::Together(from.clone(), into.clone(), day));
        }
        let merge = Self { from: Spelling::of(from, history), into: Spelling::of(into, history) };
        if merge.from.series == 0 { Err(MergeError::Nobody(from.clone())) } else { Ok(merge) }
    }
}

impl Spelling {
    fn of(name: &Name, history: &[Series]) -> Self {
        let entries =
            || history.iter().flat_map(Series::entries).filter(|entry| entry.is_named(name));
        let scores: Vec<usize> = entries()
            .filter(|entry| entry.counts_for_bowler())
            .map(|entry| entry.score().into())
            .collect();
        Self {
            name: entries().find_map(|entry| entry.name().cloned()).unwrap_or_else(|| name.clone()),
            series: history.iter().filter(|series| series.bowler_named(name).is_some()).count(),
            games: scores.len(),
            pins: scores.iter().sum(),
        }
    }
}

impl fmt::Display for NameMerge {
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
            from.name,
            figures(from.games, from.pins),
            into.name,
            figures(into.games, into.pins),
            from.series,
            figures(from.games + into.games, from.pins + into.pins)
        )
    }
}
