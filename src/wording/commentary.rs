//! A sentence for a ball, from the facts of the game and the phrases in `assets/commentary.tsv`.

use bowling::{Ball, Game, Mark};

use crate::odds::Story;
use crate::series::{BowlerId, Entry, Outlook, Round, sides};
use crate::table;
use crate::text;

const PHRASES: &str = include_str!("../../assets/commentary.tsv");
const FRAMES: [&str; Game::FRAMES] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// Whether the chances of winning are on show. While they are hidden, the commentary names no
/// favourite, because that would give them away.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chances {
    Shown,
    Hidden,
}

/// Commentary on the round's latest ball: "Ana doubles in the ninth and takes the lead."
pub fn of(round: &Round, story: &Story, chances: Chances) -> Option<String> {
    let (entry, ball) = round.last_ball()?;
    if entry.left_out(ball.frame()) {
        return Some(format!("{} has not arrived yet.", entry.label()));
    }
    if entry.is_blind_in(ball.frame()) {
        return Some(format!(
            "{} takes a blind in the {}.",
            entry.label(),
            FRAMES[ball.frame() - 1]
        ));
    }
    let rack = entry.frames().last()?.racks().last()?;
    let phrase = |topic: &str| {
        let choices: Vec<_> = table::rows(PHRASES).filter(|&[known, _]| known == topic).collect();
        let turn = (ball.frame() + entry.id().colour()).checked_rem(choices.len());
        turn.map_or("", |turn| choices[turn][1])
    };
    let deed = phrase(topic(entry, rack)?)
        .replace("{frame}", FRAMES[ball.frame() - 1])
        .replace("{pins}", &ball.roll().pins().to_string())
        .replace("{leave}", &leave(rack[0]))
        .replace("{count}", &entry.strikes_in_a_row().to_string());
    let sides = sides::of(round);
    let turn = if sides.len() > 1 { turn_of_events(round, story, chances) } else { None };
    let side = turn.and_then(|(topic, id)| Some((topic, sides.iter().find(|side| side.has(id))?)));
    let outcome = match side {
        Some((topic, side)) if side.is_team => {
            format!(", and {} {}", side.name, phrase(&format!("team-{topic}")))
        }
        Some((topic, side)) if side.has(entry.id()) => format!(" and {}", phrase(topic)),
        Some((topic, side)) => format!(", and {} {}", side.name, phrase(topic)),
        None if entry.is_complete() && entry.score() < Game::PERFECT => {
            format!(" and {}", phrase("finish").replace("{count}", &entry.score().to_string()))
        }
        None => String::new(),
    };
    Some(format!("{} {deed}{outcome}.", entry.last_thrower_label()))
}

/// Chooses the topic in `commentary.tsv` for the last ball thrown at this rack of pins.
fn topic(entry: &Entry, rack: &[Ball]) -> Option<&'static str> {
    let (first, ball) = (rack.first()?, rack.last()?);
    let before = entry.game_before_last_ball()?;
    let is_fill = before.next_ball()?.is_fill();
    Some(match (ball.mark(), entry.strikes_in_a_row()) {
        _ if entry.score() == Game::PERFECT => "perfect",
        (_, 4..) => "string",
        (_, 3) => "turkey",
        (_, 2) => "double",
        (_, 1) => "strike",
        (Mark::Spare, _) if first.roll().is_split() => "split-made",
        (Mark::Spare, _) => "spare",
        (Mark::Foul, _) => "foul",
        _ if is_fill => "fill",
        _ if ball.roll().is_split() => "split",
        (Mark::Miss, _) if ball.is_first() => "gutter",
        _ if ball.is_first() => "count",
        _ if first.left_single_pin() => "single-missed",
        (Mark::Miss, _) => "missed",
        _ => "open",
    })
}

fn leave(first: Ball) -> String {
    match (first.leave(), first.roll().is_split()) {
        (Some(leave), true) => format!("the {leave} split"),
        (Some(leave), false) if leave.len() == 1 => format!("the {leave} pin"),
        (Some(leave), false) => format!("the {leave}"),
        (None, true) => "a split".to_owned(),
        (None, false) if first.left_single_pin() => "a single pin".to_owned(),
        (None, false) => text::count(bowling::PinSet::ALL.len() - first.roll().pins(), "pin"),
    }
}

/// The topic for how the latest ball changed the contest, and a bowler on the side that gained.
fn turn_of_events(
    round: &Round,
    story: &Story,
    chances: Chances,
) -> Option<(&'static str, BowlerId)> {
    let ball = round.ball_count();
    if let Some(winner) = story.clinched_by(ball) {
        return Some((if round.is_over() { "win" } else { "clinch" }, winner.captain));
    }
    if story.at(ball).iter().any(|odds| odds.outlook == Outlook::Won) {
        return None;
    }
    let lead = sides::new_leader(round).map(|leader| ("lead", leader));
    let favourite = story.favoured_by(ball).filter(|_| chances == Chances::Shown);
    lead.or(favourite.map(|odds| ("favourite", odds.captain)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds::Expectations;
    use crate::series::tests::written;

    const COMEBACK: [&str; 2] = ["X X 9/ X S8/ -7 F/ 9/ S81 9-", "9- 7/ S71 9/ 8- X 9/ X X XX7"];

    fn broadcast(games: &[&str], chances: Chances) -> Vec<String> {
        let round = written(games);
        let story = Story::of(&round, &Expectations::default());
        (1..=round.ball_count())
            .map(|balls| of(&round.cut(balls), &story, chances).unwrap())
            .collect()
    }

    #[test]
    fn a_comeback_is_told_ball_by_ball() {
        let lines = broadcast(&COMEBACK, Chances::Shown);
        insta::assert_snapshot!(lines.join("\n"));
    }

    #[test]
    fn no_favourite_is_named_while_the_chances_are_hidden() {
        let names_one = |chances| broadcast(&COMEBACK, chances).concat().contains("favourite");
        assert_eq!([Chances::Shown, Chances::Hidden].map(names_one), [true, false]);
    }

    #[test]
    fn a_bowler_alone_has_nobody_to_lead() {
        let lines = broadcast(&[&"X ".repeat(12)], Chances::Shown);
        assert_eq!(lines[11], "Ana rolls the twelfth strike for a perfect 300.");
        assert!(lines.iter().all(|line| !line.contains(" and ")), "{lines:?}");
    }
}
