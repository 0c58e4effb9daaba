//! The balls that take a game to a score, as a bowler would name them. This file has no scoring
//! rules of its own: it tries balls on a [`Game`].

use bowling::Game;

use super::futures::after;

/// A list of steps, each at a rack of its own. The balls after the last step may all miss.
pub type Way = Vec<Step>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Strike,
    /// A spare, after a first ball of at least `after` pins.
    Spare {
        after: u8,
    },
    /// Either a strike or a spare.
    Mark,
    /// This many pins in all, however they fall.
    Pins(u16),
    /// This many pins with the next ball, which counts for more than the ball after it.
    Count(u8),
}

/// One or two ways for the game to reach `target`, or none if it cannot.
pub(super) fn to_reach(game: &Game, target: u16) -> Vec<Way> {
    if game.score() >= target {
        return vec![Way::new()];
    }
    if game.max_score() < target {
        return Vec::new();
    }
    let Some(next) = game.next_ball() else {
        return Vec::new();
    };
    let rest = |game: Option<Game>| to_reach(&game?, target).into_iter().next();
    let then = |first: Step, rest: Way| [vec![first], rest].concat();
    let spare_after = |pins| rest(cleared(&short_of_a_mark(game, pins).filter(is_mid_rack)?));
    if let Some(count) = without_a_mark(game, target) {
        // A first ball that falls short can still be made up for.
        let recovery = matches!(count, Step::Count(_)).then(|| spare_after(0)).flatten();
        let recovery = recovery.map(|rest| then(Step::Spare { after: 0 }, rest));
        return [vec![count]].into_iter().chain(recovery).collect();
    }
    let Some(after_clearing) = rest(cleared(game)) else { return Vec::new() };
    if !next.rack().is_fresh() {
        return vec![then(Step::Spare { after: 0 }, after_clearing)];
    }
    let best_count = counts(game).next_back().unwrap_or(0);
    let Some(after_spare) = spare_after(best_count) else {
        return vec![then(Step::Strike, after_clearing)];
    };
    let is_as_good = |&pins: &u8| spare_after(pins).as_ref() == Some(&after_spare);
    match (0..best_count).find(is_as_good).unwrap_or(best_count) {
        0 if after_spare == after_clearing => vec![then(Step::Mark, after_spare)],
        after => vec![then(Step::Strike, after_clearing), then(Step::Spare { after }, after_spare)],
    }
}

fn without_a_mark(game: &Game, target: u16) -> Option<Step> {
    let is_enough = |game: Option<Game>| game.is_some_and(|game| game.score() >= target);
    let at_once = counts(game).find(|&pins| is_enough(after(game, pins)));
    // The worst case is that the first ball misses and the second gets the pins, because a bonus
    // may count only the first.
    let last_ball = after(game, 0).filter(is_mid_rack).unwrap_or(*game);
    let at_worst = counts(&last_ball).find(|&pins| is_enough(after(&last_ball, pins)));
    match (at_once, at_worst) {
        (Some(pins), _) if at_once != at_worst => Some(Step::Count(pins)),
        (_, Some(pins)) => Some(Step::Pins(pins.into())),
        _ => {
            let short_by = target - game.score();
            (short_by <= most_open_pins(game)).then_some(Step::Pins(short_by))
        }
    }
}

/// The most pins that can still fall without a strike or a spare.
fn most_open_pins(game: &Game) -> u16 {
    let best = counts(game).next_back();
    best.and_then(|pins| Some(u16::from(pins) + most_open_pins(&after(game, pins)?))).unwrap_or(0)
}

/// What the next ball can knock down without making a strike or a spare.
fn counts(game: &Game) -> impl DoubleEndedIterator<Item = u8> {
    let standing = game.next_ball().map_or(0, |next| next.rack().standing());
    (0..standing).filter(|&pins| short_of_a_mark(game, pins).is_some())
}

fn short_of_a_mark(game: &Game, pins: u8) -> Option<Game> {
    let game = after(game, pins)?;
    let is_mark =
        matches!(game.balls().last()?.mark(), bowling::Mark::Strike | bowling::Mark::Spare);
    (!is_mark).then_some(game)
}

fn cleared(game: &Game) -> Option<Game> {
    after(game, game.next_ball()?.rack().standing())
}

fn is_mid_rack(game: &Game) -> bool {
    game.next_ball().is_some_and(|next| !next.rack().is_fresh())
}
