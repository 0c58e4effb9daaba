//! The keys of the league screen's popups, and what a choice or a form leads to.

use super::choices::{self, Pick};
use super::form::Draft;
use super::{LeagueScreen, Popup, Purpose, Request, Tab, rules};
use crate::league::{Member, Season};
use crate::store::Revision;
use crate::tui::keys::Action;
use crate::tui::model::Model;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::popups::Chooser;
use crate::tui::screens::{Effect, FileWork};

/// Asks which match to bowl on a card. A league with no schedule asks for two teams.
pub(super) fn matches(season: &Season, model: &Model) -> Popup {
    if season.league.schedule.is_empty() {
        return first_team(season);
    }
    Popup::Chooser(Chooser::new(
        "Which match?",
        choices::matches(season, model.clock.day(), model.is_desk()),
    ))
}

fn first_team(season: &Season) -> Popup {
    Popup::Chooser(Chooser::new("Which team bowls first?", choices::teams(&season.league, None)))
}

impl LeagueScreen {
    pub(super) fn act_in_popup(&mut self, action: Action, model: &Model) -> Outcome<Vec<Effect>> {
        let request = match (&mut self.popup, action) {
            (_, Action::Back) if self.open.is_none() => Request::Effect(Effect::Close),
            (_, Action::Back | Action::Standings) if self.open.is_some() => {
                self.popup = None;
                return Ok(if action == Action::Standings {
                    self.show(Tab::Standings)
                } else {
                    Vec::new()
                });
            }
            (Some(Popup::Form(_)), Action::Confirm) => return self.submit(model),
            (Some(Popup::Form(form)), _) => {
                form.fields.update(action).map(|()| Request::Nothing)?
            }
            (Some(Popup::Chooser(chooser)), Action::Confirm)
                if let Some((typed, open)) = chooser.new_name().zip(self.open.as_mut()) =>
            {
                open.put_in_newcomer(Member::from_typed(typed).map_err(Notice::refusal)?)?
            }
            (Some(Popup::Chooser(chooser)), _) => match (chooser.update(action)?, chooser.cursor())
            {
                (Some(pick), cursor) => self.follow_pick(pick, cursor, model)?,
                (None, _) => Request::Nothing,
            },
            (None, _) => Request::Nothing,
        };
        Ok(self.carry_out(request))
    }

    fn follow_pick(&mut self, pick: Pick, cursor: usize, model: &Model) -> Outcome<Request> {
        let work = match (pick, &mut self.open) {
            (Pick::Refusal(why), _) => return Err(Notice::refusal(why)),
            (Pick::NewLeague, _) => return Ok(Request::Popup(Popup::Form(rules::new_league()))),
            (Pick::League(id), _) => {
                self.popup = None;
                FileWork::ReadLeague(id)
            }
            (Pick::Tonight(id), _) => FileWork::StartTonight(id),
            (Pick::Match(wanted), _) => FileWork::StartMatch(self.lane, wanted),
            (Pick::OtherTeams, Some(open)) => return Ok(Request::Popup(first_team(&open.season))),
            (Pick::FirstTeam(team), Some(open)) => {
                model.refuse_if_taken(self.lane)?;
                let teams = choices::teams(&open.season.league, Some(&team));
                let chooser =
                    Chooser::new(format!("{team} against?"), teams).starting_at(cursor + 1);
                return Ok(Request::Popup(Popup::Chooser(chooser)));
            }
            (Pick::Substitute(person), Some(open)) => return open.put_in(&person),
            (_, None) => return Ok(Request::Nothing),
        };
        Ok(Request::Effect(work.into()))
    }

    /// Submits the open form. The form stays open until its change has been saved.
    fn submit(&mut self, model: &Model) -> Outcome<Vec<Effect>> {
        let Some(Popup::Form(form)) = &self.popup else { return Ok(Vec::new()) };
        let season = self.open.as_ref().map(|open| &open.season);
        let (draft, what) = form.submit(season)?;
        let Draft { league, renamed, added_match, .. } = draft;
        let before = season.map(|season| season.league.clone()).filter(|open| open.id == league.id);
        if let (Some(added), Some(open)) = (added_match, &mut self.open) {
            open.scores.add(added);
            open.refresh(model);
            self.popup = None;
            return Ok(Vec::new());
        }
        let id = league.id.clone();
        let revisions = vec![Revision::of_league(before.as_ref(), league)];
        if before.is_none() {
            self.purpose = Purpose::Running;
            return Ok(vec![FileWork::Revise(revisions).into(), FileWork::ReadLeague(id).into()]);
        }
        let mut effects = self.carry_out(Request::Revise(revisions, what));
        effects.extend(renamed.map(|[from, into]| FileWork::Merge(from, into).into()));
        Ok(effects)
    }
}
