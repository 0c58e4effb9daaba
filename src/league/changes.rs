//! Changes to the rosters during a season, which leave its earlier weeks alone.

use super::{Adjustment, League, Member, Rivals, Season};
use crate::series::{Name, Note, Person, Score, Team};

#[derive(Debug, thiserror::Error)]
pub enum ChangeError {
    #[error("The league has no team called {0}.")]
    NoSuchTeam(Name),
    #[error("The league has no bowler called {0}.")]
    NoSuchBowler(Name),
    #[error("Another team is called {0}, or once was.")]
    NameTaken(Name),
    #[error("{0} would have no bowlers. Add another bowler to that team first.")]
    EmptyTeam(Team),
    #[error("Two bowlers are called {0}. Say which, as in \"{0} ({1})\".")]
    WhichBowler(Name, Team),
    #[error(
        "{0} has a bowler called {1} already. Give one of them another name with: bowling merge"
    )]
    NameOnTeam(String, Name),
    #[error("A bowler cannot take their own place.")]
    SameBowler,
    #[error("{0} has withdrawn already.")]
    Withdrawn(Team),
    #[error("{0}")]
    Other(String),
}

/// Renames a team. If the name was already changed by hand in the league's file, this links the
/// old name to the renamed team.
pub fn rename_team(league: &mut League, old: &Name, new: &Name) -> Result<(), ChangeError> {
    let (old, new) = match (league.team(old).cloned(), league.team(new).cloned()) {
        (Some(team), Some(other)) if team != other => {
            return Err(ChangeError::NameTaken(new.clone()));
        }
        (Some(team), _) => (team.clone(), Team::with_id(team.id().clone(), new.clone())),
        (None, Some(renamed)) => (Team::from(old.clone()), renamed),
        (None, None) => return Err(ChangeError::NoSuchTeam(old.clone())),
    };
    league.former_names.push((old.name().clone(), new.clone()));
    league.former_names.retain(|(former, _)| !former.matches(new.name()));
    let of_members = league.members.iter_mut().flat_map(|member| &mut member.team);
    let of_former_names = league.former_names.iter_mut().map(|(_, team)| team);
    let of_adjustments = league.adjustments.iter_mut().map(|adjustment| &mut adjustment.team);
    for team in
        of_members.chain(of_former_names).chain(of_adjustments).chain(league.schedule.teams_mut())
    {
        if team.id() == old.id() {
            *team = new.clone();
        }
    }
    Ok(())
}

/// Puts `new` in `old`'s position on the roster. A newcomer who is already in the league keeps
/// their entering average unless `average` is given.
pub fn replace_bowler(
    league: &mut League,
    old: &Name,
    new: &Name,
    average: Option<Score>,
) -> Result<(), ChangeError> {
    let leaver = index_of(league, old)?.ok_or_else(|| ChangeError::NoSuchBowler(old.clone()))?;
    if index_of(league, new)? == Some(leaver) {
        return Err(ChangeError::SameBowler);
    }
    let leaver = league.members[leaver].clone();
    let known = take_member(league, new)?;
    let index = league.members.iter().position(|member| *member == leaver).unwrap_or_default();
    let known =
        known.unwrap_or_else(|| Member::new(league.merges.person_named(new.clone()), None, None));
    let newcomer =
        Member { average: average.or(known.average), team: leaver.team.clone(), ..known };
    league.members.remove(index);
    insert_member(league, index, newcomer)?;
    if !leaver.name().says_vacant() {
        league.former_members.push(Member { team: None, ..leaver });
    }
    Ok(())
}

/// Gives a team points in a week or, with a negative number, takes some away.
pub fn adjust(
    league: &mut League,
    team: &Name,
    week: usize,
    points: f64,
    reason: &str,
) -> Result<(), ChangeError> {
    let refusal = |why: &str| ChangeError::Other(why.to_owned());
    let team = league.team(team).cloned().ok_or_else(|| ChangeError::NoSuchTeam(team.clone()))?;
    let reason = Note::optional(reason)
        .ok_or_else(|| refusal("Give a reason, which the weekly sheet will show."))?;
    if !(-1000.0..=1000.0).contains(&points) {
        return Err(refusal("The points must be from -1000 to 1000."));
    }
    league.adjustments.push(Adjustment { team, week, points, reason });
    Ok(())
}

/// Moves a bowler to a team or, with `None`, to the substitutes.
pub fn move_bowler(
    league: &mut League,
    name: &Name,
    team: Option<Team>,
) -> Result<(), ChangeError> {
    let member = take_member(league, name)?;
    let member = member.ok_or_else(|| ChangeError::NoSuchBowler(name.clone()))?;
    add_member(league, Member { team, ..member })
}

/// Adds a member in their team's first vacant position, or else at the end of its roster.
pub fn add_member(league: &mut League, member: Member) -> Result<(), ChangeError> {
    let is_mate = |other: &Member| other.team == member.team;
    let vacant =
        league.members.iter().position(|other| is_mate(other) && other.name().says_vacant());
    let after_mates = league.members.iter().rposition(is_mate).map(|last| last + 1);
    let first_substitute = league.members.iter().position(|other| other.team.is_none());
    if let Some(vacant) = vacant {
        league.members.remove(vacant);
    }
    let index = vacant.or(after_mates).or(first_substitute).unwrap_or(league.members.len());
    insert_member(league, index, member)
}

