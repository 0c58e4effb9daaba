//! The league screen: a week's scores, the standings, the schedule, the teams and the rules.
//!
//! Read this file first: it has the screen's state, and passes each key to a tab. `scores` is the
//! Scores tab and `sheet` is the Standings tab. `lists` shows the other three, whose rows open the
//! forms in `schedule`, `teams` and `rules`. Each change is saved at once, as a [`Revision`].

mod choices;
mod form;
mod lists;
mod match_block;
mod picking;
mod row;
mod rules;
mod schedule;
mod scores;
mod sheet;
mod teams;
mod week_view;

use std::collections::BTreeMap;

use ratatui::prelude::*;

use super::{Effect, Event, FileWork, PAGE, Screen};
use crate::card::Role;
use crate::league::{League, Results, Season};
use crate::series::Name;
use crate::store::{Revision, SavedLeague};
use crate::text::{self, SEPARATOR};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::model::{CardId, Model};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::popups::{self, Chooser};
use crate::tui::screens::revisions::Revisions;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Message, TakeStrips, Title};
use crate::wording::schedule::long_date;
use choices::Pick;
use form::LeagueForm;
use lists::List;
use scores::Scores;
use sheet::Sheet;

pub struct LeagueScreen {
    /// The card on which a match opens.
    card_id: CardId,
    purpose: Purpose,
    /// The league to open, if the command named one.
    wanted: Option<Name>,
    tab: Tab,
    /// `None` until a league has been chosen.
    open: Option<Open>,
    popup: Option<Popup>,
    notice: Option<Notice>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Running,
    /// The screen was opened from a card, so it starts by asking which match to bowl.
    Bowling,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Scores,
    Standings,
    Schedule,
    Teams,
    Rules,
}

const TABS: [(Tab, &str); 5] = [
    (Tab::Scores, "Scores"),
    (Tab::Standings, "Standings"),
    (Tab::Schedule, "Schedule"),
    (Tab::Teams, "Teams"),
    (Tab::Rules, "Rules"),
];

/// A league that is open, with the state of each tab.
struct Open {
    /// The league as it is saved. `None` when the standings come straight from score sheets, and so
    /// cannot be changed.
    saved: Option<SavedLeague>,
    results: Results,
    season: Season,
    scores: Scores,
    sheet: Sheet,
    list: List,
    revisions: Revisions,
}

type Popup = popups::Popup<Pick, LeagueForm>;

/// What a tab asks of the screen.
enum Request {
    Nothing,
    Popup(Popup),
    /// Save these changes. The string describes them for the person at the keys.
    Revise(Vec<Revision>, String),
    Effect(Effect),
}

impl LeagueScreen {
    pub fn at_scores(league: Option<Name>) -> Self {
        let (card_id, purpose) = (CardId::FIRST, Purpose::Running);
        Self {
            card_id,
            purpose,
            wanted: league,
            tab: Tab::Scores,
            open: None,
            popup: None,
            notice: None,
        }
    }

    pub fn at_standings(league: Name) -> Self {
        Self { tab: Tab::Standings, ..Self::at_scores(Some(league)) }
    }

    pub fn for_a_card(card_id: CardId) -> Self {
        Self { card_id, purpose: Purpose::Bowling, ..Self::at_scores(None) }
    }

    pub fn for_reading(results: Results) -> Self {
        Self { tab: Tab::Standings, open: Some(Open::new(None, results)), ..Self::at_scores(None) }
    }

    fn act(&mut self, action: Action, model: &Model) -> Outcome<Vec<Effect>> {
        if self.popup.is_some() {
            return picking::act(self, action, model);
        }
        let Some(open) = &mut self.open else {
            return Ok(if action == Action::Back {
                vec![Effect::Close]
            } else {
                vec![FileWork::ListLeagues.into()]
            });
        };
        let index = TABS.iter().position(|&(tab, _)| tab == self.tab).unwrap_or(0);
        let request = match action {
            _ if self.tab == Tab::Scores && open.scores.is_typing() => {
                scores::act(open, action, self.card_id, model)?
            }
            Action::NextTab => return Ok(self.show(TABS[(index + 1) % TABS.len()].0)),
            Action::PreviousTab => {
                return Ok(self.show(TABS[(index + TABS.len() - 1) % TABS.len()].0));
            }
            Action::Click(Target::Tab(index)) => return Ok(self.show(TABS[index].0)),
            Action::Back => Request::Effect(Effect::Close),
            Action::Undo => Request::Effect(open.revisions.undo()?),
            Action::Redo => Request::Effect(open.revisions.redo()?),
            Action::Export => Request::Effect(sheet::print(open, self.tab)),
            Action::Choose if open.saved.is_some() => {
                Request::Popup(picking::matches(&open.season, model))
            }
            _ => match self.tab {
                Tab::Scores => scores::act(open, action, self.card_id, model)?,
                Tab::Standings => open.sheet.update(action, &open.results, &open.season),
                tab => open.list.update(action, tab, &open.season),
            },
        };
        Ok(self.carry_out(request))
    }

