//! The distribution of each side's final total. A ball changes one bowler's prospects, so the sums
//! that leave that bowler out are kept for the next.

use std::collections::VecDeque;
use std::rc::Rc;

use bowling::Game;

use super::form::Form;
use super::{Expectations, Spread, futures};
use crate::series::{BlindFrames, Entry, Side};

/// How many sums are kept, which is enough for every part of two teams of six, with some to spare.
const MOST_KEPT: usize = 32;

#[derive(Default)]
pub struct Totals {
    /// The sums that are kept, with the most recently used last.
    gains: VecDeque<(Vec<Prospect>, Rc<Spread>)>,
}

/// Everything that a bowler's gain depends on.
#[derive(Clone, PartialEq)]
struct Prospect {
    game: Game,
    form: Form,
    blind_frames: Option<BlindFrames>,
    first_frame: usize,
}

impl Totals {
    pub(super) fn of(&mut self, side: &Side<'_>, expectations: &Expectations) -> Spread {
        let prospect = |entry: &&Entry| {
            Some(Prospect {
                game: *entry.game_in_play()?,
                form: expectations.of(entry),
                blind_frames: entry.blind_frames(),
                first_frame: entry.first_frame(),
            })
        };
        let prospects: Vec<Prospect> = side.members.iter().filter_map(prospect).collect();
        Spread::certain(side.least() as usize).plus(&self.gain(&prospects))
    }

    fn gain(&mut self, prospects: &[Prospect]) -> Rc<Spread> {
        let kept = self.gains.iter().position(|(known, _)| known == prospects);
        let (prospects, gain) = match kept.and_then(|index| self.gains.remove(index)) {
            Some(kept) => kept,
            None => (prospects.to_vec(), Rc::new(self.work_out(prospects))),
        };
        if self.gains.len() == MOST_KEPT {
            self.gains.pop_front();
        }
        self.gains.push_back((prospects, Rc::clone(&gain)));
        gain
    }

    fn work_out(&mut self, prospects: &[Prospect]) -> Spread {
        match prospects {
            [] => Spread::certain(0),
            [Prospect { game, form, blind_frames, first_frame }] => {
                let was_bowled = |frame| {
                    frame >= *first_frame && blind_frames.is_none_or(|blind| !blind.contains(frame))
                };
                futures::gain(game, &form.after(game, was_bowled))
            }
            _ => {
                let (first, second) = prospects.split_at(prospects.len() / 2);
                self.gain(first).plus(&self.gain(second))
            }
        }
    }
}
