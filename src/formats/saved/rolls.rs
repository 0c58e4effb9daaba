//! A roll as it is saved: `7`, `"F"`, `{"pins":8,"split":true}` or `{"pins":8,"leave":[7,10]}`.

use std::fmt;

use bowling::{Game, PinSet, Roll, RollError};
use serde::de::{self, MapAccess, Unexpected, Visitor, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Copy)]
pub(super) enum SavedRoll {
    Count(u8),
    Foul,
    Split(u8),
    Leave(u8, PinSet),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Detailed {
    pins: u8,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    split: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    leave: Vec<u8>,
}

impl SavedRoll {
    pub fn of(roll: Roll) -> Self {
        match roll.leave() {
            Some(leave) => Self::Leave(roll.pins(), leave),
            None if roll.is_foul() => Self::Foul,
            None if roll.is_split() => Self::Split(roll.pins()),
            None => Self::Count(roll.pins()),
        }
    }

    pub fn throw(self, game: &mut Game) -> Result<(), RollError> {
        game.roll(match self {
            Self::Count(pins) => Roll::new(pins)?,
            Self::Foul => Roll::FOUL,
            Self::Split(pins) => Roll::new(pins)?.with_split(true)?,
            Self::Leave(pins, leave) => {
                let roll = game.next_ball().ok_or(RollError::GameOver)?.rack().leaving(leave)?;
                (roll.pins() == pins).then_some(roll).ok_or(RollError::ImpossibleLeave)?
            }
        })
    }
}

impl Serialize for SavedRoll {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Count(pins) => serializer.serialize_u8(pins),
            Self::Foul => serializer.serialize_str("F"),
            Self::Split(pins) => {
                Detailed { pins, split: true, leave: Vec::new() }.serialize(serializer)
            }
            Self::Leave(pins, leave) => {
                Detailed { pins, split: false, leave: leave.iter().collect() }.serialize(serializer)
            }
        }
    }
}

// An untagged enum would do, but it buffers each value and its errors name no cause.
impl<'de> Deserialize<'de> for SavedRoll {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RollVisitor)
    }
}

struct RollVisitor;

impl<'de> Visitor<'de> for RollVisitor {
    type Value = SavedRoll;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a count of pins, \"F\", or pins with a split or a leave")
    }

    fn visit_u64<E: de::Error>(self, pins: u64) -> Result<SavedRoll, E> {
        pins.try_into()
            .map(SavedRoll::Count)
            .map_err(|_| E::invalid_value(Unexpected::Unsigned(pins), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<SavedRoll, E> {
        (text == "F")
            .then_some(SavedRoll::Foul)
            .ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<SavedRoll, A::Error> {
        let Detailed { pins, split, leave } =
            Detailed::deserialize(MapAccessDeserializer::new(map))?;
        match PinSet::of(leave) {
            None => Err(de::Error::custom("a leave names pins from 1 to 10")),
            Some(PinSet::EMPTY) if split => Ok(SavedRoll::Split(pins)),
            Some(PinSet::EMPTY) => Ok(SavedRoll::Count(pins)),
            Some(leave) => Ok(SavedRoll::Leave(pins, leave)),
        }
    }
}
