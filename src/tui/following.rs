//! A board's looks at its files. They are taken in the background, since a folder on the network
//! may stop answering.

use std::time::Duration;

use super::console::Console;
use super::input::Input;
use super::screens::Event;
use crate::store::{Sight, Watcher};

const STALE_AFTER: Duration = Duration::from_secs(3);

pub enum Following {
    /// Until this time, for the next look.
    Resting(Box<Watcher>, Duration),
    /// Since this time.
    Looking(Duration),
    Stale,
}

impl Following {
    pub fn new(watcher: Watcher) -> Self {
        Self::Resting(Box::new(watcher), Duration::ZERO)
    }

    /// When it next has something to do.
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
