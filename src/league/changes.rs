//! Changes to the rosters during a season, which leave its earlier weeks alone.

use super::{League, Member};
use crate::series::{Name, Score, Team};

#[derive(Debug, thiserror::Error)]
pub enum ChangeError {
    #[error("The league has no team called {0}.")]
    NoSuchTeam(Name),
    #[error("The league has no bowler called {0}.")]
    NoSuchBowler(Name),
    #[error("Another team is called {0}, or once was.")]
    NameTaken(Name),
    #[error("{0} would have no bowlers. Give it another first.")]
    EmptyTeam(Team),
    #[error("Two bowlers are called {0}. Say which, as in \"{0} ({1})\".")]
    WhichBowler(Name, Team),
    #[error(
        "{0} has a bowler called {1} already. Give one of them another name with: bowling merge"
    )]
    NameOnTeam(String, Name),
    #[error("A bowler cannot take their own place.")]
    SameBowler,
}

impl League {
    /// It also mends a file in which only the name was changed.
    pub fn rename_team(&mut self, old: &Name, new: &Name) -> Result<(), ChangeError> {
        let (old, new) = match (self.team(old).cloned(), self.team(new).cloned()) {
            (Some(team), Some(other)) if team != other => {
                return Err(ChangeError::NameTaken(new.clone()));
            }
            (Some(team), _) => (team.clone(), Team::with_id(team.id().clone(), new.clone())),
            (None, Some(renamed)) => (Team::from(old.clone()), renamed),
            (None, None) => return Err(ChangeError::NoSuchTeam(old.clone())),
        };
        self.former_names.push((old.name().clone(), new.clone()));
        self.former_names.retain(|(former, _)| !former.matches(new.name()));
        let of_members = self.members.iter_mut().flat_map(|member| &mut member.team);
        let of_former_names = self.former_names.iter_mut().map(|(_, team)| team);
        for team in of_members.chain(of_former_names).chain(self.schedule.teams_mut()) {
            if team.id() == old.id() {
                *team = new.clone();
            }
        }
        Ok(())
    }

    /// The newcomer may be in the league already, and then keeps their average unless given one.
    pub fn replace_bowler(
        &mut self,
        old: &Name,
        new: &Name,
        average: Option<Score>,
    ) -> Result<(), ChangeError> {
        let leaver = self.place_of(old)?.ok_or_else(|| ChangeError::NoSuchBowler(old.clone()))?;
        if self.place_of(new)? == Some(leaver) {
            return Err(ChangeError::SameBowler);
        }
        let leaver = self.members[leaver].clone();
        let known = self.take_member(new)?;
        let place = self.members.iter().position(|member| *member == leaver).unwrap_or_default();
        let newcomer = Member {
            average: average.or(known.as_ref().and_then(|known| known.average)),
            person: known
                .map_or_else(|| self.merges.person_named(new.clone()), |known| known.person),
            team: self.members[place].team.clone(),
        };
        self.members.remove(place);
        self.insert_member(place, newcomer)?;
        if !leaver.name().says_vacant() {
            self.former_members.push(Member { team: None, ..leaver });
        }
        Ok(())
    }

    /// To the end of a team's roster or, with `None`, to the substitutes.
    pub fn move_bowler(&mut self, name: &Name, team: Option<Team>) -> Result<(), ChangeError> {
        let member = self.take_member(name)?;
        let member = member.ok_or_else(|| ChangeError::NoSuchBowler(name.clone()))?;
        let last_mate = self.members.iter().rposition(|mate| mate.team == team);
        let place = last_mate.map_or(self.members.len(), |last| last + 1);
        self.insert_member(place, Member { team, ..member })
    }

    fn insert_member(&mut self, place: usize, member: Member) -> Result<(), ChangeError> {
        if self.members.iter().any(|other| other.clashes_with(&member)) {
            let list = member
                .team
                .as_ref()
                .map_or_else(|| "The list of substitutes".to_owned(), Team::to_string);
            return Err(ChangeError::NameOnTeam(list, member.name().clone()));
        }
        self.members.insert(place, member);
        Ok(())
    }

    /// A name that two members share needs its team after it, as in `Mike (Owls)`.
    fn place_of(&self, name: &Name) -> Result<Option<usize>, ChangeError> {
        let is_meant = |member: &Member| {
            let team = member.team.as_ref().map_or("substitute", |team| team.name().as_str());
            let with_team = Name::shortened(&format!("{} ({team})", member.name()));
            member.person.answers_to(name) || with_team.is_some_and(|label| label.matches(name))
        };
        let places: Vec<usize> =
            (0..self.members.len()).filter(|&place| is_meant(&self.members[place])).collect();
        match places.iter().find_map(|&place| self.members[place].team.clone()) {
            Some(team) if places.len() > 1 => Err(ChangeError::WhichBowler(name.clone(), team)),
            _ => Ok(places.first().copied()),
        }
    }

    /// From the members, or from those who have left.
    fn take_member(&mut self, name: &Name) -> Result<Option<Member>, ChangeError> {
        let Some(place) = self.place_of(name)? else {
            let former =
                self.former_members.iter().position(|member| member.person.answers_to(name));
            return Ok(former.map(|place| self.former_members.remove(place)));
        };
        match &self.members[place].team {
            Some(team) if self.roster(team).count() == 1 => {
                Err(ChangeError::EmptyTeam(team.clone()))
            }
            _ => Ok(Some(self.members.remove(place))),
        }
    }
}
