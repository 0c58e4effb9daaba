//! Facts to show beside a game while it is being bowled, such as who leads.

use std::cmp::Reverse;

use bowling::Mark;

use crate::series::{Entry, Lead, Round};
use crate::text;

/// A phrase to follow each bowler's name, such as "is on a turkey", with the highest score first. A
/// bowler with nothing worth saying is left out.
pub fn of_game(round: &Round) -> Vec<(&Entry, String)> {
    let lead = fair_lead(round);
    let fact = |entry| {
        let margin = lead.as_ref().filter(|lead| lead.includes(entry)).and_then(|lead| lead.margin);
        let words = match (form(entry), margin) {
            (Some(form), Some(margin)) => format!("{form}, and leads by {margin}"),
            (None, Some(margin)) => format!("leads by {margin}"),
            (form, None) => form?,
        };
        Some((entry, words))
    };
    let mut facts: Vec<_> = round.entries().filter_map(fact).collect();
    facts.sort_by_key(|(entry, _)| Reverse(entry.totals(round.handicap_rules()).with_handicap));
    facts
}

/// One bowler's lead, unless it may come only from having bowled more frames than the next best.
fn fair_lead(round: &Round) -> Option<Lead<'_>> {
    let lead = round.lead().filter(|lead| !lead.is_of_teams && lead.leaders.len() == 1)?;
    let leader = round.entries().find(|entry| lead.includes(entry))?;
    let next_best = lead.total - lead.margin?;
    let is_level =
        |other: &Entry| other.is_complete() || other.frames().count() >= leader.frames().count();
    let mut chasers = round
        .entries()
        .filter(|entry| entry.totals(round.handicap_rules()).with_handicap == next_best);
    (leader.has_bowled() && chasers.all(is_level)).then_some(lead)
}

fn form(entry: &Entry) -> Option<String> {
    let count = |mark| entry.balls().iter().filter(|ball| ball.mark() == mark).count();
    let (strikes, spares) = (count(Mark::Strike), count(Mark::Spare));
    let finished: Vec<_> = entry.frames().take(entry.game()?.frames_finished()).collect();
    let is_spare =
        |frame: &&bowling::Frame<'_>| frame.balls().iter().any(|ball| ball.mark() == Mark::Spare);
    let spares_in_a_row = finished.iter().rev().take_while(is_spare).count();
    let in_frames = text::count(entry.frames().count(), "frame");
    Some(match entry.strikes_in_a_row() {
        2 => "is on a double".to_owned(),
        3 => "is on a turkey".to_owned(),
        run @ 4.. => format!("has {run} strikes in a row"),
        _ if spares_in_a_row > 1 => format!("made {spares_in_a_row} spares in a row"),
        _ if entry.frames().count() == 1 => return None,
        _ if strikes > 0 => format!("has {} in {in_frames}", text::count(strikes, "strike")),
        _ if spares > 0 => format!("has {} in {in_frames}", text::count(spares, "spare")),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::series::tests::written;

    fn facts(games: &[&str]) -> Vec<String> {
        let said = |(entry, words): (&Entry, String)| format!("{} {words}", entry.label());
        of_game(&written(games)).into_iter().map(said).collect()
    }

    #[test]
    fn each_bowler_gets_their_best_and_an_open_game_gets_nothing() {
        assert_eq!(
            facts(&["X 72 X", "7/ X X", "9/ 8/ 7", "21|21"]),
            [
                "Ben is on a double, and leads by 8",
                "Cy made 2 spares in a row",
                "Ana has 2 strikes in 3 frames"
            ]
        );
    }

    #[test]
    fn nobody_leads_for_having_bowled_first() {
        assert!(facts(&["72|72", "81|"]).is_empty());
        assert_eq!(facts(&["72|72", "81 8-"]), ["Ana leads by 1"]);
    }
}
