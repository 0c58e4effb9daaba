//! Times at the lanes, and which evening they belong to.

use std::{fmt, str::FromStr};

use jiff::civil::{Date, DateTime};
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};

/// An evening that runs past midnight is still one day's, so a day starts at five in the morning.
const START_OF_DAY: SignedDuration = SignedDuration::from_hours(5);

/// A time as the clock on the wall showed it. It also knows the true instant, so the minutes
/// between two moments are right even if the clocks changed in between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    instant: Timestamp,
    pub local: DateTime,
}

/// The day that this time counts for. A time before five in the morning counts for the day before.
pub fn day_of(time: DateTime) -> Date {
    time.saturating_sub(START_OF_DAY).date()
}

impl Moment {
    /// The current time, with any fraction of a second dropped.
    pub fn now() -> Self {
        Self::in_zone(Timestamp::now(), &TimeZone::system())
    }

    pub fn in_zone(instant: Timestamp, zone: &TimeZone) -> Self {
        let instant = Timestamp::from_second(instant.as_second()).unwrap_or(instant);
        Self { instant, local: zone.to_datetime(instant) }
    }

    pub fn day(self) -> Date {
        day_of(self.local)
    }

    /// Counts the minutes between two moments. The seconds of both are ignored, so that the clocks
    /// of all lanes tick together.
    pub fn minutes_since(self, earlier: Self) -> u32 {
        let minute = |moment: Self| moment.instant.as_second().div_euclid(60);
        (minute(self) - minute(earlier)).try_into().unwrap_or(0)
    }

    pub fn plus_minutes(self, minutes: u32) -> Self {
        self.shifted(SignedDuration::from_mins(minutes.into()))
    }

    pub fn start_of_minute(self) -> Self {
        self.shifted(-SignedDuration::from_secs(self.local.second().into()))
    }

    /// The time on a 24-hour clock, such as "19:05".
    pub fn time_of_day(self) -> String {
        self.local.strftime("%R").to_string()
    }

    fn shifted(self, by: SignedDuration) -> Self {
        let instant = self.instant.checked_add(by).unwrap_or(self.instant);
        Self { instant, local: self.local.saturating_add(by) }
    }
}

/// Reads a time such as `2026-03-24T19:05:00+01:00`. A time with no offset is in this computer's
/// time zone.
impl FromStr for Moment {
    type Err = jiff::Error;

    fn from_str(text: &str) -> Result<Self, jiff::Error> {
        let local = text.parse()?;
        let instant = text.parse().or_else(|_| TimeZone::system().to_timestamp(local))?;
        Ok(Self { instant, local })
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offset = self.local.duration_since(Offset::UTC.to_datetime(self.instant));
        self.instant.display_with_offset(offset.try_into().unwrap_or(Offset::UTC)).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn minutes_are_right_across_a_change_of_the_clocks() {
        let cases = [
            ("2026-03-29T01:40:00+01:00", "2026-03-29T03:10:00+02:00", 30),
            ("2026-10-25T02:40:00+02:00", "2026-10-25T02:10:00+01:00", 30),
        ];
        for (since, until, minutes) in cases {
            let [first, second] = [since, until].map(|text| text.parse::<Moment>().unwrap());
            assert_eq!(second.minutes_since(first), minutes);
            assert_eq!((first.day(), second.to_string()), (second.day(), until.to_owned()));
        }
    }
}
