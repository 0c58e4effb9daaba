//! Two people of one name, where a score sheet gives nothing but the name and the team.
//!
//! If the rosters list both, [`League`] tells them apart by their teams. If they do not, the games
//! may show it: nobody bowls one game for two teams at once.

use std::collections::{BTreeMap, HashMap};

use jiff::civil::Date;

use super::{Fixture, League};
use crate::series::{Merges, Name, Person, PersonId, Series, Team};

/// The namesakes that the games have shown, and that the rosters do not list.
#[derive(Clone, Debug)]
pub struct Namesakes {
    league: Name,
    merges: Merges,
    /// Each clash, keyed by the id that the shared name normally has.
    clashes: BTreeMap<PersonId, Clash>,
}

/// The first night on which one name bowled for two teams at once.
#[derive(Clone, Debug)]
pub struct Clash {
    pub name: Name,
    pub night: Option<Date>,
    /// The team of the bowler who keeps the name's earlier games and its entering average.
    pub first_team: Team,
}

impl Namesakes {
    /// Finds the namesakes in `fixtures`, which must be sorted oldest first.
    pub(super) fn among(league: &League, fixtures: &[Fixture]) -> Self {
        let listed: HashMap<PersonId, Option<&Team>> = league
            .members
            .iter()
            .map(|member| (member.person.id(), member.team.as_ref()))
            .collect();
        // The team and the match in which each person was first seen bowling each game.
        let mut seen: HashMap<_, (&Team, usize)> = HashMap::new();
        let mut usual_teams: HashMap<PersonId, &Team> = HashMap::new();
        let mut clashes = BTreeMap::new();
        for (index, fixture) in fixtures.iter().enumerate() {
            for (side, number, person) in fixture.bowled_games() {
                let usual_team = *usual_teams.entry(person.id()).or_insert(&side.team);
                // A match that is made up or bowled early may share its day with another night's.
                let game = (fixture.date, side.day, number, person.id());
                let (other_team, other_match) = *seen.entry(game).or_insert((&side.team, index));
                let first_team = match listed.get(&person.id()) {
                    _ if other_team.id() == side.team.id() => continue,
                    Some(Some(team)) => team,
                    None if league.members.is_empty() => usual_team,
                    // A substitute may bowl two matches a night, but not both sides of one.
                    None if other_match == index => other_team,
                    None | Some(None) => continue,
                };
                clashes.entry(person.id()).or_insert_with(|| Clash {
                    name: person.name().clone(),
                    night: fixture.date,
                    first_team: first_team.clone(),
                });
            }
        }
        Self { league: league.id.clone(), merges: league.merges.clone(), clashes }
    }

    pub fn clashes(&self) -> impl Iterator<Item = &Clash> {
        self.clashes.values()
    }

    pub(super) fn tell_apart_in(&self, series: &mut Series, night: Option<Date>) {
        if !self.clashes.is_empty() {
            series.identify_people(|person, team| self.identify(person, team, night));
        }
    }

    /// Returns the person who bowls under this name for this team on this night.
    pub(super) fn identify(
        &self,
        person: &Person,
        team: Option<&Team>,
        night: Option<Date>,
    ) -> Person {
        match (self.clashes.get(&person.id()), team) {
            (Some(clash), Some(team))
                if night >= clash.night && team.id() != clash.first_team.id() =>
            {
                person.counted_as(&self.merges.resolve(&person.namesake_on(&self.league, team)))
            }
            _ => person.clone(),
        }
    }
}
