//! Choosing a substitute or a blind for a bowler who is absent, late or leaving.

use super::substituting::Substituting;
use super::{Mode, Next};
use crate::series::{
    BowlerId, Direction, Entry, FrameRef, Refusal, Round, blinds, substitutes, turn,
};
use crate::text;
use crate::tui::keys::{Action, Context, Target};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::{Body, Panel};
use crate::tui::widgets::Focus;

pub struct Absent {
    bowler: BowlerId,
}

impl Absent {
    pub fn open(card: &mut LiveCard) -> Next {
        card.show_current_game();
        let round = card.round();
        if let Some(bowler) =
            turn::up(round).or_else(|| round.entries().find(|entry| entry.begun_by().is_some()))
        {
            Next::mode(Self { bowler: bowler.id() })
        } else {
            card.notice =
                Some(Notice::refusal("This game is over. Press n for the next, and then b."));
            Next::Stay
        }
    }

    fn give_frame(&self, round: &mut Round) -> Result<String, Refusal> {
        let done = round
            .entry(self.bowler)
            .and_then(|entry| entry.game())
            .map_or(0, |game| game.frames_finished());
        blinds::give_blind_frames(round, self.bowler, done + 1)?;
        Ok(format!("{}, frame {}: blind", round.label(self.bowler), done + 1))
    }

    /// Credits a substitute with the whole of a game that they took over. If several games were
    /// taken over, the selected bowler's is meant.
    fn give_whole_game(&self, card: &mut LiveCard) -> Outcome<Next> {
        let taken_over: Vec<&Entry> =
            card.round().entries().filter(|entry| entry.begun_by().is_some()).collect();
        let substitute = match taken_over[..] {
            [only] => Some(only),
            _ => taken_over.into_iter().find(|entry| entry.id() == self.bowler),
        };
        let substitute = substitute.ok_or_else(|| {
            Notice::refusal(
                "That is for a substitute who took over a game. Put one in with s or g.",
            )
        })?;
        let (id, what) =
            (substitute.id(), format!("{} bowled all of this game", substitute.label()));
        let what =
            card.change(|series| substitutes::give_whole_game_to(series, id).map(|()| what))?;
        card.announce(&what);
        Ok(Next::CurrentBall)
    }

    fn arrive(&self, round: &mut Round) -> Result<String, Refusal> {
        let missed = blinds::frames_missed(round, self.bowler);
        blinds::give_blind_frames(round, self.bowler, missed)?;
        let frames = round
            .entry(self.bowler)
            .and_then(|entry| entry.blind_frames())
            .map_or(0, |frames| frames.numbers().count());
        Ok(format!(
            "{} has arrived, with {}",
            round.label(self.bowler),
            text::count(frames, "blind frame")
        ))
    }
}

pub fn give_blind(bowler: BowlerId, card: &mut LiveCard) -> Outcome<Next> {
    let what =
        format!("{} is a blind from here on. If they come: b, then a.", card.round().label(bowler));
    card.change_round(|round| blinds::give_blind(round, bowler).map(|()| what))
        .map(|()| Next::CurrentBall)
}

impl Mode for Absent {
    fn context(&self) -> Context {
        Context::Absent
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        match action {
            Action::Up => self.bowler = card.round().neighbour(self.bowler, Direction::Up),
            Action::Down => self.bowler = card.round().neighbour(self.bowler, Direction::Down),
            Action::Digit(digit) => {
                let position = if digit == 0 { 9 } else { usize::from(digit) - 1 };
                self.bowler =
                    card.round().entries().nth(position).ok_or(Refusal::NoSuchBowler)?.id();
            }
            Action::Click(Target::Bowler(bowler) | Target::Frame(FrameRef { bowler, .. })) => {
                self.bowler = bowler;
            }
            Action::Substitute(stint) => return Ok(Substituting::open(self.bowler, stint)),
            Action::BowledItAll => return self.give_whole_game(card),
            Action::Blind => return give_blind(self.bowler, card),
            Action::BlindFrame => {
                return card
                    .change_round(|round| self.give_frame(round))
                    .map(|()| Next::CurrentBall);
            }
            Action::Arrived => {
                return card.change_round(|round| self.arrive(round)).map(|()| Next::CurrentBall);
            }
            _ => {
                return Err(Notice::refusal(
                    "Press one of the keys below, or Esc to keep bowling.",
                ));
            }
        }
        Ok(Next::Stay)
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let name = card.round().label(self.bowler);
        let question =
            format!("A substitute or a blind for {name}? For another, press their number.");
        let asking = Panel::asking(card, Focus::Numbered(self.bowler), question);
        Panel { body: Body::Menu(Context::Absent), ..asking }
    }
}
