//! What a side needs to win, which is exact, and its chance of winning, which is a model.
//! `docs/reference/chances.md` describes both.
//!
//! Start with [`forecast`] in this file for the chances, and with `needs.rs` for what a side needs.

mod chances;
mod expectations;
mod field;
mod form;
mod futures;
mod highlights;
mod lineup;
mod matches;
mod needs;
mod skill;
mod spread;
mod story;
#[cfg(test)]
mod tests;
mod totals;
mod ways;

use crate::series::{BowlerId, Outlook, RollOff, Round, Side, sides};
pub use expectations::Expectations;
pub use field::{Contender, CutChance, Field, Past, chances_of_cut};
pub use lineup::{Evidence, LEAST_FRAMES, LineupAdvice, advise};
use matches::GameForecast;
pub use needs::{Goal, Need, Requirement};
pub use skill::Skill;
use spread::Spread;
pub use story::Story;
pub use totals::Totals;
pub use ways::{Step, Way};

/// A side that can still win gets at least this chance, so no rival is shown as certain too soon.
const LEAST_OPEN_CHANCE: f64 = 1e-6;

/// How one side stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub name: String,
    pub captain: BowlerId,
    /// The chance of winning, from 0 to 1, with ties shared.
    pub chance: f64,
    /// The chance as a whole percentage, rounded so that the sides add up to 100.
    pub points: u8,
    /// The expected final score, with handicaps.
    pub projected: f64,
    pub outlook: Outlook,
}

/// The odds of each side, in the order of the card. In a match they are for the whole match.
pub fn forecast(round: &Round, expectations: &Expectations) -> Vec<Odds> {
    forecast_with(&mut Totals::default(), round, expectations)
}

/// Like [`forecast`], but faster if `known` was also used for the ball before.
pub fn forecast_with(known: &mut Totals, round: &Round, expectations: &Expectations) -> Vec<Odds> {
    if round.roll_off() == Some(RollOff::OneBall) && !round.is_over() {
        // A one-ball roll-off has no odds, because the model is of games that are bowled to their
        // end.
        return Vec::new();
    }
    let sides = sides::of(round);
    let expected_now = expectations.with_strangers_as_equals(round);
    let totals: Vec<Spread> = sides.iter().map(|side| known.of(side, &expected_now)).collect();
    let stakes = expectations.match_score.as_ref().filter(|before| before.awaits(round));
    let (mut chances, outlooks) = match stakes.filter(|_| round.roll_off().is_none()) {
        Some(before) => {
            let (next, after_round) = (round.successor(), expectations.after(round));
            let expected_later = after_round.with_strangers_as_equals(&next);
            let later = sides::of(&next);
            let later_totals: Vec<Spread> =
                later.iter().map(|side| known.of(side, &expected_later)).collect();
            let current = GameForecast { sides: &sides, totals: &totals };
            let later = GameForecast { sides: &later, totals: &later_totals };
            matches::forecast(
                before,
                &current,
                if later.sides.len() == 2 { &later } else { &current },
            )
        }
        None => (chances::of_winning(&totals), Outlook::of_each(&sides)),
    };
    for (chance, &outlook) in chances.iter_mut().zip(&outlooks) {
        *chance = if outlook == Outlook::Lost { 0.0 } else { chance.max(LEAST_OPEN_CHANCE) };
    }
    let sum: f64 = chances.iter().sum();
    let points = chances::in_points(&chances);
    let odds = |(index, side): (usize, &Side<'_>)| Odds {
        name: side.name.to_owned(),
        captain: side.captain(),
        chance: chances[index] / sum,
        points: points[index],
        projected: totals[index].mean(),
        outlook: outlooks[index],
    };
    sides.iter().enumerate().map(odds).collect()
}

/// Returns 0 if there are no figures.
fn mean(figures: &[f64]) -> f64 {
    figures.iter().sum::<f64>() / figures.len().max(1) as f64
}
