//! The extra balls that settle a tie.

use std::str::FromStr;

use bowling::{Game, Roll, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollOff {
    OneBall,
    NinthAndTenth,
    SixthToTenth,
    WholeGame,
}

impl RollOff {
    pub const ALL: [Self; 4] =
        [Self::NinthAndTenth, Self::OneBall, Self::SixthToTenth, Self::WholeGame];

    /// The word for this kind of roll-off in saved files and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::OneBall => "one-ball",
            Self::NinthAndTenth => "frames-9-10",
            Self::SixthToTenth => "frames-6-10",
            Self::WholeGame => "whole-game",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::OneBall => "one ball each",
            Self::NinthAndTenth => "the ninth and tenth frames",
            Self::SixthToTenth => "frames 6 to 10",
            Self::WholeGame => "a whole game",
        }
    }

    pub fn first_frame(self) -> usize {
        match self {
            Self::OneBall => Game::FRAMES,
            Self::NinthAndTenth => 9,
            Self::SixthToTenth => 6,
            Self::WholeGame => 1,
        }
    }

    /// A [`Game`] always starts at frame 1, so the frames before the roll-off's first are filled
    /// with this many misses. They are never shown or saved.
    pub(super) fn filler_balls(self) -> usize {
        2 * (self.first_frame() - 1)
    }

    /// A game that is waiting for the roll-off's first ball.
    pub fn empty_game(self, rules: Rules) -> Game {
        let mut game = Game::with_rules(rules);
        for _ in 0..self.filler_balls() {
            // A miss is legal at any rack.
            game.roll(Roll::MISS).ok();
        }
        game
    }

    /// Whether the game starts with the filler misses, and has no more balls than this roll-off
    /// takes.
    pub fn allows(self, game: &Game) -> bool {
        let Some((filler, thrown)) = game.balls().split_at_checked(self.filler_balls()) else {
            return false;
        };
        filler.iter().all(|ball| ball.roll() == Roll::MISS)
            && (self != Self::OneBall || thrown.len() <= 1)
    }
}

impl FromStr for RollOff {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|kind| kind.name() == text);
        found
            .ok_or_else(|| format!("a roll-off is one of {}", Self::ALL.map(Self::name).join(", ")))
    }
}
