//! Moving a saved series of open play into a league, when the league's sheet has all of its games.

use std::collections::{HashMap, HashSet};

use super::Archive;
use super::draft::{Draft, IndexedSeries};
use super::mending::Written;
use super::same_game::{Who, can_be_one, who};
use crate::series::{Entry, Name, Series, TeamId};

/// How many of each team's games came from series of open play.
pub struct Joined(HashMap<TeamId, usize>);

/// Where a game is in the sheet: its side's index, its number and its position in the lineup.
type Cell = (usize, usize, usize);

/// Finds the series of open play that the sheet has in full. The sheet's games get those series'
/// balls, and record the series as their sources.
pub fn take_games_of_open_play(
    archive: &Archive,
    open_play: &IndexedSeries,
    written: &mut [Written],
    saved: &[Draft],
) -> Joined {
    let mut cells = unsaved_cells(written, saved);
    let mut joined = HashMap::new();
    for (index, series) in open_play.iter().filter(|(index, _)| !archive.saved[index].is_in_play) {
        let Some(games) = find_in_sheet(series, &cells, written) else { continue };
        for (cell @ (side, number, row), saved) in games {
            cells.entry((who(saved), number)).or_default().retain(|other| *other != cell);
            let side = &mut written[side].side;
            side.sources.insert(*index);
            *joined.entry(side.team.id().clone()).or_default() += 1;
            if let Some(lineup) = side.games.get_mut(&number)
                && saved.game().is_some()
            {
                lineup[row] = lineup[row].clone().with_game_of(saved);
            }
        }
    }
    Joined(joined)
}

impl Joined {
    /// Takes the joined games off each draft's count of added games, because they were saved
    /// already. Returns how many were taken off.
    pub fn discount(mut self, drafts: &mut [Draft]) -> usize {
        let mut games = 0;
        for draft in drafts {
            let Some(joined) = self.0.get_mut(draft.side.team.id()) else { continue };
            let already_saved = draft.mending.added.min(*joined);
            draft.mending.added -= already_saved;
            *joined -= already_saved;
            games += already_saved;
        }
        games
    }
}

/// The sheet's games that the league does not have yet, by their bowler and number.
fn unsaved_cells(written: &[Written], saved: &[Draft]) -> HashMap<(Who, usize), Vec<Cell>> {
    let mut in_league = HashSet::new();
    for (&number, lineup) in saved.iter().flat_map(|draft| &draft.side.games) {
        let scored = lineup.iter().filter(|entry| entry.has_score());
        in_league.extend(scored.map(|entry| (entry.team_id(), who(entry), number)));
    }
    let mut cells: HashMap<_, Vec<Cell>> = HashMap::new();
    for (side, sheet) in written.iter().enumerate() {
        for (&number, lineup) in &sheet.side.games {
            for (row, entry) in lineup.iter().enumerate() {
                if !in_league.contains(&(entry.team_id(), who(entry), number)) {
                    cells.entry((who(entry), number)).or_default().push((side, number, row));
                }
            }
        }
    }
    cells
}

/// Finds each game of the series in the sheet. Returns `None` if any is missing, or if the scores
/// could match by chance.
fn find_in_sheet<'a>(
    series: &'a Series,
    cells: &HashMap<(Who, usize), Vec<Cell>>,
    written: &[Written],
) -> Option<Vec<(Cell, &'a Entry)>> {
    let mut found = Vec::new();
    for (game, round) in series.counted_rounds() {
        for saved in round.entries().filter(|entry| entry.has_score() && !entry.is_pacer()) {
            let is_same_game = |&&(side, number, row): &&Cell| {
                let offered = &written[side].side.games[&number][row];
                let is_on_team = saved.team().is_none() || saved.is_teammate_of(offered);
                is_on_team && (can_be_one(saved, offered) || offered.is_vacancy())
            };
            let candidates = cells.get(&(who(saved), series.game_number(game)));
            match candidates.and_then(|candidates| candidates.iter().find(is_same_game)) {
                Some(&cell) => found.push((cell, saved)),
                // A vacancy's game need not match, because open play read both teams' vacancies as
                // one bowler with twice the games.
                None if saved.name().is_some_and(Name::says_vacant) => {}
                None => return None,
            }
        }
    }
    // One bowler's practice could match by chance. It is trusted only if it names the team, or if
    // it accounts for all of the side's games.
    let &((side, ..), first) = found.first()?;
    let is_beyond_chance = first.team().is_some()
        || found.iter().any(|(_, other)| other.id() != first.id())
        || written[side].side.entries().count() == found.len();
    is_beyond_chance.then_some(found)
}
