//! The modes of the live card, such as scoring, correcting a frame or naming bowlers. The current
//! mode decides what each key does and what is shown under the card.
//!
//! Read the `Mode` trait in this file first, and then `scoring`, which is the usual mode.

mod absent;
mod arrivals;
mod balls;
mod bowler_form;
mod correcting;
mod crew_form;
mod crew_substitute;
mod draft;
mod ending;
mod form;
pub mod game_kind;
mod lineup;
mod moving;
mod naming;
mod next_game;
mod options_form;
mod picking;
mod putting_in;
mod removing;
mod returning;
mod scoring;
mod shifting_balls;
mod substituting;
mod tags_form;
mod taking_out;
mod tie_break;
mod turns;
mod watching;
mod welcome;
mod whole_scores;

use super::Panel;
use crate::series::{BowlerId, FrameRef, Series};
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::live_card::{CardKind, LiveCard};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::Effect;
pub use lineup::Lineup;
pub use picking::Picking;
pub use scoring::Scoring;

/// Opens the mode that a key asked for with [`Action::Open`].
pub fn open(context: Context, card: &mut LiveCard) -> Next {
    let is_shared = card.series().current().rotation().is_some();
    match context {
        Context::Absent if is_shared => {
            card.show_current_game();
            crew_substitute::CrewSubstitute::open(card)
        }
        Context::Naming if is_shared => Lineup::open(card),
        Context::Welcome => Next::mode(welcome::Welcome::default()),
        Context::Absent => absent::Absent::open(card),
        Context::Naming => naming::Naming::open(card),
        Context::Lineup => Lineup::open(card),
        Context::Options => options_form::OptionsForm::open(card),
        Context::Tagging => tags_form::TagsForm::open(card),
        Context::WholeScores => whole_scores::WholeScores::open(card),
        _ => Next::Stay,
    }
}

/// The mode that the card is in when nothing else is being done.
pub fn at_rest(card: &LiveCard) -> Box<dyn Mode> {
    if matches!(card.kind, CardKind::Watched(_)) {
        return Box::new(watching::Watching);
    }
    let round = card.round();
    let has_ended = round.is_over() && round.has_begun() && !card.shows_earlier_game();
    if has_ended { Box::new(ending::Ending::default()) } else { Box::new(Scoring) }
}

pub trait Mode {
    /// Which rows of the key table apply.
    fn context(&self) -> Context;

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next>;

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a>;

    /// A question for the title bar, which is shown instead of the game's name.
    fn question(&self) -> Option<&'static str> {
        None
    }

    /// What the footer says about a key, or `None` if the key does not work now.
    fn hint(&self, hint: Hint, _lane: &LiveCard) -> Option<Hint> {
        Some(hint)
    }

    /// Whether a key is only pressed from habit here, and so should not even clear the message.
    fn ignores(&self, _action: Action, _lane: &LiveCard) -> bool {
        false
    }

    /// Whether the mode shows anything from [`LiveCard::records`].
    fn needs_records(&self) -> bool {
        false
    }

    /// Whether leaving the mode would lose something that has been typed.
    fn holds_input(&self) -> bool {
        false
    }

    fn has_way_back(&self, _lane: &LiveCard) -> bool {
        true
    }

    /// Called when the desk is about to send the keys to another lane.
    fn set_aside(&mut self, _lane: &mut LiveCard) -> Next {
        Next::Stay
    }

    /// What Esc does.
    fn back(&mut self, _lane: &mut LiveCard) -> Next {
        Next::CurrentBall
    }

    fn paste(&mut self, _text: &str, _lane: &mut LiveCard) -> Outcome<Next> {
        Err(Notice::refusal("Nothing was pasted. Press Esc, and paste at the next ball."))
    }
}

/// Where the card goes after a key.
pub enum Next {
    Stay,
    Mode(Box<dyn Mode>),
    /// Leave the mode, but keep showing the same game, even if it is an earlier one.
    Rest,
    /// Go back to the next ball of the current game.
    CurrentBall,
    /// Like `CurrentBall`, but also cheer the ball just bowled if it deserves it.
    Celebrate,
    /// Go back to editing the lineup, with this bowler selected.
    Lineup(BowlerId),
    Effect(Effect),
    /// Put this new series on the card.
    Series(Series),
}

/// A mode that leads back to the one that opened it does so through these functions, so that no two
/// modes import each other.
impl Next {
    fn correct(at: FrameRef, card: &mut LiveCard) -> Self {
        correcting::Correcting::open_at(at, card)
    }

    fn offer_return(bowler: BowlerId) -> Self {
        Self::mode(returning::Returning { bowler })
    }

    fn mode(mode: impl Mode + 'static) -> Self {
        Self::Mode(Box::new(mode))
    }
}
