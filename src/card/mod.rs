//! The scorecard as rows of text, for the screen and for printing alike.

pub mod boxes;
mod canvas;
mod cells;
pub mod chance;
pub mod commentary;
pub mod deck;
pub mod figures;
mod fitting;
pub mod font;
mod grid;
mod layout;
pub mod needs;
pub mod result;
mod scale;
pub mod summary;
pub mod table;
pub mod text;
pub mod weekly;

use std::sync::Arc;

use bowling::{Ball, Mark};

use crate::series::{BowlerId, FrameRef, Round, Series, Tally};
pub use grid::grid;
pub use layout::{Column, Layout};

/// One game of a series, and what to point out on it.
pub struct Card<'a> {
    pub round: &'a Round,
    /// The games before it, which show as totals.
    pub earlier: &'a [Arc<Round>],
    pub has_handicaps: bool,
    pub game_totals: Tally,
    /// Over the earlier games and this one.
    pub series_totals: Tally,
    pub focus: Focus<'a>,
}

#[derive(Clone, Copy, Default)]
pub enum Focus<'a> {
    #[default]
    Nothing,
    /// Whoever is up, and the box that their next ball goes in.
    NextBall,
    Bowler(BowlerId),
    /// A bowler, among bowlers who are numbered.
    Numbered(BowlerId),
    /// A frame, showing the balls typed in its place, if any.
    Frame(FrameRef, &'a [Ball]),
    /// A frame, and the bowler it would move to. Bowlers are numbered.
    Move(FrameRef, BowlerId),
}

impl<'a> Card<'a> {
    pub fn of(series: &'a Series, game: usize, focus: Focus<'a>) -> Self {
        Self::new(&series.rounds()[game], &series.rounds()[..game], focus)
    }

    pub fn new(round: &'a Round, earlier: &'a [Arc<Round>], focus: Focus<'a>) -> Self {
        let before = Tally::of(earlier.iter().map(Arc::as_ref).filter(|round| round.has_begun()));
        Self::following(&before, round, earlier, focus)
    }

    /// A card for each game that has begun, with the series added up as it goes.
    pub fn all(series: &'a Series) -> impl Iterator<Item = Self> {
        series.begun_rounds().scan(Tally::default(), |before, (game, round)| {
            let card = Self::following(before, round, &series.rounds()[..game], Focus::Nothing);
            before.add(round);
            Some(card)
        })
    }

    fn following(
        before: &Tally,
        round: &'a Round,
        earlier: &'a [Arc<Round>],
        focus: Focus<'a>,
    ) -> Self {
        Self {
            round,
            earlier,
            has_handicaps: round.has_handicaps(),
            game_totals: Tally::of([round]),
            series_totals: before.after(round),
            focus,
        }
    }

    /// From 1.
    pub fn number(&self) -> usize {
        self.round.number.unwrap_or(self.earlier.len() + 1)
    }

    /// The bowler who is pointed at.
    fn bowler(&self) -> Option<BowlerId> {
        match self.focus {
            Focus::Nothing => None,
            Focus::NextBall => self.round.up().map(|entry| entry.id),
            Focus::Bowler(bowler)
            | Focus::Numbered(bowler)
            | Focus::Move(_, bowler)
            | Focus::Frame(FrameRef { bowler, .. }, _) => Some(bowler),
        }
    }

    /// The frame that is pointed at.
    fn frame(&self) -> Option<usize> {
        match self.focus {
            Focus::Nothing | Focus::Bowler(_) | Focus::Numbered(_) => None,
            Focus::NextBall => self.round.up()?.next_ball().map(|next| next.frame()),
            Focus::Frame(at, _) | Focus::Move(at, _) => Some(at.frame),
        }
    }
}

/// What a segment of text is, which the screen turns into a style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Border,
    Muted,
    Strong,
    Accent,
    /// In the bowler's own colour.
    Bowler(BowlerId),
    /// The bowler who is up, and where their ball goes.
    Up(BowlerId),
    /// A cursor, or the chosen row of a list.
    Pointer,
    Selected,
    Strike,
    Spare,
    Split,
    Foul,
    Heading,
    News,
    Error,
}

impl Role {
    pub fn of_ball(ball: Ball) -> Self {
        match ball.mark() {
            _ if ball.roll().is_split() => Self::Split,
            Mark::Strike => Self::Strike,
            Mark::Spare => Self::Spare,
            Mark::Foul => Self::Foul,
            _ => Self::Strong,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    pub text: String,
    pub role: Role,
}

impl Segment {
    pub fn new(text: impl Into<String>, role: Role) -> Self {
        Self { text: text.into(), role }
    }
}