/// Adds a bowler who is new to the league. If a member has the same name, the newcomer gets a
/// separate id and the member's id does not change.
pub fn enrol(league: &mut League, mut member: Member) -> Result<(), ChangeError> {
    let is_namesake = |other: &Member| other.person.id() == member.person.id();
    if let Some(team) = &member.team
        && league.members.iter().chain(&league.former_members).any(is_namesake)
    {
        member.person = member.person.namesake_on(&league.id, team);
    }
    add_member(league, member)
}

/// The bowler keeps their games and their entering average for the weeks that they bowled.
pub fn retire_member(league: &mut League, index: usize) -> Result<(), ChangeError> {
    let member = remove_member(league, index)?;
    league.former_members.push(Member { team: None, ..member });
    Ok(())
}

pub fn remove_member(league: &mut League, index: usize) -> Result<Member, ChangeError> {
    match &league.members[index].team {
        Some(team) if league.roster(team).count() == 1 => Err(ChangeError::EmptyTeam(team.clone())),
        _ => Ok(league.members.remove(index)),
    }
}

fn insert_member(league: &mut League, index: usize, member: Member) -> Result<(), ChangeError> {
    if league.members.iter().any(|other| other.clashes_with(&member)) {
        let list = member
            .team
            .as_ref()
            .map_or_else(|| "The list of substitutes".to_owned(), Team::to_string);
        return Err(ChangeError::NameOnTeam(list, member.name().clone()));
    }
    league.members.insert(index, member);
    Ok(())
}

/// Finds a member by name. A name that two members share needs its team, as in `Mike (Owls)`.
fn index_of(league: &League, name: &Name) -> Result<Option<usize>, ChangeError> {
    let is_meant = |member: &Member| {
        let team = member.team.as_ref().map_or("substitute", |team| team.name().as_str());
        let with_team = Name::shortened(&format!("{} ({team})", member.name()));
        member.person.answers_to(name) || with_team.is_some_and(|label| label.matches(name))
    };
    let indexes: Vec<usize> =
        (0..league.members.len()).filter(|&index| is_meant(&league.members[index])).collect();
    match indexes.iter().find_map(|&index| league.members[index].team.clone()) {
        Some(team) if indexes.len() > 1 => Err(ChangeError::WhichBowler(name.clone(), team)),
        _ => Ok(indexes.first().copied()),
    }
}

/// Removes and returns the named bowler, who may be a member or a former member.
fn take_member(league: &mut League, name: &Name) -> Result<Option<Member>, ChangeError> {
    let Some(index) = index_of(league, name)? else {
        let former = league.former_members.iter().position(|member| member.person.answers_to(name));
        return Ok(former.map(|index| league.former_members.remove(index)));
    };
    remove_member(league, index).map(Some)
}

/// The league without this team from the next week on. Its results stand, and each match that
/// it has not bowled becomes its opponent's bye.
pub fn without_team(season: &Season, name: &Name) -> Result<League, ChangeError> {
    let mut league = season.league.clone();
    let team = season.league.team(name).ok_or_else(|| ChangeError::NoSuchTeam(name.clone()))?;
    if league.withdrawn.insert(team.id().clone(), season.latest_week() + 1).is_some() {
        return Err(ChangeError::Withdrawn(team.clone()));
    }
    for week in &mut league.schedule.weeks {
        let (is_kept_here, has_bowled) =
            (week.number > league.weeks_bowled, season.sides_on(week.date, team).next().is_some());
        week.bookings.retain_mut(|booking| {
            if has_bowled
                || !booking.teams().contains(&team)
                || !(is_kept_here || booking.is_postponed)
            {
                return true;
            }
            let opponent = booking.teams().into_iter().find(|&other| other != team).cloned();
            opponent.map(|opponent| booking.rivals = Rivals::Teams(opponent, None)).is_some()
        });
    }
    Ok(league)
}

/// The league with one more team, which replaces the bye in each week that is to come. A team
/// with no `bowlers` gets one vacant position.
pub fn with_team(
    season: &Season,
    name: &Name,
    bowlers: Vec<Member>,
) -> Result<League, ChangeError> {
    let mut league = season.league.clone();
    let team = Team::from(name.clone());
    if league.team(name).is_some() {
        return Err(ChangeError::NameTaken(name.clone()));
    }
    let vacant = Name::shortened("Vacant").map(|name| Member::new(Person::named(name), None, None));
    for member in vacant.into_iter().chain(bowlers) {
        enrol(&mut league, Member { team: Some(team.clone()), ..member })?;
    }
    for week in league.schedule.weeks.iter_mut().filter(|week| week.number > season.latest_week()) {
        let bye = week
            .bookings
            .iter_mut()
            .find_map(|booking| Some(&mut booking.rivals).filter(|rivals| rivals.is_bye()));
        match bye {
            Some(Rivals::Teams(_, away)) => *away = Some(team.clone()),
            Some(Rivals::Places(rank, away)) => *away = Some(*rank + 1),
            None => {}
        }
    }
    Ok(league)
}
