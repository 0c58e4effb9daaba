//! A tournament that is open on the screen: what is selected, and what the keys do to it.

use super::feed::Feed;
use super::forms::TournamentForm;
use super::grid::StageGrid;
use super::typing::Typing;
use super::view::StageView;
use super::{Popup, Request, rulings};
use crate::store::Document;
use crate::tournament::{Progress, Slot, StageResult, State, Tie, cards, lanes};
use crate::tui::keys::{Action, Target};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::score_grid::ScoreGrid;
use crate::tui::screens::Sharing;
use crate::tui::theme::Theme;
use crate::wording::tournament as wording;

const ROWS_IN_A_PAGE: isize = 10;

pub struct Running {
    pub feed: Feed,
    pub stage: usize,
    pub division: usize,
    /// The index of the selected entrant in a table, or of the selected match in a bracket.
    selected: Option<usize>,
    /// Whether the director has moved the selection since the last score was typed.
    is_chosen: bool,
    /// The grid of scores, while they are being typed.
    pub typing: Option<Typing>,
}

impl Running {
    pub fn new(feed: Feed) -> Self {
        let mut running = Self {
            stage: feed.progress.open_stage(),
            feed,
            division: 0,
            selected: None,
            is_chosen: false,
            typing: None,
        };
        running.follow_feed();
        running
    }

    fn progress(&self) -> &Progress {
        &self.feed.progress
    }

    fn result(&self) -> Option<&StageResult> {
        self.progress().divisions.get(self.division)?.stages.get(self.stage)
    }

    fn counts_pins(&self) -> bool {
        self.progress().tournament.stages[self.stage].counts_pins()
    }

