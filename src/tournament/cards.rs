//! The series that hold a tournament's scores: making them, and typing a score into one.

use bowling::Rules;
use jiff::civil::Date;

use super::{Bout, Entrant, EntrantGame, Format, Progress, Stake, State, Tie, Tournament, lanes};
use crate::series::{
    BowlerId, CrewMember, Entry, MOST_BOWLERS, Occasion, RollOff, Round, Series, TournamentPart,
    parts,
};

/// Where one game's score goes in a tournament. Every field is an index, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub stage: usize,
    pub bout: Option<usize>,
    pub entrant: usize,
    /// The entrant's row on the card. A team has a row for each bowler.
    pub row: usize,
    pub game: usize,
}

/// A series as it is to be saved, with its index if it is saved already.
pub struct Edited {
    pub source: Option<usize>,
    pub series: Series,
}

#[derive(Clone)]
pub enum CardToOpen {
    /// The index of a saved series.
    Saved(usize),
    New(Series),
}

/// Gives an entrant's saved games their new name, averages and handicaps.
pub(super) fn restate(tournament: &Tournament, old: &Entrant, new: &Entrant, series: &mut Series) {
    let now = |member: &CrewMember| {
        let same_person = |other: &&CrewMember| other.person.id() == member.person.id();
        let renamed = new
            .bowlers
            .first()
            .filter(|_| !new.is_team && old.bowlers[0].person.id() == member.person.id());
        renamed.or(new.bowlers.iter().find(same_person)).map(|bowler| tournament.as_on_card(bowler))
    };
    let restated = |row: &Entry| {
        let row = row
            .clone()
            .with_each_crew_member(|member| *member = now(member).unwrap_or(member.clone()));
        match row.person().and_then(|person| now(&person.clone().into())) {
            Some(CrewMember { person, average, handicap }) => {
                row.with_person(Some(person)).with_average(average).with_handicap(handicap)
            }
            None => row,
        }
    };
    for game in 0..series.rounds().len() {
        let rows =
            series.rounds()[game].entries().filter(|row| row.team() == old.as_team().as_ref());
        for row in rows.map(restated).collect::<Vec<_>>() {
            series.round_mut(game).replace_entry(row).ok();
        }
    }
    if let Some((old, new)) = old.as_team().zip(new.as_team()) {
        series.rename_team(&old, &new).ok();
    }
}

/// Makes a card for these entrants. `game` is the index of the first game on it.
fn card(
    tournament: &Tournament,
    stage: usize,
    entrants: &[usize],
    game: usize,
    bout: Option<&Bout>,
) -> Series {
    let rows = entrants.iter().flat_map(|&entrant| tournament.unbowled_game(entrant, stage).rows);
    let rows = (1..).zip(rows).map(|(id, row)| row.with_id(BowlerId(id)));
    let mut series =
        Series::of_round(Round::new(Rules::Standard, tournament.formula.unwrap_or_default(), rows));
    series.number_games([game + 1]);
    (series.title, series.contest) = (Some(tournament.name.clone()), bout.map(|bout| bout.contest));
    let match_number = bout.map(|bout| bout.number);
    let part = TournamentPart { tournament: tournament.id.clone(), stage: stage + 1, match_number };
    series.set_occasion(Occasion::Tournament(part.into()));
    series
}

pub fn game_in(progress: &Progress, slot: Slot) -> Option<&EntrantGame> {
    let result = progress.stage_of(slot.entrant, slot.stage)?;
    match slot.bout {
        Some(bout) => {
            let mut seats = result.bouts.get(bout)?.seats.iter();
            seats.find(|seat| seat.entrant == Some(slot.entrant))?.games.get(slot.game)
        }
        None => result.standing_of(slot.entrant)?.games.get(slot.game)?.as_ref(),
    }
}

/// Applies `change` to the slot's row, and returns the series to save. `saved` must be the
/// series that this `Progress` was worked out from. If a new series is needed, it is dated
/// `day`.
pub fn edit(
    progress: &Progress,
    saved: &[Series],
    slot: Slot,
    day: Date,
    change: impl FnOnce(Entry) -> Entry,
) -> Result<Edited, String> {
    let name = progress.tournament.name_of(slot.entrant);
    let result =
        progress.stage_of(slot.entrant, slot.stage).filter(|result| result.state != State::Waiting);
    let result = result.ok_or("This stage cannot have scores until the one before is settled.")?;
    let game = game_in(progress, slot).ok_or_else(|| format!("{name} does not bowl that game."))?;
    let row = game.rows.get(slot.row).ok_or_else(|| format!("{name} have no such bowler."))?;
    if !row.balls().is_empty() {
        return Err(format!(
            "{}'s game was scored ball by ball, so change it on its card.",
            row.label()
        ));
    }
    let bout = slot.bout.map(|bout| &result.bouts[bout]);
    let is_theirs = |other: &Entry| {
        if row.team().is_some() {
            other.is_teammate_of(row)
        } else {
            other.owner_id() == row.owner_id()
        }
    };
    // Typed scores are kept together, in a series that has only this entrant.
    let typed_series = || {
        saved.iter().position(|series| {
            series.occasion().tournament().is_some_and(|part| part.stage == slot.stage + 1)
                && !series.was_keyed_live()
                && series.entries().all(|other| is_theirs(other) && other.roll_off().is_none())
        })
    };
    let source = bout.map_or_else(|| game.source.or_else(typed_series), |bout| bout.source);
    let series = source.map_or_else(
        || {
            let entrants = bout.and_then(Bout::entrants).map_or(vec![slot.entrant], Vec::from);
            let mut card = card(&progress.tournament, slot.stage, &entrants, slot.game, bout);
            card.date = Some(day.into());
            card
        },
        |source| saved[source].clone(),
    );
    let mut lineups = parts::lineups(&series);
    let another_game = series.rounds()[0].entries().map(Entry::for_another_game).collect();
    let lineup = lineups.entry(slot.game + 1).or_insert(another_game);
    let row = lineup.iter_mut().filter(|other| is_theirs(other)).nth(slot.row);
    let row = row.ok_or_else(|| format!("{name} is not on that game's card."))?;
    *row = change(row.clone());
    Ok(Edited { source, series: parts::with_lineups(&series, lineups).unwrap_or(series) })
}

