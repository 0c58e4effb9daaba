//! Who won a game and a night, in words.

use super::match_score;
use crate::series::{Lead, MatchScore, Round, Series, early_finish};
use crate::text;

/// The game's result: "Ana wins by 12, on 171". A game in progress has none, and nor does a full
/// game with nobody to beat.
pub fn of_game(round: &Round) -> Option<String> {
    if let Some(frame) = early_finish::judged_after(round) {
        return Some(of_early_finish(round, frame));
    }
    let lead = round.winner()?;
    let handicap = if round.has_handicaps() { " with handicap" } else { "" };
    let total = lead.total;
    Some(match lead.margin {
        Some(margin) if lead.leaders.len() == 1 => {
            format!("{} by {margin}, on {total}{handicap}", wins(&lead))
        }
        _ => format!("A tie: {} on {total}{handicap}", text::list(&lead.leaders)),
    })
}

/// The result of a game that was ended early: "Ana led by 12 after frame 6, and wins".
fn of_early_finish(round: &Round, frame: usize) -> String {
    let Some(lead) = round.winner() else {
        return if frame == 0 {
            "Finished in frame 1".to_owned()
        } else {
            format!("Finished after frame {frame}")
        };
    };
    let (leaders, handicap) =
        (text::list(&lead.leaders), if round.has_handicaps() { ", with handicap" } else { "" });
    match lead.margin {
        Some(margin) if lead.leaders.len() == 1 => {
            let wins = if lead.is_of_teams { "win" } else { "wins" };
            format!("{leaders} led by {margin} after frame {frame}{handicap}, and {wins}")
        }
        _ => format!("{leaders} were level after frame {frame}{handicap}"),
    }
}

/// The night's result, from the second game on: "Ana wins the night by 34".
pub fn of_night(series: &Series) -> Option<String> {
    if let Some(score) = MatchScore::of(series) {
        return match_score::sentence(&score);
    }
    let lead = series.winner()?;
    Some(match lead.margin {
        Some(margin) if lead.leaders.len() == 1 => format!("{} the night by {margin}", wins(&lead)),
        _ => format!("{} tie for the night", text::list(&lead.leaders)),
    })
}

/// The last game's result and how the night stands: "Chloé wins game 3 by 12. Ana leads the night
/// by 34."
pub fn of_last_game(series: &Series) -> String {
    // A league's night is won on points, so no lead in pins is given.
    let night = if series.league().is_none() { series.winner() } else { None };
    let round = series.current();
    let number = series.game_number(series.last_index());
    let which = round.roll_off().map_or(format!("game {number}"), |_| "the roll-off".to_owned());
    let game = match (round.winner(), round.lead()) {
        _ if let Some(frame) = early_finish::judged_after(round) => of_early_finish(round, frame),
        (Some(_), _) if series.last_index() == 0 => of_game(round).unwrap_or_default(),
        (Some(lead @ Lead { margin: Some(margin), .. }), _) if lead.leaders.len() == 1 => {
            format!("{} {which} by {margin}", wins(&lead))
        }
        (Some(lead), _) => format!("{} tie {which}", text::list(&lead.leaders)),
        (None, Some(alone)) => {
            format!("Game over: {} scores {}", text::list(&alone.leaders), alone.total)
        }
        (None, None) => "Game over".to_owned(),
    };
    if let Some(standing) = MatchScore::of(series).as_ref().and_then(match_score::sentence) {
        return format!("{game}. {standing}.");
    }
    let Some(night) = night else { return format!("{game}.") };
    let is_same_leader = !early_finish::was_finished_early(round)
        && round.winner().is_some_and(|lead| lead.leaders == night.leaders);
    match night.margin {
        Some(margin) if is_same_leader && night.leaders.len() == 1 => {
            format!("{game}, and {} the night by {margin}.", leads(&night))
        }
        _ => format!("{game}. {}.", leads_the_night(&night)),
    }
}

/// Says who is ahead: "Ana leads the night by 34". Nobody "wins" yet, as more games may follow.
pub fn leads_the_night(lead: &Lead<'_>) -> String {
    let leaders = text::list(&lead.leaders);
    match lead.margin {
        Some(margin) if lead.leaders.len() == 1 => {
            format!("{leaders} {} the night by {margin}", leads(lead))
        }
        _ => format!("{leaders} are level for the night"),
    }
}

/// "Ana wins", "Owls win" or "Ana and Ben tie".
pub fn wins(lead: &Lead<'_>) -> String {
    let verb = match lead.leaders.len() {
        1 if lead.is_of_teams => "win",
        1 => "wins",
        _ => "tie",
    };
    format!("{} {verb}", text::list(&lead.leaders))
}

fn leads(lead: &Lead<'_>) -> &'static str {
    if lead.is_of_teams { "lead" } else { "leads" }
}
