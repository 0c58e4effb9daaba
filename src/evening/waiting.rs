//! The parties that are waiting for a lane, and how a clerk types one.

use std::num::NonZero;
use std::{fmt, str::FromStr};

use super::{Booking, PartyId};
use crate::clock::Moment;
use crate::series::{Id, Name, NameError};

/// A party with more bowlers than this is shared among several lanes.
const MOST_TO_A_LANE: u8 = 6;
/// A number with fewer digits than this is not taken for a phone number.
const SHORTEST_PHONE_NUMBER: usize = 5;

/// The next party to be seated is first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WaitingList(pub Vec<WaitingParty>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WaitingParty {
    pub id: PartyId,
    pub request: Request,
    pub since: Moment,
}

/// What a clerk notes down, as in `Lee 5 2 games 555-1234`. Only the name is needed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub name: Name,
    pub size: Option<NonZero<u8>>,
    pub booking: Option<Booking>,
    pub phone: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RequestError {
    #[error(transparent)]
    Name(#[from] NameError),
    /// A party's name is shown on public boards, so it must not contain a phone number.
    #[error("Type the name, then how many, then the number to call: Lee 2 555-1234")]
    NumberInName,
}

impl WaitingList {
    pub fn first(&self) -> Option<&Request> {
        self.0.first().map(|party| &party.request)
    }

    /// Takes the first party off the list, or as many of its bowlers as go on one lane.
    pub(super) fn take_share_of_first(&mut self) -> Option<WaitingParty> {
        let first = self.0.first_mut()?;
        let size = first.request.size.map_or(0, NonZero::get);
        let share = size.div_ceil(first.request.lanes_needed());
        let mut seated = first.clone();
        (seated.request.size, first.request.size) =
            (NonZero::new(share), NonZero::new(size - share));
        if first.request.size.is_none() {
            self.0.remove(0);
        }
        Some(seated)
    }

    /// Undoes a seating. The seated bowlers rejoin any of their party who are still waiting.
    pub(super) fn put_back(&mut self, seated: WaitingParty) {
        let rest = self.0.iter_mut().find(|party| party.id == seated.id);
        match rest.and_then(|rest| rest.request.size.as_mut()).zip(seated.request.size) {
            Some((size, more)) => *size = size.saturating_add(more.get()),
            None => self.0.insert(0, seated),
        }
    }
}

impl WaitingParty {
    pub fn new(request: Request, since: Moment) -> Self {
        Self { id: PartyId(Id::random()), request, since }
    }
}

impl Request {
    pub fn lanes_needed(&self) -> u8 {
        self.size.map_or(1, |size| size.get().div_ceil(MOST_TO_A_LANE))
    }
}

impl FromStr for Request {
    type Err = RequestError;

    fn from_str(text: &str) -> Result<Self, RequestError> {
        let words = text.split_whitespace().map(|word| word.trim_end_matches(','));
        let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let booking = take_booking(&mut words);
        let name_length =
            words.iter().rposition(|word| !is_figures(word)).map_or(1, |last| last + 1);
        let (name, figures) = words.split_at(name_length.min(words.len()));
        let (size, rest) = split_off_size(figures);
        let (mut name, mut phone) = (name.to_vec(), None);
        if digits_in(rest) >= SHORTEST_PHONE_NUMBER {
            phone = Some(rest.join(" ").parse()?);
        } else {
            name.extend(rest);
        }
        if digits_in(&name) >= SHORTEST_PHONE_NUMBER {
            return Err(RequestError::NumberInName);
        }
        Ok(Self { name: name.join(" ").parse()?, size, booking, phone })
    }
}

/// Writes the request as a clerk would type it.
impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.size.map(|size| size.to_string()),
            self.booking.map(|booking| booking.to_string()),
            self.phone.as_ref().map(Name::to_string),
        ];
        write!(f, "{}", self.name)?;
        parts.iter().flatten().try_for_each(|part| write!(f, " {part}"))
    }
}

/// Removes a booking of one word or two from anywhere after the first word.
fn take_booking(words: &mut Vec<&str>) -> Option<Booking> {
    let spans = (1..words.len()).flat_map(|start| [start..start + 1, start..start + 2]);
    let mut bookings =
        spans.filter_map(|span| Some((words.get(span.clone())?.join(" ").parse().ok()?, span)));
    let (booking, span) = bookings.next()?;
    words.drain(span);
    Some(booking)
}

/// Separates the party's size from its phone number. The size comes first or last. A phone number
/// written in groups may end in a short group, so the size can come last only when the phone number
/// is one word.
fn split_off_size<'a>(figures: &'a [&'a str]) -> (Option<NonZero<u8>>, &'a [&'a str]) {
    let size_in = |word: &str| {
        let is_short = word.len() <= 2 && !word.starts_with(['0', '+']);
        word.parse::<NonZero<u8>>().ok().filter(|_| is_short)
    };
    match figures {
        [_, last] if let Some(size) = size_in(last) => (Some(size), &figures[..1]),
        [first, rest @ ..] if let Some(size) = size_in(first) => (Some(size), rest),
        _ => (None, figures),
    }
}

fn is_figures(word: &str) -> bool {
    word.chars().all(|character| character.is_ascii_digit() || "+()-./".contains(character))
}

fn digits_in(words: &[&str]) -> usize {
    words.concat().chars().filter(char::is_ascii_digit).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_is_a_name_with_any_of_a_size_a_booking_and_a_number_to_call() {
        let cases = [
            ("Okafor 5", "Okafor|5||"),
            ("de Wit, 12", "de Wit|12||"),
            ("7", "7|||"),
            ("Year 6 12", "Year 6|12||"),
            ("Class of 1999", "Class of 1999|||"),
            ("Lee 2 555-1234", "Lee|2||555-1234"),
            ("Lee 555-1234 2", "Lee|2||555-1234"),
            ("Lee 555 1234", "Lee|||555 1234"),
            ("Lee 06 12 34 56 78", "Lee|||06 12 34 56 78"),
            ("Lee 4 +44 (0)20 7946 0000, 1.5 hours", "Lee|4|90 min|+44 (0)20 7946 0000"),
            ("Lee 2 games", "Lee||2 games|"),
            ("Lee 5 2g", "Lee|5|2 games|"),
        ];
        for (typed, expected) in cases {
            let request: Request = typed.parse().unwrap();
            let parts = [
                Some(request.name.to_string()),
                request.size.map(|size| size.to_string()),
                request.booking.map(|booking| booking.to_string()),
                request.phone.as_ref().map(Name::to_string),
            ];
            assert_eq!(parts.map(Option::unwrap_or_default).join("|"), expected);
            assert_eq!(request.to_string().parse(), Ok(request));
        }
    }

    #[test]
    fn a_number_to_call_is_never_taken_for_part_of_a_name() {
        for typed in ["Lee555-1234", "555-1234 Lee", "Lee 2 555-1234 mobile"] {
            assert_eq!(typed.parse::<Request>(), Err(RequestError::NumberInName));
        }
    }
}
