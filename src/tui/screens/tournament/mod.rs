//! The tournament screen, and the same tournament on a board.
//!
//! This file opens a tournament, and carries out what `running`, `typing` and `rulings` ask for.
//! `feed` keeps it up to date. `view` draws a stage with `table` or `bracket`, and `grid` lays one
//! out for typing scores.

mod board;
mod bracket;
mod feed;
mod forms;
mod grid;
mod rulings;
mod running;
mod table;
mod typing;
mod view;

use std::time::Duration;

use ratatui::prelude::*;

use super::{Effect, Event, FileWork, PAGE, Screen};
use crate::series::{LaneNumber, Name};
use crate::store::Revision;
use crate::text::SEPARATOR;
use crate::tournament::{CardToOpen, Tournament};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::model::{CardId, Model};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::popups::{self, Choice, Chooser, HasFields};
use crate::tui::score_grid;
use crate::tui::screens::revisions::Revisions;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Message, TakeStrips, Title, within_margins};
use crate::wording::tournament as wording;
pub use board::TournamentBoard;
use feed::Feed;
use forms::TournamentForm;
use running::Running;
use view::MESSAGE_ROWS;

pub struct TournamentScreen {
    /// The card that scores an entrant ball by ball, unless a desk is running that entrant's lane.
    card_id: CardId,
    /// The id of the tournament to open, if that is known.
    wanted: Option<Name>,
    running: Option<Running>,
    popup: Option<Popup>,
    notice: Option<Notice>,
    revisions: Revisions,
    /// A card that will open once the revision that it needs has been saved.
    card_to_open: Option<FileWork>,
}

type Popup = popups::Popup<Pick, TournamentForm>;

#[derive(Clone)]
enum Pick {
    Tournament(Name),
    NewTournament,
    /// The entrant who wins their tie.
    Winner(usize),
    /// The entrant who withdraws.
    Withdraw(usize),
    /// The entrant who withdrew and now comes back.
    Reinstate(usize),
    Card(CardToOpen),
}

enum Request {
    Nothing,
    Popup(Popup),
    /// Save these changes. The string describes them for the director.
    Revise(Vec<Revision>, String),
    /// Save the revisions, and then open the card.
    Card {
        card: CardToOpen,
        lane: Option<LaneNumber>,
        revisions: Vec<Revision>,
    },
    Effect(Effect),
}

impl TournamentScreen {
    pub fn of(tournament: Option<Name>) -> Self {
        Self::over_card(CardId::FIRST, tournament)
    }

    pub fn over_card(card_id: CardId, wanted: Option<Name>) -> Self {
        Self {
            card_id,
            wanted,
            running: None,
            popup: None,
            notice: None,
            revisions: Revisions::default(),
            card_to_open: None,
        }
    }

    fn act(&mut self, action: Action, model: &Model) -> Outcome<Request> {
        if self.popup.is_some() {
            return self.act_in_popup(action);
        }
        let Some(running) = &mut self.running else {
            return Ok(Request::Effect(if action == Action::Back {
                Effect::Close
            } else {
                FileWork::ListTournaments.into()
            }));
        };
        let stages = running.feed.progress.tournament.stages.len();
        let is_mid_score = running.typing.as_ref().is_some_and(|typing| typing.grid.is_typing());
        match action {
            _ if is_mid_score => return running.act(action, model.clock.day()),
            Action::NextTab => running.show_stage((running.stage + 1) % stages),
            Action::PreviousTab => running.show_stage((running.stage + stages - 1) % stages),
            Action::Click(Target::Tab(stage)) => running.show_stage(stage),
            Action::Undo | Action::Erase => return self.revisions.undo().map(Request::Effect),
            Action::Redo => return self.revisions.redo().map(Request::Effect),
            Action::Back if running.typing.is_none() => return Ok(Request::Effect(Effect::Close)),
            _ => return running.act(action, model.clock.day()),
        }
        Ok(Request::Nothing)
    }

    fn act_in_popup(&mut self, action: Action) -> Outcome<Request> {
        let pick = match (&mut self.popup, action) {
            (_, Action::Back) | (None, _) => None,
            (Some(Popup::Form(form)), Action::Confirm) => {
                let (revisions, what) =
                    form.submit(self.running.as_ref().map(|running| &running.feed.saved))?;
                return Ok(Request::Revise(revisions, what));
            }
            (Some(Popup::Form(form)), _) => {
                return form.fields_mut().update(action).map(|()| Request::Nothing);
            }
            (Some(Popup::Chooser(chooser)), _) => match chooser.update(action)? {
                None => return Ok(Request::Nothing),
                pick => pick,
            },
        };
        self.popup = None;
        match (pick, &self.running) {
            (Some(Pick::Tournament(id)), _) => {
                Ok(Request::Effect(FileWork::ReadTournament(id).into()))
            }
            (Some(Pick::NewTournament), _) => {
                Ok(Request::Popup(Popup::Form(TournamentForm::new_tournament())))
            }
            (Some(pick), Some(running)) => rulings::follow_pick(&running.feed, pick),
            (_, Some(_)) => Ok(Request::Nothing),
            (_, None) => Ok(Request::Effect(Effect::Close)),
        }
    }

