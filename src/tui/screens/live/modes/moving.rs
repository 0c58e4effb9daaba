//! Giving a frame to the bowler it belongs to.

use super::{Mode, Next};
use crate::series::{BowlerId, Direction, FrameRef, Refusal, Round, Transfer, repair};
use crate::tui::keys::{Action, Context, Target};
use crate::tui::lane::Lane;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::Panel;
use crate::tui::widgets::Focus;

pub struct Moving {
    from: FrameRef,
    to: BowlerId,
}

impl Moving {
    pub fn open(from: FrameRef, lane: &Lane) -> Outcome<Next> {
        repair::frame(lane.round(), from).ok_or(Refusal::NoSuchFrame)?;
        let mut moving = Self { from, to: from.bowler };
        moving.choose_next(Direction::Down, lane.round());
        if moving.to == from.bowler {
            return Err(Notice::refusal("There is no other bowler to move it to."));
        }
        Ok(Next::mode(moving))
    }

    fn choose_next(&mut self, direction: Direction, round: &Round) {
        let mut others =
            round.around(self.to, direction).filter(|entry| entry.id() != self.from.bowler);
        self.to = others.find(|entry| entry.game().is_some()).map_or(self.to, |entry| entry.id());
    }

    fn give_to(&self, to: Option<BowlerId>, lane: &mut Lane) -> Outcome<Next> {
        let to = to.filter(|&to| to != self.from.bowler);
        let to =
            to.ok_or_else(|| Notice::refusal("Press the number beside another bowler's name."))?;
        let is_swap = repair::frame(lane.round(), FrameRef { bowler: to, ..self.from }).is_some();
        lane.change_round(|round| {
            let (frame, receiver) =
                (repair::describe_frame(round, self.from), round.label(to).to_owned());
            Ok(match repair::transfer(round, self.from, to)? {
                Transfer::Swapped => format!("{frame}, swapped with {receiver}'s"),
                Transfer::Moved(number) => format!("{frame}, moved to {receiver}'s frame {number}"),
            })
        })?;
        // One swap often leads to another, so the selection goes with the frame.
        if is_swap {
            return Ok(Next::correct(FrameRef { bowler: to, ..self.from }, lane));
        }
        Ok(Next::Score)
    }
}

impl Mode for Moving {
    fn context(&self) -> Context {
        Context::Moving
    }

    fn update(&mut self, action: Action, lane: &mut Lane) -> Outcome<Next> {
        match action {
            Action::Up => self.choose_next(Direction::Up, lane.round()),
            Action::Down => self.choose_next(Direction::Down, lane.round()),
            Action::Click(Target::Bowler(bowler) | Target::Frame(FrameRef { bowler, .. })) => {
                return self.give_to(Some(bowler), lane);
            }
            Action::Confirm => return self.give_to(Some(self.to), lane),
            Action::Digit(number @ 1..) => {
                let numbered = lane.round().entries().nth(usize::from(number) - 1);
                return self.give_to(numbered.map(|entry| entry.id()), lane);
            }
            _ => return self.give_to(None, lane),
        }
        Ok(Next::Stay)
    }

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a> {
        let frame = repair::describe_frame(lane.round(), self.from);
        Panel::asking(lane, Focus::Move(self.from, self.to), format!("{frame}. Whose is it?"))
    }
}
