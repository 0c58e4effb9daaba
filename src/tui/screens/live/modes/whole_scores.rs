//! Typing a whole game as just its score, bowler after bowler.

use super::{Mode, Next};
use crate::series::{BowlerId, Direction, FrameRef, Refusal, Score};
use crate::tui::keys::{Action, Context, Target};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::Panel;
use crate::tui::widgets::Focus;

pub struct WholeScores {
    bowler: BowlerId,
    typed: Option<Score>,
}

impl WholeScores {
    /// Starts at the first bowler with no score, or else the first whose score was typed.
    pub fn open(card: &LiveCard) -> Next {
        let first = card
            .round()
            .entries()
            .min_by_key(|entry| (entry.has_score(), !entry.balls().is_empty()));
        first.map_or(Next::Stay, |entry| Self::open_at(entry.id()))
    }

    pub fn open_at(bowler: BowlerId) -> Next {
        Next::mode(Self { bowler, typed: None })
    }

    fn type_digit(&mut self, digit: u8, card: &LiveCard) -> Outcome {
        if let Some(entry) =
            card.round().entry(self.bowler).filter(|entry| !entry.balls().is_empty())
        {
            return Err(Refusal::HasBalls(entry.label().to_owned()).into());
        }
        let number = self.typed.map_or(0, Score::get) * 10 + u16::from(digit);
        let score = Score::try_from(number)
            .map_err(|error| Notice::refusal(format!("A score cannot be {number}: {error}.")))?;
        self.typed = Some(score);
        Ok(())
    }

    /// Records the score. A zero removes the score, just as a zero in a file means no game bowled.
    fn enter(&self, typed: Score, card: &mut LiveCard) -> Outcome<Next> {
        let (name, score) =
            (card.round().label(self.bowler), (typed != Score::ZERO).then_some(typed));
        let what = score.map_or_else(
            || format!("{name}: no score"),
            |score| format!("{name}: {score} for the game"),
        );
        card.change_round(|round| round.set_score(self.bowler, score).map(|()| what))?;
        let mut others = card
            .round()
            .around(self.bowler, Direction::Down)
            .filter(|entry| entry.id() != self.bowler);
        let next = others.find(|entry| !entry.has_score() && !entry.sat_out());
        Ok(next.map_or(Next::Rest, |entry| Self::open_at(entry.id())))
    }
}

impl Mode for WholeScores {
    fn context(&self) -> Context {
        Context::WholeScores
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        match (action, self.typed) {
            (Action::Digit(digit), _) => self.type_digit(digit, card)?,
            (Action::Erase, typed) => {
                self.typed = typed
                    .and_then(|score| Score::try_from(score.get() / 10).ok())
                    .filter(|&score| score != Score::ZERO);
            }
            (Action::Confirm, Some(typed)) => return self.enter(typed, card),
            (Action::Confirm, None) => return Ok(Next::Rest),
            (Action::Up, None) => self.bowler = card.round().neighbour(self.bowler, Direction::Up),
            (Action::Down, None) => {
                self.bowler = card.round().neighbour(self.bowler, Direction::Down);
            }
            (
                Action::Click(Target::Bowler(bowler) | Target::Frame(FrameRef { bowler, .. })),
                None,
            ) => self.bowler = bowler,
            _ => return Err(Notice::refusal("Type the score and press Enter, or press Esc.")),
        }
        Ok(Next::Stay)
    }

    fn holds_input(&self) -> bool {
        self.typed.is_some()
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let typed = self.typed.map(|score| score.to_string()).unwrap_or_default();
        let prompt = format!(
            "The score for {}: {typed}_   (0 takes a score away)",
            card.round().label(self.bowler)
        );
        Panel::asking(card, Focus::Bowler(self.bowler), prompt)
    }
}
