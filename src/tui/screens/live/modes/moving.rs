//! Giving a frame to the bowler it belongs to.

use super::{Mode, Next};
use crate::series::{BowlerId, Direction, FrameRef, Refusal, Round, Transfer, repair};
use crate::tui::keys::{Action, Context, Target};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::Panel;
use crate::tui::widgets::Focus;

pub struct Moving {
    from: FrameRef,
    to: BowlerId,
}

impl Moving {
    pub fn open(from: FrameRef, card: &LiveCard) -> Outcome<Next> {
        repair::frame(card.round(), from).ok_or(Refusal::NoSuchFrame)?;
        let mut moving = Self { from, to: from.bowler };
        moving.choose_next(Direction::Down, card.round());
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

    fn give_to(&self, to: Option<BowlerId>, card: &mut LiveCard) -> Outcome<Next> {
        let to = to.filter(|&to| to != self.from.bowler);
        let to =
            to.ok_or_else(|| Notice::refusal("Press the number beside another bowler's name."))?;
        let is_swap = repair::frame(card.round(), FrameRef { bowler: to, ..self.from }).is_some();
        card.change_round(|round| {
            let (frame, receiver) =
                (repair::describe_frame(round, self.from), round.label(to).to_owned());
            Ok(match repair::transfer(round, self.from, to)? {
                Transfer::Swapped => format!("{frame}, swapped with {receiver}'s"),
                Transfer::Moved(number) => format!("{frame}, moved to {receiver}'s frame {number}"),
            })
        })?;
        // One swap often leads to another, so the selection goes with the frame.
        if is_swap {
            return Ok(Next::correct(FrameRef { bowler: to, ..self.from }, card));
        }
        Ok(Next::CurrentBall)
    }
}

impl Mode for Moving {
    fn context(&self) -> Context {
        Context::Moving
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        match action {
            Action::Up => self.choose_next(Direction::Up, card.round()),
            Action::Down => self.choose_next(Direction::Down, card.round()),
            Action::Click(Target::Bowler(bowler) | Target::Frame(FrameRef { bowler, .. })) => {
                return self.give_to(Some(bowler), card);
            }
            Action::Confirm => return self.give_to(Some(self.to), card),
            Action::Digit(number @ 1..) => {
                let numbered = card.round().entries().nth(usize::from(number) - 1);
                return self.give_to(numbered.map(|entry| entry.id()), card);
            }
            _ => return self.give_to(None, card),
        }
        Ok(Next::Stay)
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let frame = repair::describe_frame(card.round(), self.from);
        Panel::asking(card, Focus::Move(self.from, self.to), format!("{frame}. Whose is it?"))
    }
}
