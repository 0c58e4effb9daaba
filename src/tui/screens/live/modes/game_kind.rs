//! Making the next game Baker, Scotch doubles or an ordinary one.

use super::Next;
use crate::series::Rotation;
use crate::tui::lane::Lane;
use crate::tui::notice::{Notice, Outcome};

/// Changes the kind of the current game if it has no score yet. If that game is over, starts the
/// next game as the new kind.
pub fn choose(rotation: Option<Rotation>, lane: &mut Lane) -> Outcome<Next> {
    lane.show_current_game();
    let (has_begun, is_over) = (lane.round().has_begun(), lane.round().is_over());
    if has_begun && !is_over {
        return Err(Notice::refusal(
            "This game has begun. Finish it, and then choose for the next.",
        ));
    }
    if lane.league().is_some_and(|league| league.fixes_kinds_of_game(lane.series())) {
        return Err(Notice::refusal("The league's rules say which of its games are Baker."));
    }
    if lane.series().occasion().tournament().is_some() {
        return Err(Notice::refusal("The tournament's stages say which of its games are Baker."));
    }
    let what = lane.change(|series| {
        if has_begun {
            series.start_next_game();
        }
        series.set_rotation(series.last_index(), rotation)?;
        let kind = rotation.map_or("an ordinary game", Rotation::name);
        Ok(format!("{} is {kind}", series.game_name(series.last_index())))
    })?;
    lane.announce(&what);
    Ok(Next::Score)
}
