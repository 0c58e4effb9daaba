//! Making a row into a game that a team shares.

use crate::formats::read::{ReadError, Row};
use crate::series::{Crew, Name, Person, Rotation, Team};
use crate::text;

/// Makes the row a shared game with these throwers, one for each ball. Unless the sheet is known to
/// be of Baker games, they must take turns, so that a name misspelt half way through is not taken
/// for a second bowler.
pub(super) fn of_throwers(
    mut row: Row,
    throwers: Vec<Option<Name>>,
    is_baker: bool,
) -> Result<Row, ReadError> {
    let refuse = |why: String| ReadError::at(row.location.clone(), why);
    let people: Vec<Person> = throwers.iter().flatten().cloned().map(Person::named).collect();
    if !people.is_empty() && people.len() < throwers.len() {
        return Err(refuse(
            "Some frames of this game have a bowler, and some have none. Name the bowler of every frame.".to_owned(),
        ));
    }
    let crew = Crew::from_throwers(row.entry.balls(), &people);
    let mut names: Vec<&str> =
        crew.starters.iter().map(|member| member.person.name().as_str()).collect();
    names.sort_unstable();
    names.dedup();
    if !is_baker && (names.len() < crew.starters.len().max(2)) {
        let everyone: Vec<&str> =
            crew.members().map(|member| member.person.name().as_str()).collect();
        return Err(refuse(format!(
            "{} have frames of this game, but do not take turns. Mend the names, or add --baker if they shared it.",
            text::list(&everyone)
        )));
    }
    let named_for_bowlers = Name::shortened(&text::list(&names)).map(Team::from);
    if let Some(team) = row.entry.team().cloned().or(named_for_bowlers) {
        row.entry = row.entry.shared_by(team, crew);
        row.extras.bowled_by = true;
    }
    Ok(row)
}

/// Makes a row of a Baker sheet into a team's game. If the row has no team, its name is taken as
/// the team's.
pub fn as_team_score(mut row: Row) -> Row {
    let team = row.entry.team().cloned().or_else(|| row.entry.name().cloned().map(Team::from));
    if let Some(team) = team.filter(|_| !row.entry.is_shared()) {
        row.entry = row.entry.shared_by(team, Crew::new(Rotation::Baker, []));
    }
    row
}
