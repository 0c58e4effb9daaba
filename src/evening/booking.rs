//! What a party has been given: a number of games or of minutes.

use std::num::NonZero;
use std::{fmt, str::FromStr};

use super::Visit;
use crate::clock::Moment;
use crate::series::Round;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Booking {
    /// The party has this many games for each bowler.
    Games(NonZero<u8>),
    Minutes(NonZero<u16>),
}

/// What is left of a booking. Nothing stops by itself when it is used up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Left {
    /// The number of games left, counting the one that is being bowled.
    Games(usize),
    Minutes(u32),
    GamesUsedUp,
    TimeUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Give a number of games or a time, such as 2 games, 45 min or 1.5 hours.")]
pub struct NotABooking;

impl Booking {
    /// What is left of this booking. `round` is the current game on the visit's card.
    pub fn left(self, visit: &Visit, round: &Round, now: Moment) -> Left {
        match self {
            Self::Games(games) => {
                let is_in_play = round.has_begun() && !round.is_over();
                let finished = visit.rounds().saturating_sub(is_in_play.into());
                match usize::from(games.get()).saturating_sub(finished) {
                    0 => Left::GamesUsedUp,
                    games => Left::Games(games),
                }
            }
            Self::Minutes(minutes) => {
                match u32::from(minutes.get()).saturating_sub(now.minutes_since(visit.since())) {
                    0 => Left::TimeUp,
                    minutes => Left::Minutes(minutes),
                }
            }
        }
    }
}

impl Left {
    pub fn is_used_up(self) -> bool {
        matches!(self, Self::GamesUsedUp | Self::TimeUp)
    }
}

impl FromStr for Booking {
    type Err = NotABooking;

    fn from_str(text: &str) -> Result<Self, NotABooking> {
        let text = text.trim().to_lowercase().replace("an hour", "1 hour");
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).ok_or(NotABooking)?);
        let number = number.trim();
        let booking = match unit {
            "g" | "game" | "games" => number.parse().ok().map(Self::Games),
            "m" | "min" | "mins" | "minute" | "minutes" => number.parse().ok().map(Self::Minutes),
            "h" | "hr" | "hrs" | "hour" | "hours" => {
                let hours = number.replace(',', ".").parse::<f32>().ok();
                hours
                    .and_then(|hours| NonZero::new((hours * 60.0).round() as u16))
                    .map(Self::Minutes)
            }
            _ => None,
        };
        booking.ok_or(NotABooking)
    }
}

impl fmt::Display for Booking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Games(games) if games.get() == 1 => f.write_str("1 game"),
            Self::Games(games) => write!(f, "{games} games"),
            Self::Minutes(minutes) => write!(f, "{minutes} min"),
        }
    }
}
