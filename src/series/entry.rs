use bowling::{Ball, Frame, Game, NextBall};
use serde::{Deserialize, Serialize};

use super::{Name, Pins, Terms, Totals};

/// Tells a series' bowlers apart through renaming and reordering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BowlerId(pub u32);

/// One bowler's part in one game: a row of the card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub id: BowlerId,
    pub name: Option<Name>,
    pub play: Play,
    pub team: Option<Name>,
    pub average: Option<Pins>,
    /// A handicap given outright, which overrides one from the average.
    pub handicap: Option<Pins>,
    /// Bowls in turn, but counts for no team and cannot win.
    pub pacer: bool,
    pub presence: Presence,
    /// In the middle of a frame, or picked by hand, and so up whatever the order says.
    pub holds_turn: bool,
}

/// Where an entry's score comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    Bowled(Game),
    /// Stands in for an absent bowler.
    Blind(Pins),
    /// A game whose balls were not written down.
    ScoreOnly(Pins),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    #[default]
    Here,
    /// Passed over, and waited for.
    Away,
    /// Gone, and not waited for.
    Left,
}

impl Default for Play {
    fn default() -> Self {
        Self::Bowled(Game::new())
    }
}

impl Play {
    pub fn score(&self) -> u16 {
        match self {
            Self::Bowled(game) => game.score(),
            Self::Blind(score) | Self::ScoreOnly(score) => score.get(),
        }
    }

    /// The word for it in reports.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Bowled(_) => "bowled",
            Self::Blind(_) => "blind",
            Self::ScoreOnly(_) => "score-only",
        }
    }
}

impl Entry {
    pub fn new(id: BowlerId, name: Option<Name>, play: Play) -> Self {
        Self {
            id,
            name,
            play,
            team: None,
            average: None,
            handicap: None,
            pacer: false,
            presence: Presence::Here,
            holds_turn: false,
        }
    }

    pub fn label(&self) -> &str {
        label(self.name.as_ref())
    }

    pub fn is_named(&self, name: &Name) -> bool {
        self.name.as_ref().is_some_and(|own| own.matches(name))
    }

    pub fn game(&self) -> Option<&Game> {
        match &self.play {
            Play::Bowled(game) => Some(game),
            Play::Blind(_) | Play::ScoreOnly(_) => None,
        }
    }

    pub fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        self.game().into_iter().flat_map(Game::frames)
    }

    pub fn balls(&self) -> &[Ball] {
        self.game().map_or(&[], Game::balls)
    }

    /// Whether it has a ball or a score.
    pub fn has_begun(&self) -> bool {
        self.game().is_none_or(|game| !game.balls().is_empty())
    }

    pub fn is_complete(&self) -> bool {
        self.game().is_none_or(Game::is_complete)
    }

    /// The ball that the game is waiting for from this bowler.
    pub fn next_ball(&self) -> Option<NextBall> {
        self.game().filter(|_| self.presence != Presence::Left)?.next_ball()
    }

    /// Whether the bowler had gone before this game began.
    pub fn sat_out(&self) -> bool {
        self.presence == Presence::Left && !self.has_begun()
    }

    pub fn has_handicap(&self) -> bool {
        self.handicap.is_some() || self.average.is_some()
    }

    pub fn handicap_pins(&self, terms: Terms) -> u16 {
        let from_average = || self.average.map(|average| terms.handicap(average));
        self.handicap.map(Pins::get).or_else(from_average).unwrap_or(0)
    }

    pub fn totals(&self, terms: Terms) -> Totals {
        let scratch = u32::from(self.play.score());
        let handicap = if self.sat_out() { 0 } else { self.handicap_pins(terms) };
        Totals { scratch, with_handicap: scratch + u32::from(handicap) }
    }

    pub fn is_teammate_of(&self, other: &Self) -> bool {
        match (&self.team, &other.team) {
            (Some(own), Some(theirs)) => own.matches(theirs),
            (own, theirs) => own == theirs,
        }
    }
}

/// A bowler's name, or a placeholder for one.
pub fn label(name: Option<&Name>) -> &str {
    name.map_or("Bowler", Name::as_str)
}
