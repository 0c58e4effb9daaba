//! The ways in which someone who arrives late can join a game.

use super::Next;
use crate::series::{BowlerId, Joining, Refusal, latecomers};
use crate::text;
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};

/// The ways of joining that this card allows. In a league, missed frames cannot be left out: they
/// are scored as a blind.
pub fn ways(card: &LiveCard) -> &'static [Joining] {
    const ALL: &[Joining] =
        &[Joining::CatchUpNow, Joining::CatchUpGradually, Joining::AtCurrentFrame];
    if card.series().league().is_some() { &ALL[..2] } else { ALL }
}

/// Describes a way of joining, for a bowler who has missed `missed` frames.
pub fn describe(joining: Joining, missed: usize) -> String {
    match joining {
        Joining::CatchUpNow => format!("Catch up now: {} in a row", text::count(missed, "frame")),
        Joining::CatchUpGradually => "Catch up one frame a round".to_owned(),
        Joining::AtCurrentFrame => {
            format!("Join at frame {}, and leave out the earlier ones", missed + 1)
        }
    }
}

pub fn join(bowlers: &[BowlerId], joining: Joining, card: &mut LiveCard) -> Outcome<Next> {
    if !ways(card).contains(&joining) {
        return Err(Notice::refusal("In a league, missed frames are blind. Press b, then a."));
    }
    let names: Vec<&str> = bowlers.iter().map(|&bowler| card.round().label(bowler)).collect();
    let what = match joining {
        Joining::CatchUpNow => format!("{} will catch up now", text::list(&names)),
        Joining::CatchUpGradually => {
            format!("{} will catch up one frame a round", text::list(&names))
        }
        Joining::AtCurrentFrame => format!("{} will start from this frame", text::list(&names)),
    };
    card.change_round(|round| {
        bowlers
            .iter()
            .try_for_each(|&bowler| latecomers::join(round, bowler, joining))
            .map(|()| what)
    })?;
    Ok(Next::CurrentBall)
}

pub fn join_furthest_behind(joining: Joining, card: &mut LiveCard) -> Outcome<Next> {
    card.show_current_game();
    let bowler = latecomers::furthest_behind(card.round()).ok_or(Refusal::NoLatecomer)?.id();
    join(&[bowler], joining, card)
}