    fn carry_out(&mut self, request: Request, model: &Model) -> Outcome<Option<Effect>> {
        Ok(match request {
            Request::Nothing => None,
            Request::Popup(popup) => {
                self.popup = Some(popup);
                None
            }
            Request::Effect(effect) => Some(effect),
            Request::Revise(revisions, what) => Some(self.revisions.make(revisions, what)),
            Request::Card { card, lane, revisions } => {
                let given =
                    model.cards().find(|(_, other)| lane.is_some() && other.number() == lane);
                let card_id = given.map_or(self.card_id, |(id, _)| id);
                let work = match (card, &self.running) {
                    (CardToOpen::Saved(source), Some(running)) => {
                        FileWork::Resume(card_id, running.feed.saved.path(source).to_owned())
                    }
                    (CardToOpen::New(series), _) => {
                        model.refuse_if_taken(card_id).map(|()| FileWork::Start(card_id, series))?
                    }
                    (_, None) => return Ok(None),
                };
                if revisions.is_empty() {
                    return Ok(Some(work.into()));
                }
                self.card_to_open = Some(work);
                Some(self.revisions.make(revisions, String::new()))
            }
        })
    }

    fn offer(&mut self, all: &[Result<Tournament, String>]) -> Vec<Effect> {
        self.notice = all.iter().find_map(|one| one.as_ref().err()).map(Notice::refusal);
        self.popup = Some(match all {
            [Ok(only)] => return vec![FileWork::ReadTournament(only.id.clone()).into()],
            [] => Popup::Form(TournamentForm::new_tournament()),
            _ => {
                let known = all.iter().flatten().map(|one| {
                    Choice::new(&one.name, &one.stages, Pick::Tournament(one.id.clone()))
                });
                let choices =
                    known.chain([Choice::new("A new tournament", "", Pick::NewTournament)]);
                Popup::Chooser(Chooser::new("Which tournament?", choices.collect()))
            }
        });
        Vec::new()
    }

    fn follow_save(&mut self) -> Vec<Effect> {
        self.popup = None;
        let Some((revisions, news)) = self.revisions.saved() else { return Vec::new() };
        if let Some(work) = self.card_to_open.take() {
            return vec![work.into()];
        }
        match (&revisions[..], &mut self.running) {
            ([Revision::Tournament { before: None, after }], _) => {
                self.revisions = Revisions::default();
                vec![FileWork::ReadTournament(after.id.clone()).into()]
            }
            (_, Some(running)) => {
                let effects = running.feed.follow(&revisions);
                running.follow_save();
                self.notice = Some(news);
                effects
            }
            (_, None) => Vec::new(),
        }
    }

    /// A refusal is shown alone. Any other notice is shown in front of the tournament's message.
    fn message(&self) -> Notice {
        let standing = self.running.as_ref().map_or(Notice::news(""), Running::message);
        match self.notice.as_ref().filter(|_| self.popup.is_none()) {
            Some(refusal) if refusal.is_refusal() => refusal.clone(),
            Some(news) => Notice::new(format!("{} {standing}", news.as_sentence()), standing.role),
            None => standing,
        }
    }
}

/// Splits the area between the score grid and the message under it.
fn grid_areas(mut area: Rect) -> (Rect, Rect) {
    let message = area.take_bottom(MESSAGE_ROWS);
    (within_margins(area), message)
}

impl Screen for TournamentScreen {
    fn context(&self, _: &Model) -> Context {
        match (&self.popup, &self.running) {
            (Some(popup), _) => popup.context(),
            (None, Some(Running { typing: Some(_), .. })) => Context::TournamentScores,
            (None, _) => Context::Tournament,
        }
    }

    fn update(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        let outcome = self.act(action, model).and_then(|request| self.carry_out(request, model));
        self.notice = outcome.as_ref().err().cloned();
        outcome.into_iter().flatten().collect()
    }

