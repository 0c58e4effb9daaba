//! A stage that ranks by pins: qualifying, more games for the best, or a round robin.

use super::ranking::TieBreaks;
use super::scores::Scores;
use super::{EntrantGame, Format, Standing, Tournament};
use crate::league::Meetings;

/// One game of a round robin, as an (entrant, game index) pair for each side.
pub type Pairing = [(usize, usize); 2];

/// Works out the standings of the stage with this index, and its pairings if it is a round robin.
/// `field` lists each entrant, best seed first, with the pins carried from the stage before.
pub(super) fn results(
    tournament: &Tournament,
    stage: usize,
    field: &[(usize, u32)],
    scores: &Scores<'_>,
) -> (Vec<Standing>, Vec<Pairing>) {
    let entrants: Vec<usize> = field.iter().map(|&(entrant, _)| entrant).collect();
    let format = &tournament.stages[stage].format;
    let (games, scheduled) = match format {
        Format::Pins(games) => (*games, Vec::new()),
        _ => schedule(&entrants),
    };
    let standing = |&(entrant, carried): &(usize, u32)| {
        let game = |index: usize| {
            let has_game = matches!(format, Format::Pins(_))
                || scheduled.iter().any(|pairing| pairing.contains(&(entrant, index)));
            let saved = scores.game(stage, entrant, index + 1).cloned();
            has_game.then(|| saved.unwrap_or_else(|| tournament.unbowled_game(entrant, stage)))
        };
        let has_withdrawn = tournament.entrants[entrant].has_withdrawn_by(stage);
        let games = (0..games).map(game).collect();
        Standing { entrant, games, carried, has_withdrawn, ..Standing::default() }
    };
    let mut standings: Vec<Standing> = field.iter().map(standing).collect();
    let pairings = stated_pairings(tournament, &standings).filter(|_| !scheduled.is_empty());
    let pairings = pairings.unwrap_or(scheduled);
    if let Format::RoundRobin(bonus) = format {
        for &pairing in &pairings {
            let Some(pins) = result_of(pairing, &standings) else { continue };
            for (side, (entrant, _)) in pairing.into_iter().enumerate() {
                let earned =
                    [0, bonus.tie, bonus.win][(pins[side].cmp(&pins[1 - side]) as i8 + 1) as usize];
                for standing in standings.iter_mut().filter(|standing| standing.entrant == entrant)
                {
                    standing.bonus += earned;
                }
            }
        }
    }
    for standing in &mut standings {
        let pins: u32 = standing.scored_games().map(|game| game.totals().with_handicap).sum();
        standing.total = standing.carried + standing.bonus + pins;
    }
    let tie_breaks = TieBreaks { tournament, stage: stage + 1, roll_offs: scores.roll_offs(stage) };
    tie_breaks.rank(&mut standings, |standing| (!standing.has_withdrawn, standing.total));
    (standings, pairings)
}

/// Each side's pins, once the game is decided. Someone who has withdrawn loses the games that
/// they did not finish.
pub(super) fn result_of(pairing: Pairing, standings: &[Standing]) -> Option<[u32; 2]> {
    let pins = pairing.map(|(entrant, game)| {
        let standing = standings.iter().find(|standing| standing.entrant == entrant)?;
        let finished = standing.games[game].as_ref().filter(|game| game.is_finished());
        finished.map(|game| game.totals().with_handicap).or(standing.has_withdrawn.then_some(0))
    });
    Some([pins[0]?, pins[1]?]).filter(|&pins| pins != [0, 0])
}

/// Draws a round robin in which each entrant meets every other once. Returns the number of rounds
/// and the pairings.
fn schedule(field: &[usize]) -> (usize, Vec<Pairing>) {
    let rounds = field.len().next_multiple_of(2).saturating_sub(1);
    let drawn = if rounds == 0 { Vec::new() } else { Meetings::among(field.len()).draw(rounds) };
    let pairings = drawn.into_iter().enumerate().flat_map(|(round, meetings)| {
        let pairing = move |[one, other]: [usize; 2]| {
            Some([(*field.get(one)?, round), (*field.get(other)?, round)])
        };
        meetings.into_iter().filter_map(pairing)
    });
    (rounds, pairings.collect())
}

/// The pairings that an imported sheet gave. They replace the drawn schedule, but only if every
/// scored game names an opponent.
fn stated_pairings(tournament: &Tournament, standings: &[Standing]) -> Option<Vec<Pairing>> {
    let opponent =
        |game: &EntrantGame| tournament.entrant_named(game.rows[0].details().opponent.as_ref()?);
    let mut halves = Vec::new();
    for standing in standings {
        let games = standing.games.iter().enumerate();
        for (index, game) in games.filter_map(|(index, game)| Some((index, game.as_ref()?))) {
            if game.has_score() {
                halves.push((standing.entrant, index, opponent(game)?));
            }
        }
    }
    let pairing = |&(entrant, game, opponent): &(usize, usize, usize)| {
        let &(_, theirs, _) = halves.iter().find(|half| (half.0, half.2) == (opponent, entrant))?;
        (entrant < opponent).then_some([(entrant, game), (opponent, theirs)])
    };
    (!halves.is_empty()).then(|| halves.iter().filter_map(pairing).collect())
}
