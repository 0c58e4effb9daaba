//! What the card's keys can be doing. Each mode is a struct in a file of its own.

mod absent;
mod bowler_form;
mod correcting;
mod crew_form;
mod crew_substitute;
mod draft;
mod ending;
mod form;
pub mod game_kind;
mod latecomers;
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
use crate::series::{BowlerId, Series};
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::lane::{Lane, LaneKind};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::Effect;
pub use lineup::Lineup;
pub use picking::Picking;
pub use scoring::Scoring;

/// The modes that the key table opens, with [`Action::Open`].
pub fn open(context: Context, lane: &mut Lane) -> Next {
    let is_shared = lane.series().current().rotation().is_some();
    match context {
        Context::Absent if is_shared => {
            lane.show_current_game();
            crew_substitute::CrewSubstitute::open(lane)
        }
        Context::Naming if is_shared => Lineup::open(lane),
        Context::Welcome => Next::mode(welcome::Welcome::default()),
        Context::Absent => absent::Absent::open(lane),
        Context::Naming => naming::Naming::open(lane),
        Context::Lineup => Lineup::open(lane),
        Context::Options => options_form::OptionsForm::open(lane),
        Context::Tagging => tags_form::TagsForm::open(lane),
        Context::WholeScores => whole_scores::WholeScores::open(lane),
        _ => Next::Stay,
    }
}

/// The mode that the card is in when nothing else is being done.
pub fn at_rest(lane: &Lane) -> Box<dyn Mode> {
    if matches!(lane.kind, LaneKind::Watched(_)) {
        return Box::new(watching::Watching);
    }
    let round = lane.round();
    let has_ended = round.is_over() && round.has_begun() && !lane.shows_earlier_game();
    if has_ended { Box::new(ending::Ending::default()) } else { Box::new(Scoring) }
}

pub trait Mode {
    /// Which rows of the key table apply.
    fn context(&self) -> Context;

    fn update(&mut self, action: Action, lane: &mut Lane) -> Outcome<Next>;

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a>;

    /// What the title asks, in place of naming the game.
    fn question(&self) -> Option<&'static str> {
        None
    }

    /// What the footer says of a key, if it works now.
    fn hint(&self, hint: Hint, _lane: &Lane) -> Option<Hint> {
        Some(hint)
    }

    /// Whether a key is only pressed from habit here, and so should not even clear the message.
    fn ignores(&self, _action: Action, _lane: &Lane) -> bool {
        false
    }

    /// Whether it shows anything from [`Lane::records`].
    fn needs_records(&self) -> bool {
        false
    }

    /// Whether leaving it would lose something that has been typed.
    fn holds_input(&self) -> bool {
        false
    }

    fn has_way_back(&self, _lane: &Lane) -> bool {
        true
    }

    /// At a desk, the keys are going to another lane.
    fn set_aside(&mut self, _lane: &mut Lane) -> Next {
        Next::Stay
    }

    /// What Esc does.
    fn back(&mut self, _lane: &mut Lane) -> Next {
        Next::Score
    }

    fn paste(&mut self, _text: &str, _lane: &mut Lane) -> Outcome<Next> {
        Err(Notice::refusal("Nothing was pasted. Press Esc, and paste at the next ball."))
    }
}

/// Where the card goes after a key.
pub enum Next {
    Stay,
    Mode(Box<dyn Mode>),
    /// To the game on show, at rest.
    Rest,
    /// Back to the next ball.
    Score,
    /// The same, cheering the ball just bowled if it deserves it.
    Celebrate,
    /// Back to editing the lineup, at this bowler.
    Lineup(BowlerId),
    Ask(Effect),
    /// Put this new series on the lane.
    Series(Series),
}

impl Next {
    fn mode(mode: impl Mode + 'static) -> Self {
        Self::Mode(Box::new(mode))
    }
}
