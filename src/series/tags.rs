//! What a bowler writes beside their games: tags on a game, and a note on the series.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{Name, NameError, printable};

/// Labels that a bowler chooses for a game, such as a ball, an oil pattern or a centre. They are
/// written with commas between them. Tags that differ only in case are the same tag.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<Name>);

/// One line of text about a series.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note(Arc<str>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A tag is too long, at {0} characters. Put commas between tags.")]
pub struct TagTooLong(usize);

impl Tags {
    pub const SEPARATORS: [char; 2] = [',', ';'];

    pub fn iter(&self) -> impl Iterator<Item = &Name> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, tag: &Name) -> bool {
        self.iter().any(|existing| existing.matches(tag))
    }

    /// Combines several sets of tags, keeping each tag once.
    pub fn union<'a>(all: impl IntoIterator<Item = &'a Self>) -> Self {
        all.into_iter().flat_map(Self::iter).cloned().collect()
    }
}

impl FromIterator<Name> for Tags {
    fn from_iter<I: IntoIterator<Item = Name>>(names: I) -> Self {
        let mut tags = Self::default();
        for name in names {
            if !tags.contains(&name) {
                tags.0.push(name);
            }
        }
        tags
    }
}

impl FromStr for Tags {
    type Err = TagTooLong;

    fn from_str(text: &str) -> Result<Self, TagTooLong> {
        let tag = |part: &str| match part.parse() {
            Ok(name) => Some(Ok(name)),
            Err(NameError::Blank) => None,
            Err(NameError::TooLong(length)) => Some(Err(TagTooLong(length))),
        };
        text.split(Self::SEPARATORS).filter_map(tag).collect()
    }
}

impl fmt::Display for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Name::as_str).collect::<Vec<_>>().join(", "))
    }
}

impl Note {
    /// Blank text is no note.
    pub fn optional(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split_whitespace().collect();
        (!words.is_empty()).then(|| Self(printable(&words.join(" ")).into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::series::BowlerId;
    use crate::series::Stint;
    use crate::series::substitutes;
    use crate::series::tests::{person, series};

    #[test]
    fn tags_are_trimmed_and_each_is_kept_once() {
        let tags: Tags = " Phaze  II,, house shot; PHAZE ii ".parse().unwrap();
        assert_eq!(tags.to_string(), "Phaze II, house shot");
        assert_eq!("x".repeat(65).parse::<Tags>(), Err(TagTooLong(65)));
    }

    #[test]
    fn tags_stay_with_their_bowler_through_a_substitute_but_not_into_a_new_series() {
        let (mut night, zen) = (series(&["Ana"], &[]), "Zen".parse().unwrap());
        night.set_tags(0, BowlerId(1), &zen).unwrap();
        night.start_next_game();
        substitutes::put_in(&mut night, BowlerId(1), person("Ben"), Stint::OneGame).unwrap();
        night.start_next_game();
        let tags: Vec<String> = night.entries().map(|entry| entry.tags().to_string()).collect();
        assert_eq!(tags, ["Zen", "", "Zen"]);
        assert!(night.rematch().entries().all(|entry| entry.tags().is_empty()));
    }
}
