//! Asking which bowler a command is for. The choice starts at the bowler who is up.

use super::{Mode, Next, absent, balls, turns};
use crate::series::{BowlerId, Direction, FrameRef, Refusal, lineup, turn};
use crate::tui::keys::{Action, Context, Hint, Purpose, Target};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::Panel;
use crate::tui::widgets::Focus;

pub struct Picking {
    purpose: Purpose,
    bowler: BowlerId,
}

impl Picking {
    pub fn open(purpose: Purpose, card: &mut LiveCard) -> Outcome<Next> {
        card.show_current_game();
        let round = card.round();
        let first =
            turn::up(round).or_else(|| round.entries().next()).ok_or(Refusal::NoSuchBowler)?;
        Ok(Next::mode(Self { purpose, bowler: first.id() }))
    }

    fn apply(&self, card: &mut LiveCard) -> Outcome<Next> {
        let (bowler, name) = (self.bowler, card.round().label(self.bowler).to_owned());
        match self.purpose {
            Purpose::Turn => turns::choose(bowler, card),
            // A league team cannot bowl one short, so a bowler who leaves becomes a blind.
            Purpose::Leaving if card.series().league().is_some() => {
                absent::give_blind(bowler, card)
            }
            Purpose::Leaving => {
                card.change_round(|round| {
                    turn::mark_as_left(round, bowler).map(|()| format!("{name} has left"))
                })?;
                Ok(Next::CurrentBall)
            }
            Purpose::Bumpers => self.toggle_bumpers(card),
        }
    }

    fn toggle_bumpers(&self, card: &mut LiveCard) -> Outcome<Next> {
        let entry = card.round().entry(self.bowler).ok_or(Refusal::NoSuchBowler)?;
        let (game, mut profile) = (card.game(), entry.profile());
        profile.bumpers ^= true;
        let what = if profile.bumpers {
            format!("{0} has bumpers, so {0}'s games count in no average", entry.label())
        } else {
            format!("{} has no bumpers", entry.label())
        };
        let what = card.change(|series| {
            lineup::set_profile(series, game, self.bowler, &profile).map(|()| what)
        })?;
        card.announce(&what);
        Ok(Next::CurrentBall)
    }
}

impl Mode for Picking {
    fn context(&self) -> Context {
        Context::Picking
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        match action {
            Action::Up => self.bowler = card.round().neighbour(self.bowler, Direction::Up),
            Action::Down => self.bowler = card.round().neighbour(self.bowler, Direction::Down),
            Action::Click(Target::Bowler(bowler) | Target::Frame(FrameRef { bowler, .. })) => {
                self.bowler = bowler;
            }
            Action::Confirm => return self.apply(card),
            ball if ball.is_ball() => return Ok(balls::score_on_leaving_a_mode(&[ball], card)),
            _ => return Err(Notice::refusal("Press Enter, or Esc to keep bowling.")),
        }
        Ok(Next::Stay)
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let name = card.round().label(self.bowler);
        let has_bumpers = card.round().entry(self.bowler).is_some_and(|entry| entry.has_bumpers());
        let question = match self.purpose {
            Purpose::Turn => format!("Does {name} bowl next?"),
            Purpose::Leaving => format!("Has {name} gone home?"),
            Purpose::Bumpers if has_bumpers => format!("Has {name} stopped using bumpers?"),
            Purpose::Bumpers => format!("Is {name} using bumpers?"),
        };
        let prompt = format!("{question} Press Enter, or choose someone else with ↑↓.");
        Panel::asking(card, Focus::Bowler(self.bowler), prompt)
    }

    fn hint(&self, hint: Hint, _: &LiveCard) -> Option<Hint> {
        (!hint.action.is_ball()).then_some(hint)
    }
}
