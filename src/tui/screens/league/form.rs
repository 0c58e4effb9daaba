//! A form that changes a league.

use crate::league::{ChangeError, League, LeagueRules, Season, Week};
use crate::series::{Name, Person, Team};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::popups::{Form, HasFields};

/// A function that reads a form's fields, changes the draft, and describes the change in words.
type Apply = dyn Fn(&Form, &mut Draft<'_>) -> Outcome<String>;

pub struct LeagueForm {
    fields: Form,
    apply: Box<Apply>,
}

/// A copy of the league for a form to change. It is kept only if the form succeeds.
pub struct Draft<'a> {
    pub league: League,
    /// `None` while there is no league yet.
    season: Option<&'a Season>,
    /// A renamed bowler who has saved games, as the old person and the new. The two are then
    /// merged.
    pub renamed: Option<[Person; 2]>,
    /// The night of a match that was added to be keyed in. Only a league with no schedule has one.
    pub added_match: Option<Week>,
}

impl HasFields for LeagueForm {
    fn fields(&self) -> &Form {
        &self.fields
    }

    fn fields_mut(&mut self) -> &mut Form {
        &mut self.fields
    }
}

impl LeagueForm {
    pub fn new(
        fields: Form,
        apply: impl Fn(&Form, &mut Draft<'_>) -> Outcome<String> + 'static,
    ) -> Self {
        Self { fields, apply: Box::new(apply) }
    }

    pub fn submit<'a>(&self, season: Option<&'a Season>) -> Outcome<(Draft<'a>, String)> {
        let league = match season {
            Some(season) => season.league.clone(),
            None => League::informal(self.fields.required("Name")?, LeagueRules::default()),
        };
        let mut draft = Draft { league, season, renamed: None, added_match: None };
        let what = (self.apply)(&self.fields, &mut draft)?;
        Ok((draft, what))
    }
}

impl<'a> Draft<'a> {
    /// The season as it was before the form.
    pub fn season(&self) -> Outcome<&'a Season> {
        self.season.ok_or_else(|| Notice::refusal("Make a league first."))
    }

    /// The team that a field names, by its name or its number. `None` if the field is blank.
    pub fn team_in(&self, form: &Form, label: &str) -> Outcome<Option<Team>> {
        let team =
            |name: Name| self.league.team(&name).cloned().ok_or(ChangeError::NoSuchTeam(name));
        Ok(form.optional(label)?.map(team).transpose()?)
    }
}

impl From<ChangeError> for Notice {
    fn from(error: ChangeError) -> Self {
        Self::refusal(error)
    }
}
