//! Adding bowlers to a series, and changing their names, teams, averages and handicaps.

use std::sync::Arc;

use super::{
    Average, BowlerId, Entry, HandicapRules, Person, Play, Presence, Refusal, Score, Series, Team,
};
use crate::series::{bowling_order, turn};

/// The most bowlers on a live card.
pub const MOST_BOWLERS: usize = 12;

/// What can be set about a bowler.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub person: Option<Person>,
    pub team: Option<Team>,
    pub average: Option<Score>,
    pub handicap: Option<Score>,
    pub pacer: bool,
    pub bumpers: bool,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Bowling,
    Blind,
    Left,
}

/// A direction in the lineup. `Up` is towards the first bowler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

/// Adds a row with no name to the current game, for a team whose bowlers are not known.
pub fn add_unnamed_to(series: &mut Series, team: Team) -> Result<(), Refusal> {
    let placeholder = series.current().entries().find(|entry| is_placeholder(entry)).map(Entry::id);
    let id = match placeholder {
        Some(id) => id,
        None => append(series, Entry::new(series.unused_id()?, None, Play::default())),
    };
    series.current_mut().entry_mut(id)?.team = Some(team);
    Ok(())
}

/// Adds a bowler to the current game. The first name goes to the unnamed placeholder, and
/// someone from an earlier game is brought back.
pub fn add_bowler(series: &mut Series, person: Person) -> Result<BowlerId, Refusal> {
    let round = series.current();
    bowling_order::refuse_if_bowling(round, &person)?;
    if round.rotation().is_some() {
        return Err(Refusal::SharedGame);
    }
    let has_placeholder = round.entries().any(is_placeholder);
    if !has_placeholder && round.entries().len() >= MOST_BOWLERS {
        return Err(Refusal::CardFull);
    }
    match series.latest_entry_for(&person) {
        Some(earlier) if !has_placeholder => Ok(append(
            series,
            Entry {
                presence: Presence::Here,
                blind_frames: None,
                arrival: None,
                stands_in_for: None,
                begun_by: None,
                relief: None,
                ..earlier.clone()
            },
        )),
        _ => {
            let id = unnamed_row(series)?;
            set_person(series, id, Some(person))?;
            Ok(id)
        }
    }
}

/// The row of the current game that the next new name goes in, which is added if there is none.
pub fn unnamed_row(series: &mut Series) -> Result<BowlerId, Refusal> {
    let round = series.current();
    if let Some(placeholder) = round.entries().find(|entry| is_placeholder(entry)) {
        return Ok(placeholder.id);
    }
    // A newcomer joins whichever team is being scored.
    let team =
        if round.has_begun() { turn::up(round).and_then(|up| up.team.clone()) } else { None };
    Ok(append(series, Entry { team, ..Entry::new(series.unused_id()?, None, Play::default()) }))
}

/// Adds a bowler to the current game, with no balls.
fn append(series: &mut Series, entry: Entry) -> BowlerId {
    let (id, round) = (entry.id, series.current_mut());
    let (play, roll_off) = (Play::Bowled(round.empty_game()), round.roll_off());
    turn::carry_on(round);
    round.entries.push(Arc::new(Entry { play, roll_off, ..entry }));
    bowling_order::group_teams(round);
    id
}

/// Applies an edited profile. A new name applies to every game, and a new status to this game
/// only. Any other change applies from this game on.
pub fn set_profile(
    series: &mut Series,
    game: usize,
    id: BowlerId,
    new: &Profile,
) -> Result<(), Refusal> {
    fn carry<T: PartialEq + Clone>(field: &mut T, old: &T, new: &T) {
        if old != new {
            field.clone_from(new);
        }
    }
    let old = series.rounds[game].entry(id).ok_or(Refusal::NoSuchBowler)?.profile();
    if old.person != new.person {
        set_person(series, id, new.person.clone())?;
    }
    for index in game..series.rounds.len() {
        let round = series.round_mut(index);
        let Ok(entry) = round.entry_mut(id) else { continue };
        carry(&mut entry.team, &old.team, &new.team);
        if old.average != new.average {
            entry.average = new.average.map(Average::Given);
        }
        carry(&mut entry.handicap, &old.handicap, &new.handicap);
        carry(&mut entry.pacer, &old.pacer, &new.pacer);
        carry(&mut entry.bumpers, &old.bumpers, &new.bumpers);
        let status = if index == game { new.status } else { entry.profile().status };
        if old.average != new.average || (index == game && old.status != new.status) {
            bowling_order::set_status(round, id, status)?;
        }
        if old.team != new.team {
            bowling_order::group_teams(round);
        }
    }
    Ok(())
}

/// Gives the bowler's earlier games the average and handicap that they have in this one.
pub fn backdate_handicap(series: &mut Series, game: usize, id: BowlerId) -> Result<(), Refusal> {
    let Profile { average, handicap, .. } =
        series.rounds[game].entry(id).ok_or(Refusal::NoSuchBowler)?.profile();
    for earlier in (0..game).rev() {
        if let Some(old) = series.rounds[earlier].entry(id).map(Entry::profile) {
            set_profile(series, earlier, id, &Profile { average, handicap, ..old })?;
        }
    }
    Ok(())
}

/// Sets how handicaps and blinds are worked out, from this game on.
pub fn set_handicap_rules(series: &mut Series, game: usize, rules: HandicapRules) {
    if series.rounds[game].handicap_rules == rules {
        return;
    }
    for round in series.rounds[game..].iter_mut().map(Arc::make_mut) {
        round.handicap_rules = rules;
        round.for_each_entry(|entry| *entry = entry.clone().with_blinds_by(rules));
    }
}

/// Gives every game the league's formula, which is then not saved with the series.
pub fn follow_league_rules(series: &mut Series, rules: HandicapRules) {
    for round in &mut series.rounds {
        if !round.follows_league || round.handicap_rules != rules {
            let round = Arc::make_mut(round);
            (round.follows_league, round.handicap_rules) = (true, rules);
            round.for_each_entry(|entry| *entry = entry.clone().with_blinds_by(rules));
        }
    }
}

pub fn name_the_unnamed(series: &mut Series, person: Person) -> Result<(), Refusal> {
    let unnamed = series.entries().find(|entry| entry.name().is_none()).map(|entry| entry.id);
    unnamed.map_or(Ok(()), |id| set_person(series, id, Some(person)))
}

fn set_person(series: &mut Series, id: BowlerId, person: Option<Person>) -> Result<(), Refusal> {
    if let Some(person) = &person
        && series.latest_entry_for(person).is_some_and(|other| other.id != id)
    {
        return Err(Refusal::NameTaken(person.name().clone()));
    }
    for round in series.rounds.iter_mut().filter(|round| round.entry(id).is_some()) {
        let round = Arc::make_mut(round);
        round.entry_mut(id)?.person.clone_from(&person);
        bowling_order::label_namesakes(round);
    }
    Ok(())
}

/// Whether the row is waiting for the next name. An unnamed row of a team stands for that team.
fn is_placeholder(entry: &Entry) -> bool {
    entry.name().is_none() && entry.team.is_none()
}
