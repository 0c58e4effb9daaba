//! A series of open play joins a league when the league's sheet holds that very series.

use std::collections::{HashMap, HashSet};

use super::Archive;
use super::matches::{Draft, Placed};
use super::mending::Written;
use super::same_game::{Who, can_be_one, who};
use crate::series::{Entry, Name, Series, TeamId};

/// How many games of each team came from such series.
pub struct Joined(HashMap<TeamId, usize>);

/// Where a game stands in the sheet: its side, its number and its place in the lineup.
type Cell = (usize, usize, usize);

/// Gives the sheet's games the balls that those series have, and names the series as their sources.
pub fn take_games_of_open_play(
    archive: &Archive,
    open_play: &Placed,
    written: &mut [Written],
    saved: &[Draft],
) -> Joined {
    let mut cells = unsaved_cells(written, saved);
    let mut joined = HashMap::new();
    for (place, series) in open_play.iter().filter(|(place, _)| !archive.saved[place].is_in_play) {
        let Some(games) = find_in_sheet(series, &cells, written) else { continue };
        for (cell @ (side, number, row), saved) in games {
            cells.entry((who(saved), number)).or_default().retain(|other| *other != cell);
            let side = &mut written[side].side;
            side.sources.insert(*place);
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
    /// Such games were saved already, so they do not count as added. Returns how many there are.
    pub fn discount(mut self, drafts: &mut [Draft]) -> usize {
        let mut games = 0;
        for draft in drafts {
            let Some(joined) = self.0.get_mut(draft.side.team.id()) else { continue };
            let own = draft.mending.added.min(*joined);
            draft.mending.added -= own;
            *joined -= own;
            games += own;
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

/// `None` unless the sheet has every game of the series, and that cannot be chance.
fn find_in_sheet<'a>(
    series: &'a Series,
    cells: &HashMap<(Who, usize), Vec<Cell>>,
    written: &[Written],
) -> Option<Vec<(Cell, &'a Entry)>> {
    let mut found = Vec::new();
    for (game, round) in series.counted_rounds() {
        for saved in round.entries().filter(|entry| entry.has_score() && !entry.is_pacer()) {
            let is_it = |&&(side, number, row): &&Cell| {
                let offered = &written[side].side.games[&number][row];
                let is_on_team = saved.team().is_none() || saved.is_teammate_of(offered);
                is_on_team && (can_be_one(saved, offered) || offered.is_vacancy())
            };
            let candidates = cells.get(&(who(saved), series.game_number(game)));
            match candidates.and_then(|candidates| candidates.iter().find(is_it)) {
                Some(&cell) => found.push((cell, saved)),
                // Read as open play, two teams' vacancies were one bowler with twice the games.
                None if saved.name().is_some_and(Name::says_vacant) => {}
                None => return None,
            }
        }
    }
    // One bowler's practice may happen to match, unless it names the team or is all of its night.
    let &((side, ..), first) = found.first()?;
    let is_beyond_chance = first.team().is_some()
        || found.iter().any(|(_, other)| other.id() != first.id())
        || written[side].side.entries().count() == found.len();
    is_beyond_chance.then_some(found)
}
