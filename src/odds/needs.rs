//! What is still to be settled in the last two frames, by the rules alone.

use std::cmp::Reverse;

use super::{Way, ways};
use crate::series::{Outlook, Round, Side, sides, turn};

const FIRST_FRAME_TOLD: usize = 9;

#[derive(Debug)]
pub enum Need<'a> {
    Uncatchable(Side<'a>),
    /// The best goal that is in reach comes first.
    Goals(Side<'a>, Vec<(Goal, Requirement)>),
    /// The side is level or ahead, but no ball of theirs can put them beyond this rival.
    Waiting {
        side: Side<'a>,
        rival: Side<'a>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Beat rivals who have done all that they can.
    Win,
    Tie,
    /// Beat the most that any rival can still score.
    MakeSure,
    /// Match what the leader has already.
    StayIn,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Requirement {
    /// The side's last bowler must finish on `score`, scratch.
    Balls { score: u16, ways: Vec<Way> },
    /// Several are still to bowl, and must add this much between them.
    Pins(u32),
}

impl<'a> Need<'a> {
    /// What the side that is up needs or, if it cannot win, the next side that has a ball to bowl
    /// and can. Returns `None` before the ninth frame.
    pub fn of(round: &'a Round) -> Option<Self> {
        let up = turn::up(round)?;
        if up.next_ball()?.frame() < FIRST_FRAME_TOLD {
            return None;
        }
        let sides = sides::of(round);
        if sides.len() < 2 {
            return None;
        }
        let mut alive: Vec<Side<'a>> = std::iter::zip(Outlook::of_each(&sides), sides)
            .filter(|(outlook, _)| *outlook != Outlook::Lost)
            .map(|(_, side)| side)
            .collect();
        if alive.len() == 1 {
            return alive.pop().map(Self::Uncatchable);
        }
        let turn = |side: &Side<'_>| {
            let frames = side.members.iter().filter_map(|entry| entry.next_ball());
            Some((!side.has(up.id()), frames.map(|next| next.frame()).min()?))
        };
        let turns = alive.iter().enumerate().filter_map(|(index, side)| Some((turn(side)?, index)));
        let side = alive.remove(turns.min()?.1);
        let to_match = alive.iter().map(Side::least).max()?;
        let rival = alive.into_iter().min_by_key(|rival| Reverse(rival.most()))?;
        let targets = if rival.most() == to_match {
            [(Goal::Win, to_match + 1), (Goal::Tie, to_match)]
        } else {
            [(Goal::MakeSure, rival.most() + 1), (Goal::StayIn, to_match)]
        };
        let goals: Vec<_> = targets
            .into_iter()
            .filter_map(|(goal, total)| Some((goal, Requirement::of(&side, total)?)))
            .collect();
        Some(if goals.is_empty() {
            Self::Waiting { side, rival }
        } else {
            Self::Goals(side, goals)
        })
    }
}

impl Requirement {
    /// Returns `None` if the side has that total already, or cannot reach it.
    fn of(side: &Side<'_>, total: u32) -> Option<Self> {
        if total <= side.least() || total > side.most() {
            return None;
        }
        let short_by = total - side.least();
        let to_bowl: Vec<_> =
            side.members.iter().filter_map(|entry| Some((entry, entry.game_in_play()?))).collect();
        Some(match to_bowl[..] {
            [(entry, game)] if game.frames_finished() + 1 >= FIRST_FRAME_TOLD => {
                let pins = u16::try_from(short_by).ok()?;
                Self::Balls {
                    score: entry.score() + pins,
                    ways: ways::to_reach(game, game.score() + pins),
                }
            }
            _ => Self::Pins(short_by),
        })
    }
}