    fn receive(&mut self, event: Event, model: &mut Model) -> Vec<Effect> {
        match (event, &mut self.running) {
            (Event::Opened, _) => vec![
                self.wanted
                    .clone()
                    .map_or(FileWork::ListTournaments, FileWork::ReadTournament)
                    .into(),
            ],
            (Event::Tournaments(all), _) => self.offer(&all),
            (Event::Tournament(saved), _) => {
                let is_empty = saved.tournament.entrants.is_empty();
                self.popup =
                    is_empty.then(|| Popup::Form(TournamentForm::new_entries(&saved.tournament)));
                let (feed, effects) = Feed::start(*saved, model);
                self.running = Some(Running::new(feed));
                effects
            }
            (Event::Revised, _) => self.follow_save(),
            (Event::Notice(notice), running) => {
                (self.notice, self.card_to_open) = (Some(notice), None);
                // Another program may have changed the files, so they are read again.
                let was_refused = self.revisions.drop_pending();
                running
                    .iter()
                    .filter(|_| was_refused)
                    .map(|running| running.feed.read_again())
                    .collect()
            }
            (Event::Pasted(text), _) => {
                self.notice = self.popup.as_mut().and_then(|popup| popup.paste(&text).err());
                Vec::new()
            }
            (event, Some(running)) => {
                let may_change_scores = matches!(event, Event::TournamentReadAgain(..));
                let effects = running.feed.receive(event, model);
                if may_change_scores && !effects.is_empty() {
                    running.follow_feed();
                }
                effects
            }
            (_, None) => Vec::new(),
        }
    }

    fn title(&self, _: &Model) -> Title {
        let Some(running) = &self.running else {
            return Title { text: "Tournaments".to_owned(), ..Title::default() };
        };
        let progress = &running.feed.progress;
        let division =
            progress.divisions.get(running.division).and_then(|division| division.name.as_ref());
        let parts =
            [Some(&progress.tournament.name), division.filter(|_| running.typing.is_none())]
                .into_iter()
                .flatten()
                .map(Name::to_string);
        let text = parts
            .chain([wording::stage_heading(progress, running.stage)])
            .collect::<Vec<_>>()
            .join(SEPARATOR);
        let tabs = progress.tournament.stages.iter().map(|stage| stage.title()).collect();
        Title { text, tabs: (tabs, running.stage), ..Title::default() }
    }

    fn largest_size(&self, _: &Model) -> Size {
        Size { height: u16::MAX, ..PAGE }
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let message = self.message();
        if let Some(Running { typing: Some(typing), .. }) = &mut self.running {
            let (grid, words) = grid_areas(area);
            score_grid::render(&mut typing.grid, &typing.stage.blocks, grid, buffer, theme);
            Message::new(&message, theme).render(words, buffer);
        } else if let Some(view) = self.running.as_ref().and_then(|running| running.view(theme)) {
            view.render(&message, area, buffer);
        } else {
            Message::new(&message, theme).render(area, buffer);
        }
        if let Some(popup) = &self.popup {
            popup.render(self.notice.as_ref(), area, buffer, theme);
        }
    }

    fn action_at(&self, model: &Model, area: Rect, position: Position) -> Option<Action> {
        match (&self.popup, &self.running) {
            (Some(popup), _) => popup.action_at(area, position),
            _ if position.y < area.y => self
                .title(model)
                .tab_at(area, position.x)
                .map(|stage| Action::Click(Target::Tab(stage))),
            (None, Some(Running { typing: Some(typing), .. })) => score_grid::action_at(
                &typing.grid,
                &typing.stage.blocks,
                grid_areas(area).0,
                position,
            ),
            (None, running) => {
                let item = running.as_ref()?.view(Theme::Plain)?.item_at(area, position)?;
                Some(Action::Click(Target::Item(item)))
            }
        }
    }

    fn hint(&self, hint: Hint, _: &Model) -> Option<Hint> {
        let running = self.running.as_ref();
        let works = match hint.action {
            Action::Standings => false,
            Action::SettleTie => running.and_then(Running::tie).is_some(),
            Action::NextPart => {
                running.is_some_and(|running| running.feed.progress.divisions.len() > 1)
            }
            Action::TurnGrid
                if running
                    .and_then(|running| running.typing.as_ref())
                    .is_some_and(|typing| typing.grid.goes_down) =>
            {
                return Some(hint.saying("go across"));
            }
            Action::NextTab if running.is_some_and(Running::is_at_last_stage) => {
                return Some(hint.saying("first stage"));
            }
            _ => true,
        };
        works.then_some(hint)
    }

    fn has_way_back(&self, _: &Model) -> bool {
        self.running
            .as_ref()
            .is_some_and(|running| running.typing.is_some() || self.popup.is_some())
    }

    fn wake_at(&self, _: &Model) -> Option<Duration> {
        self.running.as_ref().map(|running| running.feed.wake_at())
    }
}
