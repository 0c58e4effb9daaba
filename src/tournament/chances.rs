//! Each entrant's chance of making the cut, while a stage that counts pins is open.

use std::collections::HashMap;

use super::pins::result_of;
use super::{Division, Entrant, Format, Progress, Standing, State};
use crate::odds::{self, Contender, CutChance, Field, Past};
use crate::series::{Entry, Score};
use crate::stats::Records;

/// A stated average carries as much weight as this many saved games.
const GAMES_IN_AN_AVERAGE: usize = 12;

/// Maps an entrant's index to their chance. Entrants whose division is not bowling for a cut are
/// left out.
#[derive(Clone, Debug, Default)]
pub struct Chances(HashMap<usize, CutChance>);

impl Chances {
    /// `records` holds the bowlers' games from outside the tournament.
    pub fn of(progress: &Progress, records: &Records) -> Self {
        let of_each = progress
            .divisions
            .iter()
            .filter_map(|division| of_division(progress, division, records));
        Self(of_each.flatten().collect())
    }

    pub fn get(&self, entrant: usize) -> Option<CutChance> {
        self.0.get(&entrant).copied()
    }
}

fn of_division(
    progress: &Progress,
    division: &Division,
    records: &Records,
) -> Option<Vec<(usize, CutChance)>> {
    let (tournament, stage) = (&progress.tournament, division.open_stage());
    let result = &division.stages[stage];
    let places = tournament.stages.get(stage + 1)?.places?;
    if !tournament.stages[stage].counts_pins() || result.state == State::Waiting {
        return None;
    }
    let everyone = &division.stages[0].field;
    let contender = |&entrant: &usize| {
        let lines =
            division.stages[..=stage].iter().filter_map(|result| result.standing_of(entrant));
        let rows = lines.flat_map(Standing::scored_games).flat_map(|game| &game.rows);
        let finished = rows.filter(|row| row.has_bowled() && row.is_complete());
        let mut contender = Contender {
            past: past_of(&tournament.entrants[entrant], records),
            today: finished.map(Entry::score).collect(),
            ..Contender::default()
        };
        let has_withdrawn = tournament.entrants[entrant].has_withdrawn_by(stage + 1);
        if let Some(standing) = result.standing_of(entrant).filter(|_| !has_withdrawn) {
            add_prospects(&mut contender, standing);
            // Once the stage is bowled, the ranks are passed on so that a settled tie stays
            // settled.
            contender.rank = (result.state == State::Bowled).then_some(standing.rank);
        }
        contender
    };
    let index_of =
        |(entrant, _): (usize, usize)| everyone.iter().position(|&other| other == entrant);
    let undecided =
        result.pairings.iter().filter(|&&pairing| result_of(pairing, &result.standings).is_none());
    let field = Field {
        contenders: everyone.iter().map(contender).collect(),
        places,
        meetings: undecided
            .filter_map(|pairing| Some([index_of(pairing[0])?, index_of(pairing[1])?]))
            .collect(),
        bonus: if let Format::RoundRobin(bonus) = tournament.stages[stage].format {
            bonus.win
        } else {
            0
        },
    };
    Some(everyone.iter().copied().zip(odds::chances_of_cut(&field)).collect())
}

fn add_prospects(contender: &mut Contender, standing: &Standing) {
    (contender.is_in, contender.banked) = (true, standing.total);
    for game in standing.games.iter().flatten() {
        for row in game.rows.iter().filter(|row| row.next_ball().is_some()) {
            if row.has_bowled() {
                contender.in_play.extend(row.game());
            } else {
                contender.games_left += 1;
                contender.handicap_to_come += u32::from(row.handicap_pins(game.rules));
            }
        }
    }
}

/// An entrant's average before the tournament, and how many games it rests on. A team uses the mean
/// of its bowlers' averages, and has none unless every bowler has one.
fn past_of(entrant: &Entrant, records: &Records) -> Option<Past> {
    let of_bowler = |bowler: &crate::series::CrewMember| {
        let saved: Vec<f64> = records.recent_scores(&bowler.person).map(f64::from).collect();
        let stated = bowler.average.map(|average| f64::from(Score::get(average.score())));
        let stated_games = stated.map_or(0, |_| GAMES_IN_AN_AVERAGE);
        let (games, pins) = (
            saved.len() + stated_games,
            saved.iter().sum::<f64>() + stated.unwrap_or(0.0) * stated_games as f64,
        );
        (games > 0).then(|| Past { average: pins / games as f64, games })
    };
    let each: Vec<Past> = entrant.bowlers.iter().map(of_bowler).collect::<Option<_>>()?;
    let average = each.iter().map(|past| past.average).sum::<f64>() / each.len() as f64;
    Some(Past { average, games: each.iter().map(|past| past.games).sum() })
}
