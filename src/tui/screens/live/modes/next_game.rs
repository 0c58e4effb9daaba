//! Leaving a game that is not over, for the next or for a new series.

use super::tie_break::TieBreak;
use super::{Mode, Next};
use crate::series::{MatchScore, Series, Verdict};
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::{Body, Panel};
use crate::tui::widgets::Focus;

pub struct NextGame {
    /// A new series cannot be undone, so in the middle of a game it waits for Enter. Otherwise a
    /// name that starts with `ns` would put the game away.
    chosen: Option<Action>,
}

impl NextGame {
    /// Starts the next game at once if this one is over. It asks first if the game is unfinished,
    /// or if it has left a match won or level.
    pub fn open(card: &mut LiveCard) -> Outcome<Next> {
        card.show_current_game();
        if card.round().is_over() && card.round().has_begun() && !is_match_won(card) {
            TieBreak::open(card).map_or_else(|| start(card), Ok)
        } else {
            Ok(Next::mode(Self { chosen: None }))
        }
    }
}

impl Mode for NextGame {
    fn context(&self) -> Context {
        Context::NextGame
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        let action = match action {
            Action::Rematch | Action::BlankCard if card.round().has_begun() => {
                self.chosen = Some(action);
                return Ok(Next::Stay);
            }
            Action::Confirm => self.chosen.unwrap_or(action),
            other => other,
        };
        let series = match action {
            Action::Confirm if card.round().has_begun() => return start(card),
            Action::Confirm => return Ok(Next::CurrentBall),
            Action::Rematch => card.series().rematch(),
            Action::BlankCard => Series::blank(),
            _ => {
                return Err(Notice::refusal(
                    "Press one of the keys below, or Esc to keep bowling.",
                ));
            }
        };
        card.change(|series| {
            series.drop_unbegun_game();
            Ok("Dropped the empty game".to_owned())
        })?;
        Ok(Next::Series(series))
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let question = if self.chosen.is_some() {
            "Press Enter to start a new series. This one stays in the history.".to_owned()
        } else if is_match_won(card) && card.round().is_over() {
            "The match is over. Start a new one, or bowl an extra game?".to_owned()
        } else if card.round().has_begun() {
            let game = card.series().game_name(card.game());
            format!("{game} is not finished. Start the next anyway?")
        } else {
            "Start a new series?".to_owned()
        };
        Panel {
            body: Body::Menu(Context::NextGame),
            ..Panel::asking(card, Focus::NextBall, question)
        }
    }

    fn hint(&self, mut hint: Hint, card: &LiveCard) -> Option<Hint> {
        if self.chosen.is_some() && hint.action == Action::Confirm {
            (hint.label, hint.text) = ("Enter".to_owned(), "start it".to_owned());
        }
        (hint.action != Action::Confirm || card.round().has_begun()).then_some(hint)
    }
}

fn is_match_won(card: &LiveCard) -> bool {
    MatchScore::of(card.series()).is_some_and(|score| matches!(score.verdict, Verdict::Won(..)))
}

fn start(card: &mut LiveCard) -> Outcome<Next> {
    let game = card.change(|series| {
        series.start_next_game();
        Ok(series.game_name(series.last_index()))
    })?;
    let hint = if card.series().contest.is_some() {
        ""
    } else {
        " For a new series instead, press n again."
    };
    card.notice = Some(Notice::news(format!("{game}.{hint}")));
    Ok(Next::CurrentBall)
}
