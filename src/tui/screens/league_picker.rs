//! Starting a league's night: the league, unless there is only one, and then a match from
//! its schedule or two teams.

use ratatui::prelude::*;
use tui_input::Input;

use super::league_choices::{self, Choice, Pick};
use super::{Effect, Event, FileWork, PAGE, Screen, WeeklySheet};
use crate::card::{Role, text};
use crate::league::{League, Results, Season};
use crate::series::{Team, fold, printable};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::model::{LaneId, Model};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::theme::Theme;
use crate::tui::typing;
use crate::tui::widgets::{
    Message, PagedList, Section, TakeStrips, Title, cells, field, within_margins,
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
    season: Season,
    step: Step,
}

enum Step {
    ScheduledMatch,
    FirstTeam,
    OpponentOf(Team),
}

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

    fn choices(&self, model: &Model) -> Vec<Choice> {
        match &self.picked {
            None => league_choices::leagues(&self.leagues),
            Some(Picked { season, step: Step::ScheduledMatch, .. }) => {
                league_choices::matches(season, model.clock.day(), model.is_desk())
            }
            Some(Picked { season, step: Step::FirstTeam, .. }) => {
                league_choices::teams(&season.league, None)
            }
            Some(Picked { season, step: Step::OpponentOf(home), .. }) => {
                league_choices::teams(&season.league, Some(home))
            }
        }
    }

    fn seek(&mut self, model: &Model, edit: impl FnOnce(&mut Input) -> Outcome) -> Outcome {
        let mut typed = self.typed.clone();
        edit(&mut typed)?;
        let (wanted, choices) = (fold(typed.value().trim()), self.choices(model));
        let numbered = wanted
            .parse::<usize>()
            .ok()
            .and_then(|number| number.checked_sub(1))
            .filter(|&place| place < choices.len());
        let named = |test: fn(&str, &str) -> bool| {
            choices.iter().position(|choice| test(&fold(&choice.name), &wanted))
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
        let choice = self.choices(model).into_iter().nth(self.cursor);
        let work = match choice.ok_or_else(|| Notice::refusal(NO_LEAGUE))?.pick {
            Pick::League(id) => FileWork::ReadLeague(id),
            Pick::Refusal(why) => return Err(Notice::refusal(why)),
            Pick::Tonight(id) => FileWork::StartTonight(id),
            Pick::Match(wanted) => FileWork::StartMatch(self.lane, wanted),
            Pick::OtherTeams => {
                self.go_to(Step::FirstTeam, 0);
                return Ok(None);
            }
            Pick::FirstTeam(team) => {
                model.refuse_if_taken(self.lane)?;
                self.go_to(Step::OpponentOf(team), self.cursor + 1);
                return Ok(None);
            }
        };
        Ok(Some(work.into()))
    }

    fn go_to(&mut self, step: Step, cursor: usize) {
        if let Some(picked) = &mut self.picked {
            picked.step = step;
        }
        self.cursor = cursor;
    }

    fn back(&mut self) -> Option<Effect> {
        self.typed.reset();
        self.cursor = 0;
        match &self.picked {
            Some(Picked { step: Step::OpponentOf(_), .. }) => self.go_to(Step::FirstTeam, 0),
            Some(Picked { step: Step::FirstTeam, season, .. })
                if !season.league.schedule.is_empty() =>
            {
                self.go_to(Step::ScheduledMatch, 0);
            }
            Some(_) if self.leagues.len() > 1 => self.picked = None,
            _ => return Some(Effect::Close),
        }
        None
    }

    fn act(&mut self, action: Action, model: &Model) -> Outcome<Option<Effect>> {
        let count = self.choices(model).len().max(1);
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
            Action::Edit(request) => self.seek(model, |typed| typing::edit(typed, request))?,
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
    fn areas(&self, model: &Model, mut area: Rect) -> (Rect, Rect, Rect) {
        let message = area.take_bottom(
            self.message().map_or(0, |notice| Message::height(&notice, area.width, 4)),
        );
        let typed = area.take_top(1);
        let section = area.take_top(cells(self.choices(model).len()) + Section::HEIGHT);
        (typed, within_margins(section), message)
    }

    fn list(&self, model: &Model, section: Rect) -> PagedList {
        PagedList {
            length: self.choices(model).len(),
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
                let has_schedule = !results.league.schedule.is_empty();
                let step = if has_schedule { Step::ScheduledMatch } else { Step::FirstTeam };
                let season = Season::of(*results.clone());
                self.picked = Some(Picked { results: *results, season, step });
                self.cursor = 0;
            }
            Event::Pasted(text) => {
                self.notice = self.seek(model, |typed| typing::paste(typed, &text)).err();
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

    fn draw(&mut self, model: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let ((typed, section, message), choices) = (self.areas(model, area), self.choices(model));
        if let Some(notice) = self.message() {
            Message::new(&notice, theme).render(message, buffer);
        }
        if choices.is_empty() {
            return;
        }
        field("  Its number or name: ", &self.typed, typed.width, theme).render(typed, buffer);
        let question = match self.picked.as_ref().map(|picked| &picked.step) {
            None => "Which league?".to_owned(),
            Some(Step::ScheduledMatch) => "Which match?".to_owned(),
            Some(Step::FirstTeam) => "Which team bowls first?".to_owned(),
            Some(Step::OpponentOf(home)) => format!("{home} against?"),
        };
        let list = self.list(model, section);
        Section { name: &question, note: list.more() }.render(section, buffer, theme);
        let width = choices
            .iter()
            .map(|choice| text::width(&choice.name))
            .max()
            .unwrap_or(0)
            .min(usize::from(area.width) / 2);
        let row = |item: usize| {
            let Choice { name, remark, .. } = &choices[item];
            let line = format!("{:>2} {}  {remark}", item + 1, text::fit(name, width));
            theme.span(
                text::clip(&printable(&line), list.area.width.saturating_sub(1).into()),
                Role::Plain,
            )
        };
        list.render(row, buffer, theme);
    }

    fn action_at(&self, model: &Model, area: Rect, position: Position) -> Option<Action> {
        self.list(model, self.areas(model, area).1)
            .item_at(position)
            .map(|item| Action::Click(Target::Item(item)))
    }

    fn hint(&self, hint: Hint, _: &Model) -> Option<Hint> {
        (hint.action != Action::Standings || self.picked.is_some()).then_some(hint)
    }
}
