//! Choosing a bowler to edit, reorder or remove.

use super::bowler_form::BowlerForm;
use super::crew_form::CrewForm;
use super::removing::Removing;
use super::{Mode, Next};
use crate::series::{BowlerId, Direction, FrameRef, Refusal, bowling_order, turn};
use crate::tui::keys::{Action, Context, Target};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::{Body, Panel};
use crate::tui::widgets::Focus;

pub struct Lineup {
    pub bowler: BowlerId,
}

impl Lineup {
    pub fn open(card: &LiveCard) -> Next {
        let round = card.round();
        let first = turn::up(round).or_else(|| round.entries().next());
        first.map_or(Next::Stay, |entry| Next::mode(Self { bowler: entry.id() }))
    }

    fn reorder(&self, direction: Direction, card: &mut LiveCard) -> Outcome {
        let way = if direction == Direction::Up { "up" } else { "down" };
        let what = format!("Moved {} {way}", card.round().label(self.bowler));
        card.change_round(|round| {
            bowling_order::reorder(round, self.bowler, direction).map(|()| what)
        })
    }
}

impl Mode for Lineup {
    fn context(&self) -> Context {
        Context::Lineup
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        let entry = card.round().entry(self.bowler).ok_or(Refusal::NoSuchBowler)?;
        match action {
            Action::Up => self.bowler = card.round().neighbour(self.bowler, Direction::Up),
            Action::Down => self.bowler = card.round().neighbour(self.bowler, Direction::Down),
            Action::Click(Target::Bowler(bowler) | Target::Frame(FrameRef { bowler, .. }))
                if bowler != self.bowler =>
            {
                self.bowler = bowler;
            }
            Action::Confirm | Action::Click(_) if entry.is_shared() => {
                return Ok(CrewForm::open(entry, card));
            }
            Action::Confirm | Action::Click(_) => return Ok(BowlerForm::open(entry, card)),
            Action::Raise => self.reorder(Direction::Up, card)?,
            Action::Lower => self.reorder(Direction::Down, card)?,
            Action::Delete => return Removing::open(self.bowler, card),
            _ => {
                return Err(Notice::refusal(
                    "Press Enter to edit this bowler, or Esc to go back to scoring.",
                ));
            }
        }
        Ok(Next::Stay)
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let name = card.round().label(self.bowler);
        let prompt = match card.round().rotation() {
            Some(_) => {
                format!("Press Enter to change the order for {name}, or ↑↓ for another team.")
            }
            None => format!("Editing bowlers: {name}"),
        };
        Panel {
            body: Body::Menu(Context::Lineup),
            ..Panel::asking(card, Focus::Bowler(self.bowler), prompt)
        }
    }
}