    fn carry_out(&mut self, request: Request) -> Vec<Effect> {
        match (request, &mut self.open) {
            (Request::Popup(popup), _) => self.popup = Some(popup),
            (Request::Effect(effect), _) => return vec![effect],
            (Request::Revise(revisions, what), Some(open)) => {
                return vec![open.revisions.make(revisions, what)];
            }
            _ => {}
        }
        Vec::new()
    }

    fn show(&mut self, tab: Tab) -> Vec<Effect> {
        if let Some(open) = self.open.as_mut().filter(|open| open.saved.is_some()) {
            self.tab = tab;
            open.list = List::for_tab(tab, &open.season);
            open.sheet = Sheet::default();
        }
        Vec::new()
    }

    /// Shows a league that has been read. If the league is already open, the cursor and the undo
    /// history are kept.
    fn take_league(&mut self, saved: SavedLeague, model: &Model) {
        if let Some(open) =
            self.open.as_mut().filter(|open| open.season.league.id == saved.league.id)
        {
            open.saved = Some(saved);
            return open.refresh(model);
        }
        let mut open = Open::new(Some(saved.clone()), saved.results().seen_on(model.clock.day()));
        open.scores = Scores::starting(&open.season, &saved, model.clock.day());
        let has_teams = !saved.league.teams().is_empty();
        self.popup = (self.purpose == Purpose::Bowling && has_teams)
            .then(|| picking::matches(&open.season, model));
        self.open = Some(open);
        self.show(if has_teams { self.tab } else { Tab::Teams });
    }

    fn take_leagues(&mut self, leagues: &[Result<League, String>]) -> Vec<Effect> {
        match leagues {
            [Ok(only)] if self.open.is_none() => {
                return vec![FileWork::ReadLeague(only.id.clone()).into()];
            }
            [] => self.popup = Some(Popup::Form(rules::new_league())),
            _ => {
                self.popup =
                    Some(Popup::Chooser(Chooser::new("Which league?", choices::leagues(leagues))));
            }
        }
        Vec::new()
    }

    /// The areas of the tab and of its message. The Scores tab lays out its message itself.
    fn areas(&self, mut area: Rect) -> (Rect, Rect) {
        let rows = match (&self.notice, self.tab) {
            (Some(notice), Tab::Standings) => Message::height(notice, area.width, 3),
            (_, Tab::Scores | Tab::Standings) => 0,
            _ => 2,
        };
        let message = area.take_bottom(rows);
        (area, message)
    }
}

impl Open {
    fn new(saved: Option<SavedLeague>, results: Results) -> Self {
        let season = Season::of(results.clone());
        let (sheet, scores, list) = (Sheet::default(), Scores::default(), List::default());
        Self { saved, results, season, scores, sheet, list, revisions: Revisions::default() }
    }

    fn follow(&mut self, revisions: &[Revision], model: &Model) {
        for revision in revisions {
            if let Some(saved) = &mut self.saved {
                saved.follow(revision);
            }
        }
        self.refresh(model);
    }

    /// The points that each team won in each week but the one on show.
    fn points_in_other_weeks(&self) -> BTreeMap<usize, Vec<f64>> {
        let shown = self.scores.week().map(|week| week.date);
        let mut points: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
        for outcome in self.season.outcomes().iter().filter(|outcome| outcome.date != shown) {
            let week = points.entry(self.season.week_of(outcome.date)).or_default();
            week.extend(outcome.teams.iter().map(|night| night.won));
        }
        points
    }

    /// Adds to `news` any other weeks whose points have changed. A score changes the averages of
    /// later weeks, and so may change their handicaps and points.
    fn with_weeks_changed_since(&self, before: &BTreeMap<usize, Vec<f64>>, news: Notice) -> Notice {
        let now = self.points_in_other_weeks();
        let changed =
            before.iter().filter(|&(week, old)| now.get(week).is_some_and(|new| new != old));
        let weeks: Vec<String> = changed.map(|(week, _)| week.to_string()).collect();
        if weeks.is_empty() {
            return news;
        }
        let weeks = text::list(&weeks.iter().map(String::as_str).collect::<Vec<_>>());
        Notice::alert(format!("{} That changes the points of week {weeks}.", news.as_sentence()))
    }

    /// Works everything out again from what is saved.
    fn refresh(&mut self, model: &Model) {
        let Some(saved) = &self.saved else { return };
        self.results = saved.results().seen_on(model.clock.day());
        self.season = Season::of(self.results.clone());
        self.scores.refresh(&self.season, saved, model.clock.day());
        self.sheet = Sheet::default();
    }
}

impl Screen for LeagueScreen {
    fn context(&self, _: &Model) -> Context {
        match (&self.popup, self.tab) {
            (Some(popup), _) => popup.context(),
            (None, Tab::Scores) => Context::LeagueScores,
            (None, Tab::Standings) => Context::Weekly,
            (None, _) => Context::LeagueList,
        }
    }

    fn update(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        let outcome = self.act(action, model);
        self.notice = outcome.as_ref().err().cloned();
        outcome.unwrap_or_default()
    }

