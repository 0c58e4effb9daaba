//! Noticing that a correction has changed who won.

use std::sync::Arc;

use crate::series::{BowlerId, Lead, Round, Series};
use crate::tui::live_card::{HOW_TO_UNDO, LiveCard};
use crate::tui::notice::Notice;
use crate::wording::result;

/// The series as it was before a key was pressed, and the index of the game that was on show.
pub struct Winners {
    before: Option<Series>,
    game: usize,
}

impl Winners {
    pub fn of(card: &LiveCard) -> Self {
        // The series is copied only once a game is over, because nobody has won before that.
        Self { before: card.round().is_over().then(|| card.series().clone()), game: card.game() }
    }

    pub fn announce_change(self, card: &mut LiveCard) {
        let (Some(before), Some(after)) = (&self.before, card.series().rounds().get(self.game))
        else {
            return;
        };
        let old = &before.rounds()[self.game];
        if Arc::ptr_eq(old, after) || is_renaming(old, after) {
            return;
        }
        let changes = [
            change(old.winner(), after.winner())
                .map(|lead| format!("That changes the winner: now {}.", result::wins(&lead))),
            change(before.winner(), card.series().winner())
                .map(|lead| format!("Now {}.", result::leads_the_night(&lead))),
        ];
        let changes: Vec<String> = changes.into_iter().flatten().collect();
        if !changes.is_empty() {
            let done = card.notice.take().map(|done| done.as_sentence() + " ").unwrap_or_default();
            let done = done.replace(&format!("{HOW_TO_UNDO} "), "");
            card.notice = Some(Notice::alert(format!("{done}{} {HOW_TO_UNDO}", changes.join(" "))));
        }
    }
}

/// The new lead, if the leaders are not the same as before.
fn change<'a>(before: Option<Lead<'_>>, after: Option<Lead<'a>>) -> Option<Lead<'a>> {
    let (mut before, after) = (before?.leaders, after?);
    let mut now = after.leaders.clone();
    before.sort_unstable();
    now.sort_unstable();
    (before != now).then_some(after)
}

fn is_renaming(before: &Round, after: &Round) -> bool {
    let is_renamed =
        |id: BowlerId| after.entry(id).is_some_and(|entry| entry.label() != before.label(id));
    before.entries().any(|entry| is_renamed(entry.id()))
}
