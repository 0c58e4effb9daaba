//! Giving out lanes. Everyone on a lane moves one pair to the right after each game.

use super::{Bout, Format, Progress, StageResult, Tournament};
use crate::series::{LaneNumber, LanePair, Name};

pub(super) fn emptiest(tournament: &Tournament, squad: Option<&Name>) -> Option<LaneNumber> {
    let in_squad = tournament.entrants.iter().filter(|entrant| entrant.squad.as_ref() == squad);
    let taken: Vec<LaneNumber> = in_squad.filter_map(|entrant| entrant.lane).collect();
    tournament.lanes.iter().min_by_key(|lane| taken.iter().filter(|&other| other == lane).count())
}

/// Assigns every entrant's lane again, as is needed after the tournament's lanes change.
pub fn give_out(tournament: &mut Tournament) {
    for entrant in &mut tournament.entrants {
        entrant.lane = None;
    }
    for index in 0..tournament.entrants.len() {
        tournament.entrants[index].lane =
            emptiest(tournament, tournament.entrants[index].squad.as_ref());
    }
}

/// The lane with this index, wrapping round to the first lane after the last.
fn nth_lane(tournament: &Tournament, index: usize) -> Option<LaneNumber> {
    tournament.lanes.iter().nth(index % tournament.lanes.iter().len())
}

fn nth_pair(tournament: &Tournament, index: usize) -> Option<LanePair> {
    let first = 2 * (index % (tournament.lanes.iter().len() / 2).max(1));
    Some(LanePair([nth_lane(tournament, first)?, nth_lane(tournament, first + 1)?]))
}

/// The entrant's lane for their game with this index, in a stage that counts pins.
pub fn of_entrant(
    progress: &Progress,
    entrant: usize,
    stage: usize,
    game: usize,
) -> Option<LaneNumber> {
    let tournament = &progress.tournament;
    let results = || progress.divisions.iter().map(|division| &division.stages[stage]);
    let start = match (&tournament.stages[stage].format, tournament.entrants[entrant].lane) {
        (Format::RoundRobin(_), _) => {
            let pairings = results().flat_map(|result| &result.pairings);
            let in_round = pairings.filter(|pairing| pairing[0].1 == game).flatten();
            in_round.into_iter().position(|&(other, _)| other == entrant)?
        }
        (_, Some(first_lane)) if tournament.stages[stage].places.is_none() => {
            let Some(index) = tournament.lanes.iter().position(|lane| lane == first_lane) else {
                return Some(first_lane);
            };
            index
        }
        _ => results().flat_map(|result| &result.field).position(|&other| other == entrant)?,
    };
    nth_lane(tournament, start + 2 * game)
}

/// The pair of lanes for a match. Each match of a round gets a different pair until the lanes
/// run out, and then the pairs are used again.
pub fn of_match(
    progress: &Progress,
    stage: usize,
    result: &StageResult,
    bout: &Bout,
) -> Option<LanePair> {
    let results = progress.divisions.iter().map(|division| &division.stages[stage]);
    let earlier =
        results.take_while(|other| other.field != result.field).flat_map(|other| &other.bouts);
    let before = earlier.chain(&result.bouts[..bout.number - 1]);
    nth_pair(&progress.tournament, before.filter(|other| other.round == bout.round).count())
}
