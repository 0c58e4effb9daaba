//! The bowling order, and who is in it.

use std::collections::HashMap;
use std::sync::Arc;

use bowling::Game;

use super::{blinds, turn};
use crate::series::{
    Blind, BowlerId, Direction, Entry, Name, Person, Play, Presence, Refusal, Round, Status,
};

pub fn remove_bowler(round: &mut Round, id: BowlerId) -> Result<(), Refusal> {
    if round.entries.len() == 1 {
        return Err(Refusal::LastBowler);
    }
    // If the keys were scoring for this bowler's team, they go on doing so.
    let leaver = round.entry(id).ok_or(Refusal::NoSuchBowler)?;
    if round.last_chosen == Some(id) {
        let mate = round.entries().find(|mate| mate.id != id && mate.is_teammate_of(leaver));
        round.last_chosen = mate.map(|mate| mate.id);
    }
    round.retain(|entry| entry.id != id);
    label_namesakes(round);
    Ok(())
}

/// Swaps a bowler with the teammate before or after them, so that teams stay as they are.
pub fn reorder(round: &mut Round, id: BowlerId, direction: Direction) -> Result<(), Refusal> {
    let from = round.position(id).ok_or(Refusal::NoSuchBowler)?;
    let bowler = &round.entries[from];
    let is_teammate = |&position: &usize| round.entries[position].is_teammate_of(bowler);
    let (to, end) = match direction {
        Direction::Up => ((0..from).rfind(is_teammate), "first"),
        Direction::Down => ((from + 1..round.entries.len()).find(is_teammate), "last"),
    };
    let group = match &bowler.team {
        Some(team) => format!("the order for {team}"),
        None if round.teams().is_empty() => "the order".to_owned(),
        None => "the order of those on no team".to_owned(),
    };
    let to = to.ok_or(Refusal::EndOfOrder { bowler: bowler.label().to_owned(), end, group })?;
    round.entries.swap(from, to);
    Ok(())
}

pub(in crate::series) fn set_status(
    round: &mut Round,
    id: BowlerId,
    status: Status,
) -> Result<(), Refusal> {
    let (rules, handicap_rules) = (round.rules(), round.handicap_rules);
    let blind = blinds::blind_for(round, id);
    let entry = round.entry_mut(id)?;
    entry.play = match (status, entry.play) {
        (Status::Blind, _) if entry.has_bowled() => {
            return Err(Refusal::BlindAfterBowling(entry.label().to_owned()));
        }
        (Status::Blind, _) if entry.is_vacancy() => entry.play,
        (Status::Blind, _) => Play::Blind(Blind::FromAverage(blind?)),
        (_, Play::Blind(_)) => Play::Bowled(Game::with_rules(rules)),
        (_, play) => play,
    };
    entry.presence = match (status, entry.presence) {
        (Status::Left, _) => Presence::Left,
        (Status::Bowling, kept @ (Presence::Away | Presence::Stopped)) => kept,
        _ => Presence::Here,
    };
    *entry = entry.clone().with_blinds_by(handicap_rules);
    if status != Status::Bowling {
        turn::set_holds_turn(round, id, false);
    }
    Ok(())
}

pub(in crate::series) fn refuse_if_bowling(round: &Round, person: &Person) -> Result<(), Refusal> {
    if round.entries().any(|entry| entry.involves(person)) {
        return Err(Refusal::NameTaken(person.name().clone()));
    }
    Ok(())
}

/// Bowlers who share a name are shown with their teams, as `Mike (Owls)`.
pub fn label_namesakes(round: &mut Round) {
    let id_by_name = |entry: &Entry| entry.team().and(entry.person()).map(Person::id_by_name);
    let mut counts = HashMap::new();
    for id in round.entries().filter_map(id_by_name) {
        *counts.entry(id).or_insert(0) += 1;
    }
    for entry in &mut round.entries {
        let is_shared = id_by_name(entry).is_some_and(|id| counts[&id] > 1);
        let shown =
            entry.name().zip(entry.team()).filter(|(name, _)| is_shared && !name.says_vacant());
        let label = shown.and_then(|(name, team)| Name::shortened(&format!("{name} ({team})")));
        if entry.name_with_team != label {
            Arc::make_mut(entry).name_with_team = label;
        }
    }
}

/// Brings teammates together, with the teams in the order they first appear.
pub(in crate::series) fn group_teams(round: &mut Round) {
    let lineup = round.entries.clone();
    round.entries.sort_by_key(|entry| {
        let is_or_joins = |other: &Arc<Entry>| {
            other.id == entry.id || (entry.team.is_some() && other.is_teammate_of(entry))
        };
        lineup.iter().position(is_or_joins)
    });
    label_namesakes(round);
}
