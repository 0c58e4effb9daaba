//! Scoring the ball that a key stands for, whichever mode took the key.

use bowling::Mark;

use super::Next;
use crate::tui::keys::Action;
use crate::tui::live_card::{CardKind, Keypad, LiveCard};
use crate::tui::notice::{Notice, Outcome};

pub fn score(action: Action, card: &mut LiveCard) -> Outcome<Next> {
    let ten = meant_ten(action, card);
    let Some(rack) = card.rack() else {
        return Err(match ten {
            Some(key) => {
                Notice::alert(format!("The 1 ended the game. If it was ten: Backspace, then {key}"))
            }
            None => game_over(card),
        });
    };
    let roll = card.keypad.press(action, rack)?;
    // A ball always belongs to the game being bowled, whichever was on show.
    card.show_current_game();
    let Some(roll) = roll else { return Ok(Next::Stay) };
    let before = card.round().last_ball().map(|(entry, _)| entry.last_thrower_label().to_owned());
    card.change(|series| {
        series.current_mut().roll(roll)?;
        Ok(series.current().describe_last_ball().unwrap_or_default())
    })?;
    if let (Some(key), Some(bowler)) = (ten, before) {
        let doubt =
            format!("{bowler} took 1, and then came a 0. Meant ten? Backspace twice, then {key}.");
        card.notice = Some(Notice::alert(doubt));
    }
    Ok(Next::Celebrate)
}

/// Scores balls that were keyed in another mode. That mode ends even if a ball is refused.
pub fn score_on_leaving_a_mode(balls: &[Action], card: &mut LiveCard) -> Next {
    for &ball in balls {
        if let Err(refusal) = score(ball, card) {
            card.notice = Some(refusal);
            return Next::CurrentBall;
        }
    }
    if card.keypad.has_picked() { Next::Rest } else { Next::Celebrate }
}

/// A 0 straight after a 1 may be an attempt to type 10. If so, returns the key that was meant: `X`
/// or `/`.
fn meant_ten(action: Action, card: &LiveCard) -> Option<char> {
    let (entry, ball) = card.series().current().last_ball()?;
    if action != Action::Digit(0) || card.keypad.is_pin_entry() || ball.mark() != Mark::Count(1) {
        return None;
    }
    let before = entry.game_before_last_ball()?;
    Some(if Keypad::is_full(before.next_ball()?.rack()) { 'X' } else { '/' })
}

pub fn game_over(card: &LiveCard) -> Notice {
    Notice::refusal(match card.kind {
        // In the desk's overview, an arrow chooses another lane.
        CardKind::Desk(_) => "The game is over. Press n for the next game, or c to close the lane.",
        _ => "The game is over. Press n for the next game, or ← to correct a frame.",
    })
}
