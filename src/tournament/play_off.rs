//! The entrants of a league's play-off.

use super::Entrant;
use crate::league::{Season, Span, standings};
use crate::series::{Average, CrewMember, Team};

/// Which of a league's teams are in its play-off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Qualifiers {
    /// Every team, seeded by the whole season's standings.
    Standings,
    /// The winner of each half or third.
    WinnersOfParts,
}

impl Qualifiers {
    /// Makes an entrant of each team that qualifies. Teams that are level on points share a seed.
    /// Each team has its usual lineup, with the averages that its next league night would use.
    pub fn of(self, season: &Season) -> Result<Vec<Entrant>, String> {
        let mut standings = standings::of(season, Span::Season);
        standings.retain(|record| !season.league.withdrawn.contains_key(record.team.id()));
        if self == Self::WinnersOfParts {
            let winners = winners_of_parts(season)?;
            standings.retain(|record| winners.contains(&record.team));
        }
        let (averages, rules) = (season.bowlers(), season.rules_on(Some(season.next_night())));
        let lineup = |team: &Team| {
            let roster = season.league.roster(team).filter(|member| !member.name().says_vacant());
            let bowler = |member: &crate::league::Member| {
                let known =
                    averages.iter().find(|(bowler, _)| bowler.person.id() == member.person.id());
                let average = known.and_then(|&(_, average)| average).unwrap_or(rules.vacancy);
                CrewMember {
                    average: Some(Average::Given(average)),
                    ..member.person.as_recorded().clone().into()
                }
            };
            roster.take(rules.team_size.map_or(usize::MAX, |size| size.get())).map(bowler).collect()
        };
        let entrants = standings.iter().map(|record| {
            let level = standings.iter().position(|other| (other.won - record.won).abs() < 0.0005);
            Entrant {
                seed: level.map(|index| index + 1),
                ..Entrant::team(record.team.name().clone(), lineup(&record.team))
            }
        });
        Ok(entrants.collect())
    }
}

fn winners_of_parts(season: &Season) -> Result<Vec<Team>, String> {
    let (parts, winners) = (season.league.parts.count(), standings::winners_of_parts(season));
    if parts < 2 || winners.len() < parts {
        return Err("The league does not have a winner for each half or third yet.".to_owned());
    }
    match winners.iter().find(|(_, teams)| teams.len() > 1) {
        Some((part, _)) => Err(format!(
            "Part {part} of the season ended in a tie. Give its winner a point with bowling league adjust, and try again."
        )),
        None => Ok(winners.into_iter().flat_map(|(_, teams)| teams).collect()),
    }
}
