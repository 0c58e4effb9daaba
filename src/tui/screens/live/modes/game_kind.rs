//! Making the next game Baker, Scotch doubles or an ordinary one.

use super::Next;
use crate::series::{Rotation, sharing};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};

/// Changes the kind of the current game if it has no score yet. If that game is over, starts the
/// next game as the new kind.
pub fn choose(rotation: Option<Rotation>, card: &mut LiveCard) -> Outcome<Next> {
    card.show_current_game();
    let (has_begun, is_over) = (card.round().has_begun(), card.round().is_over());
    if has_begun && !is_over {
        return Err(Notice::refusal(
            "This game has begun. Finish it, and then choose for the next.",
        ));
    }
    if card.league().is_some_and(|league| league.fixes_kinds_of_game(card.series())) {
        return Err(Notice::refusal("The league's rules say which of its games are Baker."));
    }
    if card.series().occasion().tournament().is_some() {
        return Err(Notice::refusal("The tournament's stages say which of its games are Baker."));
    }
    let what = card.change(|series| {
        if has_begun {
            series.start_next_game();
        }
        sharing::set_rotation(series, series.last_index(), rotation)?;
        let kind = rotation.map_or("an ordinary game", Rotation::name);
        Ok(format!("{} is {kind}", series.game_name(series.last_index())))
    })?;
    card.announce(&what);
    Ok(Next::CurrentBall)
}
