//! Typing a stage's scores from paper.

use jiff::civil::Date;

use super::Request;
use super::feed::Feed;
use super::grid::StageGrid;
use crate::series::Play;
use crate::tournament::{Edited, cards};
use crate::tui::keys::Action;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::score_grid::ScoreGrid;

pub struct Typing {
    pub stage: StageGrid,
    pub grid: ScoreGrid,
    /// This is `Some` while a typed score is being saved, and says whether its cell was empty
    /// before. The cursor moves on once the score is saved.
    entered: Option<bool>,
}

impl Typing {
    pub fn new(stage: StageGrid, grid: ScoreGrid) -> Self {
        Self { stage, grid, entered: None }
    }

    /// Moves the cursor on, if the change that was just saved is a score typed in this grid.
    pub fn follow_save(&mut self) {
        if let Some(was_empty) = self.entered.take() {
            self.grid.move_on(&self.stage.blocks, was_empty);
        }
    }

    pub fn act(&mut self, action: Action, feed: &Feed, today: Date) -> Outcome<Request> {
        let slot = self.stage.slot_at(self.grid.cursor);
        let score = match action {
            _ if self.grid.is_typing() => self.grid.update(action, &self.stage.blocks)?,
            Action::TurnGrid => {
                self.grid.goes_down ^= true;
                return Ok(Request::Nothing);
            }
            Action::Delete => None,
            _ => self.grid.update(action, &self.stage.blocks)?,
        };
        let (Some(slot), true) = (slot, score.is_some() || action == Action::Delete) else {
            return Ok(Request::Nothing);
        };
        let (progress, saved) = (&feed.progress, &feed.saved);
        let play = score.map_or(Play::default(), Play::ScoreOnly);
        let Edited { source, series } =
            cards::edit(progress, &saved.series, slot, today, |row| row.with_play(play))
                .map_err(Notice::refusal)?;
        let mut tournament = saved.tournament.clone();
        progress.record_field(&mut tournament, slot.entrant, slot.stage);
        let row = cards::game_in(progress, slot).and_then(|game| game.rows.get(slot.row));
        self.entered = score.and(row).map(|row| !row.has_score());
        let was = row
            .filter(|row| row.has_score())
            .map(|row| format!(", in place of {}", row.score()))
            .unwrap_or_default();
        let what = format!(
            "{}, game {}: {}{was}.",
            row.map_or("", |row| row.label()),
            slot.game + 1,
            score.map_or("no score".to_owned(), |score| score.to_string())
        );
        Ok(Request::Revise(saved.revisions(tournament, [(source, series)]), what))
    }
}