    fn receive(&mut self, event: Event, model: &mut Model) -> Vec<Effect> {
        match (event, &mut self.open) {
            (Event::Opened, None) => {
                return vec![
                    self.wanted.clone().map_or(FileWork::ListLeagues, FileWork::ReadLeague).into(),
                ];
            }
            (Event::Leagues(leagues), _) => return self.take_leagues(&leagues),
            (Event::League(saved), _) => self.take_league(*saved, model),
            (Event::Revised, open) => {
                if let Some(open) = open
                    && let Some((revisions, news)) = open.revisions.saved()
                {
                    let rows =
                        (self.tab == Tab::Teams).then(|| List::length(self.tab, &open.season));

                    let points_before = open.points_in_other_weeks();
                    open.follow(&revisions, model);
                    if let Some(rows) = rows {
                        open.list.keep_row(rows, self.tab, &open.season);
                    }
                    open.scores.follow_save();
                    self.notice = Some(open.with_weeks_changed_since(&points_before, news));
                }
                self.popup = None;
            }
            (Event::PeopleMerged(notice, _), Some(open)) => {
                self.notice = Some(notice);
                return vec![FileWork::ReadLeague(open.season.league.id.clone()).into()];
            }
            (Event::Notice(notice), open) => {
                self.notice = Some(notice);
                // Another program may have changed the files, so they are read again.
                if let Some(open) = open
                    && open.revisions.drop_pending()
                {
                    open.scores.restore_cursor();
                    return vec![FileWork::ReadLeague(open.season.league.id.clone()).into()];
                }
            }
            (Event::Pasted(text), _) => {
                self.notice = self.popup.as_mut().and_then(|popup| popup.paste(&text).err());
            }
            _ => {}
        }
        Vec::new()
    }

    fn title(&self, model: &Model) -> Title {
        let badge = model.card(self.card_id).and_then(|card| card.badge());
        let Some(open) = &self.open else {
            return Title { badge, text: "Leagues".to_owned(), ..Title::default() };
        };
        let (league, season) = (&open.season.league, &open.season);
        let text = match (self.tab, open.scores.week()) {
            (Tab::Standings, _) => open.sheet.heading(season),
            (Tab::Scores, Some(week)) => {
                let of_all = league
                    .schedule
                    .weeks
                    .last()
                    .map(|last| format!(" of {}", last.number))
                    .unwrap_or_default();
                let number = format!("week {}{of_all}", season.week_of(Some(week.date)));
                [league.name.to_string(), number, long_date(week.date)].join(SEPARATOR)
            }
            _ => league.name.to_string(),
        };
        let names = TABS.iter().filter(|_| open.saved.is_some()).map(|&(_, name)| name.to_owned());
        let shown = TABS.iter().position(|&(tab, _)| tab == self.tab).unwrap_or(0);
        Title { badge, text, tabs: (names.collect(), shown), ..Title::default() }
    }

    fn largest_size(&self, _: &Model) -> Size {
        Size { height: u16::MAX, ..PAGE }
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let (body, message) = self.areas(area);
        let notice = self.notice.as_ref().filter(|_| self.popup.is_none());
        match (&mut self.open, self.tab) {
            (None, _) => {
                Message::new(notice.unwrap_or(&Notice::news("")), theme).render(area, buffer);
            }
            (Some(open), Tab::Scores) => {
                week_view::render(&mut open.scores, &open.season, notice, body, buffer, theme);
            }
            (Some(open), Tab::Standings) => open.sheet.render(&open.season, body, buffer, theme),
            (Some(open), tab) => open.list.render(tab, &open.season, body, buffer, theme),
        }
        let help = Notice::new(lists::advice(self.tab), Role::Muted);
        Message::new(notice.unwrap_or(&help), theme).render(message, buffer);
        if let Some(popup) = &self.popup {
            popup.render(self.notice.as_ref(), area, buffer, theme);
        }
    }

    fn action_at(&self, model: &Model, area: Rect, position: Position) -> Option<Action> {
        let (body, _) = self.areas(area);
        match (&self.popup, &self.open, self.tab) {
            (Some(popup), ..) => popup.action_at(area, position),
            _ if position.y < area.y => self
                .title(model)
                .tab_at(area, position.x)
                .map(|index| Action::Click(Target::Tab(index))),
            (None, Some(open), Tab::Scores) => week_view::action_at(&open.scores, body, position),
            (None, Some(open), tab @ (Tab::Schedule | Tab::Teams | Tab::Rules)) => {
                open.list.action_at(tab, &open.season, body, position)
            }
            _ => None,
        }
    }

    fn hint(&self, hint: Hint, _: &Model) -> Option<Hint> {
        let can_change = self.open.as_ref().is_some_and(|open| open.saved.is_some());
        let works = match hint.action {
            Action::NextTab | Action::Standings => can_change,
            Action::NextPart => {
                self.open.as_ref().is_some_and(|open| open.season.league.parts.count() > 1)
            }
            _ => true,
        };
        works.then_some(hint)
    }

    fn has_way_back(&self, _: &Model) -> bool {
        self.popup.is_some()
    }
}
