//! The end of a game: who won, how the night stands, and what to do next.

use super::next_game::NextGame;
use super::returning::Returning;
use super::{Mode, Next, balls, scoring, turns};
use crate::series::{MatchScore, Verdict, early_finish, turn};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::{Body, Panel};
use crate::tui::widgets::Focus;
use crate::tui::widgets::Standings;
use crate::wording::{points, result};

#[derive(Default)]
pub struct Ending {
    /// How many rows of the standings have been scrolled out of view.
    scroll: usize,
}

impl Ending {
    pub fn panel_of(card: &LiveCard, scroll: usize) -> Panel<'_> {
        let mut standings = Standings::ranked(card.series(), card.records());
        standings.scroll = scroll;
        let result = match card.league().and_then(|night| points::settled(night, card.series())) {
            Some(points) => format!("{} {points}.", result::of_last_game(card.series())),
            None => result::of_last_game(card.series()),
        };
        let result = match verdict(card) {
            Some(Verdict::Level) => format!("{result} Press n to settle it."),
            _ => result,
        };
        let sentences = card.notice.clone().into_iter().chain([Notice::alert(result)]);
        Panel {
            body: Body::of_match(card).unwrap_or(Body::Standings(standings, card.round())),
            ..Panel::saying(Focus::Winners, sentences)
        }
    }
}

impl Mode for Ending {
    fn context(&self) -> Context {
        Context::Ending
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        match action {
            Action::Resume if early_finish::was_finished_early(card.round()) => {
                card.change_round(|round| {
                    turn::carry_on(round);
                    Ok("Carrying on".to_owned())
                })?;
                return Ok(Next::CurrentBall);
            }
            Action::Resume => return Err(Notice::refusal("This game was bowled to its end.")),
            Action::NextGame => return NextGame::open(card),
            Action::Click(Target::Bowler(bowler)) => return turns::choose(bowler, card),
            Action::Up
                if self.scroll == 0
                    && let Some(gone) =
                        card.round().entries().rfind(|entry| entry.can_return()) =>
            {
                return Ok(Next::mode(Returning { bowler: gone.id() }));
            }
            Action::Up => self.scroll = self.scroll.saturating_sub(1),
            Action::Down => self.scroll = (self.scroll + 1).min(card.series().bowlers().len()),
            _ => {
                return scoring::mend(action, card).unwrap_or_else(|| balls::score(action, card));
            }
        }
        Ok(Next::Stay)
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        Panel {
            footnote: turns::who_can_return(card.round(), "↑"),
            ..Self::panel_of(card, self.scroll)
        }
    }

    fn hint(&self, hint: Hint, card: &LiveCard) -> Option<Hint> {
        let works = match hint.action {
            Action::NextGame if verdict(card) == Some(Verdict::Level) => {
                return Some(hint.saying("roll-off"));
            }
            Action::NextGame if matches!(verdict(card), Some(Verdict::Won(..))) => {
                return Some(hint.saying("new match"));
            }
            Action::Open(Context::Lineup) if card.round().rotation().is_some() => {
                return Some(hint.saying("order"));
            }
            Action::Replay | Action::Left => card.round().last_ball().is_some(),
            Action::Erase | Action::Split | Action::Open(Context::Naming | Context::Lineup) => {
                false
            }
            Action::Open(Context::WholeScores) => {
                card.round().entries().any(|entry| entry.game().is_none())
            }
            Action::EarlierGame => card.series().last_index() > 0,
            Action::Open(Context::Options) | Action::History => false,
            _ => true,
        };
        works.then_some(hint)
    }

    fn needs_records(&self) -> bool {
        true
    }

    fn has_way_back(&self, _: &LiveCard) -> bool {
        false
    }

    fn paste(&mut self, _: &str, _: &mut LiveCard) -> Outcome<Next> {
        Err(Notice::refusal("Nothing was pasted. The game is over."))
    }
}

fn verdict(card: &LiveCard) -> Option<Verdict> {
    MatchScore::of(card.series()).map(|score| score.verdict)
}