    pub fn view(&self, theme: Theme) -> Option<StageView<'_>> {
        let division = self.progress().divisions.get(self.division)?;
        Some(StageView {
            feed: &self.feed,
            division,
            stage: self.stage,
            selected: self.selected,
            theme,
        })
    }

    /// Lists the entrants or matches that can be selected, in their order on the screen.
    fn items(&self) -> Vec<usize> {
        match self.result() {
            Some(result) if self.counts_pins() => {
                result.standings.iter().map(|one| one.entrant).collect()
            }
            result => (0..result.map_or(0, |result| result.bouts.len())).collect(),
        }
    }

    /// Keeps the selection and the grid in step with the scores.
    pub fn follow_feed(&mut self) {
        self.stage = self.stage.min(self.progress().tournament.stages.len() - 1);
        self.division = self.division.min(self.progress().divisions.len().saturating_sub(1));
        let items = self.items();
        let undecided = self
            .result()
            .and_then(|result| result.bouts.iter().position(|bout| bout.winner.is_none()));
        self.selected = self
            .selected
            .filter(|item| items.contains(item))
            .or(undecided)
            .or(items.first().copied());
        if let Some(typing) = &mut self.typing {
            typing.stage = StageGrid::of(&self.feed.progress, self.stage);
            typing.grid.settle(&typing.stage.blocks);
        }
    }

    /// Moves the cursor on after a score is saved. That score may have decided a match, and so
    /// added the next match to the grid.
    pub fn follow_save(&mut self) {
        self.selected = self.selected.filter(|_| self.counts_pins());
        self.follow_feed();
        if let Some(typing) = &mut self.typing {
            typing.follow_save();
        }
    }

    pub fn show_stage(&mut self, stage: usize) {
        (self.stage, self.selected, self.typing) = (stage, None, None);
        self.follow_feed();
    }

    pub fn act(&mut self, action: Action, today: jiff::civil::Date) -> Outcome<Request> {
        if let Some(typing) = &mut self.typing {
            if action != Action::Back || typing.grid.is_typing() {
                return typing.act(action, &self.feed, today);
            }
            self.typing = None;
            return Ok(Request::Nothing);
        }
        let tournament = &self.feed.progress.tournament;
        let form = |form| Ok(Request::Popup(Popup::Form(form)));
        match action {
            Action::Up
            | Action::Down
            | Action::Left
            | Action::Right
            | Action::EarlierGame
            | Action::LaterGame => self.move_selection(action),
            Action::Click(Target::Item(item)) if self.selected != Some(item) => {
                (self.selected, self.is_chosen) = (Some(item), true);
            }
            Action::Confirm | Action::Click(Target::Item(_)) => return self.open_card(),
            Action::NextPart => {
                (self.division, self.selected) =
                    ((self.division + 1) % self.progress().divisions.len().max(1), None);
                self.follow_feed();
            }
            Action::TypeScores => self.start_typing()?,
            Action::Digit(_) => {
                self.start_typing()?;
                return self.act(action, today);
            }
            Action::Add => return form(TournamentForm::new_entries(tournament)),
            Action::Change => {
                return form(TournamentForm::entrant(tournament, self.selected_entrant()?));
            }
            Action::Options => return form(TournamentForm::options(tournament)),
            Action::Withdraw => {
                let selected = self.selected_entrant().unwrap_or(0);
                return Ok(rulings::offer_withdrawal(self.progress(), selected));
            }
            Action::SettleTie => return rulings::offer_tie_breaks(self.progress(), self.tie()),
            Action::Export => {
                let tables = wording::report(self.progress(), None, &self.feed.chances);
                return Ok(Request::Effect(Sharing::writing(Document::Tables {
                    name: tournament.id.to_string(),
                    tables,
                })));
            }
            _ => {}
        }
        Ok(Request::Nothing)
    }

    /// Chooses the message to show. A read error comes first, then a tie, a warning, the champion,
    /// and last a sentence about the selected entrant or match.
    pub fn message(&self) -> Notice {
        let (progress, tournament) = (self.progress(), &self.progress().tournament);
        let champions = wording::champions(progress);
        if let Some(trouble) = &self.feed.trouble {
            trouble.clone()
        } else if let Some(tie) = self.tie() {
            let how = if self.typing.is_some() { "Press Esc and then t" } else { "Press t" };
            Notice::alert(format!("{}. {how} to settle it.", wording::tie(tournament, tie)))
        } else if let Some(note) = progress.notes.first() {
            Notice::alert(note)
        } else if !champions.is_empty() && self.is_at_last_stage() {
            Notice::alert(champions.join(" "))
        } else {
            Notice::news(self.prompt())
        }
    }

    pub fn is_at_last_stage(&self) -> bool {
        self.stage + 1 == self.progress().tournament.stages.len()
    }

    pub fn tie(&self) -> Option<&Tie> {
        let in_division =
            self.progress().divisions.get(self.division).and_then(|division| division.ties.first());
        in_division.or_else(|| self.progress().ties().next())
    }

    fn prompt(&self) -> String {
        let (progress, tournament) = (self.progress(), &self.progress().tournament);
        let Some(result) = self.result() else {
            return "Nobody is entered yet. Press a to enter the bowlers.".to_owned();
        };
        let next =
            tournament.stages.get(self.stage + 1).filter(|_| progress.open_stage() > self.stage);
        let typed =
            self.typing.as_ref().and_then(|typing| typing.stage.slot_at(typing.grid.cursor));
        let row = typed.and_then(|slot| {
            Some((cards::game_in(progress, slot)?.rows.get(slot.row)?, slot.game + 1))
        });
        match (next, row, self.selected) {
            (_, Some((row, game)), _) if !row.has_score() => format!(
                "{}, game {game}. Type the score, with Enter if it is under 100.",
                row.label()
            ),
            (Some(next), row, _) => format!(
                "{}This stage is settled. Tab goes on to the {}.",
                row.map(|(row, game)| format!("The cursor is on {}, game {game}. ", row.label()))
                    .unwrap_or_default(),
                next.title().to_lowercase()
            ),
            (_, Some((row, game)), _) => {
                format!("{}, game {game}. Type over it, or d to delete it.", row.label())
            }
            _ if result.state == State::Waiting => {
                "This is how it would be if the stage before ended now.".to_owned()
            }
            (.., Some(entrant))
                if let Some(standing) =
                    result.standing_of(entrant).filter(|_| self.counts_pins()) =>
            {
                wording::how_it_stands(tournament, result, standing, &self.feed.chances)
            }
            _ => "Type a match's scores, or press Enter to score it ball by ball.".to_owned(),
        }
    }

    fn move_selection(&mut self, action: Action) {
        let step = match action {
            Action::Up | Action::Left => -1,
            Action::Down | Action::Right => 1,
            Action::EarlierGame => -ROWS_IN_A_PAGE,
            _ => ROWS_IN_A_PAGE,
        };
        let items = self.items();
        let index = items.iter().position(|&item| Some(item) == self.selected).unwrap_or(0);
        self.selected = items.get(index.saturating_add_signed(step)).or(items.last()).copied();
        self.is_chosen = true;
    }

    fn selected_entrant(&self) -> Outcome<usize> {
        self.selected
            .filter(|_| self.counts_pins())
            .ok_or_else(|| Notice::refusal("Choose a bowler in a stage's table first."))
    }

    /// Opens the score grid with the cursor on the selected entrant or match. If the director has
    /// not moved the selection, the cursor starts at the first missing score.
    fn start_typing(&mut self) -> Outcome {
        let stage = StageGrid::of(self.progress(), self.stage);
        let field = self.result().map_or(&[][..], |result| &result.field);
        let is_wanted = |slot: &Slot| {
            let item = if self.counts_pins() { Some(slot.entrant) } else { slot.bout };
            !self.is_chosen || (self.selected == item && field.contains(&slot.entrant))
        };
        let cursor = stage.cursor_among(is_wanted).ok_or_else(|| {
            Notice::refusal("There is no game to type here until the games before it are settled.")
        })?;
        let grid = ScoreGrid::at(cursor, !self.counts_pins());
        (self.typing, self.is_chosen) = (Some(Typing::new(stage, grid)), false);
        Ok(())
    }

    fn open_card(&self) -> Outcome<Request> {
        let (progress, saved) = (self.progress(), &self.feed.saved);
        let (result, selected) =
            self.result().zip(self.selected).ok_or_else(|| Notice::refusal(self.prompt()))?;
        let bout = result.bouts.get(selected).filter(|_| result.state != State::Waiting);
        let (card, lane) = if let Some(bout) = bout {
            let lanes = lanes::of_match(progress, self.stage, result, bout);
            (cards::for_match(progress, self.stage, bout), lanes.map(|pair| pair.0[0]))
        } else {
            let entrant = if self.counts_pins() { selected } else { result.field[0] };
            let game = result.standing_of(entrant).and_then(|standing| standing.next_game());
            let lane = game.and_then(|game| lanes::of_entrant(progress, entrant, self.stage, game));
            (cards::for_entrant(progress, entrant, self.stage), lane)
        };
        let mut tournament = saved.tournament.clone();
        progress.record_field(&mut tournament, result.field[0], self.stage);
        Ok(Request::Card {
            card: card.map_err(Notice::refusal)?,
            lane,
            revisions: saved.revisions(tournament, []),
        })
    }
}
