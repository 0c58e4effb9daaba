//! Choosing how to settle a match that has ended level.

use super::{Mode, Next};
use crate::series::{Contest, MatchScore, RollOff, Verdict};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::{Body, Panel};
use crate::tui::widgets::Focus;

pub struct TieBreak {
    ways: Vec<Way>,
    cursor: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    RollOff(RollOff),
    /// Total pins break the tie. This holds the match's rules, changed to say so.
    TotalPins(Contest),
}

impl TieBreak {
    /// `None` unless the match is level. After a tied roll-off, the same kind is offered first.
    pub fn open(card: &LiveCard) -> Option<Next> {
        let score =
            MatchScore::of(card.series()).filter(|score| score.verdict == Verdict::Level)?;
        let mut ways = Vec::from(RollOff::ALL.map(Way::RollOff));
        if let Contest::BestOf { games, .. } = score.contest
            && score.sides[0].pins() != score.sides[1].pins()
            && score.sides[0].roll_offs.is_empty()
        {
            ways.push(Way::TotalPins(Contest::BestOf { games, pins_break_tie: true }));
        }
        let last = card.round().roll_off().map(Way::RollOff);
        let cursor = ways.iter().position(|&way| Some(way) == last).unwrap_or(0);
        Some(Next::mode(Self { ways, cursor }))
    }

    fn apply(&self, card: &mut LiveCard) -> Outcome<Next> {
        let what = card.change(|series| {
            Ok(match self.ways[self.cursor] {
                Way::RollOff(kind) => {
                    series.start_roll_off(kind);
                    format!("A roll-off of {}", kind.description())
                }
                Way::TotalPins(contest) => {
                    series.contest = Some(contest);
                    "Total pins decide the match".to_owned()
                }
            })
        })?;
        card.announce(&what);
        Ok(Next::CurrentBall)
    }
}

impl Mode for TieBreak {
    fn context(&self) -> Context {
        Context::Picking
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        match action {
            Action::Up => self.cursor = self.cursor.saturating_sub(1),
            Action::Down => self.cursor = (self.cursor + 1).min(self.ways.len() - 1),
            Action::Click(Target::Item(item)) => {
                self.cursor = item;
                return self.apply(card);
            }
            Action::Confirm => return self.apply(card),
            _ => return Err(Notice::refusal("First choose with ↑↓, and press Enter.")),
        }
        Ok(Next::Stay)
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let describe = |way: &Way| match way {
            Way::RollOff(kind) => format!("A roll-off of {}", kind.description()),
            Way::TotalPins(_) => "Total pins over the games".to_owned(),
        };
        Panel {
            body: Body::Choices {
                rows: self.ways.iter().map(describe).collect(),
                cursor: self.cursor,
            },
            ..Panel::asking(card, Focus::Nothing, "The match is level. What decides it?")
        }
    }

    fn hint(&self, hint: Hint, _: &LiveCard) -> Option<Hint> {
        match hint.action {
            Action::Confirm => Some(hint.saying("start")),
            action => (!action.is_ball()).then_some(hint),
        }
    }
}
