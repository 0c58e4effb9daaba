//! The keys of the league screen's popups, and what a choice or a form leads to.

use super::choices::{self, Pick};
use super::form::Draft;
use super::{LeagueScreen, Popup, Purpose, Request, Tab, rules, scores};
use crate::league::{Member, Season};
use crate::store::Revision;
use crate::tui::keys::Action;
use crate::tui::model::Model;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::popups::{Chooser, HasFields};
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

pub(super) fn act(
    screen: &mut LeagueScreen,
    action: Action,
    model: &Model,
) -> Outcome<Vec<Effect>> {
    let request = match (&mut screen.popup, action) {
        (_, Action::Back) if screen.open.is_none() => Request::Effect(Effect::Close),
        (_, Action::Back | Action::Standings) if screen.open.is_some() => {
            screen.popup = None;
            return Ok(if action == Action::Standings {
                screen.show(Tab::Standings)
            } else {
                Vec::new()
            });
        }
        (Some(Popup::Form(_)), Action::Confirm) => return submit(screen, model),
        (Some(Popup::Form(form)), _) => {
            form.fields_mut().update(action).map(|()| Request::Nothing)?
        }
        (Some(Popup::Chooser(chooser)), Action::Confirm)
            if let Some((typed, open)) = chooser.new_name().zip(screen.open.as_mut()) =>
        {
            scores::put_in_newcomer(open, Member::from_typed(typed).map_err(Notice::refusal)?)?
        }
        (Some(Popup::Chooser(chooser)), _) => match (chooser.update(action)?, chooser.cursor()) {
            (Some(pick), cursor) => follow_pick(screen, pick, cursor, model)?,
            (None, _) => Request::Nothing,
        },
        (None, _) => Request::Nothing,
    };
    Ok(screen.carry_out(request))
}

fn follow_pick(
    screen: &mut LeagueScreen,
    pick: Pick,
    cursor: usize,
    model: &Model,
) -> Outcome<Request> {
    let work = match (pick, &mut screen.open) {
        (Pick::Refusal(why), _) => return Err(Notice::refusal(why)),
        (Pick::NewLeague, _) => return Ok(Request::Popup(Popup::Form(rules::new_league()))),
        (Pick::League(id), _) => {
            screen.popup = None;
            FileWork::ReadLeague(id)
        }
        (Pick::Tonight(id), _) => FileWork::StartTonight(id),
        (Pick::Match(wanted), _) => FileWork::StartMatch(screen.card_id, wanted),
        (Pick::OtherTeams, Some(open)) => return Ok(Request::Popup(first_team(&open.season))),
        (Pick::FirstTeam(team), Some(open)) => {
            model.refuse_if_taken(screen.card_id)?;
            let teams = choices::teams(&open.season.league, Some(&team));
            let chooser = Chooser::new(format!("{team} against?"), teams).starting_at(cursor + 1);
            return Ok(Request::Popup(Popup::Chooser(chooser)));
        }
        (Pick::Substitute(person), Some(open)) => return scores::put_in(open, &person),
        (_, None) => return Ok(Request::Nothing),
    };
    Ok(Request::Effect(work.into()))
}

/// Submits the open form. The form stays open until its change has been saved.
fn submit(screen: &mut LeagueScreen, model: &Model) -> Outcome<Vec<Effect>> {
    let Some(Popup::Form(form)) = &screen.popup else { return Ok(Vec::new()) };
    let season = screen.open.as_ref().map(|open| &open.season);
    let (draft, what) = form.submit(season)?;
    let Draft { league, renamed, added_match, .. } = draft;
    let before = season.map(|season| season.league.clone()).filter(|open| open.id == league.id);
    if let (Some(added), Some(open)) = (added_match, &mut screen.open) {
        open.scores.add(added);
        open.refresh(model);
        screen.popup = None;
        return Ok(Vec::new());
    }
    let id = league.id.clone();
    let revisions = vec![Revision::of_league(before.as_ref(), league)];
    if before.is_none() {
        screen.purpose = Purpose::Running;
        return Ok(vec![FileWork::Revise(revisions).into(), FileWork::ReadLeague(id).into()]);
    }
    let mut effects = screen.carry_out(Request::Revise(revisions, what));
    effects.extend(renamed.map(|[from, into]| FileWork::Merge(from, into).into()));
    Ok(effects)
}