/// The card for the entrant's next game in this stage, shared with the others on their lane. If
/// the entrant has no game left, this is their last card that was scored ball by ball.
pub fn for_entrant(
    progress: &Progress,
    entrant: usize,
    stage: usize,
) -> Result<CardToOpen, String> {
    let name = progress.tournament.name_of(entrant);
    let result = progress.stage_of(entrant, stage).filter(|result| result.state != State::Waiting);
    let result = result.ok_or("This stage cannot start until the one before is settled.")?;
    if !progress.tournament.stages[stage].counts_pins() {
        let bout = result.bouts.iter().rfind(|bout| bout.has(entrant) && bout.entrants().is_some());
        return for_match(
            progress,
            stage,
            bout.ok_or_else(|| format!("{name} is waiting for an opponent."))?,
        );
    }
    let standing =
        result.standing_of(entrant).ok_or_else(|| format!("{name} is not in this stage."))?;
    let games = &standing.games;
    let on_card = |game: usize| games[game].as_ref().filter(|game| game.has_balls())?.source;
    let Some(next) = standing.next_game() else {
        let latest = (0..games.len()).rev().find_map(on_card).map(CardToOpen::Saved);
        return latest
            .ok_or_else(|| format!("{name} has no game left. To change a score, press =."));
    };
    let is_round_robin = matches!(progress.tournament.stages[stage].format, Format::RoundRobin(_));
    let card_before = next.checked_sub(1).and_then(on_card).filter(|_| !is_round_robin);
    let source = games[next].as_ref().and_then(|game| game.source).or(card_before);
    Ok(source.map_or_else(
        || {
            CardToOpen::New(card(
                &progress.tournament,
                stage,
                &lane_mates(progress, entrant, stage, next),
                next,
                None,
            ))
        },
        CardToOpen::Saved,
    ))
}

pub fn for_match(progress: &Progress, stage: usize, bout: &Bout) -> Result<CardToOpen, String> {
    let entrants = bout.entrants().ok_or("That match is waiting for the winner of another.")?;
    let new = || CardToOpen::New(card(&progress.tournament, stage, &entrants, 0, Some(bout)));
    Ok(bout.source.map_or_else(new, CardToOpen::Saved))
}

/// Makes a card for a roll-off between tied entrants. Returns `None` in three cases: the tie is
/// in a match, which has its roll-off on its own card; the tie is between seeds before the first
/// stage; or the bowlers do not fit on one card.
pub fn for_roll_off(progress: &Progress, tie: &Tie, kind: RollOff) -> Option<Series> {
    let stage = tie.stage.checked_sub(1).filter(|_| !matches!(tie.stake, Stake::Match(_)))?;
    let mut card = card(&progress.tournament, stage, &tie.entrants, 0, None);
    card.current_mut().make_roll_off(kind);
    let fits = card.current().entries().len() <= MOST_BOWLERS;
    fits.then_some(card)
}

/// The entrant, and the others who bowl this game beside them and have no card for it yet.
fn lane_mates(progress: &Progress, entrant: usize, stage: usize, game: usize) -> Vec<usize> {
    let entrants = &progress.tournament.entrants;
    let opponent =
        progress.stage_of(entrant, stage).and_then(|result| result.opponent_of(entrant, game));
    let is_beside = |other: usize| match opponent {
        Some(opponent) => other == opponent,
        None => {
            entrants[other].squad == entrants[entrant].squad
                && lanes::of_entrant(progress, other, stage, game)
                    == lanes::of_entrant(progress, entrant, stage, game)
        }
    };
    let standings =
        progress.divisions.iter().flat_map(|division| &division.stages[stage].standings);
    let waiting = standings.filter(|other| {
        other.next_game() == Some(game)
            && other.games[game].as_ref().is_some_and(|game| game.source.is_none())
    });
    let mut mates: Vec<usize> = waiting
        .map(|other| other.entrant)
        .filter(|&other| other != entrant && is_beside(other))
        .collect();
    let largest_team = entrants.iter().map(|entrant| entrant.bowlers.len()).max().unwrap_or(1);
    mates.truncate(MOST_BOWLERS / largest_team - 1);
    mates.push(entrant);
    mates.sort_unstable();
    mates
}
