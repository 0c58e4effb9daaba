//! Changing a game between one row for each bowler and one shared row for each team.

use std::sync::Arc;

use bowling::Game;

use super::{
    BallNumber, BowlerId, Crew, CrewMember, Entry, Name, Person, Play, Refusal, Rotation, Round,
    Series, Substitution, Team,
};
use crate::series::bowling_order;

/// The team name given to bowlers who share a game but were on no team.
const NO_TEAM: &str = "Team";

/// Makes a game that has not begun a shared one or, with `None`, an ordinary one.
pub fn set_rotation(
    series: &mut Series,
    game: usize,
    rotation: Option<Rotation>,
) -> Result<(), Refusal> {
    let round = Arc::clone(&series.rounds[game]);
    if round.rotation() == rotation {
        return Ok(());
    }
    if round.has_begun() {
        return Err(Refusal::RulesFixed);
    }
    let rows = match rotation {
        Some(rotation) => shared_rows(&round, rotation)?,
        None => individual_rows(&round),
    };
    series.round_mut(game).retain(|_| false);
    for row in rows {
        let earlier = series.entries().rfind(|earlier| {
            earlier.owner_id() == row.owner_id()
                && earlier.is_teammate_of(&row)
                && series.rounds[game].entry(earlier.id).is_none()
        });
        let id = earlier.map_or_else(|| series.unused_id(), |earlier| Ok(earlier.id))?;
        let row = row.with_id(id).with_play(Play::Bowled(Game::with_rules(round.rules())));
        series.round_mut(game).entries.push(Arc::new(row));
    }
    bowling_order::label_namesakes(series.round_mut(game));
    Ok(())
}

/// Gives a shared row these starters. Each keeps the average that they last had in the series.
pub fn set_starters(
    series: &mut Series,
    game: usize,
    row: BowlerId,
    people: &[Person],
) -> Result<(), Refusal> {
    let crew = series.rounds[game].entry(row).and_then(Entry::crew);
    let mut crew = crew.ok_or(Refusal::NoSuchBowler)?.clone();
    for (index, person) in people.iter().enumerate() {
        let mut other_rows = series.rounds[game].entries().filter(|entry| entry.id != row);
        if people[..index].iter().any(|earlier| earlier.id() == person.id())
            || other_rows.any(|entry| entry.involves(person))
        {
            return Err(Refusal::NameTaken(person.name().clone()));
        }
    }
    crew.starters = people.iter().map(|person| as_crew_member(series, person)).collect();
    crew.substitutions.retain(|change| change.position < people.len());
    series.round_mut(game).entry_mut(row)?.crew = Some(Arc::new(crew));
    Ok(())
}

/// In the game being bowled, the person takes this position's turns from the next ball on.
pub fn substitute_in_crew(
    series: &mut Series,
    row: BowlerId,
    position: usize,
    person: &Person,
) -> Result<(), Refusal> {
    let is_bowling = |crew: &Crew| crew.current().any(|member| member.person.id() == person.id());
    if series.current().entries().filter_map(Entry::crew).any(is_bowling) {
        return Err(Refusal::NameTaken(person.name().clone()));
    }
    let member = as_crew_member(series, person);
    let entry = series.current_mut().entry_mut(row)?;
    let next = entry.next_ball().ok_or_else(|| Refusal::Finished(entry.label().to_owned()))?;
    let has_bowled = entry.has_bowled();
    let crew = Arc::make_mut(entry.crew.as_mut().ok_or(Refusal::NoSuchBowler)?);
    let starter = crew.starters.get_mut(position).ok_or(Refusal::NoSuchBowler)?;
    if has_bowled {
        let from = BallNumber { frame: next.frame(), ball: next.ball() };
        crew.substitutions.push(Substitution { from, position, member });
    } else {
        *starter = member;
        crew.substitutions.retain(|change| change.position != position);
    }
    Ok(())
}

fn as_crew_member(series: &Series, person: &Person) -> CrewMember {
    let mut known = series.entries().rev().flat_map(Entry::as_crew_members);
    known.find(|member| member.person.id() == person.id()).unwrap_or(person.clone().into())
}

/// Makes a shared row for each team. Pacers and absent bowlers are left out of its crew.
fn shared_rows(round: &Round, rotation: Rotation) -> Result<Vec<Entry>, Refusal> {
    let teams = round.teams();
    let bowling: Vec<&Entry> = round.entries().filter(|entry| entry.competes()).collect();
    let row = |team: Team, bowlers: Vec<&Entry>| {
        let crew = Crew::new(rotation, bowlers.iter().flat_map(|entry| entry.as_crew_members()));
        let details = round.entries().next().map(|entry| entry.details().clone());
        Entry::shared(team, crew, Play::default()).with_details(details.unwrap_or_default())
    };
    if teams.is_empty() {
        let team = Name::shortened(NO_TEAM).map(Team::from);
        return Ok(team.map(|team| row(team, bowling)).into_iter().collect());
    }
    if let Some(loner) = bowling.iter().find(|entry| entry.team.is_none()) {
        return Err(Refusal::OnNoTeam(loner.label().to_owned()));
    }
    let of_team = |team: &Team| {
        let bowlers = bowling.iter().filter(|entry| entry.team_id() == Some(team.id()));
        row(team.clone(), bowlers.copied().collect())
    };
    Ok(teams.into_iter().map(of_team).collect())
}

/// Makes a row for each bowler. A team without names gets as many unnamed rows as the largest crew
/// has bowlers.
fn individual_rows(round: &Round) -> Vec<Entry> {
    let sizes = round.entries().filter_map(|entry| Some(entry.crew()?.starters.len()));
    let fullest = sizes.max().unwrap_or(0).max(1);
    let mut rows = Vec::new();
    for shared in round.entries() {
        let unnamed = Entry::new(shared.id, None, Play::default())
            .with_team(shared.team.clone())
            .with_details(shared.details().clone());
        let members = shared.as_crew_members();
        if members.is_empty() {
            rows.extend(std::iter::repeat_n(unnamed.clone(), fullest));
        }
        rows.extend(members.into_iter().map(|CrewMember { person, average, handicap }| Entry {
            person: Some(person),
            average,
            handicap,
            ..unnamed.clone()
        }));
    }
    rows
}
