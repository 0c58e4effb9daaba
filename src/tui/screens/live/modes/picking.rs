//! Asking which bowler a command is for. The choice starts at the bowler who is up.

use super::{Mode, Next, absent, balls, turns};
use crate::series::{BowlerId, Direction, FrameRef, Refusal, turn};
use crate::tui::keys::{Action, Context, Hint, Purpose, Target};
use crate::tui::lane::Lane;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::Panel;
use crate::tui::widgets::Focus;

pub struct Picking {
    purpose: Purpose,
    bowler: BowlerId,
}

impl Picking {
    pub fn open(purpose: Purpose, lane: &mut Lane) -> Outcome<Next> {
        lane.show_current_game();
        let round = lane.round();
        let first =
            turn::up(round).or_else(|| round.entries().next()).ok_or(Refusal::NoSuchBowler)?;
        Ok(Next::mode(Self { purpose, bowler: first.id() }))
    }

    fn apply(&self, lane: &mut Lane) -> Outcome<Next> {
        let (bowler, name) = (self.bowler, lane.round().label(self.bowler).to_owned());
        match self.purpose {
            Purpose::Turn => turns::choose(bowler, lane),
            // A league team cannot bowl one short, so a bowler who leaves becomes a blind.
            Purpose::Leaving if lane.series().league().is_some() => {
                absent::give_blind(bowler, lane)
            }
            Purpose::Leaving => {
                lane.change_round(|round| {
                    turn::mark_as_left(round, bowler).map(|()| format!("{name} has left"))
                })?;
                Ok(Next::Score)
            }
            Purpose::Bumpers => self.toggle_bumpers(lane),
        }
    }

    fn toggle_bumpers(&self, lane: &mut Lane) -> Outcome<Next> {
        let entry = lane.round().entry(self.bowler).ok_or(Refusal::NoSuchBowler)?;
        let (game, mut profile) = (lane.game(), entry.profile());
        profile.bumpers ^= true;
        let what = if profile.bumpers {
            format!("{0} has bumpers, so {0}'s games count in no average", entry.label())
        } else {
            format!("{} has no bumpers", entry.label())
        };
        let what =
            lane.change(|series| series.set_profile(game, self.bowler, &profile).map(|()| what))?;
        lane.announce(&what);
        Ok(Next::Score)
    }
}

impl Mode for Picking {
    fn context(&self) -> Context {
        Context::Picking
    }

    fn update(&mut self, action: Action, lane: &mut Lane) -> Outcome<Next> {
        match action {
            Action::Up => self.bowler = lane.round().neighbour(self.bowler, Direction::Up),
            Action::Down => self.bowler = lane.round().neighbour(self.bowler, Direction::Down),
            Action::Click(Target::Bowler(bowler) | Target::Frame(FrameRef { bowler, .. })) => {
                self.bowler = bowler;
            }
            Action::Confirm => return self.apply(lane),
            ball if ball.is_ball() => return Ok(balls::score_on_leaving_a_mode(&[ball], lane)),
            _ => return Err(Notice::refusal("Press Enter, or Esc to keep bowling.")),
        }
        Ok(Next::Stay)
    }

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a> {
        let name = lane.round().label(self.bowler);
        let has_bumpers = lane.round().entry(self.bowler).is_some_and(|entry| entry.has_bumpers());
        let question = match self.purpose {
            Purpose::Turn => format!("Does {name} bowl next?"),
            Purpose::Leaving => format!("Has {name} gone home?"),
            Purpose::Bumpers if has_bumpers => format!("Has {name} stopped using bumpers?"),
            Purpose::Bumpers => format!("Is {name} using bumpers?"),
        };
        let prompt = format!("{question} Press Enter, or choose someone else with ↑↓.");
        Panel::asking(lane, Focus::Bowler(self.bowler), prompt)
    }

    fn hint(&self, hint: Hint, _: &Lane) -> Option<Hint> {
        (!hint.action.is_ball()).then_some(hint)
    }
}
