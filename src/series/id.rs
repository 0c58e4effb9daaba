//! Identities, which stay the same when a name changes or a file moves to another computer.

use std::hash::Hasher;
use std::{fmt, str::FromStr};

use siphasher::sip::SipHasher13;

use super::MOST_BOWLERS;

/// Sixty-four bits, written as sixteen hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PersonId(pub Id);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SeriesId(pub Id);

/// Tells a series' bowlers apart through renaming and reordering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BowlerId(pub u32);

impl BowlerId {
    /// The index of the bowler's colour, which is the same on every screen.
    pub fn colour(self) -> usize {
        self.0.saturating_sub(1) as usize % MOST_BOWLERS
    }
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("an id is sixteen digits, from 0 to 9 and a to f")]
pub struct NotAnId;

impl Id {
    pub fn random() -> Self {
        Self(fastrand::u64(..))
    }

    /// The same bytes give the same id on every computer. Saved files depend on that, so this
    /// function can never change.
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        let mut hasher = SipHasher13::new();
        hasher.write(bytes.as_ref());
        Self(hasher.finish())
    }
}

impl FromStr for Id {
    type Err = NotAnId;

    fn from_str(text: &str) -> Result<Self, NotAnId> {
        let number = u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16);
        number.map(Self).ok_or(NotAnId)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
