//! Recognising a series that two computers each saved for themselves, and so gave different ids.

use std::collections::HashSet;

use super::same_game::{agrees, who};
use crate::series::{Entry, Match, Occasion, Opponent, Round, Series, TeamId};

/// Whether the two are records of the same match, or of the same open play, whatever their scores.
pub fn is_same_occasion(one: &Series, other: &Series) -> bool {
    match (one.occasion(), other.occasion()) {
        (Occasion::Match(first), Occasion::Match(second)) => {
            let weeks = first.week.zip(second.week);
            first.league == second.league
                && weeks.map_or(one.day() == other.day(), |(first, second)| first == second)
                && are_same_teams(first, second)
                && !teams_on_card(one).is_disjoint(&teams_on_card(other))
        }
        (Occasion::OpenPlay, Occasion::OpenPlay)
            if one.was_keyed_live() && other.was_keyed_live() =>
        {
            let people = |series: &Series| series.entries().map(who).collect::<HashSet<_>>();
            one.date == other.date && one.lane() == other.lane() && people(one) == people(other)
        }
        (Occasion::OpenPlay, Occasion::OpenPlay) => {
            one.day() == other.day()
                && [(one, other), (other, one)]
                    .iter()
                    .any(|&(all, part)| has_each_game(&[all], part, agrees))
        }
        _ => false,
    }
}

/// Whether these series together hold everything that the other has: its games, their balls, what
/// was stated for them, and its note.
pub fn cover(all: &[&Series], other: &Series) -> bool {
    let says_as_much = |kept: &Entry, given: &Entry| {
        agrees(kept, given)
            && (kept.game().is_some() || given.game().is_none())
            && given.tags().iter().all(|tag| kept.tags().contains(tag))
            && (given.given_average().is_none() || given.given_average() == kept.given_average())
            && (given.given_handicap().is_none() || given.given_handicap() == kept.given_handicap())
    };
    (other.note.is_none() || all.iter().any(|series| series.note == other.note))
        && has_each_game(all, other, says_as_much)
}

fn has_each_game(all: &[&Series], other: &Series, fits: impl Fn(&Entry, &Entry) -> bool) -> bool {
    games(other).all(|(number, round, given)| {
        all.iter().flat_map(|series| games(series)).any(|(kept_number, kept_round, kept)| {
            (kept_number, kept_round.rules(), who(kept)) == (number, round.rules(), who(given))
                && (given.team().is_none() || kept.is_teammate_of(given))
                && fits(kept, given)
        })
    })
}

/// Each game that has a score, with its number.
fn games(series: &Series) -> impl Iterator<Item = (usize, &Round, &Entry)> {
    series.begun_rounds().flat_map(|(index, round)| {
        let (number, scored) =
            (series.game_number(index), round.entries().filter(|entry| entry.has_score()));
        scored.map(move |entry| (number, round, entry))
    })
}

/// A match whose opponent is not known may be any match of its team.
fn are_same_teams(one: &Match, other: &Match) -> bool {
    fn teams(played: &Match) -> HashSet<&TeamId> {
        [&played.home].into_iter().chain(played.opponent.team()).map(|team| team.id()).collect()
    }
    [&one.opponent, &other.opponent].contains(&&Opponent::Unknown) || teams(one) == teams(other)
}

fn teams_on_card(series: &Series) -> HashSet<&TeamId> {
    series.entries().filter_map(Entry::team_id).collect()
}
