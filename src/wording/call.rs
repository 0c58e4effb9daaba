//! The sentence under the card: what the latest ball did, and what comes next.

use bowling::{Ball, Mark};

use crate::series::{Entry, Round, turn};
use crate::text;

/// Describes the latest ball: "Chloé took 7."
pub fn latest_ball(round: &Round) -> Option<String> {
    let (entry, ball) = round.last_ball()?;
    let rack = entry.frames().last()?.racks().last()?;
    let pins: u8 = rack.iter().map(|ball| ball.roll().pins()).sum();
    let deed = match ball.mark() {
        _ if entry.left_out(ball.frame()) => format!("joins at frame {}", ball.frame() + 1),
        _ if entry.is_blind_in(ball.frame()) => format!("took a blind in frame {}", ball.frame()),
        Mark::Strike => "rolled a strike".to_owned(),
        Mark::Spare => "made the spare".to_owned(),
        Mark::Foul => "fouled".to_owned(),
        Mark::Miss => "missed".to_owned(),
        count if ball.is_first() => format!("took {count}{}", leaving(ball)),
        count => format!("took {count}, for {pins}"),
    };
    Some(format!("{} {deed}.", entry.last_thrower_label()))
}

/// Says whose turn it is: "Ben is up in frame 3."
pub fn who_is_up(up: &Entry) -> String {
    let frame = up.next_ball().map(|next| format!(" in frame {}", next.frame()));
    let who = match up.next_thrower() {
        Some(person) => format!("{} is up for {}", person.name(), up.label()),
        None if up.is_shared() => format!("{} are up", up.label()),
        None => format!("{} is up", up.label()),
    };
    format!("{who}{}.", frame.unwrap_or_default())
}

/// Describes the next ball of a frame that has begun: "Second ball: 3 pins standing."
pub fn next_ball(up: &Entry) -> Option<String> {
    let next = up.next_ball()?;
    let which = match next.ball() {
        1 => return None,
        2 => "Second",
        _ => "Third",
    };
    Some(format!("{which} ball: {} standing.", text::count(next.rack().standing(), "pin")))
}

/// What just happened and who is up, naming nobody twice.
pub fn of_round(round: &Round) -> Vec<String> {
    let mut sentences = Vec::from_iter(latest_ball(round));
    if let Some(up) = turn::up(round) {
        let has_just_bowled = round.last_ball().is_some_and(|(entry, _)| {
            entry.id() == up.id() && up.next_thrower() == up.throwers().last().map(|(_, who)| who)
        });
        match up.next_ball() {
            Some(next) if has_just_bowled && next.ball() == 1 => {
                sentences.push(format!("On to frame {}.", next.frame()));
            }
            _ if has_just_bowled => {}
            _ => sentences.push(who_is_up(up)),
        }
    }
    sentences
}

fn leaving(ball: Ball) -> String {
    match (ball.leave(), ball.roll().is_split()) {
        (Some(leave), true) => format!(", leaving the {leave} split"),
        (Some(leave), false) => format!(", leaving the {leave}"),
        (None, true) => ", leaving a split".to_owned(),
        (None, false) => String::new(),
    }
}
