//! What a scorecard shows, whether it is drawn on a screen, a page or a picture.
//!
//! Start with `Card` in this file, then read `frame_cell` for what goes in a frame.

pub mod boxes;
pub mod deck;
pub mod facts;
pub mod font;
pub mod frame_cell;

use std::sync::Arc;

use bowling::Rules;

use crate::series::{BowlerId, Name, Rotation, Round, Series, Tally};
use crate::text::{self, SEPARATOR};

/// One game of a series, with its totals.
pub struct Card<'a> {
    pub round: &'a Round,
    /// The series' games before this one.
    pub earlier: &'a [Arc<Round>],
    pub has_handicaps: bool,
    pub game_totals: Tally,
    /// The totals of the earlier games and this one together.
    pub series_totals: Tally,
}

impl<'a> Card<'a> {
    pub fn of(series: &'a Series, game: usize) -> Self {
        Self::new(&series.rounds()[game], &series.rounds()[..game])
    }

    pub fn new(round: &'a Round, earlier: &'a [Arc<Round>]) -> Self {
        let counts = |round: &&Round| round.has_begun() && round.roll_off().is_none();
        let before = Tally::of(earlier.iter().map(Arc::as_ref).filter(counts));
        Self::following(&before, round, earlier)
    }

    /// A card for each game that has begun, with the series added up as it goes.
    pub fn all(series: &'a Series) -> impl Iterator<Item = Self> {
        series.begun_rounds().scan(Tally::default(), |before, (game, round)| {
            let card = Self::following(before, round, &series.rounds()[..game]);
            if round.roll_off().is_none() {
                before.add(round);
            }
            Some(card)
        })
    }

    fn following(before: &Tally, round: &'a Round, earlier: &'a [Arc<Round>]) -> Self {
        Self {
            round,
            earlier,
            has_handicaps: round.has_handicaps(),
            game_totals: Tally::of([round]),
            series_totals: before.after(round),
        }
    }

    /// The card's heading: "Game 5 · Baker · no-tap".
    pub fn heading(&self) -> String {
        heading(None, &self.round.name(self.number()), Some(self.round))
    }

    /// The game's number, counted from 1.
    pub fn number(&self) -> usize {
        self.round.number.unwrap_or(self.earlier.len() + 1)
    }
}

/// The purpose of a piece of text, which the screen turns into a style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Border,
    Muted,
    Strong,
    Underlined,
    Accent,
    /// Text in this bowler's colour.
    Bowler(BowlerId),
    /// Text on a background of this bowler's colour.
    Filled(BowlerId),
    /// A cursor, or the chosen row of a list.
    Pointer,
    /// The label that says what an import takes a column to hold.
    Meaning,
    /// Something that is not settled, such as a question or a cut line.
    Doubt,
    /// A refusal or a foul.
    Error,
}

/// A game's heading: "Lane 7 · Game 2 · no-tap".
pub fn heading(title: Option<&Name>, game: &str, round: Option<&Round>) -> String {
    let rules = round.map(Round::rules).filter(|&rules| rules != Rules::Standard).map(Rules::name);
    let rotation = round.and_then(Round::rotation).map(Rotation::name);
    let parts = [title.map(Name::as_str), Some(game), rotation, rules];
    text::displayable(&parts.into_iter().flatten().collect::<Vec<_>>().join(SEPARATOR)).into_owned()
}
