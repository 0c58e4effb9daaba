//! The bowling order, and who is in it.

use std::collections::HashMap;
use std::sync::Arc;

use bowling::Game;

use crate::series::{
    Blind, BowlerId, Direction, Entry, Name, Person, Play, Presence, Refusal, Round, Status,
};

impl Round {
    pub fn remove_bowler(&mut self, id: BowlerId) -> Result<(), Refusal> {
        if self.entries.len() == 1 {
            return Err(Refusal::LastBowler);
        }
        // If the keys were scoring for this bowler's team, they go on doing so.
        let leaver = self.entry(id).ok_or(Refusal::NoSuchBowler)?;
        if self.last_chosen == Some(id) {
            let mate = self.entries().find(|mate| mate.id != id && mate.is_teammate_of(leaver));
            self.last_chosen = mate.map(|mate| mate.id);
        }
        self.retain(|entry| entry.id != id);
        self.label_namesakes();
        Ok(())
    }

    /// Swaps a bowler with the teammate before or after them, so that teams stay as they are.
    pub fn reorder(&mut self, id: BowlerId, direction: Direction) -> Result<(), Refusal> {
        let from = self.position(id).ok_or(Refusal::NoSuchBowler)?;
        let bowler = &self.entries[from];
        let is_teammate = |&position: &usize| self.entries[position].is_teammate_of(bowler);
        let (to, place) = match direction {
            Direction::Up => ((0..from).rfind(is_teammate), "first"),
            Direction::Down => ((from + 1..self.entries.len()).find(is_teammate), "last"),
        };
        let group = match &bowler.team {
            Some(team) => format!("the order for {team}"),
            None if self.teams().is_empty() => "the order".to_owned(),
            None => "the order of those on no team".to_owned(),
        };
        let to =
            to.ok_or(Refusal::EndOfOrder { bowler: bowler.label().to_owned(), place, group })?;
        self.entries.swap(from, to);
        Ok(())
    }

    pub(in crate::series) fn set_status(
        &mut self,
        id: BowlerId,
        status: Status,
    ) -> Result<(), Refusal> {
        let (rules, handicap_rules) = (self.rules(), self.handicap_rules);
        let blind = self.blind_for(id);
        let entry = self.entry_mut(id)?;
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
            self.set_holds_turn(id, false);
        }
        Ok(())
    }

    pub(in crate::series) fn refuse_if_bowling(&self, person: &Person) -> Result<(), Refusal> {
        if self.entries().any(|entry| entry.involves(person)) {
            return Err(Refusal::NameTaken(person.name().clone()));
        }
        Ok(())
    }

    /// Bowlers who share a name are shown with their teams, as `Mike (Owls)`.
    pub fn label_namesakes(&mut self) {
        let id_by_name = |entry: &Entry| entry.team().and(entry.person()).map(Person::id_by_name);
        let mut counts = HashMap::new();
        for id in self.entries().filter_map(id_by_name) {
            *counts.entry(id).or_insert(0) += 1;
        }
        for entry in &mut self.entries {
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
    pub(in crate::series) fn group_teams(&mut self) {
        let lineup = self.entries.clone();
        self.entries.sort_by_key(|entry| {
            let is_or_joins = |other: &Arc<Entry>| {
                other.id == entry.id || (entry.team.is_some() && other.is_teammate_of(entry))
            };
            lineup.iter().position(is_or_joins)
        });
        self.label_namesakes();
    }
}
