use std::{fmt, str::FromStr};

/// A way of scoring a game.
///
/// ```
/// assert_eq!("no-tap".parse(), Ok(bowling::Rules::NoTap));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rules {
    /// A strike earns the next two balls, and a spare the next one.
    #[default]
    Standard,
    /// As standard, but nine on the first ball at a fresh rack is a strike.
    NoTap,
    /// World Bowling's system: a strike is 30, a spare is 10 plus the frame's first ball, and the
    /// tenth has no fill balls.
    CurrentFrame,
}

impl Rules {
    /// Every way of scoring.
    pub const ALL: &[Self] = &[Self::Standard, Self::NoTap, Self::CurrentFrame];

    /// The name used on the command line and in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::NoTap => "no-tap",
            Self::CurrentFrame => "current-frame",
        }
    }

    /// The fewest pins that make a strike.
    pub(super) fn strike_count(self) -> u8 {
        if self == Self::NoTap { super::PINS - 1 } else { super::PINS }
    }

    pub(super) fn has_bonus_balls(self) -> bool {
        self != Self::CurrentFrame
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is not one of the [`Rules`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The rules are standard, no-tap or current-frame, not {0:?}.")]
pub struct UnknownRules(String);

impl FromStr for Rules {
    type Err = UnknownRules;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL.iter().find(|rules| rules.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| UnknownRules(name.to_owned()))
    }
}
