//! Starting a league's night: the league, unless there is only one, and then two teams.

use ratatui::prelude::*;
use tui_input::Input;

use super::{Effect, Event, FileWork, PAGE, Screen, WeeklySheet};
use crate::card::{Role, text};
use crate::league::{League, Results};
use crate::series::{BYE, Team, fold, printable};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::model::{LaneId, Model};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::theme::Theme;
use crate::tui::typing;
use crate::tui::widgets::{
    Carve, Message, PagedList, Section, Title, cells, field, within_margins,
};

const NO_LEAGUE: &str = "There is no league yet. Quit, and make one with: bowling league new NAME";

pub struct LeaguePicker {
    lane: LaneId,
    leagues: Vec<Result<League, String>>,
    picked: Option<Picked>,
    /// The start of a name, or a number, which moves the cursor.
    typed: Input,
    cursor: usize,
    notice: Option<Notice>,
}

struct Picked {
    results: Results,
    home: Option<Team>,
}

/// A row of the list: its name, and what is said after it.
type Choice = (String, String);

impl LeaguePicker {
    pub fn new(lane: LaneId) -> Self {
        Self {
            lane,
            leagues: Vec::new(),
            picked: None,
            typed: Input::default(),
            cursor: 0,
            notice: None,
        }
    }

    fn choices(&self) -> Vec<Choice> {
        let Some(Picked { results, home }) = &self.picked else {
            let league = |league: &Result<League, String>| match league {
                Ok(league) => (league.name.to_string(), text::count(league.teams().len(), "team")),
                Err(why) => ("✗".to_owned(), why.clone()),
            };
            return self.leagues.iter().map(league).collect();
        };
        let league = &results.league;
        let team = |team: &Team| {
            let names: Vec<&str> = league.roster(team).map(|member| member.name.as_str()).collect();
            (
                team.to_string(),
                if home.as_ref() == Some(team) { "picked".to_owned() } else { names.join(", ") },
            )
        };
        let bye = home.as_ref().map(|_| (BYE.to_owned(), "no opponent".to_owned()));
        league.teams().into_iter().map(team).chain(bye).collect()
    }

    fn seek(&mut self, edit: impl FnOnce(&mut Input) -> Outcome) -> Outcome {
        let mut typed = self.typed.clone();
        edit(&mut typed)?;
        let (wanted, choices) = (fold(typed.value().trim()), self.choices());
        let numbered = wanted
            .parse::<usize>()
            .ok()
            .and_then(|number| number.checked_sub(1))
            .filter(|&place| place < choices.len());
        let named = |test: fn(&str, &str) -> bool| {
            choices.iter().position(|(name, _)| test(&fold(name), &wanted))
        };
        let place = numbered
            .or_else(|| named(|name, text| name.starts_with(text)))
            .or_else(|| named(|name, text| name.contains(text)));
        self.cursor = place
            .ok_or_else(|| Notice::refusal(format!("Nothing here is called {}.", typed.value())))?;
        self.typed = typed;
        Ok(())
    }

    fn pick(&mut self, model: &Model) -> Outcome<Option<Effect>> {
        self.typed.reset();
        let Some(Picked { results, home }) = &mut self.picked else {
            let league = self.leagues.get(self.cursor).ok_or_else(|| Notice::refusal(NO_LEAGUE))?;
            let league = league.as_ref().map_err(Notice::refusal)?;
            return Ok(Some(FileWork::ReadLeague(league.id.clone()).into()));
        };
        model.lane(self.lane).map_or(Ok(()), |lane| lane.refuse_if_taken())?;
        let team = results.league.teams().get(self.cursor).copied().cloned();
        match home {
            Some(home) if Some(&*home) == team.as_ref() => {
                Err(Notice::refusal("Pick the other team."))
            }
            Some(home) => Ok(Some(
                FileWork::Start(self.lane, results.league.card_for(home, team.as_ref())).into(),
            )),
            None => {
                *home = team;
                self.cursor += usize::from(home.is_some());
                Ok(None)
            }
        }
    }

    fn back(&mut self) -> Option<Effect> {
        self.typed.reset();
        self.cursor = 0;
        match &mut self.picked {
            Some(Picked { home: home @ Some(_), .. }) => *home = None,
            Some(_) if self.leagues.len() > 1 => self.picked = None,
            _ => return Some(Effect::Close),
        }
        None
    }

