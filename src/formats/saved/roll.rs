//! A roll as it is saved: `7`, `"F"`, `{"pins":8,"split":true}` or `{"pins":8,"leave":[7,10]}`.

use std::fmt;

use serde::de::{self, MapAccess, Unexpected, Visitor, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Every version so far has written rolls this way, so a form may be added but never changed.
pub(super) enum Roll {
    Count(u8),
    Foul,
    Split(u8),
    Leave(u8, Box<[u8]>),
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

impl Serialize for Roll {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Count(pins) => serializer.serialize_u8(pins),
            Self::Foul => serializer.serialize_str("F"),
            Self::Split(pins) => {
                Detailed { pins, split: true, leave: Vec::new() }.serialize(serializer)
            }
            Self::Leave(pins, ref leave) => {
                Detailed { pins, split: false, leave: leave.to_vec() }.serialize(serializer)
            }
        }
    }
}

// An untagged enum would do, but it buffers each value and its errors name no cause.
impl<'de> Deserialize<'de> for Roll {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RollVisitor)
    }
}

struct RollVisitor;

impl<'de> Visitor<'de> for RollVisitor {
    type Value = Roll;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a count of pins, \"F\", or pins with a split or a leave")
    }

    fn visit_u64<E: de::Error>(self, pins: u64) -> Result<Roll, E> {
        pins.try_into()
            .map(Roll::Count)
            .map_err(|_| E::invalid_value(Unexpected::Unsigned(pins), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Roll, E> {
        (text == "F")
            .then_some(Roll::Foul)
            .ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Roll, A::Error> {
        let Detailed { pins, split, leave } =
            Detailed::deserialize(MapAccessDeserializer::new(map))?;
        Ok(match (leave.is_empty(), split) {
            (true, true) => Roll::Split(pins),
            (true, false) => Roll::Count(pins),
            (false, _) => Roll::Leave(pins, leave.into()),
        })
    }
}
