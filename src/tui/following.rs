//! Checks a board's files for changes at regular intervals. The checks run in the background,
//! because a folder on the network may stop answering.

use std::time::Duration;

use super::console::Console;
use super::input::Input;
use super::screens::Event;
use crate::store::{Sight, Watcher};

const STALE_AFTER: Duration = Duration::from_secs(3);

pub enum Following {
    /// The next check is due at this time.
    Resting(Box<Watcher>, Duration),
    /// A check has been running since this time.
    Looking(Duration),
    Stale,
}

impl Following {
    pub fn new(watcher: Watcher) -> Self {
        Self::Resting(Box::new(watcher), Duration::ZERO)
    }

    /// When to start the next check, or to report that the running check is taking too long.
    pub fn due(&self) -> Option<Duration> {
        match *self {
            Self::Resting(_, until) => Some(until),
            Self::Looking(since) => Some(since + STALE_AFTER),
            Self::Stale => None,
        }
    }

    /// Does whatever is due, and returns any news for the board.
    pub fn advance(&mut self, console: &mut impl Console) -> Option<Event> {
        let (now, date) = (console.elapsed(), console.clock());
        if self.due().is_none_or(|due| now < due) {
            return None;
        }
        let Self::Resting(mut watcher, _) = std::mem::replace(self, Self::Stale) else {
            return Some(Event::Stale);
        };
        *self = Self::Looking(now);
        console.in_background(move || {
            let seen = watcher.look(date);
            Input::Looked(watcher, seen)
        });
        None
    }

    pub fn take_look(
        &mut self,
        watcher: Box<Watcher>,
        seen: Option<Sight>,
        now: Duration,
    ) -> Option<Event> {
        let seen = if matches!(self, Self::Stale) {
            Some(seen.unwrap_or_else(|| watcher.sight()))
        } else {
            seen
        };
        *self = Self::Resting(watcher, now + Watcher::INTERVAL);
        seen.map(Event::Seen)
    }
}