    fn act(&mut self, action: Action, model: &Model) -> Outcome<Option<Effect>> {
        let count = self.choices().len().max(1);
        match action {
            Action::Back => return Ok(self.back()),
            Action::Confirm => return self.pick(model),
            Action::Click(Target::Item(item)) => {
                self.cursor = item;
                return self.pick(model);
            }
            Action::Standings => {
                let Picked { results, .. } = self
                    .picked
                    .as_ref()
                    .ok_or_else(|| Notice::refusal("Pick the league first."))?;
                return Ok(Some(Effect::open(WeeklySheet::new(results.clone()))));
            }
            Action::Edit(request) => self.seek(|typed| typing::edit(typed, request))?,
            Action::Up | Action::Down => {
                self.typed.reset();
                self.cursor =
                    (self.cursor + if action == Action::Up { count - 1 } else { 1 }) % count;
            }
            _ => {}
        }
        Ok(None)
    }

    fn message(&self) -> Option<Notice> {
        self.notice.clone().or_else(|| self.leagues.is_empty().then(|| Notice::news(NO_LEAGUE)))
    }

    /// The field, the list with its heading, and the message.
    fn areas(&self, mut area: Rect) -> (Rect, Rect, Rect) {
        let message = area.take_bottom(
            self.message().map_or(0, |notice| Message::height(&notice, area.width, 4)),
        );
        let typed = area.take_top(1);
        let section = area.take_top(cells(self.choices().len()) + Section::HEIGHT);
        (typed, within_margins(section), message)
    }

    fn list(&self, section: Rect) -> PagedList {
        PagedList {
            length: self.choices().len(),
            cursor: self.cursor,
            area: Section::inside(section),
        }
    }
}

impl Screen for LeaguePicker {
    fn context(&self, _: &Model) -> Context {
        Context::Leagues
    }

    fn update(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        let outcome = self.act(action, model);
        self.notice = outcome.as_ref().err().cloned();
        outcome.into_iter().flatten().collect()
    }

    fn receive(&mut self, event: Event, model: &mut Model) -> Vec<Effect> {
        match event {
            Event::Opened => return vec![FileWork::ListLeagues.into()],
            Event::Leagues(leagues) => {
                self.leagues = leagues;
                if self.leagues.len() == 1 {
                    return self.update(Action::Confirm, model);
                }
            }
            Event::League(results) => {
                self.picked = Some(Picked { results: *results, home: None });
                self.cursor = 0;
            }
            Event::Pasted(text) => {
                self.notice = self.seek(|typed| typing::paste(typed, &text)).err()
            }
            Event::Notice(notice) => self.notice = Some(notice),
            _ => {}
        }
        Vec::new()
    }

    fn title(&self, model: &Model) -> Title {
        let name =
            self.picked.as_ref().map_or("Leagues", |picked| picked.results.league.name.as_str());
        Title {
            badge: model.lane(self.lane).and_then(|lane| lane.badge()),
            ..Title::new(name, "", Role::Muted)
        }
    }

    fn largest_size(&self, _: &Model) -> Size {
        PAGE
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let ((typed, section, message), choices) = (self.areas(area), self.choices());
        self.message().inspect(|notice| Message::new(notice, theme).render(message, buffer));
        if choices.is_empty() {
            return;
        }
        field("  Its number or name: ", &self.typed, typed.width, theme).render(typed, buffer);
        let question = match &self.picked {
            None => "Which league?".to_owned(),
            Some(Picked { home: None, .. }) => "Which team bowls first?".to_owned(),
            Some(Picked { home: Some(home), .. }) => format!("{home} against?"),
        };
        let list = self.list(section);
        Section { name: &question, note: list.more() }.render(section, buffer, theme);
        let width = choices.iter().map(|(name, _)| text::width(name)).max().unwrap_or(0).min(24);
        let row = |item: usize| {
            let (name, remark) = &choices[item];
            let line = format!("{:>2} {}  {remark}", item + 1, text::fit(name, width));
            theme.span(
                text::clip(&printable(&line), list.area.width.saturating_sub(1).into()),
                Role::Plain,
            )
        };
        list.render(row, buffer, theme);
    }

    fn action_at(&self, _: &Model, area: Rect, position: Position) -> Option<Action> {
        self.list(self.areas(area).1)
            .item_at(position)
            .map(|item| Action::Click(Target::Item(item)))
    }

    fn hint(&self, hint: Hint, _: &Model) -> Option<Hint> {
        (hint.action != Action::Standings || self.picked.is_some()).then_some(hint)
    }
}
